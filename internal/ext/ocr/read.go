package ocr

import (
	"context"
	"errors"
	"image"
	"runtime"
	"slices"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/pdf/pdfium"
	"beleg/internal/paper/scan"
)

const (
	fullDPI = 300
	// largestSide is that of A3. A larger page is a small one that a scanner gave a wrong size, or a map.
	largestSide = 1200 * page.Point
	// legible is the mean confidence that separates text from what Tesseract makes of text upside down, or of no text.
	legible = 55
	// rawSide marks a strip that Tesseract is to take as it is. It would find punctuation in a wider margin.
	rawSide = 3
	// sampleSize is how many pieces are read to tell which way up a page is.
	sampleSize = 8
)

// The views of the first to the fourth reading. Narrow print reads better when it is stretched.
var (
	firstView  = scan.View{Capital: 24, Margin: 9, Stretch: 105, Side: rawSide}
	secondView = scan.View{Capital: 28, Margin: 11, Stretch: 120, Side: 14}
	thirdView  = scan.View{Capital: 26, Margin: 12, Stretch: 135, Side: 12}
	fourthView = scan.View{Capital: 24, Margin: 7, Stretch: 110, Side: rawSide}
)

// Read renders pages, whatever text they have, and reads their pictures. It holds them all in memory, some 9 MB each.
// Digits that no sum will test are read twice at once. A page that cannot be drawn comes with its Fault.
func (e *Engine) Read(ctx context.Context, doc *pdf.Document, numbers []int) ([]scan.Page, error) {
	sheets := make([]*scan.Sheet, len(numbers))
	for i, number := range numbers {
		var err error
		if sheets[i], err = prepare(ctx, doc, number); err != nil {
			return nil, err
		}
	}
	confidence, err := e.firstReading(ctx, sheets)
	if err != nil {
		return nil, err
	}
	var doubtful []spot
	for i := range sheets {
		if confidence[i] < legible {
			if sheets[i], err = e.otherWayUp(ctx, sheets[i]); err != nil {
				return nil, err
			}
		}
		if sheets[i].Kind == page.Table || sheets[i].Kind == page.Prose || confidence[i] >= legible {
			doubtful = append(doubtful, spotsOf(sheets[i], (*scan.Piece).Unprovable)...)
		}
	}
	err = e.reread(ctx, doubtful, page.FromOCR)
	return pagesOf(sheets), err
}

func prepare(ctx context.Context, doc *pdf.Document, number int) (*scan.Sheet, error) {
	pages, err := doc.Range(ctx, number, number)
	if err != nil {
		return nil, err
	}
	dpi := max(1, int(fullDPI*largestSide/max(largestSide, pages[0].Width, pages[0].Height)))
	picture, err := render(ctx, doc, number, dpi)
	switch {
	case err == nil:
		return scan.Prepare(picture, number, dpi), nil
	case ctx.Err() != nil, errors.Is(err, pdfium.ErrUnavailable):
		return nil, err
	}
	return &scan.Sheet{Page: scan.Page{Number: number, Fault: err.Error()}}, nil
}

// Redraw gives a page that has been read its cleaned picture again.
func Redraw(ctx context.Context, doc *pdf.Document, p scan.Page) (*scan.Sheet, error) {
	picture, err := render(ctx, doc, p.Number, p.DPI)
	if err != nil {
		return nil, err
	}
	return scan.Again(picture, p), nil
}

// render first frees the 100 MB that cleaning the last page left behind. Reusing them is cheaper than fresh memory.
func render(ctx context.Context, doc *pdf.Document, number, dpi int) (image.Image, error) {
	runtime.GC()
	return doc.Render(ctx, number, dpi)
}

func pagesOf(sheets []*scan.Sheet) []scan.Page {
	pages := make([]scan.Page, len(sheets))
	for i, s := range sheets {
		pages[i] = s.Page
	}
	return pages
}

// spot is one piece of a sheet.
type spot struct {
	sheet *scan.Sheet
	index int
}

func (s spot) piece() *scan.Piece { return &s.sheet.Pieces[s.index] }

func spotsOf(sheet *scan.Sheet, wanted func(*scan.Piece) bool) (spots []spot) {
	for i := range sheet.Pieces {
		if wanted(&sheet.Pieces[i]) {
			spots = append(spots, spot{sheet, i})
		}
	}
	return spots
}

func unread(p *scan.Piece) bool { return len(p.Readings) == 0 }

func (e *Engine) readSpots(ctx context.Context, spots []spot, view scan.View, language, alphabet string) ([]result, error) {
	strips := make([]*image.Gray, len(spots))
	for i, s := range spots {
		strips[i] = s.sheet.Strip(s.index, view)
	}
	return e.recognize(ctx, strips, view.Side == rawSide, language, alphabet)
}

// firstReading reads every piece that its shape has not told, and returns each sheet's confidence.
func (e *Engine) firstReading(ctx context.Context, sheets []*scan.Sheet) ([]int, error) {
	var spots []spot
	starts := []int{0}
	for _, sheet := range sheets {
		spots = append(spots, spotsOf(sheet, unread)...)
		starts = append(starts, len(spots))
	}
	results, err := e.readSpots(ctx, spots, firstView, e.language, "")
	if err != nil {
		return nil, err
	}
	for i, s := range spots {
		s.piece().Note(page.FromOCR, results[i].text)
	}
	confidence := make([]int, len(sheets))
	for i := range sheets {
		confidence[i] = meanConfidence(results[starts[i]:starts[i+1]])
	}
	return confidence, nil
}

// meanConfidence weighs by length. Where there is nothing to read, nothing is in doubt.
func meanConfidence(results []result) int {
	if len(results) == 0 {
		return 100
	}
	sum, weight := 0, 0
	for _, r := range results {
		sum, weight = sum+r.confidence*(len(r.text)+1), weight+len(r.text)+1
	}
	return sum / weight
}

// otherWayUp takes a sheet that read badly, and returns it turned and read if that is better, else marked.
func (e *Engine) otherWayUp(ctx context.Context, sheet *scan.Sheet) (*scan.Sheet, error) {
	turned := sheet.Turned()
	sample := spotsOf(turned, unread)
	slices.SortStableFunc(sample, func(a, b spot) int { return b.piece().Box.Dx() - a.piece().Box.Dx() })
	results, err := e.readSpots(ctx, sample[:min(len(sample), sampleSize)], firstView, e.language, "")
	if err != nil {
		return nil, err
	}
	if len(results) > 0 && meanConfidence(results) >= legible {
		confidence, err := e.firstReading(ctx, []*scan.Sheet{turned})
		if err != nil || confidence[0] >= legible {
			return turned, err
		}
	}
	if sheet.Kind != page.Picture {
		sheet.Kind = page.Illegible
	}
	return sheet, nil
}
