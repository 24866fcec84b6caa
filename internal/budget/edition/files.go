package edition

import (
	"cmp"
	"maps"
	"slices"

	"beleg/internal/budget"
)

// File is what one document holds of one owner's plans.
type File struct {
	Source
	Scope      budget.Scope
	Enterprise string
	// Arrival is higher for a document that came later.
	Arrival int64
	// Size counts its plans' amounts, and the leaves twice: a copy that lacks some units loses most of its leaves to the totals above them.
	// It may be left zero where a body has no two files of the same years and kind.
	Size int
	// LacksVolume says that some of its leaves lie in a volume that is held, withdrawn, or now read with other files.
	LacksVolume bool
}

const (
	// fullPercent of the largest file's size separates a corrected copy, which may lack a few rows, from an excerpt.
	fullPercent = 90
	// coverlessPercent of a draft's size separates an excerpt of it, whose state is not known, from a plan that prints less detail.
	coverlessPercent = 50
)

// editionKey is the same for files that may print the same figures.
type editionKey struct {
	years      budget.Years
	edition    budget.Edition
	scope      budget.Scope
	enterprise string
}

// fileSet is a file, or volumes that were read as one.
type fileSet struct {
	editionKey
	documents   []string
	arrival     int64
	size        int
	lacksVolume bool
	// order is the set's position among those of its edition, the best first. full says that it is no excerpt of the largest.
	order int
	full  bool
	// supersededBy is set where better sets print most of the same: the set is then an older version or an excerpt.
	supersededBy *fileSet
	series       map[seriesKey]bool
}

type seriesKey struct {
	Topic
	unit string
}

func setsOf(series []Series) map[*File]*fileSet {
	type name struct {
		editionKey
		file string
	}
	byName, byFile := map[name]*fileSet{}, map[*File]*fileSet{}
	for _, s := range series {
		if byFile[s.File] == nil {
			n := name{editionKey{s.Years, s.Edition, s.File.Scope, s.File.Enterprise}, cmp.Or(s.Binding, s.Document)}
			if byName[n] == nil {
				byName[n] = &fileSet{editionKey: n.editionKey, lacksVolume: s.LacksVolume, series: map[seriesKey]bool{}}
			}
			set := byName[n]
			set.documents, set.arrival, set.size = append(set.documents, s.Document), max(set.arrival, s.Arrival), set.size+s.Size
			byFile[s.File] = set
		}
		if s.Statement != budget.Other {
			byFile[s.File].series[seriesKey{s.Topic, s.Unit}] = true
		}
	}
	for _, sets := range groupByEdition(slices.Collect(maps.Values(byName))) {
		orderSets(sets)
	}
	return byFile
}

// groupByEdition groups sets by edition. An excerpt that has lost its draft's cover must not outrank the draft.
func groupByEdition(sets []*fileSet) map[editionKey][]*fileSet {
	drafts, byEdition := map[editionKey]int{}, map[editionKey][]*fileSet{}
	for _, set := range sets {
		if set.edition.State == budget.Draft {
			drafts[set.editionKey] = max(drafts[set.editionKey], set.size)
		}
	}
	for _, set := range sets {
		draft := set.editionKey
		if draft.edition.State = budget.Draft; set.edition.State == budget.Unknown && 100*set.size < coverlessPercent*drafts[draft] {
			set.editionKey = draft
		}
		byEdition[set.editionKey] = append(byEdition[set.editionKey], set)
	}
	return byEdition
}

// orderSets puts the full sets first, the newest before the others, and then the rest by size.
func orderSets(sets []*fileSet) {
	largest := slices.MaxFunc(sets, func(a, b *fileSet) int { return a.size - b.size }).size
	rank := func(set *fileSet) int {
		if set.full = 100*set.size >= fullPercent*largest; set.full {
			return largest
		}
		return set.size
	}
	slices.SortFunc(sets, func(a, b *fileSet) int {
		return cmp.Or(rank(b)-rank(a), trueFirst(!a.lacksVolume, !b.lacksVolume), cmp.Compare(b.arrival, a.arrival))
	})
	for i, set := range sets {
		set.order = i
		most, printed := 0, map[seriesKey]bool{}
		var by *fileSet
		for _, better := range sets[:i] {
			shared := 0
			for s := range set.series {
				if better.series[s] && better.supersededBy == nil {
					shared, printed[s] = shared+1, true
				}
			}
			if shared > most {
				most, by = shared, better
			}
		}
		if 2*len(printed) > len(set.series) {
			set.supersededBy = by
		}
	}
}

// Supersession says that some files count in place of others of the same edition.
type Supersession struct {
	// Winners and Losers are the sha256 of a file, or of volumes that were read as one.
	Winners, Losers []string
	// Fuller is set where the losers are an excerpt. Otherwise the winners came later.
	Fuller bool
}

// Supersessions lists the older versions and excerpts among a body's files.
func Supersessions(series []Series) (list []Supersession) {
	sorted := func(set *fileSet) []string { return slices.Compact(slices.Sorted(slices.Values(set.documents))) }
	for _, set := range setsOf(series) {
		if by := set.supersededBy; by != nil {
			list = append(list, Supersession{sorted(by), sorted(set), !set.full && set.size < by.size})
		}
	}
	order := func(a, b Supersession) int {
		return cmp.Or(slices.Compare(a.Losers, b.Losers), slices.Compare(a.Winners, b.Winners), trueFirst(a.Fuller, b.Fuller))
	}
	slices.SortFunc(list, order)
	return slices.CompactFunc(list, func(a, b Supersession) bool {
		return slices.Equal(a.Losers, b.Losers) && slices.Equal(a.Winners, b.Winners)
	})
}
