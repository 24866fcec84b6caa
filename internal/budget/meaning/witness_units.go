package meaning

import (
	"cmp"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// clashShare, as a divisor, separates a heading that was missed here and there from a unit field that is the wrong one.
const clashShare = 5

// witnessUnits withholds the proof from tables whose unit lacks evidence, and tells what their headings were taken for.
// Where many tables clash, the first of each clash is no more certain than the others.
func witnessUnits(drafts []*draft) []heading.Table {
	var tables []heading.Table
	first := map[tableKey]*draft{}
	var contested, repeats []*draft
	units, unnamed := 0, false
	feet, owning := footHeights(drafts), ownerFields(drafts)
	for _, d := range drafts {
		if d.kameral && d.unit == nil && d.title.Extent != lexicon.Whole && slices.ContainsFunc(d.rows, func(r *row) bool { return len(r.account) > 3 }) {
			d.doubt = cmp.Or(d.doubt, "it has Haushaltsstellen, but no heading names their Unterabschnitt")
		}
		if d.statement == budget.Other || d.kameral {
			continue
		}
		t := heading.Table{Form: d.rows[0].region.form, Kind: fmt.Sprint(d.part.index, d.statement, d.measure), Path: d.path, Passed: make([]heading.Entry, len(d.passed))}
		for i := range d.passed {
			t.Passed[i] = d.passed[i].entry()
		}
		if d.unit != nil && (d.footNamesOther() || d.unit.by.place != inFoot && d.unit.by.page != d.rows[0].page && feet[d.unit.by.box.Y1]) {
			d.doubt, t.Clashes = cmp.Or(d.doubt, "the foot of its page seems to name another unit"), true
		}
		if d.unit != nil && d.unit.level.MayOwn() && !d.unit.by.titled && owning[d.unit.by.field] > 0 {
			d.doubt, t.Clashes = cmp.Or(d.doubt, "its level elsewhere only names who runs a unit, so the unit's own heading was probably missed"), true
		}
		if d.unit != nil && d.unit.uncoded {
			d.doubt, t.Clashes = cmp.Or(d.doubt, "its heading has a name, but no code"), true
		}
		if d.statement == budget.Investition && d.unit == nil && unnamed {
			d.doubt = cmp.Or(d.doubt, "it follows a Teilplan whose unit no heading names")
		}
		if d.statement != budget.Investition {
			unnamed = d.unit == nil && (d.title.Extent == lexicon.Partial || first[d.tableKey()] != nil)
			earlier := first[d.tableKey()]
			switch units++; {
			case d.unit == nil && d.title.Extent == lexicon.Partial:
				t.Clashes = true
			case earlier == nil:
				first[d.tableKey()] = d
			case d.rivals(earlier):
				t.Clashes, contested = true, append(contested, earlier)
			case d.unit != nil && d.title.fresh && !d.title.continued && d.rows[0].label == earlier.rows[0].label:
				repeats = append(repeats, d)
			}
		}
		tables = append(tables, t)
	}
	if len(contested) > 1 && len(contested)*clashShare >= units {
		doubted := map[*unit]bool{}
		for _, d := range contested {
			doubted[d.unit] = true
			if d.unit != nil || d.title.Extent != lexicon.Whole {
				d.doubt = cmp.Or(d.doubt, manyClashes)
			}
		}
		for _, d := range drafts {
			if d.unit != nil && doubted[d.unit] && d.statement != budget.Other {
				d.doubt = cmp.Or(d.doubt, manyClashes)
			}
		}
	}
	// A unit with a single child has that child's amounts. A second print of a table is meant only where it is a habit.
	for _, d := range repeats {
		if len(repeats)*clashShare < len(first) {
			d.doubt = cmp.Or(d.doubt, "it repeats a table of its unit, which few others do, so the heading of a unit with the same amounts may have been missed")
		}
	}
	doubtWeakUnits(drafts, tables)
	doubtOrphanMeasures(drafts)
	return tables
}

// doubtWeakUnits doubts the units that are unlike the document's others: a code without a level where many tables
// have no unit, and a level that elsewhere only leads to those below it.
func doubtWeakUnits(drafts []*draft, tables []heading.Table) {
	clashes := 0
	for _, t := range tables {
		if t.Clashes {
			clashes++
		}
	}
	type level struct {
		part *part
		name string
	}
	printing, leading := map[*unit]bool{}, map[*unit]bool{}
	// unshared is a unit's spending less that of the nearest units below it.
	unshared := map[*unit]amount.Cents{}
	for _, d := range drafts {
		if d.unit != nil && d.statement == budget.Ergebnis {
			printing[d.unit] = true
			for u := d.unit.parent; u != nil; u = u.parent {
				leading[u] = true
			}
		}
	}
	for _, d := range drafts {
		if d.unit == nil || d.statement != budget.Ergebnis {
			continue
		}
		spent, _ := d.spending()
		above := d.unit.parent
		for above != nil && !printing[above] {
			above = above.parent
		}
		unshared[d.unit], unshared[above] = unshared[d.unit]+spent, unshared[above]-spent
	}
	// balance counts the units of a level that only lead, less those that have a table.
	balance := map[level]int{}
	for u := range leading {
		if !printing[u] {
			balance[level{u.part, u.level.Name}]++
		}
	}
	for u := range printing {
		balance[level{u.part, u.level.Name}]--
	}
	for _, d := range drafts {
		switch u := d.unit; {
		case u == nil || d.kameral || d.statement == budget.Other:
		case clashes > 1 && clashes*clashShare >= len(tables) && (u.level.Name == "" || u.by.page != d.rows[0].page && !d.besideUnit):
			d.doubt = cmp.Or(d.doubt, manyClashes)
		case u.level.Name != "" && printing[u] && (!leading[u] || unshared[u] < -1000*amount.Euro) && balance[level{u.part, u.level.Name}] > 0:
			d.doubt = cmp.Or(d.doubt, "other units of its level have no table, so the heading of a unit below it was probably missed")
		}
	}
}

// doubtOrphanMeasures doubts the measures without a unit in a list that names the units of its others.
func doubtOrphanMeasures(drafts []*draft) {
	named := map[*layout]bool{}
	for _, d := range drafts {
		if d.measure != "" && d.unit != nil && d.unit.by.place == amongRows {
			named[d.layout] = true
		}
	}
	for _, d := range drafts {
		if d.measure != "" && d.unit == nil && named[d.layout] {
			d.doubt = cmp.Or(d.doubt, "other measures of its list have a unit, so the heading of its own was probably missed")
		}
	}
}

// ownerFields counts for each field how often it stands before a table without leading to its unit, less how often it does.
func ownerFields(drafts []*draft) map[heading.Field]int {
	balance := map[heading.Field]int{}
	for _, d := range drafts {
		counted := map[heading.Field]bool{}
		for _, h := range slices.Backward(d.passed) {
			if !h.level.MayOwn() || counted[h.field] || d.unit == nil || h.page != d.rows[0].page {
				continue
			}
			if counted[h.field] = true; slices.ContainsFunc(d.path, func(e heading.Entry) bool { return e.Level == h.level }) {
				balance[h.field]--
			} else {
				balance[h.field]++
			}
		}
	}
	return balance
}

// footHeights says where on a page feet name units. A heading that stands there speaks of the tables above it.
func footHeights(drafts []*draft) map[page.Coord]bool {
	heights := map[page.Coord]bool{}
	for _, d := range drafts {
		for _, h := range d.passed {
			if h.place == inFoot && h.level.Name != "" {
				heights[h.box.Y1] = true
			}
		}
	}
	return heights
}

// footNamesOther reports whether the foot of a table's page names a unit that is neither its own nor above it, while no heading does.
func (d *draft) footNamesOther() bool {
	return (d.unit.by.page != d.rows[0].page || d.unit.by.place == inFoot) && slices.ContainsFunc(d.passed, func(h mention) bool {
		return h.place == inFoot && h.page == d.rows[0].page && h.level.Name != "" && (!h.level.MayOwn() || d.unit.by.place == inFoot && d.unit.by.page != h.page) && h.level.Rank != lexicon.MeasureRank &&
			!slices.ContainsFunc(d.path, func(e heading.Entry) bool { return e.Code == h.code })
	})
}

const manyClashes = "many tables seem to share their unit with another, so the headings were misread; see `beleg layout`"

// rivals reports whether a table states a total that an earlier one of its unit states too, with other amounts or for no reason.
func (d *draft) rivals(earlier *draft) bool {
	same, other := 0, 0
	for _, r := range d.rows {
		at := slices.IndexFunc(earlier.rows, func(o *row) bool { return o.concept == r.concept && o.parent == nil })
		if at < 0 || r.parent != nil || r.concept.Concept == "" {
			continue
		}
		for i, c := range d.columns {
			j := slices.IndexFunc(earlier.columns, func(o budget.Column) bool { return o.Year == c.Year && o.Phase == c.Phase })
			if j < 0 || r.effect(i) == 0 && earlier.rows[at].effect(j) == 0 {
				continue
			}
			if (r.effect(i) - earlier.rows[at].effect(j)).Abs() <= r.values[i].step+earlier.rows[at].values[j].step {
				same++
			} else {
				other++
			}
		}
	}
	return other > same || same > 0 && d.unit != nil && len(d.rows) == len(earlier.rows)
}
