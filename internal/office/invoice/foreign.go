package invoice

import (
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/page"
)

// Reminder is the kind of a letter that asks again for what an invoice has asked for.
const Reminder = "reminder"

var (
	reminderTitle = patternOf(`^(?:betreff |betr |objet |subject |re |betreft )?(?:(?:\d|1st|2nd|3rd|1ere|2e|2eme|1e|erste|zweite|dritte|letzte|freundliche|first|second|third|final|friendly|payment|overdue|lettre de|premiere?|deuxieme|derniere?|eerste|tweede|laatste) ){0,2}` +
		`(?:[a-z]*mahnung|mahn(?:schreiben|bescheid|stufe)|(?:zahlungs)?erinnerung|reminder|(?:overdue|past due|dunning|final) (?:notice|letter|demand)|overdue (?:invoice|account|payment)|relance|rappel|mise en demeure|[a-z]*herinnering|aanmaning|sollecito)(?: |$)`)
	// remindsToo is within an invoice's own title.
	remindsToo = phrasesOf(`mahnung|erinnerung|reminder|overdue|relance|herinnering|aanmaning`)
	// dunning is what only a reminder says.
	dunning = phrasesOf(`kein(?:en)? zahlungseingang|zahlungseingang (?:\w+ ){0,4}nicht|noch nicht (?:\w+ ){0,3}(?:beglichen|bezahlt|ausgeglichen|eingegangen)|gegenstandslos|aufmerksamkeit entgangen|` +
		`rechnung (?:\w+ ){0,8}(?:noch offen|uberfallig)|remains? (?:unpaid|outstanding)|not (?:yet )?received (?:your )?payment|is (?:now )?(?:overdue|past due)|disregard this (?:letter|reminder|notice)|` +
		`sauf erreur|reste impayee|nog niet (?:\w+ ){0,2}(?:betaald|voldaan)|geen betaling (?:\w+ ){0,3}ontvangen`)
	proFormaTitle = patternOf(`\bpro ?forma`)
)

const proForma = "it is a pro forma invoice, which is not to be booked"

// Foreign is the heading of a paper that is no invoice, though it may have prices and cite one.
type Foreign struct {
	// Cell is nil if there is none. Prominent says that it is larger than the text.
	Cell      *form.Cell
	Prominent bool
	Reminder  bool
}

// headLines is how far down a page a heading in plain type may stand.
const headLines = 16

// findForeign looks on the first page. An invoice's own title outranks a heading that is not larger, except a reminder's before it.
func findForeign(text form.Text, title *form.Cell, h Head) (f Foreign) {
	const titleWords = 8
	if title != nil && title.Line.Page != text[0].Page {
		title = nil
	}
	pastTitle, duns := false, false
	for i, line := range text {
		if line.Page != text[0].Page {
			break
		}
		for _, c := range line.Cells {
			duns = duns || dunning.MatchString(c.Key)
			reminder := strings.Count(c.Key, " ") < 2*titleWords && (reminderTitle.MatchString(c.Key) || c == title && remindsToo.MatchString(c.Key))
			if reminder || strings.Count(c.Key, " ") < titleWords && foreignTitle.MatchString(c.Key) {
				prominent := outstanding(c)
				plain := i < headLines && (len(line.Cells) == 1 || reminder) && len(moneyIn(line)) == 0 && !strings.HasSuffix(c.Text, ".") && (reminder || h.Kind == "" || h.Implied)
				wins := title == nil || c.Size*10 > title.Size*11 || reminder && (!pastTitle || !outstanding(title)) && c.Size*11 >= title.Size*10
				billed := h.Number.Value != "" && !h.Implied && strings.Contains(c.Key, "statement") // as utilities call their bills
				if (prominent || plain) && wins && !billed && (f.Cell == nil || c.Size > f.Cell.Size) {
					f = Foreign{c, prominent, reminder}
				}
			}
			pastTitle = pastTitle || c == title
		}
	}
	if duns && !f.Prominent && (title == nil || !outstanding(title)) && slices.ContainsFunc(text.Cells(), func(c *form.Cell) bool { return containsAny(c.Key, "rechnung", "invoice", "factu") }) {
		return Foreign{Cell: text[0].Cells[0], Reminder: true}
	}
	return f
}

// Heading is the first text in large type on a page that another page does not have, as it would have a letterhead.
func Heading(text, other form.Text) *form.Cell {
	for _, c := range text[:min(len(text), headLines)].Cells() {
		if form.HasLetters(c.Key) && outstanding(c) && !slices.ContainsFunc(other.Cells(), func(o *form.Cell) bool { return o.Key == c.Key }) {
			return c
		}
	}
	return nil
}

// Settled reports whether a text has its total, so that no later page is needed: its sums prove it, or it is called so and has no tax.
func Settled(text form.Text) bool {
	figures := figuresOf(text)
	t := readTotals(figures)
	if t.gross == nil || containsAny(labelOf(t.gross.Money), "zwischen", "sub") {
		return false
	}
	untaxed := !slices.ContainsFunc(figures, func(f figure) bool { return f.role == roleTax })
	return t.status == form.Verified || untaxed && t.gross.beside && t.gross.role >= roleDue
}

// HasPrices reports whether a text has any amounts of money.
func HasPrices(text form.Text) bool {
	return slices.ContainsFunc(text, func(line *form.Line) bool { return len(moneyIn(line)) > 0 })
}

var voidWord = patternOf(`^(?:storniert|ungultig|entwurf|rechnungsentwurf|vorschau|draft|void|cancell?ed|annulee?|brouillon|provisoire|geannuleerd|conceptfactuur)$`)

// voidMark finds a word that makes an invoice none, in its title or in large type. A stamp may run in any direction.
func voidMark(text form.Text, title *form.Cell) string {
	const stampSize = 14 * page.Point
	for _, w := range text[0].Page.Words {
		if (w.Size >= stampSize || title != nil && title.Union(w.Box) == title.Box) && voidWord.MatchString(form.Fold(w.Text)) {
			return w.Text
		}
	}
	return ""
}

// secondTitle finds one like the first that has another number.
func secondTitle(cells []*form.Cell, title *form.Cell, number string) string {
	if title == nil || number == "" || !strings.Contains(title.Text, number) {
		return ""
	}
	words, _, _ := strings.Cut(title.Text, number)
	for _, c := range cells {
		rest, alike := strings.CutPrefix(c.Text, words)
		if alike && words != "" && c.Size == title.Size && form.HasDigits(rest) && !strings.Contains(rest, number) && outstanding(c) {
			return c.Text
		}
	}
	return ""
}
