package query

import (
	"context"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	ingest.Tx
	AllPopulations(ctx context.Context) (func(store.Body) []compare.Population, error)
	BodiesOfYear(ctx context.Context, year, most int) ([]store.Body, error)
	BodiesOfYearAmong(ctx context.Context, year int, keys []string) ([]store.Body, error)
	Body(ctx context.Context, key string) (store.Body, error)
	ChosenRows(ctx context.Context, body store.Body, filter store.Filter) (rows []compare.Printed, err error)
	CommonYear(ctx context.Context) (int, error)
	ComputeKeyFigures(ctx context.Context, body store.Body) (_ []keyfigure.Year, err error)
	EachFact(ctx context.Context, body store.Body, measures bool, visit func(store.Part, fact.Fact)) error
	Facts(ctx context.Context, text store.Text) (facts []fact.Fact, err error)
	KeyFigures(ctx context.Context, body store.Body) (years []keyfigure.Year, err error)
	Matches(ctx context.Context, q fulltext.Query, parts []store.TextPart, kinds []section.Kind) (map[int64][]store.Match, error)
	MatchesIn(ctx context.Context, p store.TextPart, matches []store.Match) ([]store.Match, error)
	Parts(ctx context.Context, body store.Body) ([]store.Part, error)
	Populations(ctx context.Context, body store.Body) ([]compare.Population, error)
	PutFacts(ctx context.Context, text int64, kind fact.Kind, facts []fact.Fact) error
	Section(ctx context.Context, m store.Match) (section.Section, error)
	Sections(ctx context.Context, text store.Text) ([]section.Section, error)
	Sheets(ctx context.Context, body store.Body, concept budget.Concept, statements []budget.Statement, years []int) ([]compare.Sheet, error)
	Text(ctx context.Context, p store.TextPart) (store.Text, error)
	TextParts(ctx context.Context, bodies []store.Body, years []int) ([]store.TextPart, error)
	Totals(ctx context.Context, key string, concept budget.Concept, year int) (map[string]*store.Totals, error)
	Value(ctx context.Context, id edition.ID) (store.Value, error)
	ValuesAndOpenTotals(ctx context.Context, body store.Body, filter store.Filter, visit func(*store.Value) error) ([]edition.OpenTotal, error)
	WithoutText(ctx context.Context) (int, error)
}

var _ Tx = store.Tx{}
