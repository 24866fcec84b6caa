package query

import (
	"cmp"
	"context"
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Findings are the places where a stored document contradicts itself or last year's.
type Findings struct {
	Document  string               `json:"document"`
	Name      string               `json:"name"`
	Sums      []budget.Finding     `json:"sums"`
	PriorYear []ingest.YearFinding `json:"prior_year"`
}

// Findings takes a stored PDF's path, or the first digits of its sha256.
func (d *Data) Findings(ctx context.Context, name string) (Findings, error) {
	var run store.Run
	f, err := store.Get(ctx, d.db, func(tx Tx) (f Findings, err error) {
		if f.Document, err = ingest.FindDocument(ctx, tx, name); err != nil {
			return f, err
		}
		document, err := tx.Document(ctx, f.Document)
		if f.Name, run = document.Name, document.Current; err != nil || run.ID == 0 {
			return f, cmp.Or(err, fmt.Errorf("%s has no current values", document.Name))
		}
		f.PriorYear, err = ingest.YearFindings(ctx, tx, f.Document)
		return f, err
	})
	if err != nil {
		return f, err
	}
	c, err := d.ingest.LoadChecked(ctx, run.Reading, run.Proof)
	if err == nil {
		f.Sums = append([]budget.Finding{}, c.Proof.Findings...)
	}
	return f, err
}

// YearFindings lists a document's differences from the year before and the year after.
func (d *Data) YearFindings(ctx context.Context, document string) ([]ingest.YearFinding, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]ingest.YearFinding, error) { return ingest.YearFindings(ctx, tx, document) })
}
