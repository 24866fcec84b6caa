package web

import (
	"bytes"
	"flag"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"beleg/internal/budget"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/budget/lexicon"
	"beleg/internal/ext/blob"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pdftest"
)

// withTowns has two years of Musterhausen, and a town of similar size whose name begins alike.
func (s site) withTowns() site {
	s.register("059980004004,\"Musterhausen, Stadt\",12000\n059980008008,Neudorf am Berg,9000\n059980012012,Neudorf im Tal,90000\n")
	spec := budgetgen.Sample()
	s.add("2026.pdf", generated(spec))
	spec.Year++
	s.add("2027.pdf", generated(spec))
	for _, ags := range []string{"05998008", "05998012"} {
		spec.Seed, spec.Products, spec.Town = spec.Seed+1, 2, "Neudorf"
		s.add(ags+".pdf", generated(spec), "&municipality="+ags)
	}
	return s
}

func TestAnswersOfATown(t *testing.T) {
	t.Parallel()
	s := newSite(t, "").withTowns()
	peers := call[List[query.TownYear]](s, "GET", "/figures?municipality=Musterhausen&peers=true", nil).Items
	if len(peers) != 2 || peers[1].Municipality != "Neudorf am Berg" || peers[0].Year.Year != 2027 {
		t.Fatalf("the peers are %+v", peers)
	}
	income := peers[0].Figures[keyfigure.Income]
	if proof := call[browse.Proof](s, "GET", "/values/"+income.Values[0], nil); proof.Amount != income.Value || *income.PerResident != (income.Value+6000)/12000 {
		t.Errorf("%+v leads to %+v", income, proof.Cell)
	}
	if _, page := s.ask("GET", "/budgets/Musterhausen", nil, "Accept-Language", "de"); !strings.Contains(page, income.Value.German()) || !strings.Contains(page, "Neudorf am Berg") {
		t.Errorf("the town's page lacks its income or its peer: %s", page)
	}

	changes := call[query.Changes](s, "GET", "/budgets/Musterhausen/changes?limit=1000", nil)
	var net amount.Cents
	for _, c := range changes.Rows {
		net += c.Difference * map[budget.Direction]amount.Cents{budget.In: 1, budget.Out: -1}[c.Direction]
	}
	if result := changes.Totals[len(changes.Totals)-1]; result.Concept != lexicon.Jahresergebnis.Concept || result.Difference != net || net == 0 {
		t.Errorf("the rows change by %s, and the totals by %+v", net, changes.Totals)
	}

	status, page := s.ask("GET", "/budgets/Neudorf/investments?year=2027", nil)
	if status != http.StatusBadRequest || !strings.Contains(page, `href="/budgets/gemeinde:059980012012/investments?year=2027">Neudorf im Tal`) {
		t.Errorf("an ambiguous name gives %d %s", status, page)
	}
	if status, page := s.ask("GET", "/budgets/Nirgendwo", nil, "Accept-Language", "de"); status != http.StatusNotFound || !strings.Contains(page, "sind keine Werte gespeichert") {
		t.Errorf("an unknown name gives %d %s", status, page)
	}
	for language, want := range map[string]string{"en": ">Ordinary expenses<", "de": ">Ordentliche Aufwendungen<"} {
		if _, page := s.ask("GET", "/compare?with=Musterhausen", nil, "Accept-Language", language); !strings.Contains(page, want) {
			t.Errorf("the comparison lacks %s", want)
		}
	}
	if _, file := s.ask("GET", "/compare?with=Musterhausen&format=csv", nil); !strings.HasPrefix(file, "municipality,ags,year") || strings.Count(file, ",2027,all,budget,complete,") != 3 {
		t.Errorf("the comparison's file is %s", file)
	}
	if _, file := s.ask("GET", "/documents/"+income.Document+"/file", nil); string(blob.Sum([]byte(file))) != income.Document {
		t.Errorf("the PDF begins %.20q", file)
	}
}

