package native

import (
	"math"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// colorSpace turns components into a paint. Profiles are ignored, since only contrast is asked for.
type colorSpace struct {
	kind spaceKind
	// base is the space that a palette or a tint is given in.
	base    *colorSpace
	palette []byte
	// none and full are a spot colour at the tints 0 and 1.
	none, full [4]float64
}

type spaceKind uint8

const (
	unknownSpace spaceKind = iota
	graySpace
	rgbSpace
	cmykSpace
	labSpace
	indexedSpace
	spotSpace
	// noInkSpace is the spot colour "None".
	noInkSpace
)

var deviceSpaces = [...]colorSpace{unknownSpace: {}, graySpace: {kind: graySpace}, rgbSpace: {kind: rgbSpace}, cmykSpace: {kind: cmykSpace}, labSpace: {kind: labSpace}}

func (s *colorSpace) components() int {
	switch s.kind {
	case rgbSpace, labSpace:
		return 3
	case cmykSpace:
		return 4
	}
	return 1
}

func spaceWith(components int) *colorSpace {
	kinds := [...]spaceKind{1: graySpace, 3: rgbSpace, 4: cmykSpace}
	if components < 0 || components >= len(kinds) {
		components = 0
	}
	return &deviceSpaces[kinds[components]]
}

// loadSpace reads a colour space. Only the outermost may have a base.
func loadSpace(r *object.Reader, o object.Object, outermost bool) *colorSpace {
	item := func(i int) object.Object {
		if o.Kind == object.Array && i < len(o.Items) {
			return r.Resolve(o.Items[i])
		}
		return o
	}
	switch family := string(item(0).Bytes); {
	case family == "DeviceGray", family == "G", family == "CalGray":
		return &deviceSpaces[graySpace]
	case family == "DeviceRGB", family == "RGB", family == "CalRGB":
		return &deviceSpaces[rgbSpace]
	case family == "DeviceCMYK", family == "CMYK":
		return &deviceSpaces[cmykSpace]
	case family == "Lab":
		return &deviceSpaces[labSpace]
	case family == "ICCBased":
		return spaceWith(r.Get(item(1), "N").Int())
	case !outermost:
	case family == "Indexed", family == "I":
		s := &colorSpace{kind: indexedSpace, base: loadSpace(r, item(1), false), palette: item(3).Bytes}
		if item(3).Kind == object.Stream {
			s.palette = r.Decode(nil, item(3))
		}
		if s.base.kind != labSpace {
			return s
		}
	case family == "Separation" && item(1).Is("None"):
		return &colorSpace{kind: noInkSpace}
	case family == "Separation" && (item(1).Is("Black") || item(1).Is("All")):
		return &colorSpace{kind: spotSpace, base: &deviceSpaces[graySpace], none: [4]float64{1}}
	case family == "Separation", family == "DeviceN" && len(item(1).Items) == 1:
		if s := (&colorSpace{kind: spotSpace, base: loadSpace(r, item(2), false)}); s.loadTints(r, item(3)) {
			return s
		}
	}
	return &deviceSpaces[unknownSpace]
}

// loadTints reads both ends of a function that is a straight line or a table of bytes.
func (s *colorSpace) loadTints(r *object.Reader, function object.Object) bool {
	const table, exponential = 0, 2
	n := s.base.components()
	switch r.Get(function, "FunctionType").Int() {
	case exponential:
		return r.Get(function, "N").Num == 1 && r.Numbers(s.none[:n], r.Get(function, "C0")) && r.Numbers(s.full[:n], r.Get(function, "C1"))
	case table:
		var ends [8]float64
		var size [1]float64
		if r.Get(function, "BitsPerSample").Int() != 8 || !r.Numbers(size[:], r.Get(function, "Size")) ||
			!r.Numbers(ends[:2*n], r.Get(function, "Decode")) && !r.Numbers(ends[:2*n], r.Get(function, "Range")) {
			return false
		}
		data := r.Decode(nil, function)
		if size[0] < 2 || size[0] > float64(len(data)/n) {
			return false
		}
		for i := range n {
			value := func(sample byte) float64 { return ends[2*i] + float64(sample)*(ends[2*i+1]-ends[2*i])/math.MaxUint8 }
			s.none[i], s.full[i] = value(data[i]), value(data[(int(size[0])-1)*n+i])
		}
		return true
	}
	return false
}

func byteOf(share float64) uint8 {
	if !(share > 0) {
		return 0
	}
	return uint8(float64(min(share, 1)*255) + 0.5)
}

// initial is the paint of a space that has just been chosen.
func (s *colorSpace) initial() page.Paint {
	var v [4]float64
	if s.kind == cmykSpace || s.kind == spotSpace {
		v[s.components()-1] = 1
	}
	return s.paint(v[:s.components()])
}

func (s *colorSpace) paint(v []float64) page.Paint {
	if len(v) != s.components() {
		return page.Paint{Unknown: true}
	}
	var c [4]float64
	switch s.kind {
	case graySpace:
		c = [4]float64{v[0], v[0], v[0]}
	case rgbSpace:
		copy(c[:], v)
	case cmykSpace:
		for i := range 3 {
			c[i] = (1 - min(v[i], 1)) * (1 - min(v[3], 1))
		}
	case labSpace: // roughly: the lightness, tinted by the two opposed pairs of colours
		c = [4]float64{v[0]/100 + v[1]/160, v[0]/100 - v[1]/400, v[0]/100 - v[2]/130}
	case indexedSpace:
		n := s.base.components()
		if !(v[0] >= 0 && v[0] < float64(len(s.palette)/n)) {
			return page.Paint{Unknown: true}
		}
		for i := range n {
			c[i] = float64(s.palette[int(v[0])*n+i]) / math.MaxUint8
		}
		return s.base.paint(c[:n])
	case spotSpace:
		for i := range c {
			c[i] = s.none[i] + float64(v[0]*(s.full[i]-s.none[i]))
		}
		return s.base.paint(c[:s.base.components()])
	case noInkSpace:
		return page.Paint{Clearness: page.Clear}
	default:
		return page.Paint{Unknown: true}
	}
	return page.Paint{Color: page.Color{byteOf(c[0]), byteOf(c[1]), byteOf(c[2])}}
}
