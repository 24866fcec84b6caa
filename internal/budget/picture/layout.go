package picture

import (
	"context"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/summary"
	"beleg/internal/paper/page"
)

// The colours of a layout, beside red for the amounts that are unread.
var (
	regionBlue    = color.RGBA{G: 80, B: 200, A: 255}
	columnGreen   = color.RGBA{G: 150, B: 60, A: 255}
	headingOrange = color.RGBA{R: 230, G: 120, A: 255}
)

// Layout gives a PNG of the layout's page with a frame around each region, column, unit's heading and unread amount.
func (c *Camera) Layout(ctx context.Context, l summary.Layout) ([]byte, error) {
	if err := c.render(ctx, l.Page); err != nil {
		return nil, err
	}
	picture := inGreys(c.drawn, c.drawn.Bounds(), red, regionBlue, columnGreen, headingOrange)
	for _, f := range l.Forms {
		for _, r := range f.Regions {
			for _, column := range r.Columns {
				frame(picture, rectangle(column).Inset(-1), 1, columnGreen)
			}
			table := rectangle(r.Box).Inset(-2 * frameGap)
			frame(picture, table, frameWidth, regionBlue)
			caption(picture, table.Inset(-frameWidth), describe.Words(f.ID, string(f.Statement), r.Unit, string(f.Fault)))
			if r.Heading != (page.Box{}) {
				frame(picture, rectangle(r.Heading).Inset(-frameGap), frameWidth, headingOrange)
			}
			for _, amount := range r.Unread {
				frame(picture, rectangle(amount).Inset(-1), frameWidth, red)
			}
		}
	}
	return encode(picture)
}

// caption writes a region's name on a tab below its right corner, where a heading is least likely to be covered.
func caption(picture *image.Paletted, region image.Rectangle, text string) {
	face := basicfont.Face7x13
	size := image.Pt(font.MeasureString(face, text).Ceil()+2*frameGap, face.Height+frameGap)
	corner := image.Pt(min(region.Max.X, picture.Rect.Max.X), min(region.Max.Y+size.Y, picture.Rect.Max.Y))
	tab := image.Rectangle{corner.Sub(size), corner}
	draw.Draw(picture, tab, image.NewUniform(regionBlue), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P(tab.Min.X+frameGap, tab.Min.Y+face.Ascent)}
	pen.DrawString(text)
}
