package invoice

import (
	"slices"
	"strings"
	"time"

	"beleg/internal/office/form"
)

var (
	ownDate = phrasesOf(`(?:rechnungs?|rechn|rech|nota|bill|beleg|bescheid|gutschrifts?|ausstellungs|abrechnungs|quittungs|faktura?|factuur|fact|declaratie|uitgifte|invoice|inv|invoicing|issued?|doc|document|dokument(?:en)?|credit note|billing|statement|receipt|\brg|\bre) ?(?:datum|date|dat|dt|tag)$|` +
		`(?:date|datum) (?:de |d |du |of |der |van )?(?:la |l |the |de |votre )?(?:facture|facturation|emission|etablissement|avoir|piece|issued?|invoice|bill|rechnung|rechnungsstellung|ausstellung|factuur|uitgifte|document)$|` +
		`\b(?:(?:issued|invoiced|billed)(?: at| on)?|(?:emise?|etablie?)(?: le)?|facturee? le|dagtekening|ausgestellt(?: am)?|(?:rechnung erstellt|berechnet) am|invoice (?:created|generated)(?: on)?|(?:uitgegeven|gefactureerd|opgemaakt) op)$|` +
		`^(?:rechnungs|factuur) (?:und |u |en )?(?:liefer|leistungs|lever)datum$`)
	orderDate = phrasesOf(`(?:bestell?|auftrags?|order|po) ?(?:datum|date)$|date de (?:la )?commande$|(?:order placed|ordered|bestellt|besteld|commandee?)(?: on| am| op| le)?$`)
	bareDate  = phrasesOf(`(?:^|\d |^(?:nummer|number|nr|no|ort|place|lieu|plaats) (?:and |und |et |en )?)(?:datum|date|dated)(?: date| datum| time| uhrzeit| heure| tijd| tax point)*$|^tax (?:point|date)(?: date)?$`)
	dateAfter = patternOf(`(?:^| )(?:vom|du|le|dated|of|on|van|from|dd|dt)$`)
	// datesInvoice is "Facture du" anywhere.
	datesInvoice = patternOf(`^(?:\S+ )?(?:rechnung|invoice|facture|factuur) (?:vom|du|en date du|dated|of|van|dd)$`)
	// dateline is a letter's "Lyon, le" and "Bonn, den".
	dateline = patternOf(`^(?:fait a )?(?:[a-z]+ ){0,4}(?:le|den)$|^(?:erstellt am|created(?: on)?|date de creation|date d edition|editee? le)$`)
	// saleDate is all that some receipts have.
	saleDate  = phrasesOf(`paid|payment date|date of (?:payment|purchase)|purchase|transa[ck]t|(?:kauf|zahlungs|buchungs|betaal|aankoop)datum|bezahlt|betaald|\bpayee? le|date (?:d achat|de paiement|du paiement|de vente)`)
	otherDate = phrasesOf(`liefer|leistung|fallig|zahl|bestel|auftrag|zeitraum|reise|geburt|zulassung|due|deliver|ship|order|pay|period|until|arriv|depart|check (?:in|out)|expir|birth|echeance|livraison|commande|paiement|reglement|prelev|limite|verval|lever|betal|aankomst|vertrek|\b(?:bis|vom|du|au|tot|to|voor|avant|(?:avant|jusqu au|pour|partir du) le|before|by|ab|stand)$`)
	// dateTail follows a label and adds nothing to it.
	dateTail = patternOf(`(?: (?:is|ist|(?:entspricht |ist |gleich )?(?:liefer|leistungs)datum|delivery date|date de livraison|leverdatum|tax point|(?:dd|mm|tt|jj) (?:dd|mm) \w+|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:maan|dins|woens|donder|vrij|zater|zon)dag|mo|di|mi|do|fr|sa|so|ma|wo|vr|za|zo|lun|mer|jeu|ven|sam|dim))+$`)
	// usAddress is a state and its ZIP code.
	usAddress = patternOf(`\pL,? (?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]),? \d{5}(?:-\d{4})?(?:$|[ ,])`)
)

// leastLabelled parts the ranks of dates that a label or a dateline marks from those that were taken for their place.
const leastLabelled = 6

func (h *Head) findDate(cells []*form.Cell, title *form.Cell, number form.Span) {
	var (
		chosen form.Date
		all    []form.Date
		best   int
	)
	for _, c := range cells {
		dates := c.Dates()
		if d, ok := c.BareDate(); ok && slices.ContainsFunc([]string{d.Label(), d.Heading()}, func(label string) bool { return ownDate.MatchString(label) || bareDate.MatchString(label) }) {
			dates = append(dates, d)
		}
		for _, d := range dates {
			if c == number.Cell && d.From < number.To && number.From < d.To {
				continue
			}
			all = append(all, d)
			if rank := h.rankDate(d, title, number); rank > best {
				best, chosen = rank, d
			}
		}
	}
	if best == 0 {
		return
	}
	if chosen.Swapped != "" {
		monthFirst, sure := dateOrder(chosen, all, cells)
		if monthFirst {
			chosen.ISO, chosen.Swapped = chosen.Swapped, chosen.ISO
		}
		if !sure {
			h.Doubt = "The date " + chosen.String() + " may also mean " + chosen.Swapped + "."
		}
	}
	h.Date, h.DateLabelled = chosen.Field(chosen.ISO), best >= leastLabelled
}

