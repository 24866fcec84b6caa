package edition

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
)

// printed is a file of a year and an edition that prints the budget for 2026 of some units, each as "G" for the
// Gesamtplan or as a code. Unit 11 lies in unit 1.
type printed struct {
	year    int
	edition string
	units   string
}

// standingsOf takes the files in the order of their arrival, and gives a letter for each unit of each: Counted, as Total, Elsewhere or Outranked.
func standingsOf(t *testing.T, files []printed, reversed bool) string {
	var series []Series
	for i, p := range files {
		e, err := budget.Edition{State: budget.Unknown}.Override(p.edition)
		if err != nil {
			t.Fatal(err)
		}
		units := strings.Fields(p.units)
		// The hashes run against the arrivals in one of the two passes.
		file := &File{Source: Source{Years: budget.Years{First: p.year, Last: p.year}, Edition: e, Document: fmt.Sprint(i, reversed)}, Arrival: int64(i), Size: len(units)}
		if reversed {
			file.Document = fmt.Sprint(9 - i)
		}
		for _, unit := range units {
			s := Series{File: file, Topic: Topic{Statement: budget.Ergebnis, Year: 2026, Phase: budget.Budget}, Unit: strings.TrimPrefix(unit, "G")}
			if len(unit) == 2 {
				s.Above = []string{unit[:1]}
			}
			series = append(series, s)
		}
	}
	if reversed {
		slices.Reverse(series)
	}
	letters := make([]string, len(files))
	for i, standing := range Rank(series) {
		if at, letter := series[i].Arrival, "CTEO"[standing:standing+1]; reversed {
			letters[at] = letter + letters[at]
		} else {
			letters[at] += letter
		}
	}
	return strings.Join(letters, " ")
}

func TestRank(t *testing.T) {
	const ten = "G 1 2 3 4 5 6 7 8 9"
	for name, c := range map[string]struct {
		files []printed
		want  string
	}{
		"own year before a later one":                         {[]printed{{2026, "plan:draft", "1"}, {2027, "plan:adopted", "1"}}, "C O"},
		"the nearest":                                         {[]printed{{2027, "plan", "1"}, {2028, "plan", "1"}}, "C O"},
		"a dropped unit stays away":                           {[]printed{{2026, "plan:adopted", "1"}, {2026, "plan:draft", "2"}}, "C O"},
		"a draft Nachtrag waits":                              {[]printed{{2026, "plan", "1"}, {2026, "nachtrag-1:draft", "1"}}, "C O"},
		"a Nachtrag takes its units only":                     {[]printed{{2026, "nachtrag-2", "1"}, {2026, "nachtrag-1", "1 2"}, {2026, "plan:adopted", "1 2 3"}}, "C OC OOC"},
		"a Nachtrag's Gesamtplan stands for the plan's units": {[]printed{{2026, "plan", "G 1 2"}, {2026, "nachtrag-1", "G 1"}}, "OOE CC"},
		"a Nachtrag without one leaves the totals":            {[]printed{{2026, "plan", "G 1 2"}, {2026, "nachtrag-1", "1"}}, "TOE E"},
		"and so for a Teilhaushalt":                           {[]printed{{2026, "plan", "1 11 12 2"}, {2026, "nachtrag-1", "11"}}, "TOEC E"},
		"the later of two copies":                             {[]printed{{2026, "plan", "G 1 2"}, {2026, "plan", "G 1 2"}}, "OOO CCC"},
		"a correction drops a unit":                           {[]printed{{2026, "plan", ten}, {2026, "plan", ten[:17]}}, "OOOOOOOOOO CCCCCCCCC"},
		"the whole before a later excerpt":                    {[]printed{{2026, "plan", "G 1 2"}, {2026, "plan", "G 1"}}, "CCC OO"},
		"a draft before its coverless excerpt":                {[]printed{{2026, "plan:draft", "G 1 2 3 4"}, {2026, "plan", "G 1"}}, "CCCCC OO"},
		"a whole plan of unknown state before the draft":      {[]printed{{2026, "plan", "G 1 2"}, {2026, "plan:draft", "G 1 2 3"}}, "CCC OOOO"},
		"volumes that were not read as one":                   {[]printed{{2026, "plan", "G 1"}, {2026, "plan", "1 2 3"}}, "CC OEE"},
		"excerpts that overlap a little":                      {[]printed{{2026, "plan", "1 2 3"}, {2026, "plan", "3 4 5 6"}}, "CCO CCCC"},
	} {
		for _, reversed := range []bool{false, true} {
			if got := standingsOf(t, c.files, reversed); got != c.want {
				t.Errorf("%s: got %s, want %s", name, got, c.want)
			}
		}
	}
}
