package invoice

import (
	"regexp"
	"slices"
	"strings"

	"beleg/internal/form"
)

// The kinds of document that this package reads.
const (
	Invoice    = "invoice"
	CreditNote = "credit_note"
	Order      = "order"
)

// The words for each kind, folded. A corrected invoice is an invoice: its signs stand as printed.
const (
	invoiceWords = `[a-z]*rechnung|rechnungs ?korrektur|invoice|facture|[a-z]*factuur|note d honoraires|[a-z]*bescheid|receipt|quittung|kwitantie|recu|[a-z]*honorarnote|kostennote|declaratie|nota`
	creditWords  = `[a-z]*gutschrift|credit ?(?:note|memo|nota|factuur|invoice)|(?:facture d )?avoir|note de credit`
	orderWords   = `bestellung|bestellschein|purchase order|order|(?:bon de )?commande|bestelling|bestelbon|inkooporder`
	numberWords  = `(?:nummer|number|numero|num|nr|no|n|id|ref|reference)`
)

func titlePattern(words string) *regexp.Regexp {
	const qualifiers = `(?:(?:ihre|payment|retail|tax|vat|sales|commercial|final|pro ?forma|your|votre|uw|original|kopie|copy|duplicata|btw|e) )*`
	return regexp.MustCompile(`^` + qualifiers + `(?:` + words + `)(?:$| (?:invoice|original|kopie|copy|duplicata|d acompte|de solde)$| [a-z]{0,5} ?\d| (?:[a-z0-9]+ ){0,2}?` + numberWords + `\b)`)
}

func numberPattern(words, stems string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^| )(?:(?:` + words + `|` + stems + `)s? ?` + numberWords + `|` + numberWords + ` (?:de |d |of )?(?:la |l )?(?:` + words + `))$`)
}

// vocabulary is how documents of a kind name themselves and their number.
type vocabulary struct {
	kind string
	// A title names the kind in any size of type, and a heading only in a large one.
	title, heading, number *regexp.Regexp
}

func headingPattern(words string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:[a-z]+ ){0,2}(?:` + words + `)(?: |$)`)
}

var (
	vocabularies = []vocabulary{
		{CreditNote, titlePattern(creditWords), headingPattern(creditWords), numberPattern(creditWords, "credit")},
		{Invoice, titlePattern(invoiceWords), headingPattern(invoiceWords), numberPattern(invoiceWords, "rechn|rech|re|rg|inv|fact|bill")},
		{Order, titlePattern(orderWords), nil, numberPattern(orderWords, "bestell|auftrag|po")},
	}
	anyNumber = numberPattern("beleg|document|dokument|piece", "doc")
	// paymentNumber is all that some receipts have.
	paymentNumber = numberPattern("booking|transaction|payment|buchung|transaktion|reservation|boeking", "order")
	// someReference may be the number of a document that has no better one.
	someReference = regexp.MustCompile(`^(?:unser |our |notre |ons )?(?:document|doc|dokument|beleg|piece|kenmerk|referentie|referenz|ref|reference|zeichen|kassenzeichen)$`)
	// andDate follows a label that heads both number and date.
	andDate    = regexp.MustCompile(` (?:and |und |et |en )?(?:date|datum)$`)
	digitGroup = regexp.MustCompile(`^\d{2,6}$`)
	bareNumber = regexp.MustCompile(`^` + numberWords + `$`)
	// elsewhere marks the number or date of another document or event.
	elsewhere = regexp.MustCompile(`ursprung|origin|bezug|\b(?:zur?|gemass|sur|for|liee?|previous|vorig\w*)\b`)
	// statement is a word that ends like Rechnung and names no invoice.
	statement = regexp.MustCompile(`(?:ergebnis|finanz|jahres|vermogens|haushalts|verlust|fluss|\bbe|\bver|\ban|\bum|hoch|leistungs)rechnung\b`)

	ownDate   = regexp.MustCompile(`(?:rechnungs?|rechn|nota|bill|beleg|gutschrifts?|ausstellungs|factuur|invoice|issue|document|credit note|billing|\brg|\bre) ?(?:datum|date|dat)$|(?:date|datum) (?:de |d |of |der |van )?(?:la |l )?(?:facture|facturation|emission|avoir|issue|invoice|rechnung|factuur)$|\b(?:issued(?: at| on)?|emise? le|etablie? le|ausgestellt am)$`)
	orderDate = regexp.MustCompile(`(?:bestell|auftrags?|order|po) ?(?:datum|date)$|date de (?:la )?commande$`)
	bareDate  = regexp.MustCompile(`(?:^|\d )(?:datum|date|dated)(?: date| datum)?$`)
	dateAfter = regexp.MustCompile(`(?:^| )(?:vom|du|dated|of|van|from|en date du)$`)
	otherDate = regexp.MustCompile(`liefer|leistung|fallig|zahl|bestell|auftrag|zeitraum|due|deliver|ship|order|pay|period|until|echeance|livraison|commande|paiement|limite|verval|lever|betal|\b(?:bis|vom|du|au|tot|to|voor)$`)
)

