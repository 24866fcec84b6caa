// Package section cuts the text of a budget into sections, each with its kind, its unit and its place.
// It leaves out the plans' tables, running heads and the names of staff.
package section

import (
	"beleg/internal/budget"
	"beleg/internal/paper/page"
)

// Version changes whenever the same pages and reading may give other sections.
const Version = 4

// Kind says what a section is about.
type Kind string

// The kinds.
const (
	Satzung      Kind = "satzung"
	Vorbericht   Kind = "vorbericht"
	Description  Kind = "description"
	Goals        Kind = "goals"
	LegalBasis   Kind = "legal_basis"
	Kennzahlen   Kind = "kennzahlen"
	Erlaeuterung Kind = "erlaeuterung"
	Stellenplan  Kind = "stellenplan"
	Other        Kind = "other"
)

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{Satzung, Vorbericht, Description, Goals, LegalBasis, Kennzahlen, Erlaeuterung, Stellenplan, Other}
}

// Section is a stretch of text with one subject.
type Section struct {
	Kind Kind `json:"kind"`
	// Part indexes the reading's parts.
	Part int `json:"part"`
	// Unit is the code of the unit that the text speaks of, and empty for the whole municipality.
	Unit     string `json:"unit"`
	UnitName string `json:"unit_name"`
	// Text begins with the section's label or heading. Its lines are those of the page, with split words joined.
	Text   string  `json:"text"`
	Places []Place `json:"places"`
}

// Place is what a section covers of one page.
type Place struct {
	Page int      `json:"page"`
	Box  page.Box `json:"box"`
	// Offset is the byte of the text at which this page begins.
	Offset int `json:"offset"`
}

// PlaceAt gives the place of a byte of the text.
func (s *Section) PlaceAt(offset int) Place {
	var at Place
	for _, p := range s.Places {
		if p.Offset <= offset {
			at = p
		}
	}
	return at
}

// Balance accounts for a document's characters, spaces aside, and for its descriptions.
type Balance struct {
	// Text is what the pages hold beside Tables, Heads and Staff. All of it belongs in sections.
	Text       int `json:"text"`
	InSections int `json:"in_sections"`
	Tables     int `json:"tables"`
	Heads      int `json:"heads"`
	Staff      int `json:"staff"`
	// Units counts the units with none below them, and Undescribed those of them that no description speaks of.
	Units       int `json:"units"`
	Undescribed int `json:"undescribed"`
}

// Document is a budget's text.
type Document struct {
	Sections []Section `json:"sections"`
	Balance  Balance   `json:"balance"`
}

func (d *Document) countUnits(r *budget.Reading) {
	type key struct {
		part int
		code string
	}
	described, inner := map[key]bool{}, map[int]bool{}
	for i := range d.Sections {
		if s := &d.Sections[i]; s.Kind == Description {
			described[key{s.Part, s.Unit}] = true
		}
	}
	for _, u := range r.Units {
		inner[u.Parent] = true
	}
	for i, u := range r.Units {
		if inner[i] {
			continue
		}
		d.Balance.Units++
		if !described[key{u.Part, u.Code}] {
			d.Balance.Undescribed++
		}
	}
}
