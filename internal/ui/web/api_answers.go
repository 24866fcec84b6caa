package web

import (
	"context"

	"beleg/internal/budget"
	"beleg/internal/budget/diff"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/flow/query"
)

// OfMunicipality names one, and a budget year.
type OfMunicipality struct {
	Municipality string `path:"key" doc:"A name or key"`
	Year         int    `query:"year" doc:"By default the latest budget's"`
}

func (a api) routeAnswers() {
	get(a, "/figures", "List key figures by municipality and year", func(ctx context.Context, in *struct {
		Paging
		Municipalities []string     `query:"municipality,explode" maxItems:"50" doc:"Names or keys; by default all"`
		Years          []int        `query:"year"`
		Phase          budget.Phase `query:"phase" enum:"all,budget,actual,forecast,adjusted" doc:"By default the one that stands for each year"`
		Peers          bool         `query:"peers" doc:"Adds those of the same level that are nearest in size to the one municipality named"`
	}) (List[query.TownYear], error) {
		years, err := a.data.Query.Figures(ctx, query.FigureQuestion{Municipalities: in.Municipalities, Years: in.Years, Phase: in.Phase, Peers: in.Peers})
		return cut(in.Paging, years), err
	})
	get(a, "/budgets/{key}/figures/{figure}", "Show a key figure with the printed values behind it", func(ctx context.Context, in *struct {
		Municipality string        `path:"key" doc:"A name or key"`
		Figure       keyfigure.Key `path:"figure"`
		Year         int           `query:"year" required:"true"`
		Phase        budget.Phase  `query:"phase"`
		Scope        budget.Scope  `query:"scope"`
	}) (query.TownYear, error) {
		return a.data.Query.FigureTerms(ctx, in.Municipality, in.Figure, in.Year, in.Phase, in.Scope)
	})
	get(a, "/budgets/{key}/changes", "List what has changed in a plan, the largest first", func(ctx context.Context, in *struct {
		OfMunicipality
		Paging
		Since     query.Baseline   `query:"since" enum:"last-year,draft,nachtrag"`
		Statement budget.Statement `query:"statement" enum:"ergebnis,finanz,investition,verwaltung,vermoegen"`
	}) (query.Changes, error) {
		c, err := a.data.Query.Changes(ctx, query.ChangeQuestion{Municipality: in.Municipality, Year: in.Year, Since: in.Since, Statement: in.Statement})
		c.Rows = cut(in.Paging, c.Rows).Items
		return c, err
	})
	get(a, "/budgets/{key}/investments", "List the investments, the dearest first", func(ctx context.Context, in *struct {
		OfMunicipality
		Paging
	}) (query.Investments, error) {
		found, err := a.data.Query.Investments(ctx, in.Municipality, in.Year)
		found.List = cut(in.Paging, found.List).Items
		return found, err
	})
	get(a, "/diff", "List the figures in which two editions differ", func(ctx context.Context, in *struct {
		Paging
		A string `query:"a" required:"true" doc:"MUNICIPALITY:YEAR[:EDITION]"`
		B string `query:"b" required:"true"`
	}) (List[diff.Change], error) {
		result, err := a.data.Query.Diff(ctx, in.A, in.B)
		return cut(in.Paging, result.Changes), err
	})
}
