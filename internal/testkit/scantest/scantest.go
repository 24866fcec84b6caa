// Package scantest makes scans of PDFs, with the flaws of real ones.
package scantest

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"

	"beleg/internal/paper/pdf"
	"beleg/internal/paper/raster"
	"beleg/internal/testkit/pdftest"
)

// Scanner says how a page is scanned. Only DPI must be set.
type Scanner struct {
	DPI int
	// Slope is in hundredths of a percent, and changes its sign from page to page. 175 is one degree.
	Slope int
	// Turns counts quarters, clockwise.
	Turns int
	// Noise is the most that a pixel's shade is off, and Specks how many specks of dust a page has.
	Noise, Specks int
	// Quality is that of JPEG. With 0 the scan is black and white.
	Quality int
}

// Picture scans one page.
func (s Scanner) Picture(ctx context.Context, doc *pdf.Document, number int) (*image.Gray, error) {
	// A sensor averages what it sees, where a renderer would sharpen it.
	drawn, err := doc.Render(ctx, number, 2*s.DPI)
	if err != nil {
		return nil, err
	}
	slope := s.Slope * (number%2*2 - 1) * raster.SlopeUnit / 10000
	g := raster.Turn(raster.Shrink(raster.Level(raster.Gray(drawn), slope), 2), s.Turns)
	random := rand.New(rand.NewPCG(uint64(number), uint64(s.DPI)))
	for range s.Specks {
		at := random.IntN(len(g.Pix) - g.Stride - 1)
		g.Pix[at], g.Pix[at+1], g.Pix[at+g.Stride], g.Pix[at+g.Stride+1] = 0, 0, 0, uint8(random.IntN(raster.White))
	}
	const ink, paper, threshold = 25, 238, 150
	for i, v := range g.Pix {
		shade := ink + int(v)*(paper-ink)/raster.White + random.IntN(s.Noise+1) - random.IntN(s.Noise+1)
		if s.Quality == 0 {
			shade = min(1, shade/threshold) * raster.White
		}
		g.Pix[i] = uint8(min(max(shade, 0), raster.White))
	}
	return g, nil
}

// Add appends a picture to a file as a page.
func (s Scanner) Add(file *pdftest.File, g *image.Gray) error {
	var filter, data string
	if s.Quality == 0 {
		filter, data = "FlateDecode", pdftest.Deflate(string(g.Pix))
	} else {
		var encoded bytes.Buffer
		if err := jpeg.Encode(&encoded, g, &jpeg.Options{Quality: s.Quality}); err != nil {
			return err
		}
		filter, data = "DCTDecode", encoded.String()
	}
	picture := file.Add(pdftest.Stream(fmt.Sprintf("/Type /XObject /Subtype /Image /Width %d /Height %d /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /%s",
		g.Rect.Dx(), g.Rect.Dy(), filter), data))
	width, height := g.Rect.Dx()*72/s.DPI, g.Rect.Dy()*72/s.DPI
	file.Page(fmt.Sprintf("/MediaBox [0 0 %d %d] /Resources << /XObject << /Scan %s >> >>", width, height, picture),
		fmt.Sprintf("%d 0 0 %d 0 0 cm /Scan Do", width, height))
	return nil
}

// Scan makes a PDF of the pages from first to last.
func (s Scanner) Scan(ctx context.Context, content []byte, first, last int) ([]byte, error) {
	doc, err := pdf.Open(content, pdf.Options{})
	if err != nil {
		return nil, err
	}
	defer doc.Close()
	file := pdftest.New()
	for number := first; number <= min(last, doc.PageCount()); number++ {
		g, err := s.Picture(ctx, doc, number)
		if err == nil {
			err = s.Add(file, g)
		}
		if err != nil {
			return nil, err
		}
	}
	return file.Bytes(), nil
}
