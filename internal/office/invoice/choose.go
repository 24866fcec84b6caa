package invoice

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/paper/amount"
)

// candidatesIn lists the figures that are called a total. Nothing left to pay says nothing about it, and whole numbers are a last resort.
func candidatesIn(figures []figure) (candidates []figure) {
	for _, round := range []bool{false, true} {
		for _, f := range figures {
			if f.role >= roleSum && f.Round == round && (!round || f.beside && f.last) && (f.role != roleDue || f.Cents != 0) {
				candidates = append(candidates, f)
			}
		}
		if slices.ContainsFunc(figures, func(f figure) bool { return !f.Round && f.Cents != 0 }) {
			break
		}
	}
	return candidates
}

func position(f figure, figures []figure) int {
	return slices.IndexFunc(figures, func(g figure) bool { return g.Span == f.Span })
}

// carriedOn follows a total through the charges, discounts and taxes under it to the total that they lead to, as from
// "Summe 50,00" over "Versand 4,90" to "Zu zahlen 54,90". A payment or an old balance ends the way.
func carriedOn(from figure, figures []figure) figure {
	with, without, steps := from.Cents, from.Cents, 0 // A tax may be on top, or in it.
	rest := figures[position(from, figures)+1:]
	for _, f := range rest[:min(len(rest), 2*mostTerms)] {
		step := f.Cents
		switch {
		case !f.last || f.Round || f.Cell.Line == from.Cell.Line:
			continue
		case (f.role >= roleSum && f.beside || f.role == rolePaid || f.role == roleNone) && steps > 0 && f.Cents != from.Cents && (f.Cents == with || f.Cents == without):
			return carriedOn(f, figures)
		case f.beside && (f.role == rolePaid || f.role == roleOther):
			return from
		case f.beside && (f.role >= roleSum || f.role == roleNet), f.Cents == from.Cents:
			continue
		case f.role == roleDiscount && from.role == roleGross && !strings.Contains(labelOf(from.Money), "sub") && !strings.Contains(labelOf(from.Money), "zwischen") && from.Cents > 0:
			return from // A voucher after the gross is a way to pay it.
		case f.role == roleNone && wholeInvoice.MatchString(labelOf(from.Money)):
			return from
		case f.role == roleDiscount:
			step = -step.Abs()
		case step < 0 && f.role != roleCharge && from.Cents > 0:
			return from
		}
		if with, steps = with+step, steps+1; f.role != roleTax {
			without += step
		}
	}
	return from
}

// beforePayment goes back from what is left to pay to the figure before payments and old balances, if that is printed.
func beforePayment(due figure, figures []figure) (whole figure, found bool) {
	owed := due.Cents
	for _, f := range slices.Backward(figures[:position(due, figures)]) {
		switch {
		case f.Round || !f.last:
		case f.role == rolePaid:
			owed += f.Cents.Abs()
		case f.role == roleOther && oldBalance.MatchString(labelOf(f.Money)):
			owed -= f.Cents
		case owed != due.Cents && f.Cents == owed:
			return f, true
		}
	}
	return due, owed == due.Cents
}

// fallback finds a total that no label calls one: what was paid, what a sentence asks for, a sum by its place, or a net without tax.
// It is founded unless it is that net, or merely the only amount there is.
func fallback(figures []figure) (_ *figure, founded bool) {
	var paid, asked, net *figure
	taxed := false
	for _, f := range figures {
		switch {
		case f.Round || f.Cents == 0:
		case f.role == rolePaid && f.Cents > 0 && (paid == nil || f.Cents > paid.Cents):
			paid = &f
		case asked == nil && (f.role == roleNone || !f.beside) && request.MatchString(labelOf(f.Money)):
			asked = &f
		case f.role == roleNet && f.beside:
			net = &f
		case f.role == roleTax:
			taxed = true
		}
	}
	if taxed {
		net = nil
	}
	placed := unlabelled(figures)
	lone := placed != nil && paid == nil && !slices.ContainsFunc(figures, func(f figure) bool { return f.last && !f.Round && f.Span != placed.Span })
	for _, f := range []*figure{asked, placed, settledBy(figures), paid, net} {
		if f != nil {
			return f, f != net && (f != placed || !lone)
		}
	}
	return nil, false
}

