// Package picture draws the spot that a value was read from, and the layout that was found on a page.
package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"beleg/internal/paper/page"
)

// Renderer draws a page so that a length of x points is x·dpi/72 pixels.
type Renderer interface {
	Render(ctx context.Context, number, dpi int) (image.Image, error)
}

// The measures of a picture, in pixels.
const (
	dpi = 120
	// surroundings is shown on both sides of the amount's row: about five rows.
	surroundings = 100
	// The frame keeps clear of the digits.
	frameGap, frameWidth = 3, 3
	// greys are enough for smooth text, and keep a picture at some 20 kB.
	greys = 15
)

// Camera takes pictures of spots in one document. It keeps the last page it drew.
type Camera struct {
	Pages  Renderer
	number int
	drawn  image.Image
}

// Picture gives a PNG of the strip of a page that holds a box, with the box framed.
func (c *Camera) Picture(ctx context.Context, number int, box page.Box) ([]byte, error) {
	if err := c.render(ctx, number); err != nil {
		return nil, err
	}
	inner := rectangle(box).Inset(-frameGap)
	strip := c.drawn.Bounds()
	// An amount much taller than wide is printed sideways, and so is its row.
	if box.Height() > 2*box.Width() {
		strip.Min.X, strip.Max.X = inner.Min.X-surroundings, inner.Max.X+surroundings
	} else {
		strip.Min.Y, strip.Max.Y = inner.Min.Y-surroundings, inner.Max.Y+surroundings
	}
	if strip = strip.Intersect(c.drawn.Bounds()); strip.Empty() {
		return nil, fmt.Errorf("the amount lies outside page %d", number)
	}
	picture := inGreys(c.drawn, strip, red)
	frame(picture, inner, frameWidth, red)
	return encode(picture)
}

func (c *Camera) render(ctx context.Context, number int) error {
	if c.drawn != nil && c.number == number {
		return nil
	}
	drawn, err := c.Pages.Render(ctx, number, dpi)
	if err == nil {
		c.number, c.drawn = number, drawn
	}
	return err
}

var red = color.RGBA{R: 200, A: 255}

// inGreys copies a strip in greys, with further colours in its palette.
func inGreys(source image.Image, strip image.Rectangle, colours ...color.Color) *image.Paletted {
	const white = 255
	palette := make(color.Palette, greys)
	for i := range greys {
		palette[i] = color.Gray{Y: uint8(i * white / (greys - 1))}
	}
	grey := image.NewGray(strip)
	draw.Draw(grey, strip, source, strip.Min, draw.Src)
	picture := image.NewPaletted(strip, append(palette, colours...))
	for i, y := range grey.Pix {
		picture.Pix[i] = uint8((int(y)*(greys-1) + white/2) / white)
	}
	return picture
}

// frame draws a line of some width around inner.
func frame(picture *image.Paletted, inner image.Rectangle, width int, colour color.Color) {
	index, outer := uint8(picture.Palette.Index(colour)), inner.Inset(-width).Intersect(picture.Rect)
	for y := outer.Min.Y; y < outer.Max.Y; y++ {
		for x := outer.Min.X; x < outer.Max.X; x++ {
			if !image.Pt(x, y).In(inner) {
				picture.SetColorIndex(x, y, index)
			}
		}
	}
}

func encode(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}

func rectangle(box page.Box) image.Rectangle {
	return image.Rect(pixels(box.X0), pixels(box.Y0), pixels(box.X1), pixels(box.Y1))
}

func pixels(c page.Coord) int { return int(c) * dpi / (72 * int(page.Point)) }
