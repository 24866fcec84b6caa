package classify

import (
	"math/rand/v2"
	"testing"
)

func TestWhateverIsProposedEachPageEndsUpInOnePart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		pages := 1 + random.IntN(8)
		seen, proposed := 1+random.IntN(pages), make([]Part, random.IntN(5))
		for i := range proposed {
			proposed[i] = Part{random.IntN(12) - 2, random.IntN(12) - 2, Other, 3*random.Float64() - 1}
		}
		parts := Cover(proposed, seen, pages)
		if err := Tiles(parts, 1, pages); err != nil || parts[len(parts)-1].First > seen {
			t.Fatalf("%v for %d of %d pages gives %v: %v", proposed, seen, pages, parts, err)
		}
	}
}
