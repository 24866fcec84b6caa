package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
)

// flow is the state in which rows arrive.
type flow struct {
	// open is the draft that the next row may continue.
	open *draft
	// layout is that of the rows now arriving, and headed that of the last header.
	layout, headed *layout
	// lender is the draft whose rows stood first below the last header.
	lender *draft
	stub   string // the last header's text above the labels
	// scale is what a note says of the last header's table, and form names that header.
	scale   int64
	form    string
	section budget.Direction
	aside   bool
	kameral budget.Statement
	// side is that of the last kameral row, or the one that a heading has named since.
	side budget.Direction
	// linesSince counts the lines without amounts that have followed the last row on its page.
	linesSince int
	// measure is the code of the last measure that a heading has named among kameral rows.
	measure string
	// caption is the last heading among the rows that had no code.
	caption string
	// inNotes is true from the heading "Erläuterungen" to the next row of the plan, and notes takes the rows between.
	inNotes bool
	notes   *draft
}

func (r *Reader) readTable(t *table.Table) {
	if r.satzung.readsAsClauses(t, r) {
		r.flow.headed = nil
		return
	}
	unstack(t)
	columns := r.openTable(t)
	r.page.region = r.enterTable(t)
	r.annexes.take(t, columns, r)
	keys := r.readTableKeys(t)
	n := 0
	for i := range t.Rows {
		n += len(t.Rows[i].Cells)
	}
	cells := make([]cell, n)
	for i := range t.Rows {
		source := &t.Rows[i]
		own := slices.Clip(cells[:len(source.Cells)])
		cells = cells[len(own):]
		for j := range own {
			r.page.place(&own[j], &source.Cells[j].Token)
			own[j].column, own[j].besideUnplaced = columns[source.Cells[j].Column], source.Unplaced
		}
		switch {
		case source.Wide:
			r.readText(source.Lines[0], amongRows)
		case len(own) > 0 && keys[i].line == "" && keys[i].code == "" && mayCarry(keys[i].text) && r.labels.of(keys[i].text).words().Carry:
			r.appendNote(&row{region: r.page.region, page: r.page.number, label: r.labels.of(keys[i].text), cells: own})
		case r.isKameral():
			r.readKameralRow(source, own, i == 0)
		default:
			r.readRow(source, keys[i], own, i == 0, i == len(t.Rows)-1)
		}
	}
}

// mayCarry spares most rows the lookup of their label.
func mayCarry(text string) bool {
	return strings.Contains(text, "ertrag") || strings.Contains(text, "ERTRAG")
}

// openTable reads a table's header, or else takes that of the table it continues.
func (r *Reader) openTable(t *table.Table) []*column {
	f := &r.flow
	if !t.Headed {
		if t.Continues && f.headed != nil && len(f.headed.columns) == len(t.Columns) {
			f.layout = f.headed
			note(t, f.layout.columns)
			return f.layout.columns
		}

		f.scale, f.form = r.scaleAround(t), ""
		f.layout = r.layouts.intern(t, "", f.scale)
		return f.layout.columns
	}
	stub := make([]string, 0, 4)
	for _, line := range t.Stub {
		r.readText(line, inHeader)
		stub = append(stub, line.Text())
	}
	text := strings.Join(stub, " ")
	// A table's later pages need not repeat the note.
	if scale := cmp.Or(r.cache.scales(text), r.scaleAround(t)); scale > 0 || t.Form != f.form || r.title.fresh && !r.title.continued || !r.page.atTop() {
		f.scale, f.form = scale, t.Form
	}
	layout := r.layouts.intern(t, text, f.scale)
	if d := f.open; !r.title.fresh && text != f.stub && len(r.pending) == 0 && d != nil && len(d.rows) > 0 && d.rows[len(d.rows)-1].page < r.page.number-1 {
		r.title.Title = lexicon.Title{Statement: budget.Other} // another table, whose title was not understood
	}
	if f.stub = text; r.title.fresh && !r.title.top {
		f.section = ""
	}
	if !r.title.fresh && !layout.resembles(f.headed) {
		r.title.Title = lexicon.Title{}
	}
	r.takeStub(layout)
	r.page.line += neighbourLines + 1
	f.layout, f.headed, f.lender, f.inNotes, f.notes = layout, layout, nil, false, nil
	return layout.columns
}

