package page

import "math/bits"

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

// PaintPath ends the current path and keeps the rules it paints. lineWidth is in points.
func (b *Builder) PaintPath(fill, stroke bool, lineWidth float64) {
	half := toCoord(lineWidth / 2).Abs()
	for rest := b.path; len(rest) > 0 && (fill || stroke); {
		n, straight := 1, true
		bounds := Box{rest[0].x, rest[0].y, rest[0].x, rest[0].y}
		for ; n < len(rest) && rest[n].step != Move; n++ {
			v := rest[n]
			bounds = bounds.Union(Box{v.x, v.y, v.x, v.y})
			straight = straight && v.step == Line
		}
		// A thin filled shape is one rule, whether or not its outline is stroked too.
		if filled := fill && straight && n > 3 && b.addRule(bounds); !filled && stroke {
			b.addEdges(rest[:n], half)
		}
		rest = rest[n:]
	}
	b.path = b.path[:0]
}

func (b *Builder) addEdges(subpath []vertex, half Coord) {
	for i, to := range subpath[1:] {
		from := subpath[i]
		if to.step != Line {
			continue
		}
		dx, dy := (to.x - from.x).Abs(), (to.y - from.y).Abs()
		x, y := min(from.x, to.x), min(from.y, to.y)
		switch {
		case dy <= maxRuleDrift && dx > dy:
			b.addRule(Box{x, y - half, x + dx, y + dy + half})
		case dx <= maxRuleDrift && dy > dx:
			b.addRule(Box{x - half, y, x + dx + half, y + dy})
		}
	}
}

// addRule keeps r if it is long, thin and on the page.
func (b *Builder) addRule(r Box) bool {
	thin, long := min(r.Width(), r.Height()), max(r.Width(), r.Height())
	if thin > maxRuleWidth || long < minRuleLength || 2*long < 3*thin ||
		r.X1 < 0 || r.Y1 < 0 || r.X0 > b.width || r.Y0 > b.height {
		return false
	}
	b.rules = append(b.rules, Box{max(r.X0, 0), max(r.Y0, 0), min(r.X1, b.width), min(r.Y1, b.height)})
	return true
}

// Image adds a picture, which m maps from the unit square to the displayed page. A thin one
// is a rule as well: printer drivers draw lines as stretched pixels.
func (b *Builder) Image(m Matrix) {
	box := unitSquare(m)
	b.addRule(box)
	if b.width <= 0 || b.height <= 0 {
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
