package page

import (
	"cmp"
	"slices"
)

// Whether ink shows is decided at a few points of each glyph. At each, the marks below and above it
// are laid over each other once with the ink and once without, and the two colours are compared.

const (
	// bands is the number of stripes of a page by which marks are found.
	bands = 64
	// maxEffort bounds the comparisons on one page. Past it, a rendering is cheaper.
	maxEffort = 50_000_000
	// legibleSamples of a glyph's nine points must show. A glyph that has lost a third can be read, and a third of one cannot.
	legibleSamples = 4
	// patchShare, in percent of the page, separates a picture that is pasted onto a scan from a layer of the scan.
	patchShare = 25
)

// The points of a glyph, in percent of its advance and of the font size above the baseline.
var sampleColumns, sampleRows = [...]Coord{20, 50, 80}, [...]Coord{10, 35, 60}

type verdict uint8

const (
	hidden verdict = iota
	unsure
	shown
)

// Doubt is a glyph or a line of which only a rendering can tell whether it shows.
type Doubt struct {
	// Order is that of its operation, and Box is where its ink would lie.
	Order int32
	Box   Box
	Of    Subject
}

// Subject is what a doubt is about.
type Subject uint8

// The subjects.
const (
	OfText Subject = iota
	OfLine
	// OfInvisibleText asks whether it would show if it were painted.
	OfInvisibleText
)

// A RenderCheck renders the page, and reports for each doubt whether its ink shows. To invisible text,
// the pictures with the orders in scans are no cover.
type RenderCheck func(doubts []Doubt, scans []int32) (shows []bool, err error)

// judge holds what deciding takes, and keeps its buffers from page to page.
type judge struct {
	effort int
	// byBand lists the marks that are no hairlines, and near those at the ink in question, in their order.
	byBand [bands][]int32
	near   []*mark
	layers []Paint

	doubts []Doubt
	// results has for each doubt where its answer goes.
	results []*bool
	// gone is empty, or says for each glyph whether it is hidden.
	gone    []bool
	kept    []piece
	clipped map[glyphPlace]prints
	// crossings never grows past its capacity, since fates point into it.
	crossings []crossing
}

func (b *Builder) bandsOf(box Box) (first, last int) {
	band := func(y Coord) int { return int(min(max(int64(y)*bands/int64(b.height+1), 0), bands-1)) }
	return band(box.Y0), band(box.Y1)
}

// dropHidden takes out the glyphs that do not show, and finds the lines that do not.
func (b *Builder) dropHidden(renderCheck RenderCheck) error {
	b.effort, b.doubts, b.results, b.gone = 0, b.doubts[:0], b.results[:0], b.gone[:0]
	for i := range b.byBand {
		b.byBand[i] = b.byBand[i][:0]
	}
	for i := range b.marks {
		if m := &b.marks[i]; !m.isHairline() {
			for band, last := b.bandsOf(m.Box); band <= last; band++ {
				b.byBand[band] = append(b.byBand[band], int32(i))
			}
		}
	}
	scans := b.findScans()
	for i := range b.pieces {
		p := &b.pieces[i]
		if box := b.inkBox(p, p.from, p.to); !b.isPlain(p, box) {
			b.judgeGlyphs(p, box)
		}
	}
	b.keepFullestPrints()
	b.judgeLines()
	if len(b.doubts) > 0 {
		shows, err := renderCheck(b.doubts, scans)
		if err != nil {
			return err
		}
		for i, result := range b.results {
			*result = !shows[i]
		}
	}
	if len(b.gone) > 0 {
		b.cutPieces()
	}
	return nil
}

// findScans tells the pictures that make up a scan from those that were pasted onto it.
func (b *Builder) findScans() (orders []int32) {
	if len(b.pictures) == 0 || !slices.ContainsFunc(b.pieces, func(p piece) bool { return p.Invisible }) {
		return nil
	}
	var largest Box
	for i := range b.marks {
		m := &b.marks[i]
		if m.picture == 0 {
			continue
		}
		pic, small := &b.pictures[m.picture-1], m.area()*100 < int64(b.width)*int64(b.height)*patchShare
		if pic.scan = !small || !largest.holds(m.Box) || pic.Stencil && !pic.Opaque; pic.scan {
			orders = append(orders, m.order)
		}
		if m.area() > largest.area() {
			largest = m.Box
		}
	}
	return orders
}

