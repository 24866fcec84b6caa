package mapping

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
)

const labelledNames = "../../../../shared/reference/product-names.csv"

// studied are the municipalities whose errors may be looked at to improve the method: every second one by number of names.
// The others show whether a change carries over.
var studied = []string{"Wuppertal", "Freiburg im Breisgau", "Wernigerode", "Lensahn"}

type labelled struct {
	Unit
	place, folded string
	want          Class
}

func loadLabelled(t *testing.T) []labelled {
	f, err := os.Open(labelledNames)
	if err != nil {
		t.Skip("needs the labelled names:", err)
	}
	defer f.Close()
	records, err := csv.NewReader(f).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var list []labelled
	for _, r := range records[1:] {
		cell := func(name string) string { return r[slices.Index(records[0], name)] }
		list = append(list, labelled{
			Unit{Land: cell("land"), Code: cell("local_code"), Name: cell("name"), ParentName: cell("local_parent_name"), Parent: budget.None},
			cell("place"), fold(cell("name")).text, Class{cell("bereich17"), cell("bund_gruppe")},
		})
	}
	return list
}

// without is the vocabulary less the learned stems that only this municipality could have taught,
// and less the table that was written after studying it.
func without(place string, list []labelled) vocabulary {
	learned := slices.DeleteFunc(keywordsIn("learned.txt"), func(k keyword) bool {
		return !slices.ContainsFunc(list, func(l labelled) bool {
			return l.place != place && strings.Contains(l.folded, k.stem) && (k.class.Bereich == l.want.Bereich || k.class == Class{}) &&
				(k.lands == nil || slices.Contains(k.lands, l.Land))
		})
	})
	if slices.Contains(studied, place) {
		return withFallback(append(learned, commonKeywords()...), keywordsIn("usage.txt"))
	}
	return withFallback(slices.Concat(learned, commonKeywords(), keywordsIn("everyday.txt")), keywordsIn("usage.txt"))
}

type score struct{ all, answered, mixed, right, groups, rightGroups int }

func (s *score) add(got, want Class) {
	if want.Bereich == "" {
		return
	}
	count := func(n *int, yes bool) {
		if yes {
			*n++
		}
	}
	s.all++
	count(&s.answered, got.Placed())
	count(&s.mixed, got.Bereich == Mixed)
	count(&s.right, got.Bereich == want.Bereich)
	count(&s.groups, got.Gruppe != "" && want.Gruppe != "")
	count(&s.rightGroups, got.Gruppe != "" && got.Gruppe == want.Gruppe)
}

func (s *score) shares() string {
	return fmt.Sprintf("%.1f %% of all, %.1f %% of those answered: %+v", percent(s.right, s.all), percent(s.right, s.answered), *s)
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// The bounds are what docs/measurements.md reports, rounded down, so that no change loses ground unseen.
func TestAccuracyWithEachMunicipalityLeftOut(t *testing.T) {
	list := loadLabelled(t)
	var places []string
	for _, l := range list {
		places = append(places, l.place)
	}
	for _, c := range []struct {
		name              string
		codes             bool
		ofAll, ofAnswered float64
	}{{"names alone", false, 85, 95}, {"with codes and parents", true, 99, 99}} {
		// The whole list is mapped at once, with nothing to tell its municipalities apart.
		units := make([]Unit, len(list))
		for i, l := range list {
			if units[i] = l.Unit; !c.codes {
				units[i].Code, units[i].ParentName = "", ""
			}
		}
		var total score
		halves := map[bool]*score{true: {}, false: {}}
		for _, place := range slices.Compact(slices.Clone(places)) {
			var own score
			for i, m := range without(place, list).mapUnits(units, nil) {
				if l := list[i]; l.place == place {
					own.add(m.Class, l.want)
					total.add(m.Class, l.want)
					halves[slices.Contains(studied, place)].add(m.Class, l.want)
				}
			}
			t.Logf("%s, %s: %+v", c.name, place, own)
		}
		var tuned score
		for i, m := range Map(units, nil) {
			tuned.add(m.Class, list[i].want)
		}
		t.Logf("%s, with nothing left out: %+v", c.name, tuned)
		ofAll, ofAnswered := percent(total.right, total.all), percent(total.right, total.answered)
		t.Logf("%s, the studied half: %s", c.name, halves[true].shares())
		t.Logf("%s, the other half: %s", c.name, halves[false].shares())
		t.Logf("%s: %s", c.name, total.shares())
		if ofAll < c.ofAll || ofAnswered < c.ofAnswered {
			t.Errorf("%s: want %v %% of all and %v %% of those answered", c.name, c.ofAll, c.ofAnswered)
		}
	}
}
