package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

// queries holds the statements of queries/*.sql by the name in the comment above each.
var queries = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	paths, _ := fs.Glob(files, "queries/*.sql") // The pattern is sound and the files are embedded.
	for _, path := range paths {
		text, _ := files.ReadFile(path)
		for _, block := range strings.Split(string(text), "-- name: ")[1:] {
			name, statement, _ := strings.Cut(block, "\n")
			byName[strings.TrimSpace(name)] = strings.TrimSpace(statement)
		}
	}
	return byName
})

func query(name string) string {
	statement, ok := queries()[name]
	if !ok {
		panic("store: no query is named " + name)
	}
	return statement
}

func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("query %s: %w", name, err)
}

func (t Tx) exec(ctx context.Context, name string, args ...any) error {
	_, err := t.tx.ExecContext(ctx, query(name), args...)
	return failure(name, err)
}

// one runs a query that yields a single value.
func one[T any](ctx context.Context, t Tx, name string, args ...any) (T, error) {
	var value T
	err := t.tx.QueryRowContext(ctx, query(name), args...).Scan(&value)
	return value, failure(name, err)
}

// each scans every row of a query into the same fields, and calls visit after each.
func (t Tx) each(ctx context.Context, name string, args, fields []any, visit func() error) error {
	rows, err := t.tx.QueryContext(ctx, query(name), args...)
	if err != nil {
		return failure(name, err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return failure(name, err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return failure(name, rows.Err())
}

// bulkRows is the number of rows in one INSERT. Fewer pay more for the calls, and more pay for the
// driver's search for each parameter, which is quadratic.
const bulkRows = 8

// bulk inserts many rows. It is the only code that Postgres would replace, by COPY.
type bulk struct {
	tx   *sql.Tx
	name string
	full *sql.Stmt
	args []any
	rows int
	err  error
}

func (t Tx) bulk(name string) *bulk { return &bulk{tx: t.tx, name: name} }

// add gathers a row. An error waits for finish.
func (b *bulk) add(ctx context.Context, fields ...any) {
	if b.err != nil {
		return
	}
	b.args = append(b.args, fields...)
	if b.rows++; b.rows < bulkRows {
		return
	}
	if b.full == nil {
		b.full, b.err = b.tx.PrepareContext(ctx, b.statement())
	}
	if b.err == nil {
		// The transaction already ends with ctx. The driver would start a goroutine to watch each call.
		_, b.err = b.full.ExecContext(context.WithoutCancel(ctx), b.args...)
	}
	b.args, b.rows = b.args[:0], 0
}

func (b *bulk) statement() string {
	row := ",(?" + strings.Repeat(",?", len(b.args)/b.rows-1) + ")"
	return query(b.name) + strings.Repeat(row, b.rows)[1:]
}

func (b *bulk) finish(ctx context.Context) error {
	if b.err == nil && b.rows > 0 {
		_, b.err = b.tx.ExecContext(ctx, b.statement(), b.args...)
	}
	if b.full != nil {
		b.err = errors.Join(b.err, b.full.Close())
	}
	return failure(b.name, b.err)
}
