package meaning

import (
	"cmp"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/lexicon"
)

// clashShare, as a divisor, separates a heading that was missed here and there from a unit field that is the wrong one.
const clashShare = 5

// witnessUnits withholds the proof from tables whose unit lacks evidence, and tells what their headings were taken for.
// Where many tables clash, the first of each clash is no more certain than the others.
func witnessUnits(drafts []*draft) []heading.Table {
	var tables []heading.Table
	first := map[seat]*draft{}
	var contested []*draft
	units, unnamed := 0, false
	for _, d := range drafts {
		if d.statement == budget.Other || d.kameral {
			continue
		}
		t := heading.Table{Form: d.rows[0].region.form, Kind: fmt.Sprint(d.part.index, d.statement, d.measure), Path: d.path, Passed: make([]heading.Entry, len(d.passed))}
		for i := range d.passed {
			t.Passed[i] = d.passed[i].entry()
		}
		if d.unit != nil && d.unit.uncoded {
			d.doubt, t.Clashes = cmp.Or(d.doubt, "its heading has a name, but no code"), true
		}
		if d.statement == budget.Investition && d.unit == nil && unnamed {
			d.doubt = cmp.Or(d.doubt, "it follows a Teilplan whose unit no heading names")
		}
		if d.statement != budget.Investition {
			unnamed = d.unit == nil && (d.title.Extent == lexicon.Partial || first[d.seat()] != nil)
			earlier := first[d.seat()]
			switch units++; {
			case d.unit == nil && d.title.Extent == lexicon.Partial:
				t.Clashes = true
			case earlier == nil:
				first[d.seat()] = d
			case d.rivals(earlier):
				t.Clashes, contested = true, append(contested, earlier)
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
	return tables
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
