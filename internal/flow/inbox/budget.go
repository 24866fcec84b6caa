package inbox

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"beleg/internal/budget/edition"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/office/form"
)

// budgetPrefix begins a budget's name in the ingest flow. That is not the dropped file's, since an imported budget outlasts a purge.
const budgetPrefix = "inbox-"

// imported takes a partly read budget for imported only once a person has dismissed its case.
func imported(o ingest.Outcome) bool {
	return o.State == ingest.Imported || o.State == ingest.Unchanged || o.State == ingest.PartlyRead && o.Case == 0
}

// awaitImport gives a budget to the ingest flow. It returns no effect once that has imported it.
func (in *Inbox) awaitImport(ctx context.Context, d Document, s *sourceFile) (effect, error) {
	digest := blob.Digest(d.Budget)
	if digest == "" {
		content, err := s.pdf(ctx, d.Part)
		if err != nil {
			return nil, err
		}
		if digest, err = in.storage.Blobs().Put(ctx, blob.Raw, content); err != nil {
			return nil, err
		}
		err = in.runner.Update(ctx, func(tx store.Tx) error {
			return tx.SetInboxResult(ctx, d.Source, store.InboxResult{Key: "budget " + string(digest), Category: string(blob.Raw), Digest: string(digest)})
		})
		if err != nil {
			return nil, err
		}
		if err := in.budgets.SubmitStored(ctx, digest, budgetPrefix+d.ID+".pdf"); err != nil {
			return nil, err
		}
	} else if o, err := in.budgets.OutcomeOf(ctx, digest); imported(o) || err != nil {
		return nil, err
	}
	return func(_ Tx, d *Document) (store.Entry, error) {
		d.State, d.Budget, d.Reason = Importing, string(digest), ""
		return store.Entry{Outcome: store.Outcome(Importing), Message: fmt.Sprintf("the budget pipeline has it as %.12s", digest)}, nil
	}, nil
}

// importsOnce sends on the budgets that have been imported, and notes why others have not. It reports whether there is more to come soon.
func (in *Inbox) importsOnce(ctx context.Context) (more bool, _ error) {
	waiting, err := in.documentsIn(ctx, Importing, 0)
	if err != nil {
		return false, err
	}
	for _, seen := range waiting {
		o, err := in.budgets.OutcomeOf(ctx, blob.Digest(seen.Budget))
		if err != nil {
			return more, err
		}
		reason := fmt.Sprintf("the budget is not imported (%s): %s", o.State, o.Message)
		if o.State == ingest.PartlyRead {
			reason = fmt.Sprintf("the budget is %s; resolve or dismiss case %d", o.Message, o.Case)
		}
		if more = more || o.State == ingest.Queued || imported(o); o.State == ingest.Queued || reason == seen.Reason {
			continue
		}
		_, err = in.change(ctx, seen.ID, func(tx Tx, d *Document) (store.Entry, error) {
			switch {
			case d.State != Importing:
				return store.Entry{}, nil
			case imported(o):
				d.State, d.Reason = Analysing, ""
				return store.Entry{Stage: stageAnalyse, Outcome: "imported"}, queue(ctx, tx, *d, stageAnalyse)
			}
			d.Reason = reason
			return store.Entry{Stage: stageAnalyse, Outcome: store.Outcome(o.State), Message: reason}, nil
		})
		if err != nil {
			return more, err
		}
	}
	return more, nil
}

// budgetEngine gives what has been imported: whose budget it is, and the values of its overall plans. 'beleg export' has the rest.
func (op Operator) budgetEngine(d Document) engine {
	return engine{identity: d.Budget, interpret: decodeResult, run: func(ctx context.Context) ([]byte, error) {
		result, counts := form.NewResult(), map[form.Status]int{}
		plain := func(value string) form.Field {
			return form.Field{Value: value, Status: form.Unchecked, Source: "budget"}
		}
		_, err := op.export(ctx, nil, store.Filter{Document: d.Budget}, func(r *edition.Row) error {
			if counts[form.Status(r.Status)]++; len(result.Fields) == 0 {
				for name, value := range map[string]string{"municipality": r.Body, "ags": r.AGS, "years": r.DocumentYears, "edition": r.Edition, "document": r.Document} {
					if value != "" {
						result.Fields[name] = plain(value)
					}
				}
			}
			if r.Unit == "" {
				result.Tables["values"] = append(result.Tables["values"], form.Row{
					"amount": {Value: r.Amount.String(), Status: form.Status(r.Status), Source: "budget", Page: r.Page + d.First - 1, Printed: r.Printed},
					"id":     plain(r.ID), "municipality": plain(r.Body), "scope": plain(string(r.Scope)), "statement": plain(string(r.Statement)),
					"label": plain(r.Label), "year": plain(strconv.Itoa(r.Year)), "phase": plain(string(r.Phase)),
				})
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		for status, count := range counts {
			result.Fields["values_"+string(status)] = plain(strconv.Itoa(count))
		}
		if n := counts[form.Mismatch]; n > 0 {
			result.Findings = append(result.Findings, form.Finding{Field: "values", Message: fmt.Sprintf("%d are in sums that do not hold; see 'beleg findings %.12s'", n, d.Budget)})
		}
		o, err := op.budgets.OutcomeOf(ctx, blob.Digest(d.Budget))
		if err != nil {
			return nil, err
		}
		if o.State == ingest.PartlyRead {
			result.Findings = append(result.Findings, form.Finding{Field: "values", Message: "the budget is " + o.Message})
		}
		return json.Marshal(result)
	}}
}
