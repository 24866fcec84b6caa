package inbox

import (
	"context"

	"beleg/internal/ext/store"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	AddEntry(ctx context.Context, e store.Entry) error
	AddJob(ctx context.Context, j store.Job) error
	AddLog(ctx context.Context, l store.Log) error
	AnyFromInbox(ctx context.Context, prefix string) (bool, error)
	AnyJobDueIn(ctx context.Context, by store.Time, pool string) (bool, error)
	BlobInUse(ctx context.Context, category, digest, source string) (bool, error)
	DropLeasesBefore(ctx context.Context, end store.Time) error
	EndJob(ctx context.Context, ticket int64) error
	EntriesOf(ctx context.Context, subject string) ([]store.Entry, error)
	HeldJobs(ctx context.Context) ([]store.Job, error)
	InboxCounts(ctx context.Context) (map[string]int, error)
	InboxDigest(ctx context.Context, source, key string) (digest string, err error)
	InboxPairs(ctx context.Context, area, state string) ([]store.InboxPair, error)
	InboxResults(ctx context.Context, source string) ([]store.InboxResult, error)
	InboxRow(ctx context.Context, id string) (store.InboxRow, error)
	InboxRows(ctx context.Context, state string, limit, offset int) ([]store.InboxRow, error)
	InboxRowsAt(ctx context.Context, area, state string, from, to store.Time) ([]store.InboxRow, error)
	InboxRowsBilled(ctx context.Context, bill string) ([]store.InboxRow, error)
	InboxRowsOf(ctx context.Context, source string) ([]store.InboxRow, error)
	InboxSourcesBefore(ctx context.Context, area, state string, before store.Time) ([]string, error)
	JobOf(ctx context.Context, subject, key string) (j store.Job, err error)
	Jobs(ctx context.Context, subject string) ([]store.Job, error)
	Lessons(ctx context.Context) ([]store.Lesson, error)
	LockInboxRow(ctx context.Context, id string) error
	PutInboxRow(ctx context.Context, r store.InboxRow) error
	RemoveEntries(ctx context.Context, subject string) error
	RemoveInboxRow(ctx context.Context, id string) error
	RemoveInboxSource(ctx context.Context, source string) error
	SetInboxResult(ctx context.Context, source string, r store.InboxResult) error
	SetLesson(ctx context.Context, l store.Lesson) error
	TroubledInboxRows(ctx context.Context, area string) ([]store.InboxRow, error)
	UnbilledInboxRows(ctx context.Context) ([]store.InboxRow, error)
	WithdrawDocument(ctx context.Context, sha256, prefix string) (artifacts []string, gone bool, err error)
}

var _ Tx = store.Tx{}
