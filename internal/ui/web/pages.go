package web

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/flow/status"
	"beleg/internal/paper/page"
)

func (s *Server) routePages(mux *http.ServeMux) {
	for pattern, handler := range map[string]http.HandlerFunc{
		"/{$}":                               show(s, "overview", s.overview),
		"/coverage":                          show(s, "coverage", s.coverage),
		"/documents":                         show(s, "documents", s.documents),
		"/sources/{id}":                      show(s, "source", byID(s.library.Source)),
		"/documents/{document}":              show(s, "document", s.document),
		"/documents/{document}/matrix":       show(s, "matrix", s.matrix),
		"/documents/{document}/findings":     show(s, "findings", ofDocument(s, s.library.Findings)),
		"/documents/{document}/sections":     show(s, "sections", ofDocument(s, s.library.Sections)),
		"/documents/{document}/pages":        show(s, "sheet", s.sheet),
		"/documents/{document}/pictures/{n}": s.picture,
		"/v/{value}":                         show(s, "sheet", s.value),
		"/budgets/{key}":                     show(s, "budget", s.budget),
		"/documents/{document}/file":         s.file,
		"/budgets/{key}/figures":             showOrSave(s, "figures", s.townFigures),
		"/budgets/{key}/figures/{figure}":    show(s, "terms", s.terms),
		"/budgets/{key}/changes":             showOrSave(s, "changes", s.changes),
		"/budgets/{key}/investments":         showOrSave(s, "investments", s.investments),
		"/figures":                           showOrSave(s, "towns", s.towns),
		"/diff":                              showOrSave(s, "diff", s.diff),
		"/compare":                           showOrSave(s, "compare", s.compare),
		"/search":                            show(s, "search", s.search),
		"/operations":                        show(s, "operations", s.operations),
		"/packages":                          show(s, "packages", newestFirst(s.allPackages)),
		"/packages/{id}":                     show(s, "package", byID(s.data.Release.Package)),
		"/families/{family}":                 show(s, "family", s.family),
		"/cases/{id}":                        show(s, "case", byID(s.data.Cases.Get)),
		"/gates/{id}":                        show(s, "gate", byID(s.gate)),
		"/gates/{id}/pictures/{n}":           s.gatePicture,
		"/inbox":                             show(s, "inbox", s.inboxPage),
		"/inbox/{id}":                        show(s, "way", s.inboxWay),
		"/logbook":                           show(s, "logbook", newestFirst(s.wholeLogbook)),
		"/": func(w http.ResponseWriter, r *http.Request) {
			s.fail(w, r, fmt.Errorf("the page %s is %w", r.URL.Path, store.ErrNotFound))
		},
	} {
		mux.Handle("GET "+pattern, handler)
	}
}

func byID[T any](find func(context.Context, int64) (T, error)) func(*http.Request) (T, error) {
	return func(r *http.Request) (found T, err error) {
		id, err := pathID(r)
		if err != nil {
			return found, err
		}
		return find(r.Context(), id)
	}
}

func newestFirst[T any](list func(context.Context) ([]T, error)) func(*http.Request) (paged[T], error) {
	return func(r *http.Request) (paged[T], error) {
		all, err := list(r.Context())
		slices.Reverse(all)
		return window(r, all), err
	}
}

type overview struct {
	status.Status
	Filter         string
	Years          []int
	Municipalities paged[status.Coverage]
	Recent         []browse.Document
	Documents      int
}

func (s *Server) overview(r *http.Request) (o overview, err error) {
	const recent = 8
	if o.Status, err = s.recentStatus(r.Context()); err != nil {
		return o, err
	}
	o.Filter = strings.TrimSpace(r.FormValue("name"))
	filter := lexicon.Fold(o.Filter)
	o.Municipalities = window(r, slices.DeleteFunc(slices.Clone(o.Status.Municipalities), func(c status.Coverage) bool {
		return o.Filter != "" && !strings.Contains(lexicon.Fold(c.Name+c.AGS), filter)
	}))
	years := map[int][]string{}
	for _, m := range o.Municipalities.Items {
		maps.Copy(years, m.Years)
	}
	o.Years = slices.Sorted(maps.Keys(years))
	slices.Reverse(o.Years) // A phone has room for the first few.
	o.Recent, o.Documents, err = s.library.Documents(r.Context(), recent, 0)
	return o, err
}

func (s *Server) documents(r *http.Request) (paged[browse.Document], error) {
	documents, total, err := s.library.Documents(r.Context(), pageSize, number(r, "offset"))
	return pageOf(r, documents, total), err
}

// dossier adds the stages that a document's page shows.
type dossier struct {
	browse.Dossier
	Stages []stage
}

type stage struct{ Name, State string }

func (s *Server) document(r *http.Request) (d dossier, err error) {
	d.Dossier, err = s.library.Dossier(r.Context(), r.PathValue("document"))
	for _, name := range []string{"pages", "read", "check", "guard", "import", "sections"} {
		state := ""
		done := slices.ContainsFunc(d.Journal, func(e store.Entry) bool { return e.Stage == name && e.Outcome == store.Done })
		if d.State == browse.Open && d.Stage == name {
			state = browse.Open
		} else if done || d.Current && (d.State == string(store.Imported) || d.State == string(ingest.PartlyRead)) || name == "guard" && d.Current {
			state = string(store.Done)
		}
		d.Stages = append(d.Stages, stage{name, state})
	}
	return d, err
}

