package ingest

import (
	"context"
	"slices"

	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
	"beleg/internal/job/task"
)

// reasonPartlyRead marks the one kind of case that holds nothing up: its document goes through all stages first.
const reasonPartlyRead = string(PartlyRead)

// IsPartlyRead reports whether a trouble is the case of a partly read document.
func IsPartlyRead(t store.Trouble) bool { return t.Reason == reasonPartlyRead }

// isStop reports whether a trouble is a case that its document cannot get past.
func isStop(t store.Trouble) bool { return IsCase(t) && !IsPartlyRead(t) }

// reviewTroubles lists a locked document's troubles. It opens the case of a partly read one that has come to the end
// of its way, and closes that case once another reading has taken the place of the one that it is about.
func (d *Data) reviewTroubles(ctx context.Context, tx Tx, p *Plan) ([]store.Trouble, error) {
	subject, why := p.Document.SHA256, p.member.Facts.Faults.PartlyRead
	troubles, err := tx.TroublesOf(ctx, subject)
	if err == nil && slices.ContainsFunc(troubles, func(t store.Trouble) bool { return IsPartlyRead(t) && t.Message != why }) {
		troubles, err = nil, tx.ClearTroubles(ctx, subject)
	}
	judged := p.member.State == store.Imported || p.member.State == store.Held
	if err != nil || why == "" || len(troubles) > 0 || len(p.Open) > 0 || !judged {
		return troubles, err
	}
	s := task.Parse[Summary](p.member.Summary)
	t := store.Trouble{
		Subject: subject, Class: store.Case, Stage: readName, Reason: reasonPartlyRead, Message: why,
		Name: p.Document.Name, Body: s.Body.Name, Year: s.Year, At: store.At(d.now()),
	}
	return []store.Trouble{t}, tx.AddTrouble(ctx, t)
}

// AccountOf gives the account of a document's latest reading. It is nil if there is none, or it cannot be loaded.
func (d *Data) AccountOf(ctx context.Context, document string) (*summary.Account, error) {
	p, err := d.PlanOf(ctx, document)
	if err != nil {
		return nil, err
	}
	inputs := p.Checked()
	if len(inputs) != 2 {
		return nil, nil
	}
	c, err := d.LoadChecked(ctx, string(inputs[0].Digest), string(inputs[1].Digest))
	if build.IsUnloadable(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return new(summary.AccountOf(c.Reading)), nil
}
