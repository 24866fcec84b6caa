package invoice

import (
	"fmt"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// amountFields are those that hold money.
var amountFields = []string{Net, Tax, Total, Prepaid, Rounding, ThirdParties, AmountDue, SkontoAmount}

func centsIn(row map[string]form.Field, name string) (amount.Cents, bool) {
	return Cents(row[name].Value)
}

func columnSum(rows []form.Row, column string) (sum amount.Cents) {
	for _, row := range rows {
		cents, _ := centsIn(row, column)
		sum += cents
	}
	return sum
}

// share rounds half away from zero. A rate is in hundredths of a percent.
func share(base, rate amount.Cents) amount.Cents {
	const whole = 100 * 100
	cents := base.Abs()/whole*rate + (base.Abs()%whole*rate+whole/2)/whole
	if base < 0 {
		return -cents
	}
	return cents
}

// percent writes a rate without needless zeros.
func percent(rate amount.Cents) string {
	return strings.TrimSuffix(strings.TrimRight(rate.String(), "0"), ".")
}

// checkSums holds the fields against each other, as BR-CO-15 and BR-CO-16 of EN 16931 do. where begins each finding.
func checkSums(r *form.Result, where string) {
	total, hasTotal := centsIn(r.Fields, Total)
	if !hasTotal {
		return
	}
	tax, hasTax := centsIn(r.Fields, Tax)
	if !hasTax {
		tax = columnSum(r.Tables[Taxes], Tax)
	}
	if net, hasNet := centsIn(r.Fields, Net); hasNet && net+tax == total {
		mark(r, form.Verified, Net, Tax, Total)
	} else if hasNet {
		fail(r, ruleSum, fmt.Sprintf("%snet %s and tax %s add up to %s, but the total is %s", where, net, tax, net+tax, total), Total, Net, Tax)
	}
	left := total
	for name, sign := range map[string]amount.Cents{Prepaid: -1, Rounding: 1, ThirdParties: 1} {
		cents, _ := centsIn(r.Fields, name)
		left += sign * cents
	}
	if due, given := centsIn(r.Fields, AmountDue); given && due != left && (due != 0 || left > 0) { // Of a refund, some say that nothing is to pay.
		fail(r, ruleSum, fmt.Sprintf("%sthe total of %s leaves %s to pay, but the amount due is %s", where, total, left, due), AmountDue, Total)
	} else if given && due == left && r.Fields[Total].Status == form.Verified {
		mark(r, form.Verified, AmountDue)
	}
}

// flipSigns turns all amounts. EN 16931 gives a credit note's as positive, since its kind already says whose they are.
func flipSigns(r *form.Result) {
	flip := func(row map[string]form.Field, names ...string) {
		for _, name := range names {
			if cents, ok := centsIn(row, name); ok {
				f := row[name]
				f.Value = (-cents).String()
				row[name] = f
			}
		}
	}
	flip(r.Fields, amountFields...)
	for _, table := range []string{Lines, Taxes} {
		for _, row := range r.Tables[table] {
			flip(row, "amount", Net, Tax)
		}
	}
}
