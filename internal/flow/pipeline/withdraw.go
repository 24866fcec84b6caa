package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/ext/store"
)

var errWithdrawn, errNotWithdrawn = errors.New("it is withdrawn already"), errors.New("it is not withdrawn")

// Withdraw takes documents out of all exports, comparisons and searches, and keeps them out if they come again.
// Their files and runs stay. The other volumes of their edition are read again without them.
func (d *Data) Withdraw(ctx context.Context, names []string, decision Decision) (Batch, error) {
	return d.changeDocuments(ctx, names, decision, func(s steering, document store.Document, members []store.Member) error {
		if document.Withdrawn != "" {
			return errWithdrawn
		}
		if gold, err := s.tx.GoldOf(ctx, document.SHA256); err != nil {
			return err
		} else if gold.Run != 0 {
			return errors.New("it is in the gold set; take it out with 'beleg gold remove' first")
		}
		return errors.Join(s.tx.SetWithdrawn(ctx, document.SHA256, decision.Reason), retire(ctx, s.tx, liveOf(members)),
			s.tx.PointAtRun(ctx, document.SHA256, 0), s.tx.ClearTroubles(ctx, document.SHA256),
			s.log(ctx, actionWithdraw, document.Family, 0, "%s (%.12s): %s", document.Name, document.SHA256, decision.Reason))
	})
}

// Reinstate sends withdrawn documents through the guard and the import again.
func (d *Data) Reinstate(ctx context.Context, names []string, decision Decision) (Batch, error) {
	return d.changeDocuments(ctx, names, decision, func(s steering, document store.Document, _ []store.Member) error {
		if document.Withdrawn == "" {
			return errNotWithdrawn
		}
		return errors.Join(s.tx.SetWithdrawn(ctx, document.SHA256, ""),
			s.log(ctx, actionReinstate, document.Family, 0, "%s (%.12s): %s", document.Name, document.SHA256, decision.Reason))
	})
}

// changeDocuments applies one change to each of the documents and to their attachments, all or none.
func (d *Data) changeDocuments(ctx context.Context, names []string, decision Decision, change func(steering, store.Document, []store.Member) error) (Batch, error) {
	return d.decide(ctx, decision, func(s steering) error {
		documents, err := findDocuments(ctx, s.tx, names)
		for i := 0; err == nil && i < len(documents); i++ {
			var attached []attachment
			attached, err = attachmentsOf(ctx, s.tx, documents[i])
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

// OverlapNotes says which files of its edition a document counts in place of, and which count in its place.
func OverlapNotes(ctx context.Context, tx store.Tx, sha256 string) (notes []string, err error) {
	list, err := tx.Supersessions(ctx, sha256)
	for _, s := range list {
		others, format := s.Losers, "It counts in place of %s, an earlier file of the same edition. If that is wrong, 'beleg withdraw' this one."
		switch won := slices.Contains(s.Winners, sha256); {
		case won && s.Fuller:
			format = "It counts in place of %s, which has only a part of the same edition."
		case s.Fuller:
			others, format = s.Winners, "It has only a part of the same edition as %s, which counts in its place."
		case !won:
			others, format = s.Winners, "A later file of the same edition counts in its place: %s. If that is wrong, 'beleg withdraw' that one."
		}
		var names []string
		for _, other := range others {
			document, err := tx.Document(ctx, other)
			if err != nil {
				return nil, err
			}
			names = append(names, fmt.Sprintf("%s (%.12s)", document.Name, other))
		}
		notes = append(notes, fmt.Sprintf(format, strings.Join(names, " and ")))
	}
	return notes, err
}
