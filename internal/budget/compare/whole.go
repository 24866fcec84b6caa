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
	sheets []Sheet
	rows   map[topic][]placedRow
}

type topic struct {
	year    int
	concept budget.Concept
	phase   budget.Phase
}

type placedRow struct {
	sheet int
	row   func() Row
}

// AddSheet takes one without its rows, and gives its number.
func (w *Whole) AddSheet(s Sheet) int {
	w.sheets = append(w.sheets, s)
	return len(w.sheets) - 1
}

// AddRow takes a row of a sheet. It is called only if the total depends on it, as few of the units' rows do.
func (w *Whole) AddRow(sheet int, concept budget.Concept, row func() Row) {
	if w.rows == nil {
		w.rows = map[topic][]placedRow{}
	}
	key := topic{w.sheets[sheet].Year, concept, w.sheets[sheet].Phase}
	w.rows[key] = append(w.rows[key], placedRow{sheet, row})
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

// Totals lists those that have a row in their concept's own statements, by year, concept and phase.
func (w *Whole) Totals() (totals []Total) {
	// The sheets of each year and phase, and the Gesamtplan's alone where no Nachtrag can have overtaken them.
	all, highest := map[topic][]int{}, map[topic][]int{}
	for i := range w.sheets {
		key := topic{year: w.sheets[i].Year, phase: w.sheets[i].Phase}
		all[key] = append(all[key], i)
	}
	for key, sheets := range all {
		if !slices.ContainsFunc(sheets, func(i int) bool { return w.sheets[i].Edition.Kind == budget.Nachtrag }) {
			highest[key] = slices.DeleteFunc(slices.Clone(sheets), func(i int) bool { return w.sheets[i].Unit != budget.None })
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(w.rows), func(a, b topic) int {
		return cmp.Or(a.year-b.year, cmp.Compare(a.concept, b.concept), cmp.Compare(a.phase, b.phase))
	}) {
		statements, column := lexicon.StatementsOf(key.concept), topic{year: key.year, phase: key.phase}
		rows := slices.DeleteFunc(w.rows[key], func(r placedRow) bool { return !slices.Contains(statements, w.sheets[r.sheet].Statement) })
		if len(rows) == 0 {
			continue
		}
		sheets := highest[column]
		if !w.settles(sheets, statements, rows) {
			sheets = all[column]
		}
		totals = append(totals, Total{key.year, key.concept, key.phase, Add(w.filled(sheets, statements, rows), nil, IsSigned(key.concept))})
	}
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
		if printed && !slices.ContainsFunc(rows, func(r placedRow) bool { return r.sheet == root }) {
			return false
		}
	}
	return true
}

// filled gives those of some sheets that are of the statements, with their rows. The numbers must rise.
func (w *Whole) filled(numbers []int, statements []budget.Statement, rows []placedRow) []Sheet {
	sheets := make([]Sheet, len(numbers))
	for i, number := range numbers {
		sheets[i] = w.sheets[number]
	}
	for _, r := range rows {
		if i, found := slices.BinarySearch(numbers, r.sheet); found {
			sheets[i].Rows = append(sheets[i].Rows, r.row())
		}
	}
	return slices.DeleteFunc(sheets, func(s Sheet) bool { return !slices.Contains(statements, s.Statement) })
}

// IsSigned reports whether a concept's amounts may have either sign.
func IsSigned(concept budget.Concept) bool {
	definition, _ := lexicon.Define(concept)
	return definition.Direction == budget.Net
}
