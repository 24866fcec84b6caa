package font

// Ghostscript, and the PDF printers built on it, embed TrueType fonts that keep the codes of the
// original text but name no encoding. Viewers need none, and PDFium reads such text as Mac Roman:
// "f¸r". The widths tell which encoding it is, as an umlaut is as wide as its plain vowel.

// keptEncoding is the encoding that the widths of such a font prove, or nil. width is 0 for a
// code that is not in the font, and the font lists the codes from first to last.
func keptEncoding(first, last int, width func(code byte) float64) *encoding {
	if first < ' ' || last > 255 {
		return nil
	}
	// A font that numbers its glyphs leaves no code out.
	gaps := first == ' ' && last == ' '
	for code := first + 1; code < last; code++ {
		gaps = gaps || width(byte(code)) == 0
	}
	if _, even := digitWidth(width); !gaps || !even {
		return nil
	}
	switch lean := windowsLean(width); {
	case lean > 0:
		return winAnsiEncoding()
	case lean < 0:
		return macRomanEncoding()
	}
	var ascii encoding
	copy(ascii[:0x7F], winAnsiEncoding()[:])
	return &ascii
}

// digitWidth is the width of the digits that a font has, and whether they all share it.
func digitWidth(width func(code byte) float64) (common float64, even bool) {
	for code := byte('0'); code <= '9'; code++ {
		if w := width(code); w != 0 && common != 0 && w != common {
			return 0, false
		} else if w != 0 {
			common = w
		}
	}
	return common, true
}

// windowsLean counts the widths that fit WinAnsi, less those that fit Mac Roman.
func windowsLean(width func(code byte) float64) (lean int) {
	const vowels, windows, mac, euro = "aouAOU", "\xE4\xF6\xFC\xC4\xD6\xDC", "\x8A\x9A\x9F\x80\x85\x86", 0x80
	for i := range len(vowels) {
		plain := width(vowels[i])
		if plain != 0 && width(windows[i]) == plain {
			lean++
		}
		if plain != 0 && width(mac[i]) == plain {
			lean--
		}
	}
	if digit, _ := digitWidth(width); digit != 0 && width(euro) == digit && width('A') != digit {
		lean++
	}
	return lean
}

// Misread finds out whether a font that was read as Mac Roman is really WinAnsi. If so, it maps
// the wrong characters to the right ones. width is 0 for a character that the font lacks.
func Misread(width func(char rune) float64) map[rune]rune {
	mac, windows := macRomanEncoding(), winAnsiEncoding()
	if windowsLean(func(code byte) float64 { return width(mac[code]) }) <= 0 {
		return nil
	}
	right := map[rune]rune{}
	for code := 0x80; code < len(mac); code++ {
		right[mac[code]] = windows[code]
	}
	return right
}
