package store

import "context"

// Gold is a document whose values are frozen as those of one run.
type Gold struct {
	Document string `json:"document"`
	Name     string `json:"name"`
	Family   string `json:"family"`
	Run      int64  `json:"run"`
	AddedAt  Time   `json:"added_at"`
	// ConfirmedBy is empty until a person has compared the values with the pages.
	ConfirmedBy string `json:"confirmed_by"`
	ConfirmedAt Time   `json:"confirmed_at"`
}

// SetGold adds or replaces a document's entry.
func (t Tx) SetGold(ctx context.Context, g Gold) error {
	return t.exec(ctx, "setGold", g.Document, g.Run, int64(g.AddedAt), g.ConfirmedBy, int64(g.ConfirmedAt))
}

// DropGold takes a document out of the gold set.
func (t Tx) DropGold(ctx context.Context, document string) error {
	return t.exec(ctx, "dropGold", document)
}

// Gold lists the gold set by family and name.
func (t Tx) Gold(ctx context.Context) ([]Gold, error) {
	return all(ctx, t, "gold", func(g *Gold) []any {
		return []any{&g.Document, &g.Name, &g.Family, &g.Run, &g.AddedAt, &g.ConfirmedBy, &g.ConfirmedAt}
	})
}

// GoldOf finds a document's entry. Its Run is 0 if there is none.
func (t Tx) GoldOf(ctx context.Context, document string) (Gold, error) {
	set, err := t.Gold(ctx)
	for _, g := range set {
		if g.Document == document {
			return g, err
		}
	}
	return Gold{}, err
}
