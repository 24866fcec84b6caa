package readback

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
)

// relationShare, as a divisor of -seeds, keeps a dozen relations as quick as one test of all seeds.
const relationShare = 6

func forSomeSeeds(t *testing.T, test func(t *testing.T, spec budgetgen.Spec)) {
	for i := range max(*seeds/relationShare, 1) {
		t.Run(strconv.FormatUint(*firstSeed+i, 10), func(t *testing.T) {
			t.Parallel()
			test(t, budgetgen.Random(*firstSeed+i))
		})
	}
}

func pagesOf(t *testing.T, data []byte) []page.Page {
	t.Helper()
	document, err := pdf.Open(data, pdf.Options{Engine: pdf.Auto})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = document.Close() }()
	pages, err := document.Range(t.Context(), 1, document.PageCount())
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// meant is what a value says, wherever and however it is printed.
type meant struct {
	place
	direction budget.Direction
	concept   budget.Concept
}

func (m meant) String() string { return fmt.Sprint(m.place, " ", m.direction, " ", m.concept) }

// sameValues fails unless two readings have the same values of plans, and the second verifies all that the first does.
// forget clears what a change may cost. Zeros have no direction, and no sum proves much of them.
func sameValues(t *testing.T, printed budgetgen.Budget, before, after budget.Checked, forget func(*meant)) {
	t.Helper()
	each := func(c budget.Checked, visit func(meant, budget.Value)) {
		for i := range c.Reading.Cells {
			if v := c.Value(i); v.Statement != budget.Other {
				m := meant{placeOfValue(v), v.Direction, v.Concept}
				if m.page = 0; m.amount == 0 {
					m.direction = ""
				}
				forget(&m)
				visit(m, v)
			}
		}
	}
	left, proven := map[meant]int{}, map[meant]bool{}
	each(before, func(m meant, v budget.Value) {
		if left[m]++; left[m] == 1 || proven[m] {
			proven[m] = v.Status == budget.Verified && v.Amount != 0
		}
	})
	if len(left) == 0 {
		t.Fatalf("%v: nothing was read before the change", printed.Spec)
	}
	var f faults
	each(after, func(m meant, v budget.Value) {
		if left[m]--; left[m] < 0 {
			f.add("new "+string(v.Status), "page %d: %v %q", v.Page, m, v.Label)
		} else if proven[m] && v.Status != budget.Verified {
			f.add("now "+string(v.Status), "page %d: %v %q", v.Page, m, v.Label)
		}
	})
	each(before, func(m meant, v budget.Value) {
		if left[m]--; left[m] >= 0 {
			f.add("gone", "page %d: %v %q", v.Page, m, v.Label)
		}
	})
	f.report(t, printed)
}

func nothing(*meant) {}

func moveBoxes(p *page.Page, move func(page.Box) page.Box) {
	for i := range p.Words {
		p.Words[i].Box = move(p.Words[i].Box)
	}
	for i := range p.Rules {
		p.Rules[i] = move(p.Rules[i])
	}
}

// shift moves the print as far as a printer's margins may differ.
func shift(p *page.Page, random *rand.Rand) {
	x, y := page.Coord(random.IntN(4000)-2000), page.Coord(random.IntN(2400)-1200)
	moveBoxes(p, func(b page.Box) page.Box { return page.Box{X0: b.X0 + x, Y0: b.Y0 + y, X1: b.X1 + x, Y1: b.Y1 + y} })
}

// scale puts the page on paper between A5 and A3.
func scale(p *page.Page, random *rand.Rand) {
	percent := []page.Coord{71, 85, 120, 141}[random.IntN(4)]
	by := func(c page.Coord) page.Coord { return c * percent / 100 }
	moveBoxes(p, func(b page.Box) page.Box { return page.Box{X0: by(b.X0), Y0: by(b.Y0), X1: by(b.X1), Y1: by(b.Y1)} })
	p.Width, p.Height = by(p.Width), by(p.Height)
	for i := range p.Words {
		p.Words[i].Size = by(p.Words[i].Size)
	}
}

func shuffle(p *page.Page, random *rand.Rand) {
	random.Shuffle(len(p.Words), func(i, j int) { p.Words[i], p.Words[j] = p.Words[j], p.Words[i] })
	random.Shuffle(len(p.Rules), func(i, j int) { p.Rules[i], p.Rules[j] = p.Rules[j], p.Rules[i] })
}

