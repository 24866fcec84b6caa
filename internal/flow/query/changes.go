package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/diff"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/lexicon"
	"beleg/internal/ext/store"
)

// Baseline says what a year's plan is set against.
type Baseline string

// The baselines.
const (
	SinceLastYear Baseline = "last-year"
	SinceDraft    Baseline = "draft"
	ByNachtrag    Baseline = "nachtrag"
)

// Baselines lists them.
var Baselines = []Baseline{SinceLastYear, SinceDraft, ByNachtrag}

// ChangedStatements are those that changes are listed for, the likeliest first.
var ChangedStatements = []budget.Statement{budget.Ergebnis, budget.Verwaltung, budget.Vermoegen, budget.Finanz, budget.Investition}

// ChangeQuestion asks what has changed in one municipality's own budget. Each empty field takes the likeliest.
type ChangeQuestion struct {
	Municipality string           `json:"municipality"`
	Year         int              `json:"year"`
	Since        Baseline         `json:"since"`
	Statement    budget.Statement `json:"statement"`
}

// Changes are the rows that differ, the largest difference first. A is before, and B after.
type Changes struct {
	ChangeQuestion
	Key string `json:"municipality_key"`
	// Statements are those that both sides print.
	Statements []budget.Statement `json:"statements"`
	// Totals are lines of the Gesamtplan, and Rows the finest rows, so that no euro is listed twice.
	Totals    []diff.Change `json:"Totals"`
	Rows      []diff.Change `json:"rows"`
	RowsTotal int           `json:"rows_total"`
	Notes     []string      `json:"notes"`
}

// ErrNoBaseline says that there is nothing to set a plan against.
var ErrNoBaseline = errors.New("nothing is stored to compare the plan with")

// Changes sets a year's plan against last year's, against its draft, or against what its last Nachtrag amended.
func (d *Data) Changes(ctx context.Context, q ChangeQuestion) (Changes, error) {
	return store.Get(ctx, d.db, func(tx Tx) (c Changes, _ error) {
		body, err := d.body(ctx, tx, q.Municipality)
		if err != nil {
			return c, err
		}
		parts, err := tx.Parts(ctx, body)
		parts = slices.DeleteFunc(parts, func(p store.Part) bool { return p.Scope != budget.Core })
		if err == nil && q.Year == 0 {
			q.Year, err = latestYear(ctx, tx, body)
		}
		if err != nil {
			return c, err
		}
		l := columnLoader{tx: tx, body: body, year: q.Year, parts: parts}
		c = Changes{ChangeQuestion: q, Key: body.Key, Totals: []diff.Change{}, Rows: []diff.Change{}}
		c.Municipality = body.Name
		for _, since := range Baselines {
			if q.Since != "" && since != q.Since {
				continue
			}
			before, after, err := l.sides(ctx, since)
			if c.Since = since; err != nil || c.compare(before, after) {
				return c, err
			}
		}
		c.Since = cmp.Or(q.Since, SinceLastYear)
		return c, fmt.Errorf("%w: %s, %d, %s", ErrNoBaseline, body.Name, q.Year, c.Since)
	})
}

// Totals are the lines of a Gesamtplan that people look at first.
var Totals = []budget.Concept{
	lexicon.OrdentlicheErtraege.Concept, lexicon.OrdentlicheAufwendungen.Concept, lexicon.Jahresergebnis.Concept,
	lexicon.SaldoLaufend.Concept, lexicon.InvestiveAuszahlungen.Concept, lexicon.Einnahmen.Concept, lexicon.Ausgaben.Concept,
}

