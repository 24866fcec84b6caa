package summary

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
)

// MatrixRow is one statement of one unit in the status matrix.
type MatrixRow struct {
	Part      int              `json:"part"`
	Statement budget.Statement `json:"statement"`
	Unit      string           `json:"unit"`
	UnitName  string           `json:"unit_name"`
	Page      int              `json:"page"`
	Counts
	Cells []MatrixCell `json:"cells"`
}

// MatrixCell counts the values of one line or account over all columns.
type MatrixCell struct {
	Measure string `json:"measure,omitempty"`
	Line    string `json:"line,omitempty"`
	Account string `json:"account,omitempty"`
	Label   string `json:"label"`
	Page    int    `json:"page"`
	// Status is the worst of the values'.
	Status budget.Status `json:"status"`
	// Cell indexes the reading's first cell of the row that has that status.
	Cell int `json:"-"`
	Counts
}

// Matrix gives the statuses of the plans by unit and line or account, in the order of printing.
func Matrix(c budget.Checked) []MatrixRow {
	type seat struct {
		part, unit int
		statement  budget.Statement
	}
	matrix := []MatrixRow{}
	seats := map[seat]int{}
	for i := range c.Reading.Tables {
		table := &c.Reading.Tables[i]
		if table.Statement == budget.Other {
			continue
		}
		key, unit := seat{table.Part, table.Unit, table.Statement}, c.Reading.UnitOf(table)
		if _, ok := seats[key]; !ok {
			seats[key] = len(matrix)
			matrix = append(matrix, MatrixRow{Part: table.Part, Statement: table.Statement, Unit: unit.Code, UnitName: unit.Name})
		}
		m := &matrix[seats[key]]
		for _, row := range table.Rows {
			cell := MatrixCell{Measure: row.Measure, Line: row.Line, Account: row.Account, Label: row.Label, Page: row.Page}
			for _, status := range c.Proof.Statuses[row.First:row.End] {
				cell.add(status)
				m.add(status)
			}
			if cell.Total() > 0 {
				cell.Status = cell.Worst()
				cell.Cell = row.First + slices.Index(c.Proof.Statuses[row.First:row.End], cell.Status)
				m.Page, m.Cells = cmp.Or(m.Page, row.Page), append(m.Cells, cell)
			}
		}
	}
	return matrix
}
