package table

import "beleg/internal/page"

// Scanner finds the tables of a document's pages, which it must be given in order.
type Scanner struct {
	Vocabulary Vocabulary
	// last is the table that a headless one may continue.
	last ancestor
}

// Scan finds the tables of the next page.
func (sc *Scanner) Scan(p *page.Page) *Sheet {
	s := newScanner(p, sc.Vocabulary, &sc.last)
	sheet := &Sheet{frame: s.frame, arena: s.arena, BodySize: s.bodySize, Loose: s.strayAmounts}
	for _, line := range s.margin {
		sheet.Blocks = append(sheet.Blocks, Block{Line: line})
	}
	var above *header
	start := 0
	for _, h := range s.headers() {
		sheet.Blocks = s.appendBlocks(sheet.Blocks, above, s.lines[start:h.first])
		above, start = &h, h.end
	}
	sheet.Blocks = s.appendBlocks(sheet.Blocks, above, s.lines[start:])
	for _, line := range s.lines {
		for i := range line.Tokens {
			if t := &line.Tokens[i]; t.column == 0 && t.Kind == Figure && t.Number.Grouped {
				sheet.Loose++
			}
		}
	}
	return sheet
}

// appendBlocks reads the lines between one header and the next.
func (s *scanner) appendBlocks(blocks []Block, h *header, lines []Line) []Block {
	if h == nil {
		return s.appendHeadless(blocks, lines)
	}
	t := &Table{Headed: true, Columns: s.headedColumns(h, lines)}
	s.entitle(t, h)
	rows := s.rows(t, lines)
	used := s.keepRows(t, rows, 0)
	t.Lines = lines[:used]
	s.last.become(t, s.number)
	return s.appendHeadless(append(blocks, Block{Table: t}), lines[used:])
}

func (s *scanner) appendHeadless(blocks []Block, lines []Line) []Block {
	t := s.headless(lines)
	first, used := 0, 0
	if len(t.Columns) > 0 {
		rows := s.rows(t, lines)
		// Headings that touch the first row belong to the table; all above them is the page's own text.
		lead := 0
		for lead < len(rows) && len(rows[lead].Cells) == 0 {
			lead++
		}
		for lead > 0 && lead < len(rows) && !rows[lead-1].Wide && rows[lead-1].touches(&rows[lead]) {
			lead--
		}
		if used = s.keepRows(t, rows, lead); len(t.Rows) > 0 {
			first = rows[lead].first
			t.Lines = lines[first:used]
		}
		if len(t.Rows) > 0 && t.Continues {
			s.last.become(t, s.number)
		}
	}
	for _, line := range lines[:first] {
		blocks = append(blocks, Block{Line: line})
	}
	if len(t.Rows) > 0 {
		blocks = append(blocks, Block{Table: t})
	}
	for _, line := range lines[used:] {
		blocks = append(blocks, Block{Line: line})
	}
	return blocks
}

// keepRows gives the table its rows up to the last with amounts, and the blank ones that touch it.
// It returns how many lines that uses.
func (s *scanner) keepRows(t *Table, rows []joined, from int) int {
	end := len(rows)
	for end > from && len(rows[end-1].Cells) == 0 {
		end--
	}
	for end < len(rows) && !rows[end].Wide && ((end == 0 && t.Headed) || (end > from && (rows[end].keyed || rows[end].isCutFormula()) && rows[end-1].touches(&rows[end]))) {
		end++
	}
	if end == from {
		return 0
	}
	t.Rows = take(&s.arena.rows, end-from)
	for _, row := range rows[from:end] {
		t.Rows = append(t.Rows, row.Row)
		if len(row.Cells) > 0 && len(row.Lines) > 0 && (t.Left == 0 || row.Lines[0].Tokens[0].X0 < t.Left) {
			t.Left = row.Lines[0].Tokens[0].X0
		}
	}
	return rows[end-1].end
}
