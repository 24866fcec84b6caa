package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
)

// The kinds of document that this package reads.
const (
	Invoice    = "invoice"
	CreditNote = "credit_note"
	Order      = "order"
)

// The words for each kind, folded. A corrected invoice is an invoice: its signs stand as printed.
const (
	invoiceWords = `[a-z]*rechnung|rechnungs ?korrektur|rechnungs(?:beleg|kopie|duplikat|original)|(?:tax)?invoice|facture|[a-z]*factuur|faktura|note (?:d|de frais et(?: d)?) honoraires|note de frais|memoire d honoraires|appel de (?:fonds|cotisation)|avis d echeance|note de debit|debit note|fee note|` +
		`[a-z]*bescheid|[a-z]*honorarnote|kostennote|liquidation|declaratie|(?:jaar|eind|termijn|voorschot)?nota|[a-z]*afrekening|aanslag(?:biljet)?|` + billWords + `|` + receiptWords
	billWords    = `(?:your|energy|electricity|gas|water|phone|mobile|broadband|utility|monthly|tax|vat|cash) bill|bill of supply|billing statement|guest folio`
	receiptWords = `receipt|quittung|kwitantie|recu|quittance|(?:kauf|zahlungs|kassen|buchungs)beleg|kassenbon|kassabon|(?:betaal|betalings|aankoop)bewijs|justificatif (?:d achat|de paiement)`
	creditWords  = `[a-z]*gutschrift|credit ?(?:note|memo|nota|factuur|invoice)|(?:facture d )?avoir|note de credit`
	orderWords   = `bestellung|bestellschein|purchase order|order|(?:bon de )?commande|bestelling|bestelbon|inkooporder`
	numberWords  = `(?:nummer|number|numero|num|nbr|nro|nr|no|n|id|ref|reference|referentie|kenmerk)`
)

func titlePattern(words string) pattern {
	const (
		qualifiers = `(?:(?:ihre|betreff|betreft|objet|subject|re|payment|retail|tax|vat|gst|sales|service|customer|simplified|commercial|final|pro ?forma|your|votre|ma|uw|je|jouw|deine|original|kopie|copy|duplicata|btw|e) )*`
		additions  = `invoice|facture|factuur|rechnung|receipt|bill|lieferschein|original|originale|kopie|copy|duplicata|duplikat|paid|acquittee|client|d acompte|de solde|de vente|de paiement`
	)
	return patternOf(`^` + qualifiers + `(?:` + words + `)(?:$| (?:` + additions + `)$| [a-z]{0,5} ?\d| (?:[a-z0-9]+ ){0,2}?` + numberWords + `(?:\b|\d))`)
}

// vocabulary is how documents of a kind name themselves and their number.
type vocabulary struct {
	kind string
	// A title names the kind in any size of type, and a heading only in a large one.
	title, heading, number pattern
}

func headingPattern(words string) pattern {
	return patternOf(`^(?:[a-z]+ ){0,3}(?:` + words + `)(?: |$)`)
}

var (
	vocabularies = []vocabulary{
		{CreditNote, titlePattern(creditWords), headingPattern(creditWords), numberPattern(creditWords, "credit|cn")},
		{Invoice, titlePattern(invoiceWords + `|note no?|bill no`), headingPattern(invoiceWords), numberPattern(invoiceWords, "rechn|rech|re|rg|rng|inv|fact|fac|fakt|faktur|bill|statement")},
		{Order, titlePattern(orderWords), nil, numberPattern(orderWords, "bestell|auftrag|po")},
	}
	// cited marks the number or date of another document or event.
	cited = phrasesOf(`ursprung|origin|bezug|oorspronk|\b(?:zur?|gemass|sur|for|liee?|previous|last|next|letzte\w*|nachste\w*|prochaine?|precedente?|derniere|vorig\w*|volgende)\b`)
	// accounts is a word that ends like Rechnung and names no invoice.
	accounts = phrasesOf(`(?:ergebnis|finanz|jahres|vermogens|haushalts|verlust|fluss|\bbe|\bver|\ban|\bum|hoch|leistungs)rechnung\b`)
	ownFor   = patternOf(`(?:details|summary|receipt) for`)
	labelEnd = patternOf(`^(?:to|from|an|a|aan|par|add?ress?e?|adres|dat.*|tota.*|amount|ttc|ht|terms|period.*)$`)
	// foreignTitle names what has prices and is no invoice.
	foreignTitle = patternOf(`^(?:\S+ ){0,2}(?:[a-z]*angebot|kostenvoranschlag|[a-z]*bestatigung|lieferschein|[a-z]*mahnung|zahlungserinnerung|[a-z]*vertrag|kontoauszug|preisliste|packzettel|zahlungsavis|kostenschatzung|` +
		`quote|quotation|offer|estimate|proposal|confirmation|delivery note|packing slip|reminder|statement|contract|agreement|price list|remittance|` +
		`devis|offre|bon de livraison|relance|rappel|contrat|releve|offerte|[a-z]*bevestiging|pakbon|[a-z]*herinnering|aanmaning|overeenkomst)(?: |$)`)
)

