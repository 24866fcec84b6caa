package object

import (
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// docEncoding has the characters from 0x80 to 0xA0 of PDFDocEncoding. Its others are those of Latin-1.
const docEncoding = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\uFFFD€"

// Text decodes a text string: Unicode after a byte order mark, and else PDFDocEncoding.
func Text(raw []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(charmap.ISO8859_1.NewDecoder()), raw) // what is malformed becomes U+FFFD
	chars := []rune(string(decoded))
	if len(chars) == len(raw) { // no mark was taken off
		for i, char := range chars {
			if char >= 0x80 && char <= 0xA0 {
				chars[i] = []rune(docEncoding)[char-0x80]
			}
		}
	}
	return string(chars)
}
