package budgetgen

import (
	"strings"

	"beleg/internal/testkit/budgetgen/sheet"
)

// shape is a row broken into lines.
type shape struct {
	face sheet.Face
	// label is the text as printed, and lines its pieces from x on.
	label string
	lines []string
	x     int
	// count is the number of lines, which a wrapped amount may raise; top is the space above and below them.
	count, top, height int
	splittable         bool
}

func (d *document) shapeOf(g *grid, i int) shape {
	r := g.rows[i]
	s := shape{face: g.face, label: r.label, x: g.label.x + g.pad, top: g.face.Size / 5}
	end := g.label.end() - max(g.pad, g.face.Size/2)
	switch r.style {
	case sumRow:
		s.face.Bold = true
	case captionRow:
		s.face.Bold, end = true, g.width-g.pad
	case noteRow:
		s.face.Italic, end = true, g.width-g.pad
	case detailRow:
		s.face.Italic = d.Wording%3 == 1
		if g.key.width == 0 {
			s.x += g.face.Size
		}
	}
	if d.NumberInLabel && r.number != "" {
		s.x += s.face.Width(r.number + " ")
	}
	if d.Operators == OperatorsLabel && r.operator != "" {
		s.x += s.face.Width(r.operator + " ")
	}
	if r.key != "" && (!g.keyColumn || r.style == captionRow) {
		s.x += s.face.Width(r.key + "  ")
	}
	switch first := g.cells[i][0]; {
	case d.CutLabels && r.truth.Account != "" && g.spans[0].x > s.x:
		end = g.spans[0].end() - g.pad - g.hang - s.face.Width(first.text+first.suffix) - s.face.Size/8
		s.label = cut(s.face, r.label, end-s.x)
		// Digits that touch an amount would become part of it.
		if end-s.x-s.face.Width(s.label) < s.face.Size {
			s.label = strings.TrimRight(s.label, "0123456789 -,.§")
		}
		s.lines = []string{s.label}
	case d.Hyphenate:
		s.lines = wrap(s.face, hyphenation.Replace(r.label), end-s.x)
	default:
		s.lines = wrap(s.face, r.label, end-s.x)
	}
	s.count, s.splittable = len(s.lines), r.values != nil && d.Anchor != AnchorMiddle
	if g.narrow >= 0 && len(g.pieces(s.face, g.cells[i][g.narrow].text)) > 1 {
		s.count, s.splittable = max(s.count, 2), false
	}
	// Without lines, only the spacing shows which row a wrapped line belongs to.
	if d.Rules != RulesGrid && d.Rules != RulesRows {
		s.top = g.face.Size * 28 / 100
	}
	s.height = s.count*g.leading() + 2*s.top
	return s
}

// pieces breaks an amount that is too long for the narrow column: after its sign, or before its last digit.
func (g *grid) pieces(face sheet.Face, text string) []string {
	switch {
	case face.Width(text) <= g.spans[g.narrow].width-2*g.pad:
		return []string{text}
	case text[0] == '-':
		return []string{"-", text[1:]}
	}
	return []string{text[:len(text)-1], text[len(text)-1:]}
}

// leastDots is the shortest row of dots that looks like a leader.
const leastDots = 4

// printRow prints the lines from, up to but without to, of row i.
func (d *document) printRow(g *grid, i int, s shape, from, to int) {
	r := g.rows[i]
	if r.style == sumRow && from == 0 && i > 0 {
		d.rule(g, RulesSums)
	}
	top, height := d.y, (to-from)*g.leading()+2*s.top
	switch {
	case d.Shaded && r.style == sumRow && d.Rules != RulesTyped:
		d.page.Fill(d.left, top, g.width, height, d.tint())
	case d.Rules == RulesZebra && i%2 == 1, d.Shaded && r.style == captionRow && d.Rules != RulesTyped:
		d.page.Fill(d.left, top, g.width, height, lightGrey)
	}
	first := top + s.top + g.face.Size*9/10 - from*g.leading()
	for n := from; n < min(to, len(s.lines)); n++ {
		d.page.Text(d.left+s.x, first+n*g.leading(), s.face, s.lines[n])
	}
	// anchor counts half lines, since the middle of two lines lies between them.
	anchor := map[Anchor]int{AnchorMiddle: s.count - 1, AnchorLast: 2 * (s.count - 1)}[d.Anchor]
	if from == 0 {
		y := first
		if d.Anchor == AnchorMiddle && d.Rules == RulesGrid {
			y += anchor * g.leading() / 2
		}
		d.printStub(g, r, s, first, y)
	}
	if anchor/2 >= from && anchor/2 < to {
		for j := range g.columns {
			d.printCell(g, i, j, s, first+anchor*g.leading()/2)
		}
		if last := len(s.lines) - 1; d.DotLeaders && r.values != nil && anchor == 2*last && g.spans[len(g.spans)-1].x > s.x {
			x := s.x + s.face.Width(s.lines[last]+[]string{" ", ""}[d.Wording%2])
			dots := strings.Repeat(".", max(0, g.label.end()-g.face.Size/2-x)/s.face.Width("."))
			if len(dots) >= leastDots {
				d.page.Text(d.left+x, first+last*g.leading(), s.face, dots)
			}
		}
	}
	for j, c := range g.columns {
		if x := d.left + g.centsAt(j); d.splitsCents(g, c) && r.values != nil && (d.Rules == RulesGrid || d.Rules == RulesColumns) {
			d.page.Line(x, top, x, top+height, hairline)
		}
	}
	d.y += height
	d.uprights(g, top, d.y, r.style != captionRow && r.style != noteRow)
	d.rule(g, RulesGrid, RulesRows)
}