// Head is what a document says of itself.
type Head struct {
	// Kind is empty for a text that is none of this package's kinds. Titled says that a heading names it.
	Kind   string
	Titled bool
	// Number and Date have no value if they were not found.
	Number, Date form.Field
	// Doubt says why the date may be another.
	Doubt string
}

// ReadHead finds kind, number and date.
func ReadHead(text form.Text) (h Head) {
	cells := text.Cells()
	title := findTitle(cells, &h)
	h.findNumber(cells, title)
	h.findDate(cells, title)
	return h
}

// findTitle takes the largest heading of the first page that has one. An order is often cited, so it must stand out.
func findTitle(cells []*form.Cell, h *Head) (title *form.Cell) {
	const longest = 90
	for _, c := range cells {
		if title != nil && c.Line.Page != title.Line.Page {
			break
		}
		key := c.Key
		if strings.Count(key, " ")*2+1 == len(key) { // letter spacing
			key = strings.ReplaceAll(key, " ", "")
		}
		if len(key) > longest || !mentionsKind(key) || statement.MatchString(key) {
			continue
		}
		at := slices.IndexFunc(vocabularies, func(v vocabulary) bool {
			return v.title.MatchString(key) && !elsewhere.MatchString(key) || v.kind != Order && v.heading.MatchString(key) && outstanding(c)
		})
		if at < 0 {
			continue
		}
		kind := vocabularies[at].kind
		if title == nil || c.Size*10 > title.Size*11 || h.Kind == Order && kind != Order && c.Size*11 >= title.Size*10 {
			title, h.Kind, h.Titled = c, kind, true
		}
	}
	return title
}

// mentionsKind spares most cells the patterns.
func mentionsKind(key string) bool {
	return containsAny(key, "rechnung", "invoice", "factu", "honoraires", "bescheid", "gutschrift", "credit", "avoir", "bestel", "order", "commande",
		"receipt", "quittung", "kwitantie", "recu", "note", "nota", "declaratie")
}

func containsAny(key string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(key, part) })
}

// numberAt gives the document number that begins with a word, if one may.
func numberAt(words []form.Span, i int, dates []form.Date) (form.Span, bool) {
	s := words[i]
	if at := strings.LastIndexAny(s.String(), ":#°"); at >= 0 {
		s.From = s.To - len(strings.TrimLeft(s.String()[at:], ":#°"))
	} else if strings.HasPrefix(strings.ToLower(s.String()), "nr.") {
		s.From += len("nr.")
	}
	const longestPrefix = 4
	prefix := s.String() == strings.ToUpper(s.String()) && form.HasLetters(s.String()) && !form.HasDigits(s.String()) && len(s.String()) <= longestPrefix
	if prefix && i+1 < len(words) && !bareNumber.MatchString(form.Fold(s.String())) && form.HasDigits(words[i+1].String()) { // RE 2025-17
		i++
		s.To = words[i].To
	}
	for i+2 < len(words) && strings.Contains("/-", words[i+1].String()) && form.HasDigits(words[i+2].String()) && len(dates) == 0 { // 2025 / 17
		i += 2
		s.To = words[i].To
	}
	grouped := func(w form.Span) bool {
		return digitGroup.MatchString(w.String()) && !slices.ContainsFunc(dates, func(d form.Date) bool { return d.From < w.To && w.From < d.To })
	}
	for ; i+1 < len(words) && grouped(words[i]) && grouped(words[i+1]); i++ { // 731 554 0098
		s.To = words[i+1].To
	}
	s.To = s.From + len(strings.TrimRight(s.String(), ".,;"))
	isDate := slices.ContainsFunc(dates, func(d form.Date) bool { return d.From < s.To && s.From < d.To && !strings.Contains(d.String(), "-") })
	return s, form.HasDigits(s.String()) && !isDate && !strings.ContainsAny(s.String(), "(),%€$£@")
}

// findNumber takes the first of the best labelled. A label also gives the kind of a document without a heading.
func (h *Head) findNumber(cells []*form.Cell, title *form.Cell) {
	best, kind := 0, h.Kind
	for _, c := range cells {
		if !form.HasDigits(c.Text) {
			continue
		}
		words, dates := c.Words(), c.Dates()
		for i := range words {
			s, ok := numberAt(words, i, dates)
			if !ok {
				continue
			}
			rank, named := h.rankNumber(s.Label(), title)
			if beside := rank > 0; !beside && len(words) <= 4 && i == 0 {
				heading := s.Heading()
				if len(dates) > 0 && dates[0].From >= s.To {
					heading = andDate.ReplaceAllString(heading, "")
				}
				rank, named = h.rankNumber(heading, title)
				rank--
			}
			if rank > best {
				best, kind, h.Number = rank, named, s.Field(s.String())
			}
		}
	}
	h.Kind = kind
}

