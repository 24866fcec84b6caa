package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/fulltext"
)

// seeded tables have one row from the start.
var seeded = []string{"register_revision", "model_turn"}

// Used reports whether anything has been stored.
func (t Tx) Used(ctx context.Context) (used bool, err error) {
	for _, table := range tables() {
		if err == nil && !used && table != wordsTable && !slices.Contains(seeded, table) {
			err = failure(table, t.tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM "+table+")").Scan(&used))
		}
	}
	return used, err
}

// ErrUsed is a database that cannot take a copy.
var ErrUsed = errors.New("something is stored there already")

// CopyFrom fills an unused database with another's rows, of either kind. Running nodes stay behind, and their jobs and leases come free.
func (t Tx) CopyFrom(ctx context.Context, from Tx) error {
	if used, err := t.Used(ctx); err != nil {
		return err
	} else if used {
		return ErrUsed
	}
	for _, table := range tables() {
		var err error
		switch table {
		case "nodes", "seats", "inbox_leases":
		case "jobs":
			err = t.copyJobs(ctx, from)
		case wordsTable:
			err = t.copyWords(ctx, from)
		default:
			err = t.copyTable(ctx, from, table)
		}
		if err != nil {
			return err
		}
	}
	return t.copyCounters(ctx, from)
}

func (t Tx) copyTable(ctx context.Context, from Tx, table string) error {
	if slices.Contains(seeded, table) {
		if _, err := t.tx.ExecContext(ctx, "DELETE FROM "+table); err != nil {
			return failure(table, err)
		}
	}
	// SQLite gives a boolean as a number, which Postgres does not take for one.
	booleans, err := column[string](ctx, t, "booleanColumns", table)
	if err != nil {
		return err
	}
	rows := t.bulk(table, "")
	err = from.scan(ctx, table, "SELECT * FROM "+table, nil, func(columns []string, row []any) error {
		for i, field := range row {
			if n, ok := field.(int64); ok && slices.Contains(booleans, columns[i]) {
				row[i] = n != 0
			}
		}
		rows.columns = columns
		rows.add(ctx, row...)
		return nil
	})
	return errors.Join(err, rows.finish(ctx))
}

func (t Tx) copyJobs(ctx context.Context, from Tx) error {
	jobs, err := all(ctx, from, "allJobs", jobFields)
	for i := 0; err == nil && i < len(jobs); i++ {
		jobs[i].Keeper = ""
		err = t.AddJob(ctx, jobs[i])
	}
	return err
}

func (t Tx) copyWords(ctx context.Context, from Tx) error {
	var (
		id   int64
		text string
	)
	return from.each(ctx, "allSectionTexts", nil, []any{&id, &text}, func() error {
		return t.exec(ctx, "addWords", id, strings.Join(fulltext.Terms(text), " "))
	})
}

// copyCounters lets new rows go on where the other database left off, also past ids whose rows are gone.
func (t Tx) copyCounters(ctx context.Context, from Tx) error {
	type counter struct{ table, column string }
	counters, err := all(ctx, t, "counters", func(c *counter) []any { return []any{&c.table, &c.column} })
	for _, c := range counters {
		if err != nil || !slices.Contains(tables(), c.table) {
			continue
		}
		var highest, given int64
		if err = t.tx.QueryRowContext(ctx, fmt.Sprintf("SELECT COALESCE(MAX(%s), 0) FROM %s", c.column, c.table)).Scan(&highest); err != nil {
			return failure(c.table, err)
		}
		if given, err = one[int64](ctx, from, "counter", c.table); err == nil && max(highest, given) > 0 {
			err = t.exec(ctx, "setCounter", c.table, max(highest, given))
		}
	}
	return err
}
