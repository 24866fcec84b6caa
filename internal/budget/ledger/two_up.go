package ledger

import (
	"slices"

	"beleg/internal/paper/page"
)

const (
	// gutter, in thousandths of a sheet's length, is how far the margins of two pages reach from its middle at the least.
	gutter = 8
	// stampZone, in percent of a sheet's breadth, is where a printer may put a line across both pages.
	stampZone = 5
	// headZone, in percent of a page's height, is where running heads stand, and indentZone, of its width, where other lines start.
	headZone, indentZone = 12, 35
	// labelledShare, in percent of the rows, separates a page with a table of its own from the columns of a wider one.
	labelledShare = 60
)

// SplitTwoUp gives the two pages that are printed side by side on a sheet, or else the page itself.
func SplitTwoUp(p *page.Page) []LogicalPage {
	whole := []LogicalPage{logicalPageOf(p)}
	// The sheet is looked at lying on its long side, with the first page on the left.
	sheet := frame{page.Rightward, p.Width, p.Height}
	if own := frameOf(p); p.Height > p.Width && own.direction&1 == 0 {
		return whole // pages above each other are read in their order anyway
	} else if p.Height > p.Width || own.direction == page.Leftward {
		sheet = own
	}
	size := sheet.turn(page.Box{X1: p.Width, Y1: p.Height})
	middle, margin := size.Width()/2, size.Width()/1000*gutter
	crosses := func(b page.Box) bool {
		b = sheet.turn(b)
		return b.X0 < middle+margin && b.X1 > middle-margin && min(b.Y1, size.Height()-b.Y0)*(100/stampZone) > size.Height()
	}
	if slices.ContainsFunc(p.Words, func(w page.Word) bool { return crosses(w.Box) && w.Direction != page.Slanted }) ||
		slices.ContainsFunc(p.Rules, func(r page.Box) bool {
			return crosses(r) && sheet.turn(r).X0 < middle-margin && sheet.turn(r).X1 > middle+margin
		}) {
		return whole
	}
	first, second := size, size
	first.X1, second.X0 = middle, middle
	halves := []LogicalPage{crop(p, sheet.back(first)), crop(p, sheet.back(second))}
	var lines [2][]Line
	var counts [2]labelCount
	for i := range halves {
		h := &halves[i].Page
		f := frameOf(h)
		lines[i] = roughLines(h.Words, f)
		counts[i] = countLabels(lines[i])
		if !counts[i].mostly(counts[i].before+counts[i].after) || !hasBody(lines[i], f.turn(page.Box{X1: h.Width, Y1: h.Height})) {
			return whole
		}
	}
	// Text after the amounts may be remarks on rows whose labels stand in the left half.
	if left, right := counts[0], counts[1]; !right.mostly(right.before) && left.mostly(left.before) && shareBaselines(lines[0], rowsOf(lines[1]), 0) {
		return whole
	}
	return halves
}

// crop is an area of a page as a logical page.
func crop(p *page.Page, area page.Box) LogicalPage {
	l := logicalPageOf(p)
	within := func(b page.Box) bool {
		x, y := (b.X0+b.X1)/2, (b.Y0+b.Y1)/2
		return x >= area.X0 && y >= area.Y0 && (x < area.X1 || area.X1 == p.Width) && (y < area.Y1 || area.Y1 == p.Height)
	}
	dx, dy := -area.X0, -area.Y0
	l.Width, l.Height, l.Origins[0].DX, l.Origins[0].DY = area.Width(), area.Height(), dx, dy
	l.Words, l.Struck, l.Rules = movedWords(p.Words, dx, dy, within), movedWords(p.Struck, dx, dy, within), nil
	for _, r := range p.Rules {
		if within(r) {
			l.Rules = append(l.Rules, moved(r, dx, dy))
		}
	}
	return l
}

// hasBody reports whether half a sheet has more than the far end of a running head, or than a column of codes.
func hasBody(lines []Line, size page.Box) bool {
	lettered := 0
	for i := range lines {
		if isLabel(lines[i].Tokens) {
			lettered++
		}
	}
	return lettered*4 >= len(lines) && slices.ContainsFunc(lines, func(l Line) bool {
		return isLabel(l.Tokens) && (l.Tokens[0].X0 < size.Width()/100*indentZone || min(l.Base, size.Height()-l.Base) > size.Height()/100*headZone)
	})
}
