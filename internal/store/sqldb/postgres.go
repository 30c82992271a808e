package sqldb

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// Keys of advisory locks; they spell "citriag" and a digit.
const (
	schemaLock int64 = 0x6369747269616731
	tasksLock  int64 = 0x6369747269616732
)

// postgres needs no batching of its own: the server flushes concurrent commits together.
type postgres struct {
	pool *pgxpool.Pool
	db   *sql.DB
}

func openPostgres(ctx context.Context, url string) (backend, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The library's error quotes the URL before the reason, and may miss its password.
		text := err.Error()
		return nil, fmt.Errorf("CITRIAGE_DATABASE is not a valid PostgreSQL URL: %s", text[strings.LastIndex(text, "`")+1:])
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = 12
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	return &postgres{pool, stdlib.OpenDBFromPool(pool)}, nil
}

func (db *postgres) String() string {
	config := db.pool.Config().ConnConfig
	return fmt.Sprintf("%s on %s:%d", config.Database, config.Host, config.Port)
}

func (db *postgres) pools() (reader, writer *sql.DB) { return db.db, db.db }

func (db *postgres) Write(ctx context.Context, change func(Session) error) error {
	return transact(ctx, db.db, change)
}

// Exclude also has the server end the transaction if this replica's machine dies in
// it, which would else hold up all replicas until the connection times out.
func (*postgres) Exclude(tx Session) error {
	return tx.Exec(`SELECT set_config('idle_in_transaction_session_timeout', '10s', true), pg_advisory_xact_lock($1)`, tasksLock)
}

func (db *postgres) lockSchema(ctx context.Context) (func(), error) {
	conn, err := pgx.ConnectConfig(ctx, db.pool.Config().ConnConfig)
	if err != nil {
		return nil, err
	}
	unlock := func() { _ = conn.Close(ctx) }
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, schemaLock); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (db *postgres) riverMigrator(log *slog.Logger) (riverMigrator, error) {
	return rivermigrate.New(riverpgxv5.New(db.pool), &rivermigrate.Config{Logger: log})
}

func (db *postgres) RiverClient(config *river.Config) (RiverClient, error) {
	return river.NewClient(riverpgxv5.New(db.pool), config)
}

func (db *postgres) Close() error {
	defer db.pool.Close()
	return db.db.Close()
}
