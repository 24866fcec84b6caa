package release

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

var errWithdrawn, errNotWithdrawn = errors.New("it is withdrawn already"), errors.New("it is not withdrawn")

// Withdraw takes documents out of all exports, comparisons and searches, and keeps them out if they come again.
// Their files and runs stay. The other volumes of their edition are read again without them.
func (d *Data) Withdraw(ctx context.Context, names []string, decision Decision) (ingest.Batch, error) {
	return d.changeDocuments(ctx, names, decision, func(s guardTx, document store.Document, members []store.Member) error {
		if document.Withdrawn != "" {
			return errWithdrawn
		}
		if gold, err := s.tx.GoldOf(ctx, document.SHA256); err != nil {
			return err
		} else if gold.Run != 0 {
			return errors.New("it is in the gold set; take it out with 'beleg gold remove' first")
		}
		return errors.Join(s.tx.SetWithdrawn(ctx, document.SHA256, decision.Reason), s.tx.Retire(ctx, store.LiveMember(members)),
			s.tx.PointAtRun(ctx, document.SHA256, 0), s.tx.ClearTroubles(ctx, document.SHA256),
			s.log(ctx, actionWithdraw, document.Family, 0, "%s (%.12s): %s", document.Name, document.SHA256, decision.Reason))
	})
}

// Reinstate sends withdrawn documents through the guard and the import again.
func (d *Data) Reinstate(ctx context.Context, names []string, decision Decision) (ingest.Batch, error) {
	return d.changeDocuments(ctx, names, decision, func(s guardTx, document store.Document, _ []store.Member) error {
		if document.Withdrawn == "" {
			return errNotWithdrawn
		}
		return errors.Join(s.tx.SetWithdrawn(ctx, document.SHA256, ""),
			s.log(ctx, actionReinstate, document.Family, 0, "%s (%.12s): %s", document.Name, document.SHA256, decision.Reason))
	})
}

// changeDocuments applies one change to each of the documents and to their attachments, all or none.
func (d *Data) changeDocuments(ctx context.Context, names []string, decision Decision, change func(guardTx, store.Document, []store.Member) error) (ingest.Batch, error) {
	return d.decide(ctx, decision, func(s guardTx) error {
		documents, err := ingest.FindDocuments(ctx, s.tx, names)
		for i := 0; err == nil && i < len(documents); i++ {
			var attached []ingest.Attachment
			attached, err = ingest.AttachmentsOf(ctx, s.tx, documents[i])
			for _, a := range attached {
				if a.Document != "" && !slices.Contains(documents, a.Document) {
					documents = append(documents, a.Document)
				}
			}
		}
		if err != nil {
			return err
		}
		named := slices.Clone(documents[:len(names)])
		slices.Sort(documents)
		for _, sha256 := range slices.Compact(documents) {
			err = s.withDocument(ctx, sha256, func(members []store.Member) error {
				document, err := s.tx.Document(ctx, sha256)
				if err != nil {
					return err
				}
				if err := change(s, document, members); err != nil && (!errors.Is(err, errWithdrawn) && !errors.Is(err, errNotWithdrawn) || slices.Contains(named, sha256)) {
					return fmt.Errorf("%s: %w", document.Name, err)
				}
				return nil
			})
			if err != nil {
				break
			}
		}
		return err
	})
}
