package font

import (
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// encoding gives the character of each code, or 0.
type encoding [256]rune

func fromCodes(codes string) *encoding {
	var e encoding
	copy(e[' ':], []rune(codes))
	return &e
}

func fromCharmap(m *charmap.Charmap, undefined rune) *encoding {
	var e encoding
	for code := ' '; code < 256; code++ {
		if e[code] = m.DecodeByte(byte(code)); e[code] == utf8.RuneError || e[code] >= 0x7F && e[code] < 0xA0 {
			e[code] = undefined
		}
	}
	return &e
}

var (
	standardEncoding = sync.OnceValue(func() *encoding { return fromCodes(standardCodes) })
	winAnsiEncoding  = sync.OnceValue(func() *encoding {
		e := fromCharmap(charmap.Windows1252, '•')
		e[0xAD] = '-' // PDF gives this code the glyph "hyphen"
		return e
	})
	macRomanEncoding = sync.OnceValue(func() *encoding {
		e := fromCharmap(charmap.Macintosh, 0)
		e[0xDB] = '¤' // PDF keeps the encoding as it was before the euro
		return e
	})
)

// namedEncoding is the predefined encoding of that name, or nil.
func namedEncoding(name []byte) *encoding {
	switch string(name) {
	case "WinAnsiEncoding":
		return winAnsiEncoding()
	case "MacRomanEncoding":
		return macRomanEncoding()
	case "StandardEncoding":
		return standardEncoding()
	}
	return nil
}

var glyphNames = sync.OnceValue(func() map[string]rune {
	names := make(map[string]rune, 700)
	for pair := range strings.FieldsSeq(glyphList) {
		name, digits, _ := strings.Cut(pair, "=")
		names[name] = hexChar(digits)
	}
	return names
})

// hexChar is the character with that hexadecimal number, or 0.
func hexChar(digits string) rune {
	v, err := strconv.ParseUint(digits, 16, 21)
	if err != nil || !utf8.ValidRune(rune(v)) {
		return 0
	}
	return rune(v)
}

// charOfName reads a glyph name by the rules of the Adobe Glyph List, or returns 0.
// Names such as "g17" or "C49" number a glyph and say nothing of its character.
func charOfName(name string) rune {
	name, _, _ = strings.Cut(name, ".") // "one.tab" is a variant of "one"
	// The ligatures "f_i" and "fi" are one character.
	if strings.HasPrefix(name, "f_") {
		name = strings.ReplaceAll(name, "_", "")
	}
	if char, known := glyphNames()[name]; known {
		return char
	}
	if digits, ok := strings.CutPrefix(name, "uni"); ok && len(digits) == 4 && digits == strings.ToUpper(digits) {
		return hexChar(digits)
	}
	if digits, ok := strings.CutPrefix(name, "u"); ok && len(digits) >= 4 && len(digits) <= 6 && digits == strings.ToUpper(digits) {
		return hexChar(digits)
	}
	return 0
}
