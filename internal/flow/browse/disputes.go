package browse

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
)

// Disputed is shown in place of the status of a verified value that a finding points at.
const Disputed = "disputed"

func shown(status budget.Status, disputed bool) string {
	if disputed && status == budget.Verified {
		return Disputed
	}
	return string(status)
}

// disputes has the messages of a document's findings by the id of the value that each points at.
type disputes map[string][]string

func (l *Library) disputesOf(ctx context.Context, r *reading) (disputes, error) {
	// The findings across years depend on the body's other documents.
	key, err := view(ctx, l, func(tx Tx) (string, error) {
		key := fmt.Sprint(r.document, r.proof)
		links, err := tx.YearLinks(ctx, r.document)
		for i := 0; err == nil && i < len(links); i++ {
			var revision string
			revision, err = tx.Revision(ctx, links[i].Body)
			key += revision
		}
		return key, err
	})
	if err != nil {
		return nil, err
	}
	return l.disputes(ctx, key, func(ctx context.Context) (disputes, error) {
		findings, err := l.Findings(ctx, r.document)
		byValue := disputes{}
		for _, f := range findings {
			byValue[f.Value] = append(byValue[f.Value], f.Message)
		}
		return byValue, err
	})
}

// disputedReading is a document's current reading with its disputes.
func (l *Library) disputedReading(ctx context.Context, prefix string) (*reading, store.Document, error) {
	r, document, err := l.reading(ctx, prefix)
	if err != nil {
		return nil, document, err
	}
	own := *r
	own.disputes, err = l.disputesOf(ctx, r)
	return &own, document, err
}

// withDisputesFailing gives the reading with each disputed value as a mismatch.
func (r *reading) withDisputesFailing() budget.Checked {
	proof := *r.Proof
	proof.Statuses = slices.Clone(proof.Statuses)
	for i := 0; i < len(proof.Statuses) && len(r.disputes) > 0; i++ {
		if r.disputes[r.id(i).String()] != nil {
			proof.Statuses[i] = budget.Mismatch
		}
	}
	return budget.Checked{Reading: r.Reading, Proof: &proof}
}

// markDisputed looks up the shares that are printed values.
func (l *Library) markDisputed(ctx context.Context, lists ...[]Share) error {
	known := map[string]disputes{}
	for _, shares := range lists {
		for i := range shares {
			id, err := edition.ParseID(shares[i].Value)
			if err != nil {
				continue // It is a narrower scope.
			}
			if _, ok := known[id.Document]; !ok {
				r, _, err := l.disputedReading(ctx, id.Document)
				if build.IsUnloadable(err) {
					r = &reading{} // The figures are in the database, and are shown all the same.
				} else if err != nil {
					return err
				}
				known[id.Document] = r.disputes
			}
			shares[i].Disputed = known[id.Document][shares[i].Value] != nil
		}
	}
	return nil
}
