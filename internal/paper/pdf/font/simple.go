package font

import (
	"sync"

	"beleg/internal/paper/pdf/object"
)

// Symbolic is the descriptor flag of a font with glyphs outside the Latin set.
const Symbolic = 1 << 2

func (f *Font) loadSimple(r *object.Reader, dict object.Object, trueType bool) {
	descriptor := r.Get(dict, "FontDescriptor")
	flags := r.Get(descriptor, "Flags").Int()
	program := sync.OnceValue(func() []byte { return optionalStream(r, programOf(descriptor)) })
	f.Bold = Bold(f.Name, flags, program)
	f.Simple = new([256]Glyph)

	widths := r.Get(dict, "Widths")
	first := r.Get(dict, "FirstChar").Int()
	missing := r.Get(descriptor, "MissingWidth").Num
	embedded := programOf(descriptor).Kind != object.Null
	std, isStandard := standard{}, false
	if !embedded || widths.Kind != object.Array {
		std, isStandard = standardFont(f.Name)
	}
	if widths.Kind != object.Array && !isStandard {
		r.Failf("a font without widths")
		return
	}

	name := r.Get(dict, "Encoding")
	differences := r.Get(name, "Differences")
	if name.Kind == object.Dict {
		name = r.Get(name, "BaseEncoding")
	}
	base := namedEncoding(name.Bytes)
	switch {
	case std.codes != "" && !embedded && !trueType:
		base = fromCodes(std.codes)
	case name.Kind == object.Name:
	case embedded && !trueType:
		base = builtinEncoding(program())
	case embedded && differences.Kind == object.Null && len(f.toUnicode.texts) == 0:
		base = keptEncoding(first, first+len(widths.Items)-1, func(code byte) float64 {
			if i := int(code) - first; i >= 0 && i < len(widths.Items) {
				return r.Resolve(widths.Items[i]).Num
			}
			return 0
		})
	case flags&Symbolic == 0 && std.codes == "" && (!trueType || differences.Kind == object.Array):
		base = standardEncoding()
	case flags&Symbolic == 0 && !embedded && std.codes == "":
		// Viewers differ on the upper half of a TrueType font that names no encoding.
		base = new(encoding)
		copy(base[:0x7F], winAnsiEncoding()[:])
		base['\''], base['`'] = 0, 0
	}
	chars, names := applyDifferences(r, base, differences)
	f.named, f.substituted = &chars, !embedded && (isStandard && std.codes == "" || !isStandard && flags&Symbolic == 0)

	for code, named := range chars {
		g := &f.Simple[code]
		var listed bool
		if g.Char, listed = f.mapped(uint32(code)); !listed {
			g.Char = named
		}
		width := missing
		if i := code - first; widths.Kind != object.Array {
			if width = std.widths()[named]; width == 0 || named == 0 {
				g.Char = 0
			}
		} else if i >= 0 && i < len(widths.Items) {
			width = r.Resolve(widths.Items[i]).Num
		}
		g.Width = float32(width / 1000)
	}
	isPlain := name.Kind == object.Name && len(names) == 0 && first >= ' ' && f.followsEncoding()
	if embedded && (!isPlain || packedSize(r, descriptor) <= smallProgram) {
		f.drawing = simpleDrawing(program(), &chars, names, name.Kind != object.Name)
	}
}

// smallProgram, in packed bytes, separates a font that is cheap to check from one that takes longer to unpack than its
// page takes to read. That is checked only if its dictionary gives a reason.
const smallProgram = 12 << 10

func packedSize(r *object.Reader, descriptor object.Object) int {
	own := &object.Reader{File: r.File}
	return own.Get(own.Resolve(programOf(descriptor)), "Length").Int()
}

// followsEncoding reports whether the map agrees with the encoding on ASCII, and the widths bear that out.
func (f *Font) followsEncoding() bool {
	for code := ' '; code <= '~'; code++ {
		if f.Simple[code].Char != f.named[code] {
			return false
		}
	}
	_, even := digitWidth(func(code byte) float64 { return float64(f.Simple[code].Width) })
	return even
}

// applyDifferences returns base, which may be nil, with the codes that the array names anew, and these names.
func applyDifferences(r *object.Reader, base *encoding, differences object.Object) (e encoding, names map[byte]string) {
	names = map[byte]string{}
	if base != nil {
		e = *base
	}
	r.Spent += len(differences.Items) * entryCost
	code := 0
	for _, item := range differences.Items {
		if item = r.Resolve(item); item.Kind != object.Name {
			code = item.Int()
			continue
		}
		if code >= 0 && code < len(e) {
			e[code], names[byte(code)] = charOfName(string(item.Bytes)), string(item.Bytes)
		}
		code++
	}
	return e, names
}
