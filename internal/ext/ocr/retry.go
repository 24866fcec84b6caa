package ocr

import (
	"context"
	"slices"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/scan"
)

const digits = "0123456789.,- "

// Retry reads again the pieces that have a part in the boxes, which are on the page as displayed.
// It knows no sum: what it reads is added to each piece's readings, and those that agree prevail.
func (e *Engine) Retry(ctx context.Context, doc *pdf.Document, pages []scan.Page, boxes map[int][]page.Box) ([]scan.Page, error) {
	sheets := make([]*scan.Sheet, len(pages))
	var spots []spot
	for i, p := range pages {
		var err error
		if sheets[i], err = Redraw(ctx, doc, p); err != nil {
			return nil, err
		}
		spots = append(spots, spotsOf(sheets[i], func(piece *scan.Piece) bool {
			return len(piece.Readings) == 1 && slices.ContainsFunc(boxes[p.Number], p.Displayed(piece.Box).Meets)
		})...)
	}
	err := e.reread(ctx, spots, page.FromSecondLook)
	return pagesOf(sheets), err
}

// reread reads pieces with another network and view, and twice more where the two differ. One network alone never outvotes the other.
func (e *Engine) reread(ctx context.Context, spots []spot, by page.Source) error {
	for _, pass := range []struct {
		view     scan.View
		language string
	}{{secondView, e.second}, {thirdView, e.language}, {fourthView, e.second}} {
		spots = slices.DeleteFunc(spots, func(s spot) bool { return s.piece().Settled() })
		for _, alphabet := range []string{digits, ""} {
			some := slices.DeleteFunc(slices.Clone(spots), func(s spot) bool { return s.piece().Numeric() != (alphabet == digits) })
			results, err := e.readSpots(ctx, some, pass.view, pass.language, alphabet)
			if err != nil {
				return err
			}
			for i, s := range some {
				s.piece().Note(by, results[i].text)
			}
		}
	}
	return nil
}
