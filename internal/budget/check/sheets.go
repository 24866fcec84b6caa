package check

import (
	"cmp"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// sheetKey says whose figures of which statement a sheet holds.
type sheetKey struct {
	part, unit int
	statement  budget.Statement
	measure    string
}

// rowKey names a row in a way that is the same in every unit's table. Line numbers are not.
type rowKey struct {
	concept budget.Concept
	// text is an account, or the folded label of a row whose concept does not tell it apart.
	text    string
	measure string
}

// rowKeys keeps one copy of each key, so that keys are compared and hashed by their address.
type rowKeys struct {
	copies map[rowKey]*rowKey
	folded map[string]string // by label
}

func (k rowKeys) intern(key rowKey) *rowKey {
	known := k.copies[key]
	if known == nil {
		known = new(key)
		k.copies[key] = known
	}
	return known
}

// of is the key of a line that its concept tells apart.
func (k rowKeys) of(concept budget.Concept) *rowKey { return k.intern(rowKey{concept: concept}) }

func (k rowKeys) fold(label string) string {
	folded, ok := k.folded[label]
	if !ok {
		folded = lexicon.FoldLabel(label)
		k.folded[label] = folded
	}
	return folded
}

// slot is a column, in a way that is the same in every table.
type slot struct {
	year  int
	phase budget.Phase
}

// entry is a row with its table.
type entry struct {
	table *budget.Table
	row   *budget.Row
	key   *rowKey
	// slots are the table's columns. Tables of one form share them, so that they stay in the processor's cache.
	slots *[]slot
	// repeated rows stand in an earlier table of the same sheet too.
	repeated bool
}

// column finds a slot in the entry's table, or gives [budget.None].
func (e *entry) column(s slot) int { return slices.Index(*e.slots, s) }

// recentForms is how many different sets of columns are remembered. A unit's pages take turns among a few.
const recentForms = 16

func (c *checker) slotsOf(t *budget.Table) *[]slot {
	own := make([]slot, len(t.Columns))
	for i := range own {
		own[i] = slot{t.Columns[i].Year, t.Columns[i].Phase}
	}
	for _, known := range c.slots[max(0, len(c.slots)-recentForms):] {
		if slices.Equal(*known, own) {
			return known
		}
	}
	c.slots = append(c.slots, &own)
	return &own
}

// sheet is all that is printed under one key, in one table or several.
type sheet struct {
	sheetKey
	entries []entry
	byKey   map[*rowKey][]int
	slots   []slot
	// children are the sheets of the nearest units below that have one.
	children []*sheet
	parent   *sheet
	// partial lists the slots in which the children evidently do not make up the whole.
	partial []slot
	// coarse lists the lines that gather several of the children's, and lacking the kinds of line that only they print.
	coarse  []*rowKey
	lacking map[lexicon.Definition]bool
}

func (s *sheet) page() int { return s.entries[0].row.Page }

// find gives the first row of a concept that is no account.
func (s *sheet) find(concept budget.Concept) *entry {
	if s == nil {
		return nil
	}
	for i := range s.entries {
		if e := &s.entries[i]; e.row.Concept == concept && e.isLine() {
			return e
		}
	}
	return nil
}

func (e *entry) isLine() bool {
	return e.row.Account == "" && e.row.Role != budget.Detail && (e.row.Role != budget.Memo || e.key.concept != "")
}

// right adds the sheet's rows of a key to an equation. It reports whether the sheet prints the key in the slot.
func (s *sheet) right(e *equation, key *rowKey, at slot) bool {
	return s.each(s.byKey[key], at, e.plus)
}

// each visits those of the entries that stand in the first table to have the slot.
func (s *sheet) each(entries []int, at slot, visit func(*budget.Row, int)) bool {
	var only *budget.Table
	for _, i := range entries {
		e := &s.entries[i]
		if column := e.column(at); column >= 0 && (only == nil || only == e.table) {
			only = e.table
			visit(e.row, column)
		}
	}
	return only != nil
}

// gatherSheets sorts the plan tables by their key. A table that repeats rows of an earlier one must repeat their amounts.
func (c *checker) gatherSheets() {
	var doubted *budget.Table
	for i := range c.Tables {
		t := &c.Tables[i]
		if t.Statement == budget.Other {
			continue
		}
		// What follows a missed heading has the wrong owner too, up to the next heading.
		if doubted != nil && t.Unit == doubted.Unit && t.Part == doubted.Part && t.Unit != budget.None {
			c.doubts[i] = cmp.Or(c.doubts[i], fmt.Sprintf("it follows the table on page %d, whose unit is in doubt", doubted.Rows[0].Page))
		} else {
			doubted = nil
		}
		if c.doubts[i] != "" {
			continue
		}
		at := sheetKey{part: t.Part, unit: t.Unit, statement: t.Statement}
		if t.Statement == budget.Investition {
			at.measure = t.Rows[0].Measure
		}
		entries := c.entriesOf(t)
		s := c.sheetsByKey[at]
		if s == nil {
			s = &sheet{sheetKey: at, byKey: make(map[*rowKey][]int, len(entries))}
			c.sheetsByKey[at], c.sheets = s, append(c.sheets, s)
		} else if !c.checkRepeat(s, i, entries) {
			if c.doubts[i] != "" && t.Statement != budget.Investition {
				doubted = t
			}
			continue
		}
		s.add(t, entries)
	}
	for _, s := range c.sheets {
		for at := s.sheetKey; s.parent == nil && at.unit != budget.None; {
			at.unit = c.Units[at.unit].Parent
			s.parent = c.sheetsByKey[at]
		}
		if s.parent != nil {
			s.parent.children = append(s.parent.children, s)
		}
	}
}

func (s *sheet) add(t *budget.Table, entries []entry) {
	indexes := make([]int, len(entries))
	for i := range entries {
		indexes[i] = len(s.entries) + i
		if earlier := s.byKey[entries[i].key]; earlier != nil {
			s.byKey[entries[i].key] = append(earlier, indexes[i])
		} else {
			s.byKey[entries[i].key] = indexes[i : i+1 : i+1]
		}
	}
	if s.entries == nil {
		s.entries = entries
	} else {
		s.entries = append(s.entries, entries...)
	}
	for _, column := range t.Columns {
		if at := (slot{column.Year, column.Phase}); at.phase != "" && !slices.Contains(s.slots, at) {
			s.slots = append(s.slots, at)
		}
	}
}

func (c *checker) entriesOf(t *budget.Table) []entry {
	entries, slots := make([]entry, len(t.Rows)), c.slotsOf(t)
	var line budget.Concept
	for i := range t.Rows {
		row := &t.Rows[i]
		key := rowKey{concept: row.Concept}
		switch {
		case row.Account != "":
			key = rowKey{text: row.Account}
		case row.Role == budget.Detail || row.Role == budget.Memo && row.Concept == line:
			key = rowKey{text: string(row.Concept) + c.keys.fold(row.Label)}
		case row.Concept == "" && t.Statement == budget.Investition:
			key.text = c.keys.fold(row.Label) + string(row.Direction)
		case row.Concept == "":
			key.text = c.keys.fold(row.Label)
		default:
			line = row.Concept
			if slices.ContainsFunc(entries[:i], func(o entry) bool {
				return o.key.concept == key.concept && *o.key == key && (row.Role == budget.Subtotal || o.row.Role == budget.Subtotal)
			}) {
				key.text = c.keys.fold(row.Label)
			}
		}
		if t.Statement != budget.Investition && row.Account == "" {
			key.measure = row.Measure
		}
		entries[i] = entry{table: t, row: row, key: c.keys.intern(key), slots: slots}
	}
	return entries
}

// checkRepeat sets a table against what was printed under its key before. If many amounts differ,
// the table is someone else's, and a heading was missed. It reports whether the table belongs to the sheet.
func (c *checker) checkRepeat(s *sheet, table int, entries []entry) bool {
	t := &c.Tables[table]
	var b batch
	for i := range entries {
		again := &entries[i]
		if slices.ContainsFunc(entries[:i], func(o entry) bool { return o.key == again.key }) {
			again.repeated = len(s.byKey[again.key]) > 0
			continue
		}
		for column, head := range t.Columns {
			e := c.equation()
			if head.Phase == "" || !s.right(&e, again.key, slot{head.Year, head.Phase}) {
				continue
			}
			again.repeated = true
			for j := range entries[i:] {
				if entries[i+j].key == again.key {
					e.left(entries[i+j].row, column)
				}
			}
			if e.total != budget.None {
				b.add(&e, budget.RepeatSum)
			}
		}
	}
	// A misprint spoils a cell or two, and no fifth of a table.
	if b.fails > b.holds || b.fails > 2 && 4*b.fails > b.holds {
		// Measures without a code, such as those below the Wertgrenze, may have many tables.
		if t.Statement != budget.Investition || s.measure != "" && t.Unit != budget.None {
			c.doubts[table] = fmt.Sprintf("the table on page %d has the same owner and other amounts, so a heading may have been missed", s.page())
		}
		return false
	}
	// A unit with a single child has that child's amounts. A true repeat has a reason, such as adding the accounts.
	if t.Unit != budget.None && !t.Statement.Kameral() && t.Statement != budget.Investition && b.holds > 0 && c.addsNothing(s, entries) {
		c.doubts[table] = fmt.Sprintf("it repeats the table on page %d, so the heading of a unit with the same amounts may have been missed", s.page())
		return false
	}
	c.keep(&b, true)
	return true
}

func (c *checker) addsNothing(s *sheet, entries []entry) bool {
	filled := func(list []entry) []entry {
		return slices.DeleteFunc(slices.Clone(list), func(e entry) bool { return e.row.End == e.row.First })
	}
	again := filled(entries)
	return len(again) == len(filled(s.entries)) && !slices.ContainsFunc(again, func(e entry) bool { return !e.repeated })
}
