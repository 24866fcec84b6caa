package table

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/lazy"
	"beleg/internal/paper/page"
)

// Scanner finds the tables of a document's pages, which it must be given in order.
type Scanner struct {
	Vocabulary Vocabulary
	// Forms says how to cut the tables of some forms, by [Table.Form]. The empty name stands for all others.
	Forms       map[string]Rule
	Conventions ledger.Conventions
	// last is the table that a headless one may continue.
	last lastHeaded
	// alignment is that of the last table with a header.
	alignment alignment
	known     map[string]knownForm
	// centsGap is how far cents stand from their euros, if they have had a sub-column.
	centsGap page.Coord
}

// scanner holds one page.
type scanner struct {
	*ledger.Page
	*Scanner
	arena *arena
}

// Scan finds the tables of the next page.
func (sc *Scanner) Scan(p *page.Page) *Sheet {
	s := &scanner{Page: sc.Conventions.Enter(p), Scanner: sc}
	s.arena, _ = arenas.Get().(*arena)
	s.AddTurnedTitles()
	sheet := &Sheet{Page: s.Page, arena: s.arena}
	for _, line := range s.Margin {
		sheet.Blocks = append(sheet.Blocks, Block{Line: line})
	}
	for i := range s.Lines {
		s.markScales(i)
		s.markShortYears(i)
	}
	var above *header
	start := 0
	for _, h := range s.headers() {
		sheet.Blocks = s.appendBlocks(sheet.Blocks, above, start, h.first)
		above, start = &h, h.end
	}
	sheet.Blocks = s.appendBlocks(sheet.Blocks, above, start, len(s.Lines))
	return sheet
}

func (s *scanner) ruleOf(form string) Rule {
	own, all := s.Forms[form], s.Forms[""]
	return Rule{cmp.Or(own.Geometry, all.Geometry, ByEdges), cmp.Or(own.Rows, all.Rows, ByWording)}
}

// formOf names a header by the letters above its columns. Years change with the document, and the stub with the unit.
func (s *scanner) formOf(h *header) string {
	// Letters are counted, not strung together, so that another wrap or a word cut in two gives the same name.
	var letters [26]byte
	for _, line := range s.Lines[h.first:h.end] {
		for i := range line.Tokens {
			for j := 0; line.Tokens[i].X1 > h.zone && j < len(line.Tokens[i].Text); j++ {
				if c := line.Tokens[i].Text[j] | 0x20; c >= 'a' && c <= 'z' {
					letters[c-'a']++
				}
			}
		}
	}
	hash := fnv.New32a()
	hash.Write(letters[:])
	return strconv.FormatUint(uint64(hash.Sum32()>>8|1<<24), 16)[1:]
}

// appendBlocks reads the lines between one header and the next.
func (s *scanner) appendBlocks(blocks []Block, h *header, from, to int) []Block {
	if h == nil {
		return s.appendHeadless(blocks, from, to)
	}
	lines := s.Lines[from:to]
	t := &Table{Headed: true, Form: s.formOf(h)}
	t.Rule = s.ruleOf(t.Form)
	s.alignment = alignmentOf(lines, s.alignment)
	if s.alignment == flushRight && s.joinCents(s.Lines[h.first:h.end], lines, t.Rule.Geometry == WithCents) && t.Rule.Geometry == ByEdges {
		t.Rule.Geometry = WithCents
	}
	for _, p := range proposers {
		if p.name == t.Rule.Geometry && p.columns != nil {
			t.Columns = p.columns(s, h, lines)
		}
	}
	if len(t.Columns) == 0 && t.Rule.Geometry != WithCents {
		t.Rule.Geometry = ByEdges
	}
	if len(t.Columns) == 0 && s.alignment != flushRight {
		t.Columns = s.alignedColumns(h, lines, s.alignment)
	}
	if len(t.Columns) == 0 {
		t.Columns = s.withKnownColumns(t.Form, h, s.headedColumns(h, s.withoutHeadings(lines)))
	}
	s.assignTitles(t, h)
	s.markCodeColumns(t.Columns)
	t.accounts = s.accountTitle(h, t.Columns)
	rows := s.rows(t, lines)
	used := s.keepRows(t, rows, 0)
	t.Lines, t.Header = lines[:used], s.Lines[h.first:h.end]
	s.last.remember(t, s.Number)
	return s.appendHeadless(append(blocks, Block{Table: t}), from+used, to)
}

