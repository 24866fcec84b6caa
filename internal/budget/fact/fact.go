// Package fact draws single statements from a budget: its investment measures and its key
// figures. It also checks what a model proposes to have found in the prose.
package fact

import (
	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Version changes whenever the same reading and sections may give other facts.
const Version = 4

// Kind says what a fact is about.
type Kind string

// The kinds.
const (
	Measure                       Kind = "measure"
	GrundsteuerA                  Kind = "hebesatz_grundsteuer_a"
	GrundsteuerB                  Kind = "hebesatz_grundsteuer_b"
	GrundsteuerC                  Kind = "hebesatz_grundsteuer_c"
	Gewerbesteuer                 Kind = "hebesatz_gewerbesteuer"
	Kreditermaechtigung           Kind = "kreditermaechtigung"
	Liquiditaetskredite           Kind = "liquiditaetskredite"
	Verpflichtungsermaechtigungen Kind = "verpflichtungsermaechtigungen"
	// Schulden is the total of the Schulden- or Verbindlichkeitenübersicht, and the next two are parts of it.
	Schulden            Kind = "schulden"
	Investitionskredite Kind = "investitionskredite"
	Kassenkredite       Kind = "kassenkredite"
	Ruecklagen          Kind = "ruecklagen"
	Eigenkapital        Kind = "eigenkapital"
	Bilanzsumme         Kind = "bilanzsumme"
	// Stellen counts the posts of the Stellenplan.
	Stellen Kind = "stellen"
	// Prose is a model's summary of a quotation.
	Prose Kind = "prose"
)

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{
		Measure, GrundsteuerA, GrundsteuerB, GrundsteuerC, Gewerbesteuer,
		Kreditermaechtigung, Liquiditaetskredite, Verpflichtungsermaechtigungen,
		Schulden, Investitionskredite, Kassenkredite, Ruecklagen, Eigenkapital, Bilanzsumme, Stellen, Prose,
	}
}

// Fact is one thing that a document says.
type Fact struct {
	Kind Kind `json:"kind"`
	// Part indexes the reading's parts.
	Part     int    `json:"part"`
	Unit     string `json:"unit,omitempty"`
	UnitName string `json:"unit_name,omitempty"`
	// Code and Name are a measure's. A fact from prose has its statement as Name.
	Code string `json:"code,omitempty"`
	Name string `json:"name,omitempty"`
	// Figures is empty where a clause of the Satzung could not be read with certainty. Its Quote remains.
	Figures []Figure `json:"figures,omitempty"`
	Quote   string   `json:"quote,omitempty"`
	// Places lists every print.
	Places []Place `json:"places"`
}

// Figure is an amount, a Hebesatz or a number of posts. A measure's Gesamtbedarf has the phase [budget.Total].
type Figure struct {
	// Year is, for a stock such as debt, the year at whose end it stands.
	Year      int              `json:"year,omitempty"`
	Phase     budget.Phase     `json:"phase"`
	Direction budget.Direction `json:"direction,omitempty"`
	// Value is in hundredths: of a euro, of a percent or of a post.
	Value  amount.Cents  `json:"value"`
	Status budget.Status `json:"status"`
	// At is where a key figure is printed.
	At Place `json:"at,omitzero"`
}

// Place is a box on a page.
type Place struct {
	Page int      `json:"page"`
	Box  page.Box `json:"box"`
}