// takeStub lets the header's own words correct the title: they stand closer to the rows.
func (r *Reader) takeStub(l *layout) {
	t := &r.title
	switch {
	case l.statement == "" || t.Statement == l.statement || (t.Statement == budget.Other && t.fresh && t.page == r.page.number && l.statement != budget.Ergebnis && l.statement != budget.Finanz):
	case l.statement == budget.Investition && (t.Statement.Kameral() || t.Statement == "" && r.flow.kameral != ""):
	case l.statement == budget.Verwaltung && t.Statement != "" && t.Statement != budget.Other:
	case l.statement == budget.Finanz && t.Statement == budget.Investition && (t.fresh || r.flow.open.goesOnIn(l)):
	case t.Statement == budget.Other && t.fresh && t.page == r.page.number && r.units.current == nil && len(r.pending) == 0:
	default:
		if t.page < r.page.number && !t.fresh {
			t.Extent = lexicon.Unspecified
		}
		t.Lookalike = t.Lookalike && t.fresh
		t.Statement, t.page = l.statement, r.page.number
	}
}

// goesOnIn reports whether a header continues the draft: it is the same, or much the same above an unfinished measure.
func (d *draft) goesOnIn(l *layout) bool {
	return d != nil && (d.layout == l || d.measure != "" && len(d.rows) > 0 && !d.closed() && d.layout.resembles(l))
}

// readRow files a row of a doppik table.
func (r *Reader) readRow(source *table.Row, k keyed, cells []cell, first, last bool) {
	next := &row{region: r.page.region, page: r.page.number, line: k.line, label: r.labels.of(k.text), operator: k.operator, indent: k.indent, bold: k.bold, cells: cells}
	if first && r.continuesRow(source, next, k) {
		return
	}
	if len(cells) == 0 && !r.isBlankRow(next, k) && (!last || !r.isCutOff(next, k)) {
		r.readHeadingRow(source, next.label)
		return
	}
	r.page.line += len(source.Lines)
	if k.code == "" && next.isNoAmount() {
		next.region.explain(noAmountRow, len(cells))
		return
	}
	if r.flow.inNotes && k.line == "" && k.code == "" && !next.label.in(budget.Ergebnis).Sum && !next.label.in(budget.Finanz).Sum {
		r.appendNote(next)
		return
	}
	r.flow.inNotes, r.flow.notes = false, nil
	if r.isMeasureRow(k) {
		r.pending = append(r.pending, mention{level: measureLevel, code: k.code, name: k.text, page: next.page, place: amongRows})
		next.heads = true
	} else if h, ok := r.namedMeasure(source); ok {
		r.pending = append(r.pending, h)
		next.heads, next.label = true, r.labels.of(h.name)
	}
	if _, measure := splitAccount(k.code, r.units.current); measure != "" && !next.heads && r.title.Statement == budget.Investition &&
		!slices.ContainsFunc(r.pending, func(h mention) bool { return sameMeasure(h.code, measure) }) {
		r.pending = append(r.pending, mention{level: measureLevel, code: measure, name: r.flow.caption, page: next.page, place: amongRows})
	}
	d := r.draftFor(next, k)
	if next.measure = d.measure; k.code != "" && !next.heads {
		var measure string
		if next.account, measure = splitAccount(k.code, d.unit); d.measure == "" {
			next.measure = measure
		}
	}
	r.append(d, next)
}

