package inbox

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
)

// Record is the result for a document, under the configured names. Targets get it.
type Record struct {
	ID string `json:"id"`
	// Name and Source are the dropped file's. The page numbers of the part and of the fields are its too.
	Name       string `json:"name"`
	Source     string `json:"source"`
	Classifier string `json:"classifier"`
	classify.Part
	Engine config.Engine `json:"engine"`
	// Title and Date are for a document management system.
	Title string `json:"title"`
	Date  string `json:"date,omitempty"`
	form.Result
}

// analysis is the JSON beside a document: its record, and what the engine said in its own form.
type analysis struct {
	Record
	Raw json.RawMessage `json:"raw"`
}

func recordKey(id string) string { return "record " + id }

func (in *Inbox) analyse(ctx context.Context, d Document) (effect, error) {
	m, err := in.modelFor(ctx, d.Classifier, d.Kind)
	if m.Engine == "" || err != nil { // Another runner had other settings.
		return park, err
	}
	s := in.sourceFileOf(d)
	if m.Engine == config.EngineBudget {
		if wait, err := in.awaitImport(ctx, d, s); wait != nil || err != nil {
			return wait, err
		}
	}
	a, reused, err := in.read(ctx, d, m, s)
	if err != nil {
		return nil, err
	}
	encoded, err := a.encode()
	if err != nil {
		return nil, err
	}
	if err := in.keep(ctx, d.Source, recordKey(d.ID), encoded); err != nil {
		return nil, err
	}
	if hasMismatch(a.Result) && !d.Disputed {
		return dispute(a.Findings), nil
	}
	if err := in.file(ctx, d, s, analysisFolder); err != nil {
		return nil, err
	}
	if err := in.area.Remove(ctx, d.sortedPath()); err != nil {
		return nil, err
	}
	entry := store.Entry{Outcome: store.Done, Pages: d.Last - d.First + 1, Message: fmt.Sprintf("fields: %d, findings: %d", len(a.Fields), len(a.Findings))}
	if reused {
		entry.Outcome = outcomeReused
	}
	return func(tx Tx, d *Document) (store.Entry, error) { return entry, in.dispatch(ctx, tx, d) }, nil
}

func hasMismatch(r form.Result) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.Fields)), func(f form.Field) bool { return f.Status == form.Mismatch })
}

// dispute keeps a document from its targets until a person has seen its findings.
func dispute(findings []form.Finding) effect {
	var reasons []string
	for _, f := range findings {
		reasons = append(reasons, f.Field+": "+f.Message)
	}
	return func(_ Tx, d *Document) (store.Entry, error) {
		d.State, d.Disputed, d.Reason = Review, true, strings.Join(reasons, "; ")
		return store.Entry{Outcome: store.Outcome(Review), Message: d.Reason}, nil
	}
}

// read keys an analysis on the dropped file and the pages, since the bytes of a cut PDF differ from run to run.
func (in *Inbox) read(ctx context.Context, d Document, m model, s *sourceFile) (a analysis, reused bool, err error) {
	words, err := s.survey(ctx)
	if err != nil {
		return a, false, err
	}
	e := in.engineFor(d, m, s)
	key := fmt.Sprintf("analysis %d-%d %s %s", d.First, d.Last, m.Engine, e.identity)
	err = in.hold(ctx, subjectOf(d.Source)+" "+key, func(ctx context.Context, _ held) (err error) {
		a.Raw, reused, err = in.once(ctx, d.Source, key, func() ([]byte, error) { return e.run(ctx) })
		return err
	})
	if err != nil {
		return a, false, err
	}
	result, err := e.interpret(a.Raw)
	if err != nil {
		return a, false, err
	}
	if e.foreign && builtIn[d.Kind] == config.EngineInvoice {
		result = invoice.Prove(result, m.Map, form.Lay(words.Pages[d.First-1:d.Last]))
	}
	result.Notes = append(result.Notes, words.Notes...)
	a.Record = Record{ID: d.ID, Name: d.Name, Source: d.Source, Classifier: d.Classifier, Part: d.Part, Engine: m.Engine, Title: d.Name, Result: result.Renamed(m.Map)}
	if number := result.Fields[invoice.Number].Value; number != "" {
		a.Title = d.Kind + " " + number
	} else if d.Last-d.First+1 < len(words.Pages) {
		a.Title += ", page " + d.Pages()
	}
	if date := result.Fields[invoice.Date].Value; isDay(date) {
		a.Date = date
	}
	return a, reused, nil
}

// analysisOf makes a document's JSON again if it has been lost from the blobs.
func (in *Inbox) analysisOf(ctx context.Context, d Document, s *sourceFile) ([]byte, error) {
	encoded, _, err := in.once(ctx, d.Source, recordKey(d.ID), func() ([]byte, error) {
		m, err := in.modelFor(ctx, d.Classifier, d.Kind)
		if err != nil {
			return nil, err
		} else if m.Engine == "" {
			return nil, lasting("its record is lost, and there is no model for %s/%s", d.Classifier, d.Kind)
		}
		a, _, err := in.read(ctx, d, m, s)
		if err != nil {
			return nil, err
		}
		return a.encode()
	})
	return encoded, err
}

func (a analysis) encode() ([]byte, error) {
	encoded, err := json.MarshalIndent(a, "", "  ")
	return append(encoded, '\n'), err
}

func isDay(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// file writes a document and then its JSON, so that who finds the JSON finds both.
func (in *Inbox) file(ctx context.Context, d Document, s *sourceFile, folder string) error {
	encoded, err := in.analysisOf(ctx, d, s)
	if err != nil {
		return err
	}
	content, err := s.pdf(ctx, d.Part)
	if err != nil {
		return err
	}
	if err := in.area.Write(ctx, d.pathIn(folder, ".pdf"), content, nil); err != nil {
		return err
	}
	return in.area.Write(ctx, d.pathIn(folder, ".json"), encoded, nil)
}
