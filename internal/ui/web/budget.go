package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
	"beleg/internal/ui/export"
)

// budgetPage has what the bars are scaled by.
type budgetPage struct {
	browse.Budget
	Largest, LargestYear amount.Cents
}

func (s *Server) budget(r *http.Request) (p budgetPage, err error) {
	p.Budget, err = s.library.Budget(r.Context(), r.PathValue("key"), browse.Scope{
		Year: number(r, "year"), Statement: budget.Statement(r.FormValue("statement")), Phase: budget.Phase(r.FormValue("phase")),
		Bereich: r.FormValue("bereich"), Unit: r.FormValue("unit"), Concept: r.FormValue("concept"),
	})
	for _, share := range slices.Concat(p.In.Shares, p.Out.Shares) {
		p.Largest = max(p.Largest, share.Amount.Abs())
	}
	for _, year := range p.Years {
		p.LargestYear = max(p.LargestYear, year.In.Amount.Abs(), year.Out.Amount.Abs())
	}
	return p, err
}

type crumb struct{ Code, Name, URL string }

// Crumbs lead from the whole budget down to the scope.
func (p budgetPage) Crumbs() []crumb {
	scope := browse.Scope{Year: p.Year, Statement: p.Statement, Phase: p.Phase}
	crumbs := []crumb{{Name: p.Municipality, URL: budgetURL(p.Key, scope)}}
	if scope.Concept = p.Concept; p.Concept != "" {
		crumbs = append(crumbs, crumb{"", p.Names.Concept, budgetURL(p.Key, scope)})
	}
	if scope.Bereich = p.Bereich; p.Bereich != "" {
		crumbs = append(crumbs, crumb{p.Bereich, p.Names.Bereich, budgetURL(p.Key, scope)})
	}
	if p.Unit != "" {
		crumbs = append(crumbs, crumb{p.Unit, p.Names.Unit, budgetURL(p.Key, p.Scope)})
	}
	return crumbs
}

// InYear links to the same scope in another year or phase.
func (p budgetPage) InYear(year int, phase budget.Phase) string {
	p.Year, p.Phase = year, phase
	return budgetURL(p.Key, p.Scope)
}

// InStatement links to the whole of another statement.
func (p budgetPage) InStatement(statement budget.Statement) string {
	return budgetURL(p.Key, browse.Scope{Year: p.Year, Statement: statement, Phase: p.Phase})
}

// Formats are those that the values can be downloaded in.
func (budgetPage) Formats() []export.Format { return export.Formats() }

type side struct {
	Title string
	browse.Side
}

// Sides are the two charts.
func (p budgetPage) Sides() []side { return []side{{"in", p.In}, {"out", p.Out}} }

// Comparison links to the scope's spending in other municipalities.
func (p budgetPage) Comparison() string {
	spending := map[budget.Statement]lexicon.Definition{budget.Ergebnis: lexicon.OrdentlicheAufwendungen, budget.Finanz: lexicon.LaufendeAuszahlungen}
	query := url.Values{"with": {p.Key}, "year": {strconv.Itoa(p.Year)}, "concept": {string(cmp.Or(spending[p.Statement].Concept, lexicon.Ausgaben.Concept))}}
	if p.Concept != "" && p.Concept != browse.None {
		query.Set("concept", p.Concept)
	}
	if _, err := mapping.ParseClass(p.Bereich); err == nil {
		query.Set("class", p.Bereich)
	}
	return "/compare?" + query.Encode()
}

type comparison struct {
	With, Also, Class string
	Year              int
	Concept           budget.Concept
	Classes           []mapping.Class
	Concepts          []lexicon.Definition
	// Cells are the complete ones, which alone are charted.
	Cells, Incomplete []query.Cell
	Largest           amount.Cents
}

// Scope is where a cell's figures are broken down.
func (c comparison) Scope(cell query.Cell) browse.Scope {
	class, _ := mapping.ParseClass(c.Class) // With none, the whole budget is meant.
	return browse.Scope{Year: cell.Year, Phase: cell.Phase, Bereich: class.Bereich}
}

func (s *Server) compare(r *http.Request) (comparison, error) {
	const peers = 7
	c := comparison{
		With: r.FormValue("with"), Also: r.FormValue("also"), Class: r.FormValue("class"), Year: number(r, "year"),
		Concept: cmp.Or(budget.Concept(r.FormValue("concept")), lexicon.OrdentlicheAufwendungen.Concept), Classes: mapping.Classes(), Concepts: lexicon.Definitions(),
	}
	if c.With == "" {
		return c, errors.New("name a municipality's key as ?with=, or begin at a budget's page")
	}
	bodies, err := s.library.Peers(r.Context(), c.With, c.Year, peers)
	if err != nil {
		return c, err
	}
	question := query.Comparison{Concept: c.Concept, Years: given(c.Year)}
	for _, b := range bodies {
		question.Municipalities = append(question.Municipalities, b.Key)
	}
	question.Municipalities = append(question.Municipalities, given(c.Also)...)
	if question.Classes, err = parseClasses(given(c.Class)); err != nil {
		return c, err
	}
	cells, err := s.data.Query.Compare(r.Context(), question)
	for _, cell := range cells {
		if cell.State != compare.Complete {
			c.Incomplete = append(c.Incomplete, cell)
		} else if c.Cells = append(c.Cells, cell); cell.PerResident != nil {
			c.Largest = max(c.Largest, cell.PerResident.Abs())
		}
	}
	return c, err
}

func parseClasses(codes []string) ([]mapping.Class, error) {
	classes := make([]mapping.Class, len(codes))
	for i, code := range codes {
		var err error
		if classes[i], err = mapping.ParseClass(code); err != nil {
			return nil, err
		}
	}
	return classes, nil
}
