package budgetgen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/testkit/budgetgen/sheet"
)

type rowStyle int

const (
	lineRow    rowStyle = iota
	detailRow           // an account or a "davon"
	sumRow              // bold
	captionRow          // bold and without amounts, across the table
	noteRow             // small print across the table
)

// row is one row of a table.
type row struct {
	style rowStyle
	// number, key (an account or a measure), operator and label are as printed.
	number, key, operator, label string
	// values is nil in a row without amounts. spending fills the columns of that name.
	values, spending *figures
	// factor turns a normalised amount into the printed one.
	factor int64
	// bracketed rows show their figures in brackets, and are no amounts of the plan.
	bracketed bool
	// texts are the cells of a row that is given as text.
	texts []string
	// truth is the pattern of the row's truth; without a Statement it has none.
	truth Row
}

// table is a title, a header and rows.
type table struct {
	title string
	// The headers above the numbers, keys and labels.
	numberHead, keyHead, labelHead string
	columns                        []column
	rows                           []*row
	// keyColumn gives keys a column of their own; else they open the label.
	keyColumn bool
	// keyAtRight puts that column behind the amounts.
	keyAtRight bool
	// plan marks a table that takes the layout's traps.
	plan bool
}

// span is a column's place, measured from the table's left edge.
type span struct{ x, width int }

func (s span) end() int { return s.x + s.width }

// grid is a table with its cells written and its columns placed.
type grid struct {
	*table
	face                         sheet.Face
	cells                        [][]cell
	number, key, operator, label span
	spans                        []span
	// pad is the space at each side of a cell's text, and hang what a trailing minus needs beyond it.
	pad, hang int
	// inlineKey is the width of the longest key that opens a label.
	inlineKey int
	// narrow is the index of the column in which amounts wrap, or -1.
	narrow int
	width  int
	// footnoted says that an amount carries a footnote's digit.
	footnoted bool
}

func (g *grid) leading() int { return g.face.Size * 118 / 100 }

func bold(f sheet.Face) sheet.Face {
	f.Bold = true
	return f
}

// Label columns, in multiples of the font size.
const (
	leastLabelWidth  = 17
	narrowLabelWidth = 19
)

// leastFontSize is the smallest that budgets are printed in.
const leastFontSize = 5 * pt

// layOut shrinks the font until the labels have room beside the figures.
func (d *document) layOut(t *table) *grid {
	g := &grid{table: t, cells: make([][]cell, len(t.rows))}
	for i, r := range t.rows {
		g.cells[i] = make([]cell, len(t.columns))
		for j, c := range t.columns {
			g.cells[i][j] = d.cell(r, j, c)
		}
	}
	g.face = d.face(cmp.Or(d.FontSize, 80) * pt / 10)
	for d.place(g); g.label.width-g.inlineKey/2 < leastLabelWidth*g.face.Size*cmp.Or(g.face.Stretch, 100)/100; d.place(g) {
		if g.face.Size > leastFontSize {
			g.face.Size -= pt / 4
		} else {
			g.face.Stretch = cmp.Or(g.face.Stretch, 100) * 95 / 100
		}
	}
	return g
}

