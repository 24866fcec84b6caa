package meaning

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// splitsAmounts reports whether a row without keys has only amounts below the dashes of a fuller one. Those may be their signs.
func (r *row) splitsAmounts(above *row) bool {
	if r.line != "" || r.account != "" || len(r.cells) == 0 || r.page != above.page || r.isPartial() {
		return false
	}
	underDash := func(c cell) bool {
		return c.cents != 0 && slices.ContainsFunc(above.cells, func(o cell) bool { return o.index == c.index && amount.IsDash(o.printed) })
	}
	if r.label.text == "" {
		return slices.ContainsFunc(r.cells, underDash)
	}
	return len(r.cells) < len(above.cells) && !slices.ContainsFunc(r.cells, func(c cell) bool { return !underDash(c) })
}

// startsWithAmount recognises a row whose account, or the start of whose label, is the cell of an unknown column.
func (r *row) startsWithAmount() bool {
	if r.account != "" {
		return r.account == "0" || lexicon.IsSide(r.label.text) && strings.Contains(r.account, ".") && len(r.account)-strings.LastIndexByte(r.account, '.') == len(".000")
	}
	first, rest, _ := strings.Cut(r.label.text, " ")
	isCell := func(word string) bool {
		_, isAmount := amount.Parse(word)
		return isAmount || amount.IsDash(word)
	}
	return r.line == "" && rest != "" && isCell(first) && (rest[0] >= '0' && rest[0] <= '9' || isCell(firstWordOf(rest)) || len(first) > 4 && strings.Contains(first, ".") && (lexicon.Scale(firstWordOf(rest)) == 0 || strings.Contains(first, ",")) || lexicon.IsCode(firstWordOf(rest)))
}

func (r *row) endsInAmount() bool {
	last := r.label.text[strings.LastIndexByte(r.label.text, ' ')+1:]
	if last == "" || last[0] > '9' {
		return false
	}
	number, ok := amount.Parse(last)
	return ok && (number.Grouped || number.Decimals == 2) || amount.IsDash(last) && r.region != nil && len(r.cells) > 1 && r.cells[0].column.layout.zero == last
}

// misfit says why a row seems to have been cut wrongly, if it does.
func (d *draft) misfit(r *row) string {
	switch {
	case len(r.cells) == 0:
	case r.cells[0].besideUnplaced:
		return "a number stands among its amounts and fits no column"
	case slices.ContainsFunc(r.cells, func(c cell) bool { return c.column.cents && c.column.scale == 1 && c.number.Decimals == 1 }),
		len(r.cells) == 1 && r.line+r.account == "" && r.cells[0].column.cents && len(r.cells[0].printed) == 1 && r.cells[0].number.Thousandths != 0:
		return "an amount among cents seems to have wrapped, and lost a digit"
	case r.line == "" && len(r.account) < shortestAccount-1 && d.holdsNextLineNumber(r):
		return "it lacks its line number, which seems to have been read as an amount"
	case r.line+r.account == "" && (r.isFragment() || d.opensPageWithLoneSide(r)):
		return "its label is only the end of one"
	case r.mayHaveZeroForMinus() && slices.ContainsFunc(d.rows, func(o *row) bool { return o.direction != budget.Net && o.mayHaveZeroForMinus() }):
		return "a cell is missing before a minus, which may be that cell's dash"
	case r.hasUngroupedAmount():
		return "one of its numbers lacks the points of the others, as a code does"
	case r.parent == nil && d.contradictsItsSide(r):
		return "it is negative against its side, and no sum of its table bears that out"
	case strings.Contains(r.account, ",") && !d.kameral:
		return "it has a list of accounts and no line number, so it is probably the rest of a line"
	case d.kameral && r.account != "" && lexicon.IsSide(r.label.text), !d.kameral && r.startsWithAmount():
		return "it starts with an amount, so a column left of the labels was probably missed"
	}
	return ""
}

// mayHaveZeroForMinus reports whether an amount is negative right after a blank cell, in a table whose zeros are dashes.
// For a result that is usual, unless income or spending of its table is so too.
func (r *row) mayHaveZeroForMinus() bool {
	for i, c := range r.cells {
		if c.number.Minus != amount.Leading || r.sign < 0 || isChange(c.column.phase) {
			continue
		}
		at := slices.Index(c.column.layout.columns, c.column)
		if at == 0 || c.column.layout.columns[at-1].ignored || i > 0 && r.cells[i-1].column == c.column.layout.columns[at-1] {
			continue
		}
		if zero := c.column.layout.zero; zero != "" && strings.HasPrefix(c.printed, zero) {
			return true
		}
	}
	return false
}

