package budget

import (
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Checked is a Reading with its Proof.
type Checked struct {
	Reading *Reading
	Proof   *Proof
}

// Value is one amount with all that is known of it: a row of the values table.
type Value struct {
	Page      int
	Statement Statement
	Unit      string
	UnitName  string
	Parent    string // code of the unit above
	Measure   string
	Line      string
	Account   string
	Label     string
	Concept   Concept
	Direction Direction
	Leaf      bool
	Part      int // index into Reading.Parts
	Scope     Scope
	Year      int // zero where the column speaks of no year
	Phase     Phase
	Printed   string
	Amount    amount.Cents
	Status    Status
	Box       page.Box
	ReadBy    page.Source
}

// Value gathers what is known of Reading.Cells[cell].
func (c Checked) Value(cell int) Value {
	r := c.Reading
	at := &r.Cells[cell]
	table := &r.Tables[at.Table]
	row, column, unit := &table.Rows[at.Row], &table.Columns[at.Column], r.UnitOf(table)
	v := Value{
		Page: at.Page, Statement: table.Statement, Unit: unit.Code, UnitName: unit.Name,
		Measure: row.Measure, Line: row.Line, Account: row.Account, Label: row.Label,
		Concept: row.Concept, Direction: row.Direction, Leaf: c.Proof.Leaves[cell],
		Part: table.Part, Scope: r.Parts[table.Part].Scope, Year: column.Year, Phase: column.Phase,
		Printed: at.Printed, Amount: at.Amount, Status: c.Proof.Statuses[cell], Box: at.Box, ReadBy: at.Source,
	}
	if unit.Parent != None {
		v.Parent = r.Units[unit.Parent].Code
	}
	return v
}

// NoGesamtplan lists the statements whose Gesamtplan has no verified value.
// It asks a plan for both its statements. A Nachtrag, an Abschluss or an enterprise's plan
// need not print both, and is asked for those that it has tables of.
func (c Checked) NoGesamtplan() []string {
	r := c.Reading
	if r.Binding.Volumes > 0 {
		return r.Binding.NoGesamtplan
	}
	printed, proven := map[Statement]bool{}, map[Statement]bool{}
	for i, cell := range r.Cells {
		if t := &r.Tables[cell.Table]; r.Parts[t.Part].Scope == r.Identity.Scope {
			printed[t.Statement] = true
			proven[t.Statement] = proven[t.Statement] || t.Unit == None && c.Proof.Statuses[i] == Verified
		}
	}
	wanted := []Statement{Ergebnis, Finanz}
	if printed[Verwaltung] || printed[Vermoegen] {
		wanted = []Statement{Verwaltung, Vermoegen}
	}
	whole := r.Identity.Edition.Kind == Plan && r.Identity.Scope == Core
	var unread []string
	for _, s := range wanted {
		if !proven[s] && (whole || printed[s]) {
			unread = append(unread, string(s))
		}
	}
	return unread
}