func (d *document) place(g *grid) {
	face := bold(g.face)
	g.pad, g.hang, g.narrow = face.Width("0")*7/10, 0, -1
	if d.SpaceGroups || d.Footnotes || strings.Contains(minusMarks[d.Minus][0]+minusMarks[d.Minus][1], " ") {
		g.pad = face.Width("0")
	}
	if d.Minus == MinusHanging && !d.Suffix {
		g.hang = face.Width("-")
	}
	g.number, g.key, g.operator, g.inlineKey = span{}, span{}, span{}, 0
	for _, r := range g.rows {
		if r.number != "" && !d.NumberInLabel {
			g.number.width = max(g.number.width, face.Width(r.number)+2*g.pad, longestPiece(face, g.numberHead)+2*g.pad)
		}
		if r.key != "" && g.keyColumn && r.style != captionRow {
			g.key.width = max(g.key.width, face.Width(r.key)+2*g.pad, longestPiece(face, g.keyHead)+2*g.pad)
		}
		if !g.keyColumn {
			g.inlineKey = max(g.inlineKey, face.Width(r.key))
		}
		if r.operator != "" && d.Operators == OperatorsColumn {
			g.operator.width = face.Width("+/-") + g.pad
		}
	}
	if d.TightColumns && g.plan {
		if g.pad = (face.Width(" ") + 1) / 2; d.Cramped {
			g.pad /= 2
		}
	}
	g.spans = make([]span, len(g.columns))
	rest := d.width - g.number.width - g.key.width - g.operator.width
	for j := range g.columns {
		g.spans[j].width = d.columnWidth(g, j)
		rest -= g.spans[j].width
	}
	// Spare room goes to the figures, unless they are meant to be cramped.
	want := max(rest*2/3, 30*face.Size)
	if d.NarrowLabels {
		want = narrowLabelWidth*face.Size + g.inlineKey
	}
	if spare := min((rest-want)/len(g.columns), 5*face.Size); spare > 0 && !d.TightColumns {
		for j := range g.spans {
			if j != g.narrow {
				g.spans[j].width += spare
				rest -= spare
			}
		}
	}
	g.label.width = rest
	var order []*span
	for j := range g.spans {
		order = append(order, &g.spans[j])
	}
	left := 0
	if g.plan && g.columns[0].group == "" {
		left = min(d.LeftColumns, len(order)-1)
	}
	if g.keyAtRight {
		order = append(slices.Insert(order, left, &g.number, &g.operator, &g.label), &g.key)
	} else {
		order = slices.Insert(order, left, &g.number, &g.key, &g.operator, &g.label)
	}
	g.width = 0
	for _, s := range order {
		s.x = g.width
		g.width += s.width
	}
}

// leastWrapped is the length from which an amount may wrap: "1.234.567".
const leastWrapped = 9

func (d *document) columnWidth(g *grid, j int) int {
	face, c := bold(g.face), g.columns[j]
	widest, longest := 0, 0
	for i := range g.rows {
		cell := g.cells[i][j]
		widest, longest = max(widest, face.Width(cell.text)+face.Width(cell.suffix)), max(longest, len(cell.text))
	}
	head := max(longestPiece(face, c.word), longestPiece(face, c.currency), face.Width(c.date))
	switch {
	case !g.plan || c.text != nil:
	case d.WrappedAmounts && j == len(g.columns)-1 && longest >= leastWrapped:
		g.narrow = j
		return widest - face.Width("-")/2 + 2*g.pad
	case !d.TightColumns:
		// A program gives all its tables the columns that the largest amount needs.
		largest := d.amountCell(-d.largest, &row{factor: 1}, c)
		widest = max(widest, face.Width(largest.text+largest.suffix))
	}
	if d.splitsCents(g, c) {
		widest += face.Width("0-")
	}
	if d.TurnedTitles && g.plan {
		head = 2 * g.leading()
	}
	if d.SpanningScale && c.step == thousand {
		head = max(head, longestPiece(face, c.group))
	}
	return max(widest+g.hang, head) + 2*g.pad
}

var atEveryMark = strings.NewReplacer("-~", "- ", "~", "- ")

// longestPiece measures the longest part of text that cannot be broken.
func longestPiece(face sheet.Face, text string) int {
	longest := 0
	for piece := range strings.FieldsSeq(atEveryMark.Replace(text)) {
		longest = max(longest, face.Width(piece))
	}
	return longest
}

