package invoice

import (
	"fmt"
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

// outranks prefers a term of the total, then a tax with its base, and then the larger, since an item's tax is a part of its rate's.
func (r rated) outranks(other rated, t totals) bool {
	isTerm := func(r rated) bool {
		return slices.ContainsFunc(t.tax, func(f figure) bool { return f.Span == r.tax.Span })
	}
	switch {
	case isTerm(r) != isTerm(other):
		return isTerm(r)
	case (r.base == nil) != (other.base == nil):
		return r.base != nil
	}
	return r.tax.Cents.Abs() > other.tax.Cents.Abs()
}

// offRate finds a single tax that is not what its printed rate makes of the net, nor of any other amount. It allows a whole
// unit, as BR-CO-17 does.
func offRate(figures []figure, t totals) string {
	if len(t.tax) != 1 || len(t.net) != 1 || !t.tax[0].beside || strings.Count(textOf(t.tax[0].Cell.Line.Cells), "%") != 1 || t.tax[0].Cents == 0 {
		return ""
	}
	r, ok := rateFor(t.tax[0], figures)
	if want := share(t.net[0].Cents, r.rate); ok && (want-r.tax.Cents).Abs() > amount.Euro && baseOf(r, figures) == nil {
		return fmt.Sprintf("%s %% of %s is %s, but the tax is %s", percent(r.rate), t.net[0].Cents, want, r.tax.Cents)
	}
	return ""
}

// unsupported reports whether the pages state a tax or items, and yet no arithmetic leads to the total: it is neither an amount and taxes,
// nor the sum of some lines over it that has a tax among them, nor does it hold its tax at the printed rate.
func unsupported(gross figure, figures []figure) bool {
	taxes := slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return f.role != roleTax || f.Round || f.Cents == 0 })
	for _, way := range terms(taxes, roleTax) {
		if printed(gross.Cents-total(way), figures) || printed(gross.Cents.Abs()-total(way).Abs(), figures) {
			return false
		}
	}
	var included amount.Cents
	for _, f := range taxes {
		if r, ok := rateFor(f, figures); ok && r.rate > 0 {
			whole := f.Cents + f.Cents*100_00/r.rate
			if included += whole; (whole-gross.Cents).Abs() <= amount.Euro/2 || (included-gross.Cents).Abs() <= amount.Euro {
				return false
			}
		}
	}
	// A tax that is within the total may stand anywhere, and one on top of it stands over it.
	within := slices.ContainsFunc(taxes, func(f figure) bool { return taxWithin.MatchString(labelOf(f.Money)) })
	var sum amount.Cents
	count := 0
	for _, f := range slices.Backward(figures[:position(gross, figures)]) {
		if !f.last || f.Round || f.Cell.Line == gross.Cell.Line || f.Cents == gross.Cents && count == 0 {
			continue
		}
		if within = within || f.role == roleTax || len(taxes) == 0; f.role == roleDiscount {
			f.Cents = -f.Cents.Abs()
		}
		if sum, count = sum+f.Cents, count+1; sum == gross.Cents && within {
			return false
		}
	}
	return len(taxes) > 0 || missesItems(gross, figures)
}

// missesItems reports whether amounts stand over a total without tax, and no run of them adds up to it, with or without
// what is taken off. A total that is printed twice is no slip.
func missesItems(gross figure, figures []figure) bool {
	if slices.ContainsFunc(figures, func(f figure) bool { return f.Span != gross.Span && f.Cents.Abs() == gross.Cents.Abs() }) {
		return false
	}
	items := slices.DeleteFunc(slices.Clone(figures[:position(gross, figures)]), func(f figure) bool {
		return !f.last || f.Round || !f.ends() || f.role == roleOther
	})
	for i := range items {
		var plain, signed amount.Cents
		for _, f := range items[i:] {
			if plain += f.Cents; reduces(f) {
				f.Cents = -f.Cents.Abs()
			}
			if signed += f.Cents; plain.Abs() == gross.Cents.Abs() || signed.Abs() == gross.Cents.Abs() {
				return false
			}
		}
	}
	return len(items) > 0
}

var taxWithin = phrasesOf(`enthalt|darin|davon|\bdont\b|of which|waarvan|in[ck]l|compris|inbegr`)

// readTaxes gives a row for each rate, if together they are the invoice's tax.
func readTaxes(figures []figure, t totals) (rows []form.Row) {
	var found []rated
	for _, f := range figures {
		if f.role != roleTax || f.Round {
			continue
		}
		if r, ok := rateFor(f, figures); ok {
			r.base = baseOf(r, figures)
			if i := slices.IndexFunc(found, func(o rated) bool { return o.rate == r.rate }); i < 0 {
				found = append(found, r)
			} else if r.outranks(found[i], t) {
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
	for _, c := range tax.Cell.Line.Cells {
		rate, _ := Cents(strings.Replace(c.Text, ",", ".", 1))
		r := rated{tax: tax, rate: rate}
		if c == tax.Cell || rate <= 0 || rate > highest {
			continue
		}
		if base := baseOf(r, figures); base != nil && base.Cell.Line == tax.Cell.Line && base.Cell != c {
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
		off := func(f figure) amount.Cents { return (share(f.Cents, r.rate) - r.tax.Cents).Abs() }
		if rank > best || rank == best && rank > 0 && off(f) < off(*base) {
			base, best = &f, rank
		}
	}
	return base
}
