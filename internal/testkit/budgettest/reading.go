package budgettest

import (
	"fmt"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// The rows of each table of a [Reading].
const (
	Staff = iota
	Transfers
	Total
)

// Reading gives a Gesamtergebnisplan on page 1 and a Teilergebnisplan of each unit on the pages after it, all of one form.
// Each has the rows [Staff], [Transfers] and [Total] for 2025 and 2026, in whole euros, and every sum holds.
func Reading(units int) *budget.Reading {
	r := &budget.Reading{
		Pages:    units + 1,
		Identity: budget.Identity{Scope: budget.Core, Years: budget.Years{First: 2026, Last: 2026}, Edition: budget.Edition{Kind: budget.Plan}},
		Parts:    []budget.Part{{FirstPage: 1, LastPage: units + 1, Scope: budget.Core}},
		Forms:    []budget.Form{{ID: "plan", Statement: budget.Ergebnis}},
	}
	addTable(r, budget.None)
	for unit := range units {
		r.Units = append(r.Units, budget.Unit{Code: fmt.Sprint(11101 + 100*unit), Level: "produkt", Parent: budget.None, Page: unit + 2})
		addTable(r, unit)
		for row := range Total {
			for column := range 2 {
				euros := amount.Cents(10_000+1_300*unit*unit+47_100*row+900*column) * amount.Euro
				for _, at := range [][2]int{{unit + 1, row}, {unit + 1, Total}, {0, row}, {0, Total}} {
					r.Cells[Cell(r, at[0], at[1], column)].Amount += euros
				}
			}
		}
	}
	return r
}

// Cell gives the index of a cell of a [Reading].
func Cell(r *budget.Reading, table, row, column int) int {
	return r.Tables[table].Rows[row].First + column
}

func addTable(r *budget.Reading, unit int) {
	at, number := len(r.Tables), len(r.Tables)+1
	t := budget.Table{
		Statement: budget.Ergebnis, Unit: unit,
		Columns: []budget.Column{{Title: "Ansatz 2025", Year: 2025, Phase: budget.Budget, Scale: 1}, {Title: "Ansatz 2026", Year: 2026, Phase: budget.Budget, Scale: 1}},
		Rows: []budget.Row{
			{Line: "11", Label: "Personalaufwendungen", Concept: "personalaufwendungen", Role: budget.Item},
			{Line: "15", Label: "Transferaufwendungen", Concept: "transferaufwendungen", Role: budget.Item},
			{Line: "17", Label: "Ordentliche Aufwendungen", Concept: "ordentliche_aufwendungen", Role: budget.Subtotal,
				Terms: []budget.Term{{Index: Staff, Sign: 1}, {Index: Transfers, Sign: 1}}},
		},
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		row.Page, row.Direction, row.First = number, budget.Out, len(r.Cells)
		for column := range t.Columns {
			r.Cells = append(r.Cells, budget.Cell{Table: at, Row: i, Column: column, Page: number, Step: amount.Euro})
		}
		row.End = len(r.Cells)
	}
	r.Tables = append(r.Tables, t)
	r.Forms[0].Regions = append(r.Forms[0].Regions, budget.Region{Page: number, Values: len(t.Rows) * len(t.Columns)})
}
