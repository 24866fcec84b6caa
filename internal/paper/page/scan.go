package page

// Source says how a word was read.
type Source uint8

// The sources, in the order of the steps that a scan goes through.
const (
	FromText       Source = iota // the PDF's own text
	FromLayer                    // the hidden text that came with a scan
	FromOCR                      // Tesseract, at first sight
	FromSecondLook               // Tesseract, on a second look
	FromSonnet                   // the cheaper model
	FromOpus                     // the stronger model
)

// String is the name in the values table.
func (s Source) String() string {
	names := [...]string{"text", "text_layer", "ocr", "second_look", "sonnet", "opus"}
	return names[min(int(s), len(names)-1)]
}

// MarshalText gives [Source.String].
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Kind is what a scanned page shows. It is empty for a page whose picture has not been looked at.
type Kind string

// The kinds.
const (
	Blank   Kind = "blank"
	Picture Kind = "picture"
	Prose   Kind = "prose"
	Table   Kind = "table"
	// Illegible pages look like prose or a table, but OCR is unsure of most of it.
	Illegible Kind = "illegible"
)

// Tilt is what was done to a scan to make its lines level: first the turns, then the slope.
type Tilt struct {
	// Turns counts quarters, clockwise.
	Turns uint8
	// Slope is how far the lines fell to the right, in 65,536ths.
	Slope int32
}

// Displayed finds a box of the page's words on the page as displayed. The two differ on a scan that was straightened.
func (p *Page) Displayed(b Box) Box {
	if p.Tilt == (Tilt{}) {
		return b
	}
	along := func(c Coord) Coord { return Coord(int64(c) * int64(p.Tilt.Slope) >> 16) }
	dx, dy := -along((b.Y0+b.Y1-p.Height)/2), along((b.X0+b.X1-p.Width)/2)
	b = Box{b.X0 + dx, b.Y0 + dy, b.X1 + dx, b.Y1 + dy}
	width, height := p.Width, p.Height
	for range p.Tilt.Turns {
		b, width, height = Box{b.Y0, width - b.X1, b.Y1, width - b.X0}, height, width
	}
	return b
}

// Meets reports whether the middle of either box lies within the other.
func (b Box) Meets(o Box) bool { return b.holds(o) || o.holds(b) }

func (b Box) holds(o Box) bool {
	x, y := (o.X0+o.X1)/2, (o.Y0+o.Y1)/2
	return b.X0 <= x && x <= b.X1 && b.Y0 <= y && y <= b.Y1
}
