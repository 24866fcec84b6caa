// Package pagetest makes pages for tests.
package pagetest

import (
	"strings"

	"beleg/internal/paper/page"
)

// Typeset makes pages of text, as a typewriter would. "~~~" ends a page, and a line that starts with "#" is bold.
func Typeset(text string) []page.Page {
	const size, advance, leading = 8 * page.Point, 480, 11 * page.Point
	var pages []page.Page
	for number, sheet := range strings.Split(text, "~~~") {
		p := page.Page{Number: number + 1, Width: 1000 * page.Point, Height: 842 * page.Point}
		for row, line := range strings.Split(sheet, "\n") {
			bold := strings.HasPrefix(line, "#")
			if bold {
				line = " " + line[1:]
			}
			x, y := 30*page.Point, page.Coord(row+3)*leading
			for word := range strings.SplitSeq(line, " ") {
				width := page.Coord(len([]rune(word))) * advance
				if word != "" {
					p.Words = append(p.Words, page.Word{Box: page.Box{X0: x, Y0: y, X1: x + width, Y1: y + size}, Text: word, Size: size, Bold: bold})
				}
				x += width + advance
			}
		}
		pages = append(pages, p)
	}
	return pages
}
