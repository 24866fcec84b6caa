package export

import (
	"encoding/json"
	"io"

	"beleg/internal/budget"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/summary"
)

// Source names the file that a document was read from, and the reading.
type Source struct {
	File string `json:"file"`
	// Document and Reading are sha256 digests.
	Document string `json:"document"`
	Reading  string `json:"reading"`
}

// unit names its parent by code, as the values table does.
type unit struct {
	Code   string `json:"code"`
	Name   string `json:"name"`
	Level  string `json:"level"`
	Parent string `json:"parent"`
	Part   int    `json:"part"`
	Page   int    `json:"page"`
}

// finding hides the indexes into the proof's sums, which the output does not have.
type finding struct {
	budget.Finding
	Sums int `json:"sums"`
}

// Document writes all that is known of a document as one JSON object.
func Document(out io.Writer, source Source, c budget.Checked) error {
	r := c.Reading
	head := struct {
		Kind string `json:"kind"`
		Source
		Pages    int                 `json:"pages"`
		Account  summary.Account     `json:"account"`
		Identity budget.Identity     `json:"identity"`
		Family   string              `json:"family"`
		Counts   summary.Totals      `json:"counts"`
		Parts    []budget.Part       `json:"parts"`
		Units    []unit              `json:"units"`
		Findings []finding           `json:"findings"`
		Notes    []budget.Note       `json:"notes"`
		Unread   []budget.Unread     `json:"unread"`
		Forms    []summary.Form      `json:"forms"`
		Profile  profile.Profile     `json:"profile"`
		Matrix   []summary.MatrixRow `json:"matrix"`
	}{
		"budget", source, r.Pages, summary.AccountOf(r), r.Identity, r.Profile.Family, summary.Count(c), list(r.Parts), []unit{}, []finding{},
		list(c.Proof.Notes), list(r.Unread), summary.Forms(r), r.Profile, summary.Matrix(c),
	}
	head.Identity.Evidence = list(r.Identity.Evidence)
	for _, u := range r.Units {
		parent := ""
		if u.Parent != budget.None {
			parent = r.Units[u.Parent].Code
		}
		head.Units = append(head.Units, unit{u.Code, u.Name, u.Level, parent, u.Part, u.Page})
	}
	for _, f := range c.Proof.Findings {
		head.Findings = append(head.Findings, finding{f, len(f.Sums)})
	}
	text, err := json.Marshal(head)
	if err != nil {
		return err
	}
	// The values are streamed, as the object's last member.
	if _, err := out.Write(append(text[:len(text)-1], `,"values":`...)); err != nil {
		return err
	}
	if err := Values(out, JSON, c); err != nil {
		return err
	}
	_, err = io.WriteString(out, "}\n")
	return err
}

// list makes an empty slice print as [] and not as null.
func list[T any](s []T) []T { return append([]T{}, s...) }

// MarshalJSON gives the object that a [Writer] writes for the row.
func (r Row) MarshalJSON() ([]byte, error) {
	w := NewWriter(io.Discard, JSON, StoredColumns)
	w.buf = w.buf[:0]
	fill(w, w.columns, &r)
	return append(w.buf, '}'), nil
}
