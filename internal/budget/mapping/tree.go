package mapping

import (
	"strconv"

	"beleg/internal/budget"
)

// Tree is the units by their indexes.
type Tree struct {
	Roots    []int
	Children [][]int
}

// NewTree links units by their parents. Those in a circle hang under no root.
func NewTree(units []Unit) Tree {
	t := Tree{Children: make([][]int, len(units))}
	for i := range units {
		if p := units[i].Parent; p < 0 || p >= len(units) {
			t.Roots = append(t.Roots, i)
		} else {
			t.Children[p] = append(t.Children[p], i)
		}
	}
	return t
}

// UnitsOf describes a document's units, in their order. Land is the one that the document names, and Owner the number of the part.
func UnitsOf(c budget.Checked) []Unit {
	r := c.Reading
	kameral := map[int]bool{}
	for i := range r.Tables {
		if t := &r.Tables[i]; t.Statement.Kameral() {
			kameral[t.Part] = true
		}
	}
	units := make([]Unit, len(r.Units))
	for i, u := range r.Units {
		units[i] = Unit{Land: r.Identity.Land, Owner: strconv.Itoa(u.Part), Code: u.Code, Name: u.Name, Level: u.Level, Parent: u.Parent, Kameral: kameral[u.Part]}
	}
	phase := budget.Budget
	if r.Identity.Edition.Kind == budget.Jahresabschluss {
		phase = budget.Actual
	}
	for i, cell := range r.Cells {
		t := &r.Tables[cell.Table]
		column := &t.Columns[cell.Column]
		if t.Unit != budget.None && c.Proof.Leaves[i] && (t.Statement == budget.Ergebnis || t.Statement.Kameral()) &&
			t.Rows[cell.Row].Direction == budget.Out && column.Phase == phase && column.Year == r.Identity.Years.First {
			units[t.Unit].Spending += cell.Amount
		}
	}
	markComplete(c, units)
	return units
}

// markComplete clears Partial where the proof has added up a unit from those below it, and mostly with success,
// or where the unit is a mere heading.
func markComplete(c budget.Checked, units []Unit) {
	r := c.Reading
	printed, lead := make([]bool, len(units)), make([]int, len(units))
	for i := range r.Tables {
		if t := &r.Tables[i]; t.Unit != budget.None && t.Statement != budget.Other {
			printed[t.Unit] = true
		}
	}
	for i := range c.Proof.Sums {
		s := &c.Proof.Sums[i]
		if s.Kind != budget.UnitSum || s.Total == budget.None || r.Cells[s.Total].Amount == 0 {
			continue
		}
		if u := r.Tables[r.Cells[s.Total].Table].Unit; u != budget.None && s.Holds() {
			lead[u]++
		} else if u != budget.None {
			lead[u]--
		}
	}
	for u := range units {
		units[u].Partial = printed[u] && lead[u] <= 0
	}
}
