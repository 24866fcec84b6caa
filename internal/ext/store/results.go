package store

import "context"

// Result is what a stage left under a key.
type Result struct {
	Key, Stage string
	// Digest is the artifact's. It is empty for a stage whose result is its effect.
	Digest string
	// Facts are the few things that later steps need to know without opening the artifact.
	Facts  string
	Node   string
	MadeAt Time
	// Stale is set on one that is to be made again. Its digest stays, to be compared with the new one.
	Stale Staleness
}

// Staleness says why a result is made again.
type Staleness string

// The reasons.
const (
	Lost  Staleness = "lost"  // its artifact is gone or damaged
	Asked Staleness = "asked" // a re-run
)

// Results lists what the stages have left for a document, under any key.
func (t Tx) Results(ctx context.Context, document string) ([]Result, error) {
	return all(ctx, t, "results", func(r *Result) []any {
		return []any{&r.Key, &r.Stage, &r.Digest, &r.Facts, &r.Node, &r.MadeAt, &r.Stale}
	}, document)
}

// AddResult records a result. One that is already under the key stays, unless it is stale.
func (t Tx) AddResult(ctx context.Context, document string, r Result) error {
	return t.exec(ctx, "addResult", document, r.Key, r.Stage, r.Digest, r.Facts, r.Node, int64(r.MadeAt))
}

// DropResults forgets a stage's results with that digest, so that they are made again.
func (t Tx) DropResults(ctx context.Context, document, stage, digest string) error {
	return t.exec(ctx, "dropResults", document, stage, digest)
}

// MarkLost has a lost artifact made again, and lists the documents whose result it is.
func (t Tx) MarkLost(ctx context.Context, stage, digest string) ([]string, error) {
	return column[string](ctx, t, "markLost", stage, digest, string(Lost))
}

// MarkStale has a stage's results with that digest made again, and compared with what they were.
func (t Tx) MarkStale(ctx context.Context, document, stage, digest string, why Staleness) error {
	return t.exec(ctx, "markStale", document, stage, digest, string(why))
}
