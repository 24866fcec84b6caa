package pdfium

import (
	"bytes"
	"math"
	"slices"

	"golang.org/x/text/encoding/charmap"

	"beleg/internal/paper/page"
	pdffont "beleg/internal/paper/pdf/font"
)

// font is what is known of a font on the current page.
type font struct {
	handle   uint64
	name     string
	bold     bool
	embedded bool
	// drawn is set on a Type 3 font.
	drawn     bool
	widths    map[rune]float64
	ligatures map[byte]rune
	// misread corrects the characters of a font whose encoding PDFium has guessed wrongly.
	misread map[rune]rune
	// shown counts the glyphs on the page, and numbered those with no character and a code below 32.
	shown, numbered int
	// advances is the sum of their advances, in ems.
	advances float64
}

func (r *reader) font(handle uint64) *font {
	f := r.fonts[handle]
	if f == nil {
		f = &font{handle: handle, widths: map[rune]float64{}, ligatures: map[byte]rune{}}
		f.embedded = r.int("FPDFFont_GetIsEmbedded", handle) == 1
		f.drawn = f.embedded && r.programSize(f) == 0
		clear(r.view(r.scratch, scratchSize))
		r.call("FPDFFont_GetBaseFontName", handle, r.scratch, scratchSize)
		name, _, _ := bytes.Cut(r.view(r.scratch, scratchSize), []byte{0})
		f.name = string(name)
		flags := max(r.int("FPDFFont_GetFlags", handle), 0)
		f.bold = pdffont.Bold(f.name, flags, func() []byte { return r.program(f) })
		if f.embedded && flags&pdffont.Symbolic != 0 {
			absent := r.width(f, '\uFFFF')
			f.misread = pdffont.Misread(func(char rune) float64 {
				if w := r.width(f, char); w != absent {
					return w
				}
				return 0
			})
		}
		r.fonts[handle] = f
	}
	return f
}

// guessed reports whether the font's codes merely number its glyphs. PDFium then finds no
// character for the first 31, and reads the rest as ASCII: the 49th glyph becomes a "1".
func (f *font) guessed() bool {
	// Ligatures and bullets on low codes make up far less than a quarter of a text.
	return f.numbered >= 3 && 4*f.numbered >= f.shown
}

// correct is what a glyph that PDFium reads as these letters really stands for.
func (f *font) correct(letters []rune) []rune {
	if len(f.misread) == 0 {
		return letters
	}
	if string(letters) == "fl" { // PDFium has taken ß for the ligature, and expanded it
		letters = []rune{'\uFB02'}
	}
	if right, wrong := f.misread[letters[0]]; wrong {
		return []rune{right}
	}
	return letters
}

// unmapped is the character for a code that PDFium cannot map.
func (r *reader) unmapped(f *font, code rune) rune {
	if f.misread != nil && code >= 0xA0 && code < 256 {
		// PDFium's Mac Roman lacks the mathematical signs. Pass on what it would be, for correct.
		return charmap.Macintosh.DecodeByte(byte(code))
	}
	if code < 256 {
		char, asked := f.ligatures[byte(code)]
		if !asked {
			char = r.Ligature(f.name, byte(code))
			f.ligatures[byte(code)] = char
		}
		if char != 0 {
			return char
		}
	}
	if code < ' ' {
		f.numbered++
	}
	return page.Unknown
}

func (r *reader) programSize(f *font) int {
	if !f.embedded || r.call("FPDFFont_GetFontData", f.handle, 0, 0, r.scratch) == 0 {
		return 0
	}
	return int(order.Uint32(r.view(r.scratch, 4)))
}

// program is a copy of an embedded font's data, or nil.
func (r *reader) program(f *font) []byte {
	size := r.programSize(f)
	if size == 0 {
		return nil
	}
	buffer := r.alloc(size + 1)
	defer r.call("free", buffer)
	if r.call("FPDFFont_GetFontData", f.handle, buffer, uint64(size), r.scratch) == 0 {
		return nil
	}
	return bytes.Clone(r.view(buffer, size))
}

// width is the advance, in ems, that the font gives a character.
func (r *reader) width(f *font, letter rune) float64 {
	w, known := f.widths[letter]
	if !known && letter != page.Unknown {
		if r.call("FPDFFont_GetGlyphWidth", f.handle, uint64(letter), uint64(math.Float32bits(1)), r.scratch) != 0 {
			w = r.float(0)
		}
		f.widths[letter] = w
	}
	return w
}

// oddWidths are where PDFium's stand-ins for the standard fonts depart from Adobe's metrics,
// by which producers set their text. Its bold euro sign is 1.3 pt too wide at 8 pt.
var oddWidths = map[rune][]float64{
	'€': {667, 722}, '«': {612}, '»': {612}, '‹': {350}, '›': {366}, '@': {1072, 1116}, '5': {528}, 'ø': {519},
}

// excess is by how many ems PDFium's advance for a letter is too wide.
func (f *font) excess(letter rune, advance float64) float64 {
	if f.embedded || !slices.Contains(oddWidths[letter], math.Round(advance*1000)) {
		return 0
	}
	if right := pdffont.StandardWidth(f.name, letter); right > 0 {
		return advance - right
	}
	return 0
}
