package picture

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/summary"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgettest"
)

func TestLayoutPictureFramesEachPart(t *testing.T) {
	camera := Camera{Pages: blackPages{}}
	file, err := camera.Layout(t.Context(), summary.LayoutOf(&budget.Reading{Pages: 9, Forms: budgettest.Forms("Saldo")}, 4))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	// Each spot is just left of a box, in inches from the page's corner.
	for _, c := range []struct {
		x, y int
		want color.Color
	}{
		{dpi - 2*frameGap - 1, 3 * dpi, regionBlue}, {5*dpi - 2, 3 * dpi, columnGreen}, {dpi - frameGap - 1, dpi + 5, headingOrange},
		{3*dpi - 2, 3*dpi + 5, red}, {2 * dpi, 4 * dpi, color.Black},
	} {
		if got := picture.At(c.x, c.y); color.RGBAModel.Convert(got) != color.RGBAModel.Convert(c.want) {
			t.Errorf("the pixel %d, %d is %v, want %v", c.x, c.y, got, c.want)
		}
	}
}

type blackPages struct{}

func (blackPages) Render(context.Context, int, int) (image.Image, error) {
	return image.NewGray(image.Rect(0, 0, 1000, 1400)), nil
}

func TestPictureFramesTheBox(t *testing.T) {
	camera := Camera{Pages: blackPages{}}
	file, err := camera.Picture(t.Context(), 1, page.Box{X0: 7200, Y0: 7200, X1: 14400, Y1: 8400})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	// The box starts one inch from the left.
	for x, want := range map[int]bool{dpi - 20: false, dpi - frameGap - 1: true, dpi + 1: false} {
		if red, _, _, _ := picture.At(x, surroundings+10).RGBA(); (red > 0) != want {
			t.Errorf("pixel %d is red: %t", x, !want)
		}
	}
}
