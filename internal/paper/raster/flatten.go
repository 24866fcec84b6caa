package raster

import "image"

const (
	// paperCell is the side of the squares in which the paper's shade is measured.
	paperCell = 3
	// paperReach is how many cells away paper is looked for. Ink wider than twice that counts as shade.
	paperReach = 3
	// darkestPaper separates a shaded cell from a blot.
	darkestPaper = 90
	// grain is how much darker than its surroundings paper may be and still be white.
	grain = 20
	// noPaper is the shade below which a pixel has some ink.
	noPaper = 190
)

// Flatten makes paper white, also where it is shaded or unevenly lit, and faint ink black. It expects some 300 dpi.
func Flatten(g *image.Gray) {
	paper := Shrink(g, paperCell)
	if len(paper.Pix) == 0 {
		return
	}
	// Spreading the light and then the dark removes the text and leaves the edges of shades in place.
	paper = spread(spread(paper, paperReach, 0), paperReach+1, White)
	var gain [256]int
	for shade := range gain {
		gain[shade] = White << 8 / max(shade, darkestPaper)
	}
	var counts [256]int
	gains := make([]int, g.Rect.Max.X)
	for y := range g.Rect.Max.Y {
		line, shades := row(g, y), row(paper, min(y/paperCell, paper.Rect.Max.Y-1))
		if y%paperCell == 0 {
			for x := range gains {
				gains[x] = gain[shades[min(x/paperCell, len(shades)-1)]]
			}
		}
		for x, v := range line {
			if line[x] = uint8(min(White, int(v)*gains[x]>>8)); line[x] < noPaper {
				counts[line[x]]++
			}
		}
	}
	ink := inkShade(&counts)
	var stretched [256]uint8
	for v := range stretched {
		stretched[v] = uint8(min(White, max(0, (v-ink)*White/(White-grain-ink))))
	}
	for i, v := range g.Pix {
		g.Pix[i] = stretched[v]
	}
}

// inkShade is the shade that a fifth of all that is no paper reaches. It is never so light that grain would become ink.
func inkShade(counts *[256]int) int {
	const lightest = 130
	total := 0
	for _, n := range counts[:noPaper] {
		total += n
	}
	shade := 0
	for seen := counts[0]; seen*5 < total && shade < lightest; seen += counts[shade] {
		shade++
	}
	return shade
}

// spread gives each pixel the lightest shade within reach, or the darkest if flip is White.
func spread(g *image.Gray, reach int, flip uint8) *image.Gray {
	for range 2 {
		out := image.NewGray(g.Rect)
		for y := range g.Rect.Max.Y {
			line := row(out, y)
			for near := max(0, y-reach); near <= min(y+reach, g.Rect.Max.Y-1); near++ {
				for x, v := range row(g, near) {
					line[x] = max(line[x], v^flip)
				}
			}
			for x := range line {
				line[x] ^= flip
			}
		}
		g = transpose(out)
	}
	return g
}

func transpose(g *image.Gray) *image.Gray {
	w, h := size(g)
	t := image.NewGray(image.Rect(0, 0, h, w))
	const band = 64 // columns at a time, so that the rows being written stay in the cache
	for from := 0; from < w; from += band {
		for y := range h {
			for x, v := range row(g, y)[from:min(from+band, w)] {
				t.Pix[(from+x)*h+y] = v
			}
		}
	}
	return t
}

// InvertBars turns light text on dark bars into dark text on light ones. The picture must be level.
func InvertBars(g *image.Gray) {
	const cell, dark, shortest, lowest, highest = 3, 140, 60, 12, 130
	small := Shrink(g, cell)
	for _, b := range Blots(small, dark) {
		w, h := b.Dx(), b.Dy()
		if w < shortest || h < lowest || h > highest || w < 2*h || b.Area*10 < w*h*7 {
			continue
		}
		bar := image.Rectangle{Min: b.Min.Mul(cell), Max: b.Max.Mul(cell)}
		shade := max(1, White-b.Shade)
		change(g, bar, func(v uint8) uint8 { return uint8(min(White, int(White-v)*White/shade)) })
		for _, edge := range edges(bar, cell+1) {
			Fill(g, edge)
		}
	}
}

func edges(r image.Rectangle, reach int) [4]image.Rectangle {
	o, i := r.Inset(-reach), r.Inset(reach)
	return [4]image.Rectangle{
		{o.Min, image.Pt(o.Max.X, i.Min.Y)}, {o.Min, image.Pt(i.Min.X, o.Max.Y)},
		{image.Pt(o.Min.X, i.Max.Y), o.Max}, {image.Pt(i.Max.X, o.Min.Y), o.Max},
	}
}
