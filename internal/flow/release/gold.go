package release

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Gold lists the gold set.
func (d *Data) Gold(ctx context.Context) ([]store.Gold, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]store.Gold, error) { return tx.Gold(ctx) })
}

// changeGold applies one change to each of the documents, all or none. The change says what it did.
func (d *Data) changeGold(ctx context.Context, names []string, decision Decision, change func(guardTx, store.Document, store.Gold) (string, error)) error {
	return d.updateGuarded(ctx, decision.Settings, decision.By, func(s guardTx) error {
		documents, err := ingest.FindDocuments(ctx, s.tx, names)
		if err != nil {
			return err
		}
		for _, sha256 := range documents {
			document, err := s.tx.Document(ctx, sha256)
			if err != nil {
				return err
			}
			gold, err := s.tx.GoldOf(ctx, sha256)
			if err != nil {
				return err
			}
			did, err := change(s, document, gold)
			if err != nil {
				return fmt.Errorf("%s: %w", document.Name, err)
			}
			if err := s.log(ctx, actionGold, document.Family, 0, "%s (%.12s) %s", document.Name, sha256, did); err != nil {
				return err
			}
		}
		return nil
	})
}

var errNotGold = errors.New("it is not in the gold set; see 'beleg gold add'")

// AddGold freezes the current values of documents. Values that are frozen anew need a new confirmation.
func (d *Data) AddGold(ctx context.Context, names []string, decision Decision) error {
	return d.changeGold(ctx, names, decision, func(s guardTx, document store.Document, gold store.Gold) (string, error) {
		run := document.Current.ID
		if run == 0 {
			return "", errors.New("it has no current values; import it with 'beleg run' first")
		}
		if gold.Run != run {
			gold = store.Gold{Document: document.SHA256, Run: run, AddedAt: s.now}
		}
		return fmt.Sprintf("frozen as run %d", run), s.tx.SetGold(ctx, gold)
	})
}

// ConfirmGold records that a person has compared the frozen values with the pages.
func (d *Data) ConfirmGold(ctx context.Context, names []string, decision Decision) error {
	if decision.By == "" {
		return errors.New("say who confirms the values")
	}
	return d.changeGold(ctx, names, decision, func(s guardTx, _ store.Document, gold store.Gold) (string, error) {
		if gold.Run == 0 {
			return "", errNotGold
		}
		gold.ConfirmedBy, gold.ConfirmedAt = decision.By, s.now
		return fmt.Sprintf("confirmed as run %d", gold.Run), s.tx.SetGold(ctx, gold)
	})
}

// RemoveGold takes documents out of the gold set.
func (d *Data) RemoveGold(ctx context.Context, names []string, decision Decision) error {
	return d.changeGold(ctx, names, decision, func(s guardTx, _ store.Document, gold store.Gold) (string, error) {
		if gold.Run == 0 {
			return "", errNotGold
		}
		return "removed: " + decision.Reason, s.tx.DropGold(ctx, gold.Document)
	})
}
