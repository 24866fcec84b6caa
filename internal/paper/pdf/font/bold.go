package font

import (
	"strings"

	"beleg/internal/paper/pdf/object"
)

// forceBold is the descriptor flag of that name.
const forceBold = 1 << 18

// Bold reports whether a font with this name and these descriptor flags is bold. The stem width
// is no guide, as many producers write the same one for every weight. program returns the
// embedded font, and is called only for a made-up name such as "CIDFont+F2".
func Bold(name string, flags int, program func() []byte) bool {
	if _, rest, subset := strings.Cut(name, "+"); subset {
		name = rest
	}
	name = strings.ToLower(name)
	for _, mark := range [...]string{"bold", "black", "heavy", "demi", "fett", "-bd", "-medi", "cmbx"} {
		if strings.Contains(name, mark) && !strings.Contains(name, mark+"um") {
			return true
		}
	}
	madeUp := name == "" || strings.ContainsAny(name, "0123456789")
	return flags&forceBold != 0 || madeUp && boldTrueType(program())
}

// boldTrueType reads the style bits in the table "head" of a TrueType program.
func boldTrueType(program []byte) bool {
	const directory, entrySize, macStyle = 12, 16, 44
	c := cursor{data: program}
	if version := string(c.take(4)); version != "\x00\x01\x00\x00" && version != "true" {
		return false
	}
	for i := range c.uint(2) {
		if c.pos = directory + i*entrySize; string(c.take(4)) == "head" {
			c.take(4) // checksum
			c.pos = c.uint(4) + macStyle
			return c.uint(2)&1 != 0
		}
	}
	return false
}

// describedBold is Bold for a font dictionary.
func describedBold(r *object.Reader, dict object.Object) bool {
	descriptor := r.Get(dict, "FontDescriptor")
	return Bold(string(r.Get(dict, "BaseFont").Bytes), r.Get(descriptor, "Flags").Int(), func() []byte {
		if program := r.Get(descriptor, "FontFile2"); program.Kind == object.Stream {
			return r.Decode(nil, program)
		}
		return nil
	})
}
