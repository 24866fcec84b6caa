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
	Years   budget.Years
	Edition budget.Edition
	// Document orders the volumes of one edition. Their sha256 does so whichever was imported first.
	Document string
	// Binding is the same for volumes that were read as one. They are then one source.
	Binding string
}

func (s Source) file() string { return cmp.Or(s.Binding, s.Document) }

// Topic is what editions of one body compete for.
type Topic struct {
	Scope budget.Scope
	// Enterprise is the name of the Eigenbetrieb or company, and empty for the body's own budget.
	Enterprise string
	Statement  budget.Statement
	Year       int
	Phase      budget.Phase
}

// Series is all that one source prints on one topic for one unit.
type Series struct {
	Source
	Topic
	Unit string
}

// Prefer says for each of a body's series whether it is preferred. The order of series does not matter.
//
// For each topic the best edition takes every unit, printed or not, so that a unit dropped since the
// draft does not return. Only a Nachtrag takes just the units it prints, and leaves the rest to the next best.
// Within an edition a unit goes to the first volume that prints it.
func Prefer(series []Series) []bool {
	byTopic := map[Topic][]int{}
	for i := range series {
		byTopic[series[i].Topic] = append(byTopic[series[i].Topic], i)
	}
	preferred := make([]bool, len(series))
	for topic, rivals := range byTopic {
		slices.SortFunc(rivals, func(a, b int) int { return compare(topic.Year, series[a].Source, series[b].Source) })
		holders := map[string]Source{}
		current := series[rivals[0]].Source
		for _, i := range rivals {
			s := &series[i]
			if !sameEdition(s.Source, current) && current.Edition.Kind != budget.Nachtrag {
				break
			}
			current = s.Source
			holder, taken := holders[s.Unit]
			if !taken {
				holder, holders[s.Unit] = current, current
			}
			// Two volumes' other tables are different tables, whatever unit they share.
			preferred[i] = holder.file() == current.file() && sameEdition(holder, current) || topic.Statement == budget.Other && sameEdition(holder, current)
		}
	}
	return preferred
}

func sameEdition(a, b Source) bool { return a.Years == b.Years && a.Edition == b.Edition }

// compare puts the better source for a year first.
func compare(year int, a, b Source) int {
	return cmp.Or(
		cmp.Compare(distance(year, a.Years), distance(year, b.Years)),
		first(a.Edition.State != budget.Draft, b.Edition.State != budget.Draft),
		cmp.Compare(b.Years.First, a.Years.First),
		first(a.Edition.Kind == budget.Jahresabschluss, b.Edition.Kind == budget.Jahresabschluss),
		first(a.Edition.Kind == budget.Nachtrag, b.Edition.Kind == budget.Nachtrag),
		cmp.Compare(b.Edition.Number, a.Edition.Number),
		first(a.Edition.State == budget.Adopted, b.Edition.State == budget.Adopted),
		cmp.Compare(b.Years.Last, a.Years.Last),
		first(a.Binding != "", b.Binding != ""),
		cmp.Compare(a.file(), b.file()),
	)
}

// distance is zero for a document's own years. For a figure without a year, the latest document is the nearest.
func distance(year int, own budget.Years) int {
	if year == 0 {
		return -own.Last
	}
	return max(own.First-year, year-own.Last, 0)
}

// first orders true before false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
