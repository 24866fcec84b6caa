package readback

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/read"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
)

var keep = flag.String("keep", "", "write the PDFs of failing cases to this `folder`")

func generate(t testing.TB, spec budgetgen.Spec) budgetgen.Budget {
	t.Helper()
	printed, err := budgetgen.Generate(spec)
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

func readPDF(t testing.TB, data []byte, options read.Options) budget.Checked {
	t.Helper()
	document, err := pdf.Open(data, pdf.Options{Engine: pdf.Auto})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = document.Close() }()
	reader, err := read.New(options)
	if err != nil {
		t.Fatal(err)
	}
	for p, err := range document.Pages(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		reader.Add(&p)
	}
	reading := reader.Finish()
	return budget.Checked{Reading: reading, Proof: check.Check(reading)}
}

// place is all that must be right of a value for it to count as read.
type place struct {
	page                                           int
	statement, unit, measure, line, account, scope string
	year                                           int
	phase                                          string
	amount                                         amount.Cents
}

func (p place) String() string {
	return fmt.Sprintf("p%d %s %s unit=%s measure=%s line=%s account=%s %d %s %s",
		p.page, p.scope, p.statement, p.unit, p.measure, p.line, p.account, p.year, p.phase, p.amount)
}

// promise is the part of a place that a verified value vouches for. A value that is wrong in the rest is misplaced.
func (p place) promise() place {
	p.statement, p.measure, p.line, p.account = "", "", "", ""
	return p
}

func placeOfTruth(r budgetgen.Row) place {
	return place{r.Page, r.Statement, r.Unit, strings.TrimLeft(r.Measure, "0"), r.Line, r.Account, r.Scope, r.Year, r.Phase, amount.Cents(r.Amount)}
}

func placeOfValue(v budget.Value) place {
	return place{v.Page, string(v.Statement), v.Unit, strings.TrimLeft(v.Measure, "0"), v.Line, v.Account, string(v.Scope), v.Year, string(v.Phase), v.Amount}
}

// faults collects differences by kind, with the first of each as an example.
type faults struct {
	kinds   []string
	count   map[string]int
	example map[string]string
}

func (f *faults) add(kind, format string, args ...any) {
	if f.count == nil {
		f.count, f.example = map[string]int{}, map[string]string{}
	}
	if f.count[kind]++; f.count[kind] == 1 {
		f.kinds, f.example[kind] = append(f.kinds, kind), fmt.Sprintf(format, args...)
	}
}

func (f *faults) report(t *testing.T, printed budgetgen.Budget) {
	t.Helper()
	if len(f.kinds) == 0 {
		return
	}
	var b strings.Builder
	for _, kind := range f.kinds {
		fmt.Fprintf(&b, "\n%s ×%d: %s", kind, f.count[kind], f.example[kind])
	}
	t.Errorf("%v%s", printed.Spec, b.String())
	if *keep != "" {
		name := filepath.Join(*keep, filepath.Base(t.Name())+".pdf")
		if err := os.WriteFile(name, printed.PDF, 0o600); err != nil {
			t.Error(err)
		}
	}
}

// match pairs each truth row with the value read at its place, or -1, and lists the plan values that are left over.
func match(printed budgetgen.Budget, got budget.Checked) (pairs, extra []int) {
	unclaimed := map[place][]int{}
	for i := range got.Reading.Cells {
		if v := got.Value(i); v.Statement != budget.Other {
			unclaimed[placeOfValue(v)] = append(unclaimed[placeOfValue(v)], i)
		}
	}
	claimed := make([]bool, len(got.Reading.Cells))
	pairs = slices.Repeat([]int{-1}, len(printed.Truth))
	// Einnahmen and Ausgaben may be equal, so those of the same direction are paired first.
	for _, anyDirection := range []bool{false, true} {
		for i, want := range printed.Truth {
			at := placeOfTruth(want)
			next := slices.IndexFunc(unclaimed[at], func(cell int) bool { return anyDirection || string(got.Value(cell).Direction) == want.Direction })
			if pairs[i] < 0 && next >= 0 {
				pairs[i], claimed[unclaimed[at][next]] = unclaimed[at][next], true
				unclaimed[at] = slices.Delete(unclaimed[at], next, next+1)
			}
		}
	}
	for i, cell := range got.Reading.Cells {
		if !claimed[i] && got.Reading.Tables[cell.Table].Statement != budget.Other {
			extra = append(extra, i)
		}
	}
	return pairs, extra
}

// score counts a print's amounts other than zero, and those of them that a sum covers.
type score struct {
	amounts, read, covered, verified int
	// misplaced counts the verified values that are not at their place.
	misplaced int
}

