package store

import (
	"context"

	"beleg/internal/budget"
)

// Covered is a body with budget years for which a document has current values.
type Covered struct {
	Body  Body
	Years budget.Years
	// IsPlan tells the body's own plan or Nachtrag from a Jahresabschluss or an enterprise's plan.
	IsPlan     bool
	PartlyRead bool
}

// Coverage lists what has been imported.
func (t Tx) Coverage(ctx context.Context) ([]Covered, error) {
	return all(ctx, t, "coverage", func(c *Covered) []any {
		return []any{&c.Body.Key, &c.Body.Name, &c.Body.AGS, &c.Body.ARS, &c.Years.First, &c.Years.Last, &c.IsPlan, &c.PartlyRead}
	})
}

// PartlyReadDocument is a current one with one of its bodies.
type PartlyReadDocument struct{ SHA256, Name, Family, BodyKey, ARS string }

// PartlyReadDocuments lists them by name.
func (t Tx) PartlyReadDocuments(ctx context.Context) ([]PartlyReadDocument, error) {
	return all(ctx, t, "partlyReadDocuments", func(d *PartlyReadDocument) []any { return []any{&d.SHA256, &d.Name, &d.Family, &d.BodyKey, &d.ARS} })
}

// SourceOwner says whose budget a source is to yield.
type SourceOwner struct {
	Source int64
	// Body is a name or a key. Year is 0 for any.
	Body string
	Year int
	// Pending is set until it has been synced and its files have been read.
	Pending bool
	// Cases has the numbers of its files' cases.
	Cases []int64
}

// SourceOwners lists the sources that name a body.
func (t Tx) SourceOwners(ctx context.Context) ([]SourceOwner, error) {
	queued, err := t.QueuedSources(ctx)
	if err != nil {
		return nil, err
	}
	var source, trouble int64
	if err := t.each(ctx, "sourcesWithQueuedFiles", nil, []any{&source}, func() error { queued[source] = true; return nil }); err != nil {
		return nil, err
	}
	cases := map[int64][]int64{}
	if err := t.each(ctx, "casesOfSources", nil, []any{&trouble, &source}, func() error { cases[source] = append(cases[source], trouble); return nil }); err != nil {
		return nil, err
	}
	owners, err := all(ctx, t, "sourceOwners", func(o *SourceOwner) []any { return []any{&o.Source, &o.Body, &o.Year, &o.Pending} })
	for i, o := range owners {
		owners[i].Pending, owners[i].Cases = o.Pending || queued[o.Source], cases[o.Source]
	}
	return owners, err
}

// TextTotals sums up the sections of the current documents.
type TextTotals struct {
	Documents int `json:"documents"`
	// Missing counts the imported documents whose sections are not stored.
	Missing     int `json:"missing"`
	Sections    int `json:"sections"`
	Characters  int `json:"characters_of_text"`
	InSections  int `json:"characters_in_sections"`
	Units       int `json:"units"`
	Undescribed int `json:"units_without_description"`
}

// TextTotals adds them up.
func (t Tx) TextTotals(ctx context.Context) (s TextTotals, err error) {
	fields := []any{&s.Documents, &s.Missing, &s.Sections, &s.Characters, &s.InSections, &s.Units, &s.Undescribed}
	err = t.each(ctx, "textTotals", nil, fields, func() error { return nil })
	return s, err
}

// Retrying is a job that has failed and has attempts left.
type Retrying struct {
	// Name is its document's, or its source's URL.
	Name     string `json:"name"`
	Stage    string `json:"stage"`
	Failures int    `json:"failures"`
	Error    string `json:"error"`
	Due      Time   `json:"due"`
}

// RetryingSubjects lists them, the one that is due first.
func (t Tx) RetryingSubjects(ctx context.Context) ([]Retrying, error) {
	return all(ctx, t, "retryingSubjects", func(r *Retrying) []any { return []any{&r.Name, &r.Stage, &r.Failures, &r.Error, &r.Due} })
}
