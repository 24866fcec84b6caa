package check

import (
	"slices"

	"beleg/internal/budget"
)

// totalLine is a line of a sheet, or a sum of income or of spending with the lines that it adds up.
type totalLine struct {
	key   rowKey
	parts []totalLine
}

// totalLines gives the fewest rows that make up a sheet with each line once: its widest sums, and the lines that are in none.
func (s *sheet) totalLines() []totalLine {
	var lines []totalLine
	for i := range s.entries {
		if e := &s.entries[i]; e.isFinest() && s.byKey[e.key][0] == i {
			lines = append(lines, totalLine{key: e.key})
		}
	}
	for i := range s.entries {
		e := &s.entries[i]
		if e.row.Role != budget.Subtotal || e.isFinest() || s.byKey[e.key][0] != i {
			continue
		}
		keys, sum := s.keysAddedBy(e), totalLine{key: e.key}
		for _, line := range lines {
			if slices.Contains(keys, line.key) {
				sum.parts = append(sum.parts, line)
			}
		}
		if len(keys) > 0 && len(sum.parts) == len(keys) {
			lines = append(slices.DeleteFunc(lines, func(line totalLine) bool { return slices.Contains(keys, line.key) }), sum)
		}
	}
	return lines
}

// keysAddedBy lists the keys of a sum's terms. It gives none unless the sum is all rows of those keys, of one direction, and nothing else.
func (s *sheet) keysAddedBy(sum *entry) (keys []rowKey) {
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
