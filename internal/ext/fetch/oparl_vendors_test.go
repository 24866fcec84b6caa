package fetch

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// habits are the ways in which council systems depart from OParl.
type habits struct {
	// emptyAs404 and emptyAsArray answer a list that the filter leaves empty.
	emptyAs404, emptyAsArray                   bool
	bodyForList, typelessDeleted, doubledSlash bool

	controlCharacters, loneAuxiliary, placeholders bool
	// dropsFilter leaves it out of links.next, and firstPageOnly does not heed it on later pages either.
	dropsFilter, firstPageOnly bool

	refusesEncodedDate, failsOnFilter, ignoresFilter, filesByURL bool
}

type councilPaper struct {
	name     string
	modified time.Time
}

// council serves papers, two to a page. Its files have no validators.
type council struct {
	habits
	*world
	papers []councilPaper
}

const councilBody = `{"id":"http://ris.test/body","type":"https://schema.oparl.org/1.1/Body","paper":"http://ris.test/papers?body=1"}`

func either(habit bool, odd, usual string) string {
	if habit {
		return odd
	}
	return usual
}

func (c *council) add(name string) {
	c.mu.Lock()
	n := len(c.papers)
	c.papers = append(c.papers, councilPaper{name, c.clock.Now()})
	c.mu.Unlock()
	for _, file := range []string{"main", "annex"} {
		c.handle(fmt.Sprintf("ris.test/files/rim/%d-%s", n, file), func(rw http.ResponseWriter, req *http.Request) { _, _ = io.WriteString(rw, pdf+req.URL.Path) })
		c.serve(fmt.Sprintf("ris.test/file/%d-%s", n, file), c.file(n, file))
	}
}

func (c *council) file(n int, name string) string {
	return fmt.Sprintf(`{"accessUrl":"http://ris.test/files/%srim/%d-%s"%s}`, either(c.doubledSlash, "/", ""), n, name,
		either(c.placeholders, `,"downloadUrl":"N/A","mimeType":" ","size":"N/A"`, `,"size":99`))
}

func (c *council) paper(n int) string {
	p, annex := c.papers[n], either(c.filesByURL, fmt.Sprintf(`"http://ris.test/file/%d-annex"`, n), c.file(n, "annex"))
	return fmt.Sprintf(`{"id":"http://ris.test/paper/%d","type":"https://schema.oparl.org/1.1/Paper","name":"%s","modified":%q,"mainFile":%s,"auxiliaryFile":%s}`,
		n, p.name+either(c.controlCharacters, "\r\n\t\x0b", ""), p.modified.Format(time.RFC3339), c.file(n, "main"), either(c.loneAuxiliary, annex, "["+annex+"]"))
}

func (c *council) list(rw http.ResponseWriter, req *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	page, _ := strconv.Atoi(req.FormValue("page"))
	date := req.FormValue("modified_since")
	since, _ := time.Parse(time.RFC3339, strings.ReplaceAll(date, " ", "+"))
	if c.ignoresFilter || c.firstPageOnly && page > 0 {
		since = time.Time{}
	}
	var items []string
	for n, p := range c.papers {
		if !p.modified.Before(since) {
			items = append(items, c.paper(n))
		}
	}
	if !c.dropsFilter { // Oldest first, the whole list's second page is not the filtered one's.
		slices.Reverse(items)
	}
	switch {
	case c.refusesEncodedDate && strings.Contains(req.URL.RawQuery, "%"):
		http.NotFound(rw, req)
	case c.failsOnFilter && date != "":
		rw.WriteHeader(http.StatusInternalServerError)
	case len(items) == 0 && c.emptyAs404:
		http.Error(rw, `{"error":"Die angeforderte Ressource wurde nicht gefunden.","code":802,"type":"SD.NET RIM Webservice"}`, http.StatusNotFound)
	case len(items) == 0 && c.emptyAsArray:
		_, _ = io.WriteString(rw, "[]")
	default:
		next := either(c.placeholders, "N/A", "")
		if items = items[min(2*page, len(items)):]; len(items) > 2 {
			query := req.URL.Query()
			if query.Set("page", strconv.Itoa(page+1)); c.dropsFilter {
				query.Del("modified_since")
			}
			items, next = items[:2], "http://ris.test/papers?"+query.Encode()
		}
		_, _ = fmt.Fprintf(rw, `{"data":[%s%s],"links":{"next":%q}}`, either(c.typelessDeleted, `{"id":"http://ris.test/paper/x","deleted":true},`, ""), strings.Join(items, ","), next)
	}
}

func TestEachCouncilSystemGivesAllAndThenOnlyWhatIsNew(t *testing.T) {
	const week = 7 * 24 * time.Hour
	for name, c := range map[string]struct {
		habits
		// idle is how many list pages a sync asks for when nothing is new.
		idle int
	}{
		"SD.NET, 404":     {habits{emptyAs404: true, bodyForList: true, typelessDeleted: true, doubledSlash: true}, 1},
		"SD.NET, []":      {habits{emptyAsArray: true, bodyForList: true, typelessDeleted: true, doubledSlash: true}, 1},
		"ALLRIS":          {habits{controlCharacters: true, loneAuxiliary: true, placeholders: true, dropsFilter: true}, 1},
		"Session":         {habits{refusesEncodedDate: true}, 2},
		"more! rubin":     {habits{ignoresFilter: true}, 5},
		"half a filter":   {habits{dropsFilter: true, firstPageOnly: true}, 1},
		"a broken filter": {habits{failsOnFilter: true, filesByURL: true}, 7},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			ris := &council{habits: c.habits, world: w}
			w.serve("ris.test/", `{"type":"https://schema.oparl.org/1.1/System","body":"http://ris.test/bodies"}`)
			w.serve("ris.test/bodies", either(c.bodyForList, councilBody, `{"data":[`+councilBody+`]}`))
			w.handle("ris.test/papers", ris.list)
			for _, name := range []string{"Haushaltssatzung 2024", "Radweg", "Haushaltsplan 2025", "Antrag zum Haushalt 2025", "Jahresabschluss 2023", "Kita"} {
				ris.add(name)
			}
			w.clock.advance(week)
			if r := w.expect(w.fetch("http://ris.test/"), "6/0 ok"); len(r.Skipped) > 0 {
				t.Errorf("left %v", r.Skipped)
			}
			w.clock.advance(week)
			for _, name := range []string{"Friedhof", "Wahl", "Haushaltssatzung 2026", "Spielplatz"} {
				ris.add(name)
			}
			w.clock.advance(week)
			w.expect(w.fetch("http://ris.test/"), "8/6 ok")
			lists, files := w.requests("/papers"), w.requests("/files")
			w.expect(w.fetch("http://ris.test/"), "8/8 ok")
			if lists, files = w.requests("/papers")-lists, w.requests("/files")-files; lists != c.idle || files > 0 {
				t.Errorf("with nothing new, %d lists and %d files were asked for", lists, files)
			}
			w.mu.Lock()
			ris.papers[0].modified = w.clock.Now()
			w.mu.Unlock()
			w.expect(w.fetch("http://ris.test/"), "8/6 ok")
		})
	}
}
