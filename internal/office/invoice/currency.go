package invoice

import (
	"strings"

	"beleg/internal/office/form"
)

// sourceCountry marks a currency that is not printed, but follows from an account or a tax number.
const sourceCountry = "country"

// countrySigns are the beginnings of IBANs and VAT numbers, addresses, and the names of tax numbers and taxes, the surest first.
// Dollar is set where "$" is at home.
var countrySigns = []struct {
	code    string
	dollar  bool
	pattern pattern
}{
	{"AUD", true, patternOf(`\b(?:ABN|A\.B\.N|BSB)\b`)},
	{"CAD", true, patternOf(`\b(?:HST|TPS|TVQ|QST|\d{9} ?RT ?\d{4})\b`)},
	{"NZD", true, patternOf(`\bNZBN\b|\.co\.nz\b`)},
	{"SGD", true, patternOf(`\bUEN\b`)},
	{"CHF", false, patternOf(`\b(?:CHE-\d{3}|CH\d\d ?\d{4})`)},
	{"INR", false, patternOf(`\b(?:GSTIN|[CSI]GST)\b`)},
	{"GBP", false, patternOf(`\bGB ?\d\d(?:\d| ?[A-Z]{4})|\b(?i:sort code)`)},
	{"EUR", false, patternOf(`\b(?:(?:DE|ATU?|FR|BE|LU|ES|IT|PT|FI|IE) ?\d\d[\d ]{6}|NL ?\d\d(?:\d{7}| ?[A-Z]{4})|(?:SIRE[TN]|KvK|KVK|Amtsgericht)\b)`)},
	{"USD", false, usAddress},
	{"EUR", false, patternOf(`\b(?:T\.?V\.?A|(?i:btw)|MwSt|USt|UStG|Umsatzsteuer|Mehrwertsteuer)\b`)},
}

// readCurrency takes the one that is printed. Where that is none or only "$", the issuer's country may tell.
func readCurrency(text form.Text, gross *figure) form.Field {
	at, code := currencyOf(text, gross)
	dollar := code == "USD" && !strings.Contains(strings.ToUpper(at.Cell.Text), "US")
	if code == "" || dollar {
		for _, sign := range countrySigns {
			if dollar && !sign.dollar {
				continue
			}
			for _, c := range text.Cells() {
				if sign.pattern.MatchString(c.Text) {
					f := c.Whole().Field(sign.code)
					f.Source = sourceCountry
					return f
				}
			}
		}
	}
	if code == "" {
		return form.Field{}
	}
	return at.Field(code)
}

// currencyOf takes the one beside the total, or else the one that is declared, or else the one that is printed most often.
// A dollar's sign yields to a code.
func currencyOf(text form.Text, gross *figure) (at form.Span, code string) {
	if gross != nil {
		if at, code = gross.Currency(); code != "" && (code != "USD" || !strings.Contains(at.String(), "$")) {
			return at, code
		}
	}
	const declared, spelt = 1000, 50
	dollar, best := code != "", 0
	weights := map[string]int{}
	for _, c := range text.Cells() {
		for _, w := range c.Words() {
			found := form.Currency(w.String())
			if found == "" || dollar && !strings.HasSuffix(found, "D") {
				continue
			}
			weights[found]++
			if label := w.Label() + " " + w.Heading(); containsAny(label, "wahrung", "currency", "devise", "valuta", "betrage in") && weights[found] < declared {
				weights[found] += declared
			} else if dollar && strings.Contains(w.String(), found) {
				weights[found] += spelt
			}
			if weights[found] > best {
				if best = weights[found]; found != code || dollar && strings.Contains(w.String(), found) {
					at, code = w, found
				}
			}
		}
	}
	return at, code
}
