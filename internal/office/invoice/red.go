package invoice

import "slices"

// Red ink may be a minus, or mere emphasis.

// signByInk makes the red amounts negative if the lines add up to a red sum only that way.
func signByInk(figures []figure) []figure {
	if !slices.ContainsFunc(figures, isUnsignedRed) {
		return figures
	}
	signed := slices.Clone(figures)
	for i, f := range signed {
		if isUnsignedRed(f) {
			signed[i].Cents = -f.Cents
		}
	}
	addsUp := func(figures []figure) bool {
		rows, finding := readLines(figures)
		return len(rows) > 0 && finding == ""
	}
	if t := readTotals(signed); t.gross != nil && t.gross.Red() && addsUp(signed) && !addsUp(figures) {
		return signed
	}
	return figures
}

func isUnsignedRed(f figure) bool { return f.Cents > 0 && f.Red() }
