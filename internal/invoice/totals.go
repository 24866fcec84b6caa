package invoice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"beleg/internal/amount"
	"beleg/internal/budget"
	"beleg/internal/form"
)

// role is what an amount's label says that it is.
type role uint8

const (
	roleNone  role = iota
	roleOther      // a discount, a charge, a payment
	roleNet
	roleTax
	roleSum // a total that does not say whether tax is in it
	roleDue
	roleGross
)

const taxWords = `(?:[a-z]*steuer|ust|mwst|mw st|vat|tva|btw|tax|taxe|taxes|gst|hst|omzetbelasting)`

// roles are tried in order.
var roles = []struct {
	role    role
	pattern *regexp.Regexp
}{
	{roleOther, regexp.MustCompile(`skonto|rabatt|nachlass|zuschl|abschl|anzahlung|bezahlt|erhalten|ubertrag|vortrag|previous|(?:brought|carried) forward|balance forward|precedent|anterieur|\bvorig|versand|fracht|porto|einzelpreis|(?:netto|brutto)preis|gewicht|menge|discount|shipping|freight|\bpaid|prepa|deposit|allowance|charges? (?:amount|total)|unit price|weight|quantit|remise|escompte|acompte|frais|capital|indemnite|penalit|unitaire|poids|deja|\bregle|korting|verzend|betaald|aantal|kapital`)},
	{roleTax, regexp.MustCompile(`enthalten|darin|davon|\bdont\b|of which|waarvan|includes|^(?:in[ck]l|including) `)},
	{roleGross, regexp.MustCompile(`brutto|gross|\bttc\b|\btvac\b|toutes taxes|` + taxWords + ` (?:compris|inclu|inbegr|inkl|incl)|\b(?:in[ck]l[a-z]*|einschl[a-z]*|inc|mit|with) (?:\d+ )*` + taxWords)},
	{roleDue, regexp.MustCompile(`zahlbetrag|zahlungsbetrag|zu zahlen|offener betrag|restbetrag|falliger betrag|\bdue\b|payable|to pay|balance|a payer|a regler|\bsolde|montant du$|total du$|te betalen|te voldoen`)},
	{roleNet, regexp.MustCompile(`netto|\bnet\b|\bht\b|\bhtva\b|hors|\b(?:ex[ck]l[a-z]*|ex|ohne|without|before|vor|zonder) |zwischensumme|sub ?tota|sous total|positionssumme|warenwert|basis|\bbase\b|grondslag|taxable|of lines|line total`)},
	{roleTax, regexp.MustCompile(`\b` + taxWords + `(?:\b|\d|betrag|bedrag)`)},
	{roleGross, regexp.MustCompile(`endbetrag|endsumme|gesamtbetrag|rechnungs ?(?:betrag|summe)|gutschrifts?(?:betrag|summe)|grand total|total (?:current|new) charges|invoice (?:total|amount)|total (?:amount|general|facture)|montant total|totaalbedrag|factuur ?(?:bedrag|totaal)|eindtotaal`)},
	{roleSum, regexp.MustCompile(`total|totaal|summe|gesamt`)},
}

var (
	ratePattern = regexp.MustCompile(`(\d{1,2}(?:[.,]\d+)?) ?%`)
	// filler stands between a label and its amount.
	filler = regexp.MustCompile(`^(?:(?:von|auf|aus|in|on|of|sur|de|over|van|\d+) ?)+$`)
)

// labelWords is more than a label has, and less than a sentence.
const labelWords = 9

func roleOf(label string) role {
	if strings.Count(label, " ") >= labelWords {
		return roleNone
	}
	for _, r := range roles {
		if r.pattern.MatchString(label) {
			return r.role
		}
	}
	return roleNone
}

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
	for _, line := range text {
		first := len(figures)
		for _, c := range line.Cells {
			for _, m := range c.Amounts() {
				figures = append(figures, figure{Money: m})
			}
		}
		row := figures[first:]
		for i := range row {
			f := &row[i]
			f.last = !slices.ContainsFunc(row[i+1:], func(later figure) bool { return !later.Round })
			label := labelOf(f.Money)
			f.role, f.beside = look(label), true
			followed := !f.last && labelOf(row[i+1].Money) == label || !f.last && row[i+1].Cell == f.Cell
			switch after := suffixOf(f.Money); {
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
			}
		}
	}
	return figures
}

// labelOf is the nearest text to the left that is more than a currency, a rate or another amount.
func labelOf(m form.Money) string {
	for _, key := range m.Left() {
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
		if form.HasLetters(c.Key) && len(c.Amounts()) == 0 {
			return c.Key
		}
	}
	return ""
}

// sum is net plus tax equals gross, with each as printed.
type sum struct{ net, tax []figure }

func total(figures []figure) (cents amount.Cents) {
	for _, f := range figures {
		cents += f.Cents
	}
	return cents
}

// mostTerms bounds the search, and with it the sums that hold by chance.
const mostTerms = 12

// terms lists the ways to give a role's total: as one amount, or as neighbours with one amount for each rate.
func terms(figures []figure, wanted ...role) (ways [][]figure) {
	var own []figure
	for _, f := range figures {
		if slices.Contains(wanted, f.role) {
			own = append(own, f)
		}
	}
	own = own[max(0, len(own)-4*mostTerms):]
	for i, f := range own {
		ways = append(ways, own[i:i+1])
		rates := map[string]bool{rateOf(f): true}
		for j := i + 1; j < min(len(own), i+4) && !rates[""] && rateOf(own[j]) != "" && !rates[rateOf(own[j])]; j++ {
			rates[rateOf(own[j])] = true
			ways = append(ways, own[i:j+1])
		}
	}
	return ways
}

