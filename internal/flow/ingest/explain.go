package ingest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
	"beleg/internal/paper/pdf"
)

// Explanation is a document's way through the stages of this build.
type Explanation struct {
	Document string         `json:"document"`
	Name     string         `json:"name"`
	Origins  []store.Origin `json:"origins,omitempty"`
	// Steps ends with the first stage that lacks a result, because later keys depend on that.
	Steps []Step `json:"steps"`
}

// Step is one key with what went into it and what came out.
type Step struct {
	Stage string   `json:"stage"`
	Key   task.Key `json:"key"`
	// Recipe is the text whose sha256 is the key.
	Recipe string      `json:"recipe"`
	Done   bool        `json:"done"`
	Digest blob.Digest `json:"digest,omitempty"`
	Node   string      `json:"node,omitempty"`
	MadeAt store.Time  `json:"made_at,omitempty"`
	// Recomputed is the digest of a second computation, if one was asked for.
	Recomputed blob.Digest `json:"recomputed,omitempty"`

	task task.Task
}

// Differs reports whether the same key has given other bytes.
func (s Step) Differs() bool { return s.Recomputed != "" && s.Recomputed != s.Digest }

// FindDocument takes a stored PDF's path, or the first digits of its sha256.
func FindDocument(ctx context.Context, tx Tx, name string) (string, error) {
	const fewestDigits = 6
	prefix := strings.ToLower(name)
	if content, err := pdf.ReadFile(name); err == nil {
		prefix = string(blob.Sum(content))
	} else if len(prefix) < fewestDigits || strings.Trim(prefix, "0123456789abcdef") != "" {
		return "", fmt.Errorf("it is neither a readable file nor %d or more digits of a sha256: %w", fewestDigits, errors.Unwrap(err))
	}
	return tx.FindDocument(ctx, prefix)
}

// FindDocuments takes paths of stored PDFs, or the first digits of their sha256.
func FindDocuments(ctx context.Context, tx Tx, names []string) (documents []string, err error) {
	documents = make([]string, len(names))
	for i, name := range names {
		if documents[i], err = FindDocument(ctx, tx, name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return documents, nil
}

// Explain takes a stored PDF's path, or the first digits of its sha256.
func (d *Data) Explain(ctx context.Context, name string) (Explanation, error) {
	return store.Get(ctx, d.db, func(tx Tx) (e Explanation, err error) {
		if e.Document, err = FindDocument(ctx, tx, name); err != nil {
			return e, err
		}
		p, err := d.PlanIn(ctx, tx, e.Document)
		if err != nil {
			return e, err
		}
		e.Name = p.Document.Name
		for _, t := range append(p.passed, p.Open...) {
			r, done := p.Results[t.Key()]
			e.Steps = append(e.Steps, Step{
				Stage: t.Stage, Key: t.Key(), Recipe: t.Recipe(), Done: done, Digest: blob.Digest(r.Digest), Node: r.Node, MadeAt: r.MadeAt, task: t,
			})
		}
		e.Origins, err = tx.Origins(ctx, e.Document)
		return e, err
	})
}

// Recompute computes each stored artifact again from its stored inputs, and sets Recomputed. It changes
// nothing but the journal, so a difference shows at the stage that causes it and at no later one.
func (d *Data) Recompute(ctx context.Context, e Explanation, options runner.Options) error {
	cores, err := d.Children(options)
	if err != nil {
		return err
	}
	defer cores.Close()
	for i := range e.Steps {
		step, started := &e.Steps[i], d.now()
		if step.Digest == "" || stageNamed(d.Stages, step.Stage).Compute == nil {
			continue
		}
		answer, err := cores.Compute(ctx, step.task)
		if err != nil {
			return fmt.Errorf("recompute %s: %w", step.Stage, err)
		}
		step.Recomputed = blob.Sum(answer.Artifact)
		entry := store.Entry{
			At: store.At(d.now()), Node: runner.Hostname(), Subject: e.Document, Stage: step.Stage, Key: string(step.Key),
			Outcome: store.Confirmed, Millis: d.now().Sub(started).Milliseconds(),
		}
		if step.Differs() {
			entry.Outcome, entry.Message = store.Differed, fmt.Sprintf("stored %s, recomputed %s", step.Digest, step.Recomputed)
		}
		if err := d.db.Update(ctx, func(tx Tx) error { return tx.AddEntry(ctx, entry) }); err != nil {
			return err
		}
	}
	return nil
}