// dateOrder reads a date like 03/04/2025 by the other dates, or else by the language, the term of payment and the country.
func dateOrder(d form.Date, all []form.Date, cells []*form.Cell) (monthFirst, sure bool) {
	some := func(is func(form.Date) bool) bool { return slices.ContainsFunc(all, is) }
	says := func(parts ...string) bool {
		return slices.ContainsFunc(cells, func(c *form.Cell) bool { return containsAny(c.Key, parts...) })
	}
	month := some(func(o form.Date) bool { return o.MonthFirst || o.Swapped == "" && o.ISO == d.Swapped }) || says("mm dd yy")
	day := some(func(o form.Date) bool { return o.DayFirst || o.Swapped == "" && o.ISO == d.ISO }) || says("dd mm yy")
	if month != day {
		return month, true
	}
	if says("rechnung", "factur", "factuur", "datum", "montant", "betrag", "bedrag") || !says("invoice", "receipt", "bill", "order", "credit", "amount", "due") {
		return false, true
	}
	month = some(func(o form.Date) bool { return usualTerm(d.Swapped, o.Swapped) })
	day = some(func(o form.Date) bool { return o.Swapped != "" && usualTerm(d.ISO, o.ISO) })
	if month != day {
		return month, false
	}
	prints := func(parts ...string) bool {
		return slices.ContainsFunc(cells, func(c *form.Cell) bool { return containsAny(c.Text, parts...) })
	}
	american := slices.ContainsFunc(cells, func(c *form.Cell) bool { return usAddress.MatchString(c.Text) })
	return (american || prints("$", "USD")) && !prints("AUD", "NZD", "SGD", "HKD", "ABN", "GST", "£", "GBP") && (american || !prints("VAT", "IBAN")), false
}

// usualTerm reports whether a common term of payment lies between two days.
func usualTerm(from, to string) bool {
	start, err := time.Parse(time.DateOnly, from)
	return err == nil && slices.ContainsFunc([]int{7, 10, 14, 30}, func(days int) bool { return start.AddDate(0, 0, days).Format(time.DateOnly) == to })
}

// rankDate says how surely a date is the document's own. The least is one that stands alone, as in a letter's head.
func (h *Head) rankDate(d form.Date, title *form.Cell, number form.Span) (rank int) {
	label := dateTail().ReplaceAllString(d.WrappedLabel(), "")
	labels := []string{label}
	if d.From == 0 {
		labels = append(labels, d.Cell.Askew())
	}
	if !otherDate.MatchString(label) || d.From == 0 {
		labels = append(labels, d.Headings()...)
		if weekday := dateTail().FindString(" " + d.Label()); d.From > 0 && weekday == " "+d.Label() {
			labels = append(labels, d.Cell.Whole().Label(), d.Cell.Whole().Heading())
		}
	}
	other := slices.ContainsFunc(labels, otherDate.MatchString)
	withNumber := d.Cell == number.Cell || title != nil && d.Cell.Line == title.Line
	for i, label := range labels {
		i, label = min(i, 1), dateTail().ReplaceAllString(label, "")
		switch {
		case label == "", elsewhere(label):
		case h.amends && ownDate.MatchString(label) && containsAny(label, "rechnung", "invoice", "factu"): // It may be that of the invoice.
			rank = max(rank, 9-i)
		case ownDate.MatchString(label) && (i == 0 || !itemised(d)), h.Kind == Order && orderDate.MatchString(label):
			rank = max(rank, 14-i)
		case i == 0 && withNumber && dateAfter.MatchString(label) && (h.Kind == Order || !otherDate.MatchString(dateAfter().ReplaceAllString(label, ""))), h.Kind == Invoice && datesInvoice.MatchString(label):
			rank = max(rank, 12-i)
		case bareDate.MatchString(label) && (i == 0 || !itemised(d)):
			rank = max(rank, 10-i)
		case containsAny(label, "invoice", "rechnung", "factu") && containsAny(label, "date", "datum") && !containsAny(label, "due", "fallig", "echeance", "verval", "limite"):
			rank = max(rank, 8-i)
		case i == 0 && number.Cell != nil && dateAfter().FindString(label) == label && (d.Cell.Line == number.Cell.Line || d.Cell.Above() == number.Cell || d.Cell.Line.Follows(number.Cell.Line)):
			rank = max(rank, 7)
		case d.Cell == number.Cell && !other:
			rank = max(rank, 7)
		case i == 0 && d.From > 0 && !other && (dateline.MatchString(label) || strings.HasSuffix(d.Cell.Text[:d.From], ", ") && d.To == len(d.Cell.Text) && !form.HasDigits(label)):
			rank = max(rank, 6)
		case saleDate.MatchString(label):
			rank = max(rank, 3)
		case (strings.HasSuffix(label, "date") || strings.HasSuffix(label, "datum") || strings.HasPrefix(label, "date ")) && !other && !itemised(d):
			rank = max(rank, 4)
		case orderDate.MatchString(label):
			rank = max(rank, 1)
		}
	}
	switch {
	case other:
		return rank
	case d.String() == d.Cell.Text && !itemised(d):
		return max(rank, 5)
	case d.From == 0 || len(strings.Fields(label)) <= 4:
		return max(rank, 2)
	}
	return max(rank, 1)
}

// itemised reports whether a date begins a line with an amount, as an item's does.
func itemised(d form.Date) bool {
	cells := d.Cell.Line.Cells
	return len(cells) > 2 && cells[0] == d.Cell && !form.HasDigits(cells[1].Text) &&
		slices.ContainsFunc(cells[len(cells)-1].Amounts(), func(m form.Money) bool { return !m.Round })
}