func rateOf(f figure) string {
	for _, c := range f.Cell.Line.Cells {
		if m := ratePattern.FindStringSubmatch(c.Text); m != nil {
			return m[1]
		}
	}
	return ""
}

// prove looks for the net and the tax that add up to a total. A tax of nothing proves only a total that is called gross.
func prove(gross figure, nets, taxes [][]figure) (sum, bool) {
	for _, net := range slices.Backward(nets) {
		for _, tax := range slices.Backward(taxes) {
			n, t := total(net), total(tax)
			if n+t != gross.Cents || n == 0 || net[0].Span == gross.Span || t.Abs()*3 > n.Abs() || (t < 0) != (n < 0) && t != 0 {
				continue // No tax is more than a third of its base.
			}
			if t != 0 || gross.role != roleSum && !tax[0].Round {
				return sum{net, tax}, true
			}
		}
	}
	return sum{}, false
}

// totals is what the figures of a page give.
type totals struct {
	gross  *figure
	status budget.Status
	sum
	finding string
	// guessed is set if no label says that it is the total.
	guessed bool
}

// readTotals takes the largest total that net and tax add up to. It counts as proven only if no other figure may as well be the total.
func readTotals(figures []figure) (t totals) {
	nets, taxes := terms(figures, roleNet, roleSum), terms(figures, roleTax)
	var candidates []figure
	for _, f := range figures {
		if f.role >= roleSum && !f.Round {
			candidates = append(candidates, f)
		}
	}
	t.status = budget.Unchecked
	for _, c := range candidates {
		s, holds := prove(c, nets, taxes)
		if holds && t.gross != nil && converted(c, *t.gross) { // Nothing says which of the two is owed. The conversion is mostly the later.
			return t
		}
		if holds && (t.gross == nil || outranks(c, *t.gross, true)) {
			t.gross, t.sum = &c, s
		}
	}
	if t.gross != nil {
		rivals := slices.DeleteFunc(slices.Clone(candidates), func(c figure) bool { return !rivals(c, *t.gross, figures) })
		if len(rivals) == 0 {
			if !t.partial(figures) {
				t.status = budget.Verified
			}
			return t
		}
		if !t.gross.beside || t.gross.role == roleSum {
			t.gross, t.sum, candidates = nil, sum{}, rivals
		} else {
			return t
		}
	}
	for _, c := range candidates {
		if t.gross == nil || outranks(c, *t.gross, false) {
			t.gross = &c
		}
	}
	if t.gross == nil {
		t.gross, t.guessed = unlabelled(figures), true
		return t
	}
	t.judge(figures)
	return t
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
		if f.beside && f.role != roleNone {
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

// partial reports whether a sum that holds may not be the whole invoice's: it is one rate's row in a table of taxes,
// or follows sums in another currency.
func (t *totals) partial(figures []figure) bool {
	row := t.gross.Cell.Line
	for _, f := range figures {
		if f.role >= roleNet && converted(f, *t.gross) {
			return true
		} else if f.Span == t.gross.Span {
			break
		}
	}
	return t.tax[0].Cell.Line == row && slices.ContainsFunc(figures, func(f figure) bool {
		return f.role == roleTax && f.Cell.Line != row && f.Cents != 0 && rateOf(*t.gross) != "" && rateOf(f) != "" && rateOf(f) != rateOf(*t.gross)
	})
}

// converted reports whether two amounts are in different currencies.
func converted(a, b figure) bool {
	_, one := a.Currency()
	_, other := b.Currency()
	return one != other && one != "" && other != "" && a.Cents != b.Cents
}

// outranks says which of two figures is more likely the total.
func outranks(a, b figure, proven bool) bool {
	switch {
	case proven && a.Cents != b.Cents:
		return a.Cents.Abs() > b.Cents.Abs()
	case a.beside != b.beside:
		return a.beside
	case a.role != b.role && (a.role == roleGross || b.role == roleGross || a.Cents == b.Cents):
		return a.role > b.role
	}
	return a.Cents.Abs() > b.Cents.Abs()
}

// rivals reports whether a figure casts doubt on a total that adds up: it is larger, or is called the total further down.
// What is left to pay after a prepayment does not.
func rivals(c, gross figure, figures []figure) bool {
	if c.Cents == gross.Cents {
		return false
	}
	position := func(f figure) int { return slices.IndexFunc(figures, func(g figure) bool { return g.Span == f.Span }) }
	later := position(c) > position(gross)
	if c.Cents.Abs() > gross.Cents.Abs() {
		return later || c.role != roleSum || !gross.beside // An earlier sum may be that before a discount.
	}
	return later && c.beside && c.role != roleDue && (c.role == roleGross || gross.role == roleSum) &&
		!slices.ContainsFunc(figures, func(f figure) bool { return f.role == roleNet && f.Cents == c.Cents })
}

// judge reports a sum that fails, where the page leaves no doubt of its terms: net, tax and total follow each other.
func (t *totals) judge(figures []figure) {
	if t.gross == nil {
		return
	}
	var before []figure
	for _, f := range figures {
		if f.Span == t.gross.Span {
			break
		}
		if f.last && !f.Round {
			before = append(before, f)
		}
	}
	if n := len(before); n >= 2 && before[n-2].role == roleNet && before[n-1].role == roleTax && before[n-2].beside && before[n-1].beside {
		t.sum = sum{before[n-2 : n-1], before[n-1:]}
		if got := total(before[n-2:]); got.Abs() != t.gross.Cents.Abs() {
			t.status = budget.Mismatch
			t.finding = fmt.Sprintf("net %s and tax %s add up to %s, but the total is %s", before[n-2].Cents, before[n-1].Cents, got, t.gross.Cents)
		}
	}
}
