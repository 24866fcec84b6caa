package store

import (
	"context"

	"beleg/internal/ext/config"
)

// Usage is what model calls took.
type Usage struct {
	// Input counts the tokens that were neither read from the prompt cache nor written to it.
	Input      int64          `json:"input_tokens"`
	Output     int64          `json:"output_tokens"`
	CacheRead  int64          `json:"cache_read_tokens"`
	CacheWrite int64          `json:"cache_write_tokens"`
	Cost       config.Dollars `json:"microdollars"`
}

// Spend sums up model calls. One that is under way, or whose answer never came, counts at the most it can cost.
type Spend struct {
	Calls int `json:"calls"`
	Usage
}

// Plus is the sum of both.
func (s Spend) Plus(o Spend) Spend {
	return Spend{s.Calls + o.Calls, Usage{s.Input + o.Input, s.Output + o.Output, s.CacheRead + o.CacheRead, s.CacheWrite + o.CacheWrite, s.Cost + o.Cost}}
}

// Call is one request to a model.
type Call struct {
	At                       Time
	Document, Purpose, Model string
	Usage
}

// AddCall books a call and returns its number.
func (t Tx) AddCall(ctx context.Context, c Call) (int64, error) {
	return one[int64](ctx, t, "addCall", int64(c.At), c.Document, c.Purpose, c.Model, c.Input, c.Output, c.CacheRead, c.CacheWrite, int64(c.Cost))
}

// SpendOf sums up the calls that were made for a document, by its sha256.
func (t Tx) SpendOf(ctx context.Context, document string) (Spend, error) {
	return t.spend(ctx, "spendOf", document)
}

// SpendSince sums up all calls from a time on.
func (t Tx) SpendSince(ctx context.Context, since Time) (Spend, error) {
	return t.spend(ctx, "spendSince", int64(since))
}

func (t Tx) spend(ctx context.Context, query string, arg any) (s Spend, err error) {
	err = t.each(ctx, query, []any{arg}, []any{&s.Calls, &s.Input, &s.Output, &s.CacheRead, &s.CacheWrite, &s.Cost}, func() error { return nil })
	return s, err
}

// DayStart is the midnight, in UTC, from which the daily limit counts.
func (t Time) DayStart() Time {
	const day = 24 * 60 * 60 * 1000
	return t - t%day
}

// Triage counts a document's scanned pages, those that a model was asked about, and those that it says carry figures.
type Triage struct {
	Scanned int `json:"scanned"`
	Asked   int `json:"asked"`
	Figures int `json:"figures"`
}

// TriageOf is zero for a document that never came to a model's step.
func (t Tx) TriageOf(ctx context.Context, document string) (r Triage, err error) {
	err = t.each(ctx, "triageOf", []any{document}, []any{&r.Scanned, &r.Asked, &r.Figures}, func() error { return nil })
	return r, err
}

// SetTriage replaces a document's counts.
func (t Tx) SetTriage(ctx context.Context, document string, r Triage) error {
	return t.exec(ctx, "setTriage", document, r.Scanned, r.Asked, r.Figures)
}

// Ledger keeps the answers and bookings of package llm, for all nodes together.
type Ledger struct {
	Store *Store
	// Private books the calls and stores no answer, since those could not be purged.
	Private bool
}

// Answer is the one stored under a key, or empty.
func (l Ledger) Answer(ctx context.Context, key string) (answer string, err error) {
	err = l.Store.View(ctx, func(tx Tx) error {
		return tx.each(ctx, "modelAnswer", []any{key}, []any{&answer}, func() error { return nil })
	})
	return answer, err
}

// Reserve books a call if allow, given what its day and its document have cost so far, returns nil.
func (l Ledger) Reserve(ctx context.Context, c Call, allow func(day, document config.Dollars) error) (id int64, err error) {
	err = l.Store.Update(ctx, func(tx Tx) error {
		if err := tx.exec(ctx, "takeModelTurn"); err != nil {
			return err
		}
		day, err := tx.SpendSince(ctx, c.At.DayStart())
		if err != nil {
			return err
		}
		document, err := tx.SpendOf(ctx, c.Document)
		if err != nil {
			return err
		}
		if err := allow(day.Cost, document.Cost); err != nil {
			return err
		}
		id, err = tx.AddCall(ctx, c)
		return err
	})
	return id, err
}

// Settle replaces a reservation by what the call took, and stores its answer unless that is empty.
func (l Ledger) Settle(ctx context.Context, id int64, u Usage, key, answer string) error {
	return l.Store.Update(ctx, func(tx Tx) error {
		if err := tx.exec(ctx, "settleCall", id, u.Input, u.Output, u.CacheRead, u.CacheWrite, int64(u.Cost)); err != nil || l.Private || answer == "" {
			return err
		}
		return tx.exec(ctx, "addModelAnswer", key, answer)
	})
}

// Release drops the reservation of a call that cost nothing.
func (l Ledger) Release(ctx context.Context, id int64) error {
	return l.Store.Update(ctx, func(tx Tx) error { return tx.exec(ctx, "dropCall", id) })
}
