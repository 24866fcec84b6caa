package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// A sum that holds may be that of something else than the invoice: of next year's instalment, the share of labour, last year's bill.
// Some headings say so. Where none does, the page may still have an amount that the sum does not account for.

var (
	// asideHeading is one whatever follows it, and asideLeadIn only before a colon, since terms and notices have the same words.
	asideHeading = phrasesOf(`^(?:\S+ )?(?:abschlagsplan|zahlungsplan|ratenplan)\b|^(?:\S+ )?(?:geleistete|gezahlte|erhaltene|bisherige)n? (?:abschl|anzahl|zahlungen)[a-z]*$|^(?:zur information|zum vergleich|nachrichtlich)\b|` +
		`^(?:\S+ )?(?:offenen? posten|vorauszahlungen(?: fur)? \d+)$|voraussichtlichen? (?:kosten|jahres)`)
	asideLeadIn = phrasesOf(`\babschlage?\b|teilbetrag|skonto|35a|lohnanteil|lohnkosten|arbeitskosten|handwerkerleistung|steuererklarung|leistungsempfanger`)
)

// asides finds the lines of net, tax and gross under a heading that makes them another thing's.
func asides(text form.Text) map[*form.Line]bool {
	found := map[*form.Line]bool{}
	first := slices.IndexFunc(text, func(line *form.Line) bool { return len(moneyIn(line)) > 0 }) // The invoice's own amounts come first.
	for i, line := range text {
		c := line.Cells[0]
		headed := i > first && asideHeading.MatchString(c.Key) || strings.HasSuffix(c.Text, ":") && asideLeadIn.MatchString(c.Key) && len(line.Cells) == 1
		if !headed || len(moneyIn(line)) > 0 {
			continue
		}
		for n, next := range text[i+1:] {
			money := moneyIn(next)
			if len(money) == 0 && n == 0 && len(next.Cells) > 1 { // the heads of its columns
				continue
			}
			if len(money) == 0 || next.Page != line.Page {
				break
			}
			label := labelOf(money[0])
			r := roleOf(label)
			if r == roleDue || wholeInvoice.MatchString(label) || r < rolePaid && len(money) == 1 {
				break
			}
			if found[next] = true; r >= roleSum {
				break
			}
		}
	}
	return found
}

func moneyIn(line *form.Line) (money []form.Money) {
	for _, c := range line.Cells {
		money = append(money, slices.DeleteFunc(c.Amounts(), func(m form.Money) bool { return m.Round })...)
	}
	return money
}

// doubted reports whether the page has an amount that a total which adds up leaves unexplained, or the total may have lost a character.
func doubted(gross figure, proven, figures []figure) bool {
	return gross.Garbled || belowAnItem(gross, figures) || otherDue(gross, figures) || oneRowOfSeveral(gross, proven, figures) ||
		afterALargerSum(gross, figures) || labelRepeats(gross, figures) || afterTheSettlement(gross, figures) || restRow(gross, figures)
}

func reduces(f figure) bool { return f.role == roleDiscount || f.role == rolePaid || f.Cents < 0 }

// belowAnItem reports whether an amount without a role is larger than the total under it, and nothing is taken off between them.
func belowAnItem(gross figure, figures []figure) bool {
	for _, f := range slices.Backward(figures[:position(gross, figures)]) {
		if reduces(f) {
			return false
		}
		if f.role == roleNone && f.last && !f.Round && f.ends() && f.Cents > gross.Cents.Abs() {
			return true
		}
	}
	return false
}

// otherDue reports whether less than the total is asked for under it, and no payments or discounts make up the difference.
func otherDue(gross figure, figures []figure) bool {
	var off amount.Cents
	for _, f := range figures[position(gross, figures)+1:] {
		switch {
		case !f.last || f.Round:
		case reduces(f):
			off += f.Cents.Abs()
		case f.role == roleDue && f.beside && f.Cents != 0 && f.Cents < gross.Cents && rateOf(f) == "":
			return off != gross.Cents-f.Cents && !printed(gross.Cents-f.Cents, figures)
		}
	}
	return false
}

