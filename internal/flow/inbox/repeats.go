package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"beleg/internal/ext/store"
	"beleg/internal/office/invoice"
)

const deliveredAlready = "of the same seller has been delivered already"

// billKey is what a document is found under once it has gone to its targets. It is empty before that.
func (d Document) billKey() string {
	if d.Bill == nil {
		return ""
	}
	return cmp.Or(d.Bill.Key(), "-")
}

// repeatsOf names the bills with the same seller and number that have gone to the targets. Transactions that ask about one number
// take turns, so of two that arrive together only one goes on.
func repeatsOf(ctx context.Context, tx Tx, d Document, bill *invoice.Bill) (reasons []string, _ error) {
	if bill == nil || bill.Key() == "" {
		return nil, nil
	}
	earlier, err := documentsOf(tx.InboxRowsBilled(ctx, bill.Key()))
	for _, o := range earlier {
		samePages := o.Source == d.Source && o.First <= d.Last && d.First <= o.Last // under another classifier or output
		if err == nil && !samePages && bill.Repeats(*o.Bill) {
			reasons = append(reasons, fmt.Sprintf("%s: %s %s, as %s", invoice.Number, o.Bill.Number, deliveredAlready, o.ID))
		}
	}
	return reasons, err
}

// enterOldBills lets repeats be found of what an earlier version has delivered.
func (in *Inbox) enterOldBills(ctx context.Context) error {
	var old []Document
	err := in.view(ctx, func(tx Tx) (err error) {
		old, err = documentsOf(tx.UnbilledInboxRows(ctx))
		return err
	})
	if err != nil {
		return err
	}
	for _, d := range old {
		a, err := in.storedAnalysis(ctx, d)
		if err != nil {
			return err
		}
		bill := &invoice.Bill{}
		if a != nil {
			*bill = invoice.BillOf(a.ours())
		}
		err = in.runner.Update(ctx, func(tx store.Tx) error {
			now, err := lock(ctx, tx, d.ID)
			if now.Bill = bill; err != nil {
				return err
			}
			return saveAt(ctx, tx, now, now.UpdatedAt) // Its retention goes by that time.
		})
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}
