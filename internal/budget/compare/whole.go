package compare

import (
	"cmp"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// Column is a statement's year and phase that some sheet prints.
type Column struct {
	Statement budget.Statement
	Year      int
	Phase     budget.Phase
	// Closed marks the actual figures of the year's own Jahresabschluss.
	Closed bool
}

// ColumnsOf lists each one once.
func ColumnsOf(sheets []Sheet) (columns []Column) {
	for i := range sheets {
		s := &sheets[i]
		if c := (Column{s.Statement, s.Year, s.Phase, s.Phase == budget.Actual && s.IsAbschlussOf(s.Year)}); !slices.Contains(columns, c) {
			columns = append(columns, c)
		}
	}
	return columns
}

// Whole gathers a body's sheets with the rows of all concepts, to give each concept's total at once.
type Whole struct {
	sheets   []Sheet
	concepts map[budget.Concept]*ConceptRows
}

// ConceptRows are the rows of one concept in all sheets.
type ConceptRows struct{ rows []placedRow }

type placedRow struct {
	sheet, id int32
	load      func(id int32) Row
}

// AddSheet takes one without its rows, and gives its number.
func (w *Whole) AddSheet(s Sheet) int {
	w.sheets = append(w.sheets, s)
	return len(w.sheets) - 1
}

// RowsOf is where a concept's rows are added.
func (w *Whole) RowsOf(concept budget.Concept) *ConceptRows {
	if w.concepts == nil {
		w.concepts = map[budget.Concept]*ConceptRows{}
	}
	if w.concepts[concept] == nil {
		w.concepts[concept] = new(ConceptRows)
	}
	return w.concepts[concept]
}

// Add takes a row of a sheet. It is loaded only if the total depends on it, as it does on few of the units' rows.
func (c *ConceptRows) Add(sheet int, id int32, load func(id int32) Row) {
	c.rows = append(c.rows, placedRow{int32(sheet), id, load})
}

// Columns lists those of its sheets.
func (w *Whole) Columns() []Column { return ColumnsOf(w.sheets) }

// Total is what [Add] gives for a concept in the whole budget.
type Total struct {
	Year    int
	Concept budget.Concept
	Phase   budget.Phase
	Sum
}

// period has the numbers of the sheets of one year and phase.
type period struct {
	year  int
	phase budget.Phase
	all   []int
	// highest are the Gesamtplan's, unless a Nachtrag may have overtaken them.
	highest []int
	rows    []placedRow
}

// periods lists them by year and phase, and gives each sheet's.
func (w *Whole) periods() (list, ofSheet []*period) {
	ofSheet = make([]*period, len(w.sheets))
	for i := range w.sheets {
		s := &w.sheets[i]
		at, known := slices.BinarySearchFunc(list, s, func(p *period, s *Sheet) int { return cmp.Or(p.year-s.Year, cmp.Compare(p.phase, s.Phase)) })
		if !known {
			list = slices.Insert(list, at, &period{year: s.Year, phase: s.Phase})
		}
		ofSheet[i], list[at].all = list[at], append(list[at].all, i)
	}
	for _, p := range list {
		if !slices.ContainsFunc(p.all, func(i int) bool { return w.sheets[i].Edition.Kind == budget.Nachtrag }) {
			p.highest = slices.DeleteFunc(slices.Clone(p.all), func(i int) bool { return w.sheets[i].Unit != budget.None })
		}
	}
	return list, ofSheet
}

// Totals lists those that have a row in their concept's own statements, by year, concept and phase.
func (w *Whole) Totals() (totals []Total) {
	periods, ofSheet := w.periods()
	for _, concept := range slices.Sorted(maps.Keys(w.concepts)) {
		statements, signed := lexicon.StatementsOf(concept), IsSigned(concept)
		for _, r := range w.concepts[concept].rows {
			if p := ofSheet[r.sheet]; slices.Contains(statements, w.sheets[r.sheet].Statement) {
				p.rows = append(p.rows, r)
			}
		}
		for _, p := range periods {
			if len(p.rows) == 0 {
				continue
			}
			sheets := p.highest
			if !w.settles(sheets, statements, p.rows) {
				sheets = p.all
			}
			totals, p.rows = append(totals, Total{p.year, concept, p.phase, Add(w.filled(sheets, statements, p.rows), nil, signed)}), p.rows[:0]
		}
	}
	slices.SortStableFunc(totals, func(a, b Total) int { return a.Year - b.Year })
	return totals
}

// settles reports whether each statement that has rows has them in its Gesamtplan, so that the units add nothing.
func (w *Whole) settles(highest []int, statements []budget.Statement, rows []placedRow) bool {
	for _, statement := range statements {
		root := budget.None
		for _, i := range highest {
			if w.sheets[i].Statement == statement {
				root = i
			}
		}
		printed := slices.ContainsFunc(rows, func(r placedRow) bool { return w.sheets[r.sheet].Statement == statement })
		if printed && !slices.ContainsFunc(rows, func(r placedRow) bool { return int(r.sheet) == root }) {
			return false
		}
	}
	return true
}

// filled gives those of some sheets that are of the statements, with their rows. The numbers must rise.
func (w *Whole) filled(numbers []int, statements []budget.Statement, rows []placedRow) []Sheet {
	numbers = slices.DeleteFunc(slices.Clone(numbers), func(i int) bool { return !slices.Contains(statements, w.sheets[i].Statement) })
	sheets := make([]Sheet, len(numbers))
	for i, number := range numbers {
		sheets[i] = w.sheets[number]
	}
	for _, r := range rows {
		if i, found := slices.BinarySearch(numbers, int(r.sheet)); found {
			sheets[i].Rows = append(sheets[i].Rows, r.load(r.id))
		}
	}
	return sheets
}

// IsSigned reports whether a concept's amounts may have either sign.
func IsSigned(concept budget.Concept) bool {
	definition, _ := lexicon.Define(concept)
	return definition.Direction == budget.Net
}
