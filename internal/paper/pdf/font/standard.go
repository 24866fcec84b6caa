package font

import (
	"strconv"
	"strings"
	"sync"
)

// standard is one of the 14 fonts that a file may use without giving their widths.
type standard struct {
	// widths are in thousandths of an em.
	widths func() map[rune]float64
	// codes is the encoding of a font of symbols, and empty for a text font.
	codes string
}

func newStandard(chars, widths string) standard {
	return standard{widths: sync.OnceValue(func() map[rune]float64 {
		values := strings.Fields(widths)
		table := make(map[rune]float64, len(values)+2)
		for i, char := range []rune(chars) {
			// A fixed-pitch font lists one width only.
			width, _ := strconv.Atoi(values[min(i, len(values)-1)])
			table[char] = float64(width)
		}
		table['\u00A0'], table['\u00AD'] = table[' '], table['-']
		return table
	})}
}

var (
	courier  = newStandard(latinChars, "600")
	symbol   = standard{newStandard(symbolCodes, symbolWidths).widths, symbolCodes}
	dingbats = standard{newStandard(dingbatCodes, dingbatWidths).widths, dingbatCodes}
	// Regular, bold, italic and bold italic.
	helvetica = [2]standard{newStandard(latinChars, helveticaWidths), newStandard(latinChars, helveticaBoldWidths)}
	times     = [4]standard{
		newStandard(latinChars, timesWidths), newStandard(latinChars, timesBoldWidths),
		newStandard(latinChars, timesItalicWidths), newStandard(latinChars, timesBoldItalicWidths),
	}
)

// standardFont finds a standard font by its name or by that of its Windows twin,
// such as "Arial,Bold" or "TimesNewRomanPS-ItalicMT".
func standardFont(name string) (standard, bool) {
	name = strings.ToLower(name)
	style := 0
	if strings.Contains(name, "bold") {
		style |= 1
	}
	if strings.Contains(name, "italic") || strings.Contains(name, "oblique") {
		style |= 2
	}
	for _, part := range [...]string{" ", "-", ",", "bold", "italic", "oblique", "roman", "new", "mt", "ps"} {
		name = strings.ReplaceAll(name, part, "")
	}
	switch name {
	case "helvetica", "arial":
		return helvetica[style&1], true
	case "times":
		return times[style], true
	case "courier":
		return courier, true
	case "symbol":
		return symbol, true
	case "zapfdingbats":
		return dingbats, true
	}
	return standard{}, false
}

// StandardWidth is the advance of a character in the standard font of that name, in ems, or 0.
func StandardWidth(name string, char rune) float64 {
	std, known := standardFont(name)
	if !known {
		return 0
	}
	return std.widths()[char] / 1000
}
