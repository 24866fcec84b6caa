package examine

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/scan"
)

// ScanBatch is how many pages share one start of Tesseract, and one job.
const ScanBatch = 8

// Scans holds the latest reading of each page that was read from its picture.
type Scans map[int]scan.Page

// Add replaces earlier readings of the same pages.
func (s Scans) Add(pages []scan.Page) {
	for _, p := range pages {
		s[p.Number] = p
	}
}

// Replace gives the words that count for a page. One that could not be drawn keeps the text it has,
// and so does one that is only a picture, such as a cover with its title on a photo.
func (s Scans) Replace(p *page.Page) *page.Page {
	scanned, ok := s[p.Number]
	switch hasText := len(p.Words) > 0; {
	case !ok, hasText && scanned.Fault != "":
		return p
	case hasText && (scanned.Kind == page.Picture || scanned.Kind == page.Blank):
		kept := *p
		kept.Kind = page.Picture
		return &kept
	}
	return new(scanned.Words())
}

// Pick lists some pages.
func (s Scans) Pick(numbers []int) []scan.Page {
	pages := make([]scan.Page, len(numbers))
	for i, number := range numbers {
		pages[i] = s[number]
	}
	return pages
}

// RetryOCR has Tesseract read again what the sums of some pages leave unproven.
func RetryOCR(ctx context.Context, engine *ocr.Engine, doc *pdf.Document, c budget.Checked, pages []scan.Page) ([]scan.Page, error) {
	boxes := map[int][]page.Box{}
	for _, i := range check.Unconfirmed(c) {
		cell := &c.Reading.Cells[i]
		boxes[cell.Page] = append(boxes[cell.Page], cell.Box)
	}
	return engine.Retry(ctx, doc, pages, boxes)
}

// Snippets draws what a model is to be shown of some pages: the pieces that are neither proven nor confirmed.
func Snippets(ctx context.Context, doc *pdf.Document, c budget.Checked, pages []scan.Page) ([]scan.Question, error) {
	unproven := check.Unproven(c)
	var all []scan.Question
	for _, p := range pages {
		var open, settled []page.Box
		for i := range c.Reading.Cells {
			if cell := &c.Reading.Cells[i]; cell.Page == p.Number && unproven[i] {
				open = append(open, cell.Box)
			} else if cell.Page == p.Number {
				settled = append(settled, cell.Box)
			}
		}
		sheet, err := ocr.Redraw(ctx, doc, p)
		if err != nil {
			return nil, err
		}
		q, err := sheet.Question(func(piece *scan.Piece) bool {
			meets := p.Displayed(piece.Box).Meets
			return slices.ContainsFunc(open, meets) || !piece.Agreed() && !slices.ContainsFunc(settled, meets)
		})
		if err != nil {
			return nil, err
		}
		all = append(all, q)
	}
	return all, nil
}

// PageNumbers lists those of some pages.
func PageNumbers(pages []scan.Page) []int {
	numbers := make([]int, len(pages))
	for i := range pages {
		numbers[i] = pages[i].Number
	}
	return numbers
}

// Intersect lists the pages that are in both lists.
func Intersect(a, b []int) []int {
	return slices.DeleteFunc(slices.Clone(a), func(n int) bool { return !slices.Contains(b, n) })
}

// EngineFor finds the Tesseract that a task's key names.
func EngineFor(ctx context.Context, settings map[string]string) (*ocr.Engine, error) {
	engine, err := ocr.Find(ctx, config.OCR{Enabled: true, Language: settings["language"]})
	if err == nil && engine.Version() != settings["tesseract"] {
		return nil, fmt.Errorf("the document was submitted for %s, and this machine has %s; install the same on all nodes, and run the document again",
			settings["tesseract"], engine.Version())
	}
	return engine, err
}
