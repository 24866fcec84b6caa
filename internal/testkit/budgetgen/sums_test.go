package budgetgen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// These tests see only the truth rows, as a reader would, and none of the generator's arithmetic.

const seeds = 60

func mustGenerate(t testing.TB, spec Spec) Budget {
	t.Helper()
	b, err := Generate(spec)
	if err != nil {
		t.Fatalf("%v: %v", spec, err)
	}
	return b
}

// tablePlace names one column of one unit's table.
type tablePlace struct {
	scope, statement, unit, measure, phase string
	year                                   int
}

func placeOf(r Row) tablePlace {
	return tablePlace{r.Scope, r.Statement, r.Unit, r.Measure, r.Phase, r.Year}
}

// balances collects amounts that must cancel out.
type balances map[string]*struct{ sum, terms int64 }

func (b balances) add(amount int64, key ...any) {
	k := fmt.Sprintln(key...)
	if b[k] == nil {
		b[k] = &struct{ sum, terms int64 }{}
	}
	b[k].sum += amount
	b[k].terms++
}

func (b balances) faults(spec Spec) []string {
	var faults []string
	for key, balance := range b {
		tolerance := int64(0)
		if spec.Decimals == DecimalsRounded && strings.Contains(key, "actual") {
			tolerance = balance.terms * euro / 2
		}
		if abs(balance.sum) > tolerance {
			faults = append(faults, fmt.Sprintf("%s is off by %d", key, balance.sum))
		}
	}
	return faults
}

func signOf(r Row) int64 {
	if r.Direction == "out" {
		return -1
	}
	return 1
}

// checkLines recomputes each sum line from the printed lines that its scheme names.
func checkLines(t *testing.T, b Budget, sums balances) {
	var schemes [2][2]scheme
	for _, bk := range []book{operating, capital} {
		for teil := range 2 {
			var err error
			if schemes[bk][teil], err = loadScheme(b.Spec, bk, teil == 1); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, r := range b.Truth {
		bk := map[bool]book{true: operating, false: capital}[r.Statement == "ergebnis"]
		s := schemes[bk][min(len(r.Unit), 1)]
		for _, l := range s {
			if r.Line == "" {
				break
			}
			if l.terms != nil && l.number == r.Line {
				sums.add(-signOf(r)*r.Amount, "line", placeOf(r), l.number)
			}
			for _, term := range l.terms {
				if s[term].number == r.Line && (r.Measure == "" || l.key != "funds") {
					sums.add(signOf(r)*r.Amount, "line", placeOf(r), l.number)
				}
			}
		}
	}
}

// checkLeaves adds the leaves, and compares them with what the Gesamtplan's own lines add up to.
func checkLeaves(t *testing.T, b Budget, sums balances) {
	for _, r := range b.Truth {
		if r.Statement == "investition" || b.Spec.Edition == Nachtrag && !strings.HasSuffix(r.Phase, "change") {
			continue
		}
		whole := tablePlace{scope: r.Scope, statement: r.Statement, phase: r.Phase, year: r.Year}
		if r.Leaf {
			sums.add(signOf(r)*r.Amount, "leaves", whole)
		}
		if b.Spec.Kameral || r.Unit != "" || r.Line == "" {
			continue // a kameral budget is balanced, so its leaves cancel out by themselves
		}
		s, err := loadScheme(b.Spec, map[bool]book{true: operating, false: capital}[r.Statement == "ergebnis"], false)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range s {
			if l.number == r.Line && l.kinds != nil && l.key != "open" {
				sums.add(-signOf(r)*r.Amount, "leaves", whole)
			}
		}
	}
	for key := range sums {
		if b.Spec.Kameral && strings.Contains(key, "leaves") && strings.Contains(key, "commitment") {
			delete(sums, key)
		}
	}
}

// checkUnits compares each line with the same line of the units below.
func checkUnits(b Budget, sums balances) {
	parents := map[[2]string]bool{}
	for _, r := range b.Truth {
		parents[[2]string{r.Statement, r.Parent}] = true
	}
	for _, r := range b.Truth {
		if r.Line == "" || r.Measure != "" || r.Unit == "" || b.Spec.Edition == Nachtrag && r.Phase != "change" || strings.Contains(r.Line, ".") {
			continue
		}
		p := placeOf(r)
		if parents[[2]string{r.Statement, r.Unit}] {
			sums.add(-r.Amount, "units", p, r.Line)
		}
		if p.unit = r.Parent; p.unit != "" {
			sums.add(r.Amount, "units", p, r.Line)
		}
	}
}

// checkColumns adds across: bisher + mehr = neu, and an Abschluss's Vergleich.
func checkColumns(b Budget, sums balances) {
	weights := map[string]int64{"previous": 1, "change": 1, "budget": -1}
	if b.Spec.Edition == Abschluss {
		weights = map[string]int64{"actual": 1, "adjusted": -1, "variance": map[bool]int64{true: 1, false: -1}[b.Spec.PlanMinusIst]}
	} else if b.Spec.Edition != Nachtrag {
		return
	}
	for _, r := range b.Truth {
		if r.Year == b.Spec.Year {
			sums.add(weights[r.Phase]*r.Amount, "columns", r.Statement, r.Unit, r.Measure, r.Line, r.Account, r.Direction)
		}
	}
}

// checkKameral compares each unit's sums with the Haushaltsstellen whose Gliederung begins with its code.
func checkKameral(b Budget, sums balances) {
	for i, sum := range b.Truth {
		if sum.Leaf || b.Spec.Edition == Nachtrag && sum.Phase != "change" {
			continue
		}
		sums.add(-sum.Amount, "kameral", placeOf(sum), i)
		for _, r := range b.Truth {
			if r.Leaf && r.Statement == sum.Statement && r.Year == sum.Year && r.Phase == sum.Phase &&
				strings.HasPrefix(r.Unit, sum.Unit) && strings.HasPrefix(r.Account, sum.Account) {
				if sum.Direction == "net" {
					sums.add(signOf(r)*r.Amount, "kameral", placeOf(sum), i)
				} else if r.Direction == sum.Direction {
					sums.add(r.Amount, "kameral", placeOf(sum), i)
				}
			}
		}
	}
}

func sumFaults(t *testing.T, b Budget) []string {
	sums := balances{}
	checkColumns(b, sums)
	switch {
	case b.Spec.Kameral:
		checkLeaves(t, b, sums)
		if !b.Spec.SplitChange { // there a row's change stands on one side only
			checkKameral(b, sums)
		}
	case b.Spec.Numbering != NumberingNone:
		checkLines(t, b, sums)
		checkLeaves(t, b, sums)
		checkUnits(b, sums)
	}
	return sums.faults(b.Spec)
}

var notDigits = regexp.MustCompile(`\D`)

func TestSumsHoldAndPrintAgrees(t *testing.T) {
	for i := range uint64(seeds) {
		seed := i/2 + i%2*FirstWideSeed
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			b := mustGenerate(t, Random(seed))
			if faults := sumFaults(t, b); faults != nil {
				t.Errorf("%v: %d sums fail, such as %s", b.Spec, len(faults), faults[0])
			}
			if len(b.Truth) < 50 {
				t.Errorf("%v: only %d amounts", b.Spec, len(b.Truth))
			}
			for _, r := range b.Truth {
				size, _ := strconv.ParseInt("0"+notDigits.ReplaceAllString(r.Printed, ""), 10, 64)
				if size*r.Step != abs(r.Amount) || r.Label == "" || r.Page < 2 || r.Page > b.Pages {
					t.Fatalf("%v: inconsistent row %+v", b.Spec, r)
				}
			}
		})
	}
}

