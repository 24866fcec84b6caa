package keyfigure

import (
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// counterpartIn takes a figure from the Verwaltungshaushalt, or for investments from the Vermögenshaushalt.
func (d Definition) counterpartIn(values []compare.Printed) (f Figure) {
	statement := budget.Verwaltung
	switch d.Key {
	case Income:
		f.addRows(line(values, statement, lexicon.Einnahmen.Concept), "+")
	case Spending:
		f.addRows(line(values, statement, lexicon.Ausgaben.Concept), "+")
	case Investments:
		statement = budget.Vermoegen
	}
	for group := range strings.FieldsSeq(d.groups) {
		role := "+"
		if group[0] == '-' {
			role, group = "-", group[1:]
		}
		rows, known := groupRows(values, statement, group)
		if !known {
			return Figure{}
		}
		f.addRows(rows, role)
	}
	return f
}

// groupRows gives the rows of a Gruppierung, from the Gruppierungsübersicht or else from the units. Either is
// believed only if all its accounts add up to the printed total, and none of them is too coarse to tell.
func groupRows(values []compare.Printed, statement budget.Statement, group string) (rows []compare.Printed, known bool) {
	direction, total := budget.Out, lexicon.Ausgaben
	if lexicon.Hauptgruppe(group).Direction == budget.In {
		direction, total = budget.In, lexicon.Einnahmen
	}
	printed := line(values, statement, total.Concept)
	if len(printed) != 1 {
		return nil, false
	}
	onSide := func(v *compare.Printed) bool {
		return v.Statement == statement && v.Direction == direction && v.Amount != 0
	}
	overview := compare.Once(where(values, func(v *compare.Printed) bool { return v.Unit == "" && v.Account != "" && onSide(v) }))
	if rows, known = rowsIn(overview, onSide, group, printed[0].Amount); known {
		return rows, true
	}
	return rowsIn(values, func(v *compare.Printed) bool { return v.Leaf && onSide(v) }, group, printed[0].Amount)
}

// rowsIn is [groupRows] for one set of accounts.
func rowsIn(values []compare.Printed, isAccount func(*compare.Printed) bool, group string, total amount.Cents) (rows []compare.Printed, known bool) {
	for i := range values {
		v := &values[i]
		if !isAccount(v) {
			continue
		}
		if len(v.Account) < len(group) && strings.HasPrefix(group, v.Account) || !compare.IsAccount(v.Account) && mayHold(v.Account, group) {
			return nil, false
		}
		if total -= v.Amount; strings.HasPrefix(v.Account, group) {
			rows = append(rows, *v)
		}
	}
	return rows, total.Abs() < amount.Euro
}

// mayHold reports whether a range such as "57-63" or "5/6" touches a Gruppierung's Hauptgruppe.
func mayHold(account, group string) bool {
	ends := strings.FieldsFunc(account, func(r rune) bool { return r == '-' || r == '/' || r == ',' || r == '–' })
	return len(ends) > 1 && ends[0][0] <= group[0] && group[0] <= strings.TrimSpace(ends[len(ends)-1] + "9")[0]
}
