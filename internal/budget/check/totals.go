package check

import (
	"slices"

	"beleg/internal/budget"
)

// totalLine is a line of a sheet, or a sum of income or of spending with the lines that it adds up.
type totalLine struct {
	*unitLine
	parts []totalLine
}

// unitLine is a line of a sheet with the same line of the units below. It is looked up once, and walked in every column.
type unitLine struct {
	sheet *sheet
	key   *rowKey
	// entries are empty where the sheet does not print the line.
	entries []int
	// divisible says that it can be split among the children. Those that print it as one row without terms, as most do,
	// are in plain, and the others that have it in below.
	divisible bool
	plain     []plainRow
	below     []unitLine
}

// plainRow is all that a walk needs of a row that nothing splits.
type plainRow struct {
	slots      *[]slot
	first, end int
}

func (s *sheet) unitLine(key *rowKey) unitLine {
	line := unitLine{sheet: s, key: key, entries: s.byKey[key]}
	line.divisible = !slices.Contains(s.coarse, key) && slices.ContainsFunc(s.children, func(child *sheet) bool { return child.prints(key) })
	for i := 0; line.divisible && i < len(s.children); i++ {
		child := s.children[i]
		switch own := child.unitLine(key); {
		case !own.divisible && len(own.entries) == 1 && len(child.entries[own.entries[0]].row.Terms) == 0:
			e := &child.entries[own.entries[0]]
			line.plain = append(line.plain, plainRow{e.slots, e.row.First, e.row.End})
		case own.divisible || own.entries != nil:
			line.below = append(line.below, own)
		}
	}
	return line
}

func (l *unitLine) splitsByUnits(at slot) bool { return l.divisible && l.sheet.givesWay(at) }

// totalLines gives the fewest rows that make up a sheet with each line once: its widest sums, and the lines that are in none.
func (s *sheet) totalLines() []totalLine {
	var lines []totalLine
	for i := range s.entries {
		if e := &s.entries[i]; e.isFinest() && s.byKey[e.key][0] == i {
			lines = append(lines, totalLine{unitLine: new(s.unitLine(e.key))})
		}
	}
	for i := range s.entries {
		e := &s.entries[i]
		if e.row.Role != budget.Subtotal || e.isFinest() || s.byKey[e.key][0] != i {
			continue
		}
		keys, sum := s.keysAddedBy(e), totalLine{}
		for _, line := range lines {
			if slices.Contains(keys, line.key) {
				sum.parts = append(sum.parts, line)
			}
		}
		if len(keys) > 0 && len(sum.parts) == len(keys) {
			sum.unitLine = new(s.unitLine(e.key))
			lines = append(slices.DeleteFunc(lines, func(line totalLine) bool { return slices.Contains(keys, line.key) }), sum)
		}
	}
	return lines
}

// keysAddedBy lists the keys of a sum's terms. It gives none unless the sum is all rows of those keys, of one direction, and nothing else.
func (s *sheet) keysAddedBy(sum *entry) (keys []*rowKey) {
	if sum.row.Direction != budget.In && sum.row.Direction != budget.Out {
		return nil
	}
	isTerm := func(e *entry) bool {
		return slices.ContainsFunc(sum.row.Terms, func(t budget.Term) bool { return &sum.table.Rows[t.Index] == e.row })
	}
	if slices.ContainsFunc(sum.row.Terms, func(t budget.Term) bool { return t.Sign < 0 || sum.table.Rows[t.Index].Direction != sum.row.Direction }) {
		return nil
	}
	for i := range s.entries {
		if e := &s.entries[i]; isTerm(e) && !slices.Contains(keys, e.key) {
			keys = append(keys, e.key)
		}
	}
	for i := range s.entries {
		if e := &s.entries[i]; e.table == sum.table && e.row != sum.row && (e.key == sum.key || slices.Contains(keys, e.key) && !isTerm(e)) {
			return nil
		}
	}
	return keys
}
