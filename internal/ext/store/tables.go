package store

import (
	"context"
	"regexp"
	"slices"
	"sync"
)

// tables lists ours in the order of the migrations, in which each comes after those that it refers to.
var tables = sync.OnceValue(func() (names []string) {
	entries, _ := files.ReadDir("migrations") // They are embedded.
	for _, entry := range entries {
		text, _ := files.ReadFile("migrations/" + entry.Name())
		for _, m := range regexp.MustCompile(`(?m)^(CREATE|DROP) TABLE (\w+)`).FindAllStringSubmatch(string(text), -1) {
			if names = slices.DeleteFunc(names, func(name string) bool { return name == m[2] }); m[1] == "CREATE" {
				names = append(names, m[2])
			}
		}
	}
	return names
})

// wordsTable cannot be read on SQLite, which keeps only its index.
const wordsTable = "section_words"

// scan visits the rows of a statement that is made of table names. The row is reused.
func (t Tx) scan(ctx context.Context, table, statement string, args []any, visit func(columns []string, row []any) error) error {
	rows, err := t.tx.QueryContext(ctx, statement, args...)
	if err != nil {
		return failure(table, err)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	row, fields := make([]any, len(columns)), make([]any, len(columns))
	for i := range row {
		fields[i] = &row[i]
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(fields...); err == nil {
			if err := visit(columns, row); err != nil {
				return err
			}
		}
	}
	if err == nil {
		err = rows.Err()
	}
	return failure(table, err)
}

// mute tables are large and keep no blob alive.
var mute = []string{"units", "series", "wordings", "cell_lists", "run_patches", "standings", "totals", "body_years", "body_figures", "text_parts",
	"sections", "section_texts", wordsTable, "facts", "journal", "register", "populations"}

// Mentions gathers every sha256 that stands anywhere in the other tables, so that a new table cannot be overlooked.
func (t Tx) Mentions(ctx context.Context) (map[string]bool, error) {
	found, digest := map[string]bool{}, regexp.MustCompile(`[0-9a-f]{64}`)
	for _, table := range tables() {
		if slices.Contains(mute, table) {
			continue
		}
		err := t.scan(ctx, table, "SELECT * FROM "+table, nil, func(_ []string, row []any) error {
			for _, field := range row {
				text, _ := field.(string)
				for _, d := range digest.FindAllString(text, -1) {
					found[d] = true
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}
