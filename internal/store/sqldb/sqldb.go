// Package sqldb is one way to talk to SQLite and PostgreSQL, for the store and the queue.
// Any number of processes may use one database at once.
package sqldb

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"
)

// DB is safe for concurrent use.
type DB struct {
	backend
	// Now is the clock of all that is stored.
	Now func() time.Time
}

// backend is all that differs between the databases.
type backend interface {
	// String names the database without its password.
	fmt.Stringer
	// pools returns the connections to read by, and those to migrate by.
	pools() (reader, writer *sql.DB)
	// Write returns nil once the change is on disk. It may run change more than once.
	Write(ctx context.Context, change func(Session) error) error
	// Exclude keeps other transactions that call it waiting until this one ends.
	// Statements that change many tasks would deadlock without it.
	Exclude(Session) error
	// lockSchema waits until no other process is migrating.
	lockSchema(context.Context) (unlock func(), err error)
	riverMigrator(*slog.Logger) (riverMigrator, error)
	RiverClient(*river.Config) (RiverClient, error)
	// Close must come after every other call has returned.
	Close() error
}

// River's types depend on the driver's; these are the parts in use.
type (
	riverMigrator interface {
		AllVersions() []rivermigrate.Migration
		Migrate(context.Context, rivermigrate.Direction, *rivermigrate.MigrateOpts) (*rivermigrate.MigrateResult, error)
	}
	// RiverClient runs the queue's workers.
	RiverClient interface {
		Start(context.Context) error
		Stopped() <-chan struct{}
		InsertMany(context.Context, []river.InsertManyParams) ([]*rivertype.JobInsertResult, error)
	}
)

// WriteTimeout is below the ten seconds that GitHub waits for an answer.
const WriteTimeout = 8 * time.Second

// IsURL reports whether location names a PostgreSQL database rather than a file.
func IsURL(location string) bool { return strings.Contains(location, "://") }

// Open opens a SQLite file, which it creates if need be, or a postgres:// URL, and
// brings the schema up to date. release is the program's version: a release that
// is too old for the schema quotes it.
func Open(ctx context.Context, location string, migrations fs.FS, release string) (*DB, error) {
	open := openSQLite
	if IsURL(location) {
		open = openPostgres
	}
	opened, err := open(ctx, location)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	db := &DB{opened, time.Now}
	if err := db.migrate(ctx, migrations, release); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("open the database %s: %w", db, err)
	}
	return db, nil
}

// Probe fails unless the database takes a write.
func (db *DB) Probe(ctx context.Context) error {
	return db.Write(ctx, func(tx Session) error { return setFact(tx, "probe", rand.Text()) })
}

func setFact(tx Session, name, value string) error {
	return tx.Exec(`INSERT INTO facts (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, value)
}

// Read returns a session outside any transaction, which must not write.
func (db *DB) Read(ctx context.Context) Session {
	reader, _ := db.pools()
	return Session{ctx, reader}
}

// Exec commits one statement.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) error {
	_, err := db.Change(ctx, statement, args...)
	return err
}

// Change commits one statement and reports whether it changed a row.
func (db *DB) Change(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	err = db.Write(ctx, func(tx Session) (err error) {
		changed, err = tx.Change(statement, args...)
		return err
	})
	return changed && err == nil, err
}

// migrate brings our tables and River's up to date, one process at a time.
func (db *DB) migrate(ctx context.Context, migrations fs.FS, release string) error {
	unlock, err := db.lockSchema(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	ours, err := db.ownMigrator(migrations)
	if err != nil {
		return err
	}
	current, known, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return db.tooNew(ctx, release)
	}
	ownSteps, err := ours.Up(ctx)
	if err != nil {
		return err
	}
	rivers, err := db.riverMigrator(slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	riverSteps, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	if err != nil {
		return err
	}
	if len(ownSteps)+len(riverSteps.Versions) > 0 {
		return db.Write(ctx, func(tx Session) error { return setFact(tx, "migrated_by", release) })
	}
	var riverVersion int
	if _, err := db.Read(ctx).Row(`SELECT max(version) FROM river_migration WHERE line = 'main'`).Scan(&riverVersion); err != nil {
		return err
	}
	if riverVersion > len(rivers.AllVersions()) {
		return db.tooNew(ctx, release)
	}
	return nil
}

func (db *DB) ownMigrator(migrations fs.FS) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	dialect := goose.DialectSQLite3
	if _, ok := db.backend.(*postgres); ok {
		dialect = goose.DialectPostgres
	}
	_, writer := db.pools()
	return goose.NewProvider(dialect, writer, files, goose.WithTableName("citriage_migrations"), goose.WithDisableGlobalRegistry(true))
}

func (db *DB) tooNew(ctx context.Context, release string) error {
	newer := "of an unknown version"
	_, _ = db.Read(ctx).Row(`SELECT value FROM facts WHERE name = 'migrated_by'`).Scan(&newer)
	return fmt.Errorf("a newer release, citriage %s, has changed its tables, and this is %s; "+
		"run that release or a later one, or restore a backup from before it", newer, release)
}
