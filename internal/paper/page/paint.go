package page

// Color is red, green and blue as a screen shows them.
type Color [3]uint8

// Paint is what a fill, a stroke or a pixel leaves on the page. The zero value is opaque black.
type Paint struct {
	Color Color
	// Clearness is 0 for paint that covers, and Clear for none at all.
	Clearness uint8
	// Darkens is set for paint that works like a highlighter.
	Darkens bool
	// Unknown is set where only a rendering can tell the effect, as with a pattern or a soft mask.
	Unknown bool
}

// Clear is the Clearness of paint that leaves no trace.
const Clear = 255

const (
	// sameColor, of 255, separates a colour that passes for its ground from the palest watermark.
	sameColor = 12
	// black, of 255, is the level up to which dark colours cannot be told apart: a printer's black is 35.
	black = 48
	// sheer is the Clearness from which paint of any colour lets text show through.
	sheer = 50
	// dark, of 255, separates the ink of ordinary text from what may be white on white.
	dark = 200
	// redLead, of 255, is by how much the red of red ink exceeds its other colours.
	redLead = 100
)

var paper, grey = Color{255, 255, 255}, Color{128, 128, 128}

// Resembles reports whether a person cannot read one colour on the other.
func (c Color) Resembles(o Color) bool {
	var apart, lightest uint8
	for i := range c {
		apart, lightest = max(apart, max(c[i], o[i])-min(c[i], o[i])), max(lightest, c[i], o[i])
	}
	return apart <= sameColor || lightest <= black
}

func (c Color) isDark() bool { return min(c[0], c[1], c[2]) < dark }

func (c Color) isRed() bool { return int(c[0])-int(max(c[1], c[2])) >= redLead }

func (p Paint) covers() bool { return p.Clearness == 0 && !p.Darkens && !p.Unknown }

// over is the colour that the paint gives a ground.
func (p Paint) over(ground Color) Color {
	for i, level := range p.Color {
		own := int(level)
		if p.Darkens {
			own = own * int(ground[i]) / 255
		}
		ground[i] = uint8((own*int(Clear-p.Clearness) + int(ground[i])*int(p.Clearness)) / 255)
	}
	return ground
}

// Brush is the part of the graphics state that decides whether an operation shows.
type Brush struct {
	Fill, Stroke Paint
	Clip         Clip
	// Order numbers the operations of a page. Later ones lie on top.
	Order int32
}

// ForText is the brush without the paints that a PDF text rendering mode does not use.
func (b Brush) ForText(mode int) Brush {
	if mode&1 == 1 {
		b.Fill = Paint{Clearness: Clear}
	}
	if mode&3 == 0 || mode&3 == 3 {
		b.Stroke = Paint{Clearness: Clear}
	}
	return b
}

// ink is the paint that gives text its colour.
func (b Brush) ink() Paint {
	if b.Fill.Clearness == Clear {
		return b.Stroke
	}
	return b.Fill
}

// Bitmap is what an engine knows of a picture.
type Bitmap struct {
	// At is the paint at a point of the unit square, before the brush's Clearness. It is nil if
	// that is unknown, and is called only where text depends on it.
	At func(u, v float64) Paint
	// Opaque is set if the picture has no mask, and Stencil if it has only one bit for a pixel.
	Opaque, Stencil bool
	// Bytes is the size of its compressed data.
	Bytes int
}

// detailedBytes separates a photo or a scan from a bar of plain colour.
const detailedBytes = 16 << 10

// mark is a painted area: ground to the text after it, and cover to the text before it.
type mark struct {
	shape
	paint Paint
	clip  Clip
	order int32
	// picture is 1 + an index into Builder.pictures, or 0.
	picture int32
	// isGlyph is set on the area of a solid glyph.
	isGlyph bool
}

type picture struct {
	Bitmap
	// toUnit maps the displayed page to the picture's unit square.
	toUnit Matrix
	// scan is set on the pictures that an invisible text layer may belong to.
	scan bool
}

// hairline separates a ruling line, which neither hides nor carries text, from a bar.
const hairline = 3 * Point / 2

func (b Box) isHairline() bool { return min(b.Width(), b.Height()) <= hairline }

func (b *Builder) addMark(s shape, paint Paint, brush Brush, picture int32) {
	if s.Box = s.intersect(b.clips[brush.Clip].reach); paint.Clearness != Clear && s.X0 < s.X1 && s.Y0 < s.Y1 {
		b.marks = append(b.marks, mark{s, paint, brush.Clip, brush.Order, picture, false})
	}
}

// Flood paints all that the brush's clip leaves, as a shading does.
func (b *Builder) Flood(brush Brush) { b.addMark(shape{Box: everywhere}, brush.Fill, brush, 0) }

// addFill keeps the area of the current path.
func (b *Builder) addFill(rule FillRule, brush Brush) {
	// A table's grid is often one path. As a single shape it would lie near every word.
	for subpath := range b.subpaths {
		if !boundsOf(subpath).isHairline() {
			b.addMark(b.shapeOf(b.path, rule), brush.Fill, brush, 0)
			return
		}
	}
	for subpath := range b.subpaths {
		b.addMark(shape{Box: boundsOf(subpath)}, brush.Fill, brush, 0)
	}
}

// addBroadStroke keeps the area of a line as broad as a marker's, with square joins and without caps.
func (b *Builder) addBroadStroke(subpath []vertex, half Coord, brush Brush) {
	points := flatten(nil, subpath)
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		length := distance(from, to)
		if length == 0 {
			continue
		}
		dx, dy := Coord(int64(to.x-from.x)*int64(half)/length), Coord(int64(to.y-from.y)*int64(half)/length)
		if i > 1 {
			from.x, from.y = from.x-dx, from.y-dy
		}
		corners := [...]vertex{
			{x: from.x - dy, y: from.y + dx}, {x: to.x - dy, y: to.y + dx, step: Line},
			{x: to.x + dy, y: to.y - dx, step: Line}, {x: from.x + dy, y: from.y - dx, step: Line},
		}
		b.addMark(b.shapeOf(corners[:], NonZero), brush.Stroke, brush, 0)
	}
}

func (b *Builder) addPicture(m Matrix, bitmap Bitmap, brush Brush) {
	var corners [4]vertex
	for i, unit := range [...][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		x, y := m.Apply(unit[0], unit[1])
		corners[i] = vertex{x: toCoord(x), y: toCoord(y), step: min(Step(i), Line)}
	}
	b.pictures = append(b.pictures, picture{Bitmap: bitmap, toUnit: m.Inverse()})
	b.addMark(b.shapeOf(corners[:], NonZero), brush.Fill, brush, int32(len(b.pictures)))
}

// paintAt is a mark's paint at a point within it.
func (b *Builder) paintAt(m *mark, at vertex) Paint {
	p := m.paint
	if m.picture != 0 {
		pixel := Paint{Unknown: true}
		if pic := &b.pictures[m.picture-1]; pic.At != nil && p.Clearness < sheer {
			pixel = pic.At(pic.toUnit.Apply(at.x.points(), at.y.points()))
		}
		p.Color, p.Unknown = pixel.Color, p.Unknown || pixel.Unknown
		p.Clearness = Clear - uint8(int(Clear-p.Clearness)*int(Clear-pixel.Clearness)/255)
	}
	if p.Unknown && p.Clearness >= sheer {
		return Paint{Color: grey, Clearness: p.Clearness}
	}
	return p
}
