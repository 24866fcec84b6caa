package web

import (
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/diff"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
	"beleg/internal/ui/export"
	"beleg/internal/ui/sheets"
)

// figuresPage is one municipality's key figures over the years.
type figuresPage struct {
	Town      town
	Years     []query.TownYear
	Downloads downloads
}

func (s *Server) townFigures(r *http.Request) (p figuresPage, err error) {
	if p.Town, err = s.townOf(r, "figures"); err == nil {
		p.Years, err = s.data.Query.Figures(r.Context(), query.FigureQuestion{Municipalities: []string{p.Town.Key}, Phase: query.AllPhases})
	}
	p.Downloads = downloadsOf(r)
	// A forecast that a plan has overtaken would only crowd the table.
	p.Years = slices.DeleteFunc(p.Years, func(y query.TownYear) bool { return y.Phase == budget.Forecast && !y.Main })
	return p, err
}

func (p figuresPage) Sheet() export.Sheet { return sheets.Figures(p.Years) }

// Rows has one for each figure.
func (p figuresPage) Rows() (rows [][]shownFigure) {
	for _, d := range keyfigure.Definitions {
		row := make([]shownFigure, len(p.Years))
		for i, y := range p.Years {
			row[i] = figureOf(y, d)
		}
		rows = append(rows, row)
	}
	return rows
}

// Populations lists those that the shares are taken from.
func (p figuresPage) Populations() (counts []compare.Population) {
	for _, y := range p.Years {
		if y.Population != nil && !slices.Contains(counts, *y.Population) {
			counts = append(counts, *y.Population)
		}
	}
	return counts
}

// townsPage is all municipalities' key figures.
type townsPage struct {
	Year      int
	All       []query.TownYear
	List      paged[query.TownYear]
	Downloads downloads
}

func (s *Server) towns(r *http.Request) (p townsPage, err error) {
	p.Year, p.Downloads = number(r, "year"), downloadsOf(r)
	if p.Year == 0 {
		p.Year, err = s.data.Query.CommonYear(r.Context())
	}
	if err == nil {
		p.All, err = s.data.Query.Figures(r.Context(), query.FigureQuestion{Years: []int{p.Year}})
	}
	p.List = window(r, p.All)
	return p, err
}

func (p townsPage) Sheet() export.Sheet { return sheets.Figures(p.All) }

func (p townsPage) Ranking() ranking { return rankingOf(p.List.Items) }

type termsPage struct {
	Town   town
	Figure shownFigure
}

func (s *Server) terms(r *http.Request) (p termsPage, err error) {
	if p.Town, err = s.townOf(r, ""); err != nil {
		return p, err
	}
	key := keyfigure.Key(r.PathValue("figure"))
	y, err := s.data.Query.FigureTerms(r.Context(), p.Town.Key, key, p.Town.Year, budget.Phase(r.FormValue("phase")), budget.Scope(r.FormValue("scope")))
	for _, d := range keyfigure.Definitions {
		if d.Key == key {
			p.Figure = figureOf(y, d)
		}
	}
	return p, err
}

// TermUnit is that of the printed values, which for a ratio is not its own.
func (p termsPage) TermUnit() keyfigure.Unit {
	if p.Figure.Terms[len(p.Figure.Terms)-1].Role == "/" {
		return keyfigure.Euros
	}
	return p.Figure.Unit
}

// changeList is one page of changes, with what their bars are scaled by.
type changeList struct {
	paged[diff.Change]
	Largest   amount.Cents
	Downloads downloads
	all       []diff.Change
}

func changeListOf(r *http.Request, changes []diff.Change) changeList {
	l := changeList{paged: window(r, changes), Downloads: downloadsOf(r), all: changes}
	if len(changes) > 0 {
		l.Largest = changes[0].Difference.Abs()
	}
	return l
}

type changesPage struct {
	query.Changes
	Town      town
	Baselines []query.Baseline
	List      changeList
	// Editions are the municipality's, by the names that /diff takes.
	Editions []query.NamedEdition
}

func (s *Server) changes(r *http.Request) (p changesPage, err error) {
	if p.Town, err = s.townOf(r, "changes"); err != nil {
		return p, err
	}
	p.Changes, err = s.data.Query.Changes(r.Context(), query.ChangeQuestion{
		Municipality: p.Town.Key, Year: p.Town.Year, Since: query.Baseline(r.FormValue("since")), Statement: budget.Statement(r.FormValue("statement")),
	})
	if err != nil && !errors.Is(err, query.ErrNoBaseline) { // The page says so, and offers the others.
		return p, err
	}
	p.Town.Year, p.Baselines, p.List = p.Year, query.Baselines, changeListOf(r, p.Rows)
	p.Editions, err = s.data.Query.Editions(r.Context(), p.Town.Body)
	return p, err
}

func (p changesPage) Sheet() export.Sheet { return sheets.Changes(p.Rows) }

type diffPage struct {
	A, B  string
	Notes []string
	List  changeList
}

func (s *Server) diff(r *http.Request) (diffPage, error) {
	p := diffPage{A: r.FormValue("a"), B: r.FormValue("b")}
	result, err := s.data.Query.Diff(r.Context(), p.A, p.B)
	for _, note := range result.Notes {
		p.Notes = append(p.Notes, columnCodes.ReplaceAllStringFunc(note, func(column string) string {
			codes := strings.Fields(column)
			return languageOf(r).word(codes[0]) + " " + codes[1] + " " + languageOf(r).word(codes[2])
		}))
	}
	p.List = changeListOf(r, result.Changes)
	return p, err
}

// columnCodes finds a column as notes name it: "ergebnis 2024 actual".
var columnCodes = regexp.MustCompile(`[a-z]+ \d{4} [a-z_]+`)

func (p diffPage) Sheet() export.Sheet { return sheets.Changes(p.List.all) }

type investmentsPage struct {
	query.Investments
	Town      town
	Page      paged[keyfigure.Investment]
	Downloads downloads
}

func (s *Server) investments(r *http.Request) (p investmentsPage, err error) {
	if p.Town, err = s.townOf(r, "investments"); err == nil {
		p.Investments, err = s.data.Query.Investments(r.Context(), p.Town.Key, p.Town.Year)
	}
	p.Town.Year, p.Page, p.Downloads = p.Year, window(r, p.List), downloadsOf(r)
	return p, err
}

func (p investmentsPage) Sheet() export.Sheet { return sheets.Investments(p.Investments) }
