package check

import (
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// checkUnits tests each unit against those below it, and the Gesamtplan against the top ones.
func (c *checker) checkUnits() {
	var partial []*sheet
	for _, s := range c.sheets {
		if len(s.children) == 0 {
			continue
		}
		c.checkChildren(s)
		if len(s.partial) > 0 {
			partial = append(partial, s)
		}
	}
	if len(partial) > 0 {
		c.note(budget.Incomplete, partial[0].page(), "Not all parts of these totals are printed, so they were not set against them: "+c.list(partial)+".")
	}
}

// listed is the most sheets that a note names.
const listed = 6

func (c *checker) list(sheets []*sheet) string {
	var names []string
	for _, s := range sheets[:min(len(sheets), listed)] {
		owner := "Gesamtplan"
		if s.unit != budget.None {
			owner = "unit " + c.Units[s.unit].Code
		}
		names = append(names, fmt.Sprintf("%s %s (p. %d)", owner, s.statement, s.page()))
	}
	if more := len(sheets) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

func (c *checker) checkChildren(s *sheet) {
	batches, shared := make([]batch, len(s.slots)), make([]bool, len(s.slots))
	for i, at := range s.slots {
		shared[i] = slices.ContainsFunc(s.children, func(child *sheet) bool { return slices.Contains(child.slots, at) })
	}
	theirs, keys := make([][]int, len(s.children)), s.comparableKeys()
	c.batched = c.batched[:0]
	for i := range batches {
		start := len(c.batched)
		c.batched = slices.Grow(c.batched, len(keys))[:start+len(keys)]
		batches[i].sums = c.batched[start:start:len(c.batched)]
	}
	for _, key := range keys {
		own := s.byKey[key]
		first := &s.entries[own[0]]
		for j, child := range s.children {
			theirs[j] = child.byKey[key]
		}
		for i, at := range s.slots {
			e := c.equation()
			if !shared[i] || !s.each(own, at, e.left) {
				continue
			}
			for j, child := range s.children {
				if s.statement.Kameral() {
					child.contributeKameral(&e, kameralTotals[*key], at, 1)
				} else {
					child.each(theirs[j], at, e.plus)
				}
			}
			if sum, counts := e.sum(budget.UnitSum); !sum.Holds() && s.isCoarser(first) {
				s.coarse = append(s.coarse, key)
			} else if counts && (e.total != budget.None || first.column(at) >= 0 && mustBePrinted(first.table, first.row, first.column(at))) {
				batches[i].addSum(sum, c.Cells)
			}
		}
	}
	c.keepUnlessPartial(s, batches)
}

// keepUnlessPartial keeps the sums of each of a sheet's slots, without their failures where parts are evidently not printed.
func (c *checker) keepUnlessPartial(s *sheet, batches []batch) {
	short := 0
	for i := range batches {
		if c.fallsShort(&batches[i]) {
			short++
		}
	}
	// A Nachtrag prints only the units that change, so only the changes need add up.
	amends := c.Identity.Edition.Kind == budget.Nachtrag
	filled := 0
	for i := range batches {
		if batches[i].holds+batches[i].fails > 0 {
			filled++
		}
	}
	excerpt := short*3 >= filled*2 && short > 0
	for i, at := range s.slots {
		b := &batches[i]
		isChange := at.phase == budget.Change || at.phase == budget.CommitmentChange
		partial := b.fails > 0 && (excerpt && (!amends || !isChange || c.fallsShort(b)) || amends && !isChange && short > 0)
		if partial {
			s.partial = append(s.partial, at)
		}
		c.keep(b, !partial)
	}
}

// isCoarser reports whether a line may gather several of the children's: they print one of its kind that the sheet lacks.
func (s *sheet) isCoarser(line *entry) bool {
	own, _ := lexicon.Define(line.key.concept)
	if line.row.Role != budget.Item {
		return false
	}
	if s.lacking == nil {
		s.lacking = map[lexicon.Definition]bool{}
		for _, child := range s.children {
			for i := range child.entries {
				if e := &child.entries[i]; e.row.Role == budget.Item && e.row.Account == "" && len(s.byKey[e.key]) == 0 && e.row.End > e.row.First {
					d, _ := lexicon.Define(e.key.concept)
					s.lacking[lexicon.Definition{Direction: d.Direction, Block: d.Block}] = true
				}
			}
		}
	}
	return s.lacking[lexicon.Definition{Direction: own.Direction, Block: own.Block}]
}

// missingShare, as a divisor, separates a part that is not printed from a misprint: a hundredth of the whole.
const missingShare = 100

// fallsShort reports whether the parts of a column miss a good share of its income and spending.
func (c *checker) fallsShort(b *batch) bool {
	var whole, missing amount.Cents
	for _, s := range b.sums {
		if s.Total == budget.None {
			continue
		}
		cell := &c.Cells[s.Total]
		if row := &c.Tables[cell.Table].Rows[cell.Row]; row.Direction != budget.Net || len(b.sums) == 1 {
			whole, missing = whole+cell.Amount.Abs(), missing+s.Difference.Abs()
		}
	}
	return b.fails > 0 && (missing*missingShare > whole || b.fails >= 4*b.holds)
}

// comparableKeys lists the rows that mean the same in the children. A result does not
// if it takes in a line that they never print, as the Gesamtfinanzplan does with loans.
func (s *sheet) comparableKeys() []*rowKey {
	printed := func(key *rowKey) bool {
		return slices.ContainsFunc(s.children, func(child *sheet) bool { return child.prints(key) })
	}
	var keys []*rowKey
	comparable := make(map[*budget.Row]bool, len(s.entries))
	for i := range s.entries {
		e := &s.entries[i]
		ok := printed(e.key) && e.row.Concept != lexicon.Anfangsbestand.Concept && e.row.Concept != lexicon.Endbestand.Concept &&
			(e.row.Role != budget.Memo || e.key.concept != "")
		if ok && e.row.Direction == budget.Net {
			for _, term := range e.row.Terms {
				t := &e.table.Rows[term.Index]
				known, seen := comparable[t]
				ok = ok && (known || !seen || t.First == t.End || s.lacksTerms(e.key))
			}
		}
		if comparable[e.row] = ok; ok && s.byKey[e.key][0] == i {
			keys = append(keys, e.key)
		}
	}
	return keys
}

// lacksTerms reports whether the children print a sum without its terms.
func (s *sheet) lacksTerms(key *rowKey) bool {
	return !slices.ContainsFunc(s.children, func(child *sheet) bool {
		return slices.ContainsFunc(child.byKey[key], func(i int) bool { return len(child.entries[i].row.Terms) > 0 })
	})
}

// kameralTotals gives the direction of the rows that a kameral sum takes in. It is Net for all.
var kameralTotals = map[rowKey]budget.Direction{
	{concept: lexicon.Einnahmen.Concept}: budget.In,
	{concept: lexicon.Ausgaben.Concept}:  budget.Out,
	{concept: lexicon.Saldo.Concept}:     budget.Net,
}

func (s *sheet) prints(key *rowKey) bool {
	if s.statement.Kameral() {
		_, isTotal := kameralTotals[*key]
		return isTotal
	}
	return len(s.byKey[key]) > 0
}

// contributeKameral adds a unit's share of a sum. A unit that prints no such sum gives what the sum would be of.
func (s *sheet) contributeKameral(e *equation, direction budget.Direction, at slot, sign int8) {
	for key, d := range kameralTotals {
		printed := false
		if d == direction && s.each(s.byKey[e.c.keys.intern(key)], at, func(row *budget.Row, column int) {
			before := len(e.c.terms)
			e.right(row, column, sign)
			printed = len(e.c.terms) > before
		}) && (printed || d != budget.Net) {
			return
		}
	}
	if direction == budget.Net {
		s.contributeKameral(e, budget.In, at, sign)
		s.contributeKameral(e, budget.Out, at, -sign)
		return
	}
	for _, child := range s.children {
		child.contributeKameral(e, direction, at, sign)
	}
	for i := range s.entries {
		if item := &s.entries[i]; len(s.children) == 0 && item.row.Role == budget.Item && item.row.Direction == direction && !item.repeated {
			e.right(item.row, item.column(at), sign)
		}
	}
}

// checkGruppen tests the Gesamtplan's rows by Gruppe against all the Haushaltsstellen that start with its digits.
func (c *checker) checkGruppen() {
	for _, whole := range c.sheets {
		if !whole.statement.Kameral() || whole.unit != budget.None {
			continue
		}
		var stellen []*entry
		for _, s := range c.sheets {
			for i := range s.entries {
				if e := &s.entries[i]; s.part == whole.part && s.statement == whole.statement && s != whole && e.row.Account != "" && !e.repeated {
					stellen = append(stellen, e)
				}
			}
		}
		var b batch
		for i := range whole.entries {
			if gruppe := &whole.entries[i]; gruppe.row.Account != "" {
				own := slices.DeleteFunc(slices.Clone(stellen), func(e *entry) bool { return !strings.HasPrefix(e.row.Account, gruppe.row.Account) })
				c.addUp(&b, budget.UnitSum, gruppe, own)
			}
		}
		c.keep(&b, b.holds >= 4*b.fails && len(whole.partial) == 0 && c.Identity.Edition.Kind != budget.Nachtrag)
	}
}

// addUp sets a row against others in each column that they share.
func (c *checker) addUp(b *batch, kind budget.SumKind, total *entry, terms []*entry) {
	for column, head := range total.table.Columns {
		e := c.equation()
		e.left(total.row, column)
		shared := false
		for _, term := range terms {
			if at := term.column(slot{head.Year, head.Phase}); at >= 0 && head.Phase != "" {
				shared = true
				e.right(term.row, at, total.row.Direction.Sign()*term.row.Direction.Sign())
			}
		}
		if shared && e.total != budget.None {
			b.add(&e, kind)
		}
	}
}
