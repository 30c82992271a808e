// Package store keeps history, stored results and the bot's other records in SQLite or PostgreSQL.
package store

import (
	"context"
	"embed"

	"github.com/citriage/citriage/internal/store/sqldb"
)

// A released migration is never edited: add the next one. They make the queue's tables too.
//
//go:embed migrations/*.sql
var migrations embed.FS

// Store is safe for concurrent use.
type Store struct{ *sqldb.DB }

// Open opens a SQLite file or a postgres:// URL, as sqldb.Open does.
func Open(ctx context.Context, location, release string) (*Store, error) {
	db, err := sqldb.Open(ctx, location, migrations, release)
	if err != nil {
		return nil, err
	}
	return &Store{db}, nil
}
