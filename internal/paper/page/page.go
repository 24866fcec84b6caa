// Package page describes a PDF page as words and ruling lines, whichever engine read it.
package page

// Coord is a length in hundredths of a point. Integers keep artifacts identical on every platform.
type Coord int32

// Point is one typographic point.
const Point Coord = 100

// Box is a rectangle measured from the top left of the page as displayed.
type Box struct {
	X0, Y0, X1, Y1 Coord
}

// Width is the box's horizontal extent.
func (b Box) Width() Coord { return b.X1 - b.X0 }

// Height is the box's vertical extent.
func (b Box) Height() Coord { return b.Y1 - b.Y0 }

// Union is the smallest box around both.
func (b Box) Union(o Box) Box {
	return Box{min(b.X0, o.X0), min(b.Y0, o.Y0), max(b.X1, o.X1), max(b.Y1, o.Y1)}
}

// Direction is the way a word runs on the displayed page.
type Direction uint8

// The directions of text.
const (
	Rightward Direction = iota // ordinary text
	Downward                   // turned a quarter clockwise
	Leftward                   // upside down
	Upward                     // turned a quarter anticlockwise
	Slanted                    // any other angle, as in watermarks
)

// Word is a run of glyphs with no gap between them.
type Word struct {
	// Box spans the glyphs' advances along the text, and across it from 0.8 of Size above
	// the baseline to 0.2 below, so that the words of one line share their edges.
	Box
	// Text holds U+FFFD for each glyph whose character is unknown.
	Text      string
	Size      Coord
	Bold      bool
	Direction Direction
	// Invisible marks text that is not painted, such as a scan's OCR layer.
	Invisible bool
	// Red marks red ink, which some prints have in place of a minus.
	Red bool
	// Source is set on the words that were read from a picture, and Confirmed where two readings agree on one.
	Source    Source
	Confirmed bool
}

// Engine names the code that read a page.
type Engine string

// The engines.
const (
	PDFium Engine = "pdfium"
	Native Engine = "native"
)

// Page is the content of one page.
type Page struct {
	Number        int // from 1
	Width, Height Coord
	// Words are in the order in which the page draws them.
	Words []Word
	// Struck are the words that a line strikes out. They are not among the Words.
	Struck []Word
	// Rules are the horizontal and vertical lines, each as a thin box.
	Rules []Box
	// ImageShare is the percentage of the page that pictures cover.
	ImageShare int
	Engine     Engine
	// Fault says why the page could not be read. It is empty for a page that was.
	Fault string
	// Kind and Tilt are set on a page that was read from its picture. Its size, words and rules
	// are then those of the straightened picture; see [Page.Displayed].
	Kind Kind
	Tilt Tilt
	// Unanswered says why a model that was asked about such a page did not read it.
	Unanswered string
}
