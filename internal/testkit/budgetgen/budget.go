// Package budgetgen makes budgets of invented towns as PDF, together with the
// truth about every amount of their plans.
//
// It shares no code with the reader that it tests. A [Spec] holds all choices,
// and the same Spec always gives the same bytes:
//
//	b, err := budgetgen.Generate(budgetgen.Random(seed))
//
// Figures are drawn for the accounts of each product and only added up from
// there, so every printed sum holds.
package budgetgen

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"beleg/internal/testkit/budgetgen/sheet"
)

// Budget is a generated document and what it says.
type Budget struct {
	PDF   []byte
	Pages int
	// Truth lists the amounts of the plans in the order of printing. It has
	// nothing of the Satzung, of prose, or of tables that are no plan.
	Truth []Row
	// Spec is what was printed, after conflicting choices were dropped.
	Spec Spec
	// Body is the name as printed, "Stadt Musterhausen", and Town the name alone.
	Body, Town string
	// Years are the one or two budget years.
	Years []int
	// Edition is "plan", "nachtrag" or "abschluss".
	Edition string
	// Draft tells an Entwurf from an adopted document.
	Draft bool
}

// Row is one printed amount, with the columns of the values table.
type Row struct {
	Page      int
	Statement string
	Unit      string
	UnitName  string
	// Parent is the code of the unit above, and empty at the top level.
	Parent  string
	Measure string
	Line    string
	Account string
	Label   string
	Scope   string
	// Year is 0 for the phases total and provided.
	Year    int
	Phase   string
	Printed string
	// Amount is in cents, with the sign normalised.
	Amount int64
	// Step is the value in cents of the last digit printed: 1, 100 or 100000.
	Step      int64
	Direction string
	// Leaf marks the finest rows of what the Gesamtplan adds up. Internal
	// charges that only units print, and the cash balance, are no leaves.
	Leaf bool
	// Covered says that the amount takes part in a printed sum.
	Covered bool
	// Local marks a line that no statutory scheme has.
	Local bool
	// Planted marks the amount that [Misprint] changed.
	Planted bool
}

// Generate prints the budget that spec describes.
func Generate(spec Spec) (Budget, error) { return generate(spec, misprint{row: -1}) }

// Misprint prints the same budget as [Generate], except that Truth[row] is
// wrong by delta cents, a multiple of its Step. Its sums stay as they were, and
// its truth is what is printed.
func Misprint(spec Spec, row int, delta int64) (Budget, error) {
	b, err := generate(spec, misprint{row, delta})
	switch {
	case err != nil:
		return Budget{}, err
	case row < 0 || row >= len(b.Truth):
		return Budget{}, fmt.Errorf("misprint row %d: the budget has %d", row, len(b.Truth))
	case delta == 0 || delta%b.Truth[row].Step != 0:
		return Budget{}, fmt.Errorf("misprint row %d by %d cents: it is printed in steps of %d", row, delta, b.Truth[row].Step)
	}
	return b, nil
}

type misprint struct {
	row   int
	delta int64
}

func generate(spec Spec, fault misprint) (Budget, error) {
	if err := spec.validate(); err != nil {
		return Budget{}, fmt.Errorf("check spec: %w", err)
	}
	spec = spec.settled()
	d, err := newDocument(spec, fault)
	if err != nil {
		return Budget{}, err
	}
	d.print()
	pdf, err := sheet.Write(d.pages, sheet.Options{
		Overprints: spec.FakeBold, NoSpaces: spec.NoSpaces, Fragments: spec.Fragments,
		ByColumn: spec.ByColumn, BareFonts: spec.BareFonts, Compress: spec.Compress,
	})
	if err != nil {
		return Budget{}, fmt.Errorf("write PDF: %w", err)
	}
	b := Budget{
		PDF: pdf, Pages: len(d.pages), Truth: d.truth, Spec: spec,
		Body: spec.body(), Town: spec.Town, Years: []int{spec.Year}, Edition: string(spec.Edition), Draft: spec.Draft,
	}
	switch spec.Edition {
	case Plan:
		b.Edition = "plan"
	case Doppelhaushalt:
		b.Edition, b.Years = "plan", append(b.Years, spec.Year+1)
	}
	return b, nil
}

// WriteTruth writes the truth as CSV.
func (b Budget) WriteTruth(w io.Writer) error {
	records := [][]string{{
		"page", "statement", "unit", "unit_name", "measure", "line", "account", "label", "year", "phase",
		"printed", "amount", "covered", "planted", "scope", "direction", "leaf", "parent",
	}}
	bit := map[bool]string{false: "0", true: "1"}
	for _, r := range b.Truth {
		year, sign := "", ""
		if r.Year != 0 {
			year = strconv.Itoa(r.Year)
		}
		if r.Amount < 0 {
			sign = "-"
		}
		records = append(records, []string{
			strconv.Itoa(r.Page), r.Statement, r.Unit, r.UnitName, r.Measure, r.Line, r.Account, r.Label, year, r.Phase,
			r.Printed, fmt.Sprintf("%s%d.%02d", sign, abs(r.Amount)/100, abs(r.Amount)%100),
			bit[r.Covered], bit[r.Planted], r.Scope, r.Direction, strconv.FormatBool(r.Leaf), r.Parent,
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}
