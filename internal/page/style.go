package page

import "strings"

// forceBold is the flag of that name in a font descriptor.
const forceBold = 1 << 18

// BoldFont reports whether a font with this name and these descriptor flags is bold. The stem
// width is no guide, as many producers write the same one for every weight.
func BoldFont(name string, flags int) bool {
	if _, rest, subset := strings.Cut(name, "+"); subset {
		name = rest
	}
	name = strings.ToLower(name)
	for _, mark := range [...]string{"bold", "black", "heavy", "demi", "fett", "-bd", "-medi", "cmbx"} {
		if strings.Contains(name, mark) && !strings.Contains(name, mark+"um") {
			return true
		}
	}
	return flags&forceBold != 0
}

// StyleOf is the style of text in a font that is bold or not, under a PDF text rendering mode.
func StyleOf(bold bool, mode int) Style {
	// Mode 2 strokes the filled glyphs, which is how word processors embolden a regular font.
	// Modes 4 to 7 are modes 0 to 3 with clipping.
	return Style{Bold: bold || mode&3 == 2, Invisible: mode&3 == 3}
}
