package font

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"beleg/internal/paper/glyph"
)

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

// The operators of a compact font's dictionaries. Those of two bytes have escaped added.
const (
	opCharset, opEncoding, opCharStrings, opPrivate, opSubrs = 15, 16, 17, 18, 19
	opFontMatrix, opFDArray, opFDSelect                      = escaped + 7, escaped + 36, escaped + 37
)

// compactDict has the operands of each operator.
type compactDict map[int][]float64

func parseDict(data []byte) compactDict {
	dict, c := compactDict{}, cursor{data: data}
	var operands []float64
	for c.pos < len(data) && !c.bad {
		switch b := c.uint(1); {
		case b == escape:
			dict[escaped+c.uint(1)], operands = operands, nil
		case b < shortInt:
			dict[b], operands = operands, nil
		case b == 29:
			operands = append(operands, float64(c.int(4)))
		case b == 30:
			operands = append(operands, c.real())
		default:
			operands = append(operands, float64(c.operand(b)))
		}
	}
	return dict
}

// real reads a number that is spelt in nibbles.
func (c *cursor) real() float64 {
	var text strings.Builder
	for !c.bad {
		b := c.uint(1)
		for _, nibble := range [...]int{b >> 4, b & 15} {
			text.WriteString([...]string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".", "E", "E-", "", "-", ""}[nibble])
		}
		if b&15 == 15 {
			break
		}
	}
	v, _ := strconv.ParseFloat(text.String(), 64) // 0 for a malformed one
	return v
}

// offset is an operator's last operand, or 0.
func (d compactDict) offset(operator int) int {
	if operands := d[operator]; len(operands) > 0 && math.Abs(operands[len(operands)-1]) < math.MaxInt32 {
		return int(operands[len(operands)-1])
	}
	return 0
}

// furtherStrings are the characters of the format's predefined glyph names 150 to 228.
// The names 1 to 149 are the standard encoding's, in order.
const furtherStrings = "¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž"

// firstOwnString is the number of the first glyph name that a font spells out itself.
const firstOwnString = 391

var predefinedChars = sync.OnceValue(func() []rune {
	return slices.DeleteFunc([]rune(standardCodes+furtherStrings), func(char rune) bool { return char == 0 })
})

// compact is a program in Compact Font Format.
type compact struct {
	data             []byte
	top              compactDict
	strings, globals [][]byte
	charstrings      [][]byte
	// names has the name of each glyph after .notdef, or its CID. It is nil for the expert sets.
	names []int
}

func parseCompact(program []byte) (f *compact, ok bool) {
	c := cursor{data: program, pos: 2}
	c.pos = c.uint(1)
	c.index() // font names
	tops, own := c.index(), c.index()
	if c.bad || len(tops) == 0 {
		return nil, false
	}
	f = &compact{data: program, top: parseDict(tops[0]), strings: own, globals: c.index()}
	c = f.at(f.top.offset(opCharStrings))
	count := c.uint(2)
	c.pos -= 2
	f.charstrings = c.index()
	if offset := f.top.offset(opCharset); offset != 1 && offset != 2 {
		c = f.at(0)
		if names := c.charset(offset, count-1); !c.bad {
			f.names = names
		}
	}
	return f, true
}

func (f *compact) at(offset int) cursor { return cursor{data: f.data, pos: offset} }

// hasCIDs reports whether the glyphs have numbers in place of names.
func (f *compact) hasCIDs() bool { return f.top[opFDArray] != nil }

// char is the character that a glyph name stands for, or 0.
func (f *compact) char(name int) rune {
	if i := name - firstOwnString; i >= 0 && i < len(f.strings) {
		return charOfName(string(f.strings[i]))
	}
	if name >= 1 && name <= len(predefinedChars()) {
		return predefinedChars()[name-1]
	}
	return 0
}

// codeNames gives the glyph name of each code in a font that has its own encoding, or nil.
func (f *compact) codeNames() *[256]int {
	const expertEncoding, supplements = 1, 0x80
	if f.top.offset(opEncoding) <= expertEncoding || f.names == nil {
		return nil
	}
	var byCode [256]int
	c, names := f.at(f.top.offset(opEncoding)), f.names
	format := c.uint(1)
	for range c.uint(1) {
		// Format 0 lists codes, and format 1 ranges of them.
		code, more := c.uint(1), c.uint(format&1)
		for last := min(code+more, 255); code <= last && len(names) > 0; code++ {
			byCode[code], names = names[0], names[1:]
		}
	}
	if format&supplements != 0 {
		for range c.uint(1) {
			code := c.uint(1)
			byCode[code] = c.uint(2)
		}
	}
	if c.bad || format&^supplements > 1 {
		return nil
	}
	return &byCode
}

// compactEncoding follows codes to glyphs, glyphs to names and names to characters.
func compactEncoding(program []byte) *encoding {
	f, ok := parseCompact(program)
	if !ok {
		return nil
	}
	if f.top.offset(opEncoding) == 0 {
		return standardEncoding()
	}
	names := f.codeNames()
	if names == nil {
		return nil
	}
	var e encoding
	for code, name := range names {
		e[code] = f.char(name)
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

// glyphOf finds the glyph of a code in a simple font, or gives 0.
func (f *compact) glyphOf(key glyphKey) int {
	if names := f.codeNames(); key.builtin && names != nil {
		return 1 + slices.Index(f.names, names[byte(key.code)])
	}
	return 1 + slices.IndexFunc(f.names, func(name int) bool {
		if i := name - firstOwnString; i >= 0 && i < len(f.strings) && key.name != "" {
			return string(f.strings[i]) == key.name
		}
		return key.char != 0 && f.char(name) == key.char && name < firstOwnString
	})
}

func (f *compact) outline(index int) *glyph.Outline {
	if index >= len(f.charstrings) {
		return nil
	}
	dict := f.top
	matrix := dict[opFontMatrix]
	if f.hasCIDs() {
		c := f.at(dict.offset(opFDArray))
		dicts, chosen := c.index(), f.dictOf(index)
		if chosen >= len(dicts) {
			return nil
		}
		if dict = parseDict(dicts[chosen]); matrix == nil || len(matrix) > 0 && matrix[0] == 1 {
			matrix = dict[opFontMatrix]
		}
	}
	run := charstring{globals: f.globals}
	if private := dict[opPrivate]; len(private) == 2 && private[0] < math.MaxUint16 {
		c := f.at(dict.offset(opPrivate))
		if offset := parseDict(c.take(int(private[0]))).offset(opSubrs); offset != 0 {
			c = f.at(dict.offset(opPrivate) + offset)
			run.locals = c.index()
		}
	}
	return run.outline(f.charstrings[index], matrix)
}

// dictOf is the number of the dictionary that holds a glyph's subroutines.
func (f *compact) dictOf(index int) (dict int) {
	c := f.at(f.top.offset(opFDSelect))
	if listed := c.uint(1) == 0; listed {
		c.pos += index
		return c.uint(1)
	}
	for ranges := c.uint(2); ranges > 0 && c.uint(2) <= index; ranges-- {
		dict = c.uint(1)
	}
	return dict
}
