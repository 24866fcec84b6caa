package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivermigrate"
)

// prepare brings our tables and River's up to date. The caller keeps other processes from doing so too.
func (s *Store) prepare(ctx context.Context) error {
	if err := s.migrate(ctx); err != nil {
		return err
	}
	silent := slog.New(slog.DiscardHandler)
	migrator, err := rivermigrate.New(s.riverDriver(nil), &rivermigrate.Config{Logger: silent})
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	if s.inserter, err = river.NewClient(s.riverDriver(nil), &river.Config{Logger: silent}); err != nil {
		return err
	}
	return s.rankUnranked(ctx)
}

// ownParts drops what a migration has under "-- only: sqlite" or "-- only: postgres" for the other database, up to the next such line.
func (s *Store) ownParts(migration string) string {
	parts := strings.Split(migration, "-- only: ")
	own := parts[0]
	for _, part := range parts[1:] {
		if name, statements, _ := strings.Cut(part, "\n"); strings.TrimSpace(name) == "both" || (strings.TrimSpace(name) == "postgres") == s.postgres {
			own += statements
		}
	}
	return own
}

func (s *Store) migrate(ctx context.Context) error {
	dialect, translate := goose.DialectSQLite3, strings.NewReplacer()
	if s.postgres {
		// The collation makes both databases sort alike.
		dialect, translate = goose.DialectPostgres, strings.NewReplacer(
			"INTEGER PRIMARY KEY", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
			// Replacing a view keeps what users have built on it, and their grants.
			"CREATE VIEW", "CREATE OR REPLACE VIEW",
			// Users query the views with their own SQLite, which has STRING_AGG only since 3.44.
			"GROUP_CONCAT(", "STRING_AGG(",
			" BLOB ", " BYTEA ", " AUTOINCREMENT", "", " WITHOUT ROWID", "", " TEXT ", ` TEXT COLLATE "C" `)
	}
	entries, err := files.ReadDir("migrations")
	if err != nil {
		return err
	}
	var migrations []*goose.Migration
	for _, entry := range entries {
		version, err := goose.NumericComponent(entry.Name())
		if err != nil {
			return err
		}
		migrations = append(migrations, goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			text, err := files.ReadFile("migrations/" + entry.Name())
			if err == nil {
				_, err = tx.ExecContext(ctx, translate.Replace(s.ownParts(string(text))))
			}
			return err
		}}, nil))
	}
	provider, err := goose.NewProvider(dialect, s.writer, nil, goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(migrations...))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		return fmt.Errorf("a newer beleg wrote it in schema %d, and this one knows %d; update beleg", current, known)
	}
	if err == nil && current <= cellListsSchema {
		if _, err = provider.UpTo(ctx, cellListsSchema); err == nil {
			err = s.packCells(ctx)
		}
	}
	if err == nil && current < known {
		_, err = provider.Up(ctx)
	}
	return err
}
