package store

import (
	"context"
	"fmt"
)

// Class says whose fault a trouble is, and so what ends it.
type Class string

// The classes.
const (
	Gap    Class = "gap"    // the source's: the next sync tries again
	Case   Class = "case"   // a STOP, or a partly read document: a person must decide
	Failed Class = "failed" // the infrastructure's, with no attempts left: it can be retried
)

// Trouble is why a document or a source got no further.
type Trouble struct {
	ID      int64  `json:"id"`
	Subject string `json:"subject"`
	Class   Class  `json:"class"`
	Stage   string `json:"stage"`
	// Reason is a code for programs, and Message is for people.
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Name is the file's, or a URL.
	Name string `json:"name"`
	// Body and Year say what is missing because of it, as far as that is known.
	Body string `json:"municipality,omitempty"`
	Year int    `json:"year,omitempty"`
	At   Time   `json:"at"`
}

func troubleFields(t *Trouble) []any {
	return []any{&t.ID, &t.Subject, &t.Class, &t.Stage, &t.Reason, &t.Message, &t.Name, &t.Body, &t.Year, &t.At}
}

// AddTrouble records a trouble.
func (t Tx) AddTrouble(ctx context.Context, x Trouble) error {
	return t.exec(ctx, "addTrouble", x.Subject, string(x.Class), x.Stage, x.Reason, x.Message, x.Name, x.Body, x.Year, int64(x.At))
}

// Troubles lists all troubles, oldest first.
func (t Tx) Troubles(ctx context.Context) ([]Trouble, error) {
	return all(ctx, t, "troubles", troubleFields)
}

// TroublesOf lists a subject's troubles.
func (t Tx) TroublesOf(ctx context.Context, subject string) ([]Trouble, error) {
	return all(ctx, t, "troublesOf", troubleFields, subject)
}

// ClearTroubles forgets a subject's troubles. The journal keeps them.
func (t Tx) ClearTroubles(ctx context.Context, subject string) error {
	return t.exec(ctx, "clearTroubles", subject)
}

// DropTrouble forgets one trouble, or returns [ErrNotFound].
func (t Tx) DropTrouble(ctx context.Context, id int64) error {
	count, err := t.affected(ctx, "dropTrouble", id)
	if err == nil && count == 0 {
		return fmt.Errorf("trouble %d is %w", id, ErrNotFound)
	}
	return err
}
