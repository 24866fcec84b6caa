package table

import "beleg/internal/page"

// Text gives a page as lines alone, from top to bottom, without looking for tables.
func Text(p *page.Page) *Sheet {
	none := func(string) bool { return false }
	s := newScanner(p, Vocabulary{ColumnWord: none, KeyWord: none, Heading: none, Caption: none, Opener: none, Level: none, Side: none}, &ancestor{})
	sheet := &Sheet{frame: s.frame, arena: s.arena, BodySize: s.bodySize}
	for _, line := range s.lines {
		sheet.Blocks = append(sheet.Blocks, Block{Line: line})
	}
	return sheet
}