// part is a list that belongs to a document.
type part[T any] struct {
	browse.Document
	List paged[T]
}

func ofDocument[T any](s *Server, list func(context.Context, string) ([]T, error)) func(*http.Request) (part[T], error) {
	return func(r *http.Request) (part[T], error) {
		d, err := s.library.Dossier(r.Context(), r.PathValue("document"))
		if err != nil {
			return part[T]{}, err
		}
		all, err := list(r.Context(), d.SHA256)
		return part[T]{d.Document, window(r, all)}, err
	}
}

func (s *Server) matrix(r *http.Request) (part[browse.MatrixRow], error) {
	d, err := s.library.Dossier(r.Context(), r.PathValue("document"))
	if err != nil {
		return part[browse.MatrixRow]{}, err
	}
	rows, total, err := s.library.Matrix(r.Context(), d.SHA256, pageSize, number(r, "offset"))
	return part[browse.MatrixRow]{d.Document, pageOf(r, rows, total)}, err
}

// sheet is a page with what is chosen on it: a value with its sums, or a stretch of text.
type sheet struct {
	browse.Document
	Sheet browse.Sheet
	Proof *browse.Proof
	// Roles has "chosen", "term" or "total" by the id of a value.
	Roles map[string]string
	Spot  page.Box
	// Large shows the page across the whole window, and Zoom links to the other size.
	Large bool
	Zoom  string
}

// spotOf is the form of a box in a link.
const spotOf = "%d,%d,%d,%d"

func (s *Server) sheet(r *http.Request) (sheet, error) {
	p, err := s.sheetAt(r, r.PathValue("document"), number(r, "page"))
	if _, unread := fmt.Sscanf(r.FormValue("spot"), spotOf, &p.Spot.X0, &p.Spot.Y0, &p.Spot.X1, &p.Spot.Y1); unread != nil {
		p.Spot = page.Box{}
	}
	return p, err
}

func (s *Server) sheetAt(r *http.Request, document string, number int) (p sheet, err error) {
	ctx := r.Context()
	p.Large, p.Zoom = r.FormValue("large") != "", link(r, "large", "1")
	if p.Large {
		p.Zoom = link(r, "large", "")
	}
	d, err := s.library.Dossier(ctx, document)
	if p.Document = d.Document; err == nil {
		p.Sheet, err = s.library.Sheet(ctx, d.SHA256, number)
	}
	return p, err
}

func (s *Server) value(r *http.Request) (sheet, error) {
	proof, err := s.library.Proof(r.Context(), r.PathValue("value"))
	if err != nil {
		return sheet{}, err
	}
	p, err := s.sheetAt(r, proof.Document, proof.Page)
	p.Proof, p.Roles = &proof, map[string]string{}
	for _, sum := range proof.Sums {
		for _, term := range sum.Terms {
			p.Roles[term.ID] = "term"
		}
	}
	for _, sum := range proof.Sums {
		if sum.Total != nil {
			p.Roles[sum.Total.ID] = "total"
		}
	}
	p.Roles[proof.ID] = "chosen"
	return p, err
}

func (s *Server) picture(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(r.PathValue("n")) // No document has a page 0.
	png, err := s.library.Picture(r.Context(), r.PathValue("document"), n, r.FormValue("large") != "")
	s.sendPicture(w, r, png, err)
}

// file sends the PDF itself. A viewer opens it at the page that the link's fragment names.
func (s *Server) file(w http.ResponseWriter, r *http.Request) {
	content, err := s.library.File(r.Context(), r.PathValue("document"))
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "application/pdf")
	w.Header().Set("Cache-Control", "private, no-cache")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func (s *Server) sendPicture(w http.ResponseWriter, r *http.Request, png []byte, err error) {
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
	_, _ = w.Write(png) // The reader has left.
}

type search struct {
	Words, Municipality string
	Kind                section.Kind
	Kinds               []section.Kind
	Found               query.Found
	List                paged[query.Hit]
}

func (s *Server) search(r *http.Request) (search, error) {
	p := search{Words: strings.TrimSpace(r.FormValue("q")), Municipality: r.FormValue("municipality"), Kind: section.Kind(r.FormValue("kind")), Kinds: append(section.Kinds(), query.RowKind)}
	if p.Words == "" {
		return p, nil
	}
	found, err := s.data.Query.Search(r.Context(), query.Search{
		Selection: query.Selection{Municipalities: given(p.Municipality)}, Words: p.Words, Kinds: given(p.Kind), Limit: pageSize, Offset: number(r, "offset"),
	})
	p.List, p.Found = pageOf(r, found.Hits, found.Total), found
	return p, err
}

// given is a list of those values that are set.
func given[T comparable](values ...T) []T {
	if values = slices.DeleteFunc(values, func(v T) bool { return v == *new(T) }); len(values) == 0 {
		return nil
	}
	return values
}
