package sqldb

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

// Session runs statements on a pool or in a transaction. Arguments may be
// times, repositories and any text; scan a time through TimeOf.
type Session struct {
	ctx context.Context
	on  interface {
		ExecContext(context.Context, string, ...any) (sql.Result, error)
		QueryContext(context.Context, string, ...any) (*sql.Rows, error)
		QueryRowContext(context.Context, string, ...any) *sql.Row
	}
}

// Exec runs a statement.
func (s Session) Exec(statement string, args ...any) error {
	_, err := s.Change(statement, args...)
	return err
}

// Change runs a statement, and reports whether it changed a row.
func (s Session) Change(statement string, args ...any) (changed bool, err error) {
	result, err := s.on.ExecContext(s.ctx, statement, encode(args)...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// Row is a query's first row.
type Row struct{ row *sql.Row }

// Row runs a query.
func (s Session) Row(query string, args ...any) Row {
	return Row{s.on.QueryRowContext(s.ctx, query, encode(args)...)}
}

// Scan leaves the places alone if there is no row.
func (r Row) Scan(places ...any) (found bool, err error) {
	if err = r.row.Scan(places...); errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// List scans each row of a query into the places that fields returns.
func List[T any](s Session, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.on.QueryContext(s.ctx, query, encode(args)...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var items []T
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// Column lists the values of a query that has one column.
func Column[T any](s Session, query string, args ...any) ([]T, error) {
	return List(s, func(value *T) []any { return []any{value} }, query, args...)
}

// transact commits what change does, or nothing.
func transact(ctx context.Context, db *sql.DB, change func(Session) error) error {
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := change(Session{ctx, tx}); err != nil {
		return err
	}
	return tx.Commit()
}

func encode(args []any) []any {
	encoded := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			encoded[i] = storable(arg)
		case ci.Repo:
			encoded[i] = storable(string(arg))
		case time.Time:
			encoded[i] = max(arg.UnixMilli(), 0)
		default:
			encoded[i] = arg
		}
	}
	return encoded
}

// storable replaces what PostgreSQL refuses in text.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

type timeScanner struct{ place *time.Time }

// TimeOf scans a stored time into place.
func TimeOf(place *time.Time) sql.Scanner { return timeScanner{place} }

func (t timeScanner) Scan(value any) error {
	var millis sql.NullInt64
	err := millis.Scan(value)
	if *t.place = (time.Time{}); millis.Int64 > 0 {
		*t.place = time.UnixMilli(millis.Int64).UTC()
	}
	return err
}

// IDOf hashes the values that identify a row. Stored rows depend on its results.
func IDOf(parts ...string) int64 {
	hash := sha256.New()
	for _, part := range parts {
		part = storable(part)
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return int64(binary.BigEndian.Uint64(hash.Sum(nil)) >> 1)
}