func TestAProtectedPDFIsUploadedWithItsPassword(t *testing.T) {
	t.Parallel()
	const password = "streng geheim"
	s, content := newSite(t, ""), pdftest.Encrypted("BT /F 10 Tf 100 700 Td (Guten Tag) Tj ET", password)
	for _, step := range []struct{ password, want string }{{"", "braucht ein Passwort"}, {"falsch", "öffnet das PDF nicht"}, {password, "kein Haushalt gefunden"}} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		must(0, form.WriteField("password", step.password))
		must(must(form.CreateFormFile("file", "plan.pdf")).Write(content))
		must(0, form.Close())
		s.ask("POST", "/upload", body.Bytes(), "Content-Type", form.FormDataContentType())
		must(0, s.driver.WaitIdle(t.Context()))
		if _, page := s.ask("GET", "/documents/"+string(blob.Sum(content)), nil, "Accept-Language", "de"); !strings.Contains(page[:strings.Index(page, "<h2>")], step.want) || strings.Contains(page, password) {
			t.Errorf("with %q: %s", step.password, page)
		}
	}
}

var screenshots = flag.String("screenshots", "", "save a picture of each page in this folder")

func TestBrowserShowsEachPageWithinTheScreen(t *testing.T) {
	b := newSite(t, "").browser()
	b.withTowns()
	value := call[List[query.TownYear]](b.site, "GET", "/figures?municipality=Musterhausen&year=2027", nil).Items[0].Figures[keyfigure.Income]
	document := "/documents/" + value.Document
	pages := map[string]string{
		"overview": "/", "towns": "/figures", "town": "/budgets/Musterhausen", "figures": "/budgets/Musterhausen/figures",
		"terms": "/budgets/Musterhausen/figures/steuerquote?year=2027", "changes": "/budgets/Musterhausen/changes", "investments": "/budgets/Musterhausen/investments",
		"diff": "/diff?a=Musterhausen:2026&b=Musterhausen:2027", "compare": "/compare?with=Musterhausen", "search": "/search?q=Personalaufwendungen&kind=row",
		"ambiguous": "/budgets/Neudorf", "value": "/v/" + value.Values[0], "document": document, "matrix": document + "/matrix", "operations": "/operations",
	}
	for _, screen := range []struct {
		width    int64
		language string
	}{{1280, "en"}, {375, "de"}, {1280, "de"}, {375, "en"}} {
		must(chromedp.Call(b.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: screen.language}))
		b.do(chromedp.EmulateViewport(screen.width, 800))
		for name, path := range pages {
			b.do(chromedp.Navigate(b.url + path))
			got := eval[string](b, `document.documentElement.lang + [document.documentElement, ...document.querySelectorAll(innerWidth < 1000 ? ".scroll, .paper" : "main")]
				.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => " too wide: " + e.innerText.slice(0, 60)).join("")`)
			if got != screen.language {
				t.Errorf("%s at %d pixels: %s", name, screen.width, got)
			}
			if *screenshots != "" {
				must(0, os.WriteFile(filepath.Join(*screenshots, fmt.Sprint(name, "-", screen.language, "-", screen.width, ".png")), must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o644))
			}
		}
		if *screenshots == "" && screen.width < 1000 { // Each width and each language has had its turn.
			break
		}
	}

	b.do(chromedp.Navigate(b.url + pages["town"]))
	b.click(".cards .income p a")
	b.click(".proof tbody a")
	b.await("#proof h2", language(eval[string](b, "document.documentElement.lang")).money(value.Value))
	before := eval[float64](b, `document.querySelector(".paper svg").clientWidth`)
	b.click(`.pager a[href*="large"]`)
	if after := eval[float64](b, `document.querySelector(".paper svg").clientWidth`); after < 2*before || !strings.HasSuffix(eval[string](b, `document.querySelector(".proof a[href*='/file']").hash`), fmt.Sprint("=", value.Page)) {
		t.Errorf("the picture grew from %.0f to %.0f pixels, or the link to the PDF names another page", before, after)
	}
}
