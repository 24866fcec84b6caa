package pdfium

import (
	"context"
	"fmt"
	"image"
	"math"
)

// maxPixels bounds a picture at 400 MB, which is A1 at 300 dpi with room to spare.
const maxPixels = 100e6

// maxScanPixels bounds a picture within a page. A1 scanned at 600 dpi has 279 million.
const maxScanPixels = 300_000_000

// checkPictures refuses by the size that a picture declares. PDFium would unpack it for minutes,
// or leave it out in silence, so that a scan would pass for a blank page.
func (s *session) checkPictures(object uint64) error {
	switch s.call("FPDFPageObj_GetType", object) {
	case objectImage:
		if s.call("FPDFImageObj_GetImagePixelSize", object, s.scratch, s.scratch+4) == 0 {
			return nil
		}
		size := s.view(s.scratch, 8)
		if w, h := uint64(order.Uint32(size)), uint64(order.Uint32(size[4:])); w*h > maxScanPixels {
			return fmt.Errorf("it holds a picture of %d by %d pixels; the limit is %d million", w, h, maxScanPixels/1_000_000)
		}
	case objectForm:
		for i := range s.int("FPDFFormObj_CountObjects", object) {
			if err := s.checkPictures(s.call("FPDFFormObj_GetObject", object, uint64(i))); err != nil {
				return err
			}
		}
	}
	return nil
}

// Render draws one page as displayed, on white.
func (d *Document) Render(ctx context.Context, number, dpi int) (picture *image.RGBA, err error) {
	err = d.withPage(ctx, number, drawingRoom, func(s *session, handle uint64) (err error) {
		width, height := s.frame(handle).Size()
		width, height = max(1, math.Round(width*float64(dpi)/72)), max(1, math.Round(height*float64(dpi)/72))
		if width*height > maxPixels {
			return fmt.Errorf("the picture would be too large, with %.0f by %.0f pixels; the limit is %d million", width, height, int(maxPixels/1e6))
		}
		whole := image.Rect(0, 0, int(width), int(height))
		picture, err = s.render(handle, whole.Max, whole)
		return err
	})
	return picture, err
}

// render draws a part of a page that is of the given size in pixels.
func (s *session) render(handle uint64, size image.Point, part image.Rectangle) (*image.RGBA, error) {
	for i := range s.int("FPDFPage_CountObjects", handle) {
		if err := s.checkPictures(s.call("FPDFPage_GetObject", handle, uint64(i))); err != nil {
			return nil, err
		}
	}
	w, h := uint64(part.Dx()), uint64(part.Dy())
	bitmap := s.call("FPDFBitmap_Create", w, h, 1)
	if bitmap == 0 {
		return nil, fmt.Errorf("PDFium has no room for a picture of %d by %d pixels", w, h)
	}
	defer s.call("FPDFBitmap_Destroy", bitmap)
	const white, withAnnotations, rgbOrder = 0xFFFFFFFF, 0x01, 0x10
	s.call("FPDFBitmap_FillRect", bitmap, 0, 0, w, h, white)
	s.call("FPDF_RenderPageBitmap", bitmap, handle, uint64(uint32(-part.Min.X)), uint64(uint32(-part.Min.Y)), uint64(size.X), uint64(size.Y), 0, withAnnotations|rgbOrder)
	picture := image.NewRGBA(part)
	copy(picture.Pix, s.view(s.call("FPDFBitmap_GetBuffer", bitmap), len(picture.Pix)))
	return picture, nil
}
