package compare

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/lexicon"
)

// Printed is a stored value with the edition that prints it.
type Printed struct {
	budget.Value
	edition.Source
	ID     edition.ID
	RowKey string
	// Above has the codes of the units that hold its unit.
	Above []string
}

// fillers say nothing of which row is meant: "darunter: allgemeine Kreisumlage" is the Kreisumlage.
var fillers = strings.Fields("davon darunter dar hiervon aufwendungen aufwand ertraege ertrag auszahlungen einzahlungen einnahmen ausgaben " +
	"aus fuer an der die den das von vom allgemein allgemeine allg brutto kreis landkreis")

// nameOf is a label without its fillers and numbers.
func nameOf(label string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(label, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if word = lexicon.Fold(word); !slices.Contains(fillers, word) {
			name.WriteString(word)
		}
	}
	return name.String()
}

// IsAccount reports whether a person's text is the number of an account, or its first digits.
func IsAccount(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Named selects the rows that bear one of some names, and not those that only contain it: the Gewerbesteuerumlage is no
// Gewerbesteuer. A name in digits selects the accounts that begin with them.
func Named(names ...string) func(account, label string) bool {
	wanted := make([]string, len(names))
	for i, name := range names {
		wanted[i] = nameOf(name)
	}
	return func(account, label string) bool {
		_, aside, _ := strings.Cut(label, "(")
		own, bracketed := nameOf(label), nameOf(aside)
		for i, name := range names {
			if IsAccount(name) && strings.HasPrefix(account, name) || wanted[i] != "" && (own == wanted[i] || bracketed == wanted[i]) {
				return true
			}
		}
		return false
	}
}

// Once picks from rows of one statement and column those that count each euro once: a unit's and not also those of the units
// below it, an account's and not also its sub-accounts', and one print of a table that is repeated.
func Once(rows []Printed) (picked []Printed) {
	printing := map[string][]Printed{}
	for _, r := range rows {
		printing[r.Unit] = append(printing[r.Unit], r)
	}
	for _, r := range rows {
		held := r.Unit != "" && (printing[""] != nil || slices.ContainsFunc(r.Above, func(unit string) bool { return printing[unit] != nil }))
		summed := r.Account != "" && slices.ContainsFunc(printing[r.Unit], func(o Printed) bool {
			return o.Measure == r.Measure && len(o.Account) < len(r.Account) && strings.HasPrefix(r.Account, o.Account)
		})
		if held || summed {
			continue
		}
		i := slices.IndexFunc(picked, func(o Printed) bool {
			return o.Unit == r.Unit && o.Measure == r.Measure && o.Account == r.Account && (o.Amount == r.Amount || r.Account != "" && o.Label == r.Label)
		})
		switch {
		case i < 0:
			picked = append(picked, r)
		case picked[i].Amount != r.Amount:
			picked[i].Status = budget.Mismatch // Two prints of one account differ.
		case r.Status == budget.Verified && picked[i].Status == budget.Unchecked:
			picked[i] = r
		}
	}
	return picked
}

// AddRows is [Add] for rows that were selected by name.
func AddRows(rows []Printed) Sum {
	a := adder{Sum: Sum{State: Missing, Sources: []Source{}, Notes: []string{}}}
	rows = Once(rows)
	for _, r := range rows {
		a.take(&node{amount: r.Amount, Sheet: Sheet{Source: r.Source, Rows: []Row{{Page: r.Page, Amount: r.Amount, Status: r.Status}}}})
	}
	switch {
	case !a.found:
		a.note("no row has that name")
		return a.Sum
	case slices.ContainsFunc(rows, func(r Printed) bool { return r.Direction != rows[0].Direction }):
		a.note("rows of that name are both income and spending")
		return a.Sum
	}
	if a.Amount, a.State = &a.total, Complete; a.unproven {
		a.State = Partial
		a.note(fmt.Sprintf("%s € of it is not verified", a.Unverified.German()))
	}
	return a.Sum
}
