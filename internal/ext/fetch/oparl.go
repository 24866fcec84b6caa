package fetch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/fetch/links"
)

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
		list, err := s.follow(string(o.Body))
		if err != nil {
			return err
		}
		return r.bodies(ctx, list)
	case o.class() == "Body":
		return r.body(ctx, s, o)
	case o.class() == "Paper":
		r.takeAttachments(ctx, s, o.attachments())
		return nil
	case o.listClass() == "Body":
		return r.bodies(ctx, s)
	case o.listClass() == "Paper":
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
	list, err := s.follow(string(body.Paper))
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
	starts := filtered(list, state.Since)
	if resumed, err := list.follow(state.Resume); err != nil { // nothing to resume
		state.Started = r.opts.Clock.Now()
	} else if resumed.before = list.before; filterOf(resumed) == "" {
		starts = []step{resumed}
	} else {
		starts = []step{resumed, list}
	}
	for _, start := range starts {
		state.Resume, err = r.walk(ctx, start, func(at step, paper object) {
			if files := paper.attachments(); len(files) > 0 || len(state.Files) > 0 {
				r.report.Withdrawn = append(r.report.Withdrawn, state.update(at, string(paper.ID), files)...)
			}
		})
		if !filterMayBeAtFault(err) {
			break
		}
	}
	if err == nil {
		state.Since = state.Started
	} else if gap, ok := errors.AsType[*Gap](err); ok && gap.Reason != LimitReached {
		state.Resume = "" // the page's link may have expired
	}
	r.note(list.url.String(), err)
	r.takeAttachments(ctx, list, state.Files)
	return save(ctx, r, key, state)
}

// update replaces the files of a paper and returns the URLs that it no longer has.
// A paper may be listed though it has not changed, so its files are asked for again only if their stamps say so.
func (l *paperList) update(at step, paper string, files []attachment) (withdrawn []string) {
	for i, f := range files {
		if u, err := links.Resolve(at.url, f.URL); err == nil {
			files[i].URL = u.String()
		}
		files[i].Done = f.Stamp != "" && slices.ContainsFunc(l.Files, func(old attachment) bool {
			return old.Done && old.URL == files[i].URL && old.Stamp == f.Stamp
		})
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

func (r *run) takeAttachments(ctx context.Context, list step, files []attachment) {
	for i, f := range files {
		if ctx.Err() != nil {
			return
		}
		failures := r.failures()
		r.note(f.URL, r.takeAttachment(ctx, list, f))
		files[i].Done = f.Skip == "" && r.failures() == failures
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
	if f.Skip != "" {
		r.skip(s, f.Skip)
		return nil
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
	err = r.takeOParlFile(ctx, s)
	if _, failed := errors.AsType[*Gap](err); failed && strings.Contains(s.url.Path, "//") {
		mended := *s.url
		mended.Path, mended.RawPath = strings.ReplaceAll(mended.Path, "//", "/"), strings.ReplaceAll(mended.RawPath, "//", "/")
		s.target = &mended
		return r.takeOParlFile(ctx, s)
	}
	return err
}

// takeOParlFile fetches a file, or the File object that a paper has named in its place and then the file.
func (r *run) takeOParlFile(ctx context.Context, s step) error {
	v, err := r.visit(ctx, s)
	if err == nil && v.Kind == kindJSON {
		o, _ := parseObject(v.Final, v.json) // What is no File has no URL.
		if file, unlinked := v.at.follow(o.fileURL()); unlinked == nil {
			s.target, s.inside = file.url, file.inside
			v, err = r.visit(ctx, s)
		}
	}
	if err == nil && v.Kind != kindPDF && v.Kind != kindZIP {
		return notPDF(s.url.String(), v.Kind)
	}
	return err
}