// isNoAmount recognises the rows that hold no amounts of the plan: ratios, the years in which commitments fall due,
// and the numbers of the columns.
func (r *row) isNoAmount() bool {
	if r.label.text == "" && r.line == "" {
		return !slices.ContainsFunc(r.cells, func(c cell) bool { return c.number.Grouped || c.number.Decimals > 0 || c.number.Thousandths > 20_000 })
	}
	return r.label.words().Schedule || r.label.words().Ratio
}

func (r *Reader) append(d *draft, next *row) {
	f := &r.flow
	if next.account == "" && next.label.words().Aside {
		f.aside = true
	}
	next.section, next.aside, f.linesSince = f.section, f.aside, 0
	if next.account == "" && (next.operator == '=' || next.label.words().Sum) {
		f.section = ""
	}
	if d.title.Statement != budget.Other && d.isHeadless(next) {
		next.doubt = "its number and the start of its label seem to stand on the page before"
	}
	if f.lender == nil && f.layout == f.headed {
		f.lender = d
	} else if len(d.rows) == 0 && f.layout == f.headed {
		d.lender = f.lender
	}
	d.rows = append(d.rows, next)
}

// appendNote files a figure that stands in the plan's columns and is no row of it: a note, or a page's Übertrag.
func (r *Reader) appendNote(next *row) {
	f := &r.flow
	if f.notes == nil {
		f.notes = &draft{part: r.parts.current, unit: r.units.current, besideUnit: r.units.current != nil, layout: f.layout, title: title{Title: lexicon.Title{Statement: budget.Other, Lookalike: true}}}
		r.drafts = append(r.drafts, f.notes)
	}
	f.notes.rows = append(f.notes.rows, next)
}

// isBlankRow tells a row whose cells are all empty from a heading.
func (r *Reader) isBlankRow(next *row, k keyed) bool {
	if k.line != "" {
		_, n := splitLine(k.line)
		if k.operator != 0 && (k.operator != '-' || next.label.statutory()) {
			return true
		}
		if r.title.Statement == budget.Investition {
			return next.label.statutory() && next.label.words().Direction != "" && n < 100
		}
		if strings.Contains(k.line, ".") && !r.follows(next) {
			return false // a unit's heading, such as "61.10 Steuern und Umlagen"
		}
		return next.label.statutory() || r.follows(next) && !k.bold
	}
	if k.code != "" {
		account, measure := splitAccount(k.code, r.units.current)
		return len(k.code) > 2 && !k.bold && r.flow.open != nil && len(r.pending) == 0 &&
			(r.title.Statement != budget.Investition || lexicon.IsInvestmentAccount(account) && (account == k.code || measure != ""))
	}
	return k.operator != 0 && next.label.statutory()
}

// follows reports whether a row's line number is the next in the open draft.
func (r *Reader) follows(next *row) bool {
	if r.flow.open == nil {
		return false
	}
	_, n := splitLine(next.line)
	last, ok := r.flow.open.lastLine(next.line)
	return ok && n >= last && n <= last+10
}

func (r *Reader) readHeadingRow(source *table.Row, text *label) {
	if len(source.Lines) == 0 {
		return
	}
	whole := source.Lines[0]
	found := len(r.pending)
	if r.readText(whole, amongRows); len(r.pending) > found {
		h := &r.pending[len(r.pending)-1]
		for _, line := range source.Lines[1:] {
			if !r.readText(line, amongRows) {
				h.name = joinWrapped([]string{h.name, line.Text()})
			}
			h = &r.pending[len(r.pending)-1]
		}
		return
	}
	for i, line := range source.Lines[1:] {
		// The end of "Zuwendungen für Investitionsmaßnahmen" is no title.
		if !table.EndsOpen(source.Lines[i].Text()) {
			r.readText(line, amongRows)
		}
	}
	words := text.words()
	r.flow.caption = text.text
	r.flow.aside = r.flow.aside || words.Aside
	if words.Direction != "" || words.Statement != "" {
		r.flow.section = words.Direction
	}
}