// isWhole reports whether a reading reaches what is promised of a print never seen before.
func (s score) isWhole() bool { return s.read*100 >= s.amounts*97 && s.verified*100 >= s.covered*95 }

func scoreOf(printed budgetgen.Budget, got budget.Checked) (s score) {
	pairs, extra := match(printed, got)
	for _, cell := range extra {
		if got.Proof.Statuses[cell] == budget.Verified {
			s.misplaced++
		}
	}
	for i, want := range printed.Truth {
		if want.Amount == 0 {
			continue
		}
		if s.amounts++; pairs[i] >= 0 {
			s.read++
		}
		if !want.Covered {
			continue
		}
		if s.covered++; pairs[i] >= 0 && got.Proof.Statuses[pairs[i]] == budget.Verified {
			s.verified++
		}
	}
	return s
}

// readsBack fails unless every printed amount is read exactly, proven where a sum covers it, and nothing else is.
func readsBack(t *testing.T, printed budgetgen.Budget) {
	t.Helper()
	got := readPDF(t, printed.PDF, read.Options{})
	var f faults
	pairs, extra := match(printed, got)
	for _, cell := range extra {
		v := got.Value(cell)
		f.add("extra "+string(v.Status), "%v %q", placeOfValue(v), v.Label)
	}
	for i, want := range printed.Truth {
		if pairs[i] < 0 {
			f.add("missing", "%v %q", placeOfTruth(want), want.Label)
		} else {
			compareValue(&f, want, got.Value(pairs[i]))
		}
	}
	for _, finding := range got.Proof.Findings {
		f.add("finding", "%s", finding.Message)
	}
	for _, form := range got.Reading.FailedForms() {
		f.add("partly read", "%s, pages %v: %s", form.Statement, form.Pages(), form.Reason)
	}
	compareLeaves(&f, got)
	compareIdentity(&f, printed, got.Reading.Identity)
	f.report(t, printed)
}

func compareValue(f *faults, want budgetgen.Row, got budget.Value) {
	at := placeOfTruth(want)
	if want.Covered && want.Amount != 0 && got.Status != budget.Verified {
		f.add(string(got.Status), "%v %q", at, want.Label)
	}
	if lexicon.Fold(got.Label) != lexicon.Fold(want.Label) {
		f.add("label", "%v: %q, want %q", at, got.Label, want.Label)
	}
	if want.Amount != 0 && string(got.Direction) != want.Direction {
		f.add("direction "+string(got.Status), "%v %q: %q, want %q", at, want.Label, got.Direction, want.Direction)
	}
	if got.Parent != want.Parent {
		f.add("parent", "%v: %q, want %q", at, got.Parent, want.Parent)
	}
	if lexicon.Fold(got.UnitName) != lexicon.Fold(want.UnitName) {
		f.add("unit name", "%v: %q, want %q", at, got.UnitName, want.UnitName)
	}
	if want.Line != "" && !want.Local && got.Concept == "" {
		f.add("concept", "%v %q has none", at, want.Label)
	}
}

// compareLeaves checks that the leaves add up to the rows of the Gesamtplan, each amount once.
func compareLeaves(f *faults, got budget.Checked) {
	type total struct {
		part      int
		statement budget.Statement
		year      int
		phase     budget.Phase
		direction budget.Direction
	}
	difference, rounding := map[total]amount.Cents{}, map[total]amount.Cents{}
	var order []total
	for i, cell := range got.Reading.Cells {
		v, table := got.Value(i), got.Reading.Tables[cell.Table]
		row := table.Rows[cell.Row]
		at := total{v.Part, v.Statement, v.Year, v.Phase, v.Direction}
		isTop := table.Unit == budget.None && row.Role == budget.Item && (v.Statement == budget.Ergebnis || v.Statement == budget.Finanz)
		if isTop {
			difference[at] -= v.Amount
			order = append(order, at)
		}
		if v.Leaf {
			difference[at] += v.Amount
		}
		rounding[at] += cell.Step / 2
	}
	for _, at := range order {
		if difference[at].Abs() > rounding[at] {
			f.add("leaves", "%v are off by %s", at, difference[at])
		}
	}
}

func compareIdentity(f *faults, printed budgetgen.Budget, got budget.Identity) {
	years := strconv.Itoa(printed.Years[0])
	if len(printed.Years) > 1 {
		years += "/" + strconv.Itoa(printed.Years[1])
	}
	want := fmt.Sprint(printed.Body, " ", years, " ", strings.Replace(printed.Edition, "abschluss", "jahresabschluss", 1), " ", printed.Draft)
	if is := fmt.Sprint(got.Body, " ", got.Years, " ", got.Edition.Kind, " ", got.Edition.State == budget.Draft); is != want {
		f.add("identity", "%s, want %s", is, want)
	}
}
