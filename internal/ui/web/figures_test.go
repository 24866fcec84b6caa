package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/query"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/budgettest"
)

func TestAJahresabschlussShowsWhatHappenedBesideThePlan(t *testing.T) {
	t.Parallel()
	s, spec := newSite(t, ""), budgetgen.Plain()
	spec.Edition = budgetgen.Abschluss
	key := s.add("abschluss.pdf", generated(spec)).Key
	actual, planned := s.budgetOf(key, ""), s.budgetOf(key, "phase=adjusted")
	if actual.Phase != budget.Actual || actual.Year != spec.Year || planned.Phase != budget.Adjusted || planned.Out.Amount == actual.Out.Amount {
		t.Errorf("got %s %d with %s, and %s with %s", actual.Phase, actual.Year, actual.Out.Amount, planned.Phase, planned.Out.Amount)
	}
	if _, page := s.ask("GET", "/budgets/"+url.PathEscape(key), nil); !strings.Contains(page, `"lead">Actual`) || !strings.Contains(page, "phase=adjusted") {
		t.Errorf("got %s", page)
	}
	cells := call[[]query.Cell](s, "GET", "/compare?concept=jahresergebnis&municipality="+url.QueryEscape(key), nil)
	if len(cells) != 2 || cells[0].Phase != budget.Actual || cells[1].Phase != budget.Adjusted || cells[1].Class != query.WholeBudget {
		t.Errorf("got %+v", cells)
	}
}

func TestAFigureThatAFindingDisputesIsNotShownAsVerified(t *testing.T) {
	t.Parallel()
	s, spec := newSite(t, ""), budgetgen.Plain()
	s.add("2026.pdf", generated(spec))
	spec.Year, spec.Seed = spec.Year+1, spec.Seed+1
	d := s.add("2027.pdf", generated(spec))
	finding := call[List[browse.Finding]](s, "GET", "/documents/"+d.Document+"/findings", nil).Items[0]
	proof := call[browse.Proof](s, "GET", "/values/"+finding.Value, nil)
	_, page := s.ask("GET", "/v/"+finding.Value, nil, "Accept-Language", "de")
	_, heading, _ := strings.Cut(page, `id="proof"`)
	if heading, _, _ = strings.Cut(heading, "</h2>"); proof.Status != budget.Verified || len(proof.Disputes) == 0 || strings.Contains(heading, "belegt") || !strings.Contains(heading, "beanstandet") {
		t.Errorf("%+v is shown as %s", proof.Cell, heading)
	}
	if _, matrix := s.ask("GET", "/documents/"+d.Document+"/matrix", nil); !strings.Contains(matrix, `<a class="disputed"`) {
		t.Error("the matrix shows no dispute")
	}
}

func TestAPartialAmountIsNotChartedAmongWholeOnes(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.register("ars,name,population\n059980004004,Musterhausen,12000\n059980008008,Anderswo,9000\n")
	key := s.add("whole.pdf", budgettest.Plan{}.PDF()).Key
	s.add("part.pdf", budgettest.Plan{Town: "Anderswo", NoGesamtplan: true}.PDF())
	_, page := s.ask("GET", "/compare?year=2026&with="+url.QueryEscape(key), nil)
	if charted, rest, _ := strings.Cut(page, "Not to be compared"); strings.Contains(charted, "Anderswo") || !strings.Contains(charted, "<rect") || !strings.Contains(rest, "Anderswo") || strings.Contains(rest, "<rect") {
		t.Errorf("got %s", page)
	}
	if open := call[[]query.OpenTotal](s, "GET", "/export/open-totals?year=2026", nil); len(open) != 2 || open[0].Municipality != "Anderswo" {
		t.Errorf("open are %+v", open)
	}
}

func TestADocumentIsWithdrawnOnItsPage(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	d := s.add("plan.pdf", budgettest.Plan{}.PDF())
	send := func(form string) int {
		status, _ := s.ask("POST", "/documents/"+d.Document+"/withdraw", []byte(form), "Content-Type", "application/x-www-form-urlencoded")
		return status
	}
	if status := send("reason="); status != http.StatusBadRequest {
		t.Errorf("with no reason: status %d", status)
	}
	send("reason=" + url.QueryEscape(markup))
	for _, path := range []string{"/documents/" + d.Document, "/logbook"} {
		if _, page := s.ask("GET", path, nil); !strings.Contains(page, "withdraw") || !strings.Contains(page, "&lt;x-evil") || strings.Contains(page, "<x-evil") {
			t.Errorf("%s: %s", path, page)
		}
	}
	if b := s.budgetOf(d.Key, ""); b.Phase != "" {
		t.Errorf("its figures are still shown: %+v", b)
	}
}
