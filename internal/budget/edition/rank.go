// Package edition decides which of the documents that print a figure is preferred, and names values
// so that they can be told apart and compared across imports and editions.
package edition

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
)

// Source is one file's part in an edition.
type Source struct {
	Years    budget.Years
	Edition  budget.Edition
	Document string
	// Binding is the same for volumes that were read as one. They are then one source.
	Binding string
}

// IsAbschlussOf reports whether the source says what happened in a year, and is that year's own.
func (s Source) IsAbschlussOf(year int) bool {
	return s.Edition.Kind == budget.Jahresabschluss && distance(year, s.Years) == 0
}

// Topic is what editions of one body compete for.
type Topic struct {
	Scope budget.Scope `json:"scope"`
	// Enterprise is the name of the Eigenbetrieb or company, and empty for the body's own budget.
	Enterprise string           `json:"enterprise,omitempty"`
	Statement  budget.Statement `json:"statement"`
	Year       int              `json:"year,omitempty"`
	Phase      budget.Phase     `json:"phase"`
}

// Series is all that one file prints on one topic for one unit.
type Series struct {
	*File
	Topic
	// Unit is empty for the Gesamtplan. Above has the codes of the units that it lies in, the nearest first.
	Unit  string
	Above []string
}

// Standing says how a series counts among all that a body's documents print.
type Standing int

// The standings. They are stored by number.
const (
	// Counted is preferred, and so are its leaves.
	Counted Standing = iota
	// CountedAsTotal is preferred, but some of its parts are not. Its printed totals are the leaves.
	CountedAsTotal
	// CountedElsewhere is preferred, but has no leaves, since a total above it stands for it.
	CountedElsewhere
	// Outranked is not preferred.
	Outranked
)

// IsLeaf reports whether a cell of such a series is a leaf in a listing, given whether it is among its file's finest.
func (s Standing) IsLeaf(finest bool, closure budget.Closure, listing budget.Listing) bool {
	if s == CountedAsTotal {
		return closure&budget.PrintedTotal != 0
	}
	return s != CountedElsewhere && closure.IsLeaf(finest, listing)
}

// Rank gives each of a body's series its standing. Their order does not matter.
func Rank(series []Series) []Standing {
	sets := setsOf(series)
	byTopic := map[Topic][]*candidate{}
	candidates := make([]candidate, len(series))
	for i := range series {
		candidates[i] = candidate{&series[i], sets[series[i].File], Outranked}
		byTopic[series[i].Topic] = append(byTopic[series[i].Topic], &candidates[i])
	}
	for topic, candidates := range byTopic {
		holders := prefer(topic, candidates)
		// The measures of a unit are no part of those of the unit above.
		if topic.Statement != budget.Other && topic.Statement != budget.Investition {
			countOnce(candidates, holders)
		}
	}
	standings := make([]Standing, len(series))
	for i := range candidates {
		standings[i] = candidates[i].standing
	}
	return standings
}

type candidate struct {
	*Series
	set      *fileSet
	standing Standing
}

// prefer counts the preferred series of a topic, and gives the set that holds each unit.
//
// The best edition takes every unit, printed or not, so that a unit dropped since the draft does not return.
// Only a Nachtrag takes just the units it prints, and leaves the rest to the next best.
func prefer(topic Topic, candidates []*candidate) map[string]*fileSet {
	whole := map[*fileSet]bool{}
	for _, r := range candidates {
		whole[r.set] = whole[r.set] || r.Unit == "" && topic.Statement != budget.Other && topic.Statement != budget.Investition
	}
	slices.SortFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(compareEditions(topic.Year, a.set, b.set), trueFirst(whole[a.set], whole[b.set]), a.set.order-b.set.order)
	})
	holders, best := map[string]*fileSet{}, candidates[0].set
	for _, r := range candidates {
		if !sameEdition(r.set, best) {
			if best.edition.Kind != budget.Nachtrag {
				break
			}
			best = r.set
		}
		// A superseded file must not bring back a unit that its successor dropped. It counts only if it is the best set itself.
		if r.set != best && r.set.supersededBy != nil {
			continue
		}
		if holders[r.Unit] == nil {
			holders[r.Unit] = r.set
		}
		// Two volumes' other tables are different tables, whatever unit they share.
		if holder := holders[r.Unit]; holder == r.set || topic.Statement == budget.Other && sameEdition(holder, r.set) {
			r.standing = Counted
		}
	}
	return holders
}

// countOnce makes sure that all leaves under a preferred total come from the set that prints that total.
func countOnce(candidates []*candidate, holders map[string]*fileSet) {
	// An excerpt may lack a unit's parents, so take the longest chain that any file gives.
	above := map[string][]string{}
	for _, r := range candidates {
		if len(r.Above) > len(above[r.Unit]) {
			above[r.Unit] = r.Above
		}
	}
	topOf := func(unit string) string {
		if holders[""] != nil {
			return ""
		}
		for _, code := range above[unit] {
			if holders[code] != nil {
				unit = code
			}
		}
		return unit
	}
	broken := map[string]bool{}
	for _, r := range candidates {
		if top := topOf(r.Unit); (r.standing == Outranked || r.LacksVolume && top == "") && holders[top] == r.set {
			broken[top] = true
		}
	}
	for _, r := range candidates {
		switch top := topOf(r.Unit); {
		case r.standing == Outranked:
		case broken[top] && top == r.Unit:
			r.standing = CountedAsTotal
		case broken[top] || holders[top] != r.set:
			r.standing = CountedElsewhere
		}
	}
}

func sameEdition(a, b *fileSet) bool { return a.years == b.years && a.edition == b.edition }

// compareEditions puts the better one for a year first.
func compareEditions(year int, a, b *fileSet) int {
	return CompareSources(year, Source{Years: a.years, Edition: a.edition}, Source{Years: b.years, Edition: b.edition})
}

// CompareSources is negative if a's edition is preferred to b's for a year's figures.
func CompareSources(year int, a, b Source) int {
	return cmp.Or(
		cmp.Compare(distance(year, a.Years), distance(year, b.Years)),
		trueFirst(a.Edition.State != budget.Draft, b.Edition.State != budget.Draft),
		cmp.Compare(b.Years.First, a.Years.First),
		trueFirst(a.Edition.Kind == budget.Jahresabschluss, b.Edition.Kind == budget.Jahresabschluss),
		trueFirst(a.Edition.Kind == budget.Nachtrag, b.Edition.Kind == budget.Nachtrag),
		cmp.Compare(b.Edition.Number, a.Edition.Number),
		trueFirst(a.Edition.State == budget.Adopted, b.Edition.State == budget.Adopted),
		cmp.Compare(b.Years.Last, a.Years.Last),
	)
}

// distance is zero for a document's own years. For a figure without a year, the latest document is the nearest.
func distance(year int, own budget.Years) int {
	if year == 0 {
		return -own.Last
	}
	return max(own.First-year, year-own.Last, 0)
}

// trueFirst orders true before false.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
