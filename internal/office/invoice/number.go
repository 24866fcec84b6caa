package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
)

func numberPattern(words, stems string) pattern {
	return patternOf(`(?:^| )(?:(?:` + words + `|` + stems + `)s? ?(?:mit (?:der )?|met (?:het )?|with (?:the )?|portant le |sous le )?` + numberWords + `(?: nr)?|` + numberWords + ` (?:de |d |du |of |der |van )?(?:la |l |votre |the |de )?(?:` + words + `))$`)
}

var (
	anyNumber = numberPattern("beleg|document|dokument|piece|bon|folio|justificatif|billet", "doc")
	// paymentNumber is all that some receipts have.
	paymentNumber = numberPattern("booking|transaction|payment|buchung|transaktion|reservation|boeking|commande|ticket|confirmation|transactie", "order|bestell|bestel|auftrag")
	receiptTitle  = phrasesOf(receiptWords)
	// namesInvoice ends a label like "Ihre Rechnung" that the number follows at once.
	namesInvoice = patternOf(`(?:^| )(?:rechnung|invoice|facture|factuur)$`)
	// someReference may be the number of a document that has no better one.
	someReference = patternOf(`^(?:unser |our |notre |nos |ons |onze )?(?:document|doc|dokument|beleg|piece|kenmerk|referentie|referenz|ref|reference|zeichen|kassenzeichen)(?: ?(?:no|nr|number|nummer))?$`)
	// labelTail follows a label and adds nothing to it: a request, a verb, or the date that it heads too.
	labelTail  = patternOf(` (?:(?:bitte|bei zahlung|please|a rappeler|a mentionner|graag|bij betaling)\b.*|is|ist|lautet|est|(?:and |und |et |en )?(?:date|datum))$`)
	digitGroup = patternOf(`^\d{2,6}$`)
	codeGroup  = patternOf(`^[A-Z]*\d[A-Z\d]*-?$`)
	year       = patternOf(`^20[0-4]\d$`)
	bareNumber = patternOf(`^(?:` + numberWords + ` )?` + numberWords + `$`)
	// gluedLabel is the end of a label that no space parts from its value.
	gluedLabel = patternOf(`(?i)^(?:.*[:#°º№]|\pL*(?:nr|no)\.+|.*\.\.)`)
	// afterNumber is what may follow a number in a title.
	afterNumber = patternOf(`^(?:$|(?:vom|du|dated?|of|van|from|for|fur|pour|voor|en date|dd|dt|datum|issued|page|seite|pagina)\b)`)
)

// numberAt gives the document number that begins with a word, if one may.
func numberAt(words []form.Span, i int, dates []form.Date) (form.Span, bool) {
	s := words[i]
	if text := s.String(); strings.Trim(text, "0123456789.,-") != "" || strings.Contains(text, "..") { // an amount has no label in it
		s.From += len(gluedLabel().FindString(text))
	}
	dated := func(w form.Span) bool {
		return slices.ContainsFunc(dates, func(d form.Date) bool { return d.From < w.To && w.From < d.To })
	}
	const longestPrefix = 4
	prefix := s.String() == strings.ToUpper(s.String()) && form.HasLetters(s.String()) && !form.HasDigits(s.String()) && len(s.String()) <= longestPrefix
	if prefix && i+1 < len(words) && !bareNumber.MatchString(form.Fold(s.String())) && !form.IsMonth(s.String()) && !dateAfter.MatchString(form.Fold(s.String())) && form.HasDigits(words[i+1].String()) && !dated(words[i+1]) { // RE 2025-17
		i++
		s.To = words[i].To
	}
	for i+2 < len(words) && strings.Contains("/-", words[i+1].String()) && form.HasDigits(words[i+2].String()) && !dated(words[i+2]) { // 2025 / 17
		i += 2
		s.To = words[i].To
	}
	grouped := func(w form.Span) bool { return digitGroup.MatchString(w.String()) && !dated(w) }
	for ; i+1 < len(words) && grouped(words[i]) && grouped(words[i+1]); i++ { // 731 554 0098
		s.To = words[i+1].To
	}
	if rest := words[i+1:]; len(rest) > 0 && len(dates) == 0 && form.HasDigits(s.String()) && !slices.ContainsFunc(rest, func(w form.Span) bool { return !codeGroup.MatchString(w.String()) }) { // 05C4 26B4
		s.To = len(s.Cell.Text)
	}
	if len(dates) > 0 && dates[0].From > s.From && dates[0].From < s.To && s.Cell.Text[dates[0].From-1] == '/' { // 900412/27.02.2026
		s.To = dates[0].From - 1
	}
	s.To = s.From + len(strings.TrimRight(s.String(), ".,;:)"))
	isDate := slices.ContainsFunc(dates, func(d form.Date) bool { return d.From <= s.From && s.From < d.To && !strings.Contains(d.String(), "-") })
	return s, form.HasDigits(s.String()) && !isDate && !strings.ContainsAny(s.String(), "(),%€$£@")
}

