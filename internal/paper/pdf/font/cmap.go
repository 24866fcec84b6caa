package font

import (
	"errors"
	"unicode/utf16"

	"beleg/internal/paper/pdf/object"
)

const (
	// maxCodeSize is the length of the longest code, in bytes.
	maxCodeSize = 4
	// maxCodeSpaces is the format's own bound.
	maxCodeSpaces = 100
	// maxLetters bounds the text of one glyph.
	maxLetters = 32
)

var errCMap = errors.New("a malformed CMap")

// CMap maps character codes to text, as a ToUnicode entry does, or to CIDs, as an encoding does.
type CMap struct {
	spaces []codeSpace
	texts  spans[text]
	cids   spans[uint32]

	vertical, extends bool
}

// codeSpace holds the codes whose every byte lies between that of low and that of high.
type codeSpace struct{ low, high []byte }

// text is what the first code of a span stands for. Each further code raises last by one.
type text struct {
	prefix string
	last   rune
}

// ParseCMap reads the mappings of a CMap and skips the PostScript around them.
func ParseCMap(data []byte) (*CMap, error) {
	p := cmapParser{Scanner: object.Scanner{Data: data}, m: &CMap{}}
	for kind := p.Next(); kind != object.End && p.err == nil; kind = p.Next() {
		if kind == object.Name && string(p.Bytes) == "WMode" && p.Next() == object.Number {
			p.m.vertical = p.Num != 0
		}
		if kind != object.Keyword {
			continue
		}
		switch string(p.Bytes) {
		case "usecmap":
			p.m.extends = true
		case "begincodespacerange":
			p.section(p.codeSpace)
		case "beginbfchar":
			p.section(func(code uint32) { p.text(p.Next(), code, code) })
		case "beginbfrange":
			p.section(p.textRange)
		case "begincidchar":
			p.section(func(code uint32) { p.cid(code, code) })
		case "begincidrange":
			p.section(func(first uint32) { p.cid(first, p.code(p.Next())) })
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	p.m.texts.sort()
	p.m.cids.sort()
	return p.m, nil
}

type cmapParser struct {
	object.Scanner
	m   *CMap
	err error
}

// section calls entry with the first code of each entry, up to the closing keyword. The count
// before a section is ignored, as it is often wrong.
func (p *cmapParser) section(entry func(first uint32)) {
	for kind := p.Next(); kind != object.Keyword && p.err == nil; kind = p.Next() {
		entry(p.code(kind))
		p.checkSize()
	}
}

func (p *cmapParser) checkSize() {
	if len(p.m.texts)+len(p.m.cids) > maxSpans {
		p.err = object.Limit(maxSpans, "entries in a CMap")
	}
}

// code is the value of the token just read.
func (p *cmapParser) code(kind object.Kind) uint32 {
	if kind != object.String || len(p.Bytes) == 0 || len(p.Bytes) > maxCodeSize {
		p.err = errCMap
		return 0
	}
	return bigEndian(p.Bytes)
}

func bigEndian(bytes []byte) (v uint32) {
	for _, b := range bytes {
		v = v<<8 | uint32(b)
	}
	return v
}

func (p *cmapParser) codeSpace(uint32) {
	low := p.Bytes
	p.code(p.Next())
	if len(low) == len(p.Bytes) && len(p.m.spaces) < maxCodeSpaces {
		p.m.spaces = append(p.m.spaces, codeSpace{low, p.Bytes})
	}
}

func (p *cmapParser) cid(first, last uint32) {
	if p.Next() != object.Number || p.Num < 0 || p.Num > 0xFFFF {
		p.err = errCMap
		return
	}
	p.m.cids = append(p.m.cids, span[uint32]{first: first, last: last, value: uint32(p.Num)})
}

func (p *cmapParser) textRange(first uint32) {
	last, kind := p.code(p.Next()), p.Next()
	if kind != object.Array {
		p.text(kind, first, last)
		return
	}
	for kind = p.Next(); kind != object.ArrayEnd && p.err == nil; kind = p.Next() {
		if first > last {
			p.err = errCMap
		}
		p.text(kind, first, first)
		p.checkSize()
		first++
	}
}

// text maps codes to the UTF-16 string just read.
func (p *cmapParser) text(kind object.Kind, first, last uint32) {
	bytes := p.Bytes
	var t text
	switch {
	case kind != object.String || len(bytes) > 2*maxLetters || len(bytes) > 2 && len(bytes)%2 == 1:
		p.err = errCMap
		return
	case len(bytes) == 0:
		return
	case len(bytes) <= 2:
		t.last = rune(bigEndian(bytes))
	default:
		units := make([]uint16, len(bytes)/2)
		for i := range units {
			units[i] = uint16(bigEndian(bytes[2*i : 2*i+2]))
		}
		chars := utf16.Decode(units)
		t = text{string(chars[:len(chars)-1]), chars[len(chars)-1]}
	}
	p.m.texts = append(p.m.texts, span[text]{first: first, last: last, value: t})
}

// Text is the character of a code, or else its several letters. Both are zero if it is unlisted.
func (m *CMap) Text(code uint32) (char rune, letters string) {
	s := m.texts.find(code)
	if s == nil {
		return 0, ""
	}
	char = s.value.last + rune(code-s.first)
	if s.value.prefix != "" {
		return 0, s.value.prefix + string(char)
	}
	return char, ""
}

// CID is the number of a code's glyph.
func (m *CMap) CID(code uint32) (cid uint32, listed bool) {
	s := m.cids.find(code)
	if s == nil {
		return 0, false
	}
	return s.value + code - s.first, true
}

// Code reads the code that text starts with. size is 0 if no code space holds one.
func (m *CMap) Code(text []byte) (code uint32, size int) {
	for _, space := range m.spaces {
		n := 0
		for n < len(space.low) && n < len(text) && space.low[n] <= text[n] && text[n] <= space.high[n] {
			n++
		}
		if n == len(space.low) {
			return bigEndian(text[:n]), n
		}
	}
	return 0, 0
}
