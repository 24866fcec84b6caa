package native

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"sync"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

const (
	// maxSampled bounds the pixels of a picture that is unpacked to see what it does to text. PDFium takes a larger one.
	maxSampled = 16 << 20
	// maxKeptSamples bounds the bytes of unpacked pictures that are kept, since a watermark returns on every page.
	maxKeptSamples = 32 << 20
)

// samples is an unpacked picture. The zero value is one that could not be unpacked.
type samples struct {
	width, height, bits int
	space               *colorSpace
	inverted            bool
	// Either data holds rows of packed components, or photo the picture.
	data  []byte
	photo image.Image
}

// entry looks up a key of a picture, which one within the content abbreviates.
func (in *interpreter) entry(dict object.Object, short, long string) object.Object {
	if value := in.Get(dict, long); value.Kind != object.Null || dict.Kind == object.Stream {
		return value
	}
	return in.Get(dict, short)
}

// drawPicture notes where a picture lies. Its data, which is inline unless it is a stream, is touched only if text depends on it.
func (in *interpreter) drawPicture(dict object.Object, inline []byte) {
	fill, soft, mask := page.Paint{}, in.Get(dict, "SMask"), in.Get(dict, "Mask")
	bitmap := page.Bitmap{Stencil: in.entry(dict, "IM", "ImageMask").Num != 0, Bytes: max(in.Get(dict, "Length").Int(), len(inline))}
	bitmap.Opaque = !bitmap.Stencil && soft.Kind != object.Stream && mask.Kind == object.Null && in.Get(dict, "SMaskInData").Int() == 0
	space := &deviceSpaces[graySpace]
	if bitmap.Stencil {
		fill = in.state.fill.paint
	} else if dict.Kind != object.Stream { // the name of its space means something only here
		space = in.namedSpace(in.entry(dict, "CS", "ColorSpace"))
	}
	inline = bytes.Clone(inline)
	own := sync.OnceValue(func() *samples { return in.samplesOf(dict, inline, space) })
	bitmap.At = func(u, v float64) page.Paint {
		// A stencil paints where its sample is 0, and a soft mask where it is 1.
		var alpha page.Paint
		switch {
		case bitmap.Opaque:
		case bitmap.Stencil:
			alpha = own().at(u, v)
			return page.Paint{Color: fill.Color, Clearness: alpha.Color[0], Unknown: alpha.Unknown}
		case soft.Kind == object.Stream:
			if alpha = in.samplesOf(soft, nil, space).at(u, v); !alpha.Unknown {
				alpha.Clearness = page.Clear - alpha.Color[0]
			}
		case mask.Kind == object.Stream:
			alpha = in.samplesOf(mask, nil, space).at(u, v)
			alpha.Clearness = alpha.Color[0]
		default:
			alpha.Unknown = true
		}
		if alpha.Unknown || alpha.Clearness == page.Clear {
			return alpha
		}
		pixel := own().at(u, v)
		pixel.Clearness = alpha.Clearness
		return pixel
	}
	in.builder.Image(in.state.ctm, bitmap, in.brushWith(fill))
}

func (in *interpreter) samplesOf(dict object.Object, inline []byte, space *colorSpace) *samples {
	isStream := dict.Kind == object.Stream
	if s, known := in.unpacked[dict.Num]; known && isStream {
		return s
	}
	s := &samples{}
	if in.spent.pictures > maxContent {
		return s
	}
	r := &object.Reader{File: in.File}
	if isStream {
		if inline = r.Raw(dict); dict.Entry("ColorSpace").Kind != object.Null {
			space = loadSpace(r, r.Get(dict, "ColorSpace"), true)
		}
	}
	in.tolerate(func() { s = in.unpack(r, dict, inline, space) })
	size := len(s.data)
	if s.photo != nil {
		size = 3 * s.width * s.height
	}
	if in.spent.pictures += max(size, r.Spent); isStream {
		if in.unpackedBytes += size + minFontSize; in.unpacked == nil || in.unpackedBytes > maxKeptSamples {
			in.unpacked, in.unpackedBytes = map[float64]*samples{}, size
		}
		in.unpacked[dict.Num] = s
	}
	return s
}

func (in *interpreter) unpack(r *object.Reader, dict object.Object, data []byte, space *colorSpace) *samples {
	s := &samples{width: in.entry(dict, "W", "Width").Int(), height: in.entry(dict, "H", "Height").Int(), space: space}
	s.bits = max(in.entry(dict, "BPC", "BitsPerComponent").Int(), 1)
	if s.width <= 0 || s.height <= 0 || s.width > maxSampled/s.height || 8%s.bits != 0 || space.kind == unknownSpace || space.kind == labSpace {
		return &samples{}
	}
	if decode := in.entry(dict, "D", "Decode").Items; len(decode) > 1 {
		s.inverted = r.Resolve(decode[0]).Num > r.Resolve(decode[1]).Num
	}
	filters := object.List(in.entry(dict, "F", "Filter"))
	n := len(filters)
	if n > 0 && (r.Resolve(filters[n-1]).Is("DCTDecode") || filters[n-1].Is("DCT")) {
		n--
	}
	data = r.Unfilter(nil, data, filters[:n], object.List(in.entry(dict, "DP", "DecodeParms")))
	if r.Err == nil && n == len(filters) && len(data) >= s.rowBytes()*s.height {
		s.data = data
		return s
	}
	if size, err := jpeg.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width == s.width && size.Height == s.height && space.kind < cmykSpace {
		if s.photo, err = jpeg.Decode(bytes.NewReader(data)); err == nil {
			return s
		}
	}
	return &samples{}
}

func (s *samples) rowBytes() int { return (s.width*s.space.components()*s.bits + 7) / 8 }

func (s *samples) at(u, v float64) page.Paint {
	if s.width == 0 || !(u > -1 && u < 2 && v > -1 && v < 2) {
		return page.Paint{Unknown: true}
	}
	x, y := min(max(int(u*float64(s.width)), 0), s.width-1), min(max(int((1-v)*float64(s.height)), 0), s.height-1)
	if s.photo != nil {
		c, _ := color.RGBAModel.Convert(s.photo.At(x, y)).(color.RGBA)
		return page.Paint{Color: page.Color{c.R, c.G, c.B}, Unknown: s.inverted}
	}
	var components [4]float64
	n, most := s.space.components(), 1<<s.bits-1
	for i := range n {
		bit := (x*n + i) * s.bits
		sample := int(s.data[y*s.rowBytes()+bit/8]) >> (8 - s.bits - bit%8) & most
		if s.inverted {
			sample = most - sample
		}
		if components[i] = float64(sample); s.space.kind != indexedSpace {
			components[i] /= float64(most)
		}
	}
	return s.space.paint(components[:n])
}
