// Package font turns the bytes of a shown string into characters and widths. It takes both from
// what the file states, and guesses neither. Font.Verify holds a character against what its code draws.
package font

import (
	"fmt"
	"sync/atomic"
	"unicode/utf8"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// Glyph is what a character code stands for.
type Glyph struct {
	// Char is 0 if the file does not give the character or its width, and Several for a ligature.
	Char rune
	// Width is the advance in ems.
	Width float32
}

// Several is the Char of a glyph that stands for more than one character: see Font.Letters.
const Several rune = -1

// entryCost is what an entry of a font's arrays adds to Reader.Spent.
const entryCost = 16

// Font is a font dictionary made ready for lookups. It is safe for concurrent use.
type Font struct {
	Name string
	Bold bool
	// Em is the true size of the font as a multiple of the size that a page sets. It is 1 except in some Type 3 fonts.
	Em float64
	// Simple is the glyph of each code in a font whose codes are single bytes, and else nil.
	Simple *[256]Glyph

	toUnicode *CMap
	composite *composite

	// named is what the encoding of a simple font calls each code.
	named *encoding
	// At most one of these tells what a code draws: an embedded program, a Type 3 font's procedures,
	// or that a viewer picks the named glyphs from a font of its own.
	drawing     drawing
	procedures  *procedures
	substituted bool
	// figureWidth is the advance of the digits, if they share one.
	figureWidth float32
	// verdicts has the result of Verify for each code of up to two bytes, or 0.
	verdicts [256]atomic.Pointer[[256]atomic.Int32]
}

// Load reads a font dictionary. A failure is left in r.Err.
func Load(r *object.Reader, dict object.Object) *Font {
	f := &Font{Name: string(r.Get(dict, "BaseFont").Bytes), Em: 1, toUnicode: &CMap{}}
	if stream := r.Get(dict, "ToUnicode"); stream.Kind == object.Stream {
		f.toUnicode = loadCMap(r, stream)
	}
	switch subtype := r.Get(dict, "Subtype"); string(subtype.Bytes) {
	case "Type1", "MMType1", "TrueType":
		f.loadSimple(r, dict, subtype.Is("TrueType"))
	case "Type0":
		f.loadComposite(r, dict)
	case "Type3":
		f.loadType3(r, dict)
	default:
		r.Failf("a font of type %.40q", subtype.Bytes)
	}
	if r.Err != nil && f.Name != "" {
		r.Err = fmt.Errorf("%w (font %.60q)", r.Err, f.Name)
	}
	f.figureWidth = f.findFigureWidth()
	return f
}

func loadCMap(r *object.Reader, stream object.Object) *CMap {
	m, err := ParseCMap(r.Decode(nil, stream))
	if err != nil {
		r.Fail(err)
		return &CMap{}
	}
	return m
}

// Letters is the text of a code whose Char is Several.
func (f *Font) Letters(code uint32) string {
	_, letters := f.toUnicode.Text(code)
	return letters
}

// mapped is the character that the ToUnicode map gives a code. listed is true, and char 0, if
// the map has an entry that is no character.
func (f *Font) mapped(code uint32) (char rune, listed bool) {
	char, letters := f.toUnicode.Text(code)
	switch {
	case letters != "":
		return Several, true
	case char == page.Unknown || !utf8.ValidRune(char):
		return 0, true
	}
	return char, char != 0
}

// block holds the glyphs of 256 two-byte codes, built when the first of them is shown.
type block = atomic.Pointer[[256]Glyph]
