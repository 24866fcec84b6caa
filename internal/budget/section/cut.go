package section

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// Cutter takes a document's pages in order.
type Cutter struct {
	reading *budget.Reading
	plans   plans
	units   headings
	sheets  []sheet
}

// New starts to cut the document that a reading was made of.
func New(r *budget.Reading) *Cutter {
	return &Cutter{reading: r, plans: newPlans(r), units: newHeadings(r)}
}

// Add takes the next page.
func (c *Cutter) Add(p *page.Page) {
	for _, logical := range ledger.SplitTwoUp(p) {
		s := newSheet(&logical)
		c.plans.markAmounts(&s)
		c.sheets = append(c.sheets, s)
	}
}

func (c *Cutter) partOf(pageNumber int) int {
	return max(0, slices.IndexFunc(c.reading.Parts, func(p budget.Part) bool { return p.FirstPage <= pageNumber && pageNumber <= p.LastPage }))
}

// Finish cuts the text. It needs all pages, since only repetition tells a running head.
func (c *Cutter) Finish() *Document {
	w := writer{Cutter: c, chapter: Other, described: map[string]bool{}, seen: map[string]bool{}}
	markHeads(c.sheets, func(l *line) bool { return w.isNavigation(l, 0) || chapterOf(l) != "" })
	staff := newPeople(c.reading, c.sheets)
	for i := range c.sheets {
		s := &c.sheets[i]
		c.plans.markRest(s, func(l *line) bool { return w.isNavigation(l, c.partOf(s.number)) })
		w.Balance.Staff += staff.removeStaff(s.lines) + staff.removeStaff(s.aside)
		w.take(s)
		w.Balance.Text += s.characters
	}
	w.close()
	b := &w.Balance
	b.Text -= b.Tables + b.Heads + b.Staff
	for i := range w.Sections {
		b.InSections += characters(w.Sections[i].Text)
	}
	w.countUnits(c.reading)
	return &w.Document
}

// isNavigation reports whether a line says what follows, and so must be seen even if it repeats.
func (c *Cutter) isNavigation(l *line, part int) bool {
	_, ok := c.units.of(l, part)
	return ok || labelOf(l.phrases[0].text) != ""
}

// column is an open section. Labels that stand side by side open one each.
type column struct {
	Section
	left page.Coord
	text []byte
}

// writer is the state between lines.
type writer struct {
	*Cutter
	Document
	page, part int
	chapter    Kind
	unit       heading
	open       []*column
	// headed is set from a unit's heading to the next table, and stacked to the next line that is no heading.
	headed, stacked bool
	headingPage     int
	described       map[string]bool
	// orphans is the first of the sections that wait for the next table to name their unit, plus one.
	orphans int
	// seen holds the headings and titles printed so far. Printed again, they are running heads.
	seen map[string]bool
}

// longSection is the length in bytes from which a section ends with its page.
const longSection = 4000

func (w *writer) take(s *sheet) {
	if part := w.partOf(s.number); part != w.part {
		w.close()
		w.part, w.chapter, w.unit = part, Other, heading{}
	}
	if w.page = s.number; len(w.open) == 1 && len(w.open[0].text) > longSection {
		w.begin(w.open[0].Kind)
	}
	lines := slices.Concat(s.lines, s.aside)
	for i := range lines {
		switch l := &lines[i]; {
		case l.role == runningHead:
			w.Balance.Heads += characters(l.text)
		case l.role == inTable:
			w.Balance.Tables += characters(l.text)
			w.passTable(l)
		case len(l.phrases) > 0:
			w.takeText(l)
		}
	}
}

// passTable ends the text before a plan's table. What follows speaks of the table's unit.
func (w *writer) passTable(l *line) {
	w.close()
	if w.stacked = false; l.table == budget.None {
		return
	}
	t := &w.reading.Tables[l.table]
	u := w.reading.UnitOf(t)
	w.chapter, w.unit, w.headed = Other, heading{code: u.Code, name: u.Name}, false
	for i := w.orphans - 1; i >= 0 && i < len(w.Sections); i++ {
		w.Sections[i].Unit, w.Sections[i].UnitName = u.Code, u.Name
	}
	w.orphans = 0
}

func (w *writer) takeText(l *line) {
	if h, ok := w.units.of(l, w.part); ok {
		w.takeHeading(l, h)
		return
	}
	w.stacked = false
	label, chapter := labelOf(l.phrases[0].text), chapterOf(l)
	switch {
	case w.opens(chapter, label):
		if chapter == w.chapter && w.repeats(l) {
			return
		}
		w.seen[w.keyOf(l)] = true
		w.close()
		w.chapter, w.unit, w.orphans = chapter, heading{}, 0
		w.begin(chapter)
	case label != "" && (w.chapter == Other || label == Description && (w.headed || l.prominent && w.chapter != Vorbericht)):
		w.takeLabels(l, label)
	case len(w.open) == 0 && w.chapter == Other && footnote().MatchString(l.text):
		w.begin(Erlaeuterung)
	case len(w.open) == 0, l.prominent && !l.running && w.chapter == Vorbericht && len(l.phrases) == 1:
		w.begin(w.chapter)
	}
	w.write(l)
}

