package font

import (
	"sync"

	"beleg/internal/paper/glyph"
	"beleg/internal/paper/page"
)

// tableOf finds a table of a TrueType or OpenType program, or gives nil.
func tableOf(program []byte, tag string) []byte {
	const directory, entrySize = 12, 16
	c := cursor{data: program}
	if version := string(c.take(4)); version != "\x00\x01\x00\x00" && version != "true" && version != "OTTO" {
		return nil
	}
	for i := range c.uint(2) {
		if c.pos = directory + i*entrySize; string(c.take(4)) == tag {
			c.take(4) // checksum
			offset, length := c.uint(4), c.uint(4)
			c.pos = offset
			return c.take(min(length, len(program)-offset))
		}
	}
	return nil
}

// trueType holds the outlines of a TrueType program. Subsets lack tables that font libraries insist on.
type trueType struct {
	glyphs, offsets []byte
	// offsetSize is in bytes. Offsets of two bytes count words.
	offsetSize int
	unit       float64
}

func parseTrueType(program []byte) (t trueType, ok bool) {
	const unitsPerEm, indexToLocFormat = 18, 50
	head := cursor{data: tableOf(program, "head"), pos: unitsPerEm}
	units := head.uint(2)
	head.pos = indexToLocFormat
	t = trueType{tableOf(program, "glyf"), tableOf(program, "loca"), 2 + 2*min(head.uint(2), 1), 1 / float64(max(units, 1))}
	return t, !head.bad && units > 0 && len(t.glyphs) > 0
}

func (t trueType) outline(index int) *glyph.Outline {
	if from, to, ok := t.extent(index); ok && from < to && to <= len(t.glyphs) {
		if o := plainOutline(t.glyphs[from:to], t.unit); o != nil {
			return o
		}
	}
	var o glyph.Outline
	if parts := maxGlyphParts; !t.draw(&o, index, page.Matrix{A: t.unit, D: t.unit}, &parts) {
		return nil
	}
	return &o
}

// extent is where a glyph's data lies in t.glyphs.
func (t trueType) extent(index int) (from, to int, ok bool) {
	offsets := cursor{data: t.offsets, pos: index * t.offsetSize}
	from, to = offsets.uint(t.offsetSize)*4/t.offsetSize, offsets.uint(t.offsetSize)*4/t.offsetSize
	return from, to, !offsets.bad
}

type glyphData struct {
	bytes string
	unit  float64
}

// drawn spares a file that embeds a subset of one font for each page from drawing its glyphs as often.
var drawn = struct {
	sync.Mutex
	outlines map[glyphData]glyph.Outline
	bytes    int
}{outlines: map[glyphData]glyph.Outline{}}

// maxDrawnBytes has room for the glyphs of a dozen fonts.
const maxDrawnBytes = 256 << 10

// plainOutline is nil for a glyph that needs more than its own data, as one of components does.
func plainOutline(data []byte, unit float64) *glyph.Outline {
	if len(data) > maxDrawnBytes {
		return nil
	}
	drawn.Lock()
	defer drawn.Unlock()
	o, known := drawn.outlines[glyphData{string(data), unit}]
	if known {
		return &o
	}
	c := cursor{data: data}
	contours := c.int(2)
	if c.take(8); contours <= 0 || !drawContours(&o, &c, contours, page.Matrix{A: unit, D: unit}) {
		return nil
	}
	o.MoveTo(0, 0) // Copies share the edges, so none may be left to add.
	if drawn.bytes += len(data); drawn.bytes > maxDrawnBytes {
		clear(drawn.outlines)
		drawn.bytes = len(data)
	}
	drawn.outlines[glyphData{string(data), unit}] = o
	return &o
}

// maxGlyphParts bounds the components of a glyph, which may refer to each other in a circle.
const maxGlyphParts = 16

func (t trueType) draw(o *glyph.Outline, index int, m page.Matrix, parts *int) bool {
	from, to, ok := t.extent(index)
	if *parts--; !ok || *parts < 0 || from >= to {
		return ok && from == to
	}
	c := cursor{data: t.glyphs, pos: from}
	contours := c.int(2)
	c.take(8) // bounds
	if contours >= 0 {
		return drawContours(o, &c, contours, m)
	}
	const wordOffsets, hasOffsets, oneScale, more, twoScales, fullMatrix = 0x01, 0x02, 0x08, 0x20, 0x40, 0x80
	for flags := more; flags&more != 0; {
		flags = c.uint(2)
		part, size := c.uint(2), 1+flags&wordOffsets
		own := page.Matrix{A: 1, D: 1, E: float64(c.int(size)), F: float64(c.int(size))}
		scale := func() float64 { return float64(c.int(2)) / (1 << 14) }
		switch {
		case flags&oneScale != 0:
			own.A = scale()
			own.D = own.A
		case flags&twoScales != 0:
			own.A, own.D = scale(), scale()
		case flags&fullMatrix != 0:
			own.A, own.B, own.C, own.D = scale(), scale(), scale(), scale()
		}
		if c.bad || flags&hasOffsets == 0 || !t.draw(o, part, own.Then(m), parts) {
			return false
		}
	}
	return true
}