// inkBox is the box around the sample points of some glyphs of a piece.
func (b *Builder) inkBox(p *piece, from, to int32) Box {
	first, last := &b.glyphs[from], &b.glyphs[to-1]
	top, bottom := min(first.v, last.v)-percent(p.size, sampleRows[2]), max(first.v, last.v)-percent(p.size, sampleRows[0])
	u0, u1 := first.column(sampleColumns[0]), last.column(sampleColumns[2])
	return p.onPage(Box{min(u0, u1), top, max(u0, u1), bottom})
}

func (g *glyph) column(share Coord) Coord { return g.u0 + (g.u1-g.u0)/10*(share/10) }

// isPlain is the fast path: ordinary ink, unclipped, with nothing on top and nothing of its colour below.
func (b *Builder) isPlain(p *piece, box Box) bool {
	ink := p.brush.ink()
	if !ink.covers() || !ink.Color.isDark() || b.effort > maxEffort || b.locateInClip(p.brush.Clip, box) != inside {
		return false
	}
	for band, last := b.bandsOf(box); band <= last; band++ {
		b.effort += len(b.byBand[band])
		for _, i := range b.byBand[band] {
			m := &b.marks[i]
			if m.Touches(box) && (m.order > p.brush.Order || m.picture != 0 || !m.paint.covers() || m.paint.Color.Resembles(ink.Color)) {
				return false
			}
		}
	}
	return true
}

// gather finds the marks near a box. It reports false if the page has taken too much effort.
func (b *Builder) gather(box Box, own int32) bool {
	b.near = b.near[:0]
	if b.effort += len(b.marks); b.effort > maxEffort {
		return false
	}
	for i := range b.marks {
		if m := &b.marks[i]; m.Touches(box) && m.order != own && b.locateInMark(m, box) != outside {
			b.near = append(b.near, m)
		}
	}
	slices.SortStableFunc(b.near, func(m, n *mark) int { return cmp.Compare(m.order, n.order) })
	return true
}

func (b *Builder) locateInMark(m *mark, box Box) side {
	where := b.locate(&m.shape, box)
	if where != outside {
		where = min(where, b.locateInClip(m.clip, box))
	}
	return where
}

func (b *Builder) judgeGlyphs(p *piece, box Box) {
	if len(b.gone) == 0 {
		b.gone = slices.Grow(b.gone, len(b.glyphs))[:len(b.glyphs)]
		clear(b.gone)
	}
	gathered := b.gather(box, p.brush.Order)
	if isSolid(b.glyphs[p.from].char) { // printed twice, each would hide the other
		b.near = slices.DeleteFunc(b.near, func(m *mark) bool { return m.isGlyph })
	}
	// Invisible text stands for what a picture shows, or for letters that are drawn as outlines.
	if gathered && p.Invisible && !slices.ContainsFunc(b.near, func(m *mark) bool { return m.picture != 0 || m.paint.Unknown || m.from != m.to }) {
		for i := p.from; i < p.to; i++ {
			b.gone[i] = true
		}
		return
	}
	isCut := b.locateInClip(p.brush.Clip, box) == astride
	for i := p.from; i < p.to; i++ {
		g, count := &b.glyphs[i], samples{unsure: legibleSamples}
		if gathered && b.effort <= maxEffort {
			count = b.sample(p, g)
		}
		switch {
		case count[shown] < legibleSamples && count[shown]+count[unsure] >= legibleSamples:
			d := Doubt{Order: p.brush.Order, Box: Box{g.column(10), g.v - percent(p.size, 70), g.column(90), g.v}}
			if g.char == '_' {
				d.Box.Y1 += percent(p.size, 100-ascent)
			}
			if d.Box = p.onPage(d.Box); p.Invisible {
				d.Of = OfInvisibleText
			}
			b.doubt(d, &b.gone[i])
		case isCut:
			b.addPrint(i, count[shown], count[shown] > 0 && b.locateInClip(p.brush.Clip, p.point(g, 1, 0).box()) == inside)
		default:
			b.gone[i] = count[shown] < legibleSamples
		}
	}
}

