package invoice

import (
	"slices"
	"strings"
	"unicode"

	"beleg/internal/office/form"
)

var (
	legalForm = patternOf(`\S (?:g?GmbH|mbH|AG|KG|OHG|GbR|UG|SE|eG|e\. ?[VK]|AöR|PartG|Ltd|Limited|LLC|LLP|Inc|Corp|PLC|plc|Pty|S\.?A\.?R\.?L|Sàrl|S\.?A\.?S|SASU|EURL|S\.?A|B\.?V|N\.?V|V\.?O\.?F|BVBA|S\.?r\.?l|S\.?p\.?A)\b`)
	// nameEnd parts a name from the address that follows it on one line.
	nameEnd     = patternOf(`, |\s*[·•|∙]\s*| [-–—/*] `)
	postcode    = patternOf(`\b\d{4,5} (?:[A-Z]{2} )?\p{Lu}\pL+`)
	sellerLabel = patternOf(`^(?:verkaufer|lieferant|rechnungssteller|aussteller|absender|leistungserbringer|seller|supplier|vendor|from|bill from|sold by|issued by|vendeur|fournisseur|emetteur|leverancier|verkoper|afzender|rechnungsersteller)(?: \w+)?$`)
	// noName is a label, or the line that counts pages.
	noName     = patternOf(`^(?:seite|page|pagina|blatt|name|nummer|number|datum|date|anschrift|address|kopie|original|copy)\b|(?:nr|nummer|datum|date|\bno)\b`)
	buyerLabel = phrasesOf(`kaufer\b|kunde|empfanger|rechnung an|rechnungsa|liefera|auftraggeber|^(?:an|to|firma|aan)$|(?:bill|billed|ship|sold|invoice) to|buyer|customer|client|acheteur|destinataire|facturee? a|klant|afnemer|factuuradres|\b(?:ihre|your|votre|uw)\b`)
	bankLabel  = phrasesOf(`bank|sparkasse|\biban\b|\bbic\b`)
	vatLabel   = phrasesOf(`ust ?id|umsatzsteuer ?id|\buid\b|\bust\b|mwst|\bvat|\btva\b|\bbtw|\biva\b`)
	// vatNumber has the countries of the European Union, the United Kingdom and Switzerland.
	vatNumber = patternOf(`\b(?:DE ?\d{3} ?\d{3} ?\d{3}|ATU ?\d{8}|NL ?\d{4}\.?\d\d\.?\d{3}[ .]?B ?\d\d|FR ?[0-9A-Z]{2} ?\d{3} ?\d{3} ?\d{3}|BE ?[01]\d{3}[ .]?\d{3}[ .]?\d{3}|GB ?\d{3} ?\d{4} ?\d\d|` +
		`CHE-?\d{3}\.?\d{3}\.?\d{3}|(?:BG|CY|CZ|DK|EE|EL|ES|FI|HR|HU|IE|IT|LT|LU|LV|MT|PL|PT|RO|SE|SI|SK|XI|EU) ?[0-9A-Z]\d{6,11}[A-Z]{0,2})\b`)
)

// under reports whether a cell stands in a block that a label heads, or beside it.
func under(c *form.Cell, label func(string) bool, lines int) bool {
	const labelWords = 4
	is := func(key string) bool { return strings.Count(key, " ") < labelWords && label(key) }
	if is(c.Whole().Label()) && !form.HasDigits(c.Whole().Label()) {
		return true
	}
	for range lines {
		over := c.Above()
		if over == nil || c.Y0-over.Y1 > c.Size {
			break
		}
		if c = over; is(c.Key) && !form.HasDigits(c.Key) {
			return true
		}
	}
	return false
}

func isBuyers(key string) bool { return buyerLabel.MatchString(key) && !sellerLabel.MatchString(key) }