// The ranks of a number's label. One over the number counts one less than one beside it.
const (
	rankOverTitle = 14 // an invoice's number, where a small line names an order
	rankOwn       = 12
	rankTitle     = 10
	rankDocument  = 8
	rankSentence  = 6
	rankBare      = 4
	rankReference = 2
)

// findNumber takes the first of the best labelled. A label also gives the kind of a document without a heading.
func (h *Head) findNumber(cells []*form.Cell, title *form.Cell) (number form.Span) {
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
			labels := []string{s.Label()}
			const mostWords = 4
			if i == 0 && len(words) <= mostWords {
				labels = append(append(labels, c.Askew()), s.Headings()...)
			} else if bareNumber.MatchString(labels[0]) { // "Facture   n° 17", or the same on two lines
				for _, before := range []string{c.Whole().Label(), c.Whole().Heading()} {
					if namesInvoice.MatchString(before) {
						labels = append(labels, before+" "+labels[0])
					}
				}
			}
			for n, label := range labels {
				rank, named := h.rankNumber(label, title)
				if rank == 0 || rank < rankOwn && !plausible(s, label, n > 0, dates) {
					continue
				}
				if rank == rankTitle && year.MatchString(s.String()) { // "Beitragsrechnung 2026"
					rank = rankReference
				}
				if rank -= min(n, 1); rank > best {
					best, kind, number = rank, named, s
				}
			}
		}
	}
	if best > 0 {
		h.Kind, h.Number = kind, number.Field(number.String())
	}
	return number
}

// plausible tells a number under a weak label from a date, an amount, a house number and the first item's position.
func plausible(s form.Span, label string, below bool, dates []form.Date) bool {
	const shortest = 3
	amounts := s.Cell.Amounts()
	switch {
	case slices.ContainsFunc(dates, func(d form.Date) bool { return d.From <= s.From && s.To <= d.To }),
		slices.ContainsFunc(amounts, func(m form.Money) bool { return !m.Round && m.From == s.From && s.To == m.To }) && s.From == 0,
		dateAfter.MatchString(label),
		form.IsMonth(label[strings.LastIndexByte(label, ' ')+1:]),
		below && len(s.String()) < shortest:
		return false
	}
	return s.From > 0 || afterNumber.MatchString(form.Fold(s.Cell.Text[s.To:])) || len(dates) > 0
}

// rankNumber says how surely a label marks the document's own number, and of which kind it speaks.
func (h *Head) rankNumber(label string, title *form.Cell) (rank int, kind string) {
	numbered := containsAny(label, "nr", "no", "num", " n", "id", "ref", "kenmerk") || strings.HasPrefix(label, "n ")
	if !form.HasLetters(label) || !numbered && h.Kind == "" || elsewhere(labelTail().ReplaceAllString(label, "")) {
		return 0, ""
	}
	label = labelTail().ReplaceAllString(label, "")
	for _, v := range vocabularies {
		switch {
		case !numbered || !v.number.MatchString(label):
		case v.kind == Invoice && h.Kind == Invoice && receiptTitle.MatchString(label): // A receipt may also give the invoice's number.
			return rankTitle, v.kind
		case v.kind == h.Kind, h.Kind == "" && v.kind != Order:
			return rankOwn, v.kind
		case v.kind == Invoice && h.Kind == CreditNote:
			return rankSentence, h.Kind
		case v.kind == Invoice && h.Kind == Order && !outstanding(title):
			return rankOverTitle, Invoice
		}
	}
	titleKey := ""
	if title != nil {
		titleKey = title.Key
	}
	switch last := label[strings.LastIndexByte(label, ' ')+1:]; {
	case h.Kind == "":
		return 0, ""
	case strings.HasPrefix(titleKey+" ", label+" ") && (bareNumber.MatchString(last) || !form.HasDigits(label)) && !paymentNumber.MatchString(label) && !otherParty.MatchString(label):
		return rankTitle, h.Kind
	case numbered && anyNumber.MatchString(label):
		return rankDocument, h.Kind
	case h.Kind == Invoice && namesInvoice.MatchString(label) && roleOf(label) == roleNone:
		return rankSentence, h.Kind
	case bareNumber.MatchString(label) && !strings.HasPrefix(label, "ref") && label != "id":
		return rankBare, h.Kind
	case someReference.MatchString(label), receiptTitle.MatchString(titleKey) && paymentNumber.MatchString(label):
		return rankReference, h.Kind
	}
	return 0, ""
}

// otherParty ends a title that goes on to another number than its own.
var otherParty = patternOf(`(?:kunden|customer|account|client|klant|vertrags?|seite|page|pagina) ?` + numberWords + `?$`)