func (d *draft) holdsNextLineNumber(r *row) bool {
	at := slices.IndexFunc(r.cells, func(c cell) bool { return len(c.printed) <= 2 && c.number.Thousandths > 0 && c.column.scale == 1 })
	if at < 0 {
		return false
	}
	above := draft{rows: d.rows[:slices.Index(d.rows, r)]}
	last, ok := above.lastLine("1")
	step := r.cells[at].number.Thousandths/1000 - int64(last)
	return ok && step > 0 && step <= 5 && !r.isPartial()
}

func (r *row) isFragment() bool {
	text := r.label.text
	return text != "" && !strings.ContainsFunc(text, unicode.IsLetter) || strings.HasSuffix(text, ")") && !strings.Contains(text, "(") && len(text) < len("Nummern 10 und 20)")
}

// opensPageWithLoneSide recognises the last word of "Saldo der Ein- und Auszahlungen" at the top of a page.
func (d *draft) opensPageWithLoneSide(r *row) bool {
	if r.label.text != "Auszahlungen" || d.statement != budget.Finanz {
		return false
	}
	at := slices.Index(d.rows, r)
	return at > 0 && d.rows[at-1].page != r.page && !slices.ContainsFunc(d.rows, func(o *row) bool { return o.label.text == "Einzahlungen" })
}

func (r *row) hasUngroupedAmount() bool {
	const longest = 99_999 * 1000
	return slices.ContainsFunc(r.cells, func(c cell) bool {
		return !c.number.Grouped && c.number.Decimals == 0 && max(c.number.Thousandths, -c.number.Thousandths) > longest && c.source == page.FromText
	}) && slices.ContainsFunc(r.cells, func(c cell) bool { return c.number.Grouped })
}

// contradictsItsSide reports whether income or spending is below zero in every year, and no sum of its table holds with it.
func (d *draft) contradictsItsSide(r *row) bool {
	if r.role != budget.Item || r.direction != budget.In && r.direction != budget.Out || !r.isNegativeThroughout(d.columns) {
		return false
	}
	at := slices.Index(d.rows, r)
	return slices.ContainsFunc(d.rows, func(o *row) bool { return o.role == budget.Subtotal }) && !slices.ContainsFunc(d.rows, func(o *row) bool {
		if !slices.Contains(o.terms, at) {
			return false
		}
		f := d.test(o, o.terms, effectOf)
		return f.holds > f.fails
	})
}

// doubtOutlierMinus doubts the rows whose minus is another character than their form's. It may be the dash of the cell before.
func doubtOutlierMinus(plans []*draft) {
	type detailPattern struct {
		form  string
		side  amount.Minus
		glyph rune
	}
	count, all := map[detailPattern]int{}, map[string]int{}
	each := func(visit func(*row, detailPattern)) {
		eachFigure(plans, func(_ *draft, r *row, c *cell) {
			if h := (detailPattern{form: r.region.form, side: c.number.Minus}); h.side != amount.NoMinus && c.source == page.FromText {
				if h.glyph, _ = utf8.DecodeRuneInString(c.printed); h.side != amount.Leading {
					h.glyph, _ = utf8.DecodeLastRuneInString(c.printed)
				}
				visit(r, h)
			}
		})
	}
	// Nearly every minus is like the one before, so they are counted in runs.
	var last detailPattern
	run := 0
	each(func(_ *row, h detailPattern) {
		if h != last && run > 0 {
			count[last], run = count[last]+run, 0
		}
		last, run = h, run+1
	})
	if run > 0 {
		count[last] += run
	}
	for h, n := range count {
		all[h.form] += n
	}
	if len(count) == len(all) { // each form has one kind of minus
		return
	}
	each(func(r *row, h detailPattern) {
		if count[h]*4 <= all[h.form] && amount.IsDash(string(h.glyph)) {
			r.doubt = cmp.Or(r.doubt, "its minus is unlike the others of its form, and may be the zero of the column before")
		}
	})
}

