package form

import (
	"maps"
	"slices"

	"beleg/internal/paper/page"
)

// Field is a value with its proof and its place.
type Field struct {
	Value  string `json:"value"`
	Status Status `json:"status"`
	// Source is "page", "xml", "person", what the value follows from, or the engine that proposed it.
	Source string `json:"source"`
	// Page and Box are where it is printed, in points from the top left. Path is its element in the XML.
	Page    int        `json:"page,omitempty"`
	Box     [4]float64 `json:"box,omitzero"`
	Printed string     `json:"printed,omitempty"`
	Path    string     `json:"path,omitempty"`
}

// Row is a table's cells by the names of their columns.
type Row map[string]Field

// Finding is something in a document that does not hold.
type Finding struct {
	Field   string `json:"field"`
	Message string `json:"message"`
	// Rule is set if a person must see it before the document is delivered.
	Rule Rule `json:"rule,omitempty"`
}

// Rule names the check that a finding comes from.
type Rule string

// SourcePerson marks a value that a person has typed.
const SourcePerson = "person"

// Result is what an engine has read in a document.
type Result struct {
	Fields   map[string]Field `json:"fields"`
	Tables   map[string][]Row `json:"tables"`
	Findings []Finding        `json:"findings"`
	Notes    []string         `json:"notes"`
}

// NewResult has nothing in it, and no nil.
func NewResult() Result {
	return Result{map[string]Field{}, map[string][]Row{}, []Finding{}, []string{}}
}

// Field gives a value that was read at this span, and is not proven yet.
func (s Span) Field(value string) Field {
	return s.Place(Field{Value: value, Status: Unchecked, Source: "page"})
}

// Place says of a field that it is printed at this span.
func (s Span) Place(f Field) Field {
	p := s.Cell.Line.Page
	b := p.Displayed(s.Box())
	for i, c := range []page.Coord{b.X0, b.Y0, b.X1, b.Y1} {
		f.Box[i] = float64(c) / float64(page.Point)
	}
	f.Page, f.Printed = p.Number, s.String()
	return f
}

// Renamed gives fields, tables and columns other names. A column is named as "table.column". What is not named keeps its name,
// unless that has been given to another.
func (r Result) Renamed(names map[string]string) Result {
	tables := map[string][]Row{}
	for table, rows := range r.Tables {
		for _, row := range rows {
			tables[table] = append(tables[table], rename(row, table+".", names))
		}
	}
	findings := []Finding{}
	for _, f := range r.Findings {
		if name, ok := names[f.Field]; ok {
			f.Field = name
		}
		findings = append(findings, f)
	}
	return Result{rename(r.Fields, "", names), rename(tables, "", names), findings, r.Notes}
}

func rename[T any](old map[string]T, prefix string, names map[string]string) map[string]T {
	renamed := map[string]T{}
	for name, value := range old {
		if given, ok := names[prefix+name]; ok {
			renamed[given] = value
		}
	}
	for name, value := range old {
		if _, given := names[prefix+name]; given {
			continue
		}
		for _, taken := renamed[name]; taken; _, taken = renamed[name] {
			name += "_"
		}
		renamed[name] = value
	}
	return renamed
}

// Corrected has a person's values in the place of some fields, and no findings about those. Each keeps its place and what
// is printed there. An empty value removes its field.
func (r Result) Corrected(values map[string]string) Result {
	r.Fields = maps.Clone(r.Fields)
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { _, typed := values[f.Field]; return typed })
	for name, value := range values {
		f := r.Fields[name]
		f.Value, f.Status, f.Source, f.Path = value, Unchecked, SourcePerson, ""
		if r.Fields[name] = f; value == "" {
			delete(r.Fields, name)
		}
	}
	return r
}

// Objections says in plain words why a person must see a result.
func (r Result) Objections() (reasons []string) {
	for _, f := range r.Findings {
		if f.Rule != "" {
			reasons = append(reasons, f.Field+": "+f.Message)
		}
	}
	return reasons
}
