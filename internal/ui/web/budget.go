package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/flow/browse"
	"beleg/internal/paper/amount"
	"beleg/internal/ui/export"
)

// budgetPage has what the bars are scaled by.
type budgetPage struct {
	browse.Budget
	Largest, LargestYear amount.Cents
	Town                 town
	// Headlines and Peers open the page of a whole budget.
	Headlines headlines
	Peers     ranking
}

func (s *Server) budget(r *http.Request) (p budgetPage, err error) {
	body, err := s.data.Query.Body(r.Context(), r.PathValue("key"))
	if err != nil {
		return p, err
	}
	p.Budget, err = s.library.Budget(r.Context(), body.Key, browse.Scope{
		Year: number(r, "year"), Statement: budget.Statement(r.FormValue("statement")), Phase: budget.Phase(r.FormValue("phase")),
		Bereich: r.FormValue("bereich"), Unit: r.FormValue("unit"), Concept: r.FormValue("concept"),
	})
	for _, share := range slices.Concat(p.In.Shares, p.Out.Shares) {
		p.Largest = max(p.Largest, share.Amount.Abs())
	}
	for _, year := range p.Years {
		p.LargestYear = max(p.LargestYear, year.In.Amount.Abs(), year.Out.Amount.Abs())
	}
	if p.Town = (town{body, p.Year, "budget"}); err != nil || p.Bereich+p.Unit+p.Concept != "" {
		return p, err
	}
	if p.Headlines, err = s.headlines(r.Context(), body, p.Year, p.Phase); err != nil || p.Headlines.Year.Year.Year == 0 {
		return p, err
	}
	p.Town.Year = p.Headlines.Year.Year.Year
	p.Peers, err = s.peers(r.Context(), body, p.Town.Year)
	return p, err
}

type crumb struct {
	Code, Name, URL string
	Concept         budget.Concept
}

// Crumbs lead from the whole budget down to the scope.
func (p budgetPage) Crumbs() []crumb {
	scope := browse.Scope{Year: p.Year, Statement: p.Statement, Phase: p.Phase}
	crumbs := []crumb{{Name: p.Municipality, URL: budgetURL(p.Key, scope)}}
	if scope.Concept = p.Concept; p.Concept != "" {
		crumbs = append(crumbs, crumb{"", p.Names.Concept, budgetURL(p.Key, scope), lexicon.ConceptNamed(p.Concept)})
	}
	if scope.Bereich = p.Bereich; p.Bereich != "" {
		crumbs = append(crumbs, crumb{p.Bereich, p.Names.Bereich, budgetURL(p.Key, scope), ""})
	}
	if p.Unit != "" {
		crumbs = append(crumbs, crumb{p.Unit, p.Names.Unit, budgetURL(p.Key, p.Scope), ""})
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
