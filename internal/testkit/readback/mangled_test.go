package readback

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgetgen"
)

// oddWords are those that the reader treats specially.
var oddWords = strings.Fields(`- – = + ( ) [] () . , : * € E F I a) 0 1 01 1.1.01 (1.1.01) 2024 2025 24 1.200 -5,00 Nr. Zeile Konto
	Produkt (Produkt Maßnahme Abschluss Einzelplan Summe Saldo Übertrag davon Teilergebnisplan Investitionen Ansatz TEUR Name: des Erläuterungen`)

func mangle(p *page.Page, random *rand.Rand) {
	for range random.IntN(len(p.Words)/4 + 1) {
		at := random.IntN(len(p.Words))
		switch w := &p.Words[at]; random.IntN(4) {
		case 0:
			p.Words = slices.Delete(p.Words, at, at+1)
		case 1:
			w.Text = p.Words[random.IntN(len(p.Words))].Text
		case 2:
			shift := page.Coord(random.IntN(80)-40) * page.Point
			w.X0, w.X1 = w.X0+shift, w.X1+shift
		default:
			w.Text = oddWords[random.IntN(len(oddWords))]
		}
	}
}

func TestMangledPagesGiveOnlyAmountsThatStandOnThem(t *testing.T) {
	forSomeSeeds(t, func(t *testing.T, spec budgetgen.Spec) {
		pages := pagesOf(t, generate(t, spec).PDF)
		random := rand.New(rand.NewPCG(spec.Seed, 1))
		for i := range pages {
			mangle(&pages[i], random)
		}
		c := readPages(t, pages, read.Options{})
		for i := range c.Reading.Cells {
			v := c.Value(i)
			if !slices.ContainsFunc(pages[v.Page-1].Words, func(w page.Word) bool {
				return w.X0 <= v.Box.X1 && w.X1 >= v.Box.X0 && w.Y0 <= v.Box.Y1 && w.Y1 >= v.Box.Y0
			}) {
				t.Fatalf("%s has no word in its box", brief(v))
			}
		}
	})
}
