package budgetgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (d *document) printCover() {
	d.startPage(Portrait)
	title := d.headingFace(30 * pt)
	if d.Colored {
		d.page.Fill(0, 190*pt, d.page.Width, 210*pt, accent)
		title.Color = 0xffffff
	}
	name, year := d.documentName(), d.years()
	if d.Wording%3 == 2 && d.Edition == Plan {
		name, year = "Haushaltssatzung\nund Haushaltsplan", "für das Haushaltsjahr "+year
	}
	owner := title
	owner.Size, owner.Bold = 20*pt, false
	d.y = 215 * pt
	d.writeCentred(owner, d.body())
	d.y += 10 * pt
	d.writeCentred(title, name+"\n"+year)
	d.y = 450 * pt
	if d.Draft {
		d.writeCentred(d.face(14*pt), "Entwurf\nStand: "+d.date())
	} else {
		d.writeCentred(d.face(12*pt), "beschlossen am "+d.date())
	}
	d.y = 720 * pt
	d.writeCentred(d.face(9*pt), fmt.Sprintf("Herausgegeben von der Kämmerei %s\n%s\nOrt und Zahlen sind erfunden.", d.ofBody(), lands[d.Land].name))
}

func (d *document) printContents() {
	d.write(d.headingFace(14*pt), "Inhaltsverzeichnis")
	face := d.face(10 * pt)
	for _, c := range d.chapters {
		if d.y += 18 * pt; d.room() < 0 {
			return
		}
		dots := (d.width - face.Width(c.title) - 40*pt) / face.Width(" .")
		d.page.Text(d.left, d.y, face, c.title)
		d.right(d.left+d.width-30*pt, d.y, face, strings.Repeat(" .", max(dots, 0)))
		d.right(d.left+d.width, d.y, face, strconv.Itoa(c.page))
	}
}

// clause is one line of the Satzung; without values it leads in to the next ones.
type clause struct {
	text   string
	values *figures
}

func (d *document) satzungTotals() []clause {
	t := d.town
	if d.Kameral {
		return []clause{
			{"im Verwaltungshaushalt", nil}, {"in den Einnahmen und Ausgaben auf", t.kameralSum(operating, in)},
			{"im Vermögenshaushalt", nil}, {"in den Einnahmen und Ausgaben auf", t.kameralSum(capital, in)},
		}
	}
	clauses := []clause{
		{"im " + d.statementTitle("", operating) + " mit dem Gesamtbetrag", nil},
		{"der Erträge auf", t.sum(operating, in, append(kindsOf("xin"), ordinaryIn...)...)},
		{"der Aufwendungen auf", t.sum(operating, out, append(kindsOf("xout"), ordinaryOut...)...)},
	}
	if lands[d.Land].ordinary {
		clauses = append(clauses[:1],
			clause{"der ordentlichen Erträge auf", t.sum(operating, in, ordinaryIn...)},
			clause{"der ordentlichen Aufwendungen auf", t.sum(operating, out, ordinaryOut...)},
			clause{"der außerordentlichen Erträge auf", t.sum(operating, in, "xin")},
			clause{"der außerordentlichen Aufwendungen auf", t.sum(operating, out, "xout")})
	}
	clauses = append(clauses, clause{"im " + d.statementTitle("", capital) + " mit dem Gesamtbetrag", nil})
	// Where interest stands apart from the current account, the Satzung states the ordinary totals.
	paidIn, paidOut := "der Einzahlungen aus laufender Verwaltungstätigkeit auf", "der Auszahlungen aus laufender Verwaltungstätigkeit auf"
	if d.gesamt[capital].index("fin") >= 0 {
		paidIn, paidOut = "der ordentlichen Einzahlungen auf", "der ordentlichen Auszahlungen auf"
	}
	return append(clauses,
		clause{paidIn, t.sum(capital, in, ordinaryIn...)},
		clause{paidOut, t.sum(capital, out, ordinaryOut...)},
		clause{"der Einzahlungen aus der Investitionstätigkeit auf", t.sum(capital, in, investIn...)},
		clause{"der Auszahlungen aus der Investitionstätigkeit auf", t.sum(capital, out, investOut...)},
		clause{"der Einzahlungen aus der Finanzierungstätigkeit auf", t.sum(capital, in, "loan")},
		clause{"der Auszahlungen aus der Finanzierungstätigkeit auf", t.sum(capital, out, "repay")})
}