func TestValuesStayWhenThePagesAre(t *testing.T) {
	for name, change := range map[string]func(*page.Page, *rand.Rand){"shifted": shift, "scaled": scale, "drawn in another order": shuffle} {
		t.Run(name, func(t *testing.T) {
			forSomeSeeds(t, func(t *testing.T, spec budgetgen.Spec) {
				printed := generate(t, spec)
				pages := pagesOf(t, printed.PDF)
				before := readPages(t, pages, read.Options{})
				for i := range pages {
					change(&pages[i], rand.New(rand.NewPCG(spec.Seed, 2))) // the same draw for each page
				}
				sameValues(t, printed, before, readPages(t, pages, read.Options{}), nothing)
			})
		})
	}
}

// another picks one of the choices that is not the present one.
func another[T comparable](present T, seed uint64, choices ...T) T {
	if pick := choices[seed%uint64(len(choices))]; pick != present {
		return pick
	}
	return choices[(seed+1)%uint64(len(choices))]
}

func TestValuesStayWhenThePrintIs(t *testing.T) {
	for name, c := range map[string]struct {
		// change may also alter the print that it starts from, where that already lacks what is to be taken away.
		change func(before, after *budgetgen.Spec)
		forget func(*meant)
	}{
		"set in another font": {func(_, s *budgetgen.Spec) {
			s.Font = another(s.Font, s.Seed, budgetgen.FontSans, budgetgen.FontNarrow, budgetgen.FontSerif, budgetgen.FontMono)
		}, nothing},
		"paged differently": {func(_, s *budgetgen.Spec) {
			s.Flow, s.BreakTables = !s.Flow, !s.BreakTables
			s.Paper = another(s.Paper, s.Seed, budgetgen.Portrait, budgetgen.Landscape)
		}, nothing},
		"stripped of its rules": {func(before, s *budgetgen.Spec) {
			if s.Rules == budgetgen.RulesNone {
				before.Rules = budgetgen.RulesGrid
			}
			s.Rules, s.Shaded = budgetgen.RulesNone, false
		}, nothing},
		"stripped of its line numbers": {func(before, s *budgetgen.Spec) {
			if s.Numbering == budgetgen.NumberingNone {
				before.Numbering = budgetgen.NumberingPlain
			}
			s.Numbering = budgetgen.NumberingNone
		}, func(m *meant) { m.line = "" }},
	} {
		t.Run(name, func(t *testing.T) {
			forSomeSeeds(t, func(t *testing.T, before budgetgen.Spec) {
				before.CutLabels = false // where a label is cut depends on the font
				after := before
				c.change(&before, &after)
				printed := generate(t, after)
				sameValues(t, printed, readPDF(t, generate(t, before).PDF, read.Options{}), readPDF(t, printed.PDF, read.Options{}), c.forget)
			})
		})
	}
}

// Only words tell spending from a negative result, so a row that has lost its words may lose its sign, and its proof with it.
func TestValuesStayWhenAThirdOfTheLabelsAreUnknown(t *testing.T) {
	forSomeSeeds(t, func(t *testing.T, spec budgetgen.Spec) {
		spec.UnknownLabels = 33
		printed := generate(t, spec)
		got := readPDF(t, printed.PDF, read.Options{})
		var f faults
		signed, unsigned := map[place]int{}, map[place]int{}
		for _, want := range printed.Truth {
			at := placeOfTruth(want).promise()
			signed[at]++
			at.amount = at.amount.Abs()
			unsigned[at]++
		}
		for i := range got.Reading.Cells {
			v := got.Value(i)
			at := placeOfValue(v).promise()
			if v.Statement != budget.Other && v.Status == budget.Verified && signed[at] == 0 {
				f.add("wrong verified", "%v %q", at, v.Label)
			}
			at.amount = at.amount.Abs()
			unsigned[at]--
		}
		for _, want := range printed.Truth {
			at := placeOfTruth(want).promise()
			if at.amount = at.amount.Abs(); unsigned[at] > 0 {
				f.add("gone", "%v %q", at, want.Label)
			}
		}
		if s := scoreOf(printed, got); s.verified*4 < s.covered*3 {
			f.add("unverified", "%+v", s)
		}
		f.report(t, printed)
	})
}

