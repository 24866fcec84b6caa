package web

import (
	"html"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pgtest"
)

var (
	href     = regexp.MustCompile(`(?:href|src)="([^"#]+)"`)
	variable = regexp.MustCompile(`[0-9a-f]{12,}|\d+|=[^&]*`)
)

// crawl follows the links of the pages, a few of each shape, and gives each page's text by its path.
func (s site) crawl(language string, paths ...string) map[string]string {
	const ofEachShape = 7
	pages, shapes := map[string]string{}, map[string]int{}
	for ; len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		shape := variable.ReplaceAllString(path, "")
		if _, seen := pages[path]; seen || shapes[shape] == ofEachShape || strings.Contains(path, "/pictures/") && shapes[shape] > 0 {
			continue
		}
		status, text := s.ask("GET", path, nil, "Accept-Language", language)
		if pages[path], shapes[shape] = text, shapes[shape]+1; status != http.StatusOK {
			s.Errorf("%s: %d %.2000s", path, status, text)
		}
		for _, match := range href.FindAllStringSubmatch(text, -1) {
			target := must(must(url.Parse(path)).Parse(html.UnescapeString(match[1])))
			if paths = append(paths, target.String()); target.Host != "" {
				s.Fatalf("%s leads to %s", path, target)
			}
		}
	}
	return pages
}

func TestEveryLinkWorksAndTextStaysText(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		s := newSite(t, database(t))
		if _, empty := s.ask("GET", "/", nil); !strings.Contains(empty, "Start with the PDF") {
			t.Errorf("an empty installation says: %s", empty)
		}
		d := s.add(formula+markup+".pdf", hostile(), "&municipality="+url.QueryEscape("Stadt "+markup))
		s.add(markup+" letter.pdf", []byte("no PDF"))
		s.add("plain.pdf", generated(budgetgen.Plain()))
		call[Done](s, "POST", "/gold/"+d.Document+"/add", nil)
		call[Done](s, "POST", "/packages/1/rerun", []byte(`{"reason": "<x-evil onclick=", "by": "<x-evil onclick="}`))
		must(0, s.driver.WaitIdle(t.Context()))
		showing := map[string]bool{}
		for path, text := range s.crawl("de-AT,en;q=0.5", "/", "/search?q=Feuerwehr", "/search?q="+url.QueryEscape(markup)) {
			if !strings.HasPrefix(text, "<!doctype") {
				continue
			}
			if strings.Contains(text, "<x-evil") || strings.Contains(text, `onclick="`) || strings.Contains(text, "ZgotmplZ") || !strings.Contains(text, `<html lang="de">`) {
				t.Errorf("%s has markup of the document's, or is not German", path)
			}
			part := strings.Split(must(url.Parse(path)).Path, "/")[1]
			showing[part] = showing[part] || strings.Contains(text, "&lt;x-evil")
		}
		for _, part := range []string{"", "documents", "v", "budgets", "compare", "search", "operations", "packages", "families", "logbook"} {
			if !showing[part] {
				t.Errorf("no page under /%s shows the markup as text", part)
			}
		}
	})
}

func TestNumbersFollowTheLanguage(t *testing.T) {
	if de, en := german.money(-1234567_50), english.money(-1234567_50); de != "−1.234.567,50" || en != "−1,234,567.50" || english.count(1200) != "1,200" {
		t.Errorf("got %s and %s", de, en)
	}
}

func TestEachTextHasItsGerman(t *testing.T) {
	texts, used := must(loadCatalog()).Texts, map[string]bool{}
	for _, name := range must(fs.Glob(files, "pages/*")) {
		for _, match := range regexp.MustCompile(`[{(]t "([^"]+)"`).FindAllStringSubmatch(string(must(files.ReadFile(name))), -1) {
			if used[match[1]] = true; strings.Count(texts[match[1]], "%") != strings.Count(match[1], "%") || texts[match[1]] == "" {
				t.Errorf("%s: %q is %q in German", name, match[1], texts[match[1]])
			}
		}
	}
	for text := range texts {
		if !used[text] {
			t.Errorf("no page says %q", text)
		}
	}
}
