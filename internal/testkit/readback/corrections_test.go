package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgetgen"
)

// reprinted reads a plain budget before and after a change to the word of each amount of its plans.
func reprinted(t *testing.T, change func(p *page.Page, w *page.Word, v budget.Value, last bool)) {
	t.Helper()
	printed := generate(t, budgetgen.Plain())
	pages := pagesOf(t, printed.PDF)
	before := readPages(t, pages, read.Options{})
	cells := before.Reading.Cells
	for i, cell := range cells {
		p := &pages[cell.Page-1]
		at := slices.IndexFunc(p.Words, func(w page.Word) bool { return w.Box == cell.Box })
		if v := before.Value(i); at >= 0 && v.Statement != budget.Other && v.Amount != 0 {
			change(p, &p.Words[at], v, i+1 == len(cells) || cells[i+1].Row != cell.Row)
		}
	}
	after := readPages(t, pages, read.Options{})
	sameValues(t, printed, before, after, nothing)
	pointsAtItsPrint(t, after, pages)
}

func TestACorrectionTakesThePlaceOfWhatItCorrects(t *testing.T) {
	for name, c := range map[string]struct{ oldX, oldY, newX, newY page.Coord }{ // in tenths of the font size
		"above": {newY: -7}, "below": {newY: 7}, "to the right": {newX: 52}, "old to the left": {oldX: -52}, "straddling": {oldY: 4, newY: -4},
	} {
		t.Run(name, func(t *testing.T) {
			rows := 0
			reprinted(t, func(p *page.Page, w *page.Word, _ budget.Value, last bool) {
				if !last {
					return
				}
				if rows++; rows%4 != 0 || c.oldX+c.newX != 0 && len(strings.TrimPrefix(w.Text, "-")) < len("100.000") {
					return
				}
				old := *w
				old.Text, old.Box = "999.999", movedBy(c.oldX*w.Size/10, c.oldY*w.Size/10)(w.Box)
				p.Struck, w.Box = append(p.Struck, old), movedBy(c.newX*w.Size/10, c.newY*w.Size/10)(w.Box)
			})
		})
	}
	t.Run("typed a little higher", func(t *testing.T) {
		reprinted(t, func(_ *page.Page, w *page.Word, v budget.Value, _ bool) {
			if v.Phase == budget.Budget && v.Year%2 == 0 {
				w.Box = movedBy(0, -w.Size*4/10)(w.Box)
			}
		})
	})
}

func TestValuesStayWhenTheirSignsAre(t *testing.T) {
	unsigned := func(w *page.Word) (negative bool) {
		n, _ := amount.Parse(w.Text)
		w.Text = strings.TrimFunc(w.Text, amount.IsMinus)
		return n.Thousandths < 0
	}
	for name, change := range map[string]func(*page.Word, budget.Value){
		"red":                               func(w *page.Word, _ budget.Value) { w.Red = unsigned(w) },
		"as printed, with red for emphasis": func(w *page.Word, v budget.Value) { w.Red = v.Phase == budget.Budget },
		"CR": func(w *page.Word, _ budget.Value) {
			if unsigned(w) {
				w.Text, w.X1 = w.Text+"CR", w.X1+w.Width()*2/page.Coord(len(w.Text))
			}
		},
		"Soll and Haben": func(w *page.Word, v budget.Value) {
			mark := "H"
			if unsigned(w) != (v.Direction == budget.Out) {
				mark = "S"
			}
			w.Text, w.X1 = w.Text+mark, w.X1+w.Width()/page.Coord(len(w.Text))
		},
		"as printed, with apostrophes": func(w *page.Word, _ budget.Value) { w.Text = strings.NewReplacer(".", "’", ",", ".").Replace(w.Text) },
	} {
		t.Run(name, func(t *testing.T) {
			reprinted(t, func(_ *page.Page, w *page.Word, v budget.Value, _ bool) { change(w, v) })
		})
	}
}

func TestALossIsNegativeWithOrWithoutItsMinus(t *testing.T) {
	for _, minus := range []string{" ", "-"} {
		c := readText(t, strings.ReplaceAll(`#Gesamtergebnisplan
                                      Ansatz 2025     Ansatz 2026
                                              EUR             EUR
1   Steuern und ähnliche Abgaben          100.000         200.000
2   Zuwendungen und Umlagen                10.000          20.000
10  Ordentliche Erträge                   110.000         220.000
11  Personalaufwendungen                  150.000         300.000
15  Transferaufwendungen                    5.000           7.000
17  Ordentliche Aufwendungen              155.000         307.000
18  Ordentlicher Fehlbetrag               ~45.000         ~87.000`, "~", minus))
		if v := valueOf(t, c, strings.TrimSpace(minus+"87.000")); v.Amount != -87_000*amount.Euro || v.Status != budget.Verified {
			t.Errorf("with %q it is %s", minus, brief(v))
		}
	}
}
