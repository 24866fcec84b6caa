package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

var (
	ratePattern = patternOf(`(\d{1,2}(?:[.,]\d+)?) ?%`)
	// filler stands between a label and its amount.
	filler = patternOf(`^(?:(?:von|auf|aus|in|on|of|sur|de|en|over|van|fr|kr|us|\d+) ?)+$`)
	// aside is a remark with an amount of its own, as in "Total (of which VAT 7.38)".
	aside = patternOf(`\([^()]*\d[.,]\d\d[^()]*\)`)
	// unit follows a number that is no money.
	unit = patternOf(`(?i)^ ?(?:[km]wh|[kmgt][bo]|m[23²³]|kg|km|l|h|hrs|hours|std|stunden|uur|min)(?:$|[ .,)])`)
)

// figure is an amount with its role.
type figure struct {
	form.Money
	role role
	// beside is set if the label is on the amount's line, and not at the head of its column.
	beside bool
	// last is set on the last amount of a line.
	last bool
}

func figuresOf(text form.Text) (figures []figure) {
	known := map[string]role{}
	look := func(label string) role {
		r, ok := known[label]
		if !ok {
			r = roleOf(label)
			known[label] = r
		}
		return r
	}
	apart := asides(text)
	for _, line := range text {
		first := len(figures)
		for _, c := range line.Cells {
			for _, m := range c.Amounts() {
				if !unit.MatchString(c.Text[m.To:]) {
					figures = append(figures, figure{Money: m})
				}
			}
		}
		row := figures[first:]
		for i := range row {
			f := &row[i]
			f.last = !slices.ContainsFunc(row[i+1:], func(later figure) bool { return !later.Round })
			if apart[line] || outlook.MatchString(line.Cells[0].Key) {
				f.role, f.beside = roleOther, true
				continue
			}
			label := labelOf(f.Money)
			if f.From == 0 && look(label) == roleNone && look(f.Cell.Askew()) != roleNone {
				label = f.Cell.Askew()
			}
			if f.role, f.beside = look(label), true; f.role >= roleSum && strings.Contains(label, " ") && isItem(row) { // "Total Care Plan"
				f.role = roleNone
			}
			followed := !f.last && labelOf(row[i+1].Money) == label || !f.last && adjoins(f.Money, row[i+1].Money)
			switch after := suffixOf(f.Money); {
			case f.role >= roleSum && !f.last && strings.Count(f.Cell.Text[:f.From], "(") > strings.Count(f.Cell.Text[:f.From], ")"): // "Total (incl. 7,38 VAT)   42,50"
				f.role = roleOther
			case after != roleNone && f.role >= roleSum: // "Total   24,99 € HT   29,99 € TTC"
				f.role = after
			case f.role == roleTax && followed: // "19 % von 100,00   19,00"
				f.role = roleNet
			case f.role == roleNet && i > 0 && labelOf(row[i-1].Money) == label && f.last && containsAny(label, "basis", "base"):
				f.role = roleTax
			case f.role >= roleSum && i > 0 && labelOf(row[i-1].Money) == label && followed: // "Total   100,00   19,00   119,00"
				f.role = roleTax
			case f.role >= roleSum && followed:
				f.role = roleNet
			case f.role == roleNone:
				f.role, f.beside = look(columnOf(f.Cell)), false
				if f.role == rolePaid || f.role == roleDiscount || f.role == roleCharge {
					f.role = roleOther
				}
			}
		}
	}
	markSums(figures)
	return figures
}

// markSums takes the amount under a net and its taxes for a total if it is their sum, whatever its label.
func markSums(figures []figure) {
	var (
		running amount.Cents
		taxed   bool
	)
	for i, f := range figures {
		if !f.last || f.Round {
			continue
		}
		if taxed && f.Cents == running && f.role < roleTax && f.role != roleOther && f.ends() {
			figures[i].role, figures[i].beside = roleSum, true
		}
		switch {
		case f.beside && f.role == roleTax && running != 0:
			running, taxed = running+f.Cents, taxed || f.Cents != 0
		case f.beside && (f.role == roleNet || f.role == roleSum):
			running, taxed = f.Cents, false
		default:
			running, taxed = 0, false
		}
	}
}

// isItem reports whether a line has a quantity, a price and their product.
func isItem(row []figure) bool {
	const one = 100
	n := len(row)
	return n >= 3 && row[n-1].Cents != 0 && row[n-3].Cents*row[n-2].Cents == row[n-1].Cents*one
}

// adjoins reports whether two amounts of a cell have no more than a currency between them.
func adjoins(a, b form.Money) bool {
	if a.Cell != b.Cell {
		return false
	}
	between := strings.Trim(a.Cell.Text[a.To:max(a.To, b.From)], " :=")
	return between == "" || form.Currency(between) != "" && !strings.Contains(between, "(")
}

// labelOf is the nearest text to the left that is more than a currency, a rate or another amount.
func labelOf(m form.Money) string {
	keys := m.Left()
	if before := m.TextBefore(); strings.Contains(before, ")") && aside.MatchString(before) && !strings.Contains(before, "%") {
		keys = slices.Insert(keys, 0, form.Fold(aside().ReplaceAllString(before, "")))
	}
	for _, key := range keys {
		words := slices.DeleteFunc(strings.Fields(key), func(word string) bool { return form.Currency(word) != "" })
		if key = strings.Join(words, " "); form.HasLetters(key) && !filler.MatchString(key) {
			return key
		}
	}
	return ""
}

// suffixOf is the role that the words after an amount give it, if that is net or gross.
func suffixOf(m form.Money) role {
	if after := m.Cell.Text[m.To:]; !form.HasDigits(after) && form.HasLetters(after) {
		if r := roleOf(form.Fold(after) + " "); r == roleNet || r == roleGross {
			return r
		}
	}
	return roleNone
}

// columnOf is the heading over a column of numbers.
func columnOf(c *form.Cell) string {
	const mostRows = 6
	for range mostRows {
		if c = c.Above(); c == nil {
			break
		}
		if form.HasLetters(c.Key) && len(c.Amounts()) == 0 && form.Currency(c.Text) == "" {
			// "Total" over "incl. VAT" is one heading.
			if first := c.Above(); first != nil && c.Y0-first.Y1 < c.Size && !form.HasDigits(first.Text) && len(first.Line.Cells) > 1 && namesTotal.MatchString(first.Key) {
				return first.Key + " " + c.Key
			}
			return c.Key
		}
	}
	return ""
}

func rateOf(f figure) string {
	for _, c := range f.Cell.Line.Cells {
		if m := ratePattern().FindStringSubmatch(c.Text); m != nil {
			return m[1]
		}
	}
	return ""
}

// ends reports whether nothing but a currency follows an amount in its cell, unlike one in a sentence.
func (f figure) ends() bool {
	after := strings.TrimSpace(f.Cell.Text[f.To:])
	return after == "" || !strings.HasSuffix(after, ".") && form.Currency(after) != ""
}
