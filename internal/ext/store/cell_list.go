package store

import (
	"encoding/json"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// A cell list packs many cells into one text, since a database row for each costs more than reading it from the PDF.
// It is JSON, so that the SQL views can unpack it on either database:
//
//	[[skipped, page, y0, y1, wording, series, [[step, x0, width, flags, "printed", cents], …]], …]
//
// The outer entries are cells that follow each other on one line. skipped counts the reading's cells since the entry before.
// A cell's series is that of its entry plus its step. Its cents are left out where [plainCents] and the flag for a minus give them.

// The first bit of each flag. The status is in the lowest two.
const (
	leafBit    = 2
	minusBit   = 3
	readByBit  = 4
	closureBit = 7
	twinBit    = 15
)

func (c *cell) flags() int64 {
	flags := int64(c.status) | int64(c.readBy)<<readByBit | int64(c.closure)<<closureBit | int64(c.twin)<<twinBit
	if c.leaf {
		flags |= 1 << leafBit
	}
	if c.cents < 0 {
		flags |= 1 << minusBit
	}
	return flags
}

func (c *cell) setFlags(flags int64) {
	c.status, c.leaf = uint8(flags&(1<<leafBit-1)), flags&(1<<leafBit) != 0
	c.readBy, c.closure, c.twin = page.Source(flags&(1<<closureBit-1)>>readByBit), budget.Closure(flags>>closureBit), int32(flags>>twinBit)
}

// plainCents takes the digits of a text as cents if it has a comma, and else as euros. It is no reading of the text: a cell goes
// by it only where that gives the amount that was read. It reports false for a text that the SQL views cannot take so.
func plainCents(printed string) (cents amount.Cents, ok bool) {
	const mostDigits = 16
	digits, scale := 0, amount.Euro
	for _, c := range []byte(printed) {
		switch {
		case c >= '0' && c <= '9' && digits < mostDigits:
			cents, digits = 10*cents+amount.Cents(c-'0'), digits+1
		case c == ',':
			scale = 1
		case c != '.' && c != ' ' && c != '-':
			return 0, false
		}
	}
	return cents * scale, digits > 0
}

// cellPacker writes a cell list. Its cells must come in the order of the reading.
type cellPacker struct {
	text []byte
	last cell
	// series is that of the open entry.
	series int32
}

func (p *cellPacker) add(c *cell) {
	switch last := &p.last; {
	case p.text == nil:
		p.text = append(p.text, '[')
		p.beginLine(c, c.index)
	case c.index != last.index+1 || c.page != last.page || c.wording != last.wording || c.box.Y0 != last.box.Y0 || c.box.Y1 != last.box.Y1:
		p.text = append(p.text, "]],"...)
		p.beginLine(c, c.index-last.index-1)
	default:
		p.text = append(p.text, ',')
	}
	p.open(int64(c.series-p.series), int64(c.box.X0), int64(c.box.X1)-int64(c.box.X0), c.flags())
	if strings.ContainsFunc(c.printed, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		quoted, _ := json.Marshal(c.printed) // Every string has a form.
		p.text = append(p.text, quoted...)
	} else {
		p.text = append(append(append(p.text, '"'), c.printed...), '"')
	}
	if cents, ok := plainCents(c.printed); !ok || cents != c.cents.Abs() {
		p.text = strconv.AppendInt(append(p.text, ','), int64(c.cents), 10)
	}
	p.text, p.last = append(p.text, ']'), *c
}

func (p *cellPacker) beginLine(c *cell, skipped int32) {
	p.open(int64(skipped), int64(c.page), int64(c.box.Y0), int64(c.box.Y1), int64(c.wording), int64(c.series))
	p.text, p.series = append(p.text, '['), c.series
}

// open begins an array with some numbers.
func (p *cellPacker) open(numbers ...int64) {
	p.text = append(p.text, '[')
	for _, n := range numbers {
		p.text = append(strconv.AppendInt(p.text, n, 10), ',')
	}
}

func (p *cellPacker) String() string {
	if p.text == nil {
		return "[]"
	}
	return string(append(p.text, "]]]"...))
}

// unpackCells appends a list's cells, and reports whether it was whole. It takes only what a [cellPacker] writes,
// and is ten times as fast as encoding/json.
func unpackCells(cells []cell, list string) ([]cell, bool) {
	if list == "[]" {
		return cells, true
	}
	s := listScanner{text: list}
	s.expect("[")
	var c cell
	for moreLines := true; moreLines && !s.failed; moreLines = s.skip(",") {
		s.expect("[")
		c.index += int32(s.number())
		c.page, c.box.Y0, c.box.Y1, c.wording = int32(s.number()), page.Coord(s.number()), page.Coord(s.number()), int32(s.number())
		series := s.number()
		s.expect("[")
		for moreCells := true; moreCells && !s.failed; moreCells = s.skip(",") {
			s.expect("[")
			c.series, c.box.X0 = int32(series+s.number()), page.Coord(s.number())
			c.box.X1 = c.box.X0 + page.Coord(s.number())
			flags := s.number()
			c.setFlags(flags)
			c.printed = s.quoted()
			c.cents = s.cents(c.printed, flags&(1<<minusBit) != 0)
			s.expect("]")
			cells = append(cells, c)
			c.index++
		}
		s.expect("]]")
	}
	return cells, !s.failed && s.text[s.at:] == "]"
}

type listScanner struct {
	text   string
	at     int
	failed bool
}

func (s *listScanner) skip(token string) bool {
	found := strings.HasPrefix(s.text[s.at:], token)
	if found {
		s.at += len(token)
	}
	return found
}

func (s *listScanner) expect(token string) { s.failed = !s.skip(token) || s.failed }

func (s *listScanner) cents(printed string, minus bool) amount.Cents {
	if s.skip(",") {
		return amount.Cents(s.integer())
	}
	cents, ok := plainCents(printed)
	if s.failed = s.failed || !ok; minus {
		return -cents
	}
	return cents
}

// number takes the comma after it too.
func (s *listScanner) number() int64 {
	n := s.integer()
	s.expect(",")
	return n
}

func (s *listScanner) integer() (n int64) {
	negative, start := s.skip("-"), s.at
	for ; s.at < len(s.text) && s.text[s.at]-'0' <= 9; s.at++ {
		n = 10*n + int64(s.text[s.at]-'0')
	}
	if s.failed = s.failed || s.at == start; negative {
		return -n
	}
	return n
}

func (s *listScanner) quoted() string {
	start, escaped := s.at, false
	for s.expect(`"`); s.at < len(s.text) && s.text[s.at] != '"'; s.at++ {
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at, escaped = s.at+1, true
		}
	}
	if s.expect(`"`); s.failed {
		return ""
	} else if !escaped {
		return s.text[start+1 : s.at-1]
	}
	var text string
	s.failed = json.Unmarshal([]byte(s.text[start:s.at]), &text) != nil
	return text
}
