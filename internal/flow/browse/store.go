package browse

import (
	"context"

	"beleg/internal/budget/edition"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	ingest.Tx
	Body(ctx context.Context, key string) (store.Body, error)
	CountDocuments(ctx context.Context) (int, error)
	JournalOf(ctx context.Context, subject string, last int) ([]store.Entry, error)
	ListDocuments(ctx context.Context, prefix string, limit, offset int) ([]store.Listed, error)
	PartlyRead(ctx context.Context, document string) (bool, error)
	Parts(ctx context.Context, body store.Body) ([]store.Part, error)
	Revision(ctx context.Context, body store.Body) (string, error)
	Sections(ctx context.Context, text store.Text) ([]section.Section, error)
	TextOf(ctx context.Context, document string) (store.Text, error)
	ValuesAndOpenTotals(ctx context.Context, body store.Body, filter store.Filter, visit func(*store.Value) error) ([]edition.OpenTotal, error)
}

var _ Tx = store.Tx{}
