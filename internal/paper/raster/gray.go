// Package raster works on pictures of pages: it flattens their paper, straightens them, and finds their ruling
// lines and blots of ink. Its pictures start at (0, 0) and have no padding between rows.
package raster

import (
	"image"
	"image/draw"
)

// White is the paper.
const White = 255

// Blank is a white picture.
func Blank(width, height int) *image.Gray {
	g := image.NewGray(image.Rect(0, 0, width, height))
	if len(g.Pix) > 0 {
		g.Pix[0] = White
	}
	for n := 1; n < len(g.Pix); n *= 2 {
		copy(g.Pix[n:], g.Pix[:n])
	}
	return g
}

// Gray drops a picture's colours.
func Gray(picture image.Image) *image.Gray {
	g := image.NewGray(image.Rectangle{Max: picture.Bounds().Size()})
	rgba, ok := picture.(*image.RGBA)
	if !ok || len(rgba.Pix) != 4*len(g.Pix) {
		draw.Draw(g, g.Rect, picture, picture.Bounds().Min, draw.Src)
		return g
	}
	for i := range g.Pix {
		p := rgba.Pix[4*i : 4*i+3]
		g.Pix[i] = uint8((77*int(p[0]) + 150*int(p[1]) + 29*int(p[2])) >> 8)
	}
	return g
}

func size(g *image.Gray) (width, height int) { return g.Rect.Max.X, g.Rect.Max.Y }

func row(g *image.Gray, y int) []uint8 { return g.Pix[y*g.Stride : (y+1)*g.Stride] }

// Turn turns a picture clockwise by quarters.
func Turn(g *image.Gray, quarters int) *image.Gray {
	w, h := size(g)
	var turned *image.Gray
	var start, right, down int // where the first pixel goes, and the steps to its neighbours
	switch quarters % 4 {
	case 0:
		return g
	case 1:
		turned, start, right, down = image.NewGray(image.Rect(0, 0, h, w)), h-1, h, -1
	case 2:
		turned, start, right, down = image.NewGray(g.Rect), w*h-1, -1, -w
	default:
		turned, start, right, down = image.NewGray(image.Rect(0, 0, h, w)), (w-1)*h, -h, 1
	}
	for y := range h {
		for x, v := range row(g, y) {
			turned.Pix[start+y*down+x*right] = v
		}
	}
	return turned
}

// SlopeUnit is a slope of one.
const SlopeUnit = 1 << 16

// Level turns a picture about its centre so that lines of that slope, falling to the right, become level.
// The pixel at (x, y) from the centre comes from (x − slope·y, y + slope·x).
func Level(g *image.Gray, slope int) *image.Gray {
	if slope == 0 {
		return g
	}
	w, h := size(g)
	level := Blank(w, h)
	for y := range h {
		fromX, fromY := -slope*(y-h/2), y*SlopeUnit-slope*(w/2)
		out := row(level, y)
		for x := range out {
			if sx, sy := x+fromX>>16, fromY>>16; sx >= 0 && sy >= 0 && sx < w-1 && sy < h-1 {
				at, fx, fy := sy*w+sx, fromX>>8&255, fromY>>8&255
				upper := int(g.Pix[at])*(256-fx) + int(g.Pix[at+1])*fx
				lower := int(g.Pix[at+w])*(256-fx) + int(g.Pix[at+w+1])*fx
				out[x] = uint8((upper*(256-fy) + lower*fy) >> 16)
			}
			fromY += slope
		}
	}
	return level
}

// Shrink averages squares of n by n pixels.
func Shrink(g *image.Gray, n int) *image.Gray {
	w, h := size(g)
	small := image.NewGray(image.Rect(0, 0, w/n, h/n))
	sums := make([]int, w/n)
	for y := range h / n {
		clear(sums)
		for dy := range n {
			line := row(g, y*n+dy)
			for x := range sums {
				for _, v := range line[x*n : x*n+n] {
					sums[x] += int(v)
				}
			}
		}
		for x, sum := range sums {
			small.Pix[y*small.Stride+x] = uint8(sum / (n * n))
		}
	}
	return small
}

// Fill paints a rectangle white.
func Fill(g *image.Gray, r image.Rectangle) { change(g, r, func(uint8) uint8 { return White }) }

func change(g *image.Gray, r image.Rectangle, to func(uint8) uint8) {
	r = r.Intersect(g.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		line := row(g, y)[r.Min.X:r.Max.X]
		for x, v := range line {
			line[x] = to(v)
		}
	}
}
