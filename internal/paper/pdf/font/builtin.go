package font

import (
	"bytes"
	"encoding/binary"
	"slices"

	"beleg/internal/paper/pdf/object"
)

// builtinEncoding is the encoding inside an embedded Type 1 or compact font program, or nil.
func builtinEncoding(r *object.Reader, descriptor object.Object) *encoding {
	if program := r.Get(descriptor, "FontFile"); program.Kind == object.Stream {
		return type1Encoding(r.Decode(nil, program))
	}
	if program := r.Get(descriptor, "FontFile3"); r.Get(program, "Subtype").Is("Type1C") {
		return compactEncoding(r.Decode(nil, program))
	}
	return nil
}

// type1Encoding reads the lines "dup 49 /one put" in the clear-text part of a Type 1 program.
func type1Encoding(program []byte) *encoding {
	program, _, _ = bytes.Cut(program, []byte("eexec"))
	_, program, found := bytes.Cut(program, []byte("/Encoding"))
	if !found {
		return nil
	}
	var e encoding
	s := object.Scanner{Data: program}
	for kind := s.Next(); kind != object.End; kind = s.Next() {
		if kind != object.Keyword {
			continue
		}
		switch string(s.Bytes) {
		case "StandardEncoding":
			return standardEncoding()
		case "def":
			return &e
		case "dup":
			if s.Next() == object.Number && s.Num >= 0 && s.Num < 256 && s.Next() == object.Name {
				e[int(s.Num)] = charOfName(string(s.Bytes))
			}
		}
	}
	return nil
}

// cursor is a position in a font program. Past the end it reads zeros and is bad.
type cursor struct {
	data []byte
	pos  int
	bad  bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || c.pos < 0 || n > len(c.data)-c.pos {
		c.bad = true
		return nil
	}
	c.pos += n
	return c.data[c.pos-n : c.pos]
}

func (c *cursor) uint(size int) (v int) {
	for _, b := range c.take(size) {
		v = v<<8 | int(b)
	}
	return v
}

// index reads a counted list of byte strings in Compact Font Format.
func (c *cursor) index() (items [][]byte) {
	n := c.uint(2)
	if n == 0 {
		return nil
	}
	size := c.uint(1)
	offsets := cursor{data: c.take((n + 1) * size)}
	for from := offsets.uint(size); len(items) < n && !c.bad; {
		to := offsets.uint(size)
		items, from = append(items, c.take(to-from)), to
	}
	return items
}

// The operators of a compact font's top dictionary that give the offsets needed here.
const opCharset, opEncoding, opCharStrings = 15, 16, 17

// topOffsets reads the last integer operand of each one-byte operator.
func topOffsets(dict []byte) (operands [22]int) {
	c, value := cursor{data: dict}, 0
	for c.pos < len(dict) && !c.bad {
		switch b := c.uint(1); {
		case b == 12: // a two-byte operator
			c.take(1)
		case b < len(operands):
			operands[b] = value
		case b == 28:
			value = c.uint(2)
		case b == 29:
			value = c.uint(4)
		case b == 30: // a real number, whose last nibble is 15
			for !c.bad && c.uint(1)&15 != 15 {
				value = 0
			}
		case b < 247:
			value = b - 139
		case b < 251:
			value = (b-247)*256 + c.uint(1) + 108
		default:
			value = -(b-251)*256 - c.uint(1) - 108
		}
	}
	return operands
}

// furtherStrings are the characters of the format's predefined glyph names 150 to 228.
// The names 1 to 149 are the standard encoding's, in order.
const furtherStrings = "¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž"

// firstOwnString is the number of the first glyph name that a font spells out itself.
const firstOwnString = 391

// compactEncoding follows codes to glyphs, glyphs to names and names to characters.
func compactEncoding(program []byte) *encoding {
	c := cursor{data: program, pos: 2}
	c.pos = c.uint(1)
	c.index() // font names
	tops, own := c.index(), c.index()
	if c.bad || len(tops) == 0 {
		return nil
	}
	at := topOffsets(tops[0])
	switch {
	case at[opEncoding] == 0:
		return standardEncoding()
	case at[opEncoding] == 1, at[opCharset] == 1, at[opCharset] == 2: // the expert sets
		return nil
	}
	predefined := slices.DeleteFunc([]rune(standardCodes+furtherStrings), func(char rune) bool { return char == 0 })
	char := func(name int) rune {
		if i := name - firstOwnString; i >= 0 && i < len(own) {
			return charOfName(string(own[i]))
		}
		if name >= 1 && name <= len(predefined) {
			return predefined[name-1]
		}
		return 0
	}
	c.pos = at[opCharStrings]
	names := c.charset(at[opCharset], min(c.uint(2)-1, 256))

	var e encoding
	c.pos = at[opEncoding]
	format := c.uint(1)
	for range c.uint(1) {
		// Format 0 lists codes, and format 1 ranges of them.
		code, more := c.uint(1), c.uint(format&1)
		for last := min(code+more, 255); code <= last && len(names) > 0; code++ {
			e[code], names = char(names[0]), names[1:]
		}
	}
	const supplements = 0x80
	if format&supplements != 0 {
		for range c.uint(1) {
			if s := c.take(3); s != nil {
				e[s[0]] = char(int(binary.BigEndian.Uint16(s[1:])))
			}
		}
	}
	if c.bad || format&^supplements > 1 {
		return nil
	}
	return &e
}

// charset is the name of each of the n glyphs after .notdef.
func (c *cursor) charset(offset, n int) (names []int) {
	if offset == 0 {
		for i := range n {
			names = append(names, i+1)
		}
		return names
	}
	c.pos = offset
	// The format is also the size of the count that follows each name.
	format := c.uint(1)
	for c.bad = c.bad || format > 2; len(names) < n && !c.bad; {
		first, more := c.uint(2), c.uint(format)
		for i := 0; i <= more && len(names) < n; i++ {
			names = append(names, first+i)
		}
	}
	return names
}
