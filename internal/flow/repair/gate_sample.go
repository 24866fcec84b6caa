package repair

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// pictured is how many changed values get a picture. The page layer is asked about all of them.
const pictured = 8

func (g *gate) sample(ctx context.Context) (string, error) {
	total := 0
	for _, d := range g.shadow.changed {
		total += len(d.changes)
	}
	if total == 0 {
		return "no value changes, so there is none to look at", nil
	}
	seen := 0
	for _, d := range g.shadow.changed {
		pages, err := g.driver.Ingest.Pages(ctx, d.SHA256)
		if err != nil {
			return "", err
		}
		for _, c := range d.changes {
			doubt := confirm(pages, c.After)
			if seen++; doubt != "" || len(g.report.Samples)*total < seen*pictured {
				if err := g.picture(ctx, d.Document, c, doubt); err != nil {
					return "", err
				}
			}
			if doubt != "" {
				return "", reject("not_printed", "%s: %s", describe(d.Document, c), doubt)
			}
		}
	}
	return fmt.Sprintf("the page layer confirms all %d changed values, and the report shows %d", total, len(g.report.Samples)), nil
}

func (g *gate) picture(ctx context.Context, d store.Document, c guard.Change, doubt string) error {
	s := Sample{Value: c.After.ID(d.SHA256).String(), Change: describe(d, c), Printed: c.After.Printed, Doubt: doubt}
	png, err := g.driver.Ingest.Picture(ctx, d.SHA256, ingest.Spot{Page: c.After.Page, Box: c.After.Box})
	if err == nil {
		s.Picture, err = g.data.Blobs().Put(ctx, blob.Artifacts, png)
	} else if doubt != "" { // Its box may lie anywhere.
		err = nil
	}
	g.report.Samples = append(g.report.Samples, s)
	return err
}

// confirm says why a value is not what its box holds, or nothing.
func confirm(pages []*page.Page, f *guard.Figure) string {
	if f.Page < 1 || f.Page > len(pages) {
		return "the document has no such page"
	}
	p := pages[f.Page-1]
	var words []page.Word
	for _, w := range p.Words {
		if p.Displayed(w.Box).Meets(f.Box) {
			words = append(words, w)
		}
	}
	// A wrapped amount has two lines, and one with spaces several words.
	slices.SortStableFunc(words, func(a, b page.Word) int {
		if a.Y1 <= b.Y0+b.Height()/2 || b.Y1 <= a.Y0+a.Height()/2 {
			return int(a.Y0 - b.Y0)
		}
		return int(a.X0 - b.X0)
	})
	var texts []string
	for _, w := range words {
		texts = append(texts, w.Text)
	}
	if standing := strings.Join(texts, " "); len(words) == 0 || !holds(texts, f.Printed) {
		return fmt.Sprintf("its box holds %q, and not %q", standing, f.Printed)
	}
	if !isScaled(f.Amount, f.Printed) {
		return fmt.Sprintf("its amount is not the printed %q at any scale", f.Printed)
	}
	return ""
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || r == ',' {
			return r
		}
		return -1
	}, text)
}

// holds reports whether some words in a row have exactly the digits that are said to be printed.
func holds(words []string, printed string) bool {
	for from := range words {
		for to := from; to < len(words); to++ {
			if digitsOf(strings.Join(words[from:to+1], "")) == digitsOf(printed) {
				return true
			}
		}
	}
	return false
}

func isScaled(value amount.Cents, printed string) bool {
	digits := strings.Trim(digitsOf(printed), ",")
	if digits == "" {
		return value == 0
	}
	number, ok := amount.Parse(digits)
	return ok && slices.ContainsFunc([]int64{1, 1000, 1_000_000}, func(scale int64) bool {
		cents, ok := number.Cents(scale)
		return ok && cents == value.Abs()
	})
}
