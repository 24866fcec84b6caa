package fetch

import (
	"context"
	"errors"
	"slices"
	"time"

	"beleg/internal/ext/fetch/links"
)

// sinceOverlap covers a server whose clock is wrong or that ignores time zones.
const sinceOverlap = 24 * time.Hour

// paperList is what is known of one body's papers.
type paperList struct {
	// Since is the start of the last complete pass.
	Since time.Time
	// Resume is the next page of an interrupted pass, which began at Started.
	Resume  string
	Started time.Time
	Files   []attachment
}

// oparl goes on from a System, a Body, a Paper, or a list of bodies or papers.
func (r *run) oparl(ctx context.Context, s step, data []byte) error {
	o, err := parseObject(s.url.String(), data)
	switch {
	case err != nil:
		return err
	case o.Deleted:
		return gapf(Gone, s.url.String(), "the OParl object was deleted")
	case o.class() == "System":
		list, err := s.follow(o.Body)
		if err != nil {
			return err
		}
		return r.bodies(ctx, list)
	case o.class() == "Body":
		return r.body(ctx, s, o)
	case o.class() == "Paper":
		r.takeAttachments(ctx, s, o.attachments())
		return nil
	case len(o.Data) > 0 && o.Data[0].class() == "Body":
		return r.bodies(ctx, s)
	case o.Data != nil && (len(o.Data) == 0 || o.Data[0].class() == "Paper"):
		return r.papers(ctx, s)
	}
	return gapf(BadOParl, s.url.String(), "the answer is JSON, but no OParl System, Body, Paper or list of bodies or papers")
}

func (r *run) bodies(ctx context.Context, list step) error {
	_, err := r.walk(ctx, list, func(at step, o object) {
		if !o.Deleted {
			r.note(list.url.String(), r.body(ctx, at, o))
		}
	})
	return err
}

func (r *run) body(ctx context.Context, s step, body object) error {
	if body.Paper == "" {
		return gapf(BadOParl, s.url.String(), "the body %q has no list of papers", body.Name)
	}
	s.ags = body.ags()
	list, err := s.follow(body.Paper)
	if err != nil {
		return err
	}
	return r.papers(ctx, list)
}

// papers asks for what changed since the last pass, and then takes every known
// budget file, so that one that failed is tried again though its paper is old.
func (r *run) papers(ctx context.Context, list step) error {
	key := "oparl:" + list.url.String()
	state, err := load[paperList](ctx, r, key)
	if err != nil {
		return err
	}
	start, err := list.follow(state.Resume)
	if err != nil { // nothing to resume
		start, state.Started = since(list, state.Since), r.opts.Clock.Now()
	}
	start.before = list.before
	state.Resume, err = r.walk(ctx, start, func(at step, paper object) {
		if files := paper.attachments(); len(files) > 0 || len(state.Files) > 0 {
			r.report.Withdrawn = append(r.report.Withdrawn, state.update(at, paper.ID, files)...)
		}
	})
	if err == nil {
		state.Since = state.Started
	} else if gap, ok := errors.AsType[*Gap](err); ok && gap.Reason != LimitReached {
		state.Resume = "" // the page's link may have expired
	}
	r.note(list.url.String(), err)
	r.takeAttachments(ctx, list, state.Files)
	return save(ctx, r, key, state)
}

func since(list step, t time.Time) step {
	if t.IsZero() {
		return list
	}
	u, query := *list.url, list.url.Query()
	query.Set("modified_since", t.Add(-sinceOverlap).UTC().Format("2006-01-02T15:04:05-07:00"))
	u.RawQuery = query.Encode()
	list.url = &u
	return list
}

// update replaces the files of a paper and returns the URLs that it no longer has.
func (l *paperList) update(at step, paper string, files []attachment) (withdrawn []string) {
	for i, f := range files {
		if u, err := links.Resolve(at.url, f.URL); err == nil {
			files[i].URL = u.String()
		}
	}
	l.Files = slices.DeleteFunc(l.Files, func(old attachment) bool {
		kept := slices.ContainsFunc(files, func(f attachment) bool { return f.URL == old.URL })
		if old.Paper == paper && paper != "" && !kept {
			withdrawn = append(withdrawn, old.URL)
			return true
		}
		return old.Paper == paper && kept
	})
	l.Files = append(l.Files, files...)
	return withdrawn
}

// walk calls each for the objects of a list. If it fails, it returns the page it stopped at.
func (r *run) walk(ctx context.Context, page step, each func(at step, o object)) (string, error) {
	before, seen := page.before, map[string]bool{}
	for url := page.url.String(); !seen[url]; url = page.url.String() {
		if r.listPages++; r.listPages > r.source.MaxListPages {
			return url, gapf(LimitReached, url, "the lists have more than %d pages; the next sync goes on from here", r.source.MaxListPages)
		}
		seen[url] = true
		o, at, err := r.listPage(ctx, page)
		if err != nil {
			return url, err
		}
		for _, item := range o.Data {
			each(at, item)
		}
		if o.Links.Next == "" {
			return "", nil
		}
		if page, err = at.follow(o.Links.Next); err != nil {
			return url, err
		}
		page.before = before
	}
	return "", gapf(BadOParl, page.url.String(), "the list's pages run in a circle")
}

func (r *run) listPage(ctx context.Context, s step) (object, step, error) {
	resp, at, err := r.get(ctx, s, record{})
	if err != nil {
		return object{}, at, err
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := readAll(s.url.String(), resp.Body, maxJSON)
	if err != nil {
		return object{}, at, err
	}
	o, err := parseObject(s.url.String(), data)
	if err == nil && o.Data == nil {
		err = gapf(BadOParl, s.url.String(), "the answer is no OParl list: it has no data")
	}
	return o, at, err
}

func (r *run) takeAttachments(ctx context.Context, list step, files []attachment) {
	for i, f := range files {
		if ctx.Err() != nil {
			return
		}
		failures := r.failures()
		r.note(f.URL, r.takeAttachment(ctx, list, f))
		files[i].Done = r.failures() == failures
	}
}

// takeAttachment does not ask again for a file whose paper is unchanged: OParl
// servers need not answer conditional requests.
func (r *run) takeAttachment(ctx context.Context, list step, f attachment) error {
	s, err := list.follow(f.URL)
	if err != nil {
		return err
	}
	if s.title = f.Title; f.Paper != "" && f.Paper != list.url.String() {
		s.before = append(s.before, printable(f.Paper))
	}
	if f.Done {
		known, err := load[record](ctx, r, s.url.String())
		if err != nil {
			return err
		}
		if len(known.Contents) > 0 {
			return r.handUnchanged(s, known)
		}
	}
	if r.files++; r.files > r.source.MaxFiles {
		return gapf(LimitReached, f.URL, "left at the limit of %d files; the next sync goes on from here", r.source.MaxFiles)
	}
	v, err := r.visit(ctx, s)
	if err == nil && v.Kind != kindPDF && v.Kind != kindZIP {
		return notPDF(f.URL, v.Kind)
	}
	return err
}
