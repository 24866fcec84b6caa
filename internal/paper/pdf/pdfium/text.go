package pdfium

import (
	"math"
	"unicode/utf16"

	"beleg/internal/paper/page"
	pdffont "beleg/internal/paper/pdf/font"
	"beleg/internal/paper/pdf/object"
)

// PDFium gives characters only through its text page, which sorts operations, drops those that
// look repeated and substitutes /ActualText. To get at what was drawn, every text object is
// first stripped of its marks and moved, upright and at one size, to a line of its own. The
// characters' positions on that line are their offsets in the object's text space. None of
// this outlasts the loaded page.
const (
	lineSize  = 10.0
	linePitch = 4 * lineSize

	// hyphenMarker replaces a hyphen that PDFium takes for the end of a line.
	hyphenMarker = 2
	// Ink that reaches beyond a glyph's advance does so by this many ems.
	minOverhang, maxOverhang = 0.001, 0.3
)

// text is one text-showing operation.
type text struct {
	handle uint64
	matrix page.Matrix // from ems to the displayed page
	brush  page.Brush
	// actual is the /ActualText around it, and mark tells one span of that from the next.
	actual string
	mark   uint64
	font   *font
	chars  []char
}

// char is one glyph, measured in ems from the origin of its operation.
type char struct {
	letters       []rune
	x, y, advance float64
	// right is where its box ends on the text page.
	right float64
}

func (r *reader) noteText(handle uint64, m page.Matrix, brush page.Brush) {
	f := r.font(r.call("FPDFTextObj_GetFont", handle))
	mode := r.int("FPDFTextObj_GetTextRenderMode", handle)
	r.textClips = r.textClips || mode >= firstClipMode
	r.call("FPDFTextObj_GetFontSize", handle, r.scratch)
	size := r.float(0)
	if size == 0 {
		return
	}
	t := text{handle: handle, matrix: page.Matrix{A: size, D: size}.Then(m), brush: brush.ForText(mode), font: f}
	t.mark, t.actual = r.actualText(handle)
	r.place(handle, lineSize/size, lineOf(len(r.texts)))
	r.byHandle[handle] = len(r.texts)
	r.texts = append(r.texts, t)
}

// actualText finds the outermost mark of an object that has /ActualText.
func (r *reader) actualText(handle uint64) (mark uint64, text string) {
	for i := range r.int("FPDFPageObj_CountMarks", handle) {
		mark = r.call("FPDFPageObj_GetMark", handle, uint64(i))
		key, length, buffer := r.scratch, r.scratch+16, r.scratch+20
		copy(r.view(key, 16), "ActualText\x00")
		if r.call("FPDFPageObjMark_GetParamBlobValue", mark, key, buffer, scratchSize-20, length) == 0 {
			continue
		}
		// A longer text describes a passage, and names no glyphs.
		if n := int(order.Uint32(r.view(length, 4))); n <= scratchSize-20 {
			text = object.Text(r.view(buffer, n))
		}
		return mark, text
	}
	return 0, ""
}

// lineOf is both coordinates of the place to which the i-th text object is moved: on a diagonal,
// no two neighbours share a line however the page is turned. Places are used again, which keeps
// the coordinates small and exact, as PDFium looks only a few objects back for repeats.
func lineOf(i int) float64 { return float64(i % 251 * linePitch) }

// showTexts collects the characters of the noted text objects and hands them to the builder.
func (r *reader) showTexts(pageHandle uint64) error {
	if len(r.texts) == 0 {
		return nil
	}
	// Objects share their marks, so none is removed before all are noted.
	for _, t := range r.texts {
		for range r.int("FPDFPageObj_CountMarks", t.handle) {
			r.call("FPDFPageObj_RemoveMark", t.handle, r.call("FPDFPageObj_GetMark", t.handle, 0))
		}
	}
	textPage := r.call("FPDFText_LoadPage", pageHandle)
	if textPage == 0 {
		return errPage
	}
	defer r.call("FPDFText_ClosePage", textPage)
	for i := range r.int("FPDFText_CountChars", textPage) {
		r.collect(textPage, uint64(i))
	}
	var open uint64
	for _, t := range r.texts {
		if t.mark != open {
			if r.builder.EndActual(); t.mark != 0 {
				r.builder.BeginActual(t.actual)
			}
			open = t.mark
		}
		r.show(t)
	}
	r.builder.EndActual()
	return nil
}

