package font

import "strings"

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
	const macStyle = 44
	head := cursor{data: tableOf(program, "head"), pos: macStyle}
	return head.uint(2)&1 != 0
}
