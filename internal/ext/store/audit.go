package store

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"beleg/internal/budget"
)

// Flaws lists what the database finds wrong with itself.
func (t Tx) Flaws(ctx context.Context) ([]string, error) { return t.names(ctx, "flaws") }

// Identity is the same under every URL of a database. A copy of a SQLite file has its original's.
func (t Tx) Identity(ctx context.Context) (string, error) { return one[string](ctx, t, "identity") }

// AllDocuments lists each one's sha256.
func (t Tx) AllDocuments(ctx context.Context) ([]string, error) { return t.names(ctx, "allDocuments") }

// Need is a blob that the database counts on. Document and Name are empty if it is no budget's.
type Need struct{ Category, Digest, Document, Name string }

// Needs lists them by blob, raw files first.
func (t Tx) Needs(ctx context.Context) ([]Need, error) {
	return all(ctx, t, "neededBlobs", func(n *Need) []any { return []any{&n.Category, &n.Digest, &n.Document, &n.Name} })
}

// ForgetBlob drops the rows that offer a blob for reuse, so that it is made again if it is ever asked for.
func (t Tx) ForgetBlob(ctx context.Context, digest string) (err error) {
	for _, name := range []string{"forgetResults", "forgetInboxResults", "forgetExecutables"} {
		if err == nil {
			err = t.exec(ctx, name, digest)
		}
	}
	return err
}

// DropResult forgets what a document has under a key.
func (t Tx) DropResult(ctx context.Context, document, key string) error {
	return t.exec(ctx, "dropResult", document, key)
}

// hashedRows stands for the rows of a table, at eight bytes each.
type hashedRows struct {
	columns []string
	hashes  map[uint64]int
}

var rowSeed = maphash.MakeSeed()

// hashRow is the same for a row as it is written and as either database gives it back.
func hashRow(fields []any) uint64 {
	var h maphash.Hash
	h.SetSeed(rowSeed)
	for _, field := range storable(fields) {
		if yes, ok := field.(bool); ok {
			field = map[bool]int64{true: 1}[yes]
		}
		maphash.WriteComparable(&h, field)
	}
	return h.Sum64()
}

func (r *hashedRows) add(_ context.Context, fields ...any) { r.hashes[hashRow(fields)]++ }

func (r *hashedRows) finish(context.Context) error { return nil }

// AuditValues says how a run's rows differ from those that its reading and proof call for.
func (t Tx) AuditValues(ctx context.Context, run int64, c budget.Checked) (differences []string, err error) {
	wanted := map[string]*hashedRows{}
	err = writeValues(ctx, run, c, func(table, columns string) rowSink {
		wanted[table] = &hashedRows{strings.Fields(columns), map[uint64]int{}}
		return wanted[table]
	})
	for i := 0; err == nil && i < len(valueTables); i++ {
		var difference string
		if difference, err = t.auditTable(ctx, valueTables[i], run, wanted[valueTables[i]]); difference != "" {
			differences = append(differences, difference)
		}
	}
	return differences, err
}

func (t Tx) auditTable(ctx context.Context, table string, run int64, wanted *hashedRows) (string, error) {
	wrong, where := 0, ""
	err := t.scan(ctx, table, "SELECT "+strings.Join(wanted.columns, ", ")+" FROM "+table+" WHERE run = $1", []any{run}, func(columns []string, row []any) error {
		if hash := hashRow(row); wanted.hashes[hash] > 0 {
			delete(wanted.hashes, hash)
		} else if wrong++; wrong == 1 && slices.Contains(columns, "page") {
			where = fmt.Sprint(", one on page ", row[slices.Index(columns, "page")])
		}
		return nil
	})
	if missing := max(0, len(wanted.hashes)-wrong); err == nil && wrong+missing > 0 {
		return fmt.Sprintf("%s: %d wrong%s, %d missing", table, wrong, where, missing), nil
	}
	return "", err
}

// RewriteValues replaces a run's rows with those that its reading and proof call for.
func (t Tx) RewriteValues(ctx context.Context, run int64, c budget.Checked) error {
	for _, table := range valueTables {
		if _, err := t.tx.ExecContext(ctx, "DELETE FROM "+table+" WHERE run = $1", run); err != nil {
			return failure(table, err)
		}
	}
	if err := t.addValues(ctx, run, c); err != nil {
		return err
	}
	return t.rankBodies(ctx, "bodiesOfRun", run)
}

// PartsAgree reports whether a run is filed under the edition, scopes and pages of its reading.
func (t Tx) PartsAgree(ctx context.Context, run int64, r *budget.Reading) (bool, error) {
	type part struct {
		number      int
		scope       budget.Scope
		name        string
		first, last int
		years       budget.Years
		edition     budget.Edition
	}
	stored, err := all(ctx, t, "partsOfRun", func(p *part) []any {
		return []any{&p.number, &p.scope, &p.name, &p.first, &p.last, &p.years.First, &p.years.Last, &p.edition.Kind, &p.edition.Number, &p.edition.State}
	}, run)
	wanted, e := make([]part, len(r.Parts)), r.Identity.Edition
	for i, p := range r.Parts {
		wanted[i] = part{i, p.Scope, p.Name, p.FirstPage, p.LastPage, r.Identity.Years, budget.Edition{Kind: e.Kind, Number: e.Number, State: e.State}}
	}
	return slices.EqualFunc(stored, wanted, func(a, b part) bool {
		a.name, b.name = storableText(a.name), storableText(b.name)
		return a == b
	}), err
}
