package page

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// drawAtRandom shows short strings close to each other, either as plain glyphs or one by one.
func drawAtRandom(seed uint64, plainly bool) (b *Builder, pens []float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(choices ...float64) float64 { return choices[random.IntN(len(choices))] }
	b = new(Builder)
	b.Begin(Frame{Right: 600, Top: 800})
	for range 1 + random.IntN(4) {
		b.Show(Matrix{A: 9, B: pick(0, 0, 0, 0.3), D: pick(9, 9, 9, 0), E: pick(50, 50.4, 54.5, 120), F: pick(100, 100.5, 101.2, 112)}, false, Brush{}.ForText(0))
		plain := make([]PlainGlyph, random.IntN(9))
		for i := range plain {
			char := "aa11... -"[random.IntN(9)]
			plain[i] = PlainGlyph{Width: float32(pick(0.5, 0.5, 0.278, 0)), Char: char, Spaced: char == ' ' || random.IntN(20) == 0}
		}
		x, charSpace, wordSpace := 0.0, pick(0, 0, 0.01, 0.05, -0.2), pick(0, 0.3)
		if plainly {
			x, plain = b.PlainGlyphs(plain, x, charSpace, wordSpace), nil
		}
		for _, p := range plain {
			b.Glyph(rune(p.Char), x, float64(p.Width))
			if x += float64(p.Width) + charSpace; p.Spaced {
				x += wordSpace
			}
		}
		pens = append(pens, x)
	}
	return b, pens
}

func TestPlainGlyphsAreAddedAsOthersAre(t *testing.T) {
	for seed := range uint64(3000) {
		got, gotPens := drawAtRandom(seed, true)
		want, wantPens := drawAtRandom(seed, false)
		if !slices.Equal(got.glyphs, want.glyphs) || !slices.Equal(got.pieces, want.pieces) || got.boundary != want.boundary || !slices.Equal(gotPens, wantPens) {
			t.Fatalf("seed %d gives %v in %v, want %v in %v", seed, got.glyphs, got.pieces, want.glyphs, want.pieces)
		}
	}
}

func TestPagesThatAreNotSearchedHaveNoOverprint(t *testing.T) {
	spared := 0
	for seed := range uint64(3000) {
		b, _ := drawAtRandom(seed, true)
		if b.mayOverprint() {
			continue
		}
		spared++
		for i := range b.pieces {
			p := &b.pieces[i]
			g := &b.glyphs[p.from]
			across, along := twinReach(p, g)
			if slices.ContainsFunc(b.glyphs[:p.from], func(o glyph) bool { return (o.u0-g.u0).Abs() <= along && (o.v-g.v).Abs() <= across }) {
				t.Fatalf("seed %d has a glyph at the place of %v", seed, *g)
			}
		}
	}
	if spared < 100 {
		t.Errorf("only %d pages were spared the search", spared)
	}
}

func TestSortingByRunsIsSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		keys := make([]int64, random.IntN(600))
		for i := range keys {
			keys[i] = int64(random.IntN(3)-1)<<32 | int64(i)
		}
		if got, want := sortedByRuns(keys), slices.Sorted(slices.Values(keys)); !slices.Equal(got, want) {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}
