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

// contest is the files that may print the same figures.
type contest struct {
	years      budget.Years
	edition    budget.Edition
	scope      budget.Scope
	enterprise string
}

// fileSet is a file, or volumes that were read as one.
type fileSet struct {
	contest
	documents   []string
	arrival     int64
	size        int
	lacksVolume bool
	// place orders the sets of a contest, and full says that the set is no excerpt of the largest.
	place int
	full  bool
	// supersededBy is set where better sets print most of the same: the set is then an older version or an excerpt.
	supersededBy *fileSet
	seats        map[seat]bool
}

type seat struct {
	Topic
	unit string
}

func setsOf(series []Series) map[*File]*fileSet {
	type name struct {
		contest
		file string
	}
	byName, byFile := map[name]*fileSet{}, map[*File]*fileSet{}
	for _, s := range series {
		if byFile[s.File] == nil {
			n := name{contest{s.Years, s.Edition, s.File.Scope, s.File.Enterprise}, cmp.Or(s.Binding, s.Document)}
			if byName[n] == nil {
				byName[n] = &fileSet{contest: n.contest, lacksVolume: s.LacksVolume, seats: map[seat]bool{}}
			}
			set := byName[n]
			set.documents, set.arrival, set.size = append(set.documents, s.Document), max(set.arrival, s.Arrival), set.size+s.Size
			byFile[s.File] = set
		}
		if s.Statement != budget.Other {
			byFile[s.File].seats[seat{s.Topic, s.Unit}] = true
		}
	}
	for _, sets := range contestsOf(slices.Collect(maps.Values(byName))) {
		place(sets)
	}
	return byFile
}

// contestsOf groups sets by edition. An excerpt that has lost its draft's cover must not outrank the draft.
func contestsOf(sets []*fileSet) map[contest][]*fileSet {
	drafts, contests := map[contest]int{}, map[contest][]*fileSet{}
	for _, set := range sets {
		if set.edition.State == budget.Draft {
			drafts[set.contest] = max(drafts[set.contest], set.size)
		}
	}
	for _, set := range sets {
		draft := set.contest
		if draft.edition.State = budget.Draft; set.edition.State == budget.Unknown && 100*set.size < coverlessPercent*drafts[draft] {
			set.contest = draft
		}
		contests[set.contest] = append(contests[set.contest], set)
	}
	return contests
}

// place puts the full sets first, the newest before the others, and then the rest by size.
func place(sets []*fileSet) {
	largest := slices.MaxFunc(sets, func(a, b *fileSet) int { return a.size - b.size }).size
	rank := func(set *fileSet) int {
		if set.full = 100*set.size >= fullPercent*largest; set.full {
			return largest
		}
		return set.size
	}
	slices.SortFunc(sets, func(a, b *fileSet) int {
		return cmp.Or(rank(b)-rank(a), first(!a.lacksVolume, !b.lacksVolume), cmp.Compare(b.arrival, a.arrival))
	})
	for i, set := range sets {
		set.place = i
		most, printed := 0, map[seat]bool{}
		var by *fileSet
		for _, better := range sets[:i] {
			shared := 0
			for s := range set.seats {
				if better.seats[s] && better.supersededBy == nil {
					shared, printed[s] = shared+1, true
				}
			}
			if shared > most {
				most, by = shared, better
			}
		}
		if 2*len(printed) > len(set.seats) {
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
		return cmp.Or(slices.Compare(a.Losers, b.Losers), slices.Compare(a.Winners, b.Winners), first(a.Fuller, b.Fuller))
	}
	slices.SortFunc(list, order)
	return slices.CompactFunc(list, func(a, b Supersession) bool {
		return slices.Equal(a.Losers, b.Losers) && slices.Equal(a.Winners, b.Winners)
	})
}
