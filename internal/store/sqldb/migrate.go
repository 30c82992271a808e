package sqldb

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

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
