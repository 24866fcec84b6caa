package web

import (
	"context"
	"errors"

	"github.com/danielgtaylor/huma/v2"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/query"
	"beleg/internal/flow/status"
	"beleg/internal/ui/export"
)

// valueSchema describes an [export.Row], which writes its own JSON.
type valueSchema struct{}

// Schema has a property for each column of the values table.
func (valueSchema) Schema(huma.Registry) *huma.Schema {
	types := map[string]string{
		"page": "integer", "year": "integer", "leaf": "boolean", "preferred": "boolean", "x0": "number", "y0": "number", "x1": "number", "y1": "number",
	}
	s := &huma.Schema{Type: "object", Description: "A row of the values table. Its box is in points.", Properties: map[string]*huma.Schema{}}
	for _, name := range export.StoredColumns.Names() {
		if s.Properties[name] = (&huma.Schema{Type: "string", Nullable: name == "year"}); types[name] != "" {
			s.Properties[name].Type = types[name]
		}
	}
	return s
}

// Values is some values of one municipality. More says that others follow.
type Values struct {
	Items []export.Row `json:"items"`
	More  bool         `json:"more"`
}

type valuesQuery struct {
	Paging
	Selection
	Municipality string `query:"municipality" required:"true" doc:"A name or key"`
}

func (s Selection) filter() store.Filter {
	return store.Filter{Years: s.Years, Statuses: s.Statuses, Scopes: s.Scopes}.WithDefaults(!s.All)
}

// Selection has the filters of the export command.
type Selection struct {
	Years    []int           `query:"year"`
	Statuses []budget.Status `query:"status" enum:"verified,unchecked,mismatch"`
	Scopes   []budget.Scope  `query:"scope" enum:"core,eigenbetrieb,beteiligung,consolidated"`
	All      bool            `query:"all" doc:"Lifts the defaults: verified, core, preferred"`
}

var errEnough = errors.New("the page is full")

func (a api) values(ctx context.Context, in *valuesQuery) (Values, error) {
	page, seen := Values{Items: []export.Row{}}, 0
	_, err := a.data.Query.Export(ctx, given(in.Municipality), in.filter(), func(row *edition.Row) error {
		if page.More = len(page.Items) == in.Limit; page.More {
			return errEnough
		}
		if seen++; seen > in.Offset {
			page.Items = append(page.Items, export.Row(*row))
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return page, err
}

func (a api) routeFigures() {
	list(a, "/municipalities", "List what is there of each municipality, by year", func(ctx context.Context) ([]status.Coverage, error) {
		status, err := a.recentStatus(ctx)
		return status.Municipalities, err
	})
	get(a, "/values", "List a municipality's values", a.values)
	get(a, "/values/{id}", "Show a value with the sums that prove it", func(ctx context.Context, in *struct {
		ID string `path:"id"`
	}) (browse.Proof, error) {
		return a.library.Proof(ctx, in.ID)
	})
	get(a, "/budgets/{key}", "Break a budget down by one level", func(ctx context.Context, in *struct {
		Key       string           `path:"key" doc:"A name or key"`
		Year      int              `query:"year"`
		Statement budget.Statement `query:"statement" enum:"ergebnis,finanz,verwaltung,vermoegen"`
		Phase     budget.Phase     `query:"phase" enum:"budget,adjusted,actual,forecast" doc:"By default actual for a year that has a Jahresabschluss, else the first that is stored"`
		Bereich   string           `query:"bereich"`
		Unit      string           `query:"unit"`
		Concept   string           `query:"concept"`
	}) (browse.Budget, error) {
		body, err := a.data.Query.Body(ctx, in.Key)
		if err != nil {
			return browse.Budget{}, err
		}
		return a.library.Budget(ctx, body.Key, browse.Scope{Year: in.Year, Statement: in.Statement, Phase: in.Phase, Bereich: in.Bereich, Unit: in.Unit, Concept: in.Concept})
	})
	get(a, "/compare", "Set municipalities or years side by side", func(ctx context.Context, in *struct {
		Municipalities []string       `query:"municipality,explode" required:"true" maxItems:"50" doc:"Names or keys"`
		Concept        budget.Concept `query:"concept" required:"true" doc:"A concept, the name of a row, or the first digits of an account"`
		Classes        []string       `query:"class" doc:"Bereiche or Gruppen; by default the whole budget"`
		Years          []int          `query:"year"`
	}) ([]query.Cell, error) {
		classes, err := parseClasses(in.Classes)
		if err != nil {
			return nil, err
		}
		return a.data.Query.Compare(ctx, query.Comparison{Concept: in.Concept, Classes: classes, Municipalities: in.Municipalities, Years: in.Years})
	})
	get(a, "/search", "Find sections by their words", func(ctx context.Context, in *struct {
		Paging
		Words        string         `query:"q" required:"true"`
		Municipality string         `query:"municipality"`
		Years        []int          `query:"year"`
		Kinds        []section.Kind `query:"kind"`
	}) (query.Found, error) {
		selection := query.Selection{Municipalities: given(in.Municipality), Years: in.Years}
		return a.data.Query.Search(ctx, query.Search{Selection: selection, Words: in.Words, Kinds: in.Kinds, Limit: in.Limit, Offset: in.Offset})
	})
}