// printStub prints what stands before the label: beside its first line, or at y in a column of its own.
func (d *document) printStub(g *grid, r *row, s shape, first, y int) {
	face := s.face
	switch {
	case d.NumberInLabel && r.style == detailRow && g.key.width == 0:
		d.page.Text(d.left+g.label.x+g.pad+g.face.Size, first, face, r.number)
	case d.NumberInLabel:
		d.page.Text(d.left+g.label.x+g.pad, first, face, r.number)
	case d.Numbering == NumberingPadded:
		d.page.Text(d.left+g.number.x+g.pad, y, face, r.number)
	default:
		d.right(d.left+g.number.end()-max(g.pad, face.Size/3), y, face, r.number)
	}
	x := s.x
	if g.keyColumn && r.style != captionRow {
		d.page.Text(d.left+g.key.x+g.pad, y, face, r.key)
	} else if r.key != "" {
		x -= face.Width(r.key + "  ")
		d.page.Text(d.left+x, first, face, r.key)
	}
	switch d.Operators {
	case OperatorsColumn:
		d.centre(d.left+g.operator.x+g.pad, g.operator.width-g.pad, y, face, r.operator)
	case OperatorsLabel:
		d.page.Text(d.left+x-face.Width(r.operator+" "), first, face, r.operator)
	}
}

func (s Spec) splitsCents(g *grid, c column) bool { return s.CentColumns && g.plan && c.step == cent }

// centsAt is where column j parts into euros and cents. It leaves room for a trailing minus.
func (g *grid) centsAt(j int) int {
	return g.spans[j].end() - g.pad - bold(g.face).Width("00-") - g.face.Size/6
}

// footnoteEvery is how many rows apart the footnotes stand.
const footnoteEvery = 7

func (d *document) printCell(g *grid, i, j int, s shape, y int) {
	r, c, cell := g.rows[i], g.columns[j], g.cells[i][j]
	face := s.face
	wraps := j == g.narrow && len(g.pieces(face, cell.text)) > 1
	if cell.isAmount && r.truth.Statement != "" {
		cell = d.record(r, c, cell, s.label)
	}
	x, text := d.left+g.spans[j].end()-g.pad, cell.text+cell.suffix
	if wraps {
		if pieces := g.pieces(face, text); len(pieces) > 1 {
			y -= map[Anchor]int{AnchorMiddle: g.leading() / 2, AnchorLast: g.leading()}[d.Anchor]
			d.right(x, y, face.Fit(pieces[0], g.spans[j].width-2*g.pad), pieces[0])
			text, y = pieces[1], y+g.leading()
		}
	}
	if g.hang > 0 && (cell.amount == 0 || !strings.HasSuffix(text, "-")) {
		x -= face.Width("-")
	}
	// Only a misprint can be wider than its column.
	face = face.Fit(text, g.spans[j].width-2*g.pad)
	switch spare := g.spans[j].width - 2*g.pad - face.Width(text); {
	case d.splitsCents(g, c):
		euros, cents, _ := strings.Cut(text, ",")
		d.page.Text(d.left+g.centsAt(j)+face.Size/3, y, face, cents)
		x, text = d.left+g.centsAt(j)-face.Size/3, euros
	case d.Align == AlignLeft:
		x -= spare
	case d.Align == AlignCentre:
		x -= spare / 2
	}
	if d.Minus == MinusDrawn && cell.amount != 0 && text[0] == '-' {
		text = text[1:]
		start := x - face.Width(text)
		d.page.Line(start-face.Size*42/100, y-face.Size*3/10, start-face.Size*8/100, y-face.Size*3/10, face.Size/13)
	}
	d.right(x, y, face, text)
	if d.Footnotes && g.plan && c.slot == thisYear && g.cells[i][j].amount != 0 && i%footnoteEvery == 2 && !wraps {
		g.footnoted, face.Size = true, face.Size*6/10
		d.page.Text(x, y-face.Size*6/10, face, "1")
	}
}

// record adds a cell to the truth, and returns it as it is to be printed.
func (d *document) record(r *row, c column, printed cell, label string) cell {
	t := r.truth
	if len(d.truth) == d.fault.row {
		printed, t.Planted = d.amountCell(printed.amount+d.fault.delta, r, c), true
	}
	t.Page, t.Label, t.Year, t.Phase = len(d.pages), label, c.year, c.phase
	t.Printed, t.Amount, t.Step = printed.text, printed.amount, c.step
	if c.spending {
		t.Direction = string(out)
	}
	// Columns that add up across cover even a row that no sum below does.
	switch c.slot {
	case previous, change, commitmentPrevious, commitmentChange, adjusted, actual, variance:
		t.Covered = true
	case thisYear, commitment:
		t.Covered = t.Covered || d.Edition == Nachtrag
	}
	d.truth = append(d.truth, t)
	return printed
}
