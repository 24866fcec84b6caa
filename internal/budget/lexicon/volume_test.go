package lexicon

import (
	"testing"

	"beleg/internal/budget"
)

func TestReadVolume(t *testing.T) {
	for text, want := range map[string]budget.Volume{
		"Band 2": {Number: 2}, "Haushaltsplan 2026 – Band II von III": {Number: 2, Of: 3}, "Bd. 1/2": {Number: 1, Of: 2},
		"Verband 2026": {}, "Band 2026": {}, "Band Innenstadt": {},
	} {
		if got := ReadVolume(text); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}