// collect adds the i-th character of the text page to its operation.
func (r *reader) collect(textPage, i uint64) {
	letter := rune(r.call("FPDFText_GetUnicode", textPage, i))
	if letter <= ' ' && r.int("FPDFText_IsGenerated", textPage, i) == 1 {
		return
	}
	index, noted := r.byHandle[r.call("FPDFText_GetTextObject", textPage, i)]
	if !noted {
		return
	}
	t := &r.texts[index]
	t.font.shown++
	switch {
	case letter == hyphenMarker && r.int("FPDFText_IsHyphen", textPage, i) == 1:
		letter = '-'
	case letter == 0 || r.int("FPDFText_HasUnicodeMapError", textPage, i) == 1:
		// PDFium passes the glyph's code off as its character, which may well be a digit.
		letter = r.unmapped(t.font, letter)
	}
	r.call("FPDFText_GetCharOrigin", textPage, i, r.scratch, r.scratch+8)
	left, baseline := r.double(0), r.double(1)
	r.call("FPDFText_GetLooseCharBox", textPage, i, r.scratch)
	c := char{x: (left - lineOf(index)) / lineSize, y: (baseline - lineOf(index)) / lineSize, right: r.float(2)}
	c.advance = (c.right - left) / lineSize

	// The letters of a ligature come one by one, each with the box of the whole.
	if n := len(t.chars); n > 0 {
		if last := &t.chars[n-1]; last.x == c.x && last.y == c.y && last.right == c.right {
			if pair := utf16.DecodeRune(last.letters[0], letter); pair != page.Unknown {
				last.letters[0] = pair
			} else {
				last.letters, last.advance = append(last.letters, letter), c.advance
			}
			return
		}
	}
	// The box takes in ink that overhangs the advance, as an italic f does, and all that a Type 3 glyph declares.
	if w := r.width(t.font, letter); w > 0 && t.font.drawn {
		c.advance = w
	} else if w > 0 && w < c.advance-minOverhang && w > c.advance-maxOverhang {
		r.call("FPDFText_GetCharBox", textPage, i, r.scratch, r.scratch+8, r.scratch+16, r.scratch+24)
		if r.double(1) >= c.right {
			c.advance = w
		}
	}
	c.letters = []rune{letter}
	t.font.advances += c.advance
	t.chars = append(t.chars, c)
}

func (r *reader) show(t text) {
	b, em := &r.builder, pdffont.EmOf(t.font.advances, t.font.shown)
	b.Show(page.Matrix{A: em, D: em}.Then(t.matrix), t.font.bold, t.brush)
	if len(t.chars) == 0 {
		// The text page leaves out an operation that has no ink.
		b.Glyph(' ', 0, 0)
	}
	var y, drift, end float64
	afterSpace := true
	for _, c := range t.chars {
		if math.Abs(c.y-y) > 0.01 { // vertical writing
			y = c.y
			b.Show(page.Matrix{A: em, D: em, F: y}.Then(t.matrix), t.font.bold, t.brush)
		}
		c.letters = t.font.correct(c.letters)
		excess := t.font.excess(c.letters[0], c.advance)
		x, advance := (c.x-drift)/em, (c.advance-excess)/em
		drift += excess
		// Of several spaces in a row PDFium keeps the first, and one of the others may show a minus.
		if lost, found := r.Corrections.Find(t.matrix, c.x, pdffont.EndOfSpace); found && afterSpace && c.x > 0 {
			b.Glyph(lost.Shown, x-lost.Advance, lost.Advance)
		}
		right, corrected := r.Corrections.Find(t.matrix, c.x, c.letters[0])
		afterSpace, end = c.letters[0] == ' ' && !corrected, c.x+c.advance
		switch {
		case corrected:
			b.Glyph(right.Shown, x, advance)
		case t.font.guessed():
			b.Glyph(page.Unknown, x, advance)
		case len(c.letters) > 1:
			b.Letters(string(c.letters), x, advance)
		default:
			b.Glyph(c.letters[0], x, advance)
		}
	}
	if lost, found := r.Corrections.Find(t.matrix, end, ' '); found && afterSpace && lost.First == (len(t.chars) == 0) {
		b.Glyph(lost.Shown, (end-drift)/em, lost.Advance)
	}
}