func TestSignConventions(t *testing.T) {
	for sign, want := range map[Sign]string{ // the signs of Steuern and Personal, in Ergebnis- and Finanzplan
		SignPositive: "++++", SignIncomeNegative: "-+-+", SignSpendingNegative: "+-+-", SignLedger: "-++-",
	} {
		spec := Plain()
		spec.Sign = sign
		got := ""
		for _, r := range mustGenerate(t, spec).Truth {
			if r.Unit == "" && r.Year == spec.Year && (strings.HasPrefix(r.Label, "Steuern") || strings.HasPrefix(r.Label, "Personal")) {
				if got += map[bool]string{true: "-", false: "+"}[r.Printed[0] == '-']; r.Amount <= 0 {
					t.Errorf("%q: %s is not normalised: %d", sign, r.Label, r.Amount)
				}
			}
		}
		if got != want {
			t.Errorf("%q: printed %s, want %s", sign, got, want)
		}
	}
}

func TestMeasuresAddUpToTheFinanzplan(t *testing.T) {
	for _, style := range []Measures{MeasuresLines, MeasuresBrief, MeasuresAccounts, MeasuresKeyed, MeasuresList} {
		spec := Plain()
		spec.Measures, spec.Products, spec.Accounts = style, 8, AccountsBelow
		sums := balances{}
		for _, r := range mustGenerate(t, spec).Truth {
			switch {
			case r.Statement == "investition" && r.Leaf:
				sums.add(signOf(r)*r.Amount, r.Year)
			case r.Unit == "" && r.Label == "Saldo aus Investitionstätigkeit":
				sums.add(-r.Amount, r.Year)
			}
		}
		if faults := sums.faults(spec); faults != nil || len(sums) != 6 {
			t.Errorf("%s: %d years, faults %v", style, len(sums), faults)
		}
	}
}
