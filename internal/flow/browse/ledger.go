package browse

import (
	"context"
	"slices"
	"unique"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/store"
	"beleg/internal/paper/amount"
)

// ledger is the part of a body's own budget that charts are made of.
type ledger struct {
	body   store.Body
	charts map[topic]chart
	files  []File
	// open has the totals that the verified leaves miss.
	open []edition.OpenTotal
	// latest is the last budget year, and size counts the figures.
	latest, size int
}

// chart is a topic's figures. It is whole if they include a Gesamtplan, which source is then that of.
type chart struct {
	figures []figure
	source  edition.Source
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
	revision, err := view(ctx, l, func(tx Tx) (_ string, err error) {
		if body, err = tx.Body(ctx, key); err != nil {
			return "", err
		}
		return tx.Revision(ctx, body)
	})
	if err != nil {
		return nil, err
	}
	return l.ledgers(ctx, revision, func(ctx context.Context) (*ledger, error) {
		return view(ctx, l, func(tx Tx) (*ledger, error) { return loadLedger(ctx, tx, body) })
	})
}

func loadLedger(ctx context.Context, tx Tx, body store.Body) (*ledger, error) {
	book := &ledger{body: body, charts: map[topic]chart{}}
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
	filter := store.Filter{Scopes: []budget.Scope{budget.Core}, OnlyPreferred: true, OnlyCharted: true}
	if err := tx.Values(ctx, body, filter, book.add); err != nil {
		return nil, err
	}
	book.open, err = tx.ValuesAndOpenTotals(ctx, body, filter.WithDefaults(true), func(*store.Value) error { return nil })
	return book, err
}

// oneEdition keeps a topic's figures from one edition. A Nachtrag's leaves add up to its Gesamtplan by themselves,
// so those that the plan supplies for the other units would count twice.
func (book *ledger) add(v *store.Value) error {
	// Many a Jahresabschluss prints its plan only as adjusted.
	if !v.Phase.IsYearly() && (v.Phase != budget.Adjusted || !v.IsAbschlussOf(v.Year)) || v.Statement == budget.Other || v.Statement == budget.Investition || v.Unit != "" && !v.Leaf {
		return nil
	}
	s := series{topic{v.Statement, v.Year, v.Phase}, v.Unit, v.UnitName, v.Mapping.Bereich}
	c := book.charts[s.topic]
	if len(c.figures) == 0 || v.Unit == "" {
		c.source, c.whole = v.Source, v.Unit == ""
	}
	c.figures = append(c.figures, figure{v.ID, unique.Make(s), unique.Make(row{v.Account, v.Label, v.Concept, v.Direction}), v.Amount, v.Status, v.Leaf})
	book.charts[s.topic], book.latest, book.size = c, max(book.latest, v.Years.First), book.size+1
	return nil
}
