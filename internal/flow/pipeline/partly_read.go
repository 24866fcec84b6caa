package pipeline

import (
	"context"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
)

// reasonPartlyRead marks the one kind of case that holds nothing up: its document goes through all stages first.
const reasonPartlyRead = string(PartlyRead)

// partlyRead says why a reading is only partly read, or nothing.
func partlyRead(r *budget.Reading) string { return describe.PartlyRead(summary.AccountOf(r)) }

func faultsOf(c budget.Checked) guard.Faults {
	faults := guard.FaultsOf(c)
	faults.PartlyRead = partlyRead(c.Reading)
	return faults
}

func isPartlyRead(t store.Trouble) bool { return t.Reason == reasonPartlyRead }

// isStop reports whether a trouble is a case that its document cannot get past.
func isStop(t store.Trouble) bool { return isCase(t) && !isPartlyRead(t) }

// reviewTroubles lists a locked document's troubles. It opens the case of a partly read one that has come to the end
// of its way, and closes that case once another reading has taken the place of the one that it is about.
func (d *Data) reviewTroubles(ctx context.Context, tx store.Tx, p *plan) ([]store.Trouble, error) {
	subject, why := p.document.SHA256, p.member.Facts.Faults.PartlyRead
	troubles, err := tx.TroublesOf(ctx, subject)
	if err == nil && slices.ContainsFunc(troubles, func(t store.Trouble) bool { return isPartlyRead(t) && t.Message != why }) {
		troubles, err = nil, tx.ClearTroubles(ctx, subject)
	}
	judged := p.member.State == store.Imported || p.member.State == store.Held
	if err != nil || why == "" || len(troubles) > 0 || len(p.open) > 0 || !judged {
		return troubles, err
	}
	s := factsOf[Summary](p.member.Summary)
	t := store.Trouble{
		Subject: subject, Class: store.Case, Stage: readName, Reason: reasonPartlyRead, Message: why,
		Name: p.document.Name, Body: s.Body.Name, Year: s.Year, At: store.At(d.now()),
	}
	return []store.Trouble{t}, tx.AddTrouble(ctx, t)
}

// accountOf gives the account of a document's latest reading. It is nil if there is none, or it cannot be loaded.
func (d *Data) accountOf(ctx context.Context, document string) (*summary.Account, error) {
	p, err := d.planOf(ctx, document)
	if err != nil {
		return nil, err
	}
	inputs := p.checked()
	if len(inputs) != 2 {
		return nil, nil
	}
	c, err := d.loadChecked(ctx, string(inputs[0].Digest), string(inputs[1].Digest))
	if IsUnloadable(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return new(summary.AccountOf(c.Reading)), nil
}
