package store

import (
	"context"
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
			if name = strings.TrimSpace(name); byName[name] != "" {
				panic("store: two queries are named " + name)
			}
			byName[name] = strings.TrimSpace(statement)
		}
	}
	return byName
})

// query finds a statement. One whose name ends in ".postgres" takes the plain one's place there.
func (t Tx) query(name string) string {
	if t.store.postgres {
		if statement, ok := queries()[name+".postgres"]; ok {
			return statement
		}
	}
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
	return QueryError{name, err}
}

// QueryError is a statement that the database did not carry out.
type QueryError struct {
	Name string
	Err  error
}

func (e QueryError) Error() string { return fmt.Sprintf("query %s: %v", e.Name, e.Err) }
func (e QueryError) Unwrap() error { return e.Err }

func (t Tx) exec(ctx context.Context, name string, args ...any) error {
	_, err := t.tx.ExecContext(ctx, t.query(name), storable(args)...)
	return failure(name, err)
}

// one runs a query that yields a single value.
func one[T any](ctx context.Context, t Tx, name string, args ...any) (T, error) {
	var value T
	err := t.tx.QueryRowContext(ctx, t.query(name), storable(args)...).Scan(&value)
	return value, failure(name, err)
}

// each scans every row of a query into the same fields, and calls visit after each.
func (t Tx) each(ctx context.Context, name string, args, fields []any, visit func() error) error {
	rows, err := t.tx.QueryContext(ctx, t.query(name), storable(args)...)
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

// all lists the rows of a query. fields says where each column of a row goes.
func all[T any](ctx context.Context, t Tx, name string, fields func(*T) []any, args ...any) ([]T, error) {
	var list []T
	var row T
	err := t.each(ctx, name, args, fields(&row), func() error {
		list = append(list, row)
		return nil
	})
	return list, err
}

// column lists the rows of a query that has one column.
func column[T any](ctx context.Context, t Tx, name string, args ...any) ([]T, error) {
	return all(ctx, t, name, scalar[T], args...)
}

func scalar[T any](value *T) []any { return []any{value} }

// only finds the row of a query by its id, or returns [ErrNotFound]. The query is named for what it finds.
func only[T any, ID int64 | string](ctx context.Context, t Tx, name string, fields func(*T) []any, id ID) (row T, err error) {
	rows, err := all(ctx, t, name, fields, id)
	if err != nil {
		return row, err
	}
	if len(rows) == 0 {
		return row, fmt.Errorf("%s %v is %w", name, id, ErrNotFound)
	}
	return rows[0], nil
}

// affected runs a statement and counts the rows that it changed.
func (t Tx) affected(ctx context.Context, name string, args ...any) (int64, error) {
	result, err := t.tx.ExecContext(ctx, t.query(name), storable(args)...)
	if err != nil {
		return 0, failure(name, err)
	}
	count, err := result.RowsAffected()
	return count, failure(name, err)
}
