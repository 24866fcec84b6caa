package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/task"
	"beleg/internal/paper/pdf"
)

// Request says how files are to be taken through the stages. It is stored, and so has no password.
type Request struct {
	Engine pdf.Engine
	// Overrides are added to those that a document has from earlier runs, unless Forget is set.
	Overrides store.Overrides
	Forget    bool
	// Refresh downloads files again, even if their server says that they are unchanged.
	Refresh bool
}

// Settings is the sum of the requests for one document.
type Settings struct {
	Engine    pdf.Engine
	Overrides store.Overrides
	// Listed and Year are what Source says of its files. A person's override outranks them.
	Listed  string
	Year    int
	Source  int64
	Readers readers `json:",omitzero"`
	// Depth counts the PDFs that it was last found within.
	Depth int `json:",omitempty"`
}

// SettingsOf gives what has been asked for a document.
func SettingsOf(document store.Document) (Settings, error) {
	w := Settings{Engine: pdf.Auto, Overrides: document.Overrides}
	if document.Request == "" {
		return w, nil
	}
	err := json.Unmarshal([]byte(document.Request), &w)
	return w, err
}

// submission is a raw file whose blob has been written.
type submission struct {
	sha256, name string
	request      Request
	// source is zero for a local file.
	source store.Source
	keeper string
	depth  int
}

func (w *Settings) add(s submission) {
	if s.request.Forget {
		*w = Settings{Engine: w.Engine}
	}
	given, o := s.request.Overrides, &w.Overrides
	w.Engine, w.Depth = cmp.Or(s.request.Engine, w.Engine), s.depth
	o.Municipality, o.Edition, o.Profile = cmp.Or(given.Municipality, o.Municipality), cmp.Or(given.Edition, o.Edition), cmp.Or(given.Profile, o.Profile)
	// Of two sources that offer one file the first keeps the say, or each sync would import it anew.
	if s.source.ID != 0 && (w.Listed == "" || w.Source == s.source.ID) {
		w.Listed, w.Year, w.Source = s.source.Municipality, s.source.Year, s.source.ID
	}
}

// submit records a document with what is asked of it, and queues whatever it lacks.
func (d *Data) submit(ctx context.Context, tx Tx, s submission) error {
	if err := tx.AddDocument(ctx, s.sha256, s.name); err != nil {
		return err
	}
	document, err := tx.Document(ctx, s.sha256)
	if err != nil {
		return err
	}
	w, err := SettingsOf(document)
	if err != nil {
		return err
	}
	troubles, err := tx.TroublesOf(ctx, s.sha256)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(troubles, isStop) {
		w.Overrides = document.Overrides // Those that led to a STOP do not stay.
	}
	w.add(s)
	if find := d.readers.Load(); find != nil {
		w.Readers = (*find)()
	}
	encoded, err := json.Marshal(w)
	if err != nil {
		return err
	}
	if err := tx.SetRequest(ctx, s.sha256, string(encoded)); err != nil {
		return err
	}
	// A partly read document keeps its case, and so its number, until another reading ends it.
	if !slices.ContainsFunc(troubles, IsPartlyRead) {
		if err := tx.ClearTroubles(ctx, s.sha256); err != nil {
			return err
		}
	}
	return d.Advance(ctx, tx, s.sha256, task.Queueing{Keeper: s.keeper, Afresh: true})
}

// refusal is a file or URL that could not even be queued.
type refusal struct{ error }

// enter queues a file or URL and returns its subject. An error that concerns only that one is a [refusal].
func (d *Data) enter(ctx context.Context, file File, request Request, keeper string) (subject string, err error) {
	if file.Err == nil && isURL(file.Path) {
		source, err := NewSource(file.Path)
		if err != nil {
			return "", refusal{err}
		}
		err = d.db.Update(ctx, func(tx Tx) (err error) {
			if source, err = tx.AddSource(ctx, source); err != nil {
				return err
			}
			return d.QueueFetch(ctx, tx, source, request, keeper)
		})
		return store.SourceSubject(source.ID), err
	}
	var content []byte
	if err = file.Err; err == nil {
		content, err = pdf.ReadFile(file.Path)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return "", refusal{err}
	}
	digest, err := d.blobs.Put(ctx, blob.Raw, content)
	if err != nil {
		return "", err
	}
	s := submission{sha256: string(digest), name: filepath.Base(file.Path), request: request, keeper: keeper}
	return s.sha256, d.db.Update(ctx, func(tx Tx) error { return d.submit(ctx, tx, s) })
}
