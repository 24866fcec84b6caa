// Package diff lists the rows in which two editions of a budget differ.
package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// Row is a value with the names that it has in every edition.
type Row struct {
	budget.Value
	// Owner tells apart the enterprises and municipalities of one file, and Key is the row's key.
	Owner, Key string
	Document   string
	// ID is that of a stored value.
	ID string
}

// Edition is one side of a comparison.
type Edition struct {
	Rows []Row
	// Partial is set for a Nachtrag, which prints only the units that change.
	Partial bool
}

// Kind says what became of a row.
type Kind string

// The kinds of change.
const (
	Changed  Kind = "changed"
	New      Kind = "new"
	Vanished Kind = "vanished"
)

// Printed is a figure as one edition has it.
type Printed struct {
	Amount   amount.Cents  `json:"amount"`
	Status   budget.Status `json:"status"`
	Document string        `json:"document"`
	Page     int           `json:"page"`
	Value    string        `json:"value,omitempty"`
}

// Change is a figure that differs. A or B is nil where that edition does not print it.
type Change struct {
	Kind       Kind             `json:"change"`
	Scope      budget.Scope     `json:"scope"`
	Owner      string           `json:"owner,omitempty"`
	Statement  budget.Statement `json:"statement"`
	Unit       string           `json:"unit"`
	UnitName   string           `json:"unit_name"`
	Measure    string           `json:"measure"`
	Account    string           `json:"account"`
	Label      string           `json:"label"`
	Concept    budget.Concept   `json:"concept"`
	Direction  budget.Direction `json:"direction"`
	Year       int              `json:"year"`
	Phase      budget.Phase     `json:"phase"`
	Leaf       bool             `json:"leaf"`
	A          *Printed         `json:"a"`
	B          *Printed         `json:"b"`
	Difference amount.Cents     `json:"difference"`
}

// Result is the changes, the largest first, and what could not be compared.
type Result struct {
	Changes []Change `json:"changes"`
	// Equal counts the figures that are the same in both.
	Equal int      `json:"equal"`
	Notes []string `json:"notes"`
}

// column is a year and phase of a statement. A forecast is compared with the budget that it becomes.
type column struct {
	statement budget.Statement
	year      int
	phase     budget.Phase
}

func columnOf(r *Row) column {
	if r.Phase == budget.Forecast {
		return column{r.Statement, r.Year, budget.Budget}
	}
	return column{r.Statement, r.Year, r.Phase}
}

type unitKey struct {
	scope       budget.Scope
	owner, unit string
}

func unitOf(r *Row) unitKey { return unitKey{r.Scope, r.Owner, r.Unit} }

type figureKey struct {
	column
	unitKey
	key string
}

type index struct {
	Edition
	columns map[column]bool
	units   map[unitKey]bool
}

func newIndex(e Edition) index {
	x := index{e, map[column]bool{}, map[unitKey]bool{}}
	for i := range e.Rows {
		x.columns[columnOf(&e.Rows[i])], x.units[unitOf(&e.Rows[i])] = true, true
	}
	return x
}

// Compare sets the plans of two editions against each other, in the columns that both have. A blank equals a zero.
func Compare(a, b Edition) Result {
	result := Result{Changes: []Change{}, Notes: []string{}}
	sides := [2]index{newIndex(a), newIndex(b)}
	var order []figureKey
	prints := map[figureKey]*[2][]*Row{}
	for side, x := range sides {
		other := sides[1-side]
		lone, unprinted := map[string]bool{}, map[unitKey]bool{}
		for i := range x.Rows {
			r := &x.Rows[i]
			switch key := (figureKey{columnOf(r), unitOf(r), r.Key}); {
			case r.Statement == budget.Other:
			case !other.columns[key.column]:
				lone[strings.Replace(fmt.Sprint(r.Statement, " ", r.Year, " ", r.Phase), " 0 ", " ", 1)] = true
			case other.Partial && !other.units[key.unitKey]:
				unprinted[key.unitKey] = true
			default:
				if prints[key] == nil {
					prints[key], order = &[2][]*Row{}, append(order, key)
				}
				prints[key][side] = append(prints[key][side], r)
			}
		}
		if name := "AB"[side : side+1]; len(lone) > 0 {
			result.Notes = append(result.Notes, fmt.Sprintf("Not compared, since only %s has them: %s.", name, strings.Join(slices.Sorted(maps.Keys(lone)), ", ")))
		}
		if len(unprinted) > 0 {
			result.Notes = append(result.Notes, fmt.Sprintf("Not compared, since the Nachtrag does not print them: %d of the units.", len(unprinted)))
		}
	}
	for _, key := range order {
		result.pair(prints[key][0], prints[key][1])
	}
	slices.SortStableFunc(result.Changes, func(x, y Change) int { return cmp.Compare(y.Difference.Abs(), x.Difference.Abs()) })
	return result
}

// pair matches the rows with one key. Equal ones go first, so that an inserted row does not shift the others.
func (result *Result) pair(a, b []*Row) {
	a = slices.DeleteFunc(a, func(r *Row) bool {
		i := slices.IndexFunc(b, func(o *Row) bool { return o.Amount == r.Amount })
		if i >= 0 {
			b = slices.Delete(b, i, i+1)
			result.Equal++
		}
		return i >= 0
	})
	for i := range max(len(a), len(b)) {
		c := Change{Kind: Changed}
		var r *Row
		if i < len(a) {
			r = a[i]
			c.A, c.Difference = printed(r), -r.Amount
		} else {
			c.Kind = New
		}
		if i < len(b) {
			r = b[i]
			c.B, c.Difference = printed(r), c.Difference+r.Amount
		} else {
			c.Kind = Vanished
		}
		c.Scope, c.Owner, c.Statement, c.Unit, c.UnitName = r.Scope, r.Owner, r.Statement, r.Unit, r.UnitName
		c.Concept, c.Direction = r.Concept, r.Direction
		c.Measure, c.Account, c.Label, c.Year, c.Phase, c.Leaf = r.Measure, r.Account, r.Label, r.Year, r.Phase, r.Leaf
		if c.Difference != 0 {
			result.Changes = append(result.Changes, c)
		}
	}
}

func printed(r *Row) *Printed { return &Printed{r.Amount, r.Status, r.Document, r.Page, r.ID} }
