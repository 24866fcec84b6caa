package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgetgen"
)

func movedBy(dx, dy page.Coord) func(page.Box) page.Box {
	return func(b page.Box) page.Box { return page.Box{X0: b.X0 + dx, Y0: b.Y0 + dy, X1: b.X1 + dx, Y1: b.Y1 + dy} }
}

// twoUp prints pages side by side.
func twoUp(pages []page.Page) (sheets []page.Page) {
	for pair := range slices.Chunk(pages, 2) {
		sheet := pair[0]
		sheet.Number, sheet.Width = len(sheets)+1, 2*sheet.Width
		if len(pair) == 2 {
			right := pair[1]
			moveBoxes(&right, movedBy(pair[0].Width, 0))
			sheet.Words, sheet.Rules = slices.Concat(sheet.Words, right.Words), slices.Concat(sheet.Rules, right.Rules)
		}
		sheets = append(sheets, sheet)
	}
	return sheets
}

// pointsAtItsPrint fails unless each value's page and box lead to its digits.
func pointsAtItsPrint(t *testing.T, c budget.Checked, pages []page.Page) {
	t.Helper()
	if c.Reading.Pages != len(pages) {
		t.Errorf("%d pages were read of %d", c.Reading.Pages, len(pages))
	}
	for _, cell := range c.Reading.Cells {
		if !slices.ContainsFunc(pages[cell.Page-1].Words, func(w page.Word) bool {
			return w.Touches(cell.Box) && (strings.Contains(cell.Printed, w.Text) || strings.Contains(w.Text, strings.Trim(cell.Printed, "-€ EURCSH")))
		}) {
			t.Fatalf("%q is not on page %d at %v", cell.Printed, cell.Page, cell.Box)
		}
	}
}

func TestValuesStayWhenTwoPagesShareASheet(t *testing.T) {
	forSomeSeeds(t, func(t *testing.T, spec budgetgen.Spec) {
		printed := generate(t, spec)
		pages := pagesOf(t, printed.PDF)
		if slices.ContainsFunc(pages, func(p page.Page) bool { return p.Width != pages[0].Width }) {
			t.Skip("its pages differ in size")
		}
		before := readPages(t, pages, read.Options{})
		sheets := twoUp(pages)
		after := readPages(t, sheets, read.Options{})
		sameValues(t, printed, before, after, nothing)
		pointsAtItsPrint(t, after, sheets)
	})
}

// facing moves the last columns of each page that has one upright table of a plan to a page of their own.
func facing(pages []page.Page, r *budget.Reading, dy page.Coord) (spread []page.Page) {
	regions := map[int][]budget.Region{}
	for _, f := range r.Forms {
		for _, g := range f.Regions {
			if f.Statement == budget.Other || g.Values < 12 {
				g.Columns = nil
			}
			regions[g.Page] = append(regions[g.Page], g)
		}
	}
	for _, left := range pages {
		own := regions[left.Number]
		left.Number = len(spread) + 1
		if len(own) != 1 || len(own[0].Columns) < 4 || own[0].Columns[0].X1 > own[0].Columns[1].X1-page.Point {
			spread = append(spread, left)
			continue
		}
		area := own[0].Box
		area.X0 = own[0].Columns[len(own[0].Columns)-2].X0
		right := page.Page{Number: left.Number + 1, Width: left.Width, Height: left.Height}
		left.Words = slices.DeleteFunc(slices.Clone(left.Words), func(w page.Word) bool {
			goes := (w.X0+w.X1)/2 > area.X0 && w.Touches(area)
			if goes {
				right.Words = append(right.Words, w)
			}
			return goes
		})
		moveBoxes(&right, movedBy(40*page.Point-area.X0, dy))
		spread = append(spread, left, right)
	}
	return spread
}

func TestValuesStayWhenTablesGoOnOnTheFacingPage(t *testing.T) {
	for _, dy := range []page.Coord{0, -7 * page.Point} {
		printed := generate(t, budgetgen.Plain())
		pages := pagesOf(t, printed.PDF)
		before := readPages(t, pages, read.Options{})
		spread := facing(pages, before.Reading, dy)
		if len(spread) == len(pages) {
			t.Fatal("no table was spread")
		}
		after := readPages(t, spread, read.Options{})
		sameValues(t, printed, before, after, nothing)
		pointsAtItsPrint(t, after, spread)
	}
}

func TestAFacingPageMayRepeatTitleAndLineNumbers(t *testing.T) {
	c := readText(t, `#Gesamtergebnisplan
Nr.                                   Ansatz 2026
                                              EUR
1   Steuern und ähnliche Abgaben          100.000
2   Zuwendungen und Umlagen                10.000
10  Ordentliche Erträge                   110.000~~~#Gesamtergebnisplan
Nr.       Plan 2027       Plan 2028
                EUR             EUR
1           200.000         300.000
2            20.000          30.000
10          220.000         330.000`)
	if v := valueOf(t, c, "330.000"); v.Page != 2 || v.Line != "10" || v.Year != 2028 || v.Status != budget.Verified {
		t.Errorf("on page %d: %s", v.Page, brief(v))
	}
}

func TestFacingPagesLoseNothingInSilence(t *testing.T) {
	forSomeSeeds(t, func(t *testing.T, spec budgetgen.Spec) {
		printed := generate(t, spec)
		pages := pagesOf(t, printed.PDF)
		before := readPages(t, pages, read.Options{})
		after := readPages(t, facing(pages, before.Reading, 0), read.Options{})
		known, verified := map[place]bool{}, [2]int{}
		for n, c := range []budget.Checked{before, after} {
			for i := range c.Reading.Cells {
				v := c.Value(i)
				at := placeOfValue(v).promise()
				if at.page = 0; n == 0 {
					known[at] = true
				}
				if v.Statement != budget.Other && v.Status == budget.Verified && v.Amount != 0 {
					if verified[n]++; !known[at] {
						t.Errorf("verified and wrong: %v", at)
					}
				}
			}
		}
		if verified[1]*100 < verified[0]*95 && !after.Reading.PartlyRead() {
			t.Errorf("%d of %d values are left, and the document counts as read", verified[1], verified[0])
		}
	})
}
