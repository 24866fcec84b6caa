package font

import (
	"bytes"
	"slices"

	"beleg/internal/paper/glyph"
	"beleg/internal/paper/pdf/object"
)

// programOf is the entry of a descriptor that embeds its font. It is null if there is none.
func programOf(descriptor object.Object) object.Object {
	for _, key := range [...]string{"FontFile", "FontFile2", "FontFile3"} {
		if entry := descriptor.Entry(key); entry.Kind != object.Null {
			return entry
		}
	}
	return object.Object{}
}

// optionalStream unpacks a stream that text can be read without. It gives nil if that fails.
func optionalStream(r *object.Reader, entry object.Object) (data []byte) {
	const mostReserved = 1 << 20
	before := r.Err
	if stream := r.Resolve(entry); stream.Kind == object.Stream {
		data = r.Decode(make([]byte, 0, min(max(r.Get(stream, "Length1").Int(), 0), mostReserved)+1), stream)
	}
	if r.Err != nil {
		data = nil
	}
	r.Err = before
	return data
}

// compactOf is the part of a program that is in Compact Font Format, or nil.
func compactOf(program []byte) []byte {
	const majorVersion = 1
	if len(program) > 0 && program[0] == majorVersion {
		return program
	}
	return tableOf(program, "CFF ")
}

// builtinEncoding is the encoding inside a Type 1 or compact font program, or nil.
func builtinEncoding(program []byte) *encoding {
	if compact := compactOf(program); compact != nil {
		return compactEncoding(compact)
	}
	return type1Encoding(program)
}

// A drawing gives the outlines that viewers may draw for a code. One that cannot be read is nil.
type drawing func(code uint32) []*glyph.Outline

// glyphKey is what a simple font's dictionary says of a code.
type glyphKey struct {
	code uint32
	name string
	char rune
	// builtin is set if it leaves the code to the program's own encoding.
	builtin bool
}

// simpleDrawing is nil for a program that is not understood.
func simpleDrawing(program []byte, chars *encoding, names map[byte]string, builtin bool) drawing {
	keyOf := func(code uint32) glyphKey {
		name := names[byte(code)]
		return glyphKey{code, name, chars[byte(code)], builtin && name == ""}
	}
	if f, ok := parseTrueType(program); ok {
		cmap := tableOf(program, "cmap")
		return func(code uint32) (outlines []*glyph.Outline) {
			for _, index := range slices.Compact(cmapGlyphs(cmap, byte(code), chars[byte(code)])) {
				outlines = append(outlines, f.outline(index))
			}
			return outlines
		}
	}
	if f, ok := parseCompact(compactOf(program)); ok && !f.hasCIDs() {
		return func(code uint32) []*glyph.Outline { return outlineAt(f.glyphOf(keyOf(code)), f.outline) }
	}
	if bytes.HasPrefix(program, []byte("%!")) {
		f := parseType1(program)
		return func(code uint32) []*glyph.Outline { return []*glyph.Outline{f.outline(keyOf(code))} }
	}
	return nil
}

// compositeDrawing is nil for a program that is not understood. cids and cidToGlyph are nil where they change nothing.
func compositeDrawing(program []byte, cids *CMap, cidToGlyph []byte) drawing {
	indexOf := func(cid int) int {
		if cidToGlyph == nil {
			return cid
		}
		c := cursor{data: cidToGlyph, pos: 2 * cid}
		return c.uint(2)
	}
	var outline func(index int) *glyph.Outline
	if f, ok := parseTrueType(program); ok {
		outline = f.outline
	} else if f, ok := parseCompact(compactOf(program)); !ok {
		return nil
	} else if outline = f.outline; f.hasCIDs() {
		indexOf = func(cid int) int { return 1 + slices.Index(f.names, cid) }
	}
	return func(code uint32) []*glyph.Outline {
		if cids != nil {
			code, _ = cids.CID(code)
		}
		return outlineAt(indexOf(int(code)), outline)
	}
}

// outlineAt leaves out glyph 0, which stands for any character that a font lacks.
func outlineAt(index int, outline func(index int) *glyph.Outline) []*glyph.Outline {
	if index == 0 {
		return nil
	}
	return []*glyph.Outline{outline(index)}
}
