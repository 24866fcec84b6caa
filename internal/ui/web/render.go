package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/registry"
	"beleg/internal/job/fault"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/ui/export"
)

// layouts has each page's template by its name.
type layouts map[string]*template.Template

func parseLayouts() (map[language]layouts, error) {
	if _, err := loadCatalog(); err != nil {
		return nil, err
	}
	if _, err := loadTranslations(); err != nil {
		return nil, err
	}
	names, err := fs.Glob(files, "pages/[a-z]*.html")
	all := map[language]layouts{english: {}, german: {}}
	for l, set := range all {
		for i := 0; err == nil && i < len(names); i++ {
			name := strings.TrimSuffix(path.Base(names[i]), ".html")
			set[name], err = template.New("").Funcs(l.functions()).ParseFS(files, "pages/[0-9]*.html", names[i])
		}
	}
	return all, err
}

// marks go with each status, which is thus never told by colour alone.
var marks = map[string]string{
	"verified": "✓", "imported": "✓", "unpacked": "✓", "green": "✓", "complete": "✓", "passed": "✓", "released": "✓", "done": "✓", "final": "✓", "delivered": "✓",
	"unchecked": "?", "yellow": "!", "disputed": "!", "partial": "!", "partly_read": "!", "held": "!", "case": "!", "review": "!", "parked": "!", "importing": "!",
	"mismatch": "✗", "red": "✗", "gap": "✗", "failed": "✗", "rejected": "✗", "rolled_back": "✗", "stopped": "✗", "undelivered": "✗", "stuck": "✗",
}

// shownRanges bounds a list of pages.
const shownRanges = 20

var tones = map[string]string{"✓": "good", "?": "doubt", "!": "doubt", "✗": "bad", "": "plain"}

func (l language) functions() template.FuncMap {
	return template.FuncMap{
		"t": l.text, "word": l.word, "money": l.money, "count": l.count, "time": l.time, "edition": l.edition,
		"lang":     func() language { return l },
		"mark":     func(code any) string { return marks[fmt.Sprint(code)] },
		"tone":     func(code any) string { return tones[marks[fmt.Sprint(code)]] },
		"short":    func(digest any) string { return fmt.Sprintf("%.16s", digest) },
		"negative": func(c amount.Cents) bool { return c < 0 },
		"add":      func(a, b int) int { return a + b },
		"frame": func(b page.Box) page.Box {
			const gap = page.Point * 3 / 2
			return page.Box{X0: b.X0 - gap, Y0: b.Y0 - gap/2, X1: b.X1 + gap, Y1: b.Y1 + gap/2}
		},
		// share is the length of a bar.
		"share": func(part, whole amount.Cents) string {
			return fmt.Sprintf("%.1f%%", 100*float64(part.Abs())/float64(max(whole, 1)))
		},
		"pages":  func(pages []int) string { return describe.PageRanges(pages, shownRanges) },
		"budget": budgetURL, "reason": describe.Reason, "concept": l.concept, "message": l.message, "figure": l.figure, "day": l.day, "land": register.LandName,
		"year": func(year int) browse.Scope { return browse.Scope{Year: year} },
		"spot": func(document string, number int, b page.Box) string {
			return fmt.Sprintf("/documents/%.16s/pages?page=%d&spot="+spotOf, document, number, b.X0, b.Y0, b.X1, b.Y1)
		},
	}
}

func budgetURL(key string, scope browse.Scope) string {
	query := url.Values{}
	for name, value := range map[string]string{
		"year": strconv.Itoa(scope.Year), "statement": string(scope.Statement), "phase": string(scope.Phase), "bereich": scope.Bereich, "unit": scope.Unit, "concept": scope.Concept,
	} {
		if value != "" && (name != "year" || scope.Year != 0) {
			query.Set(name, value)
		}
	}
	return "/budgets/" + url.PathEscape(key) + "?" + query.Encode()
}

// show makes a handler of a page and the function that finds what it shows.
func show[T any](s *Server, name string, look func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		html, err := inTurn(r.Context(), s, func() ([]byte, error) {
			found, err := look(r)
			if err != nil {
				return nil, err
			}
			return render(s.layouts[languageOf(r)][name], found)
		})
		if err != nil {
			s.fail(w, r, err)
		} else {
			send(w, http.StatusOK, html)
		}
	}
}

// showOrSave is [show] for a page whose table is also a download, which the parameter format asks for.
func showOrSave[T interface{ Sheet() export.Sheet }](s *Server, name string, find func(*http.Request) (T, error)) http.HandlerFunc {
	page := show(s, name, find)
	return func(w http.ResponseWriter, r *http.Request) {
		format := export.Format(r.FormValue("format"))
		if format != export.CSV && format != export.XLSX {
			page(w, r)
			return
		}
		var file bytes.Buffer
		found, err := inTurn(r.Context(), s, func() (T, error) { return find(r) })
		if err == nil {
			err = export.WriteSheet(&file, format, found.Sheet())
		}
		if err != nil {
			s.fail(w, r, err)
			return
		}
		w.Header().Set("Content-Type", format.MediaType())
		w.Header().Set("Content-Disposition", `attachment; filename="`+name+format.Extension()+`"`)
		_, _ = file.WriteTo(w) // The reader has left.
	}
}

