package edition

import (
	"cmp"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// OpenTotal is income or spending whose listed leaves do not come to a printed total.
type OpenTotal struct {
	Topic
	Direction budget.Direction `json:"direction"`
	// Leaves is what they add up to, and Missing what that lacks.
	Leaves  amount.Cents `json:"leaves"`
	Missing amount.Cents `json:"missing"`
	// NoGesamtplan says that no total of the whole is preferred, so that even more may be missing.
	NoGesamtplan bool `json:"no_gesamtplan"`
}

// Tally sets a body's listed leaves against its printed totals. The zero value is ready for use.
type Tally struct{ sides map[side]*sums }

type side struct {
	Topic
	direction budget.Direction
}

type sums struct {
	printed, totalStep, listed, unlisted amount.Cents
	rounding                             amount.Rounding
	hasTotal, whole                      bool
}

func (t *Tally) of(topic Topic, direction budget.Direction) *sums {
	if t.sides == nil {
		t.sides = map[side]*sums{}
	}
	key := side{topic, direction}
	if t.sides[key] == nil {
		t.sides[key] = &sums{}
	}
	return t.sides[key]
}

// Add takes a preferred value. Step is the value of its last printed digit.
func (t *Tally) Add(topic Topic, v *budget.Value, step amount.Cents, isTotal, listed bool) {
	if v.Direction != budget.In && v.Direction != budget.Out {
		return
	}
	s := t.of(topic, v.Direction)
	if s.whole = s.whole || v.Unit == ""; isTotal {
		s.printed, s.totalStep, s.hasTotal = s.printed+v.Amount, s.totalStep+step, true
	}
	if v.Leaf && listed {
		s.listed += v.Amount
		s.rounding.Add(v.Amount, step)
	} else if v.Leaf {
		s.unlisted += v.Amount
	}
}

// Open lists the totals that rounding does not close, in order.
func (t *Tally) Open() (open []OpenTotal) {
	for _, key := range slices.SortedFunc(maps.Keys(t.sides), compareSides) {
		s := t.sides[key]
		o := OpenTotal{Topic: key.Topic, Direction: key.direction, Leaves: s.listed, Missing: s.unlisted}
		if s.hasTotal {
			o.Missing = s.printed - s.listed
		}
		if s.unlisted == 0 && o.Missing.Abs() <= s.rounding.Tolerance(s.totalStep) {
			o.Missing = 0
		}
		o.NoGesamtplan = !s.whole && key.Phase.IsYearly() && key.Statement != budget.Investition && s.listed+o.Missing != 0
		if o.Missing != 0 || o.NoGesamtplan {
			open = append(open, o)
		}
	}
	return open
}

func compareSides(a, b side) int {
	return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Enterprise, b.Enterprise), cmp.Compare(a.Statement, b.Statement),
		a.Year-b.Year, cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.direction, b.direction))
}
