package cli

import (
	"fmt"
	"strconv"
	"strings"
)

// The bounds of a budget year, which tell it from the number of a Nachtrag.
const firstYear, lastYear = 1949, 2199

// yearList is a flag that takes several, repeated or between commas. It refuses 26, which would find nothing in silence.
type yearList []int

func (y *yearList) Type() string   { return "years" }
func (y *yearList) String() string { return strings.Trim(fmt.Sprint([]int(*y)), "[]") }

func (y *yearList) Set(text string) error {
	for word := range strings.SplitSeq(text, ",") {
		year, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || year < firstYear || year > lastYear {
			return fmt.Errorf("%q is no budget year; give four digits", word)
		}
		*y = append(*y, year)
	}
	return nil
}
