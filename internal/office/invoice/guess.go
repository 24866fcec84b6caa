package invoice

import (
	"beleg/internal/office/form"
)

var (
	// invoiceCode begins as the number ranges of invoices often do.
	invoiceCode = patternOf(`^(?:INV|RE|RG|RN|FAC?T?|FV|VF|SI|F|R)[-/_.]?\d[\w/.-]{2,}$`)
	anyLabel    = phrasesOf(`(?:nummer|nr|\bnumber|\bno|\bnumero|\bid|\bref|reference|referenz|kenmerk|verwendungszweck|vermelding van|ovv)$|^(?:reference|numero|no) d[eu]? `)
	// foreignLabel marks the number of a party, an account, a thing or another document.
	foreignLabel = phrasesOf(`kund|\bkd|mitglied|steuer|\bst |\bust|konto|tel|fax|vertrag|art|pos|zimmer|zahler|mandat|glaubiger|liefer|angebot|serie|\bihre?\b|regist|` +
		`customer|client|member|tax|vat|gst|acc|phone|company|item|room|\bpo\b|\byour\b|routing|quote|deliver|tva|sire|rcs|compte|contrat|devis|\bv(?:otre|os)\b|` +
		`klant|debiteur|lid|btw|kvk|rekening|kamer|offerte|\buw\b|onderneming|iban|bic|bank`)
)

// guessNumber finds a number that no known label marks: by its form, or else the first whose label names nothing else.
// It is too weak to tell documents apart, so [ReadHead] does without it.
func guessNumber(text form.Text) (found form.Span, ok bool) {
	const shortest = 3
	for _, c := range text.Cells() {
		if c.Line.Page != text[0].Page {
			break
		}
		words, dates := c.Words(), c.Dates()
		for i := range words {
			s, is := numberAt(words, i, dates)
			if !is || len(s.String()) < shortest {
				continue
			}
			label := s.Label()
			if !anyLabel.MatchString(label) && s.From == 0 && anyLabel.MatchString(s.Heading()) {
				label = s.Heading()
			}
			switch {
			case anyLabel.MatchString(label) && foreignLabel.MatchString(label), elsewhere(label):
			case invoiceCode.MatchString(s.String()):
				return s, true
			case !ok && anyLabel.MatchString(label) && plausible(s, label, false, dates):
				found, ok = s, true
			}
		}
	}
	return found, ok
}