// wrongVerified lists the verified values that the print does not mean. A plan's amount may
// also be taken for one of another table, which is as wrong if it then has another year, phase or size.
func wrongVerified(printed budgetgen.Budget, got budget.Checked) (f faults) {
	pairs, extra := match(printed, got)
	promised := map[place]int{}
	for i, want := range printed.Truth {
		if pairs[i] >= 0 {
			continue
		}
		at := placeOfTruth(want).promise()
		promised[at]++
		// A unit has the amounts of its only child, so that without the child's heading they are rightly its own.
		if printed.Spec.Omit == budgetgen.OmitHeadings && want.Parent != "" && !slices.ContainsFunc(printed.Truth, func(o budgetgen.Row) bool { return o.Parent == want.Parent && o.Unit != want.Unit }) {
			at.unit = want.Parent
			promised[at]++
		}
	}
	for _, cell := range extra {
		v := got.Value(cell)
		if at := placeOfValue(v).promise(); v.Status == budget.Verified {
			if promised[at]--; promised[at] < 0 {
				f.add("wrong verified", "%v %q, printed as %s", placeOfValue(v), v.Label, likeliestTruth(printed, pairs, v))
			}
		}
	}
	type spot struct {
		page           int
		label, printed string
	}
	missed := map[spot][]budgetgen.Row{}
	for i, want := range printed.Truth {
		if pairs[i] < 0 {
			at := spot{want.Page, want.Label, want.Printed}
			missed[at] = append(missed[at], want)
		} else if v := got.Value(pairs[i]); v.Status == budget.Verified && v.Amount != 0 && v.Direction != "" && string(v.Direction) != want.Direction &&
			!slices.ContainsFunc(printed.Truth, func(o budgetgen.Row) bool {
				return placeOfTruth(o).promise() == placeOfTruth(want).promise() && o.Direction == string(v.Direction)
			}) {
			f.add("wrong direction verified", "%v %q: %q, want %q", placeOfValue(v), v.Label, v.Direction, want.Direction)
		}
	}
	for i := range got.Reading.Cells {
		v := got.Value(i)
		rows := missed[spot{v.Page, v.Label, v.Printed}]
		if v.Statement == budget.Other && v.Status == budget.Verified && v.Amount != 0 && rows != nil && !slices.ContainsFunc(rows, func(r budgetgen.Row) bool {
			return r.Year == v.Year && r.Phase == string(v.Phase) && max(r.Amount, -r.Amount) == int64(v.Amount.Abs())
		}) {
			f.add("wrong verified as other", "%v %q, want %v", placeOfValue(v), v.Label, placeOfTruth(rows[0]))
		}
	}
	return f
}

// likeliestTruth says how a wrong value differs from the missed row that is most like it.
func likeliestTruth(printed budgetgen.Budget, pairs []int, v budget.Value) string {
	got, best := strings.Fields(placeOfValue(v).String()), []string{"nothing"}
	found := false
	for i, row := range printed.Truth {
		if pairs[i] >= 0 || row.Page != v.Page || !strings.HasPrefix(row.Printed, v.Printed) && row.Amount != int64(v.Amount) && row.Amount != -int64(v.Amount) {
			continue
		}
		other := slices.DeleteFunc(strings.Fields(placeOfTruth(row).String()), func(field string) bool { return slices.Contains(got, field) })
		if !found || len(other) < len(best) {
			best, found = other, true
		}
	}
	return strings.Join(best, " ")
}

func TestNoValueChangesAndStaysVerifiedWithout(t *testing.T) {
	for _, part := range []budgetgen.Omission{budgetgen.OmitHeaders, budgetgen.OmitHeadings, budgetgen.OmitScales} {
		for extent, every := range map[string]int{"all": 1, "some": 3} {
			t.Run(extent+" "+string(part), func(t *testing.T) {
				forSomeSeeds(t, func(t *testing.T, spec budgetgen.Spec) {
					if part == budgetgen.OmitScales {
						spec.Thousands, spec.Forecasts = true, 2
						if spec.Edition == budgetgen.Abschluss {
							spec.Edition = budgetgen.Plan
						}
					}
					spec.Omit, spec.OmitEvery = part, every
					printed := generate(t, spec)
					f := wrongVerified(printed, readPDF(t, printed.PDF, read.Options{}))
					f.report(t, printed)
				})
			})
		}
	}
}
