package readback

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pagetest"
)

var typeset = pagetest.Typeset

func readPages(t *testing.T, pages []page.Page, options read.Options) budget.Checked {
	t.Helper()
	reader, err := read.New(options)
	if err != nil {
		t.Fatal(err)
	}
	for i := range pages {
		reader.Add(&pages[i])
	}
	reading := reader.Finish()
	return budget.Checked{Reading: reading, Proof: check.Check(reading)}
}

func readText(t *testing.T, text string) budget.Checked {
	t.Helper()
	return readPages(t, typeset(text), read.Options{})
}

// brief gives a value as "statement unit/measure line-or-account year phase amount status", with "-" for what it lacks.
func brief(v budget.Value) string {
	or := func(s string) string {
		if s == "" {
			return "-"
		}
		return s
	}
	owner := or(v.Unit)
	if v.Measure != "" {
		owner += "/" + v.Measure
	}
	return fmt.Sprintf("%s %s %s %d %s %s %s", v.Statement, owner, or(v.Line+v.Account), v.Year, or(string(v.Phase)), v.Amount, v.Status)
}

func briefs(c budget.Checked) []string {
	var all []string
	for i := range c.Reading.Cells {
		all = append(all, brief(c.Value(i)))
	}
	return all
}

// hasValues fails unless each wanted value was read.
func hasValues(t *testing.T, c budget.Checked, want ...string) {
	t.Helper()
	all := briefs(c)
	for _, w := range want {
		if !slices.Contains(all, w) {
			amount := strings.Fields(w)[5]
			t.Errorf("no value %q; with that amount: %q", w, slices.DeleteFunc(slices.Clone(all), func(s string) bool {
				return !strings.Contains(s, strings.TrimPrefix(amount, "-"))
			}))
		}
	}
}

func hasNoFindings(t *testing.T, c budget.Checked) {
	t.Helper()
	for _, f := range c.Proof.Findings {
		t.Error(f.Message)
	}
}

// valueOf finds the one value that is printed so.
func valueOf(t *testing.T, c budget.Checked, printed string) budget.Value {
	t.Helper()
	at := slices.IndexFunc(c.Reading.Cells, func(cell budget.Cell) bool { return cell.Printed == printed })
	if at < 0 {
		t.Fatalf("%s was not read", printed)
	}
	return c.Value(at)
}
