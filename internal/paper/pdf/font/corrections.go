package font

import (
	"math"

	"beleg/internal/paper/page"
)

// Corrections carry the verdicts of Verify to an engine that tells where a glyph stands, but not its code.
// The zero value is empty.
type Corrections map[placedChar]Correction

// Correction is the character that a glyph shows, and its advance in ems.
type Correction struct {
	Shown   rune
	Advance float64
	// First is set on a glyph that starts a text-showing operation.
	First bool
}

// EndOfSpace finds a glyph that is claimed to be a space by its end, and not by its origin.
const EndOfSpace rune = -1

// placedChar is a claimed character and its origin on the displayed page, in whole points.
type placedChar struct {
	x, y    int
	claimed rune
}

func place(m page.Matrix, offset float64, claimed rune) placedChar {
	x, y := m.Apply(offset, 0)
	whole := func(v float64) int {
		if math.Abs(v) < math.MaxInt32 {
			return int(math.Round(v))
		}
		return 0
	}
	return placedChar{whole(x), whole(y), claimed}
}

// Add notes a glyph that stands offset ems along the baseline of m.
func (c *Corrections) Add(m page.Matrix, offset float64, claimed rune, right Correction) {
	if *c == nil {
		*c = Corrections{}
	}
	if (*c)[place(m, offset, claimed)] = right; claimed == ' ' {
		(*c)[place(m, offset+right.Advance, EndOfSpace)] = right
	}
}

// Find gives what a glyph shows, if that is not the claimed one. Engines may round its place differently.
func (c Corrections) Find(m page.Matrix, offset float64, claimed rune) (right Correction, found bool) {
	if len(c) == 0 {
		return right, false
	}
	at := place(m, offset, claimed)
	for i := 0; i < 9 && !found; i++ {
		right, found = c[placedChar{at.x + i%3 - 1, at.y + i/3 - 1, claimed}]
	}
	return right, found
}
