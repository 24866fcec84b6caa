package meaning

import (
	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// assemble writes the drafts into the reading, with the units that they use.
func assemble(reading *budget.Reading, drafts []*draft) {
	cells := 0
	for _, d := range drafts {
		for _, r := range d.rows {
			cells += len(r.cells)
		}
	}
	reading.Cells, reading.Tables = make([]budget.Cell, 0, cells), make([]budget.Table, 0, len(drafts))
	reading.Units = []budget.Unit{}
	indexes := map[*unit]int{nil: budget.None}
	var index func(u *unit) int
	index = func(u *unit) int {
		if _, ok := indexes[u]; !ok {
			parent := index(u.parent)
			indexes[u] = len(reading.Units)
			reading.Units = append(reading.Units, budget.Unit{Code: u.code, Name: u.name, Level: u.level.Name, Parent: parent, Part: u.part.index, Page: u.page})
		}
		return indexes[u]
	}
	for _, d := range drafts {
		t := budget.Table{
			Statement: d.statement, Form: d.form, Part: d.part.index, Unit: budget.None, Satzung: d.satzung, Annex: d.annex.kind, InReport: d.annex.informal,
			MeasureName: d.measureName, Columns: d.columns, Doubt: d.doubt, Rows: make([]budget.Row, len(d.rows)),
		}
		if d.statement != budget.Other || d.besideUnit && len(d.unit.printed) > 0 {
			t.Unit = index(d.unit)
		}
		for i, r := range d.rows {
			t.Rows[i] = d.export(r, len(reading.Cells))
			for j := range r.cells {
				c := &r.cells[j]
				reading.Cells = reading.Cells[:len(reading.Cells)+1]
				out := &reading.Cells[len(reading.Cells)-1]
				out.Table, out.Row, out.Column, out.Page, out.Box = len(reading.Tables), i, c.index, r.page, c.box
				out.Printed, out.Amount, out.Step, out.Source, out.Confirmed = c.printed, c.cents*amount.Cents(r.sign), c.step, c.source, c.confirmed
			}
		}
		reading.Tables = append(reading.Tables, t)
	}
}

func (d *draft) export(r *row, firstCell int) budget.Row {
	exported := budget.Row{
		Page: r.page, Line: r.line, Account: r.account, Measure: r.measure, Label: r.label.text,
		Concept: r.concept.Concept, Direction: r.direction, Role: r.role, Doubt: r.doubt, Unheaded: r.region != nil && r.region.guessed, First: firstCell, End: firstCell + len(r.cells),
	}
	if len(r.terms) > 0 {
		exported.Terms = make([]budget.Term, len(r.terms))
	}
	for i, term := range r.terms {
		exported.Terms[i] = budget.Term{Index: term, Sign: r.direction.Sign() * d.rows[term].direction.Sign()}
	}
	return exported
}
