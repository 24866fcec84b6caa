package picture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"slices"

	"github.com/hhrutter/tiff"
)

// The tags of TIFF 6.0 that the decoder does not tell.
const (
	tagSubfile, tagWidth, tagHeight, tagCompression = 254, 256, 257, 259
	tagStrips, tagOrientation, tagStripSizes        = 273, 274, 279
	tagXResolution, tagYResolution                  = 282, 283
	tagTiles, tagTileSizes, tagJPEGTables           = 324, 325, 347
)

var errCutOff = errors.New("it is cut off")

// directory has the tags of one picture. A fraction is two numbers.
type directory struct {
	offset int
	order  binary.ByteOrder
	tags   map[int]tag
}

type tag struct {
	width int
	data  []byte
}

func (d directory) numbers(id int) (numbers []int) {
	t := d.tags[id]
	for at := 0; at < len(t.data) && t.width > 1; at += t.width {
		if t.width == 2 {
			numbers = append(numbers, int(d.order.Uint16(t.data[at:])))
		} else {
			numbers = append(numbers, int(d.order.Uint32(t.data[at:])))
		}
	}
	return numbers
}

func (d directory) number(id int) int { return append(d.numbers(id), 0)[0] }

func (d directory) turns() int { return map[int]int{6: 1, 3: 2, 8: 3}[d.number(tagOrientation)] }

// aspect allows for a fax, whose pixels are twice as high as wide.
func (d directory) aspect() float64 {
	aspect := float64(d.number(tagWidth)) / float64(d.number(tagHeight))
	if x, y := d.numbers(tagXResolution), d.numbers(tagYResolution); len(x) == 2 && len(y) == 2 {
		if ratio := float64(y[0]) * float64(x[1]) / (float64(x[0]) * float64(y[1])); ratio > 0.2 && ratio < 5 {
			return aspect * ratio
		}
	}
	return aspect
}

// directories follows the chain of a TIFF, or of a JPEG's Exif. Beside an error it gives those before it.
func directories(content []byte) (found []directory, _ error) {
	const header, entrySize = 8, 12
	var order binary.ByteOrder = binary.LittleEndian
	if len(content) < header {
		return nil, errCutOff
	} else if content[0] == 'M' {
		order = binary.BigEndian
	}
	sizes := map[uint16]struct{ width, parts int }{1: {1, 1}, 7: {1, 1}, 3: {2, 1}, 4: {4, 1}, 5: {4, 2}}
	for at := int(order.Uint32(content[4:])); at != 0; {
		if len(found) == mostPages {
			return found, fmt.Errorf("it has more than %d pages", mostPages)
		}
		if at+2 > len(content) || at+2+entrySize*int(order.Uint16(content[at:]))+4 > len(content) {
			return found, errCutOff
		}
		d, end := directory{at, order, map[int]tag{}}, at+2+entrySize*int(order.Uint16(content[at:]))
		for entry := range slices.Chunk(content[at+2:end], entrySize) {
			size := sizes[order.Uint16(entry[2:])]
			length, data := size.width*size.parts*int(order.Uint32(entry[4:])), entry[8:]
			if length > len(data) {
				data = content[min(int(order.Uint32(data)), len(content)):]
			}
			if length > len(data) {
				return found, errCutOff
			}
			if id := int(order.Uint16(entry)); id >= tagSubfile && id <= tagJPEGTables {
				d.tags[id] = tag{size.width, data[:length]}
			}
		}
		found, at = append(found, d), int(order.Uint32(content[end:]))
	}
	return found, nil
}

// tiffPages leaves out thumbnails.
func tiffPages(content []byte) ([]directory, error) {
	pages, err := directories(content)
	pages = slices.DeleteFunc(pages, func(d directory) bool { return d.number(tagSubfile)&1 == 1 })
	for _, d := range pages {
		starts, sizes := slices.Concat(d.numbers(tagStrips), d.numbers(tagTiles)), slices.Concat(d.numbers(tagStripSizes), d.numbers(tagTileSizes))
		for i := range min(len(starts), len(sizes)) {
			if starts[i]+sizes[i] > len(content) {
				return nil, errCutOff
			}
		}
	}
	if len(pages) == 0 {
		return nil, cmp.Or(err, errCutOff)
	}
	return pages, err
}

func tiffSheets(content []byte) (sheets []sheet, _ error) {
	pages, err := tiffPages(content)
	if err != nil {
		return nil, err
	}
	for i, d := range pages {
		s := sheet{format: PNG, aspect: d.aspect(), turns: d.turns()}
		decoded, err := d.decode(content)
		if err == nil {
			s.encoded, err = plainPNG(decoded)
		}
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", i+1, err)
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

func (d directory) decode(content []byte) (image.Image, error) {
	const jpegCompression = 7
	if err := checkSize(d.number(tagWidth), d.number(tagHeight)); err != nil {
		return nil, err
	}
	starts, sizes := d.numbers(tagStrips), d.numbers(tagStripSizes)
	if d.number(tagCompression) != jpegCompression || len(starts) == 0 || len(starts) != len(sizes) {
		return tiff.DecodeAt(bytes.NewReader(content), int64(d.offset))
	}
	// Colour scanners write each strip as a JPEG, and the tables of all strips apart.
	whole, top := image.NewRGBA(image.Rect(0, 0, d.number(tagWidth), d.number(tagHeight))), 0
	for i := 0; i < len(starts) && top < whole.Rect.Dy(); i++ {
		strip := content[starts[i] : starts[i]+sizes[i]]
		if tables := d.tags[tagJPEGTables].data; len(tables) > 2 && len(strip) > 2 {
			strip = slices.Concat(tables[:len(tables)-2], strip[2:])
		}
		config, err := jpeg.DecodeConfig(bytes.NewReader(strip))
		if err = cmp.Or(err, checkSize(config.Width, config.Height)); err != nil {
			return nil, err
		}
		part, err := jpeg.Decode(bytes.NewReader(strip))
		if err != nil {
			return nil, err
		}
		draw.Draw(whole, part.Bounds().Add(image.Pt(0, top)), part, image.Point{}, draw.Src)
		top += config.Height
	}
	return whole, nil
}
