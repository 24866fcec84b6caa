package page

import "math"

// FillRule says which points lie within a path.
type FillRule uint8

// The rules.
const (
	NoFill FillRule = iota
	NonZero
	EvenOdd
	// UnknownRule is either of the two. Where they differ, only a rendering can tell.
	UnknownRule
)

// shape is an area: the polygons in Builder.outlines from from to to, or without any its box.
type shape struct {
	Box
	from, to int32
	rule     FillRule
}

var everywhere = Box{-farthest, -farthest, farthest, farthest}

func (b Box) intersect(o Box) Box {
	return Box{max(b.X0, o.X0), max(b.Y0, o.Y0), min(b.X1, o.X1), min(b.Y1, o.Y1)}
}

// Touches reports whether two boxes have a point in common.
func (b Box) Touches(o Box) bool { return b.X0 <= o.X1 && o.X0 <= b.X1 && b.Y0 <= o.Y1 && o.Y0 <= b.Y1 }

func (b Box) contains(o Box) bool {
	return b.X0 <= o.X0 && o.X1 <= b.X1 && b.Y0 <= o.Y0 && o.Y1 <= b.Y1
}

func (b Box) grown(by Coord) Box { return Box{b.X0 - by, b.Y0 - by, b.X1 + by, b.Y1 + by} }

func (b Box) area() int64 { return int64(b.Width()) * int64(b.Height()) }

func (v vertex) box() Box { return Box{v.x, v.y, v.x, v.y} }

func boundsOf(points []vertex) Box {
	bounds := points[0].box()
	for _, v := range points[1:] {
		bounds = bounds.Union(v.box())
	}
	return bounds
}

func distance(a, b vertex) int64 {
	dx, dy := int64(b.x-a.x), int64(b.y-a.y)
	return int64(math.Sqrt(float64(dx*dx + dy*dy)))
}

// flatten appends a path with each curve as a few straight lines.
func flatten(dst, path []vertex) []vertex {
	const lines = 4
	for i := 0; i < len(path); i++ {
		if path[i].step != Curve || i == 0 || i+2 >= len(path) {
			dst = append(dst, path[i])
			continue
		}
		for t := int64(1); t <= lines; t++ {
			var x, y int64
			s := lines - t
			for j, weight := range [...]int64{s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t} {
				x, y = x+weight*int64(path[i-1+j].x), y+weight*int64(path[i-1+j].y)
			}
			dst = append(dst, vertex{x: Coord(x / (lines * lines * lines)), y: Coord(y / (lines * lines * lines)), step: Line})
		}
		i += 2
	}
	return dst
}

func isRectangle(path []vertex) bool {
	if len(path) == 5 && path[4].box() == path[0].box() {
		path = path[:4]
	}
	if len(path) != 4 || path[1].step != Line || path[2].step != Line || path[3].step != Line {
		return false
	}
	a, b, c, d := path[0], path[1], path[2], path[3]
	return a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y || a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x
}

func (b *Builder) shapeOf(path []vertex, rule FillRule) shape {
	if isRectangle(path) {
		return shape{Box: boundsOf(path)}
	}
	from := len(b.outlines)
	b.outlines = flatten(b.outlines, path)
	return shape{boundsOf(b.outlines[from:]), int32(from), int32(len(b.outlines)), rule}
}

// side says where a box lies.
type side uint8

const (
	outside side = iota
	astride
	inside
)

// locate says where a box lies to a shape. A box that is one point is astride only under the UnknownRule.
func (b *Builder) locate(s *shape, box Box) side {
	switch {
	case !s.Touches(box):
		return outside
	case !s.contains(box):
		return astride
	case s.from == s.to:
		return inside
	}
	points := b.outlines[s.from:s.to]
	b.effort += len(points)
	winding, start := 0, 0
	for i, from := range points {
		to := points[start]
		if i+1 < len(points) && points[i+1].step != Move {
			to = points[i+1]
		} else {
			start = i + 1
		}
		if box.area() > 0 && from.box().Union(to.box()).Touches(box) {
			return astride
		}
		if (from.y <= box.Y0) == (to.y <= box.Y0) {
			continue
		}
		cross := int64(to.x-from.x)*int64(box.Y0-from.y) - int64(box.X0-from.x)*int64(to.y-from.y)
		if to.y > from.y && cross > 0 {
			winding++
		} else if to.y < from.y && cross < 0 {
			winding--
		}
	}
	if winding == 0 || s.rule == EvenOdd && winding&1 == 0 {
		return outside
	}
	if s.rule == UnknownRule && winding&1 == 0 {
		return astride
	}
	return inside
}

// Clip names the area that an operation is confined to. The zero value confines nothing.
type Clip int32

// ClipAll leaves nothing, as a layer that is off does.
const ClipAll Clip = 1

type clip struct {
	// reach is the box that this clip and those around it leave.
	reach Box
	// outline is the innermost of them that is no rectangle, and outer the clip around that one.
	outline shape
	outer   Clip
}

// ClipPath confines a clip to the current path, which stays current.
func (b *Builder) ClipPath(outer Clip, rule FillRule) Clip {
	if len(b.path) == 0 {
		return outer
	}
	s, c := b.shapeOf(b.path, rule), b.clips[outer]
	if s.from != s.to {
		c.outline, c.outer = s, outer
	} else if s.contains(c.reach) {
		return outer
	}
	if c.reach = c.reach.intersect(s.Box); c.reach.X0 > c.reach.X1 || c.reach.Y0 > c.reach.Y1 {
		return ClipAll
	}
	b.clips = append(b.clips, c)
	return Clip(len(b.clips) - 1)
}

// locateInClip says where a box lies to a clip.
func (b *Builder) locateInClip(id Clip, box Box) side {
	c := &b.clips[id]
	where := b.locate(&shape{Box: c.reach}, box)
	for ; where != outside && c.outline.from != c.outline.to; c = &b.clips[c.outer] {
		where = min(where, b.locate(&c.outline, box))
	}
	return where
}
