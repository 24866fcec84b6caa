package sums_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"beleg/internal/budget/sums"
	"beleg/internal/paper/amount"
)

// inEuros makes rows of whole euros. A zero is a blank cell.
func inEuros(table [][]int) []sums.Row {
	rows := make([]sums.Row, len(table))
	for i, euros := range table {
		rows[i] = make(sums.Row, len(euros))
		for j, n := range euros {
			if n != 0 {
				rows[i][j] = sums.Amount{Cents: amount.Cents(n) * amount.Euro, Step: amount.Euro}
			}
		}
	}
	return rows
}

// formulas writes sums as "2=+0+1 5=+2-4".
func formulas(found []sums.Sum) string {
	var b strings.Builder
	for _, sum := range found {
		fmt.Fprintf(&b, " %d=", sum.Row)
		for _, term := range sum.Terms {
			fmt.Fprintf(&b, "%s%d", map[int8]string{1: "+", -1: "-"}[term.Sign], term.Row)
		}
	}
	return strings.TrimSpace(b.String())
}

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		table [][]int
		want  string
	}{
		"a total":                    {[][]int{{100, 250}, {730, 410}, {830, 660}}, "2=+0+1"},
		"a total above its terms":    {[][]int{{830, 660}, {100, 250}, {730, 410}}, "0=+1+2"},
		"a result of two totals":     {[][]int{{100, 250}, {730, 410}, {830, 660}, {90, 170}, {320, 60}, {410, 230}, {420, 430}}, "2=+0+1 5=+3+4 6=+2-5"},
		"a surplus that is negative": {[][]int{{900, 750}, {730, 410}, {-170, -340}}, "2=-0+1"},
		"a memo line":                {[][]int{{100, 250}, {35, 70}, {730, 410}, {830, 660}}, "3=+0+2"},
		"a row of zeros":             {[][]int{{100, 250}, {0, 0}, {730, 410}, {830, 660}}, "3=+0+2"},
		"rounding":                   {[][]int{{100, 250}, {730, 410}, {831, 659}}, "2=+0+1"},
		"more than rounding":         {[][]int{{100, 250}, {730, 410}, {835, 655}}, ""},
		"one misprint in four":       {[][]int{{100, 250, 310, 120}, {730, 410, 150, 640}, {830, 660, 460, 670}}, "2=+0+1"},
		"one misprint in two":        {[][]int{{100, 250}, {730, 410}, {830, 600}}, ""},
		"one equal amount":           {[][]int{{500}, {500}}, ""},
		"only zeros":                 {[][]int{{0, 0}, {0, 0}, {0, 0}}, ""},
		"no rows":                    {nil, ""},
	} {
		if got := formulas(sums.Find(inEuros(c.table))); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func randomTable(random *rand.Rand, rows, columns int) [][]int {
	table := make([][]int, rows)
	for i := range table {
		for range columns {
			table[i] = append(table[i], 100*(1+random.IntN(5000)))
		}
	}
	return table
}

func TestChanceConvincesOfNoSum(t *testing.T) {
	for seed := range uint64(100) {
		for _, sum := range sums.Find(inEuros(randomTable(rand.New(rand.NewPCG(seed, 0)), 20, 2))) {
			if sum.Evidence >= sums.Convincing {
				t.Errorf("seed %d: %+v", seed, sum)
			}
		}
	}
}

func TestATotalIsFoundWhateverItsAmounts(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		table := randomTable(random, 2+random.IntN(15), 3)
		total, want := make([]int, 3), fmt.Sprint(len(table), "=")
		for i, row := range table {
			want += fmt.Sprint("+", i)
			for j := range row {
				total[j] += row[j]
			}
		}
		if found := sums.Find(inEuros(append(table, total))); formulas(found) != want || found[0].Evidence < sums.Convincing {
			t.Errorf("seed %d: %+v, want %s", seed, found, want)
		}
	}
}
