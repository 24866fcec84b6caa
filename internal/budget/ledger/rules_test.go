package ledger

import (
	"math/rand/v2"
	"slices"
	"testing"

	"beleg/internal/paper/page"
)

func TestProlongedRulesLieWhereTheirPiecesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	somewhere := func() page.Coord {
		return page.Coord(random.IntN(6))*10*page.Point + page.Coord(random.IntN(3))*page.Point*3/4
	}
	for range 300 {
		var got, want Rules
		for range 60 {
			x, y, length := somewhere(), somewhere(), 10*page.Point
			down, across := page.Box{X0: x, Y0: y, X1: x, Y1: y + length}, page.Box{X0: x, Y0: y, X1: x + length, Y1: y}
			got.add(down)
			got.add(across)
			want.down, want.across = append(want.down, down), append(want.across, across)
		}
		got.sort()
		want.sort()
		for range 100 {
			x, upper := somewhere()+page.Coord(random.IntN(1000)), Line{Base: somewhere() - 50}
			lower := Line{Base: upper.Base + page.Point}
			if !slices.Equal(got.Crossing(&upper), want.Crossing(&upper)) || got.Between(&upper, &lower, x) != want.Between(&upper, &lower, x) {
				t.Fatalf("at %d, %d the rules %v differ from %v", x, upper.Base, got, want)
			}
		}
	}
}
