package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
	"beleg/internal/ui/export"
	"beleg/internal/ui/sheets"
)

type comparison struct {
	With, Also, Class, Row string
	Downloads              downloads
	Year                   int
	Concept                budget.Concept
	Classes                []mapping.Class
	Concepts               []lexicon.Definition
	// Cells are the complete ones, which alone are charted.
	Cells, Incomplete []query.Cell
	Largest           amount.Cents
}

// Sheet has the complete cells first.
func (c comparison) Sheet() export.Sheet {
	return sheets.Comparison(slices.Concat(c.Cells, c.Incomplete))
}

// Scope is where a cell's figures are broken down.
func (c comparison) Scope(cell query.Cell) browse.Scope {
	class, _ := mapping.ParseClass(c.Class) // With none, the whole budget is meant.
	return browse.Scope{Year: cell.Year, Phase: cell.Phase, Bereich: class.Bereich}
}

func (s *Server) compare(r *http.Request) (comparison, error) {
	c := comparison{
		With: r.FormValue("with"), Also: r.FormValue("also"), Class: r.FormValue("class"), Year: number(r, "year"),
		Row: strings.TrimSpace(r.FormValue("row")), Downloads: downloadsOf(r),
		Concept: cmp.Or(budget.Concept(r.FormValue("concept")), lexicon.OrdentlicheAufwendungen.Concept), Classes: mapping.Classes(),
		Concepts: slices.DeleteFunc(slices.Clone(lexicon.Definitions()), func(d lexicon.Definition) bool { return lexicon.StatementsOf(d.Concept) == nil }),
	}
	if c.With == "" {
		return c, errors.New("name a municipality as ?with=, or begin at a budget's page")
	}
	bodies, err := s.data.Query.Nearest(r.Context(), c.With, c.Year)
	if err != nil {
		return c, err
	}
	question := query.Comparison{Concept: cmp.Or(budget.Concept(c.Row), c.Concept), Years: given(c.Year)}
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
