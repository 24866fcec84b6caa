package page

import (
	"math/bits"
	"slices"
)

const (
	// maxRuleWidth separates a heavy line from a bar of shading.
	maxRuleWidth = 3 * Point
	// minRuleLength separates the shortest drawn minus from a dot.
	minRuleLength = Point
	// maxRuleDrift is how far the ends of a line may differ and still count as level.
	maxRuleDrift = Point / 4
	// coverCells is the side of the grid on which pictures are measured.
	coverCells = 64
)

// Step says how a path reaches a point.
type Step uint8

// The steps of a path.
const (
	Move  Step = iota // starts a subpath
	Line              // by a straight line
	Curve             // as a control or end point of a curve
)

type vertex struct {
	x, y Coord
	step Step
	// start is the index of the first vertex of the subpath.
	start int32
}

// PathTo adds a point on the displayed page to the current path.
func (b *Builder) PathTo(step Step, x, y float64) {
	v := vertex{toCoord(x), toCoord(y), step, int32(len(b.path))}
	if len(b.path) == 0 {
		v.step = Move
	} else if step != Move {
		v.start = b.path[len(b.path)-1].start
	}
	b.path = append(b.path, v)
}

// ClosePath draws a line back to where the subpath began.
func (b *Builder) ClosePath() {
	if len(b.path) == 0 {
		return
	}
	last := b.path[len(b.path)-1]
	if v := b.path[last.start]; v.x != last.x || v.y != last.y {
		v.step = Line
		b.path = append(b.path, v)
	}
}

// subpaths yields the parts of the current path.
func (b *Builder) subpaths(yield func([]vertex) bool) {
	for rest := b.path; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].step != Move {
			n++
		}
		if !yield(rest[:n]) {
			return
		}
		rest = rest[n:]
	}
}

// PaintPath ends the current path, and keeps the rules and areas that it paints. lineWidth is in points.
func (b *Builder) PaintPath(fill FillRule, stroke bool, lineWidth float64, brush Brush) {
	half := toCoord(lineWidth / 2).Abs()
	if fill != NoFill {
		b.addFill(fill, brush)
	}
	for subpath := range b.subpaths {
		straight := !slices.ContainsFunc(subpath, func(v vertex) bool { return v.step == Curve })
		// A thin filled shape is one rule, whether or not its outline is stroked too.
		filled := fill != NoFill && straight && len(subpath) > 3 && b.addRule(boundsOf(subpath), brush.Fill, brush)
		if stroke && !filled {
			b.addEdges(subpath, half, brush)
		}
		if stroke && 2*half > hairline {
			b.addBroadStroke(subpath, half, brush)
		}
	}
	b.path = b.path[:0]
}

func (b *Builder) addEdges(subpath []vertex, half Coord, brush Brush) {
	before := len(b.lines)
	for i, to := range subpath[1:] {
		from := subpath[i]
		if to.step != Line {
			continue
		}
		dx, dy := (to.x - from.x).Abs(), (to.y - from.y).Abs()
		x, y := min(from.x, to.x), min(from.y, to.y)
		switch {
		case dy <= maxRuleDrift && dx > dy:
			b.addRule(Box{x, y - half, x + dx, y + dy + half}, brush.Stroke, brush)
		case dx <= maxRuleDrift && dy > dx:
			b.addRule(Box{x - half, y, x + dx + half, y + dy}, brush.Stroke, brush)
		}
	}
	// A stroke by hand, or from corner to corner, may strike a word out as well.
	if len(subpath) > 1 && (len(b.lines) == before || len(subpath) > 5) && brush.Stroke.Clearness != Clear && 2*half <= maxRuleWidth {
		bounds, chord := boundsOf(subpath), distance(subpath[0], subpath[len(subpath)-1])
		if chord*100 >= int64(max(bounds.Width(), bounds.Height()))*struckShare {
			b.lines = append(b.lines, line{Box: bounds, paint: brush.Stroke, brush: brush, slanted: true})
		}
	}
}

// addRule keeps r if it is long, thin and on the page.
func (b *Builder) addRule(r Box, paint Paint, brush Brush) bool {
	thin, long := min(r.Width(), r.Height()), max(r.Width(), r.Height())
	if thin > maxRuleWidth || long < minRuleLength || 2*long < 3*thin ||
		r.X1 < 0 || r.Y1 < 0 || r.X0 > b.width || r.Y0 > b.height {
		return false
	}
	if paint.Clearness != Clear && b.clips[brush.Clip].reach.Touches(r) {
		b.lines = append(b.lines, line{Box: r.intersect(Box{0, 0, b.width, b.height}), paint: paint, brush: brush})
	}
	return true
}

func (b *Builder) finishRules() (rules []Box) {
	for i := range b.lines {
		if l := &b.lines[i]; !l.slanted && !l.isGone() {
			if rules == nil {
				rules = make([]Box, 0, len(b.lines)-i)
			}
			rules = append(rules, l.Box)
		}
	}
	return rules
}

// Image adds a picture, which m maps from the unit square to the displayed page. A thin one
// is a rule as well: printer drivers draw lines as stretched pixels.
func (b *Builder) Image(m Matrix, bitmap Bitmap, brush Brush) {
	box := unitSquare(m)
	b.addRule(box, brush.Fill, brush)
	b.addPicture(m, bitmap, brush)
	if b.width <= 0 || b.height <= 0 || brush.Clip == ClipAll {
		return
	}
	line := func(c, side Coord) int {
		return int((int64(min(max(c, 0), side))*coverCells + int64(side/2)) / int64(side))
	}
	columns := (uint64(1)<<line(box.X1, b.width) - 1) &^ (uint64(1)<<line(box.X0, b.width) - 1)
	for row := line(box.Y0, b.height); row < line(box.Y1, b.height); row++ {
		b.images[row] |= columns
	}
}

func (b *Builder) imageShare() int {
	covered := 0
	for _, row := range b.images {
		covered += bits.OnesCount64(row)
	}
	return (covered*100 + coverCells*coverCells/2) / (coverCells * coverCells)
}
