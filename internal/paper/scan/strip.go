package scan

import (
	"image"

	"golang.org/x/image/draw"

	"beleg/internal/paper/raster"
)

// View is a way to cut a piece out. Readings of different views make different mistakes.
type View struct {
	// Capital is the height that capitals get, and Margin the paper above and below them, in pixels.
	Capital, Margin int
	// Stretch is the width in percent of that of narrow print. Wider print is squeezed, which saves time.
	Stretch int
	// Side is the paper to the left and right.
	Side int
}

// Strip is the picture of one piece, alone on white paper.
func (s *Sheet) Strip(piece int, v View) *image.Gray {
	p := &s.Pieces[piece]
	capital := s.capitalOf(p)
	from := p.Box.Inset(-2).Intersect(s.Picture.Rect)
	down := func(y int) int { return v.Margin + v.Capital + (y-p.Base)*v.Capital/capital }
	side := v.Side
	to := image.Rect(side, down(from.Min.Y), side+max(1, from.Dx()*v.Capital*v.Stretch*s.Squeeze/(capital*100*100)), down(from.Max.Y))
	strip := raster.Blank(to.Max.X+side, v.Capital+2*v.Margin+v.Capital/8)
	scaled := image.NewRGBA(to) // package draw is fast only for this type
	draw.CatmullRom.Scale(scaled, to, s.Picture, from, draw.Src, nil)
	draw.Draw(strip, to, raster.Gray(scaled), image.Point{}, draw.Src)
	return strip
}

// squeeze is the percentage of their width at which a page's glyphs follow each other as closely as in narrow print.
func (p *Page) squeeze() int {
	const narrowStep, most = 62, 82 // in percent of the capitals' height, and of the width
	var steps []int
	for i := range p.Pieces {
		for j, gaps := 1, p.Pieces[i].Gaps; j < len(gaps); j++ {
			steps = append(steps, gaps[j].To-gaps[j-1].To)
		}
	}
	if len(steps) == 0 {
		return 100
	}
	return min(100, max(most, narrowStep*p.Capital/quantile(steps, 50, func(n int) int { return n })))
}

// capitalOf takes a piece that is nearly of the page's size to be of that size. So is one of small letters only.
func (p *Page) capitalOf(piece *Piece) int {
	if percent := piece.Capital * 100 / p.Capital; percent > 66 && percent < 80 || percent > 90 && percent < 112 || piece.Box.Dx() < p.Capital && percent < 100 {
		return p.Capital
	}
	return piece.Capital
}
