package guard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// examplesShown is how many changes stand for each kind.
const examplesShown = 3

// Difference counts the values that differ in one respect between two readings. A value may count in several.
type Difference struct {
	// Kind is "unit", "amount", "year", "phase", "statement", "scope", "status", "row", "lost" or "added".
	Kind   string `json:"kind"`
	Values int    `json:"values"`
	// Verified counts those among them that were verified before.
	Verified int       `json:"verified"`
	Examples []Example `json:"examples"`
}

// Example is one changed value, as it is afterwards or was before its loss.
type Example struct {
	Page   int          `json:"page"`
	Label  string       `json:"label"`
	Amount amount.Cents `json:"amount"`
	Before string       `json:"before"`
	After  string       `json:"after"`
}

// differenceKinds are the ways in which a value can differ between two readings, the gravest first.
var differenceKinds = []struct {
	kind string
	of   func(*Figure) string
}{
	{"unit", func(f *Figure) string { return f.Unit }},
	{"amount", func(f *Figure) string { return f.Amount.String() }},
	{"year", func(f *Figure) string { return strconv.Itoa(f.Year) }},
	{"phase", func(f *Figure) string { return string(f.Phase) }},
	{"statement", func(f *Figure) string { return string(f.Statement) }},
	{"scope", func(f *Figure) string { return string(f.Scope) }},
	{"status", func(f *Figure) string { return string(f.Status) }},
	{"row", func(f *Figure) string { return strings.TrimPrefix(f.RowKey, f.Unit+"|") }},
}

// Differences sorts the changes between two readings of one file by kind. Each example is from another page.
func Differences(before, after []Figure) []Difference {
	all := make([]Difference, len(differenceKinds), len(differenceKinds)+2)
	for i, r := range differenceKinds {
		all[i].Kind = r.kind
	}
	lost, added := Difference{Kind: "lost"}, Difference{Kind: "added"}
	for _, c := range Changes(before, after) {
		switch {
		case c.Before == nil:
			added.count(c, "", string(c.After.Status))
		case c.After == nil:
			lost.count(c, string(c.Before.Status), "")
		default:
			for i, r := range differenceKinds {
				if was, is := r.of(c.Before), r.of(c.After); was != is {
					all[i].count(c, was, is)
				}
			}
		}
	}
	return slices.DeleteFunc(append(all, lost, added), func(d Difference) bool { return d.Values == 0 })
}

func (d *Difference) count(c Change, before, after string) {
	if d.Values++; c.Before != nil && c.Before.Status == budget.Verified {
		d.Verified++
	}
	f := cmp.Or(c.After, c.Before)
	if n := len(d.Examples); n == 0 || n < examplesShown && d.Examples[n-1].Page != f.Page {
		d.Examples = append(d.Examples, Example{f.Page, f.Label, f.Amount, before, after})
	}
}