// findSeller weighs the names on the first page. A label counts most, then the sender's line, the foot and the top of the page.
func findSeller(text form.Text) (seller form.Span, found bool) {
	const longest, least = 70, 3
	best, cells := least-1, text.Cells()
	for _, c := range cells {
		if c.Line.Page != text[0].Page {
			break
		}
		s, label := c.Whole(), ""
		if before, _, labelled := strings.Cut(c.Text, ": "); labelled && strings.Count(before, " ") < 3 {
			s.From, label = len(before)+len(": "), form.Fold(before)
		}
		if end := nameEnd().FindStringIndex(s.String()); end != nil && !legalForm.MatchString("x "+strings.Fields(s.String()[end[1]:] + " -")[0]) {
			s.To = s.From + end[0]
		}
		name := form.Fold(s.String())
		firm := legalForm.MatchString(s.String())
		if !form.HasLetters(name) || len(name) > longest || !firm && (sellerLabel.MatchString(name) || isBuyers(name)) ||
			isBuyers(label) || under(c, isBuyers, 2) || bankLabel.MatchString(label) || label != "" && !firm && !sellerLabel.MatchString(label) {
			continue
		}
		weight := 0
		for _, sign := range []struct {
			weight int
			is     bool
		}{
			{8, sellerLabel.MatchString(label) || under(c, sellerLabel.MatchString, 1) || firm && under(c, sellerLabel.MatchString, 2) ||
				c.Whole().Label() == "name" && under(c.Line.Cells[0], sellerLabel.MatchString, 3)},
			{5, s.To < len(c.Text) && postcode.MatchString(c.Text[s.To:])},
			{3, c.Line == text[0] && (firm || !slices.ContainsFunc(cells, func(o *form.Cell) bool { return sellerLabel.MatchString(o.Key) }))},
			{2, firm},
			{2, firm && c.Y0 > c.Line.Page.Height*4/5},
			{2, firm && slices.ContainsFunc(cells, func(o *form.Cell) bool { return o != c && strings.Contains(o.Key, name) })},
			{1, firm && outstanding(c)},
			{-4, bankLabel.MatchString(name) && c.Line != text[0]},
		} {
			if sign.is {
				weight += sign.weight
			}
		}
		if weight > best && (firm || mayBeName(s.String(), name)) {
			seller, best, found = s, weight, true
		}
	}
	return seller, found
}

func mayBeName(text, key string) bool {
	const mostDigits = 2
	digits := len(key) - len(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, key))
	return digits <= mostDigits && !strings.HasSuffix(text, ":") && !noName.MatchString(key) && !namesAKind(key)
}

func namesAKind(key string) bool {
	return foreignTitle.MatchString(key) || reminderTitle.MatchString(key) ||
		slices.ContainsFunc(vocabularies, func(v vocabulary) bool {
			return v.title.MatchString(key) || v.heading != nil && v.heading.MatchString(key)
		})
}

// findVATID takes the labelled VAT number that is not the buyer's. Of several it takes the one in the foot, or else none.
func findVATID(text form.Text) form.Field {
	const addressLines = 6
	var all, foot []form.Field
	for _, c := range text.Cells() {
		for _, m := range vatNumber().FindAllStringIndex(c.Text, -1) {
			s := form.Span{Cell: c, From: m[0], To: m[1]}
			words := strings.Fields(s.Label())
			label := strings.Join(words[max(0, len(words)-6):], " ")
			if !vatLabel.MatchString(label) {
				label = s.Heading()
			}
			if !vatLabel.MatchString(label) && !strings.HasPrefix(s.String(), "CHE") || isBuyers(label) || under(c, isBuyers, addressLines) {
				continue
			}
			f := s.Field(strings.NewReplacer(" ", "", ".", "", "-", "").Replace(s.String()))
			if all = append(all, f); c.Y0 > c.Line.Page.Height*4/5 {
				foot = append(foot, f)
			}
		}
	}
	for _, some := range [][]form.Field{all, foot} {
		if len(some) > 0 && !slices.ContainsFunc(some, func(f form.Field) bool { return f.Value != some[0].Value }) {
			return some[0]
		}
	}
	return form.Field{}
}
