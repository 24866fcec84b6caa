package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/flow/inbox"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/ui/export"
)

func (s *Server) routeReview(mux *http.ServeMux) {
	mux.HandleFunc("GET /inbox/{id}/pictures/{n}", func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.PathValue("n")) // No document has a page 0.
		png, err := inTurn(r.Context(), s, func() ([]byte, error) { return s.operator.Picture(r.Context(), r.PathValue("id"), n) })
		s.sendPicture(w, r, png, err)
	})
	mux.HandleFunc("GET /inbox/{id}/original", func(w http.ResponseWriter, r *http.Request) {
		content, extension, err := s.operator.Original(r.Context(), r.PathValue("id"))
		s.sendFile(w, r, r.PathValue("id")+extension, "application/octet-stream", content, err)
	})
	mux.HandleFunc("GET /inbox/register", s.downloadRegister)
	for pattern, next := range map[string]func(*http.Request) (string, error){
		"GET /inbox/next":         func(r *http.Request) (string, error) { return s.nextInReview(r.Context(), r.FormValue("after")) },
		"POST /inbox/{id}/review": s.review,
		"POST /inbox/{id}/split":  s.resplit,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if to, err := next(r); err != nil {
				s.fail(w, r, err)
			} else {
				http.Redirect(w, r, to, http.StatusSeeOther)
			}
		})
	}
}

func (s *Server) sendFile(w http.ResponseWriter, r *http.Request, name, media string, content []byte, err error) {
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", media)
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(content) // The reader has left.
}

func (s *Server) downloadRegister(w http.ResponseWriter, r *http.Request) {
	format := export.Format(cmp.Or(r.FormValue("format"), string(export.CSV)))
	selection := inbox.Selection{Period: r.FormValue("period")}
	state := inbox.State(cmp.Or(r.FormValue("state"), string(inbox.Final)))
	if state != "all" {
		selection.States = []inbox.State{state}
	}
	if !slices.Contains(export.InvoiceFormats(), format) || state != "all" && !slices.Contains(inbox.States, state) {
		s.fail(w, r, fmt.Errorf("give one of %v as format, and all or one of %v as state", export.InvoiceFormats(), inbox.States))
		return
	}
	var file bytes.Buffer
	bookings, _, err := s.operator.Register(r.Context(), selection)
	if err == nil {
		err = export.Invoices(&file, format, bookings)
	}
	s.sendFile(w, r, "invoices"+format.Extension(), format.MediaType(), file.Bytes(), err)
}

func (s *Server) nextInReview(ctx context.Context, after string) (string, error) {
	id, err := s.operator.NextInReview(ctx, after)
	if id == "" {
		return "/inbox", err
	}
	return "/inbox/" + id, err
}

func (s *Server) inboxDecision(d Decision) inbox.Decision {
	return inbox.Decision{By: s.decision(d).By, Reason: d.Reason}
}

func (s *Server) decisionIn(r *http.Request) inbox.Decision {
	return s.inboxDecision(Decision{r.FormValue("by"), r.FormValue("reason")})
}

// review takes the form with the fields. Each comes as "field.NAME", and as it was shown as "was.NAME".
func (s *Server) review(r *http.Request) (string, error) {
	ctx, id, by, do := r.Context(), r.PathValue("id"), s.decisionIn(r), r.FormValue("do")
	if do == "dismiss" {
		if err := s.operator.Dismiss(ctx, id, by); err != nil {
			return "", err
		}
		return s.nextInReview(ctx, id)
	}
	values := map[string]string{}
	for key := range r.PostForm {
		if name, is := strings.CutPrefix(key, "field."); is && strings.TrimSpace(r.PostFormValue(key)) != r.PostFormValue("was."+name) {
			values[name] = r.PostFormValue(key)
		}
	}
	stay := do != "release"
	if len(values) > 0 {
		d, err := s.operator.Correct(ctx, id, values, by)
		if err != nil {
			return "", err
		}
		stay = stay || d.ObjectsBeyond(r.FormValue("seen")) // A slip of the finger must not go through unseen.
	}
	if stay {
		return "/inbox/" + url.PathEscape(id), nil
	}
	if err := s.operator.Release(ctx, id, by); err != nil {
		return "", err
	}
	return s.nextInReview(ctx, id)
}

// resplit takes the form with the pages. "page.N" is the kind of a document that begins there, and "join" the pages of one document.
func (s *Server) resplit(r *http.Request) (string, error) {
	by := s.decisionIn(r)
	kinds, first, last := map[int]string{}, number(r, "first"), number(r, "last")
	for key := range r.PostForm {
		if n, err := strconv.Atoi(strings.TrimPrefix(key, "page.")); err == nil && r.PostFormValue(key) != "" {
			kinds[n] = r.PostFormValue(key)
		}
	}
	var parts []classify.Part
	if joined := r.FormValue("join"); joined != "" {
		p := classify.Part{}
		if _, err := fmt.Sscan(joined, &p.First, &p.Last, &p.Kind); err != nil {
			return "", errors.New("give the first page, the last and the kind to join")
		}
		if p.First == first {
			p.Kind = cmp.Or(kinds[first], p.Kind)
		}
		parts, kinds = []classify.Part{p}, nil
	}
	for i, n := range slices.Sorted(maps.Keys(kinds)) {
		if parts = append(parts, classify.Part{First: n, Last: last, Kind: kinds[n]}); i > 0 {
			parts[i-1].Last = n - 1
		}
	}
	made, err := s.operator.Resplit(r.Context(), r.PathValue("id"), parts, by)
	if err != nil {
		return "", err
	}
	return "/inbox/" + made[0].ID, nil
}

func (a api) routeReview() {
	post(a, "/inbox/{id}/correct", "Correct fields of an inbox document in review", func(ctx context.Context, in *struct {
		ID   string `path:"id"`
		Body struct {
			Decision
			Fields map[string]string `json:"fields" doc:"An empty value removes its field"`
		}
	}) (inbox.Document, error) {
		return a.operator.Correct(ctx, in.ID, in.Body.Fields, a.inboxDecision(in.Body.Decision))
	})
}

// wayPage is a document with its pages beside its fields.
type wayPage struct {
	inbox.Sheet
	Fields []wayField
}

type wayField struct {
	Name string
	form.Field
	// Frame is around its box, as x, y, width and height.
	Frame [4]float64
}

func (s *Server) inboxWay(r *http.Request) (p wayPage, err error) {
	if p.Sheet, err = s.operator.Sheet(r.Context(), r.PathValue("id")); err != nil || p.Record == nil {
		return p, err
	}
	const gap = 2
	for _, name := range p.Editable {
		f := p.Record.Fields[name]
		if f.Value != "" || p.State == inbox.Review {
			p.Fields = append(p.Fields, wayField{name, f, [4]float64{f.Box[0] - gap, f.Box[1] - gap/2, f.Box[2] - f.Box[0] + 2*gap, f.Box[3] - f.Box[1] + gap}})
		}
	}
	return p, nil
}
