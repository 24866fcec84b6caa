package invoice

import (
	"fmt"
	"slices"

	"beleg/internal/office/form"
)

// itemColumn lists the amounts before a sum that stand in its column or in that of from, and are no sums themselves.
func itemColumn(before []figure, from figure) (column []figure) {
	for _, f := range before {
		off := (f.Cell.X1 - from.Cell.X1)
		if max(off, -off) <= from.Cell.Size && !f.Round && (!f.beside || f.role < roleNet) {
			column = append(column, f)
		}
	}
	return column
}

// readLines looks for a column of amounts that adds up to the first sum under it. Where the column of that sum misses it and
// nothing else can be meant, that is a finding.
func readLines(figures []figure) (rows []form.Row, finding string) {
	for at, s := range figures {
		if !s.beside || s.role != roleNet && s.role != roleSum || s.Round {
			continue
		}
		before := figures[:at]
		own := itemColumn(before, s)
		plain := !slices.ContainsFunc(own, func(f figure) bool { return f.role > roleNone && f.role < roleNet || !multipliesOut(f, before) })
		printed := slices.ContainsFunc(figures[at:], func(f figure) bool { return f.Cents == total(own) }) // The lines may have the tax in them.
		next := slices.IndexFunc(figures[at+1:], func(f figure) bool { return f.last })
		if len(own) > 0 && next >= 0 && figures[at+1+next].role == roleNet && total(own) != s.Cents && s.Cents+figures[at+1+next].Cents == total(own) { // two nets, and no sum of them
			return rowsOf(own, form.Verified), ""
		}
		if len(own) > 1 && plain && s.last && !printed && !nested(own) {
			return rowsOf(own, form.Mismatch), fmt.Sprintf("the lines add up to %s, but their sum is given as %s", total(own), s.Cents)
		}
		for _, from := range slices.Backward(before[max(0, at-mostTerms):]) {
			if column := itemColumn(before, from); len(column) > 0 && total(column) == s.Cents {
				return rowsOf(column, form.Verified), ""
			}
		}
	}
	return nil, ""
}

// nested reports whether an amount of a column is the sum of some next to it, as that of a set or a chapter is.
func nested(column []figure) bool {
	for i, f := range column {
		for n := 2; n <= mostTerms; n++ {
			if i+n < len(column) && total(column[i+1:i+1+n]) == f.Cents || i >= n && total(column[i-n:i]) == f.Cents {
				return true
			}
		}
	}
	return false
}

// multipliesOut reports whether an amount ends a line that has a quantity or a price too, as an item's does.
func multipliesOut(f figure, figures []figure) bool {
	return f.last && slices.ContainsFunc(figures, func(g figure) bool { return g.Cell.Line == f.Cell.Line && g.Span != f.Span })
}

func rowsOf(column []figure, status form.Status) (rows []form.Row) {
	for _, f := range column {
		row := form.Row{"amount": withStatus(f.Field(f.Cents.String()), status)}
		var longest *form.Cell
		for _, c := range f.Cell.Line.Cells {
			if form.HasLetters(c.Key) && len(c.Amounts()) == 0 && (longest == nil || len(c.Text) > len(longest.Text)) {
				longest = c
			}
		}
		if longest != nil {
			row["description"] = longest.Whole().Field(longest.Text)
		}
		rows = append(rows, row)
	}
	return rows
}

func withStatus(f form.Field, status form.Status) form.Field {
	f.Status = status
	return f
}
