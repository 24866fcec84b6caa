package store

import "context"

// InboxRow is a document of the inbox: some pages of a dropped file.
type InboxRow struct {
	ID, Area, Drop, Source, State string
	// Due is when it is to be worked next, or never.
	Due Time
	// Holder has leased it until HeldUntil. A change under another name changes nothing.
	Holder    string
	HeldUntil Time
	// Details is the inbox's own JSON.
	Details              string
	CreatedAt, UpdatedAt Time
}

func inboxFields(r *InboxRow) []any {
	return []any{&r.ID, &r.Area, &r.Drop, &r.Source, &r.State, &r.Due, &r.Holder, &r.HeldUntil, &r.Details, &r.CreatedAt, &r.UpdatedAt}
}

// changed reports whether a statement found its row.
func (t Tx) changed(ctx context.Context, name string, args ...any) (bool, error) {
	count, err := t.affected(ctx, name, args...)
	return count > 0, err
}

// AddDrop records that a file has been split. Of several who try, one gets true.
func (t Tx) AddDrop(ctx context.Context, id string) (bool, error) {
	return t.changed(ctx, "addDrop", id)
}

// HasDrop reports whether a file has been split.
func (t Tx) HasDrop(ctx context.Context, id string) (bool, error) {
	return one[bool](ctx, t, "hasDrop", id)
}

// RemoveDrop forgets that.
func (t Tx) RemoveDrop(ctx context.Context, id string) error { return t.exec(ctx, "removeDrop", id) }

// AddInboxRow adds a document that nobody holds. One that is there keeps its state.
func (t Tx) AddInboxRow(ctx context.Context, r InboxRow) error {
	return t.exec(ctx, "addInboxDocument", r.ID, r.Area, r.Drop, r.Source, r.State, int64(r.Due), r.Details, int64(r.CreatedAt))
}

// InboxRow finds a document, or returns [ErrNotFound].
func (t Tx) InboxRow(ctx context.Context, id string) (InboxRow, error) {
	return only(ctx, t, "inbox document", inboxFields, id)
}

// InboxRows lists the documents in a state, or without one all, oldest first.
func (t Tx) InboxRows(ctx context.Context, state string) ([]InboxRow, error) {
	if state == "" {
		return all(ctx, t, "inboxDocuments", inboxFields)
	}
	return all(ctx, t, "inboxDocumentsIn", inboxFields, state)
}

// InboxRowsOf lists the documents of a dropped file, in all areas.
func (t Tx) InboxRowsOf(ctx context.Context, source string) ([]InboxRow, error) {
	return all(ctx, t, "inboxDocumentsOf", inboxFields, source)
}

// InboxRowsDue lists the first documents of an area that are due by a time, held or not.
func (t Tx) InboxRowsDue(ctx context.Context, area string, by Time, most int) ([]InboxRow, error) {
	return all(ctx, t, "inboxDocumentsDue", inboxFields, area, int64(by), most)
}

// HoldInboxRow takes, renews or frees a lease, if from is still its holder.
func (t Tx) HoldInboxRow(ctx context.Context, id, from, to string, until Time) (bool, error) {
	return t.changed(ctx, "holdInboxDocument", id, from, to, int64(until))
}

// SaveInboxRow writes a document's progress, if its holder still is the one.
func (t Tx) SaveInboxRow(ctx context.Context, r InboxRow) (bool, error) {
	return t.changed(ctx, "saveInboxDocument", r.ID, r.Holder, r.State, int64(r.Due), r.Details, int64(r.UpdatedAt))
}

// RemoveInboxRow removes a document, if its holder still is the one.
func (t Tx) RemoveInboxRow(ctx context.Context, r InboxRow) (bool, error) {
	return t.changed(ctx, "removeInboxDocument", r.ID, r.Holder)
}

// InboxResult is a blob that was computed from a dropped file.
type InboxResult struct{ Key, Shelf, Digest string }

// InboxResults lists them.
func (t Tx) InboxResults(ctx context.Context, source string) ([]InboxResult, error) {
	return all(ctx, t, "inboxResults", func(r *InboxResult) []any { return []any{&r.Key, &r.Shelf, &r.Digest} }, source)
}

// SetInboxResult adds or replaces one.
func (t Tx) SetInboxResult(ctx context.Context, source string, r InboxResult) error {
	return t.exec(ctx, "setInboxResult", source, r.Key, r.Shelf, r.Digest)
}

// RemoveInboxResult forgets one.
func (t Tx) RemoveInboxResult(ctx context.Context, source, key string) error {
	return t.exec(ctx, "removeInboxResult", source, key)
}

// BlobInUse reports whether the inbox refers to a blob, or it is a budget's raw file.
func (t Tx) BlobInUse(ctx context.Context, digest string) (bool, error) {
	return one[bool](ctx, t, "blobInUse", digest)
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

// EntriesOf lists the journal of two subjects, oldest first.
func (t Tx) EntriesOf(ctx context.Context, one, other string) ([]Entry, error) {
	return all(ctx, t, "entriesOf", entryFields, one, other)
}

// RemoveEntries takes a subject out of the journal.
func (t Tx) RemoveEntries(ctx context.Context, subject string) error {
	return t.exec(ctx, "removeEntries", subject)
}
