package web

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/testenv"
)

// browser is a headless Chromium on a site.
type browser struct {
	site
	ctx context.Context
}

func (s site) browser() browser {
	testenv.SkipUnlessSlow(s)
	program := testenv.Program(s, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1400, 1000),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("accept-lang", "en"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, end := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	s.Cleanup(func() { closeTab(); quit(); end() })
	b := browser{s, ctx}
	b.do(chromedp.Navigate(s.url + s.LoginPath()))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// follow does something that leads to another page, and waits for that.
func (b browser) follow(step chromedp.Action[chromedp.Void]) {
	b.Helper()
	if _, err := chromedp.RunResponse(b.ctx, step); err != nil {
		b.Fatal(err)
	}
}

func (b browser) click(selector string) {
	b.Helper()
	b.follow(chromedp.Click(chromedp.CSS(selector)))
}

// await waits, without a reload, until the page says something.
func (b browser) await(selector, text string) {
	b.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text), chromedp.WithPollingTimeout(2*time.Minute))); err != nil {
		b.Fatalf("%s never said %q: %v\n%s", selector, text, err, eval[string](b, "document.body.innerText"))
	}
}

func eval[T any](b browser, script string) T {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[T](script)))
}

func (b browser) upload(name string, content []byte) {
	path := filepath.Join(b.TempDir(), name)
	must(0, os.WriteFile(path, content, 0o644))
	b.do(chromedp.Navigate(b.url))
	b.follow(chromedp.SetUploadFiles(chromedp.CSS(".drop input[type=file]"), []string{path}))
}

func TestBrowserFollowsAFigureToItsBox(t *testing.T) {
	b, content := newSite(t, "").browser(), generated(budgetgen.Sample())
	b.upload("plan.pdf", content)
	b.await(".lead", "imported")
	b.click(`.tabs a[href^="/budgets/"]`)
	b.click(".bars.out a") // a Produktbereich
	b.click(".bars.out a") // a unit
	figure := eval[string](b, `document.querySelector(".bars.out a .number").textContent`)
	b.click(".bars.out a")
	b.await("#proof h2", figure)

	// Where the box lies on the picture, the PDF must print that figure.
	at := eval[struct{ X, Y, Page float64 }](b, `(() => {
		const spot = document.getElementById("spot").getBoundingClientRect(), picture = document.querySelector(".paper image").getBoundingClientRect();
		return {X: (spot.x + spot.width/2 - picture.x) / picture.width, Y: (spot.y + spot.height/2 - picture.y) / picture.height, Page: +document.querySelector("[name=page]").value};
	})()`)
	doc := must(pdf.Open(content, pdf.Options{}))
	defer doc.Close()
	p := must(doc.Range(t.Context(), int(at.Page), int(at.Page)))[0]
	x, y := page.Coord(math.Round(at.X*float64(p.Width))), page.Coord(math.Round(at.Y*float64(p.Height)))
	printed := ""
	for _, w := range p.Words {
		if w.Meets(page.Box{X0: x, Y0: y, X1: x, Y1: y}) {
			printed = anglicize.Replace(w.Text)
		}
	}
	if printed+" €" != figure || eval[int](b, `document.querySelectorAll("rect.term, rect.total").length`) == 0 {
		t.Errorf("the box of %s lies on %q, or its sums are not shown", figure, printed)
	}
	location := eval[string](b, "location.pathname")
	b.click(".paper a:has(rect.total)")
	if now := eval[string](b, "location.pathname"); now == location || !strings.HasPrefix(now, "/v/") {
		t.Errorf("a click on a box led from %s to %s", location, now)
	}
}

func TestBrowserResolvesACase(t *testing.T) {
	b := newSite(t, "").browser()
	b.register("059980004004,\"Musterhausen, Stadt\",12000\n059990008008,\"Musterhausen, Stadt\",900\n")
	b.upload(markup+".pdf", generated(budgetgen.Plain()))
	b.await(".notice", "ambiguous")
	if eval[bool](b, `!!document.querySelector("x-evil")`) {
		t.Error("the file's name became markup")
	}
	b.click(".notice a")
	b.do(chromedp.SendKeys(chromedp.CSS("[name=municipality]"), "05999008"))
	b.click(".stack button")
	b.await(".lead", "imported")
	b.await(".lead", "05999008")
}
