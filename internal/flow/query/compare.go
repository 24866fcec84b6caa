package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/ext/store"
	"beleg/internal/paper/amount"
)

// Comparison asks for one concept in some Bereiche or Gruppen, or with none in the whole budget.
type Comparison struct {
	// Concept may also be the name of a row, such as Kreisumlage, or the first digits of an account.
	Concept budget.Concept
	Classes []mapping.Class
	// Municipalities are names or keys. None means all that have values.
	Municipalities []string
	// Years is by default the budget year that most of the municipalities have a document for.
	Years []int
	// Statement is by default the concept's own: the Ergebnis for one that the Finanzplan has too, and both kameral ones added up.
	Statement budget.Statement
	// Phase is by default the first of budget, actual and forecast that a municipality has for the year.
	// A year that has a Jahresabschluss gets both its plan and its actual figure.
	Phase budget.Phase
}

// WholeBudget is the class of a cell that stands for all of a budget.
const WholeBudget = "all"

// Cell is one municipality's sum for one year and class. With several classes there is also one for all of them.
type Cell struct {
	Municipality string       `json:"municipality"`
	Key          string       `json:"municipality_key"`
	AGS          string       `json:"ags"`
	Year         int          `json:"year"`
	Phase        budget.Phase `json:"phase"`
	// Class is a code, or several with "+" between them, or WholeBudget.
	Class string `json:"class"`
	compare.Sum
	// PerResident is nil without an Amount or a Population.
	PerResident *amount.Cents       `json:"per_resident"`
	Population  *compare.Population `json:"population"`
}

func (c Cell) with(sum compare.Sum) Cell {
	if c.Sum = sum; c.Amount != nil && c.Population != nil {
		c.PerResident = new(c.Population.Share(*c.Amount))
	}
	return c
}

// ErrNoConcept is a text that names nothing to compare.
var ErrNoConcept = errors.New("no concept; docs/data.md lists them, such as ordentliche_aufwendungen")

// CheckConcept refuses what can be neither a concept nor a row's name.
func (c Comparison) CheckConcept() error {
	if c.namesRows() && (len(c.Classes) > 0 || strings.Contains(string(c.Concept), "_") || c.Concept == "") {
		return fmt.Errorf("%q is %w", c.Concept, ErrNoConcept)
	}
	return nil
}

func (c Comparison) namesRows() bool { return lexicon.StatementsOf(c.Concept) == nil }

