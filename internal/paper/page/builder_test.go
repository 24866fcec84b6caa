package page

import (
	"math"
	"testing"
)

// Package pdf tests the forming of words through both engines. These are the parts out of its reach.

func TestScanNumber(t *testing.T) {
	for text, want := range map[string]int{
		"0": 0, "2018": 0, "1.200": 1, "−1.200.300,50": 3, "(5,5)": 1, "628.929,54-": 2,
		"": -1, "-": -1, "1.2": -1, "1234.567": -1, "1.2003.400": -1, "1,234": -1, "1.": -1, "1a": -1,
	} {
		if whole, marks := scanNumber([]byte(text)); whole != (want >= 0) || whole && marks != want {
			t.Errorf("%q gives %v, %d; want %d", text, whole, marks, want)
		}
	}
}

func TestToCoord(t *testing.T) {
	for _, c := range []struct {
		points float64
		want   Coord
	}{{1.234, 123}, {1.236, 124}, {-1.236, -124}, {-0.001, 0}, {1e30, farthest}, {math.Inf(-1), -farthest}, {math.NaN(), farthest}} {
		if got := toCoord(c.points); got != c.want {
			t.Errorf("%v points are %d, want %d", c.points, got, c.want)
		}
	}
}

func TestPagesOutliveTheBuilder(t *testing.T) {
	var b Builder
	build := func(text string, y float64) Page {
		b.Begin(Frame{Right: 100, Top: 100})
		b.Show(Matrix{A: 10, D: -10, E: 10, F: y}, false, Brush{}.ForText(0))
		b.Letters(text, 0, 2)
		b.Image(Matrix{A: 50, D: 1, F: y + 9}, Bitmap{}, Brush{})
		p, _ := b.Finish(1, Native, nil) // only a witness fails
		return p
	}
	first, second := build("a\x01", 20), build("cd", 40)
	if first.Words[0].Text != "a\uFFFD" || first.Rules[0].Y0 != 29*Point || len(second.Words) != 1 || len(second.Rules) != 1 {
		t.Errorf("pages are %v and %v", first, second)
	}
}