// settledBy finds the amount over a payment whose difference to it follows, as costs, instalments and a refund do.
func settledBy(figures []figure) *figure {
	ends := slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return !f.last || f.Round || f.Cents == 0 })
	for i := 2; i < len(ends); i++ {
		if whole, paid := ends[i-2], ends[i-1]; whole.role <= roleOther && paid.role == rolePaid && (whole.Cents-paid.Cents.Abs()).Abs() == ends[i].Cents.Abs() {
			return &whole
		}
	}
	return nil
}

// taxedTotal finds a total right under a tax that is the tax's share of it by the printed rate. An earlier and larger figure on its
// page is then that of something else, such as the whole contract.
func taxedTotal(earlier figure, figures []figure) (found figure, ok bool) {
	var tax *figure
	for _, f := range figures[position(earlier, figures)+1:] {
		switch {
		case f.Cell.Line.Page != earlier.Cell.Line.Page:
			return found, false
		case !f.last || !f.beside:
		case f.role == roleTax && tax != nil:
			return found, false
		case f.role == roleTax:
			tax = &f
		case tax != nil && f.role >= roleSum && f.Cell.Line.Follows(tax.Cell.Line):
			rate, err := strconv.ParseFloat(strings.Replace(rateOf(*tax), ",", ".", 1), 64)
			return f, err == nil && math.Abs(float64(f.Cents)*rate/(100+rate)-float64(tax.Cents)) < 1
		}
	}
	return found, false
}

// sumOfSums finds the amount that the totals of several sections add up to, under a label that is not known.
func sumOfSums(figures []figure) *figure {
	var sections []figure
	for _, f := range figures {
		switch {
		case !f.last || f.Round || f.Cents == 0:
		case f.role >= roleSum && f.beside:
			sections = append(sections, f)
		case len(sections) > 1 && f.Cents == total(sections) && f.role != roleOther:
			return &f
		}
	}
	return nil
}

// largest is the last resort on a page that is headed as an invoice.
func largest(figures []figure) (found *figure) {
	for _, f := range figures {
		if !f.Round && f.last && (f.role == roleNone || f.role == roleCharge || !f.beside && f.role == roleNet) && (found == nil || f.Cents.Abs() >= found.Cents.Abs()) {
			found = &f
		}
	}
	return found
}

// exceeded reports whether more is added to a total: a charge stands right under it, or its sum with the amounts after it is printed.
func exceeded(gross figure, figures []figure) bool {
	var running amount.Cents
	for _, f := range figures[position(gross, figures)+1:] {
		if f.last && f.Cents > 0 && f.Cents != gross.Cents && (f.role == roleNone || f.role == roleCharge) && f.Cell.Line.Follows(gross.Cell.Line) && f.ends() && !f.Round {
			return true
		}
		if !f.last || f.Round || f.Cents == gross.Cents && running == 0 {
			continue
		}
		if running > 0 && f.Cents == gross.Cents+running {
			return true
		}
		running += f.Cents
	}
	return false
}

// unlabelled finds a total whose label is not known: the last amount that is the sum of those over it, or the only amount there is.
func unlabelled(figures []figure) (found *figure) {
	var ends []figure
	for _, f := range figures {
		if f.last && !f.Round && f.Cents != 0 {
			ends = append(ends, f)
		}
	}
	for i, f := range ends {
		if f.beside && f.role != roleNone && f.role != rolePaid {
			continue
		}
		for n := 2; n <= min(i, mostTerms); n++ {
			if total(ends[i-n:i]) == f.Cents {
				found = &f
			}
		}
	}
	other := func(f figure) bool { return f.Cents != ends[0].Cents || f.role == roleTax }
	if found == nil && len(ends) > 0 && !slices.ContainsFunc(ends, other) {
		return &ends[len(ends)-1]
	}
	return found
}

// outranks reports whether a figure is more likely the total than an earlier one.
func outranks(a, b figure, proven bool) bool {
	switch {
	case proven && a.Cents != b.Cents:
		return a.Cents.Abs() > b.Cents.Abs()
	case !a.beside && a.role >= roleDue && b.role == roleSum && a.Cents > b.Cents: // the box at the foot, after the sums of sections
		return true
	case a.beside != b.beside:
		return a.beside
	case a.role != b.role && (a.role == roleGross || b.role == roleGross || a.Cents == b.Cents):
		return a.role > b.role
	}
	return a.Cents.Abs() > b.Cents.Abs()
}
