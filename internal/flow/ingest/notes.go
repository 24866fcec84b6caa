package ingest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
)

// heldMessage tells a person why an import is held, and what to do.
func heldMessage(m store.Member, p store.Package) string {
	why := m.Why
	if p.Color == guard.Red && !p.Released {
		why += " (" + strings.Join(p.Reasons(), "; ") + ")"
	}
	return fmt.Sprintf("held: %s; see 'beleg package show %d'", why, m.Package)
}

// OverlapNotes says which files of its edition a document counts in place of, and which count in its place.
func OverlapNotes(ctx context.Context, tx Tx, sha256 string) (notes []string, err error) {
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
