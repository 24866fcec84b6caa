package meaning

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
)

// kindByContent tells an annex whose title was not understood by its columns and its labels.
func (r *Reader) kindByContent(t *table.Table) budget.Annex {
	if !t.Headed || len(t.Rows) > longestAnnexSum || !r.flow.layout.mayBeAnnex() {
		return ""
	}
	named, reserves, rows := map[budget.Concept]bool{}, 0, 0
	var staff lexicon.Staff
	for i := range t.Rows {
		source := t.Rows[i]
		source.Lines = slices.Clone(source.Lines)
		next := r.annexRow(&source, lineColumn{x0: 1})
		named[next.label.words().InAnnex(budget.Bilanz).Concept], staff = true, staff|staffOf(next)
		if len(source.Cells) > 0 && !next.label.words().Sum {
			if rows++; next.label.words().NamesReserve() {
				reserves++
			}
		}
	}
	switch {
	case !r.flow.layout.isDatedByDays():
		if staff == allStaff {
			return budget.Stellenplan
		}
	case named[lexicon.Bilanzsumme]:
		return budget.Bilanz
	case named[lexicon.Eigenkapital] || named[lexicon.Rueckstellungen]:
	case named[lexicon.Investitionskredite] || named[lexicon.Kassenkredite]:
		return budget.Debts
	case reserves == rows && rows > 1:
		return budget.Reserves
	}
	return ""
}

// mayBeAnnex reports whether a header's columns are days, or count posts. Each header is asked once.
func (l *layout) mayBeAnnex() bool {
	if l.annexLike == nil {
		like := l.isDatedByDays() || slices.ContainsFunc(l.columns, func(c *column) bool { return lexicon.NamesPosts(c.title) })
		l.annexLike = &like
	}
	return *l.annexLike
}

func (l *layout) isDatedByDays() bool {
	return slices.ContainsFunc(l.columns, func(c *column) bool {
		day := lexicon.ReadStockColumn(c.title)
		return (day.Opening || day.Closing) && !day.Other && !lexicon.NamesPosts(c.title)
	})
}
