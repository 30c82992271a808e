package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite" // registers the driver
)

// maxBatch is how many writes may share a commit.
const maxBatch = 256

// sqlite sends all writes, River's too, through one connection, as SQLite has one
// writer at a time. Writes that wait together share a commit and its flush to disk.
type sqlite struct {
	path           string
	reader, writer *sql.DB
	writes         chan pendingWrite
	closed         chan struct{}
}

type pendingWrite struct {
	change func(Session) error
	result chan error
}

func openSQLite(_ context.Context, location string) (backend, error) {
	path, err := filepath.Abs(location)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("%w; CITRIAGE_DATABASE must name a file in a folder that this user can write to", err)
	}
	db := &sqlite{path: path, writes: make(chan pendingWrite), closed: make(chan struct{})}
	// Transactions take the write lock at once: one that asks later cannot wait for it.
	const writing = "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(ON)&_pragma=journal_size_limit(67108864)"
	if db.writer, err = connect(path, 1, "_pragma=busy_timeout(5000)&"+writing); err != nil {
		return nil, err
	}
	if db.reader, err = connect(path, 8, "_pragma=busy_timeout(5000)&_pragma=query_only(ON)"); err != nil {
		return nil, err
	}
	go db.commitBatches()
	return db, nil
}

// createPrivate makes a missing file for its owner alone, as it will hold excerpts of
// private logs. It opens no existing file: closing one drops the process's locks on it.
func createPrivate(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func connect(path string, connections int, options string) (*sql.DB, error) {
	escaped := strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(filepath.ToSlash(path))
	db, err := sql.Open("sqlite", "file:"+escaped+"?"+options)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func (db *sqlite) String() string { return db.path }

func (db *sqlite) pools() (reader, writer *sql.DB) { return db.reader, db.writer }

func (db *sqlite) Write(ctx context.Context, change func(Session) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	write := pendingWrite{change, make(chan error, 1)}
	select {
	case db.writes <- write:
		return <-write.result
	case <-ctx.Done():
		return ctx.Err()
	case <-db.closed:
		return sql.ErrConnDone
	}
}

func (db *sqlite) commitBatches() {
	for {
		select {
		case first := <-db.writes:
			db.commit(first)
		case <-db.closed:
			return
		}
	}
}

// commit takes in further writes while they keep coming. A write that fails is
// rolled back with the whole batch, so each of the others is then tried alone.
func (db *sqlite) commit(first pendingWrite) {
	batch, failed := []pendingWrite{first}, false
	err := transact(context.Background(), db.writer, func(tx Session) error {
		for {
			if err := batch[len(batch)-1].change(tx); err != nil || len(batch) == maxBatch {
				failed = err != nil
				return err
			}
			select {
			case next := <-db.writes:
				batch = append(batch, next)
			default:
				return nil
			}
		}
	})
	for i, write := range batch {
		if failed && i < len(batch)-1 {
			write.result <- transact(context.Background(), db.writer, write.change)
		} else {
			write.result <- err
		}
	}
}

func (*sqlite) Exclude(Session) error { return nil }

// lockSchema holds a transaction on an empty database beside the real one: a
// file lock that works on every system and ends with the process.
func (db *sqlite) lockSchema(ctx context.Context) (func(), error) {
	lock, err := connect(db.path+"-lock", 1, "_txlock=exclusive&_pragma=busy_timeout(600000)&_pragma=journal_mode(OFF)")
	if err != nil {
		return nil, err
	}
	tx, err := lock.BeginTx(ctx, nil)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%w; this user must be able to write to the file and its folder", err), lock.Close())
	}
	return func() { _, _ = tx.Rollback(), lock.Close() }, nil
}

func (db *sqlite) riverMigrator(log *slog.Logger) (riverMigrator, error) {
	return rivermigrate.New(riversqlite.New(db.writer), &rivermigrate.Config{Logger: log})
}

func (db *sqlite) RiverClient(config *river.Config) (RiverClient, error) {
	return river.NewClient(riversqlite.New(db.writer), config)
}

func (db *sqlite) Close() error {
	close(db.closed)
	return errors.Join(db.reader.Close(), db.writer.Close())
}
