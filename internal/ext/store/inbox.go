package store

import "context"

// InboxPool begins the names of the inbox's pools. Their jobs are neither waited for nor retried with those of the budgets.
const InboxPool = "inbox"

// InboxRow is a document of the inbox: some pages of a dropped file.
type InboxRow struct {
	ID, Area, Source, Classifier, Kind string
	FirstPage                          int
	State                              string
	// Troubled is set if something has failed that a retry repeats.
	Troubled bool
	// Details is the inbox's own JSON.
	Details              string
	CreatedAt, UpdatedAt Time
	// Bill is what [Tx.InboxRowsBilled] finds it by. It is only written.
	Bill string
}

func inboxFields(r *InboxRow) []any {
	return []any{&r.ID, &r.Area, &r.Source, &r.Classifier, &r.Kind, &r.FirstPage, &r.State, &r.Troubled, &r.Details, &r.CreatedAt, &r.UpdatedAt}
}

// PutInboxRow adds a document, or writes its progress.
func (t Tx) PutInboxRow(ctx context.Context, r InboxRow) error {
	return t.exec(ctx, "putInboxDocument", r.ID, r.Area, r.Source, r.Classifier, r.Kind, r.FirstPage, r.State, r.Troubled, r.Details, int64(r.CreatedAt), int64(r.UpdatedAt), r.Bill)
}

// InboxRowsBilled lists the documents that have gone to their targets under a number. Transactions that ask for the same take turns.
func (t Tx) InboxRowsBilled(ctx context.Context, bill string) ([]InboxRow, error) {
	if err := t.exec(ctx, "lockInboxBill", bill); err != nil {
		return nil, err
	}
	return all(ctx, t, "billedInboxDocuments", inboxFields, bill)
}

// UnbilledInboxRows lists the invoices and credit notes that have gone to their targets before numbers were kept.
func (t Tx) UnbilledInboxRows(ctx context.Context) ([]InboxRow, error) {
	return all(ctx, t, "unbilledInboxDocuments", inboxFields)
}

// LockInboxRow makes the transactions that change a document take turns.
func (t Tx) LockInboxRow(ctx context.Context, id string) error {
	return t.exec(ctx, "lockInboxDocument", id)
}

// InboxRow finds a document, or returns [ErrNotFound].
func (t Tx) InboxRow(ctx context.Context, id string) (InboxRow, error) {
	return only(ctx, t, "inbox document", inboxFields, id)
}

// InboxRows lists a page of the documents in a state, or without one of all, the newest file first.
func (t Tx) InboxRows(ctx context.Context, state string, limit, offset int) ([]InboxRow, error) {
	if state == "" {
		return all(ctx, t, "inboxDocuments", inboxFields, limit, offset)
	}
	return all(ctx, t, "inboxDocumentsIn", inboxFields, limit, offset, state)
}

// InboxRowsAt lists an area's documents in a state that last changed between two times, oldest first.
func (t Tx) InboxRowsAt(ctx context.Context, area, state string, from, to Time) ([]InboxRow, error) {
	return all(ctx, t, "inboxDocumentsAt", inboxFields, area, state, int64(from), int64(to))
}

// TroubledInboxRows lists those of an area, oldest first.
func (t Tx) TroubledInboxRows(ctx context.Context, area string) ([]InboxRow, error) {
	return all(ctx, t, "troubledInboxDocuments", inboxFields, area)
}

// InboxSourcesBefore lists the dropped files whose documents have all been in a state since before a time. An empty area means any.
// A dismissed document counts as final.
func (t Tx) InboxSourcesBefore(ctx context.Context, area, state string, before Time) ([]string, error) {
	return column[string](ctx, t, "inboxSourcesBefore", area, state, int64(before))
}

// InboxRowsOf lists the documents of a dropped file, in all areas.
func (t Tx) InboxRowsOf(ctx context.Context, source string) ([]InboxRow, error) {
	return all(ctx, t, "inboxDocumentsOf", inboxFields, source)
}

// InboxPair is what selects a recognition model.
type InboxPair struct{ Classifier, Kind string }

// InboxPairs lists those of an area's documents in a state.
func (t Tx) InboxPairs(ctx context.Context, area, state string) ([]InboxPair, error) {
	return all(ctx, t, "inboxPairs", func(p *InboxPair) []any { return []any{&p.Classifier, &p.Kind} }, area, state)
}

// InboxCounts counts the documents by state.
func (t Tx) InboxCounts(ctx context.Context) (map[string]int, error) {
	var state string
	var count int
	counts := map[string]int{}
	return counts, t.each(ctx, "inboxCounts", nil, []any{&state, &count}, func() error {
		counts[state] = count
		return nil
	})
}

// AnyFromInbox reports whether the inbox has a document, or a budget's name has the prefix that the inbox gives.
func (t Tx) AnyFromInbox(ctx context.Context, prefix string) (bool, error) {
	return one[bool](ctx, t, "anyFromInbox", prefix+"%")
}

// RemoveInboxRow removes a document.
func (t Tx) RemoveInboxRow(ctx context.Context, id string) error {
	return t.exec(ctx, "removeInboxDocument", id)
}

// AnyJobDueIn reports whether a job of one pool is running or may start by then.
func (t Tx) AnyJobDueIn(ctx context.Context, by Time, pool string) (bool, error) {
	return one[bool](ctx, t, "anyJobDueIn", int64(by), pool)
}