// oneRowOfSeveral reports whether only its column calls a figure gross, and other rows hold as well that are neither
// its parts nor what a payment leaves of it.
func oneRowOfSeveral(gross figure, proven, figures []figure) bool {
	if gross.beside {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(proven), func(f figure) bool {
		return f.Cents == gross.Cents || slices.ContainsFunc(figures, func(paid figure) bool {
			return paid.role == rolePaid && (gross.Cents-paid.Cents.Abs()).Abs() == f.Cents.Abs()
		})
	})
	return len(others) > 0 && total(others) != gross.Cents
}

// afterALargerSum reports whether a net and its tax come to more than the total, and a payment stands between them and it.
// The total is then what is left of a gross that was not read.
func afterALargerSum(gross figure, figures []figure) bool {
	before := figures[:position(gross, figures)]
	for i := 1; i < len(before); i++ {
		if net, tax := before[i-1], before[i]; net.role == roleNet && tax.role == roleTax && !tax.Round && net.Cents+tax.Cents > gross.Cents.Abs() {
			return slices.ContainsFunc(before[i:], func(f figure) bool { return f.role == rolePaid })
		}
	}
	return false
}

// restRow reports whether the total is what is left to pay, in the row under that of a payment.
func restRow(gross figure, figures []figure) bool {
	return gross.role == roleDue && slices.ContainsFunc(figures, func(f figure) bool {
		return f.role == rolePaid && f.Cents != 0 && gross.Cell.Line.Follows(f.Cell.Line)
	}) && len(moneyIn(gross.Cell.Line)) > 1
}

// afterTheSettlement reports whether payments have been set against another amount before the total, which is then rather a forecast.
func afterTheSettlement(gross figure, figures []figure) bool {
	whole := settledBy(figures[:position(gross, figures)])
	return whole != nil && whole.Cents != gross.Cents && whole.Cell.Line.Page != gross.Cell.Line.Page
}

// introduced reports whether a sum stands under a line that ends in a colon, and that under another total.
func (s sum) introduced(text form.Text, figures []figure) bool {
	at := slices.Index(text, s.tax[0].Cell.Line)
	for at > 0 && len(moneyIn(text[at-1])) > 0 {
		at--
	}
	if at < 2 || !strings.HasSuffix(text[at-1].Cells[len(text[at-1].Cells)-1].Text, ":") {
		return false
	}
	return slices.ContainsFunc(figures, func(f figure) bool {
		return f.Cell.Line == text[at-2] && f.last && f.role >= roleSum && f.Cents != total(s.net)+total(s.tax)
	})
}

// labelRepeats reports whether another sum has the same label of several words, as those of a bill's sections do.
func labelRepeats(gross figure, figures []figure) bool {
	label := labelOf(gross.Money)
	return gross.role == roleSum && strings.Contains(label, " ") && slices.ContainsFunc(figures, func(f figure) bool {
		return f.role == roleSum && f.last && f.Cents != gross.Cents && labelOf(f.Money) == label
	})
}

// crossed reports whether net and tax are from two rows of a table that each have both, so that they add up by chance.
func (s sum) crossed(figures []figure) bool {
	has := func(f figure, wanted role) bool {
		return slices.ContainsFunc(figures, func(g figure) bool { return g.Cell.Line == f.Cell.Line && g.role == wanted })
	}
	return len(s.net) == 1 && len(s.tax) == 1 && !s.net[0].beside && has(s.net[0], roleTax) && has(s.tax[0], roleNet) &&
		!slices.ContainsFunc(figures, func(g figure) bool { return g.Cell.Line == s.tax[0].Cell.Line && g.Cents == s.net[0].Cents })
}

func printed(cents amount.Cents, figures []figure) bool {
	return slices.ContainsFunc(figures, func(f figure) bool { return f.Cents.Abs() == cents.Abs() })
}