func (s *scanner) appendHeadless(blocks []Block, from, to int) []Block {
	lines := s.Lines[from:to]
	if s.centsGap != 0 && s.Number-s.last.page <= 1 {
		s.joinCents(nil, lines, false)
	}
	t, own := s.headless(s.withoutHeadings(lines))
	if h, ok := s.headerAbove(own, from, to); ok {
		return s.appendBlocks(appendLines(blocks, s.Lines[from:h.first]), &h, h.end, to)
	}
	if t.Rule = s.ruleOf(""); t.Continues {
		t.Form, t.Rule = s.last.form, s.last.rule
		if t.accounts = s.last.accounts; t.accounts != (page.Box{}) {
			shift := t.Columns[0].Left - s.last.columns[0].Left
			t.accounts.X0, t.accounts.X1 = t.accounts.X0+shift, t.accounts.X1+shift
		}
	}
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
			s.last.remember(t, s.Number)
		}
	}
	blocks = appendLines(blocks, lines[:first])
	if len(t.Rows) > 0 {
		blocks = append(blocks, Block{Table: t})
	}
	return appendLines(blocks, lines[used:])
}

func appendLines(blocks []Block, lines []ledger.Line) []Block {
	blocks = slices.Grow(blocks, len(lines))
	for _, line := range lines {
		blocks = append(blocks, Block{Line: line})
	}
	return blocks
}

// Strays lists the amounts of a line that stand free, as a table's do, and yet are in no column.
// Those in a sentence or a label are none.
func Strays(line *ledger.Line) []page.Box {
	var strays []page.Box
	tokens := line.Tokens
	for i := range tokens {
		t := &tokens[i]
		if t.Column == 0 && i > 0 && (isGlued(t) || i+1 < len(tokens) && t.Kind == ledger.Word && tokens[i+1].Column != 0 && tokens[i+1].X0-t.X1 < t.Size/8 && !hasLetters(t.Text) && len(t.Text) > len("1.000")) {
			strays = append(strays, t.Box)
		}
		if t.Column != 0 || !t.Marked() {
			continue
		}
		// Before the label, "414,416" lists accounts and "7.000101" is a code.
		isKey := t.Number.Decimals > 2 && (i < 3 || slices.ContainsFunc(tokens[i:], func(o ledger.Token) bool { return hasLetters(o.Text) }) || i+1 == len(tokens) && !t.Number.Grouped && t.Number.Thousandths >= 100_000)
		if isKey || i == 0 && (!t.Number.Grouped || len(tokens) > 1 && tokens[1].Kind == ledger.Word) {
			continue
		}
		if (i == 0 || tokens[i-1].Kind != ledger.Word || ledger.Apart(&tokens[i-1], t)) && standsFree(tokens, i) && !isSentence(line) {
			strays = append(strays, t.Box)
		}
	}
	return strays
}

// gluedAmounts matches the amounts of two columns that touch.
var gluedAmounts = lazy.Regexp(`\d\.\d{3}(,\d\d)?[^\d.]?\d{1,3}\.\d|\d,\d\d[^\d.]?\d{1,3}\.\d{3}`)

func isGlued(t *ledger.Token) bool {
	return t.Kind == ledger.Word && len(t.Text) > len("1.0001.000") && !hasLetters(t.Text) && gluedAmounts().MatchString(t.Text)
}

// keepRows gives the table its rows up to the last with amounts, and the blank ones that touch it.
// It returns how many lines that uses.
func (s *scanner) keepRows(t *Table, rows []joined, from int) int {
	end := len(rows)
	for end > from && len(rows[end-1].Cells) == 0 {
		end--
	}
	for end < len(rows) && !rows[end].Wide && ((end == 0 && t.Headed) || (end > from && (rows[end].keyed && !rows[end].isPageNumber() || rows[end].isCutFormula()) && rows[end-1].touches(&rows[end]))) {
		end++
	}
	if end == from {
		return 0
	}
	t.Rows = ledger.Take(&s.arena.rows, end-from)
	for i := from; i < end; i++ {
		row := &rows[i]
		t.Rows = append(t.Rows, row.Row)
		if len(row.Cells) > 0 && len(row.Lines) > 0 && (t.Left == 0 || row.Lines[0].Tokens[0].X0 < t.Left) {
			t.Left = row.Lines[0].Tokens[0].X0
		}
	}
	return rows[end-1].end
}
