// Package profile holds what the reader inferred of a document's layout, as a short TOML file
// that a person can edit and hand back.
package profile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"beleg/internal/paper/textfile"
)

// Signs is a document's way of printing income and spending.
type Signs string

// The sign conventions.
const (
	BothPositive     Signs = "both-positive"
	IncomeNegative   Signs = "income-negative"
	SpendingNegative Signs = "spending-negative"
)

// Profile describes a layout. Given to the reader, each entry that is set replaces what it would infer.
type Profile struct {
	Family      string `toml:"family" json:"family" comment:"Documents of one layout share a family. An edited profile keeps its id."`
	Fingerprint string `toml:"fingerprint" json:"fingerprint" comment:"What the reader saw of the layout. It is ignored when handed back."`
	Years       []int  `toml:"years,omitempty" json:"years,omitempty" comment:"The budget years. Leave this out to use the profile for other years."`
	// Levels adds to the words that the reader knows to stand before a unit's code.
	Levels []string         `toml:"levels,omitempty" json:"levels,omitempty" comment:"The words before a unit's code, from the top of the tree down."`
	Signs  map[string]Signs `toml:"signs,omitempty" json:"signs,omitempty" comment:"By statement: both-positive, income-negative or spending-negative."`
	// Labels maps a row's label to a concept.
	Labels  map[string]string `toml:"labels,omitempty" json:"labels,omitempty" comment:"Labels and their concepts. Those without one were not recognised."`
	Columns []Column          `toml:"column,omitempty" json:"columns,omitempty" comment:"J is the first budget year. The phase \"ignore\" drops a column."`
	Forms   []Form            `toml:"form,omitempty" json:"forms,omitempty" comment:"How the tables with one header are cut, and which field of their heading is the unit. See beleg layout."`
	Parts   []Part            `toml:"part,omitempty" json:"parts,omitempty" comment:"Whose plan a range of pages holds. Leave these out to use the profile for other documents."`
}

// Ignore is the phase of a column that holds no amounts of the plan.
const Ignore = "ignore"

// Column gives the meaning of every column with this title.
type Column struct {
	// Title has its years written relative to the first budget year: "Ansatz J-1".
	Title string `toml:"title" json:"title"`
	Phase string `toml:"phase" json:"phase"`
	// Offset is the column's year minus the first budget year.
	Offset int   `toml:"offset" json:"offset"`
	Scale  int64 `toml:"scale" json:"scale"`
}

// Form says how the tables with one header are read. Without an ID it speaks of all.
type Form struct {
	ID        string `toml:"id,omitempty" json:"id,omitempty"`
	Geometry  string `toml:"geometry,omitempty" json:"geometry,omitempty"`
	RowRule   string `toml:"row_rule,omitempty" json:"row_rule,omitempty"`
	UnitField string `toml:"unit_field,omitempty" json:"unit_field,omitempty"`
}

// Name is what a message calls the entry.
func (f Form) Name() string {
	if f.ID == "" {
		return "the form without an id"
	}
	return fmt.Sprintf("form %q", f.ID)
}

// Part gives the owner of a range of pages.
type Part struct {
	FirstPage int    `toml:"first_page" json:"first_page"`
	LastPage  int    `toml:"last_page" json:"last_page"`
	Scope     string `toml:"scope" json:"scope"`
	Body      string `toml:"body,omitempty" json:"body,omitempty"`
	Name      string `toml:"name,omitempty" json:"name,omitempty"`
}

// Fingerprint condenses the traits of a layout, in any order.
func Fingerprint(traits []string) string {
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(traits))), "\n")))
	return hex.EncodeToString(sum[:6])
}

// TOML is the profile as a file.
func (p Profile) TOML() ([]byte, error) { return toml.Marshal(p) }

// ColumnsMissingFrom gives the titles that an override has and the profile of a reading lacks.
func (p Profile) ColumnsMissingFrom(read Profile) (titles []string) {
	for _, c := range p.Columns {
		if !slices.ContainsFunc(read.Columns, func(found Column) bool { return found.Title == c.Title }) {
			titles = append(titles, c.Title)
		}
	}
	return titles
}

// Parse reads a profile as people save it. It checks the form. The names of phases, scopes and concepts are
// the reader's, whose check can be passed in so that its errors get their line too.
func Parse(data []byte, checks ...func(Profile) error) (Profile, error) {
	return textfile.ReadTOML(data, func() Profile { return Profile{} }, func(p *Profile) error {
		errs := []error{p.lower(), p.validate()}
		for _, check := range checks {
			errs = append(errs, check(*p))
		}
		return errors.Join(errs...)
	})
}

func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// lower puts the words of closed lists into small letters.
func (p *Profile) lower() error {
	for _, statement := range slices.Sorted(maps.Keys(p.Signs)) {
		signs, lower := p.Signs[statement], strings.ToLower(statement)
		delete(p.Signs, statement)
		if _, twice := p.Signs[lower]; twice {
			return fmt.Errorf("signs.%s is given twice", lower)
		}
		p.Signs[lower] = Signs(word(string(signs)))
	}
	for label, concept := range p.Labels {
		p.Labels[label] = word(concept)
	}
	for i, c := range p.Columns {
		p.Columns[i].Phase = word(c.Phase)
	}
	for i, f := range p.Forms {
		p.Forms[i] = Form{word(f.ID), word(f.Geometry), word(f.RowRule), strings.TrimSpace(f.UnitField)}
	}
	for i, part := range p.Parts {
		p.Parts[i].Scope = word(part.Scope)
	}
	return nil
}

func (p Profile) validate() error {
	if n := len(p.Years); n > 2 || (n == 2 && p.Years[1] != p.Years[0]+1) || (n > 0 && (p.Years[0] < 1900 || p.Years[0] > 2200)) {
		return fmt.Errorf("years %v: give one year, or two that follow each other", p.Years)
	}
	for _, statement := range slices.Sorted(maps.Keys(p.Signs)) {
		if s := p.Signs[statement]; s != BothPositive && s != IncomeNegative && s != SpendingNegative {
			return fmt.Errorf("signs.%s is %q: give %s, %s or %s", statement, s, BothPositive, IncomeNegative, SpendingNegative)
		}
	}
	for _, c := range p.Columns {
		if c.Scale != 0 && c.Scale != 1 && c.Scale != 1000 && c.Scale != 1_000_000 {
			return fmt.Errorf("column %q has the scale %d: give 1, 1000 or 1000000", c.Title, c.Scale)
		}
	}
	for i, f := range p.Forms {
		if slices.ContainsFunc(p.Forms[:i], func(earlier Form) bool { return earlier.ID == f.ID }) {
			return fmt.Errorf("%s is given twice: put its settings into one entry", f.Name())
		}
	}
	for _, part := range p.Parts {
		if part.FirstPage < 1 || part.LastPage < part.FirstPage {
			return fmt.Errorf("part from page %d to %d: pages count from 1, and the last is not before the first", part.FirstPage, part.LastPage)
		}
	}
	return nil
}

// Layout is the profile as TOML without the years and parts, which belong to one document. It is empty if nothing else is set.
func (p Profile) Layout() (string, error) {
	if len(p.Levels)+len(p.Signs)+len(p.Labels)+len(p.Columns) == 0 {
		return "", nil
	}
	p.Family, p.Fingerprint, p.Years, p.Parts = "", "", nil, nil
	text, err := p.TOML()
	return string(text), err
}
