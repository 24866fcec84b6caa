package lexicon

import (
	"slices"
	"strconv"

	"beleg/internal/budget"
	"beleg/internal/paper/lazy"
)

var volumeName = lazy.Regexp(`\b(?:Band|BAND|Teilband|Bd\.) ?(\d|[IVX]{1,4})\b(?: ?(?:von|/) ?(\d|[IVX]{1,4})\b)?`)

// ReadVolume finds "Band 2", "Band II von III" or "Bd. 1/2" in a line of a cover.
func ReadVolume(text string) budget.Volume {
	number := func(printed string) int {
		n, _ := strconv.Atoi(printed)
		return max(n, slices.Index([]string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}, printed))
	}
	if found := volumeName().FindStringSubmatch(text); found != nil {
		return budget.Volume{Number: number(found[1]), Of: number(found[2])}
	}
	return budget.Volume{}
}
