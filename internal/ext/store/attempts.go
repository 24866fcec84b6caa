package store

import "context"

// Attempt is one agent's or person's try at a case.
type Attempt struct {
	Document string `json:"-"`
	// Stop is the case's message. Another STOP of the same document is another case.
	Stop    string  `json:"-"`
	Actor   string  `json:"by"`
	Agent   bool    `json:"agent"`
	At      Time    `json:"at"`
	Account Account `json:"account"`
}

// Account is what was tried.
type Account struct {
	Proposals []Proposed `json:"proposals"`
	// Enquiry is a draft of a letter to the municipality. Nothing sends it.
	Enquiry string `json:"enquiry,omitempty"`
	// Said is the agent's last word, or why it had to stop.
	Said string `json:"said,omitempty"`
}

// Proposed is a proposal in words, with why it does not count. Refusal is empty for one that does.
type Proposed struct {
	What    string `json:"what"`
	Refusal string `json:"refusal,omitempty"`
}

// AddAttempt records one.
func (t Tx) AddAttempt(ctx context.Context, a Attempt) error {
	return t.exec(ctx, "addAttempt", a.Document, a.Stop, a.Actor, a.Agent, int64(a.At), asJSON(&a.Account))
}

// Attempts lists those at a case, oldest first.
func (t Tx) Attempts(ctx context.Context, c Trouble) ([]Attempt, error) {
	return all(ctx, t, "attempts", func(a *Attempt) []any {
		return []any{&a.Document, &a.Stop, &a.Actor, &a.Agent, &a.At, asJSON(&a.Account)}
	}, c.Subject, c.Message)
}

// TakeSeat reports whether a job may work, being one of at most so many of its stage on all nodes.
func (t Tx) TakeSeat(ctx context.Context, job Job, seats int) (bool, error) {
	if t.store.postgres {
		if err := t.exec(ctx, "lockSeats"); err != nil {
			return false, err
		}
	}
	if err := t.exec(ctx, "freeSeats", job.Ticket); err != nil {
		return false, err
	}
	count, err := t.affected(ctx, "takeSeat", job.Ticket, job.Stage, seats)
	return count > 0, err
}

// KnownFamily gives the family of a layout, or nothing.
func (t Tx) KnownFamily(ctx context.Context, fingerprint string) (string, error) {
	return one[string](ctx, t, "familyOfFingerprint", fingerprint)
}
