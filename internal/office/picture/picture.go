// Package picture makes a PDF of a photo or a scan, with a page for each of its pictures.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

	"beleg/internal/office/typeset"
)

// Format is a file's, named as its extension.
type Format string

// The formats.
const (
	JPEG Format = "jpg"
	PNG  Format = "png"
	TIFF Format = "tiff"
)

// mostPixels is more than A3 has at 600 dpi, and mostPages more than a feeder holds.
const mostPixels, mostPages = 120_000_000, 1000

// FormatOf is empty for any other file.
func FormatOf(content []byte) Format {
	for start, format := range map[string]Format{"\xff\xd8\xff": JPEG, "\x89PNG\r\n\x1a\n": PNG, "II*\x00": TIFF, "MM\x00*": TIFF} {
		if bytes.HasPrefix(content, []byte(start)) {
			return format
		}
	}
	return ""
}

// Whole reports whether a picture's file has its end.
func Whole(content []byte) bool {
	switch FormatOf(content) {
	case JPEG: // A thumbnail before the picture has an end of its own.
		start := jpegSegments(content, func(byte, []byte) {})
		return start > 0 && bytes.Contains(content[start:], []byte("\xff\xd9"))
	case PNG:
		return bytes.Contains(content, []byte("IEND\xaeB`\x82"))
	}
	_, err := tiffPages(content)
	return !errors.Is(err, errCutOff)
}

// Size gives the pixels of the first picture without decoding it.
func Size(content []byte) (width, height int, _ error) {
	if FormatOf(content) == TIFF {
		pages, err := tiffPages(content)
		if err != nil {
			return 0, 0, err
		}
		return pages[0].number(tagWidth), pages[0].number(tagHeight), nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	return config.Width, config.Height, err
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > mostPixels/height {
		return fmt.Errorf("it has %d by %d pixels, and beleg reads up to %d million", width, height, mostPixels/1_000_000)
	}
	return nil
}

// sheet is a picture as a PDF can hold it.
type sheet struct {
	encoded []byte
	format  Format
	// aspect is its width over its height, and turns the quarter turns to the right that set it upright.
	aspect float64
	turns  int
}

// PDF gives the same bytes for the same file.
func PDF(content []byte) ([]byte, error) {
	sheets, err := sheetsOf(content)
	if err != nil {
		return nil, err
	}
	doc := typeset.Blank()
	for i, s := range sheets {
		// Cameras state no true size, so each page gets the area of A4.
		const area, quarter = 595.28 * 841.89, 90
		width, height := math.Round(math.Sqrt(area*s.aspect)), math.Round(math.Sqrt(area/s.aspect))
		size := fpdf.SizeType{Wd: width, Ht: height}
		if s.turns%2 == 1 {
			size.Wd, size.Ht = height, width
		}
		doc.AddPageFormat("P", size)
		name, options := strconv.Itoa(i), fpdf.ImageOptions{ImageType: string(s.format), AllowNegativePosition: true}
		doc.RegisterImageOptionsReader(name, options, bytes.NewReader(s.encoded))
		doc.TransformBegin()
		doc.TransformRotate(float64(-quarter*s.turns), size.Wd/2, size.Ht/2)
		doc.ImageOptions(name, (size.Wd-width)/2, (size.Ht-height)/2, width, height, false, options, 0, "")
		doc.TransformEnd()
	}
	var out bytes.Buffer
	err = doc.Output(&out)
	return out.Bytes(), err
}

func sheetsOf(content []byte) ([]sheet, error) {
	if FormatOf(content) == TIFF {
		return tiffSheets(content)
	}
	width, height, err := Size(content)
	if err == nil {
		err = checkSize(width, height)
	}
	if err != nil {
		return nil, err
	}
	s := sheet{content, FormatOf(content), float64(width) / float64(height), 0}
	if s.format == JPEG {
		s.turns = exifOf(content).turns()
		_, err = jpeg.Decode(bytes.NewReader(content)) // A viewer would show a damaged one in part, without a word.
		return []sheet{s}, err
	}
	decoded, err := png.Decode(bytes.NewReader(content))
	if err == nil {
		s.encoded, err = plainPNG(decoded)
	}
	return []sheet{s}, err
}

// plainPNG lays a picture on white, with 8 bits a channel and without interlacing.
func plainPNG(picture image.Image) ([]byte, error) {
	var flat draw.Image
	if model := picture.ColorModel(); model == color.GrayModel || model == color.Gray16Model {
		flat = image.NewGray(picture.Bounds())
	} else {
		flat = image.NewRGBA(picture.Bounds())
	}
	if gray, plain := picture.(*image.Gray); plain {
		flat = gray
	} else {
		draw.Draw(flat, flat.Bounds(), image.White, image.Point{}, draw.Src)
		draw.Draw(flat, flat.Bounds(), picture, picture.Bounds().Min, draw.Over)
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, flat)
	return out.Bytes(), err
}

// jpegSegments visits those before the picture's data. It gives where that begins, or 0.
func jpegSegments(content []byte, visit func(marker byte, body []byte)) int {
	const startOfScan = 0xda
	for at := 2; at+4 <= len(content) && content[at] == 0xff; {
		marker, end := content[at+1], at+2+int(content[at+2])<<8+int(content[at+3])
		switch {
		case marker == 0xff: // padding
			at++
		case marker == startOfScan:
			return at
		case end > len(content) || end < at+4:
			return 0
		default:
			visit(marker, content[at+4:end])
			at = end
		}
	}
	return 0
}

func exifOf(content []byte) (first directory) {
	jpegSegments(content, func(_ byte, body []byte) {
		if tags, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); ok && FormatOf(tags) == TIFF {
			if found, _ := directories(tags); len(found) > 0 { // A camera's faulty notes do not spoil its picture.
				first = found[0]
			}
		}
	})
	return first
}
