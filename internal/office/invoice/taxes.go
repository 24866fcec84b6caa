package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// roundingSlack is what rounding line by line may cost a rate's tax.
const roundingSlack amount.Cents = 3

// rated is a printed tax with its rate, and its base if that is printed.
type rated struct {
	tax  figure
	rate amount.Cents
	base *figure
}

// readTaxes gives a row for each rate, if together they are the invoice's tax.
func readTaxes(figures []figure, t totals) (rows []form.Row) {
	var found []rated
	for _, f := range figures {
		if f.role != roleTax || f.Round {
			continue
		}
		if r, ok := rateFor(f, figures); ok { // The sums come after the items, so the last of a rate counts.
			r.base = baseOf(r, figures)
			own := slices.ContainsFunc(t.tax, func(o figure) bool { return o.Span == f.Span })
			if i := slices.IndexFunc(found, func(o rated) bool { return o.rate == r.rate }); i < 0 {
				found = append(found, r)
			} else if own || r.tax.Cents.Abs() > found[i].tax.Cents.Abs() {
				found[i] = r
			}
		}
	}
	var tax, gross amount.Cents
	for _, r := range found {
		if tax += r.tax.Cents; r.base != nil {
			gross += r.base.Cents + r.tax.Cents
		}
	}
	included := len(found) == 1 && (share(t.gross.Cents-tax, found[0].rate)-tax).Abs() <= roundingSlack
	if (len(t.tax) == 0 || tax != total(t.tax)) && gross != t.gross.Cents && !included {
		return nil
	}
	for _, r := range found {
		row := form.Row{Rate: {Value: percent(r.rate), Status: form.Unchecked, Source: "page", Page: r.tax.Cell.Line.Page.Number}, Tax: r.tax.Field(r.tax.Cents.String())}
		if r.base != nil {
			row[Net] = r.base.Field(r.base.Cents.String())
		}
		for column, f := range row {
			if r.base != nil && gross == t.gross.Cents && t.status == form.Verified {
				row[column] = withStatus(f, form.Verified)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// rateFor takes the rate on a tax's line or over its column, or else the number on its line that gives it from another.
func rateFor(tax figure, figures []figure) (rated, bool) {
	printed := rateOf(tax)
	if m := ratePattern().FindAllStringSubmatch(tax.Cell.Text[:tax.From], -1); m != nil {
		printed = m[len(m)-1][1]
	} else if over := tax.Cell.Above(); printed == "" && over != nil && ratePattern.MatchString(over.Text) {
		printed = ratePattern().FindStringSubmatch(over.Text)[1]
	}
	if rate, ok := Cents(strings.Replace(printed, ",", ".", 1)); ok {
		return rated{tax: tax, rate: rate}, true
	}
	const highest = 27_00
	for _, f := range figures {
		r := rated{tax: tax, rate: f.Cents}
		if f.Cell.Line != tax.Cell.Line || f.Span == tax.Span || f.Cents <= 0 || f.Cents > highest {
			continue
		}
		if base := baseOf(r, figures); base != nil && base.Cell.Line == tax.Cell.Line && base.Span != f.Span {
			return r, true
		}
	}
	return rated{}, false
}

// baseOf prefers an amount on the tax's line, and then a net.
func baseOf(r rated, figures []figure) (base *figure) {
	best := 0
	for _, f := range figures {
		rank := 0
		switch {
		case f.Round || f.Span == r.tax.Span || f.Cents == 0 || (share(f.Cents, r.rate)-r.tax.Cents).Abs() > roundingSlack:
		case f.Cell.Line == r.tax.Cell.Line:
			rank = 3
		case r.rate == 0: // Any amount would fit.
		case f.role == roleNet || f.role == roleSum:
			rank = 2
		default:
			rank = 1
		}
		if rank > best {
			base, best = &f, rank
		}
	}
	return base
}
