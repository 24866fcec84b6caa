package font

import "beleg/internal/paper/pdf/object"

// composite is the part of a Type 0 font that takes codes to widths, by way of CIDs.
type composite struct {
	// encoding is nil for Identity-H: two-byte codes that are their own CIDs.
	encoding     *CMap
	widths       spans[float32]
	defaultWidth float32
	blocks       [256]block
}

func (f *Font) loadComposite(r *object.Reader, dict object.Object) {
	c := &composite{defaultWidth: 1}
	f.composite = c
	switch name := r.Get(dict, "Encoding"); {
	case name.Is("Identity-H"):
	case name.Kind == object.Stream:
		c.encoding = loadCMap(r, name)
		if c.encoding.vertical || r.Get(name, "WMode").Int() != 0 {
			r.Failf("vertical writing")
		}
		if c.encoding.extends || name.Entry("UseCMap").Kind != object.Null {
			r.Failf("a CMap that extends another")
		}
	default:
		r.Failf("the encoding %.40q", name.Bytes)
	}

	descendant := r.Get(dict, "DescendantFonts")
	if descendant.Kind == object.Array && len(descendant.Items) == 1 {
		descendant = r.Resolve(descendant.Items[0])
	}
	if descendant.Kind != object.Dict {
		r.Failf("a composite font without its glyphs")
	}
	descriptor := r.Get(descendant, "FontDescriptor")
	program := optionalStream(r, programOf(descriptor))
	f.Bold = Bold(string(r.Get(descendant, "BaseFont").Bytes), r.Get(descriptor, "Flags").Int(), func() []byte { return program })
	f.drawing = compositeDrawing(program, c.encoding, optionalStream(r, descendant.Entry("CIDToGIDMap")))
	if width := r.Get(descendant, "DW"); width.Kind == object.Number {
		c.defaultWidth = float32(width.Num / 1000)
	}
	c.loadWidths(r, r.Get(descendant, "W").Items)
}

// loadWidths reads the entries "first [w w …]" and "first last w".
func (c *composite) loadWidths(r *object.Reader, items []object.Object) {
	add := func(first, last int, width object.Object) {
		c.widths = append(c.widths, span[float32]{first: uint32(first), last: uint32(last), value: float32(r.Resolve(width).Num / 1000)})
	}
	for len(items) >= 2 {
		r.Spent += entryCost
		first, second := r.Resolve(items[0]).Int(), r.Resolve(items[1])
		switch {
		case len(c.widths) > maxSpans:
			r.Fail(object.Limit(maxSpans, "widths in a font"))
			return
		case second.Kind == object.Array:
			for i, width := range second.Items {
				add(first+i, first+i, width)
			}
			items = items[2:]
		case len(items) >= 3:
			add(first, second.Int(), items[2])
			items = items[3:]
		default:
			items = nil
		}
	}
	r.Spent += len(c.widths) * entryCost
	c.widths.sort()
}

// Next reads the first code of text in a font that is not Simple. size is its length in bytes,
// and 0 if text does not start with a whole code.
func (f *Font) Next(text []byte) (g Glyph, code uint32, size int) {
	c := f.composite
	if c.encoding != nil {
		if code, size = c.encoding.Code(text); size == 0 {
			return Glyph{}, 0, 0
		}
		cid, listed := c.encoding.CID(code)
		if !listed {
			return Glyph{}, code, size
		}
		return f.glyph(code, cid), code, size
	}
	if len(text) < 2 {
		return Glyph{}, 0, 0
	}
	high := uint32(text[0]) << 8
	glyphs := c.blocks[text[0]].Load()
	if glyphs == nil {
		glyphs = new([256]Glyph)
		for low := range uint32(256) {
			glyphs[low] = f.glyph(high|low, high|low)
		}
		c.blocks[text[0]].Store(glyphs)
	}
	return glyphs[text[1]], high | uint32(text[1]), 2
}

func (f *Font) glyph(code, cid uint32) Glyph {
	g := Glyph{Width: f.composite.defaultWidth}
	if s := f.composite.widths.find(cid); s != nil {
		g.Width = s.value
	}
	g.Char, _ = f.mapped(code)
	return g
}
