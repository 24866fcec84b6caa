package meaning

import (
	"slices"

	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// footZone, in percent of the page's height, is where running feet stand.
const footZone = 88

// foot remembers where the last pages had text in their foot.
type foot struct {
	bases []page.Coord
	page  int
}

// readFoot reads a page's running foot before its body, since it speaks of the tables above it.
// It gives the number of blocks before the foot. A heading at the end of a page, whose table follows on the next, is no part of it.
func (r *Reader) readFoot(sheet *table.Sheet) int {
	blocks, before := sheet.Blocks, r.foot
	r.foot = foot{page: sheet.Number}
	body := len(blocks)
	for i := len(blocks) - 1; i >= len(sheet.Margin) && blocks[i].Table == nil && blocks[i].Line.Base*100 > sheet.Height*footZone; i-- {
		line := blocks[i].Line
		r.foot.bases = append(r.foot.bases, line.Base)
		recurs := before.page == sheet.Number-1 && slices.ContainsFunc(before.bases, func(base page.Coord) bool { return (base - line.Base).Abs() < page.Point/2 })
		if table.IsPageNumber(line.Tokens) && len(blocks)-i <= 3 || r.footHeading != 0 && (r.footHeading-line.Base).Abs() < page.Point/2 {
			body = i
		} else if i == 0 || line.Base-lastBase(blocks[i-1]) > 2*line.Size && (recurs || !r.page.prominent(line)) && len(blocks)-i <= 3 {
			body = i
		}
	}
	for _, block := range blocks[body:] {
		r.identity.seeFoot(block.Line, r.page.number)
		found := len(r.passed)
		if !isContentsEntry(block.Line) {
			r.readHeadings(block.Line, nil, inFoot)
		}
		if len(r.passed) > found && !r.passed[found].bare() {
			r.footHeading = block.Line.Base
		}
	}
	return body
}

func lastBase(b table.Block) page.Coord {
	if b.Table == nil {
		return b.Line.Base
	}
	if n := len(b.Table.Lines); n > 0 {
		return b.Table.Lines[n-1].Base
	}
	return b.Table.Header[len(b.Table.Header)-1].Base
}
