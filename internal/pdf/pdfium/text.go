package pdfium

import (
	"bytes"
	"math"
	"unicode/utf16"

	"beleg/internal/page"
)

// PDFium gives characters only through its text page, which sorts operations, drops those that
// look repeated and substitutes /ActualText. To get at what was drawn, every text object is
// first stripped of its marks and moved, upright and at one size, to a line of its own. The
// characters' positions on that line are their offsets in the object's text space.
const (
	lineSize  = 10.0
	linePitch = 4 * lineSize

	// hyphenMarker replaces a hyphen that PDFium takes for the end of a line.
	hyphenMarker = 2
	// maxOverhang, in ems, is how far ink may reach beyond a glyph's advance.
	maxOverhang = 0.3
)

// text is one text-showing operation.
type text struct {
	matrix page.Matrix // from ems to the displayed page
	style  page.Style
	font   *font
	chars  []char
}

// char is one glyph, measured in ems from the origin of its operation.
type char struct {
	letters       []rune
	x, y, advance float64
}

type font struct {
	handle uint64
	bold   bool
	widths map[rune]float64
}

func (r *reader) font(handle uint64) *font {
	f := r.fonts[handle]
	if f == nil {
		clear(r.view(r.scratch, scratchSize))
		flags := max(r.int("FPDFFont_GetFlags", handle), 0)
		r.call("FPDFFont_GetBaseFontName", handle, r.scratch, scratchSize)
		name, _, _ := bytes.Cut(r.view(r.scratch, scratchSize), []byte{0})
		f = &font{handle: handle, bold: page.BoldFont(string(name), flags), widths: map[rune]float64{}}
		r.fonts[handle] = f
	}
	return f
}

func (r *reader) noteText(handle uint64, m page.Matrix) {
	f := r.font(r.call("FPDFTextObj_GetFont", handle))
	style := page.StyleOf(f.bold, r.int("FPDFTextObj_GetTextRenderMode", handle))
	r.call("FPDFTextObj_GetFontSize", handle, r.scratch)
	size := r.float(0)
	if size == 0 {
		return
	}
	for range r.int("FPDFPageObj_CountMarks", handle) {
		r.call("FPDFPageObj_RemoveMark", handle, r.call("FPDFPageObj_GetMark", handle, 0))
	}
	r.place(handle, lineSize/size, lineOf(len(r.texts)))
	r.byHandle[handle] = len(r.texts)
	r.texts = append(r.texts, text{matrix: page.Matrix{A: size, D: size}.Then(m), style: style, font: f})
}

// lineOf is the baseline to which the i-th text object is moved. Lines are used again, which
// keeps the coordinates small and exact: PDFium looks only five objects back for repeats.
func lineOf(i int) float64 { return float64(i%16) * linePitch }

// showTexts collects the characters of the noted text objects and hands them to the builder.
func (r *reader) showTexts(pageHandle uint64) error {
	if len(r.texts) == 0 {
		return nil
	}
	textPage := r.call("FPDFText_LoadPage", pageHandle)
	if textPage == 0 {
		return errPage
	}
	defer r.call("FPDFText_ClosePage", textPage)
	for i := range r.int("FPDFText_CountChars", textPage) {
		r.collect(textPage, uint64(i))
	}
	for _, t := range r.texts {
		r.show(t)
	}
	return nil
}

func (r *reader) collect(textPage, i uint64) {
	letter := rune(r.call("FPDFText_GetUnicode", textPage, i))
	if letter <= ' ' && r.int("FPDFText_IsGenerated", textPage, i) == 1 {
		return
	}
	index, noted := r.byHandle[r.call("FPDFText_GetTextObject", textPage, i)]
	if !noted {
		return
	}
	switch {
	case letter == hyphenMarker && r.int("FPDFText_IsHyphen", textPage, i) == 1:
		letter = '-'
	case letter == 0 || r.int("FPDFText_HasUnicodeMapError", textPage, i) == 1:
		// PDFium passes the glyph's number off as its character, which may well be a digit.
		letter = page.Unknown
	}
	t := &r.texts[index]
	r.call("FPDFText_GetCharOrigin", textPage, i, r.scratch, r.scratch+8)
	c := char{x: r.double(0) / lineSize, y: (r.double(1) - lineOf(index)) / lineSize}
	r.call("FPDFText_GetLooseCharBox", textPage, i, r.scratch)
	c.advance = r.float(2)/lineSize - c.x

	// The letters of a ligature come one by one, each with the box of the whole.
	if n := len(t.chars); n > 0 {
		if last := &t.chars[n-1]; last.x == c.x && last.y == c.y && last.advance == c.advance {
			if pair := utf16.DecodeRune(last.letters[0], letter); pair != page.Unknown {
				last.letters[0] = pair
			} else {
				last.letters = append(last.letters, letter)
			}
			return
		}
	}
	c.letters = []rune{letter}
	t.chars = append(t.chars, c)
}

func (r *reader) show(t text) {
	b := &r.builder
	b.Show(t.matrix, t.style)
	if len(t.chars) == 0 {
		// The text page leaves out an operation that has no ink.
		b.Glyph(' ', 0, 0)
	}
	y := 0.0
	for _, c := range t.chars {
		if math.Abs(c.y-y) > 0.01 { // vertical writing
			y = c.y
			b.Show(page.Matrix{A: 1, D: 1, F: y}.Then(t.matrix), t.style)
		}
		if len(c.letters) > 1 {
			b.Letters(string(c.letters), c.x, c.advance)
			continue
		}
		// The box includes ink that overhangs, as an italic f does.
		if w := r.width(t.font, c.letters[0]); w > 0 && w < c.advance && w > c.advance-maxOverhang {
			c.advance = w
		}
		b.Glyph(c.letters[0], c.x, c.advance)
	}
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
