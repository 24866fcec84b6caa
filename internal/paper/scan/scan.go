// Package scan turns the picture of a page into pieces of text to be read, and their readings into words.
// Who reads them, Tesseract or a model, is not its concern: where a word stands is always measured on the ink.
package scan

import (
	"image"

	"beleg/internal/paper/page"
)

// Version changes whenever the same picture and readings may give other words.
const Version = 3

// Page is a scanned page with all that has been read of it. Lengths are pixels of the straightened picture.
type Page struct {
	Number int
	// DPI is that of the picture.
	DPI           int
	Width, Height int
	Tilt          page.Tilt
	Kind          page.Kind
	// Capital is the height of most capitals and digits.
	Capital int
	// Squeeze is the percentage of their width that pieces get when they are cut out.
	Squeeze int
	Rules   []image.Rectangle
	Pieces  []Piece
	// Fault says why the page has no picture.
	Fault string
	// Unanswered says why the last model that was asked did not read all that it should.
	Unanswered string
}

// Piece is a stretch of one line that is read at once: an amount, a label, a heading.
type Piece struct {
	Box image.Rectangle
	// Base is the row below the baseline, and Capital the height of the taller glyphs above it.
	Base, Capital int
	// Gaps are where there is no ink, from left to right.
	Gaps []Span
	// Shapes are those of the blots that are as high as a digit. A number has at least so many digits.
	Shapes []Shape
	// DashFirst and DashLast say that the ink begins or ends with a minus.
	DashFirst, DashLast bool
	Bold                bool
	// Readings are in the order in which they were made.
	Readings []Reading
}

// Span is a range of columns.
type Span struct{ From, To int }

// Reading is what one reader made of a piece.
type Reading struct {
	By   page.Source
	Text string
}

// Sheet is a page with its cleaned picture.
type Sheet struct {
	Page
	Picture *image.Gray
}

// coord converts pixels.
func (p *Page) coord(pixels int) page.Coord { return page.Coord(pixels * 72 * int(page.Point) / p.DPI) }

func (p *Page) box(r image.Rectangle) page.Box {
	return page.Box{X0: p.coord(r.Min.X), Y0: p.coord(r.Min.Y), X1: p.coord(r.Max.X), Y1: p.coord(r.Max.Y)}
}
