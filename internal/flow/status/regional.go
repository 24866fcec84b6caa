package status

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
)

// Count is some Gemeinden with their residents.
type Count struct {
	Municipalities int `json:"municipalities"`
	Residents      int `json:"residents"`
}

func (c Count) plus(b register.Body) Count {
	return Count{c.Municipalities + 1, c.Residents + b.Population}
}

// Region counts an area's Gemeinden, in all and by state.
type Region struct {
	register.Area
	Count
	States map[State]Count `json:"states"`
}

func newRegion(area register.Area) Region {
	r := Region{Area: area, States: map[State]Count{}}
	for _, state := range States {
		r.States[state] = Count{}
	}
	return r
}

func (r *Region) add(b register.Body, state State) {
	r.Count, r.States[state] = r.plus(b), r.States[state].plus(b)
}

// Covered counts the Gemeinden that have a whole budget.
func (r Region) Covered() Count { return r.States[Imported] }

// Share is the percentage of its residents whose Gemeinde has a whole budget, rounded down.
func (r Region) Share() int {
	return int(100 * int64(r.Covered().Residents) / int64(max(r.Residents, 1)))
}

// IsUntouched reports whether none of its Gemeinden has a budget or a source.
func (r Region) IsUntouched() bool { return r.States[NoSource].Municipalities == r.Municipalities }

// Municipality is a Gemeinde in one year.
type Municipality struct {
	Name      string `json:"name"`
	AGS       string `json:"ags"`
	Residents int    `json:"residents"`
	State     State  `json:"state"`
	Why       string `json:"why,omitempty"`
}

// Regional says who in an area has a budget for a year. No list is nil.
type Regional struct {
	Year  int    `json:"year"`
	Total Region `json:"total"`
	// Regions are Germany's Länder or a Land's Kreise.
	Regions []Region `json:"regions"`
	// Municipalities is empty within a [Status].
	Municipalities []Municipality `json:"municipalities"`
	// PartlyRead is of all years.
	PartlyRead []Family `json:"partly_read"`
}

// Page keeps at most limit municipalities and families, from offset on, and limit documents of each family.
func (r Regional) Page(limit, offset int) Regional {
	r.Municipalities, r.PartlyRead = page(r.Municipalities, limit, offset), slices.Clone(page(r.PartlyRead, limit, offset))
	for i, f := range r.PartlyRead {
		r.PartlyRead[i].Documents = page(f.Documents, limit, 0)
	}
	return r
}

// Where chooses an area by names or keys, and a year. The year 0 is the one that most municipalities have a budget for.
type Where struct {
	Land, Kreis string
	Year        int
}

// Regional counts and lists the Gemeinden of an area.
func (d *Data) Regional(ctx context.Context, where Where) (Regional, error) {
	inv, err := store.Get(ctx, d.db, func(tx Tx) (inventory, error) { return d.takeInventory(ctx, tx) })
	if err != nil {
		return Regional{}, err
	}
	area, err := inv.index.Area(where.Land, where.Kreis)
	if err != nil {
		return Regional{}, err
	}
	return inv.regional(area, where.Year, true), nil
}

func (inv inventory) regional(area register.Area, year int, listed bool) Regional {
	if year == 0 {
		year = inv.commonYear()
	}
	r := Regional{year, newRegion(area), []Region{}, []Municipality{}, inv.families(area)}
	standings := inv.standingsIn(year)
	for _, b := range inv.index.Bodies() {
		if b.Level != register.Gemeinde || !area.Has(b.ARS) {
			continue
		}
		s := cmp.Or(standings[b.AGS], standing{state: NoSource})
		if r.Total.add(b, s.state); listed {
			r.Municipalities = append(r.Municipalities, Municipality{b.Name, b.AGS, b.Population, s.state, s.why})
		}
		if area.IsKreis() {
			continue
		}
		if len(r.Regions) == 0 || !r.Regions[len(r.Regions)-1].Has(b.ARS) {
			r.Regions = append(r.Regions, newRegion(inv.index.Within(area, b)))
		}
		r.Regions[len(r.Regions)-1].add(b, s.state)
	}
	return r
}

// commonYear is the latest of the years that most bodies have a budget for, or this one.
func (inv inventory) commonYear() int {
	type bodyYear struct {
		body string
		year int
	}
	seen, bodies := make(map[bodyYear]bool, len(inv.covered)), map[int]int{}
	for _, c := range inv.covered {
		for year := c.Years.First; c.IsPlan && year != 0 && year <= max(c.Years.First, c.Years.Last); year++ {
			if key := (bodyYear{c.Body.Key, year}); !seen[key] {
				seen[key] = true
				bodies[year]++
			}
		}
	}
	if len(bodies) == 0 {
		return inv.thisYear
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(bodies)), func(a, b int) int { return cmp.Or(cmp.Compare(bodies[a], bodies[b]), cmp.Compare(a, b)) })
}