// rankNumber says how surely a label marks the document's own number, and of which kind it speaks.
func (h *Head) rankNumber(label string, title *form.Cell) (rank int, kind string) {
	if label == "" || elsewhere.MatchString(label) {
		return 0, ""
	}
	numbered := containsAny(label, "nr", "no", "num", " n", " id", "ref") || strings.HasPrefix(label, "n ")
	for _, v := range vocabularies {
		switch {
		case !numbered || !v.number.MatchString(label):
		case v.kind == h.Kind, h.Kind == "" && v.kind != Order:
			return 10, v.kind
		case v.kind == Invoice && h.Kind == CreditNote:
			return 4, h.Kind
		case v.kind == Invoice && h.Kind == Order && !outstanding(title):
			return 12, Invoice
		}
	}
	switch {
	case h.Kind == "":
		return 0, ""
	case strings.HasPrefix(title.Key+" ", label+" ") && (numbered || !form.HasDigits(label)):
		return 8, h.Kind
	case numbered && anyNumber.MatchString(label):
		return 6, h.Kind
	case bareNumber.MatchString(label):
		return 3, h.Kind
	case someReference.MatchString(label), containsAny(title.Key, "receipt", "quittung", "kwitantie", "recu") && paymentNumber.MatchString(label):
		return 2, h.Kind
	}
	return 0, ""
}

// outstanding reports whether a heading is larger than most text, and so no mere reference.
func outstanding(title *form.Cell) bool {
	larger := 0
	for _, w := range title.Line.Page.Words {
		if title.Size*10 > w.Size*12 {
			larger++
		}
	}
	return larger*2 > len(title.Line.Page.Words)
}

func (h *Head) findDate(cells []*form.Cell, title *form.Cell) {
	var (
		chosen                form.Date
		best                  int
		monthFirst, dayFirst  bool
		dollars, otherDollars bool
	)
	for _, c := range cells {
		dollars = dollars || containsAny(c.Text, "$", "USD")
		otherDollars = otherDollars || containsAny(c.Text, "AUD", "NZD", "SGD", "HKD", "ABN ")
		for _, d := range c.Dates() {
			monthFirst, dayFirst = monthFirst || d.MonthFirst, dayFirst || d.DayFirst
			if rank := h.rankDate(d, title); rank > best {
				best, chosen = rank, d
			}
		}
	}
	if best == 0 {
		return
	}
	if chosen.Swapped != "" && !dayFirst && (monthFirst || dollars && !otherDollars) {
		chosen.ISO, chosen.Swapped = chosen.Swapped, chosen.ISO
	}
	h.Date = chosen.Field(chosen.ISO)
	if english := title != nil && containsAny(title.Key, "invoice", "credit note", "order"); chosen.Swapped != "" && monthFirst == dayFirst && (english || dollars) {
		h.Doubt = "The date " + chosen.String() + " may also mean " + chosen.Swapped + "."
	}
}

// rankDate says how surely a date is the document's own. The least is one that stands alone, as in a letter's head.
func (h *Head) rankDate(d form.Date, title *form.Cell) int {
	label := d.Label()
	labels := []string{label}
	if !otherDate.MatchString(label) || d.From == 0 {
		labels = append(labels, d.Heading())
	}
	if whole := d.WrappedLabel(); strings.HasSuffix(whole, "datum lieferdatum") || strings.HasSuffix(whole, "date delivery date") { // one date for both
		labels = []string{strings.TrimSuffix(strings.TrimSuffix(whole, " lieferdatum"), " delivery date")}
	}
	for i, label := range labels {
		switch {
		case elsewhere.MatchString(label):
		case ownDate.MatchString(label), h.Kind == Order && orderDate.MatchString(label):
			return 10 - i
		case i == 0 && dateAfter.MatchString(label) && (title != nil && d.Cell.Line == title.Line || h.Number.Value != "" && strings.Contains(d.Cell.Text, h.Number.Value)):
			return 8
		case bareDate.MatchString(label):
			return 6 - i
		case containsAny(label, "invoice", "rechnung", "factu") && containsAny(label, "date", "datum") && !containsAny(label, "due", "fallig", "echeance", "verval", "next", "nachst", "prochain", "volgend"):
			return 4 - i
		}
	}
	switch {
	case slices.ContainsFunc(labels, otherDate.MatchString):
		return 0
	case d.From == 0 || len(strings.Fields(label)) <= 4:
		return 2
	}
	return 1
}
