package report

import (
	"math"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/summary"
)

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(got), " ")
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, got)
		}
	}
}

func partlyRead() Document { return withText("Saldo") }

func TestTheAccountComesFirst(t *testing.T) {
	var text, html strings.Builder
	if err := Text(&text, partlyRead()); err != nil {
		t.Fatal(err)
	}
	if err := HTML(t.Context(), &html, partlyRead(), blackPages{}, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{text.String(), html.String()} {
		wantAll(t, got, "Partly read", "60 of 100 amounts in tables (60 %)", "form broken (finanz, pages 2, 4) is misread: the sum Saldo fails",
			"pages 2–4, 7 gave no text", "4 pages scanned", "File")
	}
}

func TestPartlyReadNamesTheNextStep(t *testing.T) {
	r := partlyRead().Reading
	wantAll(t, describe.PartlyRead(summary.AccountOf(r)), "only partly read: 60 of 100", "form broken", "see 'beleg layout FILE --page 2'")
	r.Forms, r.Unread = r.Forms[:1], []budget.Unread{{Page: 1, Kind: budget.LooseAmounts, Amounts: 1}}
	if got := describe.PartlyRead(summary.AccountOf(r)); got != "" {
		t.Errorf("a whole reading gives %q", got)
	}
	wantAll(t, describe.Unread(r, math.MaxInt)[0], "1 page with unread amounts in a table")
}

func layoutText(t *testing.T, r *budget.Reading, page int) string {
	var out strings.Builder
	if err := describe.Layout(&out, "plan.pdf", summary.LayoutOf(r, page)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLayoutListsTheForms(t *testing.T) {
	got := layoutText(t, partlyRead().Reading, 0)
	wantAll(t, got, "plan.pdf: 3 forms", "Form whole: ergebnis, page 1", "50 values, 4 explained, 0 unread", "right-edges", "last-line", "Score 80",
		`"Ansatz 2026": 2026, budget, in 1.000 €`, "4 = 1 + 2 + 3: holds 6", `geometry = "rules" is 5 behind: it places fewer amounts`,
		"Form broken", "Fault misread", "Unit field Saldo", "no year, no phase; in doubt", "holds 1, fails 3, first on pages 2, 4",
		"Forms that are no plan debts page 4: 6 values")
	if strings.Contains(got, "centres") || strings.Contains(got, "Region") {
		t.Errorf("it has more than the runner-up, or regions:\n%s", got)
	}
}

func TestLayoutOfAPageHasItsRegions(t *testing.T) {
	got := layoutText(t, partlyRead().Reading, 4)
	wantAll(t, got, "page 4: 2 forms", "Form broken", "Region x 72–504, y 144–360: 19 values, 1 unread", "unit 11101, read at x 72–216", "debts", "no unit")
	if strings.Contains(got, "Form whole") || strings.Count(got, "Region") != 2 {
		t.Errorf("it has what is on other pages:\n%s", got)
	}
	if got := layoutText(t, withText("a\x1b[1m\n\u202eb").Reading, 2); strings.ContainsAny(got, "\x1b\u202e") {
		t.Errorf("got %q", got)
	}
}