// JobOf finds a subject's job with a key. Its Ticket is zero if there is none.
func (t Tx) JobOf(ctx context.Context, subject, key string) (j Job, err error) {
	err = t.each(ctx, "jobOf", []any{subject, key}, jobFields(&j), func() error { return nil })
	return j, err
}

// Lease is a node's right to something, for a time. Its token is new each time it is taken.
type Lease struct {
	Name, Node, Token string
	Expires           Time
}

// Lease finds one, or returns [ErrNotFound].
func (t Tx) Lease(ctx context.Context, name string) (Lease, error) {
	return only(ctx, t, "lease", func(l *Lease) []any { return []any{&l.Name, &l.Node, &l.Token, &l.Expires} }, name)
}

// TakeLease puts a lease in the place of old, or of none. Of all who try with the same old one, one gets true.
func (t Tx) TakeLease(ctx context.Context, l, old Lease) (bool, error) {
	count, err := t.affected(ctx, "takeLease", l.Name, l.Node, l.Token, int64(l.Expires), old.Token, int64(old.Expires))
	return count > 0, err
}

// RenewLease moves a lease's end, unless another has taken it.
func (t Tx) RenewLease(ctx context.Context, l Lease) (bool, error) {
	count, err := t.affected(ctx, "renewLease", l.Name, l.Token, int64(l.Expires))
	return count > 0, err
}

// DropLease frees a lease, unless another has taken it.
func (t Tx) DropLease(ctx context.Context, l Lease) error {
	return t.exec(ctx, "dropLease", l.Name, l.Token)
}

// DropLeasesBefore forgets those that ended before a time.
func (t Tx) DropLeasesBefore(ctx context.Context, end Time) error {
	return t.exec(ctx, "dropLeasesBefore", int64(end))
}

// InboxResult is a blob that was computed from a dropped file.
type InboxResult struct{ Key, Category, Digest string }

// InboxDigest is that of a result, or empty.
func (t Tx) InboxDigest(ctx context.Context, source, key string) (digest string, err error) {
	err = t.each(ctx, "inboxDigest", []any{source, key}, []any{&digest}, func() error { return nil })
	return digest, err
}

// InboxResults lists them.
func (t Tx) InboxResults(ctx context.Context, source string) ([]InboxResult, error) {
	return all(ctx, t, "inboxResults", func(r *InboxResult) []any { return []any{&r.Key, &r.Category, &r.Digest} }, source)
}

// SetInboxResult adds or replaces one.
func (t Tx) SetInboxResult(ctx context.Context, source string, r InboxResult) error {
	return t.exec(ctx, "setInboxResult", source, r.Key, r.Category, r.Digest)
}

// RemoveInboxSource forgets a dropped file with its documents and results.
func (t Tx) RemoveInboxSource(ctx context.Context, source string) error {
	if err := t.exec(ctx, "removeInboxResults", source); err != nil {
		return err
	}
	return t.exec(ctx, "removeInboxDocuments", source)
}

// BlobInUse reports whether a blob belongs to another dropped file than source, or is a budget's raw file.
func (t Tx) BlobInUse(ctx context.Context, category, digest, source string) (bool, error) {
	return one[bool](ctx, t, "blobInUse", category, digest, source)
}

// WithdrawDocument removes a budget's raw file from the tables, if its name has the prefix and it has never come before the guard
// and has no job. It lists the artifacts that only this document had.
func (t Tx) WithdrawDocument(ctx context.Context, sha256, prefix string) (artifacts []string, gone bool, err error) {
	if err := t.LockDocument(ctx, sha256); err != nil {
		return nil, false, err
	}
	if stays, err := one[bool](ctx, t, "documentStays", sha256, prefix+"%"); stays || err != nil {
		return nil, false, err
	}
	if artifacts, err = column[string](ctx, t, "ownArtifacts", sha256); err != nil {
		return nil, false, err
	}
	for _, query := range []string{"removeResults", "removeEntries", "removeTriage", "removeDocument"} {
		if err := t.exec(ctx, query, sha256); err != nil {
			return nil, false, err
		}
	}
	return artifacts, true, t.ClearTroubles(ctx, sha256)
}

// Scrub empties SQLite's write-ahead log, which holds earlier versions of removed rows.
func (s *Store) Scrub(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	_, err := s.writer.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return failure("checkpoint", err)
}

// Lesson is what a classifier has learned of a kind, as JSON.
type Lesson struct{ Classifier, Kind, Learned string }

// SetLesson adds or replaces one.
func (t Tx) SetLesson(ctx context.Context, l Lesson) error {
	return t.exec(ctx, "setLesson", l.Classifier, l.Kind, l.Learned)
}

// Lessons lists them.
func (t Tx) Lessons(ctx context.Context) ([]Lesson, error) {
	return all(ctx, t, "lessons", func(l *Lesson) []any { return []any{&l.Classifier, &l.Kind, &l.Learned} })
}

// EntriesOf lists a subject's journal, oldest first.
func (t Tx) EntriesOf(ctx context.Context, subject string) ([]Entry, error) {
	return all(ctx, t, "entriesOf", entryFields, subject)
}

// RemoveEntries takes a subject out of the journal.
func (t Tx) RemoveEntries(ctx context.Context, subject string) error {
	return t.exec(ctx, "removeEntries", subject)
}
