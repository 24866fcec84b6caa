package scan

import (
	"slices"

	"beleg/internal/paper/page"
)

const (
	// pictureShare is the percentage of a page that large blots cover in a photo or a map, but not in a logo.
	pictureShare = 4
	// tableCells is how many pieces in columns make a table.
	tableCells = 8
	// mostPieces is more than the densest table has. Beyond it a page is texture.
	mostPieces = 5000
)

// triage says what a page shows, given how many pixels its large blots have. Of a picture it keeps only the captions.
func (l layout) triage(pictured int) page.Kind {
	var words []*line
	for _, line := range l.lines {
		if line.isText() {
			words = append(words, line)
		}
	}
	texture := len(l.Pieces) > mostPieces
	switch {
	case !texture && len(words) > 0 && l.cells() >= tableCells && len(words)*10 > len(l.lines):
		return page.Table
	case texture || pictured*100 > l.Width*l.Height*pictureShare || len(words)*10 <= len(l.lines) && len(l.lines) > tableCells:
		l.Pieces = slices.DeleteFunc(l.Pieces, func(p Piece) bool {
			return !slices.ContainsFunc(words, func(w *line) bool { return w.base == p.Base && w.box.Overlaps(p.Box) })
		})
		l.Pieces = l.Pieces[:min(len(l.Pieces), mostPieces)]
		return page.Picture
	case len(words) == 0:
		l.Pieces = nil
		return page.Blank
	}
	return page.Prose
}

// isText reports whether most of a line's glyphs stand on its baseline.
func (l *line) isText() bool {
	standing := 0
	for _, b := range l.glyphs {
		if max(b.Max.Y-l.base, l.base-b.Max.Y)*10 <= l.capital {
			standing++
		}
	}
	return standing >= fewestGlyphs && standing*10 >= len(l.glyphs)*7
}

// cells counts the short pieces that end at an edge with others.
func (l layout) cells() (count int) {
	const longestAmount = 14 // in heights of a capital
	ends := make([]int, l.Width+1)
	short := slices.DeleteFunc(slices.Clone(l.Pieces), func(p Piece) bool { return p.Box.Dx() > longestAmount*p.Capital })
	for _, p := range short {
		ends[p.Box.Max.X]++
	}
	for _, p := range short {
		if l.near(ends, p.Box.Max.X) >= columnRows-1 {
			count++
		}
	}
	return count
}