// The flags of a point. Those of y are those of x shifted by one.
const onCurve, shortX, repeated, sameX = 0x01, 0x02, 0x08, 0x10

type contourPoint struct {
	flags int
	at    [2]float64
}

func drawContours(o *glyph.Outline, c *cursor, contours int, m page.Matrix) bool {
	const maxPoints = 2048
	ends := cursor{data: c.take(2 * contours), pos: 2*contours - 2}
	count := ends.uint(2) + 1
	if c.take(c.uint(2)); ends.bad || count > maxPoints { // past the hints
		return contours == 0
	}
	points := make([]contourPoint, 0, count)
	for len(points) < count {
		flags, times := c.uint(1), 1
		if flags&repeated != 0 {
			times += c.uint(1)
		}
		for range min(times, count-len(points)) {
			points = append(points, contourPoint{flags: flags})
		}
	}
	for axis := range 2 {
		value := 0
		for i := range points {
			switch points[i].flags >> axis & (shortX | sameX) {
			case shortX | sameX:
				value += c.uint(1)
			case shortX:
				value -= c.uint(1)
			case 0:
				value += c.int(2)
			}
			points[i].at[axis] = float64(value)
		}
	}
	for i := range points {
		at := &points[i].at
		at[0], at[1] = m.Apply(at[0], at[1])
	}
	ends.pos = 0
	for from := 0; from < count; {
		to := ends.uint(2) + 1
		if to <= from || to > count {
			return false
		}
		drawContour(o, points[from:to])
		from = to
	}
	return !c.bad
}

// drawContour follows points between two of which, if neither is on the curve, the curve passes midway.
func drawContour(o *glyph.Outline, points []contourPoint) {
	after := func(i int) (x, y float64) {
		p, next := points[i], points[(i+1)%len(points)]
		switch {
		case p.flags&onCurve != 0:
			return p.at[0], p.at[1]
		case next.flags&onCurve != 0:
			return next.at[0], next.at[1]
		}
		return (p.at[0] + next.at[0]) / 2, (p.at[1] + next.at[1]) / 2
	}
	o.MoveTo(after(len(points) - 1))
	for i, p := range points {
		if x, y := after(i); p.flags&onCurve != 0 {
			o.LineTo(x, y)
		} else {
			o.QuadTo(p.at[0], p.at[1], x, y)
		}
	}
}

// cmapGlyphs lists the glyphs that a code of a simple font may draw, one for each subtable of the table "cmap".
// Viewers differ on which they take. named is the character that the font's encoding gives the code, or 0.
func cmapGlyphs(cmap []byte, code byte, named rune) (indexes []int) {
	const macintosh, windows, symbolPage, maxSubtables = 1, 3, 0xF000, 8
	c := cursor{data: cmap, pos: 2}
	for range min(c.uint(2), maxSubtables) {
		platform, kind, subtable := c.uint(2), c.uint(2), cursor{data: cmap, pos: c.uint(4)}
		keys := []int{int(code)}
		switch {
		case platform == windows && kind == 0:
			keys = append(keys, symbolPage+int(code))
		case platform == macintosh:
			for mac, char := range macRomanEncoding() {
				if char == named && named != 0 {
					keys = append(keys, mac)
				}
			}
		case named != 0:
			keys[0] = int(named)
		}
		for _, key := range keys {
			if index := lookUp(subtable, key); index != 0 {
				indexes = append(indexes, index)
			}
		}
	}
	return indexes
}

// lookUp finds a key in a subtable of "cmap", or gives 0.
func lookUp(c cursor, key int) int {
	const byteTable, segments, trimmedTable = 0, 4, 6
	format := c.uint(2)
	c.take(4) // length and language
	switch format {
	case byteTable:
		if c.pos += key; key < 256 {
			return c.uint(1)
		}
	case trimmedTable:
		if first, count := c.uint(2), c.uint(2); key >= first && key < first+count {
			c.pos += 2 * (key - first)
			return c.uint(2)
		}
	case segments:
		size := c.uint(2) // of each of the arrays: ends, starts, deltas and offsets
		c.take(6)
		for last := c.pos + size; c.pos < last && !c.bad; {
			if c.uint(2) < key {
				continue
			}
			next := func() int { c.pos += size - 2; return c.uint(2) }
			c.take(2) // padding
			start, delta, offset := next(), next(), next()
			if key < start {
				return 0
			}
			if offset != 0 {
				c.pos += offset - 2 + 2*(key-start)
				if key = c.uint(2); key == 0 {
					return 0
				}
			}
			return (key + delta) & 0xFFFF
		}
	}
	return 0
}
