package edition

import (
	"fmt"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

func TestTallyNamesWhatRoundingDoesNotExplain(t *testing.T) {
	topic := Topic{Statement: budget.Ergebnis, Year: 2026, Phase: budget.Budget}
	for name, c := range map[string]struct {
		total, listed, unlisted amount.Cents
		want                    string
	}{
		"closed":                  {200, 100, 0, "[]"},
		"rounded":                 {201, 100, 0, "[]"},
		"a row was never read":    {203, 100, 0, "[3.00]"},
		"a leaf is left out":      {201, 100, 1, "[1.00]"},
		"the total is misprinted": {150, 100, 0, "[-50.00]"},
		"no total is marked":      {0, 100, 40, "[40.00]"},
	} {
		var tally Tally
		add := func(euros amount.Cents, leaf, listed bool) {
			tally.Add(topic, &budget.Value{Direction: budget.Out, Amount: euros * amount.Euro, Leaf: leaf}, amount.Euro, !leaf && euros != 0, listed)
		}
		add(c.total, false, true)
		add(c.listed, true, true)
		add(c.listed, true, true)
		add(c.unlisted, true, false)
		var missing []amount.Cents
		for _, o := range tally.Open() {
			missing = append(missing, o.Missing)
		}
		if got := fmt.Sprint(missing); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
