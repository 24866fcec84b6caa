package sheet

import (
	"sync"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/text/encoding/charmap"
)

// Family is one of the standard font families that every PDF viewer has.
type Family int

// The families.
const (
	Helvetica Family = iota
	Times
	Courier
)

// Face is a font at a size.
type Face struct {
	Family       Family
	Bold, Italic bool
	Size         int
	// Stretch is the glyphs' width in percent; 0 means 100.
	Stretch int
	Color   Color
}

var fontNames = [...]string{
	"Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique",
	"Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic",
	"Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique",
}

// minusCode is a free place in Windows-1252, which the fonts give to U+2212.
const minusCode = 0x81

// glyphWidths holds each font's advance widths, in thousandths of its size.
var glyphWidths = sync.OnceValue(func() *[len(fontNames)][256]int {
	var widths [len(fontNames)][256]int
	metrics := fpdf.New("P", "pt", "A4", "")
	for font := range widths {
		metrics.SetFont([]string{"Helvetica", "Times", "Courier"}[font/4], []string{"", "B", "I", "BI"}[font%4], 10)
		for code := ' '; code < 256; code++ {
			widths[font][code] = metrics.GetStringSymbolWidth(string([]byte{byte(code)}))
		}
		widths[font][minusCode] = widths[font]['+']
	}
	return &widths
})

func (f Face) font() int {
	font := 4 * int(f.Family)
	if f.Bold {
		font++
	}
	if f.Italic {
		font += 2
	}
	return font
}

func (f Face) stretch() int {
	if f.Stretch == 0 {
		return 100
	}
	return f.Stretch
}

// Width measures s.
func (f Face) Width(s string) int {
	widths, sum := &glyphWidths()[f.font()], 0
	for _, r := range s {
		sum += widths[encode(r)]
	}
	return sum * f.Size / 100 * f.stretch() / 1000
}

// Fit returns f narrowed just enough for s to fit into width.
func (f Face) Fit(s string, width int) Face {
	if w := f.Width(s); w > width {
		f.Stretch = max(1, f.stretch()*width/w)
	}
	return f
}

func encode(r rune) byte {
	if r < 0x80 {
		return byte(r)
	}
	if r == '−' {
		return minusCode
	}
	if b, ok := charmap.Windows1252.EncodeRune(r); ok {
		return b
	}
	return '?'
}
