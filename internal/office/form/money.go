package form

import (
	"slices"
	"strconv"
	"strings"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/lazy"
	"beleg/internal/paper/page"
)

// Money is a printed amount, in hundredths of whatever currency.
type Money struct {
	Span
	Cents amount.Cents
	// Round is set on a number without decimals and currency, which may as well be a count.
	Round bool
	// Garbled is set if a character beside it is unknown, which may be its sign or one of its digits.
	Garbled bool
}

var (
	// The groups are the whole part, which may be grouped as in India, the decimals, and those of "12€50".
	moneyPattern = lazy.Regexp(`([1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?:[.,'’ \x{a0}\x{202f}]\d{3})+|\d+)(?:[.,](\d+|[-–—=]{1,2})|€(\d\d)\b)?`)
	// minusAfter takes each glyph that programs set for a minus, as minusBefore does.
	minusAfter  = lazy.Regexp(`^[\p{Pd}−\x{ad}](?: |$)`)
	minusBefore = lazy.Regexp(`(?:^|[ :€$£]|[A-Z]{3})([\p{Pd}−\x{ad}] ?(?:[€$£]|[A-Z]{3})? ?)$`)
	// creditMark follows an amount that is owed to the reader, and its currency.
	creditMark = lazy.Regexp(`^ ?(?:(?:[€$£]|EUR|GBP|USD|CHF) )?(?:CR|Cr)\.?$`)
	digitsOnly = strings.NewReplacer(".", "", ",", "", "'", "", "’", "", " ", "", "\u00a0", "", "\u202f", "")
	signs      = map[string]string{
		"€": "EUR", "EURO": "EUR", "EUROS": "EUR", "€URO": "EUR", "€UROS": "EUR", "EURO'S": "EUR", "£": "GBP", "STERLING": "GBP", "SFR": "CHF", "FRANKEN": "CHF",
		"$": "USD", "US$": "USD", "$US": "USD", "USD$": "USD", "CA$": "CAD", "C$": "CAD", "$CA": "CAD", "CAD$": "CAD", "CDN$": "CAD", "A$": "AUD", "AU$": "AUD",
		"AUD$": "AUD", "NZ$": "NZD", "S$": "SGD", "HK$": "HKD", "R$": "BRL", "MX$": "MXN", "¥": "JPY", "ZŁ": "PLN", "KČ": "CZK", "₹": "INR", "RS": "INR",
		"RUPEES": "INR", "₺": "TRY", "₪": "ILS", "₩": "KRW", "₦": "NGN", "₱": "PHP", "DH": "MAD", "DHS": "MAD", "DKR": "DKK",
	}
	// leader is the dots that lead from a label to its value.
	leader = lazy.Regexp(`.*(?:\.\.|__|…|=)`)
	codes  = strings.Fields("EUR USD GBP CHF CAD AUD NZD SEK NOK DKK PLN CZK HUF RON BGN JPY CNY INR ZAR SGD HKD AED BRL MXN XOF XAF XPF TND MAD DZD SAR QAR ILS KRW THB MYR IDR NGN KES ISK UAH TWD MUR")
)

// Currency gives the ISO code that a word stands for or has as its sign, or nothing.
func Currency(word string) string {
	word = strings.ToUpper(strings.Trim(word, "0123456789.,:;()[]'’-−–+*/ \u00a0\u202f"))
	if slices.Contains(codes, word) {
		return word
	}
	if at := strings.LastIndexAny(word, "(/["); at >= 0 { // Betrag/EUR
		return Currency(word[at+1:])
	}
	if word == "€TTC" || word == "€HT" {
		return "EUR"
	}
	return signs[word]
}

