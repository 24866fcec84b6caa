package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// Inspection is what a database holds, found without creating or migrating it.
type Inspection struct {
	// Name says which database it is, without a password. It is set also when the inspection fails.
	Name string
	// Schema is the last migration applied, or 0. Latest is the last one that this program has.
	Schema, Latest int64
	// Registered counts the bodies in the register. It is 0 for a schema newer than Latest.
	Registered int
}

const fileHasVersions = "SELECT COUNT(*) > 0 FROM sqlite_master WHERE name = 'goose_db_version'"

// InspectFile looks into an embedded database. One that is not there yet has schema 0.
func InspectFile(ctx context.Context, path string) (Inspection, error) {
	found := Inspection{Name: "SQLite in " + path}
	// SQLite would open a write-protected file without complaint.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	if err != nil {
		return found, errors.Unwrap(err)
	}
	absolute, err := filepath.Abs(path)
	if err = errors.Join(err, file.Close()); err != nil {
		return found, err
	}
	// With mode=ro, the files of the write-ahead log would stay behind.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "mode=rw&_pragma=query_only(1)&_pragma=busy_timeout(10000)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return found, err
	}
	err = found.fill(ctx, db, fileHasVersions)
	return found, errors.Join(err, db.Close())
}

// InspectPostgres looks into the database at a URL.
func InspectPostgres(ctx context.Context, address string) (Inspection, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil { // which quotes the URL, and may miss the password in a malformed one
		return Inspection{Name: "Postgres"}, errors.New("the URL is malformed; write postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	found := Inspection{Name: fmt.Sprintf("Postgres at %s:%d/%s", config.Host, config.Port, config.Database)}
	db := stdlib.OpenDB(*config)
	err = found.fill(ctx, db, "SELECT to_regclass('goose_db_version') IS NOT NULL")
	return found, errors.Join(err, db.Close())
}

// fill does not ask goose, which would create its table.
func (found *Inspection) fill(ctx context.Context, db *sql.DB, hasVersions string) error {
	migrations, err := fs.Glob(files, "migrations/*.sql")
	if err != nil {
		return err
	}
	for _, name := range migrations {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return err
		}
		found.Latest = max(found.Latest, version)
	}
	var versioned bool
	if err := db.QueryRowContext(ctx, hasVersions).Scan(&versioned); err != nil || !versioned {
		return err
	}
	err = db.QueryRowContext(ctx, "SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version").Scan(&found.Schema)
	if err != nil || found.Schema == 0 || found.Schema > found.Latest {
		return err
	}
	return db.QueryRowContext(ctx, "SELECT COUNT(*) FROM register").Scan(&found.Registered)
}