// doubtRareDashes doubts a dash for zero before a positive amount, in a document that uses that dash mainly as a minus.
func doubtRareDashes(plans []*draft) {
	zeros, signs := map[string]int{}, map[string]int{}
	trailing, negative := 0, 0
	eachFigure(plans, func(_ *draft, _ *row, c *cell) {
		if c.number.Minus != amount.NoMinus {
			negative++
		}
		if c.number.Minus == amount.Trailing {
			trailing++
		}
		if c.column.layout.zero != "" && c.number.Minus != amount.Leading && amount.IsDash(c.printed) && utf8.RuneCountInString(c.printed) == 1 {
			zeros[c.printed]++
		}
	})
	if len(zeros) == 0 && trailing == 0 {
		return
	}
	eachFigure(plans, func(_ *draft, _ *row, c *cell) {
		if c.number.Minus == amount.Leading {
			_, size := utf8.DecodeRuneInString(c.printed)
			signs[c.printed[:size]]++
		}
	})
	operators := 0
	for _, d := range plans {
		for _, r := range d.rows {
			if r.operator == '-' {
				operators++
			}
		}
	}
	const rare = 20
	for _, d := range plans {
		for _, r := range d.rows {
			if slices.ContainsFunc(r.cells, func(c cell) bool {
				zero := c.column.layout.zero
				return c.number.Minus == amount.Trailing && zero != "" && strings.HasSuffix(c.printed, zero) && trailing*4 < negative
			}) {
				r.doubt = cmp.Or(r.doubt, "its minus may be the dash of the next cell")
			}
			if r.operator == 0 && r.direction == budget.Out && slices.ContainsFunc(r.cells, func(c cell) bool { return zeros[c.printed] > 0 && zeros[c.printed]*rare < operators }) {
				r.doubt = cmp.Or(r.doubt, "its dash may be the operator before its label")
			}
			for i := 1; i < len(r.cells); i++ {
				zero, next := &r.cells[i-1], &r.cells[i]
				if at := zero.printed; zeros[at] > 0 && zeros[at]*rare < signs[at] && next.number.Thousandths > 0 && next.box.X0-zero.box.X1 < zero.box.Height() {
					r.doubt = cmp.Or(r.doubt, "its dash may be the minus of the next amount")
				}
			}
		}
	}
}

// formSlot is one column of all the tables of a form.
type formSlot struct {
	form string
	slot
}

func (d *draft) formSlotOf(r *row, c *cell) formSlot {
	return formSlot{r.region.form, slot{d.part, c.column.year, c.column.phase}}
}

// doubtOutlierCents doubts the rows that differ from their column in having a sub-column of cents. A key may have been taken for them.
func doubtOutlierCents(plans []*draft) {
	split, whole := map[formSlot]int{}, map[formSlot]int{}
	each := func(visit func(*row, formSlot, bool)) {
		eachFigure(plans, func(d *draft, r *row, c *cell) {
			if c.number.Thousandths != 0 && (c.number.Decimals == 0 || !strings.Contains(c.printed, ",")) {
				visit(r, d.formSlotOf(r, c), c.number.Decimals == 2)
			}
		})
	}
	if !slices.ContainsFunc(plans, func(d *draft) bool {
		return slices.ContainsFunc(d.rows, func(r *row) bool { return r.region.rule.Geometry == table.WithCents })
	}) {
		return
	}
	each(func(_ *row, at formSlot, isSplit bool) {
		if isSplit {
			split[at]++
		} else {
			whole[at]++
		}
	})
	each(func(r *row, at formSlot, isSplit bool) {
		if split[at] > 0 && whole[at] > 0 && isSplit == (split[at] < whole[at]) {
			r.doubt = cmp.Or(r.doubt, "it differs from the rest of its column in having cents or none")
		}
	})
}

// rareCents, as a divisor, separates a plan that is printed with cents from a result that has slipped into its column.
const rareCents = 10

// doubtPlannedCents doubts the rows that have cents in a plan's column, where that has them almost nowhere else.
func doubtPlannedCents(plans []*draft) {
	hasCents := func(c cell) bool {
		return c.number.Decimals == 2 && c.number.Thousandths%1000 != 0 && (c.column.phase == budget.Budget || c.column.phase == budget.Forecast)
	}
	suspects := map[formSlot][]*row{}
	eachFigure(plans, func(d *draft, r *row, c *cell) {
		if hasCents(*c) {
			at := d.formSlotOf(r, c)
			suspects[at] = append(suspects[at], r)
		}
	})
	if len(suspects) == 0 {
		return
	}
	whole := map[formSlot]int{}
	eachFigure(plans, func(d *draft, r *row, c *cell) {
		if c.number.Decimals == 0 && c.number.Thousandths != 0 {
			whole[d.formSlotOf(r, c)]++
		}
	})
	for at, rows := range suspects {
		if len(rows)*rareCents < whole[at] {
			for _, r := range rows {
				r.doubt = cmp.Or(r.doubt, "it has cents in a column of whole euros, so its amounts may have slipped by a column")
			}
		}
	}
}
