package store

import (
	"context"
	"fmt"
	"slices"
)

// Listed is a document with where it stands.
type Listed struct {
	SHA256, Name, Withdrawn string
	// Run is the current one, or 0. State, Why, Package and Summary are those of its live member.
	Run     int64
	State   MemberState
	Why     string
	Package int64
	Summary string
	// Stage is that of an open job, and Trouble the number of its trouble, if it has these.
	Stage   string
	Trouble int64
	// Unpacked says that PDFs were found within it.
	Unpacked bool
}

// ListDocuments gives some of those whose sha256 begins with a prefix, the newest first.
func (t Tx) ListDocuments(ctx context.Context, prefix string, limit, offset int) ([]Listed, error) {
	return all(ctx, t, "listedDocuments", func(l *Listed) []any {
		return []any{&l.SHA256, &l.Name, &l.Withdrawn, &l.Run, &l.State, &l.Why, &l.Package, &l.Summary, &l.Stage, &l.Trouble, &l.Unpacked}
	}, prefix, prefix+afterDigits, limit, offset)
}

// PartlyRead reports whether a document's current run is of a reading that is only partly read.
func (t Tx) PartlyRead(ctx context.Context, document string) (bool, error) {
	return one[bool](ctx, t, "partlyRead", document)
}

// CountDocuments counts all of them.
func (t Tx) CountDocuments(ctx context.Context) (int, error) {
	return one[int](ctx, t, "countDocuments")
}

// JournalOf lists a subject's last entries, oldest first.
func (t Tx) JournalOf(ctx context.Context, subject string, last int) ([]Entry, error) {
	entries, err := all(ctx, t, "lastEntriesOf", entryFields, subject, last)
	slices.Reverse(entries)
	return entries, err
}

// Body finds one by its key, or returns [ErrNotFound].
func (t Tx) Body(ctx context.Context, key string) (Body, error) {
	return only(ctx, t, "body", (*Body).fields, key)
}

// Revision is a text that changes whenever a body's values or their mapping may have.
func (t Tx) Revision(ctx context.Context, body Body) (string, error) {
	runs, err := column[int64](ctx, t, "currentRunsOf", body.Key)
	if err != nil {
		return "", err
	}
	replaced, err := t.replacedRuns(ctx, body)
	if err != nil {
		return "", err
	}
	entries, err := t.Dictionary(ctx, body)
	return fmt.Sprint(body, runs, replaced, entries), err
}

// BodiesOfYear lists at most so many of those with a budget for a year.
func (t Tx) BodiesOfYear(ctx context.Context, year, most int) ([]Body, error) {
	return all(ctx, t, "bodiesOfYear", (*Body).fields, year, most)
}

// BodiesOfYearAmong lists those with one of some keys that have a budget for a year.
func (t Tx) BodiesOfYearAmong(ctx context.Context, year int, keys []string) ([]Body, error) {
	return all(ctx, t, "bodiesOfYearAmong", (*Body).fields, year, asJSON(&keys))
}
