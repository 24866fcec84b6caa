package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
)

const (
	// insertRows is the number of rows in one INSERT on SQLite. Fewer pay more for the calls, and more pay
	// for the driver's search for each parameter, which is quadratic.
	insertRows = 8
	// copyRows and copyBytes bound one COPY on Postgres, and so the memory.
	copyRows  = 10_000
	copyBytes = 4 << 20
)

// bulk inserts many rows.
type bulk struct {
	tx      Tx
	table   string
	columns []string
	full    *sql.Stmt
	args    []any
	rows    int
	// size is that of the texts in args.
	size int
	err  error
}

func (t Tx) bulk(table, columns string) *bulk {
	return &bulk{tx: t, table: table, columns: strings.Fields(columns)}
}

// add gathers a row. An error waits for finish.
func (b *bulk) add(ctx context.Context, fields ...any) {
	if b.err != nil {
		return
	}
	b.args = append(b.args, fields...)
	b.rows++
	for _, field := range fields {
		text, _ := field.(string)
		b.size += len(text)
	}
	if postgres := b.tx.store.postgres; postgres && (b.rows == copyRows || b.size >= copyBytes) || !postgres && b.rows == insertRows {
		b.err = b.flush(ctx)
	}
}

func (b *bulk) flush(ctx context.Context) (err error) {
	defer func() { b.args, b.rows, b.size = b.args[:0], 0, 0 }()
	switch {
	case b.tx.store.postgres:
		return b.tx.copyRows(ctx, b.table, b.columns, b.args)
	case b.rows < insertRows:
		_, err = b.tx.tx.ExecContext(ctx, b.statement(), b.args...)
		return err
	case b.full == nil:
		if b.full, err = b.tx.tx.PrepareContext(ctx, b.statement()); err != nil {
			return err
		}
	}
	// The transaction already ends with ctx. The driver would start a goroutine to watch each call.
	_, err = b.full.ExecContext(context.WithoutCancel(ctx), b.args...)
	return err
}

func (b *bulk) statement() string {
	row := ",(?" + strings.Repeat(",?", len(b.columns)-1) + ")"
	return "INSERT INTO " + b.table + " (" + strings.Join(b.columns, ",") + ") VALUES " + strings.Repeat(row, b.rows)[1:]
}

func (b *bulk) finish(ctx context.Context) error {
	if b.err == nil && b.rows > 0 {
		b.err = b.flush(ctx)
	}
	if b.full != nil {
		b.err = errors.Join(b.err, b.full.Close())
	}
	return failure("insert "+b.table, b.err)
}
