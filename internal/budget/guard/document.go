package guard

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// Document is what the guard knows of one reading of one file.
type Document struct {
	SHA256 string `json:"document"`
	// Unimportable says why the document yields nothing to import. It is empty if it does.
	Unimportable string `json:"unimportable,omitempty"`
	// Faults are those of this reading, and Known those that the current run has too and that were let through.
	Faults  Faults  `json:"faults"`
	Known   Faults  `json:"known,omitzero"`
	Preview Preview `json:"preview"`
	// Volumes counts those that it was read together with, itself included.
	Volumes int `json:"volumes,omitempty"`
	// Binding is the same for all of those.
	Binding string `json:"binding,omitempty"`
	// Accepted says that what it changes is approved: by a person, by the gate, or as the effect of a further volume.
	Accepted bool  `json:"accepted,omitempty"`
	Gold     *Gold `json:"gold,omitempty"`

	Work []Work `json:"work,omitempty"`
	// Drifted has the stages that gave other bytes under the same key.
	Drifted []string `json:"drifted,omitempty"`
	// Recomputed counts the jobs that computed a stored key again without being asked to.
	Recomputed int       `json:"recomputed,omitempty"`
	Spend      Spend     `json:"spend,omitzero"`
	Sections   *Sections `json:"sections,omitempty"`
}

// Gold is a reading set against a document's frozen values.
type Gold struct {
	Confirmed bool `json:"confirmed"`
	// Broken counts the frozen verified values that are no longer verified with the same figure.
	Broken int `json:"broken"`
}

// Work counts the attempts of one node at one stage, and the infrastructure errors among them.
type Work struct {
	Node   string `json:"node"`
	Stage  string `json:"stage"`
	Jobs   int    `json:"jobs"`
	Errors int    `json:"errors,omitempty"`
}

// Spend is what models did for a document.
type Spend struct {
	// Scanned counts pages, and WithFigures those among them that a model says carry figures.
	Scanned     int `json:"scanned_pages"`
	WithFigures int `json:"pages_with_figures"`
	// Tokens counts all of them, Prompt those sent, and Cached the part of those that came from the prompt cache.
	Tokens       int64 `json:"tokens"`
	Prompt       int64 `json:"prompt_tokens"`
	Cached       int64 `json:"cached_tokens"`
	Microdollars int64 `json:"microdollars"`
}

// Sections is the balance of a document's text.
type Sections struct {
	InSections  int `json:"characters_in_sections"`
	Text        int `json:"characters_of_text"`
	Units       int `json:"units"`
	Undescribed int `json:"units_without_description"`
}

// Faults are a reading's defects, named so that they can be counted across documents.
type Faults struct {
	Signatures []string `json:"signatures,omitempty"`
	// Patterns are the ways in which amounts deviate, each with its line: "sign on ergebnis/steuern".
	Patterns []string `json:"patterns,omitempty"`
	// NoGesamtplan lists the statements whose Gesamtplan has no verified value.
	NoGesamtplan []string `json:"no_gesamtplan,omitempty"`
	// PartlyRead says what is missing of the plans. It is empty for a whole reading.
	PartlyRead string `json:"partly_read,omitempty"`
}

func without(list, known []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool { return slices.Contains(known, s) })
}

// FaultsOf gathers the faults of a checked document.
func FaultsOf(c budget.Checked) Faults {
	f := Faults{NoGesamtplan: c.NoGesamtplan()}
	for _, finding := range slices.Concat(c.Proof.Findings, c.Proof.Misreadings) {
		if finding.Difference.Abs() <= max(amount.Euro, c.Reading.Cells[finding.Cell].Step) {
			continue // rounding
		}
		f.Signatures = append(f.Signatures, finding.Signature)
		if pattern := patternOf(c.Reading, finding); pattern != "" {
			f.Patterns = append(f.Patterns, pattern)
		}
	}
	slices.Sort(f.Signatures)
	slices.Sort(f.Patterns)
	f.Signatures, f.Patterns = slices.Compact(f.Signatures), slices.Compact(f.Patterns)
	return f
}

// patternOf is empty for a difference that follows no pattern.
func patternOf(r *budget.Reading, f budget.Finding) string {
	cell := r.Cells[f.Cell]
	table := &r.Tables[cell.Table]
	row := &table.Rows[cell.Row]
	way := f.Signature[strings.LastIndex(f.Signature, "/")+1:]
	// A shifted column: the amount that the sum needs stands in the next one.
	shifted := slices.ContainsFunc(r.Cells[row.First:row.End], func(other budget.Cell) bool {
		return f.Computed != 0 && other.Amount == f.Computed && (other.Column == cell.Column-1 || other.Column == cell.Column+1)
	})
	switch {
	case shifted && way != "sign" && way != "factor":
		way = "shifted column"
	case way == "other":
		return ""
	}
	return way + " on " + string(table.Statement) + "/" + cmp.Or(string(row.Concept), row.Account, row.Label)
}
