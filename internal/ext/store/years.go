package store

import "context"

// YearLink is a year of a body that has a document of its own, and one of the year after.
type YearLink struct {
	Body Body
	Year int
}

// YearLinks lists those in which a document is either of the two.
func (t Tx) YearLinks(ctx context.Context, document string) ([]YearLink, error) {
	return all(ctx, t, "yearLinks", func(l *YearLink) []any { return []any{&l.Body.Key, &l.Body.Name, &l.Body.AGS, &l.Body.ARS, &l.Year} }, document)
}
