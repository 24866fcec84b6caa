package invoice

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// Editable lists the fields that a person is offered, whether they were found or not.
var Editable = []string{Number, Date, Seller, VATID, Net, Tax, Total, Currency, IBAN, DueDate, SkontoPercent, SkontoDate}

// typedAmount has at most two decimals. With three digits after one mark, as in 1.234, nobody can tell what is meant.
var typedAmount = patternOf(`^([-+]?)(\d{1,3}(?:[.,']\d{3})+[.,]|\d{1,13}[.,]?)(\d{1,2})?$`)

// Typed gives what a person has typed for a field its canonical form. The empty text removes the field.
func Typed(name, value string) (string, error) {
	switch value = strings.Join(strings.Fields(value), " "); {
	case value == "":
	case slices.Contains(amountFields, name), name == SkontoPercent:
		cents, ok := typedCents(value)
		if !ok {
			return "", fmt.Errorf("%s: %q is no number, or may mean two; write it like 1234,50 or 1234.50", name, value)
		} else if name == SkontoPercent {
			return percent(cents), nil
		}
		return cents.String(), nil
	case name == Date, name == DueDate, name == SkontoDate:
		dates := (&form.Cell{Text: value}).Dates()
		if len(dates) != 1 || dates[0].String() != value || dates[0].Swapped != "" {
			return "", fmt.Errorf("%s: %q is no date, or may mean two; write it like 31.03.2026 or 2026-03-31", name, value)
		}
		return dates[0].ISO, nil
	case name == IBAN, name == VATID:
		return compact(value), nil
	case name == Currency && form.Currency(value) != "":
		return form.Currency(value), nil
	case name == Currency && (len(value) != len("EUR") || strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != ""):
		return "", fmt.Errorf("%s: %q is no code like EUR", name, value)
	}
	return value, nil
}

func typedCents(value string) (amount.Cents, bool) {
	m := typedAmount().FindStringSubmatch(strings.NewReplacer(" ", "", "€", "", "EUR", "", "%", "", "−", "-", "–", "-", "’", "'").Replace(value))
	if m == nil || len(m[2]) > 1 && strings.Contains(m[2][:len(m[2])-1], m[2][len(m[2])-1:]) && !form.HasDigits(m[2][len(m[2])-1:]) { // One mark cannot do both.
		return 0, false
	}
	return Cents(m[1] + strings.NewReplacer(".", "", ",", "", "'", "").Replace(m[2]) + "." + m[3])
}

// Correct puts a person's values, as [Typed] gives them, in the place of those that were read, and checks the sums again.
func Correct(r form.Result, kind string, values map[string]string) form.Result {
	net, hadNet := centsIn(r.Fields, Net)
	linesLeadToNet := hadNet && len(r.Tables[Lines]) > 0 && columnSum(r.Tables[Lines], "amount") == net ||
		slices.ContainsFunc(r.Findings, func(f form.Finding) bool { return f.Rule == ruleLines && f.Field == Net })
	r = r.Corrected(values)
	if _, typed := values[IBAN]; typed {
		checkIBAN(&r)
	}
	if slices.ContainsFunc(amountFields, func(name string) bool { _, typed := values[name]; return typed }) {
		r.Findings = slices.DeleteFunc(r.Findings, func(f form.Finding) bool { return f.Rule == ruleSum })
		for _, name := range []string{Net, Tax, Total, AmountDue} {
			if f, ok := r.Fields[name]; ok && !slices.ContainsFunc(r.Findings, func(f form.Finding) bool { return f.Field == name }) {
				r.Fields[name] = withStatus(f, form.Unchecked)
			}
		}
		if net, given := centsIn(r.Fields, Net); given && linesLeadToNet && values[Net] != "" && columnSum(r.Tables[Lines], "amount") != net {
			fail(&r, ruleLines, fmt.Sprintf("the lines add up to %s, but net is %s", columnSum(r.Tables[Lines], "amount"), net), Net)
		}
		if tax, given := centsIn(r.Fields, Tax); given && values[Tax] != "" && columnSum(r.Tables[Taxes], Tax) != tax {
			r.Tables = maps.Clone(r.Tables)
			delete(r.Tables, Taxes) // They are those of the tax that was wrong.
		}
		checkSums(&r, "")
		if slices.ContainsFunc(r.Findings, func(f form.Finding) bool { return f.Rule != "" && slices.Contains(amountFields, f.Field) }) {
			mark(&r, form.Unchecked, Net, Tax, Total, AmountDue)
		}
	}
	if total, _ := centsIn(r.Fields, Total); kind == CreditNote && total < 0 {
		hold(&r, ruleSign, Total, "a credit note's amounts are positive; with a minus it would be a debit")
	}
	requireFields(&r)
	return r
}