// printTable prints t from the current place on, across as many pages as it takes.
func (d *document) printTable(t *table) {
	d.tables++
	g := d.layOut(t)
	head := d.headerOf(g)
	shapes := make([]shape, len(t.rows))
	start := head.height + 36*pt
	whole := start
	for i := range t.rows {
		shapes[i] = d.shapeOf(g, i)
		if whole += shapes[i].height; i < 3 {
			start += shapes[i].height
		}
	}
	// Starting afresh is of no use to a table that is longer than a page, or right below its heading.
	if !d.BreakTables && whole < d.page.Height-topMargin-bottomMargin-70*pt && d.y > topMargin+90*pt {
		start = whole
	}
	d.ensureRoom(start)
	d.printTitle(t.title, g)
	d.printHeader(g, head)
	next := func() {
		d.rule(g, RulesColumns)
		d.breakPage()
		if d.HeaderOnce {
			d.rule(g, RulesColumns, RulesGrid, RulesRows)
			return
		}
		if !d.HeadingOnce && t.title != "" {
			d.printTitle(t.title+[]string{"", " (Fortsetzung)"}[d.Wording%2], g)
		}
		d.printHeader(g, head)
	}
	for i, s := range shapes {
		height := s.height
		for k := i; t.rows[k].style == captionRow && k+1 < len(shapes); k++ { // a caption stays with its first row
			height += shapes[k+1].height
		}
		from := 0
		if d.CarryRows && t.plan && d.room() < height+2*g.leading() {
			d.printCarry(g, i, "Übertrag")
			next()
			d.printCarry(g, i, []string{"Übertrag", "Übertrag von Seite " + strconv.Itoa(len(d.pages)-1)}[d.Wording%2])
		} else if d.room() < height {
			if fit := (d.room() - s.top*2) / g.leading(); d.SplitRows && s.splittable && fit > 0 && fit < len(s.lines) {
				d.printRow(g, i, s, 0, fit)
				from = fit
			}
			next()
		}
		d.printRow(g, i, s, from, s.count)
	}
	d.rule(g, RulesColumns, RulesSums, RulesZebra, RulesTyped)
	if d.y += 4 * pt; g.footnoted {
		d.write(d.face(6*pt), "1 einschließlich der aus dem Vorjahr übertragenen Mittel")
	}
	d.y += 10 * pt
}

// printCarry prints what the lines before row i add up to since the last sum or caption, if there are any.
func (d *document) printCarry(g *grid, i int, label string) {
	carry := &row{label: label, values: &figures{}, factor: 1}
	for _, r := range slices.Backward(g.rows[:i]) {
		if r.style == sumRow || r.style == captionRow || r.spending != nil {
			break
		}
		if r.style == lineRow && r.values != nil {
			carry.values.add(r.values, r.factor)
		}
	}
	if !shows(g.columns, carry.values) {
		return
	}
	cells := make([]cell, len(g.columns))
	for j, c := range g.columns {
		cells[j] = d.cell(carry, j, c)
	}
	g.rows, g.cells = append(g.rows, carry), append(g.cells, cells)
	s := d.shapeOf(g, len(g.rows)-1)
	d.printRow(g, len(g.rows)-1, s, 0, s.count)
}

func (d *document) printTitle(title string, g *grid) {
	if title != "" {
		d.write(d.headingFace(10*pt).Fit(title, d.width*8/10), title)
	}
	if g.plan && g.columns[0].currency == "" && !d.Suffix && !d.SpanningScale && d.Wording%2 == 0 {
		d.right(d.left+g.width, d.y+g.face.Size/2, g.face, "Alle Beträge in EUR")
		d.y += g.face.Size
	}
}

// rule draws a line across the table if its ruling is one of those given.
func (d *document) rule(g *grid, rulings ...Rules) {
	switch {
	case !slices.Contains(rulings, d.Rules):
	case d.Rules == RulesTyped:
		d.page.Text(d.left, d.y+g.face.Size*6/10, g.face, strings.Repeat("-", g.width*100/g.face.Width(strings.Repeat("-", 100))))
		d.y += g.face.Size * 7 / 10
	default:
		d.page.Line(d.left, d.y, d.left+g.width, d.y, hairline)
	}
}

// uprights draws the vertical lines between y0 and y1: all, or the frame only.
func (d *document) uprights(g *grid, y0, y1 int, all bool) {
	if d.Rules != RulesGrid && d.Rules != RulesColumns {
		return
	}
	edges := []int{0, g.width}
	if all {
		edges = append(edges, g.number.x, g.key.x, g.operator.x)
		for _, s := range g.spans {
			edges = append(edges, s.x)
		}
	}
	slices.Sort(edges)
	for _, x := range slices.Compact(edges) {
		d.page.Line(d.left+x, y0, d.left+x, y1, hairline)
	}
}