func (d *document) printSatzung() {
	name, period := "Haushaltssatzung", fmt.Sprintf("das Haushaltsjahr %d", d.Year)
	heads, shown := []string{""}, []slot{thisYear}
	face := d.face(10 * pt)
	switch d.Edition {
	case Doppelhaushalt:
		period = fmt.Sprintf("die Haushaltsjahre %d und %d", d.Year, d.Year+1)
		heads, shown = []string{strconv.Itoa(d.Year), strconv.Itoa(d.Year + 1)}, []slot{thisYear, nextYear}
	case Nachtrag:
		name, face = "1. Nachtragshaushaltssatzung", d.face(8*pt)
		heads, shown = []string{"bisher", "verändert um", "nunmehr"}, []slot{previous, change, thisYear}
	}
	d.startChapter(name, Portrait)
	d.writeCentred(d.headingFace(14*pt), name+" "+d.ofBody()+"\nfür "+period)
	d.y += 10 * pt
	decision := "hat der Rat " + d.ofBody() + " am " + d.date() + " folgende " + name + " beschlossen:"
	if d.Draft {
		decision = "wird dem Rat " + d.ofBody() + " folgender Entwurf der " + name + " vorgelegt:"
	}
	d.write(face, "Aufgrund der Gemeindeordnung in der geltenden Fassung "+decision)
	section := func(n int, text string) {
		d.y += 6 * pt
		d.writeCentred(bold(face), fmt.Sprintf("§ %d", n))
		d.write(face, text)
	}
	section(1, "Der Haushaltsplan für "+period+" wird festgesetzt")
	step := face.Width("000.000.000 EUR") + 8*pt
	edge := func(i int) int { return d.left + d.width - (len(shown)-1-i)*step }
	for i, head := range heads {
		d.right(edge(i), d.y+face.Size, bold(face), head)
	}
	for _, c := range d.satzungTotals() {
		d.y += face.Size * 16 / 10
		if c.values == nil {
			d.page.Text(d.left, d.y+face.Size/2, bold(face), c.text)
			continue
		}
		d.page.Text(d.left+14*pt, d.y+face.Size/2, face.Fit(c.text, edge(-1)-d.left-14*pt), c.text)
		for i, at := range shown {
			d.right(edge(i), d.y+face.Size/2, face, d.euros(c.values[at]))
		}
	}
	d.y += 2 * face.Size
	set := func(subject string, amount int64) string {
		return fmt.Sprintf("Der %s wird für %d auf %s festgesetzt.", subject, d.Year, d.euros(amount))
	}
	section(2, set("Gesamtbetrag der Kredite für Investitionen", d.town.sum(capital, in, "loan")[thisYear]))
	section(3, set("Gesamtbetrag der Verpflichtungsermächtigungen", d.town.sum(capital, out, investOut...)[commitment]))
	section(4, set("Höchstbetrag der Kredite zur Liquiditätssicherung", roundTo(d.largest/6, 100*thousand)))
	section(5, "Die Hebesätze betragen für die Grundsteuer A 310 v. H., für die Grundsteuer B 480 v. H. und für die Gewerbesteuer 415 v. H.")
}

func (d *document) printVorbericht() {
	name, at := "Vorbericht", thisYear
	if d.Edition == Abschluss {
		name, at = "Rechenschaftsbericht", actual
	}
	d.startChapter(name, Portrait)
	face, heading := d.face(10*pt), d.headingFace(11*pt)
	taxes, staff := d.town.sum(operating, in, "tax"), d.town.sum(operating, out, "staff")
	d.write(d.headingFace(14*pt), name)
	d.write(heading, "1. Überblick")
	d.write(face, fmt.Sprintf("%s zählte am 30.06.%d insgesamt %s Einwohnerinnen und Einwohner. Die Steuern erbringen im Jahr %d zusammen %s, "+
		"nach einem Ansatz von %s im Vorjahr. Für das Personal werden %s benötigt; darin ist eine Tarifsteigerung von 2,5 %% berücksichtigt.",
		d.Town, d.Year-1, d.digits(d.residents*euro, euro), d.Year, d.euros(taxes[at]), d.euros(taxes[oneBack]), d.euros(staff[at])))
	d.write(heading, "2. Entwicklung der Steuern")
	t := &table{labelHead: "Steuerart", columns: slices.DeleteFunc(d.columns(withoutCommitments), func(c column) bool { return c.phase == "forecast" })}
	for i, a := range chart {
		if a.kind == "tax" {
			t.rows = append(t.rows, &row{label: a.label, values: d.town.books[operating][i], factor: 1})
		}
	}
	t.rows = append(t.rows, &row{style: sumRow, label: "Summe", values: taxes, factor: 1})
	d.printTable(t)
	d.write(heading, "3. Entwicklung der Schulden")
	d.write(face, "Die Übersicht zeigt den Stand der Kredite für Investitionen, auf volle Tausend Euro gerundet.")
	d.printTable(d.debtTable())
}

func (d *document) debtTable() *table {
	t := &table{labelHead: "Jahr"}
	for _, word := range []string{"Stand am 01.01.", "Aufnahme", "Tilgung", "Stand am 31.12."} {
		t.columns = append(t.columns, column{word: word, currency: "TEUR"})
	}
	loans, repaid := d.town.sum(capital, in, "loan"), d.town.sum(capital, out, "repay")
	for at := twoBack; at <= thisYear; at++ {
		r := &row{label: strconv.Itoa(d.Year + int(at-thisYear))}
		more, less := roundTo(loans[at], thousand), roundTo(repaid[at], thousand)
		for _, amount := range []int64{d.debtAt(at - 1), more, less, d.debtAt(at)} {
			r.texts = append(r.texts, d.signed(amount, thousand))
		}
		t.rows = append(t.rows, r)
	}
	return t
}
