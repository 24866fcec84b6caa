package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/summary"
	"beleg/internal/flow/cases"
	"beleg/internal/testkit/budgettest"
	"beleg/internal/testkit/pgtest"
)

func TestAPartlyReadDocumentSaysSoFirst(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		s := newSite(t, database(t))
		d := s.add("plan.pdf", budgettest.Plan{LostPage: true}.PDF())
		_, page := s.ask("GET", "/documents/"+d.Document, nil)
		head, _, _ := strings.Cut(page, `class="tabs"`)
		if d.State != "partly_read" || !strings.Contains(head, "may hold a plan: 3") || !strings.Contains(head, fmt.Sprint(`href="/cases/`, d.Trouble)) {
			t.Errorf("%+v has the page %s", d, page)
		}
		for _, path := range []string{"/", "/documents", "/budgets/" + url.PathEscape(d.Key), "/packages/1", "/operations"} {
			if _, page := s.ask("GET", path, nil); !strings.Contains(page, "partly read") {
				t.Errorf("%s does not say it: %s", path, page)
			}
		}
	})
}

func TestACaseShowsItsFormsAsText(t *testing.T) {
	t.Parallel()
	account := summary.AccountOf(&budget.Reading{Pages: 4, Forms: budgettest.Forms(markup)})
	page := string(must(render(must(parseLayouts())[german]["case"], cases.Case{Account: &account})))
	if strings.Contains(page, "<x-evil") || !strings.Contains(page, "&gt; = 9 - 16") || strings.Contains(page, "7 + 8") || !strings.Contains(page, "/pictures/2") {
		t.Errorf("got %s", page)
	}
}

func TestADocumentThatOnlyLacksProofSaysSo(t *testing.T) {
	t.Parallel()
	forms := budgettest.Forms("")[:2]
	for i := range forms {
		forms[i].Regions = forms[i].Regions[:1]
		forms[i].Fault, forms[i].Reason = budget.FormUnproven, "15 of its 20 amounts are not verified: "+markup
	}
	account := summary.AccountOf(&budget.Reading{Pages: 4, Forms: forms})
	var page strings.Builder
	if err := must(parseLayouts())[english]["document"].ExecuteTemplate(&page, "documentHead", map[string]any{"State": "partly_read", "Account": &account}); err != nil {
		t.Fatal(err)
	}
	for _, once := range []string{"At least 30 amounts are not verified", "All 74 amounts in tables were read", "Form whole", "Form broken", "30 of their 40 amounts"} {
		if got := page.String(); strings.Count(got, once) != 1 || strings.Contains(got, "<x-evil") {
			t.Errorf("want %q once in %s", once, got)
		}
	}
}
