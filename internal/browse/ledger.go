package browse

import (
	"context"
	"slices"
	"unique"

	"beleg/internal/amount"
	"beleg/internal/budget"
	"beleg/internal/edition"
	"beleg/internal/store"
)

// ledger is the part of a body's own budget that charts are made of.
type ledger struct {
	body   store.Body
	charts map[topic]chart
	files  []File
	// latest is the last budget year, and size counts the figures.
	latest, size int
}

// chart is a topic's figures. It is whole if they include a Gesamtplan.
type chart struct {
	figures []figure
	whole   bool
}

// figure is a leaf, or a line of the Gesamtplan.
type figure struct {
	id     edition.ID
	series unique.Handle[series]
	row    unique.Handle[row]
	amount amount.Cents
	status budget.Status
	leaf   bool
}

type series struct {
	topic
	years                   budget.Years
	edition                 budget.Edition
	unit, unitName, bereich string
}

type topic struct {
	statement budget.Statement
	year      int
	phase     budget.Phase
}

type row struct {
	account, label string
	concept        budget.Concept
	direction      budget.Direction
}

func (l *Library) ledger(ctx context.Context, key string) (*ledger, error) {
	var body store.Body
	revision, err := view(ctx, l, func(tx store.Tx) (_ string, err error) {
		if body, err = tx.Body(ctx, key); err != nil {
			return "", err
		}
		return tx.Revision(ctx, body)
	})
	if err != nil {
		return nil, err
	}
	return l.ledgers.get(ctx, revision, func(ctx context.Context) (*ledger, error) {
		return view(ctx, l, func(tx store.Tx) (*ledger, error) { return loadLedger(ctx, tx, body) })
	})
}

func loadLedger(ctx context.Context, tx store.Tx, body store.Body) (*ledger, error) {
	book, figures := &ledger{body: body, charts: map[topic]chart{}}, map[topic][]figure{}
	parts, err := tx.Parts(ctx, body)
	if err != nil {
		return nil, err
	}
	for _, p := range parts {
		if slices.ContainsFunc(book.files, func(f File) bool { return f.Document == p.Document }) {
			continue
		}
		partly, err := tx.PartlyRead(ctx, p.Document)
		if err != nil {
			return nil, err
		}
		book.files = append(book.files, File{p.Document, p.Years.String() + " " + p.Edition.String(), p.Scope, partly})
	}
	err = tx.Values(ctx, body, store.Filter{Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, OnlyCharted: true}, func(v *store.Value) error {
		if v.Phase.IsYearly() && v.Statement != budget.Other && v.Statement != budget.Investition {
			s := series{topic{v.Statement, v.Year, v.Phase}, v.Years, v.Edition, v.Unit, v.UnitName, v.Mapping.Bereich}
			book.latest, book.size = max(book.latest, v.Years.First), book.size+1
			figures[s.topic] = append(figures[s.topic], figure{v.ID, unique.Make(s), unique.Make(row{v.Account, v.Label, v.Concept, v.Direction}), v.Amount, v.Status, v.Leaf})
		}
		return nil
	})
	for t, list := range figures {
		book.charts[t] = oneEdition(list)
	}
	return book, err
}

// oneEdition keeps a topic's figures from one edition. A Nachtrag's leaves add up to its Gesamtplan by themselves,
// so those that the plan supplies for the other units would count twice.
func oneEdition(figures []figure) chart {
	gesamtplan := slices.IndexFunc(figures, func(f figure) bool { return f.series.Value().unit == "" })
	best := figures[max(0, gesamtplan)].series.Value()
	return chart{slices.Clone(slices.DeleteFunc(figures, func(f figure) bool {
		s := f.series.Value()
		return s.years != best.years || s.edition != best.edition
	})), gesamtplan >= 0}
}