// Compare sets municipalities and years side by side, each figure from its preferred edition.
func (d *Data) Compare(ctx context.Context, c Comparison) ([]Cell, error) {
	c.Concept = cmp.Or(lexicon.ConceptNamed(string(c.Concept)), c.Concept)
	if err := c.CheckConcept(); err != nil {
		return nil, err
	}
	var bodies []store.Body
	err := d.db.View(ctx, func(tx Tx) (err error) {
		if len(c.Municipalities) > 0 {
			bodies, err = d.registry.ChooseAll(ctx, tx, c.Municipalities)
		}
		if err == nil && len(c.Years) == 0 {
			c.Years = make([]int, 1)
			c.Years[0], err = commonYear(ctx, tx, bodies)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if !c.namesRows() && len(c.Classes) == 0 && c.Statement == "" {
		return d.compareTotals(ctx, c, bodies)
	}
	return d.compareEach(ctx, c, bodies)
}

// compareEach adds up the stored values of some bodies, or given none of all.
func (d *Data) compareEach(ctx context.Context, c Comparison, bodies []store.Body) (_ []Cell, err error) {
	if bodies == nil {
		if bodies, err = store.Get(ctx, d.db, func(tx Tx) ([]store.Body, error) { return tx.Bodies(ctx) }); err != nil {
			return nil, err
		}
	}
	statements := lexicon.StatementsOf(c.Concept)
	if c.Statement != "" {
		statements = []budget.Statement{c.Statement}
	}
	// Each body's cells come from one state of the database. They need not all come from the same.
	cells := make([][]Cell, len(bodies))
	group, ctx := errgroup.WithContext(ctx)
	for first := range min(comparers, len(bodies)) {
		group.Go(func() error {
			return d.db.View(ctx, func(tx Tx) (err error) {
				for i := first; err == nil && i < len(bodies); i += comparers {
					cells[i], err = c.of(ctx, tx, bodies[i], statements)
				}
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all := append([]Cell{}, slices.Concat(cells...)...)
	if c.namesRows() && !slices.ContainsFunc(all, func(c Cell) bool { return len(c.Sources) > 0 }) {
		return nil, fmt.Errorf("no row of these budgets is named %q, which is also %w; 'beleg search' finds rows by a part of their name", c.Concept, ErrNoConcept)
	}
	return all, nil
}

// comparers is how many bodies are worked on at once.
const comparers = 4

func (c Comparison) of(ctx context.Context, tx Tx, body store.Body, statements []budget.Statement) (cells []Cell, err error) {
	if c.namesRows() {
		return c.ofRows(ctx, tx, body)
	}
	sheets, err := tx.Sheets(ctx, body, c.Concept, statements, c.Years)
	if err != nil {
		return nil, err
	}
	counts, err := tx.Populations(ctx, body)
	for _, year := range c.Years {
		cell := Cell{Municipality: body.Name, Key: body.Key, AGS: body.AGS, Year: year, Population: compare.PopulationFor(counts, year)}
		cells = append(cells, c.cells(cell, sheets)...)
	}
	return cells, err
}

// phasesOf gives those that a year's cells are of. It has one that is empty if the year has no column.
func (c Comparison) phasesOf(columns []compare.Column) []budget.Phase {
	phases := []budget.Phase{budget.Budget, budget.Actual, budget.Forecast}
	if c.Phase != "" {
		phases = []budget.Phase{c.Phase}
	}
	lacks := func(p budget.Phase) bool {
		return !slices.ContainsFunc(columns, func(c compare.Column) bool { return c.Phase == p })
	}
	phases = slices.DeleteFunc(phases, lacks)
	closed := slices.ContainsFunc(columns, func(c compare.Column) bool { return c.Closed })
	switch {
	case len(phases) == 0:
		return []budget.Phase{""}
	case closed && c.Phase == "" && phases[0] == budget.Budget:
		return phases[:2]
	case closed && c.Phase == "" && !lacks(budget.Adjusted):
		return []budget.Phase{budget.Actual, budget.Adjusted}
	}
	return phases[:1]
}

func (c Comparison) cells(cell Cell, all []compare.Sheet) (cells []Cell) {
	all = slices.DeleteFunc(slices.Clone(all), func(s compare.Sheet) bool { return s.Year != cell.Year })
	sets := slices.Collect(slices.Chunk(c.Classes, 1))
	if len(sets) != 1 {
		sets = append(sets, c.Classes)
	}
	for _, cell.Phase = range c.phasesOf(compare.ColumnsOf(all)) {
		sheets := slices.DeleteFunc(slices.Clone(all), func(s compare.Sheet) bool { return s.Phase != cell.Phase || s.Phase == "" })
		for _, set := range sets {
			codes := make([]string, len(set))
			for i, class := range set {
				codes[i] = class.Code()
			}
			cell.Class = cmp.Or(strings.Join(codes, "+"), WholeBudget)
			cells = append(cells, cell.with(compare.Add(sheets, set, compare.IsSigned(c.Concept))))
		}
	}
	return cells
}

// commonYear gives the latest of the budget years that most of some bodies have, or given none most of all.
func commonYear(ctx context.Context, tx Tx, bodies []store.Body) (best int, _ error) {
	if bodies == nil {
		return tx.CommonYear(ctx)
	}
	have := map[int]map[string]bool{}
	for _, body := range bodies {
		parts, err := tx.Parts(ctx, body)
		if err != nil {
			return 0, err
		}
		for _, p := range parts {
			for year := p.Years.First; year <= p.Years.Last; year++ {
				if have[year] == nil {
					have[year] = map[string]bool{}
				}
				have[year][body.Key] = true
			}
		}
	}
	for _, year := range slices.Sorted(maps.Keys(have)) {
		if len(have[year]) >= len(have[best]) {
			best = year
		}
	}
	return best, nil
}

// CommonYear is the latest of the budget years that most municipalities have.
func (d *Data) CommonYear(ctx context.Context) (int, error) {
	return store.Get(ctx, d.db, func(tx Tx) (int, error) { return tx.CommonYear(ctx) })
}