// opens reports whether a title begins a chapter. On a product's page "Stellenplan" is a label, and
// there as in the Vorbericht "Übersicht" is a mere heading.
func (w *writer) opens(chapter, label Kind) bool {
	switch {
	case chapter == "":
		return false
	case w.chapter == Other && w.headed && (w.headingPage == w.page || !w.atPageStart()):
		return label == "" && chapter != Other
	}
	return chapter != Other || w.chapter != Vorbericht || w.atPageStart()
}

// atPageStart reports whether nothing has been written on this page yet.
func (w *writer) atPageStart() bool {
	return len(w.open) == 0 || len(w.open[0].Places) == 0 || w.open[0].Places[len(w.open[0].Places)-1].Page < w.page
}

func (w *writer) keyOf(l *line) string { return strings.Repeat(" ", w.part) + l.text }

// repeats counts a line as a running head if it was printed before.
func (w *writer) repeats(l *line) bool {
	key := w.keyOf(l)
	if w.seen[key] {
		w.Balance.Heads += characters(l.text)
		return true
	}
	w.seen[key] = true
	return false
}

// takeHeading makes a unit the subject. Headings that are repeated at the top of a page interrupt no section of theirs.
func (w *writer) takeHeading(l *line, h heading) {
	if w.chapter == Satzung || w.chapter == Stellenplan && !l.prominent {
		w.write(l)
		return
	}
	// Of headings that stand together, the finest names the unit, whether it comes first or last.
	if !w.stacked || w.headingPage != w.page || h.rank == 0 || h.rank >= w.unit.rank {
		w.unit = h
	}
	w.headed, w.stacked, w.headingPage, w.orphans = true, true, w.page, 0
	if w.chapter != Vorbericht && w.repeats(l) {
		return
	}
	if w.chapter == Stellenplan {
		w.chapter = Other
	}
	w.begin(w.chapter)
	w.write(l)
}

func (w *writer) takeLabels(l *line, label Kind) {
	w.close()
	if w.chapter = Other; label == Description {
		if !w.headed && w.orphans == 0 && (w.unit.code == "" || w.described[w.unit.code]) {
			w.orphans = len(w.Sections) + 1
		}
		w.described[w.unit.code] = true
	}
	if slices.ContainsFunc(l.phrases, func(p phrase) bool { return labelOf(p.text) == "" }) {
		w.begin(label)
		return
	}
	for _, p := range l.phrases {
		w.open = append(w.open, w.newColumn(labelOf(p.text), p.left))
	}
}

func (w *writer) newColumn(kind Kind, left page.Coord) *column {
	return &column{Section: Section{Kind: kind, Part: w.part, Unit: w.unit.code, UnitName: w.unit.name}, left: left}
}

func (w *writer) begin(kind Kind) {
	w.close()
	w.open = []*column{w.newColumn(kind, 0)}
}

func (w *writer) close() {
	for _, c := range w.open {
		if c.Text = string(c.text); characters(c.Text) > 0 {
			w.Sections = append(w.Sections, c.Section)
		}
	}
	w.open = nil
}

// write adds each phrase of a line to the column that it stands in.
func (w *writer) write(l *line) {
	if len(w.open) == 0 || w.open[0].Unit != w.unit.code {
		w.begin(w.chapter)
	}
	var last *column
	for _, p := range l.phrases {
		c := w.open[0]
		for _, further := range w.open[1:] {
			if p.left >= further.left-l.size {
				c = further
			}
		}
		c.add(p, w.page, c != last)
		last = c
	}
}

func (c *column) add(p phrase, pageNumber int, newLine bool) {
	stem, split := splitWord(c.text, p.text)
	switch {
	case len(c.text) == 0:
	case !newLine:
		c.text = append(c.text, ' ')
	case split:
		c.text = stem
	default:
		c.text = append(c.text, '\n')
	}
	if n := len(c.Places) - 1; n >= 0 && c.Places[n].Page == pageNumber {
		c.Places[n].Box = c.Places[n].Box.Union(p.box)
	} else {
		c.Places = append(c.Places, Place{pageNumber, p.box, len(c.text)})
	}
	c.text = append(c.text, p.text...)
}

// splitWord reports whether a line ends in a hyphen that splits a word, unlike that of "Kinder- und Jugendhilfe".
func splitWord(before []byte, next string) (stem []byte, ok bool) {
	hyphen, size := utf8.DecodeLastRune(before)
	stem = before[:len(before)-size]
	last, _ := utf8.DecodeLastRune(stem)
	first, _ := utf8.DecodeRuneInString(next)
	word, _, _ := strings.Cut(next, " ")
	return stem, (hyphen == '-' || hyphen == '\u00ad') && unicode.IsLower(last) && unicode.IsLower(first) &&
		!slices.Contains([]string{"und", "oder", "bzw.", "sowie", "u."}, word)
}
