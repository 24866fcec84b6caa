// Package check proves a reading against the document's own sums. It changes no amount:
// a sum that fails is a finding about the document.
package check

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// Version changes whenever the same Reading may get another Proof.
const Version = 7

// checker gathers the sums of one reading.
type checker struct {
	*budget.Reading
	proof *budget.Proof
	// sheets are the plan tables, one for each owner and statement, in the order of the pages.
	sheets      []*sheet
	sheetsByKey map[sheetKey]*sheet
	keys        rowKeys
	slots       []*[]slot
	// doubts says for each table why its values cannot be verified, if there is a reason.
	doubts  []string
	garbled garbling
	// columns has that of each cell. Finding a row's cell in a column is the commonest step, and this is a twentieth of the cells' memory.
	columns []int32
	// terms is the store that the sums' terms are cut from.
	terms []budget.Term
	// batched is room for the sums of one sheet against its children.
	batched []budget.Sum
}

// Check tests every sum of a reading and gives each value its status.
func Check(reading *budget.Reading) *budget.Proof {
	c := &checker{
		Reading: reading, sheetsByKey: map[sheetKey]*sheet{}, keys: rowKeys{map[rowKey]*rowKey{}, map[string]string{}},
		doubts: make([]string, len(reading.Tables)), garbled: garblingOf(reading),
		proof: &budget.Proof{Sums: make([]budget.Sum, 0, len(reading.Cells)), Findings: []budget.Finding{}, Notes: []budget.Note{}},
	}
	c.columns = make([]int32, len(c.Cells))
	for i := range c.Cells {
		c.columns[i] = int32(c.Cells[i].Column)
	}
	for i := range c.Tables {
		c.doubts[i] = c.Tables[i].Doubt
		c.checkRows(&c.Tables[i])
	}
	c.checkColumns()
	c.gatherSheets()
	c.checkUnits()
	c.checkMeasures()
	c.checkGruppen()
	c.checkCash()
	c.checkSatzung()
	c.checkOverviews()
	c.judge()
	c.markLeaves()
	c.proof.Doubts = c.doubts
	return c.proof
}

// equation is a sum in the making: the first cell on its left is the total, and all others are terms.
type equation struct {
	c     *checker
	total int
	start int // of its terms in checker.terms
}

func (c *checker) equation() equation {
	const chunk, room = 1 << 13, 1 << 9
	if cap(c.terms)-len(c.terms) < room {
		c.terms = make([]budget.Term, 0, chunk)
	}
	return equation{c: c, total: budget.None, start: len(c.terms)}
}

// left adds a row's cells in a column as the total. Increases and decreases may be two cells.
func (e *equation) left(row *budget.Row, column int) {
	for i := row.First; i < row.End; i++ {
		if int(e.c.columns[i]) != column {
			continue
		}
		if e.total == budget.None {
			e.total = i
		} else {
			e.c.terms = append(e.c.terms, budget.Term{Index: i, Sign: -1})
		}
	}
}

// right adds a row's cells in a column as terms.
func (e *equation) right(row *budget.Row, column int, sign int8) {
	for i := row.First; i < row.End; i++ {
		if int(e.c.columns[i]) == column {
			e.c.terms = append(e.c.terms, budget.Term{Index: i, Sign: sign})
		}
	}
}

func (e *equation) plus(row *budget.Row, column int) { e.right(row, column, 1) }

// sum works the equation out. It reports false for one that cannot fail, as with a zero that has no terms.
func (e *equation) sum(kind budget.SumKind) (budget.Sum, bool) {
	s := budget.Sum{Kind: kind, Total: e.total, Terms: slices.Clip(e.c.terms[e.start:])}
	var rounding amount.Rounding
	var step amount.Cents
	for _, term := range s.Terms {
		cell := &e.c.Cells[term.Index]
		s.Difference -= cell.Amount * amount.Cents(term.Sign)
		rounding.Add(cell.Amount, cell.Step)
		step = max(step, cell.Step)
	}
	if s.Total == budget.None {
		s.Tolerance = rounding.Tolerance(step)
		return s, rounding.Terms() > 0
	}
	total := &e.c.Cells[s.Total]
	s.Difference += total.Amount
	s.Tolerance = rounding.Tolerance(total.Step)
	if rounding.Terms() == 0 && total.Step <= amount.Euro {
		s.Tolerance = 0
	}
	return s, len(s.Terms) > 0 || total.Amount != 0
}

// batch is sums that are kept or dropped together, by how most of them fare.
type batch struct {
	sums []budget.Sum
	// holds and fails count the sums that have something in them.
	holds, fails int
}

func (b *batch) add(e *equation, kind budget.SumKind) {
	if s, ok := e.sum(kind); ok {
		b.addSum(s, e.c.Cells)
	}
}

func (b *batch) addSum(s budget.Sum, cells []budget.Cell) {
	if len(b.sums) == cap(b.sums) {
		b.sums = slices.Grow(b.sums, len(b.sums)) // append grows a long one by a quarter, and copies it five times as often
	}
	b.sums = append(b.sums, s)
	switch {
	case !s.Holds():
		b.fails++
	case s.Total == budget.None || cells[s.Total].Amount != 0:
		b.holds++
	}
}

// keep records a batch's sums. Without its failures it proves what it can, and reports nothing.
// Terms are then evidently missing or do not belong, so that zeros prove no zero, and a sum none of its own.
func (c *checker) keep(b *batch, withFailures bool) {
	for _, s := range b.sums {
		if !withFailures && b.fails > 0 && s.Total != budget.None {
			if c.Cells[s.Total].Amount == 0 {
				continue
			}
			s.Terms = slices.DeleteFunc(slices.Clone(s.Terms), func(t budget.Term) bool { return c.Cells[t.Index].Amount == 0 })
		}
		if withFailures || s.Holds() {
			c.proof.Sums = append(c.proof.Sums, s)
		}
	}
}

func (c *checker) note(kind budget.NoteKind, page int, message string) {
	c.proof.Notes = append(c.proof.Notes, budget.Note{Kind: kind, Page: page, Message: message})
}