func (b *Builder) doubt(d Doubt, gone *bool) {
	b.doubts, b.results = append(b.doubts, d), append(b.results, gone)
}

func (p *piece) point(g *glyph, column, row int) vertex {
	u, v := g.column(sampleColumns[column]), g.v-percent(p.size, sampleRows[row])
	return p.onPage(Box{u, v, u, v}).middle()
}

// samples counts the points of a glyph by their verdict.
type samples [shown + 1]int

func (b *Builder) sample(p *piece, g *glyph) (count samples) {
	for row := range sampleRows {
		for column := range sampleColumns {
			at := p.point(g, column, row)
			result := b.judgePoint(at, p.brush.ink(), p.brush)
			if result != shown && p.brush.Stroke.Clearness != Clear {
				result = max(result, b.judgePoint(at, p.brush.Stroke, p.brush))
			}
			if count[result]++; count[shown] == legibleSamples {
				return count
			}
		}
	}
	return count
}

// judgePoint says whether ink shows at a point. Of ink that is Clear it says whether anything but a scan covers it.
func (b *Builder) judgePoint(at vertex, ink Paint, brush Brush) verdict {
	where := b.locateInClip(brush.Clip, at.box())
	if where == outside {
		return hidden
	}
	invisible, sure := ink.Clearness == Clear, !ink.Unknown && where == inside
	b.effort += len(b.near)
	// The paints are collected from the top down, as far as the first that covers all below it.
	b.layers = b.layers[:0]
	above := 0
	for _, m := range slices.Backward(b.near) {
		isAbove := m.order > brush.Order
		if where := b.locateInMark(m, at.box()); where != inside {
			sure = sure && where == outside
			continue
		}
		if m.picture != 0 {
			pic := &b.pictures[m.picture-1]
			if invisible && (pic.scan || !isAbove) || !isAbove && pic.Bytes >= detailedBytes && ink.Color.isDark() {
				if isAbove {
					continue
				}
				break // no picture is unpacked for ordinary text on a letterhead or a scan
			}
			if isAbove && pic.Opaque && m.paint.covers() {
				return hidden
			}
		}
		paint := b.paintAt(m, at)
		if isAbove && paint.covers() {
			return hidden
		}
		b.layers, sure = append(b.layers, paint), sure && !paint.Unknown
		if isAbove {
			above++
		} else if paint.covers() {
			break
		}
	}
	if !sure {
		return unsure
	}
	without := paper
	for _, paint := range slices.Backward(b.layers[above:]) {
		without = paint.over(without)
	}
	with := ink.over(without)
	if invisible {
		with = Paint{}.over(without)
	}
	for _, paint := range slices.Backward(b.layers[:above]) {
		with, without = paint.over(with), paint.over(without)
	}
	if with.Resembles(without) {
		return hidden
	}
	return shown
}

// cutPieces leaves the hidden glyphs out of the pieces.
func (b *Builder) cutPieces() {
	kept := b.kept[:0]
	var skipped boundary
	for _, p := range b.pieces {
		part := p
		for i := p.from; i < p.to; i++ {
			if b.gone[i] {
				skipped |= part.boundary | afterMove
				part.from, part.boundary = i+1, 0
				continue
			}
			if i == part.from {
				part.boundary, skipped = part.boundary|skipped, 0
				kept = append(kept, part)
			}
			kept[len(kept)-1].to, b.glyphs[i].piece = i+1, int32(len(kept)-1)
		}
	}
	b.pieces, b.kept = kept, b.pieces
}
