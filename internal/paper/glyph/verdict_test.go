package glyph_test

import (
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/gofont/gosmallcaps"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"beleg/internal/paper/glyph"
)

// eachGlyph calls check with every glyph that some styles of the Go font have for the characters from first to last.
func eachGlyph(t *testing.T, first, last rune, check func(style string, char rune, o *glyph.Outline)) {
	for style, program := range map[string][]byte{
		"regular": goregular.TTF, "bold": gobold.TTF, "italic": goitalic.TTF, "bold italic": gobolditalic.TTF, "mono": gomono.TTF, "small capitals": gosmallcaps.TTF,
	} {
		face, err := sfnt.Parse(program)
		if err != nil {
			t.Fatal(err)
		}
		for char := first; char <= last; char++ {
			index, _ := face.GlyphIndex(nil, char)
			segments, err := face.LoadGlyph(nil, index, fixed.I(1000), nil)
			if err != nil || index == 0 {
				continue
			}
			var o glyph.Outline
			for _, s := range segments {
				ems := func(i int) (x, y float64) { return float64(s.Args[i].X) / 64000, -float64(s.Args[i].Y) / 64000 }
				switch x, y := ems(0); s.Op {
				case sfnt.SegmentOpMoveTo:
					o.MoveTo(x, y)
				case sfnt.SegmentOpLineTo:
					o.LineTo(x, y)
				default:
					endX, endY := ems(1)
					o.QuadTo(x, y, endX, endY)
				}
			}
			check(style, char, &o)
		}
	}
}

func TestNoGlyphContradictsItsOwnCharacter(t *testing.T) {
	eachGlyph(t, ' ', '\u2700', func(style string, char rune, o *glyph.Outline) {
		if o.Contradicts(char) {
			t.Errorf("%s: %q", style, char)
		}
	})
}

func TestEveryPartOfANumberContradictsEveryOther(t *testing.T) {
	eachGlyph(t, ',', '9', func(style string, char rune, o *glyph.Outline) {
		for _, claimed := range "0123456789-., " {
			if char != '/' && claimed != char && !o.Contradicts(claimed) {
				t.Errorf("%s: %q passes for %q", style, char, claimed)
			}
		}
	})
}

func TestABlankGlyphIsNoFigureAndNoSign(t *testing.T) {
	for char, want := range map[rune]bool{'1': true, '-': true, ' ': false} {
		if got := new(glyph.Outline).Contradicts(char); got != want {
			t.Errorf("%q: %t", char, got)
		}
	}
}