// link leads to the same page with one parameter set, or dropped if its value is empty.
func link(r *http.Request, name, value string) string {
	query := r.URL.Query()
	if query.Set(name, value); value == "" {
		query.Del(name)
	}
	return "?" + query.Encode()
}

// downloads has the links to a page's table as files.
type downloads struct{ CSV, XLSX string }

func downloadsOf(r *http.Request) downloads {
	return downloads{link(r, "format", string(export.CSV)), link(r, "format", string(export.XLSX))}
}

// render makes the whole page before any of it is sent.
func render[T any](layout *template.Template, data T) ([]byte, error) {
	var html bytes.Buffer
	if err := layout.ExecuteTemplate(&html, "frame", data); err != nil {
		return nil, serverError{err}
	}
	return html.Bytes(), nil
}

func send(w http.ResponseWriter, status int, html []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Vary", "Accept-Language")
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(status)
	_, _ = w.Write(html) // The reader has left.
}

// serverError is an error of the server's own.
type serverError struct{ error }

// statusOf takes an error for the asker's unless it is the store's or the server's own.
func statusOf(err error) int {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	_, stops := errors.AsType[*fault.StopError](err)
	_, own := errors.AsType[serverError](err)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return http.StatusNotFound
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case stops:
		return http.StatusUnprocessableEntity
	case errors.Is(err, io.ErrUnexpectedEOF): // The asker has broken off.
		return http.StatusBadRequest
	case own || fault.IsInfrastructure(err):
		return http.StatusInternalServerError
	}
	return http.StatusBadRequest
}

func (s *Server) explain(err error) (status int, message string) {
	switch status = statusOf(err); status {
	case http.StatusRequestEntityTooLarge:
		return status, fmt.Sprintf("the request is too large; an upload may have %d MiB, as serve.max_upload_mib says", s.options.Serve.MaxUploadMiB)
	case http.StatusInternalServerError:
		s.options.Log.Error("a request failed", "error", err)
	}
	return status, err.Error()
}

// failure is what the error page shows.
type failure struct {
	Status  int
	Message string
	// Meanings lead to the same page for each municipality that an ambiguous name may mean.
	Meanings []crumb
}

func meanings(r *http.Request, err error) (links []crumb) {
	ambiguous, ok := errors.AsType[*registry.AmbiguousError](err)
	for i := 0; ok && r.Method == http.MethodGet && i < len(ambiguous.Bodies); i++ {
		b, target, query := ambiguous.Bodies[i], *r.URL, r.URL.Query()
		if r.PathValue("key") != "" {
			target.Path, target.RawPath = strings.Replace(target.Path, "/budgets/"+r.PathValue("key"), "/budgets/"+b.Key, 1), ""
		}
		for _, name := range []string{"with", "also", "municipality"} {
			if strings.TrimSpace(query.Get(name)) == ambiguous.Text {
				query.Set(name, b.Key)
			}
		}
		target.RawQuery = query.Encode()
		links = append(links, crumb{cmp.Or(b.AGS, b.ARS), b.Name, target.RequestURI(), ""})
	}
	return links
}

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	status, message := s.explain(err)
	shown := failure{status, message, meanings(r, err)}
	if html, err := render(s.layouts[languageOf(r)]["error"], shown); err != nil {
		http.Error(w, message, status)
	} else {
		send(w, status, html)
	}
}

// pageSize is how many items of a list a page shows.
const pageSize = 50

// paged is one page of a list, with the links to its neighbours.
type paged[T any] struct {
	Items          []T
	Total          int
	Previous, Next string
}

func number(r *http.Request, name string) int {
	n, _ := strconv.ParseUint(r.FormValue(name), 10, 31) // What is no number means the default.
	return int(n)
}

func pageOf[T any](r *http.Request, items []T, total int) paged[T] {
	p, offset := paged[T]{Items: items, Total: total}, number(r, "offset")
	if offset > 0 {
		p.Previous = link(r, "offset", strconv.Itoa(max(0, offset-pageSize)))
	}
	if offset+pageSize < total {
		p.Next = link(r, "offset", strconv.Itoa(offset+pageSize))
	}
	return p
}

func window[T any](r *http.Request, all []T) paged[T] {
	return pageOf(r, browse.Window(all, pageSize, number(r, "offset")), len(all))
}

func pathID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the number %q is %w", r.PathValue("id"), store.ErrNotFound)
	}
	return id, nil
}
