package web

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/ext/store"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
)

// town is what all pages of one municipality have at their top. Tab names the one that is shown.
type town struct {
	store.Body
	Year int
	Tab  string
}

func (s *Server) townOf(r *http.Request, tab string) (town, error) {
	body, err := s.data.Query.Body(r.Context(), r.PathValue("key"))
	return town{body, number(r, "year"), tab}, err
}

// URL links to another of its pages.
func (t town) URL(page string) string {
	path := "/budgets/" + url.PathEscape(t.Key) + page
	if t.Year == 0 {
		return path
	}
	return path + "?year=" + strconv.Itoa(t.Year)
}

// shownFigure is a key figure ready for a template. Its Figure is nil where it is missing.
type shownFigure struct {
	*keyfigure.Figure
	keyfigure.Definition
	Year query.TownYear
	// Bar is set in a chart.
	Bar bar
}

func figureOf(y query.TownYear, d keyfigure.Definition) shownFigure {
	return shownFigure{Figure: y.Figures[d.Key], Definition: d, Year: y}
}

// URL links to the printed values behind it.
func (f shownFigure) URL() string {
	return fmt.Sprintf("/budgets/%s/figures/%s?year=%d&phase=%s&scope=%s", url.PathEscape(f.Year.Key), f.Key, f.Year.Year.Year, f.Year.Phase, f.Year.Scope)
}

// bar has its place in percent of the chart's width, so that a deficit extends to the left of zero.
type bar struct{ X, Width string }

// chart gives each figure a bar for its value.
func chart(figures []shownFigure, value func(*keyfigure.Figure) *amount.Cents) {
	of := func(f shownFigure) float64 {
		if f.Figure == nil || value(f.Figure) == nil {
			return 0
		}
		return float64(*value(f.Figure))
	}
	var least, most float64
	for _, f := range figures {
		least, most = min(least, of(f)), max(most, of(f))
	}
	percent := func(length float64) string { return fmt.Sprintf("%.1f%%", 100*length/max(most-least, 1)) }
	for i, f := range figures {
		figures[i].Bar = bar{percent(min(of(f), 0) - least), percent(math.Abs(of(f)))}
	}
}

var headlineKeys = []keyfigure.Key{keyfigure.Income, keyfigure.Spending, keyfigure.Result, keyfigure.Debt}

func headlineDefinitions() []keyfigure.Definition {
	return slices.DeleteFunc(slices.Clone(keyfigure.Definitions), func(d keyfigure.Definition) bool { return !slices.Contains(headlineKeys, d.Key) })
}

// headlines answer what a citizen asks first.
type headlines struct {
	Year  query.TownYear
	Cards []card
}

// card is one figure of the year, and its course over the years around it.
type card struct {
	shownFigure
	Trend []shownFigure
}

func (s *Server) headlines(ctx context.Context, body store.Body, year int, phase budget.Phase) (h headlines, _ error) {
	const yearsBefore, yearsAfter = 4, 3
	years, err := s.data.Query.Figures(ctx, query.FigureQuestion{Municipalities: []string{body.Key}, Phase: query.AllPhases})
	for _, y := range years {
		if y.Main && (year == 0 || y.Year.Year == year) || y.Year.Year == year && y.Phase == phase && y.Scope == budget.Core {
			h.Year = y
		}
	}
	for _, d := range headlineDefinitions() {
		c := card{shownFigure: figureOf(h.Year, d)}
		for _, y := range years {
			distance := y.Year.Year - h.Year.Year.Year
			beside := y.Phase == budget.Actual || y.Phase == budget.Budget // A plan stands beside what came of it.
			if (y.Main || beside) && y.Scope == h.Year.Scope && y.Figures[d.Key] != nil && -yearsBefore <= distance && distance <= yearsAfter {
				c.Trend = append(c.Trend, figureOf(y, d))
			}
		}
		chart(c.Trend, func(f *keyfigure.Figure) *amount.Cents { return &f.Value })
		h.Cards = append(h.Cards, c)
	}
	return h, err
}

// ranking has a row of figures for each municipality, charted per resident.
type ranking struct {
	Columns []keyfigure.Definition
	Rows    [][]shownFigure
}

func rankingOf(years []query.TownYear) ranking {
	r := ranking{headlineDefinitions(), make([][]shownFigure, len(years))}
	for _, d := range r.Columns {
		column := make([]shownFigure, len(years))
		for i, y := range years {
			column[i] = figureOf(y, d)
		}
		chart(column, func(f *keyfigure.Figure) *amount.Cents { return f.PerResident })
		for i := range years {
			r.Rows[i] = append(r.Rows[i], column[i])
		}
	}
	return r
}

// peers is empty for a municipality that has none.
func (s *Server) peers(ctx context.Context, body store.Body, year int) (ranking, error) {
	years, err := s.data.Query.Figures(ctx, query.FigureQuestion{Municipalities: []string{body.Key}, Years: []int{year}, Peers: true})
	if len(years) < 2 {
		return ranking{}, err
	}
	return rankingOf(years), err
}