// elsewhere reports whether a label speaks of another document. Only its end counts, since it may follow a sentence.
func elsewhere(label string) bool {
	const reach = 4
	words := strings.Fields(ownFor().ReplaceAllString(label, ""))
	return cited.MatchString(strings.Join(words[max(0, len(words)-reach):], " "))
}

// Head is what a document says of itself.
type Head struct {
	// Kind is empty for a text that is none of this package's kinds. Titled says that a heading names it, and Implied that
	// nothing does, though it asks for a sum to be paid.
	Kind            string
	Titled, Implied bool
	// Number and Date have no value if they were not found.
	Number, Date form.Field
	DateLabelled bool
	// Doubt says why the date may be another.
	Doubt string
	// amends is set if the title is that of a cancellation or a correction, which cites an invoice with its date.
	amends   bool
	proForma bool
	// void is a word like "draft" that stands out, and second the title of another invoice on the same pages.
	void, second string
	// Foreign is a heading that outranks any title of this package's kinds.
	Foreign Foreign
}

// ReadHead finds kind, number and date.
func ReadHead(text form.Text) (h Head) {
	cells := text.Cells()
	title := findTitle(cells, &h)
	number := h.findNumber(cells, title)
	if h.Kind == "" && demandsPayment(text, cells) {
		h.Kind, h.Implied = Invoice, true
		number = h.findNumber(cells, title)
	}
	h.amends = h.Kind == CreditNote || title != nil && containsAny(title.Key, "storn", "korrektur", "cancel", "reversal", "annul", "rectificati", "correcti")
	h.findDate(cells, title, number)
	h.proForma = title != nil && proFormaTitle.MatchString(title.Key)
	if len(text) > 0 {
		h.Foreign, h.void, h.second = findForeign(text, title, h), voidMark(text, title), secondTitle(cells, title, h.Number.Value)
	}
	return h
}

// demandsPayment tells an invoice without a title: it has a total and asks for it, and has no other title.
func demandsPayment(text form.Text, cells []*form.Cell) bool {
	asks := func(c *form.Cell) bool {
		return containsAny(c.Key, "in rechnung", "berechne ich", "berechnen wir", "zu berechnen", "rechnungsbetrag", "rechnungsdatum", "uberweisen sie", "zu zahlen", "total ttc", "now due", "zahlbar",
			"invoice date", "invoice total", "amount due", "balance due", "total due", "amount payable", "please pay", "please remit", "bill to", "billed to",
			"a payer", "a regler", "date de factur", "te betalen", "te voldoen", "over te maken", "in rekening", "factuurdatum", "factuurbedrag")
	}
	foreign := func(c *form.Cell) bool {
		const titleWords = 8
		return c.Line.Page == cells[0].Line.Page && strings.Count(c.Key, " ") < titleWords && foreignTitle.MatchString(c.Key) && (outstanding(c) || len(c.Line.Cells) == 1)
	}
	return slices.ContainsFunc(cells, asks) && !slices.ContainsFunc(cells, foreign) && HasTotal(text)
}

// findTitle takes the largest heading of the first page that has one. An order is often cited, so it must stand out.
func findTitle(cells []*form.Cell, h *Head) (title *form.Cell) {
	const longest = 90
	for _, c := range cells {
		if title != nil && c.Line.Page != title.Line.Page {
			break
		}
		key := c.Key
		if len(key) > longest || !mentionsKind(key) || accounts.MatchString(key) || priced(c) && !outstanding(c) {
			continue
		}
		at := slices.IndexFunc(vocabularies, func(v vocabulary) bool {
			return v.title.MatchString(key) && !cited.MatchString(strings.TrimPrefix(key, "original ")) || v.kind != Order && v.heading.MatchString(key) && (outstanding(c) || shouted(c))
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

// shouted reports whether a cell is a heading of two words in capitals, and no label like "INVOICE TO".
func shouted(c *form.Cell) bool {
	_, second, _ := strings.Cut(c.Key, " ")
	return c.Text == strings.ToUpper(c.Text) && strings.Count(c.Key, " ") == 1 && !labelEnd.MatchString(second)
}

// priced reports whether a cell without digits is the label of an amount, as a credit among the items is.
func priced(c *form.Cell) bool {
	cells := c.Line.Cells
	at := slices.Index(cells, c)
	return !form.HasDigits(c.Text) && at+2 == len(cells) && slices.ContainsFunc(cells[at+1].Amounts(), func(m form.Money) bool { return !m.Round && !form.HasLetters(cells[at+1].Text[:m.From]) })
}

// mentionsKind spares most cells the patterns.
func mentionsKind(key string) bool {
	return containsAny(key, "rechnung", "invoice", "factu", "honoraires", "bescheid", "gutschrift", "credit", "avoir", "bestel", "order", "commande",
		"receipt", "quittung", "kwitantie", "recu", "note", "nota", "declaratie", "faktura", "liquidation", "afrekening", "bill", "folio", "quittance",
		"beleg", "bon", "bewijs", "justificatif", "appel", "avis", "aanslag")
}

func containsAny(key string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(key, part) })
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
