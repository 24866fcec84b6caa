package budgetgen

import (
	"fmt"
	"slices"
	"strings"
)

// statementTitle returns "Ergebnisplan", or with a prefix "Teilergebnisplan".
func (s Spec) statementTitle(prefix string, b book) string {
	noun := lands[s.Land].noun
	if s.Edition == Abschluss {
		noun = "rechnung"
	}
	title := prefix + doppikStatements[b] + noun
	return strings.ToUpper(title[:1]) + title[1:]
}

// dated adds the years to a title where the layout has them there.
func (s Spec) dated(title string) string {
	if s.NoYears || s.Wording%3 == 1 {
		return title + " " + s.years()
	}
	return title
}

func (d *document) printGesamtplan() {
	for _, b := range []book{operating, capital} {
		title := d.statementTitle(d.words().gesamt, b)
		if b == operating || !d.Flow {
			d.startChapter(title, d.planPaper())
		}
		d.printTable(d.statementTable(d.dated(d.spaced(title)), d.gesamt[b], d.town, b))
	}
	if d.Querschnitt {
		d.printQuerschnitt()
	}
}

// printQuerschnitt prints an overview whose rows are units and whose columns are lines.
func (d *document) printQuerschnitt() {
	at := thisYear
	if d.Edition == Abschluss {
		at = actual
	}
	t := &table{title: fmt.Sprintf("Haushaltsquerschnitt %d", d.Year), keyHead: "Nr.", labelHead: d.town.children[0].word, keyColumn: true}
	for _, word := range []string{"Erträge", "Personal~aufwen~dungen", "Übrige Aufwen~dungen", "Über~schuss / Fehl~betrag"} {
		t.columns = append(t.columns, column{word: word, currency: "EUR"})
	}
	for _, u := range append(slices.Clone(d.town.children), d.town) {
		r := &row{key: u.code, label: u.name}
		if u == d.town {
			r.style, r.label = sumRow, "Summe"
		}
		income, staff, spending := u.sum(operating, in, ordinaryIn...)[at], u.sum(operating, out, "staff")[at], u.sum(operating, out, ordinaryOut...)[at]
		for _, amount := range []int64{income, staff, spending - staff, income - spending} {
			r.texts = append(r.texts, d.signed(amount, map[slot]int64{thisYear: euro, actual: cent}[at]))
		}
		t.rows = append(t.rows, r)
	}
	d.printTable(t)
}

func (d *document) printUnits() {
	first := true
	var visit func(u *unit)
	visit = func(u *unit) {
		if !u.changed {
			return
		}
		d.onBreak = nil
		// In a flow, a heading needs room for the start of its first table.
		if first || !d.Flow || d.room() < 240*pt {
			d.startPage(d.planPaper())
		}
		if first = false; u.parent == d.town {
			d.chapters = append(d.chapters, chapter{u.word + " " + u.code + " " + u.name, len(d.pages)})
		}
		d.printUnit(u)
		for _, c := range u.children {
			visit(c)
		}
	}
	for _, u := range d.town.children {
		visit(u)
	}
	if d.MeasuresAtBack {
		d.printInvestitionsprogramm()
	}
}

func (d *document) printUnit(u *unit) {
	suffix := ""
	switch {
	case d.Heading == HeadingTitle && d.omitsHeading(u):
	case d.Heading == HeadingTitle:
		suffix = " " + u.word + " " + u.code + " " + u.name
	case !d.HeadingOnce:
		d.onBreak = func() { d.printHeading(u) }
	}
	isProduct := len(u.children) == 0
	if d.Heading != HeadingTitle || d.Descriptions && isProduct {
		d.printHeading(u)
	}
	if d.Descriptions && isProduct && u.ideas != nil {
		d.printDescription(u)
	}
	if d.Heading == HeadingSheet {
		d.printSheet(u)
	}
	for _, b := range []book{operating, capital} {
		if b == capital && d.TeilFinanz == TeilFinanzTop && u.parent != d.town {
			continue
		}
		if t := d.statementTable(d.dated(d.statementTitle("Teil", b))+suffix, d.teil[b], u, b); t != nil {
			d.printTable(t)
		}
		if b == operating && d.Descriptions && isProduct {
			d.printNotes(u)
		}
	}
	if isProduct && !d.MeasuresAtBack || d.MeasuresTwice && u.parent == d.town {
		if t := d.measureTable(d.dated(d.words().measures)+suffix, u); t != nil {
			d.printTable(t)
		}
	}
}

// printDescription prints prose and Kennzahlen, whose figures look like a plan's.
func (d *document) printDescription(u *unit) {
	face := d.face(850)
	d.write(bold(face), "Kurzbeschreibung")
	d.write(face, fmt.Sprintf("Die Aufgabe „%s“ wird für rund %s Einwohnerinnen und Einwohner wahrgenommen. Grundlage ist der Beschluss vom 14.03.%d. "+
		"Ziel ist ein verlässliches Angebot bei einem Kostendeckungsgrad von mindestens 25,0 %%.", u.name, d.digits(d.residents*euro, euro), d.Year-5))
	t := &table{labelHead: "Kennzahlen", rows: []*row{{label: "Stellen (Vollzeitäquivalente)"}, {label: "Anzahl der Vorgänge"}, {label: "Zuschussbedarf je Einwohner in EUR"}}}
	staff, need := u.sum(operating, out, "staff"), u.sum(operating, net, slices.Concat(ordinaryIn, ordinaryOut)...)
	for at := twoBack; at <= thisYear; at++ {
		t.columns = append(t.columns, column{word: []string{"Ist", "Plan", "Plan"}[at], date: fmt.Sprint(d.Year + int(at-thisYear))})
		for i, text := range []string{d.digits(staff[at]/68000, cent), d.digits(staff[at]/700, euro), d.signed(-need[at]/d.residents, cent)} {
			t.rows[i].texts = append(t.rows[i].texts, text)
		}
	}
	d.printTable(t)
}

func (d *document) printNotes(u *unit) {
	goods, s := u.sum(operating, out, "goods"), d.teil[operating]
	if goods[thisYear] == 0 {
		return
	}
	subject := "den Sach- und Dienstleistungen"
	if number := s[s.index("goods")].number; number != "" {
		subject = "Zeile " + number
	}
	face := d.face(8 * pt)
	d.ensureRoom(40 * pt)
	d.write(bold(face), "Erläuterungen")
	d.write(face, fmt.Sprintf("Zu %s: Enthalten sind %s für Wartungsverträge (Vorjahr: %s).",
		subject, d.euros(roundTo(goods[thisYear]/5, 100*euro)), d.euros(roundTo(goods[oneBack]/5, 100*euro))))
	d.y += 6 * pt
}
