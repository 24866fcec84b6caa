package store

import (
	"context"
	"slices"
)

// Outcome is how an attempt at a job ended: with one of these, or with the [Class] of its trouble.
type Outcome string

// The outcomes that leave no trouble.
const (
	Done      Outcome = "done"
	Retried   Outcome = "retry"      // an infrastructure error, with attempts left
	TakenOver Outcome = "taken-over" // the node was found dead
	Replanned Outcome = "replanned"  // an input was lost, or the job was for another version of its stage
	PutOff    Outcome = "put-off"    // its stage or pool is halted, or this node cannot run its core
	Redone    Outcome = "redone"     // computed again because its artifact was lost
	Confirmed Outcome = "confirmed"  // computed again, with the same bytes
	Differed  Outcome = "differed"   // computed again, with other bytes
)

// Entry is one line of the journal.
type Entry struct {
	At      Time    `json:"at"`
	Node    string  `json:"node"`
	Subject string  `json:"subject"`
	Stage   string  `json:"stage"`
	Key     string  `json:"key"`
	Outcome Outcome `json:"outcome"`
	Millis  int64   `json:"milliseconds"`
	Pages   int     `json:"pages"`
	Message string  `json:"message,omitempty"`
}

// AddEntry appends to the journal.
func (t Tx) AddEntry(ctx context.Context, e Entry) error {
	return t.exec(ctx, "addEntry", int64(e.At), e.Node, e.Subject, e.Stage, e.Key, string(e.Outcome), e.Millis, e.Pages, e.Message)
}

// Journal lists the last entries, oldest first.
func (t Tx) Journal(ctx context.Context, last int) ([]Entry, error) {
	entries, err := all(ctx, t, "entries", entryFields, last)
	slices.Reverse(entries)
	return entries, err
}

// Deaths counts the times that a job has been taken from another node since it was queued.
func (t Tx) Deaths(ctx context.Context, j Job) (int, error) {
	return one[int](ctx, t, "deaths", j.Subject, j.Key, j.QueuedAt, string(TakenOver), PutBackBy)
}

// PutBackBy begins the message of a [TakenOver] entry, before the node that did it.
const PutBackBy = "put back by "

func entryFields(e *Entry) []any {
	return []any{&e.At, &e.Node, &e.Subject, &e.Stage, &e.Key, &e.Outcome, &e.Millis, &e.Pages, &e.Message}
}

// Throughput sums up a stage's entries.
type Throughput struct {
	Stage    string `json:"stage"`
	Attempts int    `json:"attempts"`
	Done     int    `json:"done"`
	Pages    int    `json:"pages"`
	Millis   int64  `json:"milliseconds"`
	// From is the start of the first attempt, and To the end of the last.
	From Time `json:"from"`
	To   Time `json:"to"`
}

// Throughputs sums up the journal since a time.
func (t Tx) Throughputs(ctx context.Context, since Time) ([]Throughput, error) {
	return all(ctx, t, "throughput", func(p *Throughput) []any {
		return []any{&p.Stage, &p.Attempts, &p.Done, &p.Pages, &p.Millis, &p.From, &p.To}
	}, int64(since))
}
