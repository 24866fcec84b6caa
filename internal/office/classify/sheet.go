package classify

import (
	"slices"
	"strconv"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/lazy"
	"beleg/internal/paper/page"
)

// sheet is what one page shows of the document that it belongs to.
type sheet struct {
	invoice.Head
	// kind is set on a page that may begin a document of that kind, and titled if a heading says so.
	kind   string
	titled bool
	// folio and folios are from "page 2 of 3". Each is 0 if it is not printed.
	folio, folios int
	blank, unread bool
	// total is an invoice's, table a budget's. A paper is a council's, and a letter has a salutation.
	total, table, paper, letter bool
	learned                     bool
	likeness                    float64
	// lines tells a copy of a first page from a later page under the same head.
	lines int
	// terms is set on terms of business, and closed on a page with the end of a letter.
	terms, closed bool
	text          form.Text
}

// cites reports whether a page prints the number of a document.
func (s sheet) cites(head sheet) bool {
	const shortest = 3
	number := head.Number.Value
	return len(number) >= shortest && strings.Contains(s.text.String(), number)
}

// reference is a foreign heading with the first text from there on that has digits, which is mostly the paper's number.
func (s sheet) reference() string {
	cells := s.text.Cells()
	for _, c := range cells[slices.Index(cells, s.Foreign.Cell):] {
		if form.HasDigits(c.Key) {
			return s.Foreign.Cell.Key + " " + c.Key
		}
	}
	return s.Foreign.Cell.Key
}

// addressedLike reports whether a page begins with the same sender and addressee as a first page, and then goes on to a title.
func (s sheet) addressedLike(head sheet) bool {
	const fewest = 2
	same := 0
	for same < min(len(s.text), len(head.text)) && s.text[same].Cells[0].Key == head.text[same].Cells[0].Key {
		same++
	}
	if same < fewest || same == len(s.text) {
		return false
	}
	title := s.text[same].Cells
	return len(title) == 1 && !form.HasDigits(title[0].Key) && !annexTitle().MatchString(title[0].Key)
}

var (
	folioPattern = lazy.Regexp(`(?:^| )(?:seite|page|pagina|blatt|blad) (\d{1,4})(?: (?:von |of |sur |de |van )?(\d{1,4}))?$`)
	// bareFolio is one under a heading that says so, or alone at the foot.
	bareFolio   = lazy.Regexp(`^[1-9] ?(?:/|von|of|sur|van) ?[1-9]$`)
	budgetTitle = lazy.Regexp(`^(?:\S+ ){0,3}[a-z]*(?:haushaltsplan|haushaltssatzung|budgetplan|haushalt|jahresabschluss|gesamtabschluss|jahresrechnung|wirtschaftsplan|haushaltsbuch)(?:entwurf)?\b`)
	budgetTable = lazy.Regexp(`ergebnis(?:plan|haushalt|rechnung)|finanz(?:plan|haushalt|rechnung)|verwaltungshaushalt|vermogenshaushalt|\bansatz|ordentliche ertrage|haushaltsstelle`)
	paperTitle  = lazy.Regexp(`^(?:\S+ )?(?:(?:beschluss|sitzungs|rats|mitteilungs|verwaltungs|informations)(?:vorlage|drucksache)|drucksache|niederschrift)\b`)
	termsTitle  = lazy.Regexp(`^(?:\S+ ){0,3}(?:[a-z]*bedingungen|agb|terms (?:and |of )?(?:conditions|sale|service|business)|conditions generales|[a-z]*voorwaarden)\b`)
	annexTitle  = lazy.Regexp(`anlage|anhang|nachweis|stundenzettel|aufmass|einzel|detail|erlauterung|hinweis|information|zusammenfassung|zahlteil|empfangsschein|uberweisung|annex|appendix|attachment|timesheet|itemi[sz]ed|summary|usage|how to|bijlage|specificatie|toelichting`)
	salutation  = lazy.Regexp(`^(?:sehr geehrte|guten tag\b|liebe[rs]? |dear |madame monsieur|chere?s? |geachte |beste )`)
	closing     = lazy.Regexp(`^(?:mit )?(?:freundliche|beste|herzliche|viele)[nm]? gru|^(?:yours |kind regards|best regards|sincerely|cordialement|met vriendelijke|hoogachtend)`)
)

// tableNumbers is how many cells of numbers make a budget's table.
const tableNumbers = 12

func readSheet(pages []page.Page, lessons []Lesson) (s sheet) {
	p, text := &pages[0], form.Lay(pages)
	if len(p.Words) == 0 {
		s.unread = p.Fault != "" || p.ImageShare > 0 && p.Kind != page.Blank
		s.blank = !s.unread
		return s
	}
	s.unread = p.Kind == page.Illegible
	numbers, tabular, budget, terms := 0, false, false, false
	for i, line := range text {
		const headLines, titleWords = 12, 12
		var keys []string
		for _, c := range line.Cells {
			if !form.HasLetters(c.Key) {
				numbers++
			} else {
				tabular = tabular || budgetTable().MatchString(c.Key)
				s.letter, s.closed = s.letter || salutation().MatchString(c.Key), s.closed || closing().MatchString(c.Key)
			}
			if i < headLines && strings.Count(c.Key, " ") < titleWords {
				s.paper, budget = s.paper || paperTitle().MatchString(c.Key), budget || budgetTitle().MatchString(c.Key)
				terms = terms || termsTitle().MatchString(c.Key)
			}
			keys = append(keys, c.Key)
			s.readFolio(c.Key)
			if bareFolio().MatchString(c.Text) {
				if heading := c.Whole().Heading(); heading != "" && !form.HasDigits(heading) {
					s.readFolio(heading + " " + c.Key)
				}
				if i == len(text)-1 && len(line.Cells) == 1 {
					s.readFolio("page " + c.Key)
				}
			}
		}
		s.readFolio(strings.Join(keys, " "))
	}
	s.table = tabular && numbers >= tableNumbers
	s.lines, s.terms, s.text = len(text), terms, text
	if s.Head = invoice.ReadHead(text); terms { // They speak of offers, contracts and reminders.
		s.Foreign = invoice.Foreign{}
	}
	s.kind, s.titled = s.Kind, s.Titled
	identified := s.Number.Value != "" && s.Date.Value != "" && !s.Implied
	switch {
	case s.paper && !identified:
		s.kind, s.titled = Other, true
	case (budget && !s.letter || s.table) && !identified:
		s.kind, s.titled = Budget, budget
	case s.Foreign.Cell != nil:
		if s.kind, s.titled, s.total = Other, true, invoice.HasTotal(text); s.Foreign.Reminder {
			s.kind = invoice.Reminder
		}
	default:
		s.total = invoice.HasTotal(text)
		if !s.total && s.Number.Value == "" && (s.Date.Value == "" || terms) || s.Implied && s.Date.Value == "" { // only a word
			s.kind = ""
		}
	}
	if kind, likeness := recognise(text, lessons); kind != "" && s.folio <= 1 {
		s.kind, s.likeness, s.learned, s.titled = kind, likeness, true, true
	}
	return s
}

func (s *sheet) readFolio(key string) {
	if !form.HasDigits(key) {
		return
	}
	if m := folioPattern().FindStringSubmatch(key); m != nil && s.folios == 0 && !strings.Contains(key, "siehe") && !strings.Contains(key, "ubertrag") {
		s.folio, _ = strconv.Atoi(m[1]) // The pattern has only digits, or nothing.
		s.folios, _ = strconv.Atoi(m[2])
	}
}
