package budgetgen

import (
	"strconv"
	"strings"
)

// header is a table's header, broken into lines.
type header struct {
	// groups span neighbouring columns, above their own lines.
	groups  []headerCell
	columns []headerCell
	// The numbers of lines in the two tiers.
	groupLines, columnLines int
	height                  int
	// turned says that the columns' own lines run upward.
	turned bool
}

type headerCell struct {
	span
	lines []string
}

func (d *document) headerOf(g *grid) header {
	h := header{turned: d.TurnedTitles && g.plan}
	face, last := bold(g.face), ""
	for j, c := range g.columns {
		if c.step == thousand && d.omits(OmitScales, d.tables) {
			c.group, _, _ = strings.Cut(c.group, " in ")
			c.currency = ""
		}
		group, parts := c.group, []string{c.word, c.date}
		switch {
		case d.Header == HeaderWordSpans && group == "":
			group, parts = c.word, parts[1:]
		case d.Header == HeaderYearSpans && group == "":
			group, parts = c.date, parts[:1]
		case d.Header == HeaderYearAbove:
			parts = []string{c.date, c.word}
		case d.Header == HeaderInline:
			parts = []string{strings.TrimSpace(c.word + " " + c.date)}
		}
		cell := headerCell{span: g.spans[j]}
		for _, part := range append(parts, c.currency) {
			if part != "" {
				cell.lines = append(cell.lines, wrap(face, part, cell.width-2*g.pad)...)
			}
		}
		lines := len(cell.lines)
		if h.turned {
			cell.lines, lines = g.turnedTitle(strings.Join(append(parts, c.currency), " "), cell.width)
		}
		h.columns, h.columnLines = append(h.columns, cell), max(h.columnLines, lines)
		if n := len(h.groups) - 1; group != "" && group == last && h.groups[n].end() == cell.x {
			h.groups[n].width += cell.width
		} else if group != "" {
			h.groups = append(h.groups, headerCell{cell.span, []string{group}})
		}
		last = group
	}
	for i := range h.groups {
		cell := &h.groups[i]
		cell.lines = wrap(face, cell.lines[0], cell.width-2*g.pad)
		h.groupLines = max(h.groupLines, len(cell.lines))
	}
	h.columnLines = max(h.columnLines, 2-h.groupLines, 1) // the stub may take two lines
	h.height = (h.groupLines+h.columnLines)*g.leading() + g.face.Size*8/10
	if h.groups != nil {
		h.height += g.face.Size / 2
	}
	return h
}

// turnedTitle breaks a title into as many upward lines as fit side by side. It also gives their height, in ordinary lines.
func (g *grid) turnedTitle(title string, width int) (lines []string, height int) {
	const leastHeight = 6
	for height = leastHeight; ; height++ {
		lines = wrap(bold(g.face), strings.TrimSpace(title), height*g.leading())
		if len(lines) <= max(1, width/g.leading()) && longestPiece(bold(g.face), title) <= height*g.leading() {
			return lines, height
		}
	}
}

func (d *document) printHeader(g *grid, h header) {
	defer d.muteIf(g.plan && d.omits(OmitHeaders, d.tables))()
	face := bold(g.face)
	d.rule(g, RulesGrid, RulesRows, RulesColumns, RulesSums, RulesTyped)
	top := d.y
	if d.Shaded && d.Rules != RulesTyped {
		fill := grey
		if d.Colored {
			fill, face.Color = accent, 0xffffff
		}
		d.page.Fill(d.left, top, g.width, h.height, fill)
	}
	baseline := top + g.face.Size*12/10
	for _, stub := range []headerCell{{g.number, []string{g.numberHead}}, {g.key, []string{g.keyHead}}, {g.label, []string{g.labelHead}}} {
		if stub.width > 0 {
			lines := wrap(face, stub.lines[0], stub.width-g.pad)
			for i, line := range lines[:min(len(lines), h.groupLines+h.columnLines)] {
				d.page.Text(d.left+stub.x+g.pad, baseline+i*g.leading(), face, line)
			}
		}
	}
	tier := top
	if h.groups != nil {
		tier += h.groupLines*g.leading() + g.face.Size/2
	}
	for _, cell := range h.groups {
		for i, line := range cell.lines {
			d.centre(d.left+cell.x, cell.width, baseline+i*g.leading(), face, line)
		}
		// Even an unruled table shows how far a group reaches.
		d.page.Line(d.left+cell.x+g.pad, tier, d.left+cell.end()-g.pad, tier, hairline)
		if d.Rules == RulesGrid || d.Rules == RulesColumns {
			d.page.Line(d.left+cell.x, top, d.left+cell.x, tier, hairline)
			d.page.Line(d.left+cell.end(), top, d.left+cell.end(), tier, hairline)
		}
	}
	d.uprights(g, top, tier, false)
	centred := d.Rules == RulesGrid || d.Rules == RulesColumns || h.groups != nil
	for _, cell := range h.columns {
		y := baseline + tier - top
		if d.Wording%2 == 0 { // else the lines hang from the top
			y += (h.columnLines - len(cell.lines)) * g.leading()
		}
		for i, line := range cell.lines {
			switch {
			case h.turned:
				x := d.left + cell.x + (cell.width-len(cell.lines)*g.leading())/2 + g.face.Size*9/10
				d.page.TextUpward(x+i*g.leading(), top+h.height-g.face.Size*4/10, face, line)
			case centred || d.Align == AlignCentre:
				d.centre(d.left+cell.x, cell.width, y+i*g.leading(), face, line)
			case d.Align == AlignLeft:
				d.page.Text(d.left+cell.x+g.pad, y+i*g.leading(), face, line)
			default:
				d.right(d.left+cell.end()-g.pad-g.hang, y+i*g.leading(), face, line)
			}
		}
	}
	d.y = top + h.height
	if d.ColumnNumbers && g.plan {
		d.rule(g, RulesGrid, RulesRows, RulesColumns)
		d.printColumnNumbers(g)
	}
	d.uprights(g, tier, d.y, true)
	d.rule(g, RulesGrid, RulesRows, RulesColumns, RulesSums, RulesZebra, RulesTyped)
}

func (d *document) printColumnNumbers(g *grid) {
	var spans []span
	for _, s := range g.spans {
		// Some programs count the labels as a column.
		if s.x == g.label.end() && d.Wording%2 == 1 {
			spans = append(spans, g.label)
		}
		spans = append(spans, s)
	}
	for i, s := range spans {
		d.centre(d.left+s.x, s.width, d.y+g.face.Size, g.face, strconv.Itoa(i+1))
	}
	d.y += g.face.Size * 14 / 10
}
