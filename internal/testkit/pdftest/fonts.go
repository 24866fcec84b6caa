package pdftest

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// FontKind is a way to store the glyphs of a font.
type FontKind string

// The kinds. The glyph names of all but Substituted and SimpleTrueType say nothing.
const (
	Substituted       FontKind = "not embedded"
	SimpleTrueType    FontKind = "TrueType"
	CompositeTrueType FontKind = "composite TrueType"
	Type1             FontKind = "Type 1"
	SimpleCompact     FontKind = "CFF"
	CompositeCompact  FontKind = "composite CFF"
	Type3Paths        FontKind = "Type 3 paths"
	Type3Bitmaps      FontKind = "Type 3 bitmaps"
)

// FontKinds lists them all.
func FontKinds() []FontKind {
	return []FontKind{Substituted, SimpleTrueType, CompositeTrueType, Type1, SimpleCompact, CompositeCompact, Type3Paths, Type3Bitmaps}
}

// The fonts have the printable ASCII characters, each under its own code.
const firstCode, lastCode = ' ', '~'

// Encode writes ASCII text as a string of a font of that kind.
func (k FontKind) Encode(text string) string {
	var codes strings.Builder
	for _, char := range text {
		codes.WriteString(k.code(char))
	}
	return "<" + codes.String() + ">"
}

func (k FontKind) code(char rune) string {
	switch k {
	case CompositeTrueType:
		return fmt.Sprintf("%04X", char)
	case CompositeCompact:
		return fmt.Sprintf("%04X", char-firstCode+1)
	}
	return fmt.Sprintf("%02X", char)
}

// Font adds a font whose ToUnicode map gives each glyph the character that claim returns for its true one.
func (f *File) Font(kind FontKind, claim func(rune) rune) string {
	var entries, widths, names string
	for char := rune(firstCode); char <= lastCode; char++ {
		entries += fmt.Sprintf("<%s> <%04X>\n", kind.code(char), claim(char))
		widths, names = widths+fmt.Sprintf("%d ", shapeOf(char).advance), names+fmt.Sprintf("/g%d", char)
	}
	size := len(kind.code(' '))
	sections := fmt.Sprintf("1 begincodespacerange <%s> <%s> endcodespacerange %d beginbfchar\n%sendbfchar",
		strings.Repeat("0", size), strings.Repeat("F", size), lastCode-firstCode+1, entries)
	head := "<</Type/Font/ToUnicode " + f.Add(Stream("", CMap(sections)))
	simple := fmt.Sprintf("/FirstChar %d/LastChar %d/Widths[%s]", firstCode, lastCode, widths)
	renamed := fmt.Sprintf("/Encoding<</Differences[%d%s]>>", firstCode, names)
	embed := func(flags int, key, entries, program string) string {
		return fmt.Sprintf("/BaseFont/Go/FontDescriptor<</FontName/Go/Flags %d/Ascent 800/Descent -200/FontBBox[0 -250 1000 900]/%s %s>>", flags, key, f.Add(Stream(entries, program)))
	}
	composite := func(first int, entries string) string {
		return fmt.Sprintf("/Subtype/Type0/BaseFont/Go/Encoding/Identity-H/DescendantFonts[<</Type/Font/W[%d[%s]]"+
			"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>%s>>]", first, widths, entries)
	}
	const symbolic, latin = 4, 32
	switch kind {
	case Substituted:
		head += "/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
	case SimpleTrueType:
		head += "/Subtype/TrueType/Encoding/WinAnsiEncoding" + simple + embed(latin, "FontFile2", "", string(goregular.TTF))
	case CompositeTrueType:
		var glyphs []byte
		for char := range rune(lastCode + 1) {
			glyphs = binary.BigEndian.AppendUint16(glyphs, uint16(shapeOf(char).index))
		}
		head += composite(firstCode, "/Subtype/CIDFontType2/CIDToGIDMap "+f.Add(Stream("", string(glyphs)))+embed(symbolic, "FontFile2", "", string(goregular.TTF)))
	case Type1:
		head += "/Subtype/Type1" + simple + renamed + embed(symbolic, "FontFile", "", Type1Program())
	case SimpleCompact:
		head += "/Subtype/Type1" + simple + renamed + embed(symbolic, "FontFile3", "/Subtype/Type1C", CompactProgram())
	case CompositeCompact:
		head += composite(1, "/Subtype/CIDFontType0"+embed(symbolic, "FontFile3", "/Subtype/CIDFontType0C", CompactProgram()))
	case Type3Paths, Type3Bitmaps:
		head += "/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 -250 1000 900]" + simple + renamed + "/CharProcs<<"
		for char := rune(firstCode); char <= lastCode; char++ {
			head += fmt.Sprintf("/g%d %s", char, f.Add(Stream("", shapeOf(char).procedure(kind))))
		}
		head += ">>"
	}
	return f.Add(head + ">>")
}