// Amounts lists the amounts in a cell, whether a comma or a point parts off their decimals.
func (c *Cell) Amounts() (found []Money) {
	if !HasDigits(c.Text) {
		return nil
	}
	for _, m := range moneyPattern().FindAllStringSubmatchIndex(c.Text, -1) {
		before, after := c.Text[:m[0]], c.Text[m[1]:]
		whole, decimals := c.Text[m[2]:m[3]], ""
		if m[4] >= 0 {
			decimals = c.Text[m[4]:m[5]]
		} else if m[6] >= 0 {
			decimals = c.Text[m[6]:m[7]]
		}
		credit := creditMark().FindString(after)
		after = after[len(credit):]
		if strings.HasPrefix(strings.TrimLeft(after, " \u00a0\u202f"), "%") || attached(before, after) {
			continue
		}
		if strings.Contains(whole, ".") && strings.Contains(whole, ",") || m[4] >= 0 && strings.Contains(whole, c.Text[m[3]:m[4]]) {
			continue
		}
		round := decimals == "" && Currency(lastWord(before)) == "" && Currency(firstWord(after)) == ""
		if decimals == "" || !HasDigits(decimals) {
			decimals = "00"
		}
		const mostDigits = 15
		digits := digitsOnly.Replace(whole) + decimals
		cents, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || len(decimals) != 2 || len(digits) > mostDigits || round && strings.Trim(before+after, "-−– ") != "" {
			continue
		}
		money := Money{Span{c, m[0], m[1]}, amount.Cents(cents), round, strings.ContainsRune(lastWord(before)+firstWord(after), page.Unknown)}
		if credit != "" || after == "" && creditMark().MatchString(c.nextText()) {
			money.To, money.Cents = money.To+len(credit), -money.Cents
		} else if minus := minusBefore().FindStringSubmatchIndex(before); minus != nil {
			money.From, money.Cents = minus[2], -money.Cents
		} else if minus := minusAfter().FindString(after); minus != "" {
			money.To, money.Cents = money.To+len(strings.TrimSpace(minus)), -money.Cents
		} else if strings.Trim(before, " €$£") == "(" && strings.HasSuffix(after, ")") {
			money.Cents = -money.Cents
		}
		found = append(found, money)
	}
	return found
}

// Red reports whether the amount is printed in red, which may be its only sign.
func (m Money) Red() bool {
	for i, w := range m.Cell.Words() {
		if w.From < m.To && w.To > m.From && m.Cell.words[i].Red {
			return true
		}
	}
	return false
}

// nextText is that of the cell to the right, if there is one.
func (c *Cell) nextText() string {
	if c.Line == nil || c.index+1 >= len(c.Line.Cells) {
		return ""
	}
	return c.Line.Cells[c.index+1].Text
}

// attached reports whether digits are only a part of a date or a code.
func attached(before, after string) bool {
	head, tail := before[strings.LastIndexAny(before, " :")+1:], after
	if i := strings.IndexByte(after, ' '); i >= 0 {
		tail = after[:i]
	}
	if len(head) > len("US$") {
		head = leader().ReplaceAllString(head, "")
	}
	foreign := func(part string) bool { return HasDigits(part) || HasLetters(part) && Currency(part) == "" }
	return foreign(head) || foreign(tail)
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " -−–")
	return text[strings.LastIndexByte(text, ' ')+1:]
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return word
}

// Currency is the one that stands beside the amount, or nothing.
func (m Money) Currency() (Span, string) {
	words := m.Cell.Words()
	// A cell may have two amounts, each in its currency.
	distance := func(w Span) int { return max(w.From-m.To, m.From-w.To, 0) }
	slices.SortStableFunc(words, func(a, b Span) int { return distance(a) - distance(b) })
	if cells := m.Cell.Line.Cells; m.Cell.index+1 < len(cells) && len(cells[m.Cell.index+1].words) == 1 {
		words = append(words, cells[m.Cell.index+1].Whole())
	}
	if m.Cell.index > 0 {
		words = append(words, m.Cell.Line.Cells[m.Cell.index-1].Words()...)
	}
	for _, w := range words {
		if code := Currency(w.String()); code != "" {
			return w, code
		}
	}
	return Span{}, ""
}
