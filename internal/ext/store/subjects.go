package store

import (
	"context"
	"strconv"
	"strings"
)

// A job's subject is a document's sha256, or one of these with an id.
const (
	sourcePrefix  = "source:"
	packagePrefix = "package:"
)

// SourceSubject is the subject of a source's jobs.
func SourceSubject(id int64) string { return sourcePrefix + strconv.FormatInt(id, 10) }

// PackageSubject is the subject of a package's jobs.
func PackageSubject(id int64) string { return packagePrefix + strconv.FormatInt(id, 10) }

// SourceOf reports whether a subject is a source, and which.
func SourceOf(subject string) (id int64, ok bool) { return idAfter(sourcePrefix, subject) }

// PackageOf reports whether a subject is a package, and which.
func PackageOf(subject string) (id int64, ok bool) { return idAfter(packagePrefix, subject) }

func idAfter(prefix, subject string) (int64, bool) {
	digits, ok := strings.CutPrefix(subject, prefix)
	id, err := strconv.ParseInt(digits, 10, 64)
	return id, ok && err == nil
}

// LockSubject makes the transactions that change one subject's jobs take turns. Without it, the last two
// ranges of pages could each miss the other's result, and nobody would queue the reading.
func (t Tx) LockSubject(ctx context.Context, subject string) error {
	if id, ok := SourceOf(subject); ok {
		return t.LockSource(ctx, id)
	}
	if _, ok := PackageOf(subject); ok {
		return t.LockGuard(ctx)
	}
	return t.LockDocument(ctx, subject)
}

// InboxID is that of the inbox's document that a job is for. It is empty for a job of another flow.
func (j Job) InboxID() string {
	if id, _, _ := strings.Cut(j.Key, " "); strings.HasPrefix(j.Subject, InboxPool+":") {
		return id
	}
	return ""
}

// LockAndEndJob is the fence: it fails with [ErrFenced] for all but the one who holds the job's ticket.
func (t Tx) LockAndEndJob(ctx context.Context, job Job) (err error) {
	if id := job.InboxID(); id != "" {
		err = t.LockInboxRow(ctx, id)
	} else {
		err = t.LockSubject(ctx, job.Subject)
	}
	if err != nil {
		return err
	}
	return t.EndJob(ctx, job.Ticket)
}
