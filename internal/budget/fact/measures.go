package fact

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// printing is the rows of one measure in one table.
type printing struct {
	table *budget.Table
	rows  []*budget.Row
}

// measure is all that one unit prints under one code.
type measure struct {
	part, unit int
	code, name string
	prints     []printing
	figures    []Figure
	places     []Place
}

// Measures gives one fact for each investment measure, however often it is printed.
func Measures(c budget.Checked) []Fact {
	measures := gather(c.Reading)
	namesakes := map[string][]*measure{}
	for _, m := range measures {
		m.figures, m.places = figuresOf(c, m.prints), placesOf(c.Reading, m.prints)
		namesakes[m.code] = append(namesakes[m.code], m)
	}
	measures = slices.DeleteFunc(measures, func(m *measure) bool {
		repeated := false
		for _, other := range namesakes[m.code] {
			if m.repeats(other, c.Reading) {
				other.places, repeated = append(other.places, placesOf(c.Reading, m.prints)...), true
				other.adopt(m)
			}
		}
		return repeated
	})
	facts := make([]Fact, len(measures))
	for i, m := range measures {
		u := c.Reading.UnitOf(m.prints[0].table)
		facts[i] = Fact{Kind: Measure, Part: m.part, Unit: u.Code, UnitName: u.Name, Code: m.prints[0].rows[0].Measure, Name: m.name, Figures: m.figures, Places: m.places}
	}
	return facts
}

// plainCode drops the zeros that pad a measure's number in an account's key.
func plainCode(code string) string { return strings.TrimLeft(code, "0") }

func gather(r *budget.Reading) []*measure {
	type key struct {
		part, unit int
		code       string
	}
	var measures []*measure
	byKey := map[key]*measure{}
	for i := range r.Tables {
		t := &r.Tables[i]
		for n := range t.Rows {
			row := &t.Rows[n]
			if row.Measure == "" || t.Statement == budget.Other {
				continue
			}
			k := key{t.Part, t.Unit, plainCode(row.Measure)}
			if byKey[k] == nil {
				byKey[k] = &measure{part: t.Part, unit: t.Unit, code: k.code}
				measures = append(measures, byKey[k])
			}
			m := byKey[k]
			if len(m.prints) == 0 || m.prints[len(m.prints)-1].table != t {
				m.prints = append(m.prints, printing{table: t})
			}
			last := &m.prints[len(m.prints)-1]
			last.rows = append(last.rows, row)
		}
	}
	for _, m := range measures {
		// A Finanzplan's accounts may carry a measure's code. The measure's own table says more.
		slices.SortStableFunc(m.prints, func(a, b printing) int { return a.rank() - b.rank() })
		m.name = cmp.Or(m.prints[0].table.MeasureName, m.prints[0].rows[0].Label)
	}
	return measures
}

func (p printing) rank() int {
	if p.table.Statement == budget.Investition {
		return 0
	}
	return 1
}

// repeats reports whether m is another print of a measure of a unit below its own. Units
// may number their measures alike, so the name or the figures must agree too.
func (m *measure) repeats(finer *measure, r *budget.Reading) bool {
	below := false
	for u, steps := finer.unit, 0; u != budget.None && !below && steps < len(r.Units); steps++ {
		u = r.Units[u].Parent
		below = u == m.unit
	}
	a, b := lexicon.Fold(m.name), lexicon.Fold(finer.name)
	return below && m.part == finer.part && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a) || m.prints[0].rank() > 0 || agree(m.figures, finer.figures))
}

// agree reports whether two prints share a figure other than zero, and differ in none.
func agree(a, b []Figure) bool {
	shared := false
	for _, f := range a {
		if i := slices.IndexFunc(b, f.sameColumn); i >= 0 && b[i].Value != f.Value {
			return false
		} else if i >= 0 && f.Value != 0 {
			shared = true
		}
	}
	return shared
}

// adopt takes the columns that only another print has, such as the Gesamtbedarf in an Investitionsprogramm.
func (m *measure) adopt(other *measure) {
	if !agree(m.figures, other.figures) {
		return
	}
	for _, f := range other.figures {
		if !slices.ContainsFunc(m.figures, f.sameColumn) {
			m.figures = append(m.figures, f)
		}
	}
}

func (f Figure) sameColumn(o Figure) bool {
	return f.Year == o.Year && f.Phase == o.Phase && f.Direction == o.Direction
}

// figuresOf gives the measure's payments in and out. Tables that repeat a column's rows count once, and
// tables that go on with other rows are added.
func figuresOf(c budget.Checked, prints []printing) []Figure {
	type rowKey struct {
		Figure
		what string
	}
	var figures []Figure
	counted := map[rowKey]*budget.Table{}
	// whole has the table that gave a column by a row that stands for all of it.
	from, whole := map[Figure]*budget.Table{}, map[Figure]bool{}
	for _, p := range prints {
		for _, row := range finest(p) {
			for cell := row.First; cell < row.End; cell++ {
				v := c.Value(cell)
				column := Figure{Year: v.Year, Phase: v.Phase, Direction: v.Direction}
				key := rowKey{column, row.Account + "|" + string(row.Concept)}
				first, total := from[column], row.Role == budget.Subtotal || row.Concept == ""
				if first != nil && first != p.table && (whole[column] || total || first.Statement != p.table.Statement) ||
					counted[key] != nil && counted[key] != p.table || v.Phase == "" || p.rank() > prints[0].rank() {
					continue
				}
				if counted[key] = p.table; first == nil {
					from[column], whole[column], column.Status = p.table, total, budget.Verified
					figures = append(figures, column)
				}
				f := &figures[slices.IndexFunc(figures, column.sameColumn)]
				f.Value, f.Status = f.Value+v.Amount, budget.Worse(f.Status, v.Status)
			}
		}
	}
	slices.SortStableFunc(figures, func(a, b Figure) int { return cmp.Or(cmp.Compare(b.Direction, a.Direction), a.Year-b.Year) })
	return figures
}

// finest picks, for each direction, the printed total or else the rows that make it up. The Saldo serves where there are neither.
func finest(p printing) []*budget.Row {
	var picked []*budget.Row
	pick := func(direction budget.Direction) {
		for _, role := range []budget.Role{budget.Subtotal, budget.Item, budget.Detail} {
			rows := slices.DeleteFunc(slices.Clone(p.rows), func(r *budget.Row) bool {
				return r.Direction != direction || r.Role != role || r.First == r.End
			})
			if role == budget.Subtotal && len(rows) > 1 {
				// The Gesamtkosten below the payments' total include the municipality's own work.
				at := slices.IndexFunc(rows, func(r *budget.Row) bool { return r.Concept == lexicon.InvestiveAuszahlungen.Concept })
				if at < 0 {
					at = len(rows) - 1
				}
				rows = rows[at : at+1]
			}
			if picked = append(picked, rows...); len(rows) > 0 {
				return
			}
		}
	}
	pick(budget.Out)
	pick(budget.In)
	for _, direction := range []budget.Direction{budget.Net, ""} {
		if len(picked) == 0 {
			pick(direction)
		}
	}
	return picked
}

func placesOf(r *budget.Reading, prints []printing) []Place {
	var places []Place
	for _, p := range prints {
		start := len(places)
		for _, row := range p.rows {
			for _, cell := range r.Cells[row.First:row.End] {
				if n := len(places) - 1; n >= start && places[n].Page == cell.Page {
					places[n].Box = places[n].Box.Union(cell.Box)
				} else {
					places = append(places, Place{cell.Page, cell.Box})
				}
			}
		}
	}
	return places
}