// compare reports whether the sides have a statement in common.
func (c *Changes) compare(before, after diff.Edition) bool {
	for _, s := range ChangedStatements {
		if of := func(r diff.Row) bool { return r.Statement == s }; slices.ContainsFunc(before.Rows, of) && slices.ContainsFunc(after.Rows, of) {
			c.Statements, c.Statement = append(c.Statements, s), cmp.Or(c.Statement, s)
		}
	}
	if !slices.Contains(c.Statements, c.Statement) {
		c.Statements = nil
		return false
	}
	other := func(r diff.Row) bool { return r.Statement != c.Statement }
	before.Rows, after.Rows = slices.DeleteFunc(before.Rows, other), slices.DeleteFunc(after.Rows, other)
	result := diff.Compare(before, after)
	c.Notes = result.Notes
	for _, change := range result.Changes {
		if change.Leaf {
			c.Rows = append(c.Rows, change)
		}
		if change.Unit == "" && change.Kind == diff.Changed && slices.Contains(Totals, change.Concept) && change.Account == "" &&
			!slices.ContainsFunc(c.Totals, func(o diff.Change) bool { return o.Concept == change.Concept }) {
			c.Totals = append(c.Totals, change)
		}
	}
	slices.SortFunc(c.Totals, func(a, b diff.Change) int { return slices.Index(Totals, a.Concept) - slices.Index(Totals, b.Concept) })
	c.RowsTotal = len(c.Rows)
	return true
}

// columnLoader takes single columns of a body's documents, each as if it were the plan of one year.
type columnLoader struct {
	tx    Tx
	body  store.Body
	year  int
	parts []store.Part
}

// editions lists the year's own that pass, each as its volumes, the preferred one first.
func (l columnLoader) editions(year int, pass func(budget.Edition) bool) (editions [][]store.Part) {
	parts := slices.DeleteFunc(slices.Clone(l.parts), func(p store.Part) bool {
		return year < p.Years.First || year > p.Years.Last || p.Edition.Kind == budget.Jahresabschluss || !pass(p.Edition)
	})
	slices.SortStableFunc(parts, func(a, b store.Part) int {
		return cmp.Or(edition.CompareSources(year, a.Source, b.Source), cmp.Compare(b.Arrival, a.Arrival))
	})
	for _, p := range slices.CompactFunc(parts, func(a, b store.Part) bool { return a.Document == b.Document }) {
		if i := slices.IndexFunc(editions, func(e []store.Part) bool { return e[0].Edition == p.Edition && e[0].Years == p.Years }); i < 0 {
			editions = append(editions, []store.Part{p})
		} else if p.Binding != "" && p.Binding == editions[i][0].Binding { // Any other file of the edition only repeats it.
			editions[i] = append(editions[i], p)
		}
	}
	return editions
}

func (l columnLoader) column(ctx context.Context, editions [][]store.Part, year int, phase budget.Phase) (e diff.Edition, err error) {
	if len(editions) > 0 {
		e, err = loadEdition(ctx, l.tx, l.body, editions[0])
	}
	e.Rows = slices.DeleteFunc(e.Rows, func(r diff.Row) bool { return r.Year != year || r.Phase != phase || r.Scope != budget.Core })
	for i := range e.Rows {
		e.Rows[i].Year, e.Rows[i].Phase = l.year, budget.Budget
	}
	return e, err
}

// sides prefers a column that the same document prints beside the plan, since its rows are named and numbered alike.
func (l columnLoader) sides(ctx context.Context, since Baseline) (before, after diff.Edition, err error) {
	isPlan := func(e budget.Edition) bool { return e.Kind != budget.Nachtrag }
	var own, earlier [][]store.Part
	year, beside := l.year, budget.Phase("")
	switch since {
	case SinceLastYear:
		year, beside = l.year-1, budget.Budget
		own, earlier = l.editions(l.year, isPlan), l.editions(year, isPlan)
	case SinceDraft:
		own = l.editions(year, func(e budget.Edition) bool { return isPlan(e) && e.State != budget.Draft })
		earlier = l.editions(year, func(e budget.Edition) bool { return isPlan(e) && e.State == budget.Draft })
	case ByNachtrag:
		if own, beside = l.editions(year, func(e budget.Edition) bool { return !isPlan(e) }), budget.Previous; len(own) > 0 {
			earlier = l.editions(year, func(e budget.Edition) bool { return isPlan(e) || e.Number < own[0][0].Edition.Number })
		}
	}
	if after, err = l.column(ctx, own, l.year, budget.Budget); err == nil && beside != "" {
		before, err = l.column(ctx, own, year, beside)
	}
	if err == nil && len(before.Rows) == 0 {
		before, err = l.column(ctx, earlier, year, budget.Budget)
	}
	return before, after, err
}