// shape is a glyph of the Go font, in thousandths of an em.
type shape struct {
	index    sfnt.GlyphIndex
	advance  int
	segments []segment
}

// segment is a move or a line to one point, or a curve through three.
type segment struct {
	move   bool
	points []image.Point
}

func shapeOf(char rune) (s shape) {
	// The font is a constant, and has every ASCII character.
	face, _ := sfnt.Parse(goregular.TTF)
	s.index, _ = face.GlyphIndex(nil, char)
	advance, _ := face.GlyphAdvance(nil, s.index, fixed.I(1000), font.HintingNone)
	outline, _ := face.LoadGlyph(nil, s.index, fixed.I(1000), nil)
	s.advance = advance.Round()
	var at image.Point
	for _, part := range outline {
		a, b := image.Pt(part.Args[0].X.Round(), -part.Args[0].Y.Round()), image.Pt(part.Args[1].X.Round(), -part.Args[1].Y.Round())
		points := []image.Point{a}
		if part.Op == sfnt.SegmentOpQuadTo {
			points = []image.Point{at.Add(a.Mul(2)).Div(3), b.Add(a.Mul(2)).Div(3), b}
		}
		s.segments, at = append(s.segments, segment{part.Op == sfnt.SegmentOpMoveTo, points}), points[len(points)-1]
	}
	return s
}

func (s shape) procedure(kind FontKind) string {
	content := fmt.Sprintf("%d 0 0 -250 1000 750 d1 ", s.advance)
	if len(s.segments) == 0 {
		return content
	}
	if kind == Type3Bitmaps {
		return content + fmt.Sprintf("1000 0 0 1100 0 -250 cm BI /W %d/H %d/IM true/D[1 0]/F/AHx ID %X> EI", bitmapWidth, bitmapHeight, s.bitmap())
	}
	for _, part := range s.segments {
		for _, p := range part.points {
			content += fmt.Sprintf("%d %d ", p.X, p.Y)
		}
		content += part.choose("m ", "l ", "c ")
	}
	return content + "f"
}

func (s segment) choose(move, line, curve string) string {
	switch {
	case s.move:
		return move
	case len(s.points) == 1:
		return line
	}
	return curve
}

// A bitmap has the pixels of 10 pt type at about 600 dpi.
const bitmapWidth, bitmapHeight = 80, 88

func (s shape) bitmap() []byte {
	r := vector.NewRasterizer(bitmapWidth, bitmapHeight)
	for _, part := range s.segments {
		var v []float32
		for _, p := range part.points {
			v = append(v, float32(p.X)*bitmapWidth/1000, float32(850-p.Y)*bitmapWidth/1000)
		}
		switch {
		case part.move:
			r.MoveTo(v[0], v[1])
		case len(v) == 2:
			r.LineTo(v[0], v[1])
		default:
			r.CubeTo(v[0], v[1], v[2], v[3], v[4], v[5])
		}
	}
	ink := image.NewAlpha(r.Bounds())
	r.DrawOp = draw.Src
	r.Draw(ink, ink.Rect, image.Opaque, image.Point{})
	packed := make([]byte, len(ink.Pix)/8)
	for i, alpha := range ink.Pix {
		packed[i/8] |= alpha >> 7 << (7 - i%8)
	}
	return packed
}
