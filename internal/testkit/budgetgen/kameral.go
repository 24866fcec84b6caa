package budgetgen

import (
	"fmt"
	"slices"
	"strings"
)

var (
	kameralTitles = [...]string{"Verwaltungshaushalt", "Vermögenshaushalt"}
	sideNames     = map[direction]string{in: "Einnahmen", out: "Ausgaben"}
	// gruppen names the first two digits of a Gruppierung.
	gruppen = map[string]string{
		"00": "Realsteuern", "01": "Gemeindeanteil an Gemeinschaftssteuern", "02": "Andere Steuern", "10": "Verwaltungsgebühren",
		"11": "Benutzungsgebühren", "13": "Einnahmen aus Verkauf", "14": "Mieten und Pachten", "16": "Erstattungen",
		"17": "Zuweisungen und Zuschüsse für laufende Zwecke", "20": "Zinseinnahmen", "24": "Ersatz von sozialen Leistungen",
		"26": "Weitere Finanzeinnahmen", "30": "Zuführung vom Verwaltungshaushalt", "31": "Entnahmen aus Rücklagen",
		"34": "Veräußerung von Sachen des Anlagevermögens", "35": "Beiträge und ähnliche Entgelte", "36": "Zuweisungen für Investitionen",
		"37": "Einnahmen aus Krediten", "41": "Dienstbezüge", "43": "Beiträge zu Versorgungskassen", "44": "Beiträge zur Sozialversicherung",
		"50": "Unterhaltung der Grundstücke", "52": "Geräte und Ausstattung", "54": "Bewirtschaftung der Grundstücke",
		"64": "Steuern, Versicherungen", "65": "Geschäftsausgaben", "71": "Zuschüsse für laufende Zwecke", "73": "Leistungen der Sozialhilfe",
		"80": "Zinsausgaben", "81": "Steuerbeteiligungen", "83": "Allgemeine Umlagen", "86": "Zuführung zum Vermögenshaushalt",
		"91": "Zuführung an Rücklagen", "93": "Vermögenserwerb", "94": "Baumaßnahmen", "97": "Tilgung von Krediten", "98": "Zuschüsse für Investitionen",
	}
)

// kameralSum returns a unit's Einnahmen, its Ausgaben, or their difference.
func (u *unit) kameralSum(b book, d direction) *figures {
	var f figures
	for i, values := range u.books[b] {
		if own := chart[i].kind.direction(); d == net || own == d {
			f.add(values, own.towards(d))
		}
	}
	return &f
}

// byGruppierung lists the indexes of the chart's accounts of one direction in kameral order.
func byGruppierung(d direction) []int {
	var order []int
	for i, a := range chart {
		if a.kameral != "" && a.kind.direction() == d {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(chart[a].kameral, chart[b].kameral) })
	return order
}

func (d *document) kameralTable(title string, b book) *table {
	t := d.planTable(title, [...]tableKind{withoutCommitments, withCommitments}[b])
	t.keyHead, t.labelHead, t.keyColumn = []string{"Haushalts~stelle", "HH-Stelle", "HHSt."}[d.Wording%3], "Bezeichnung", true
	return t
}

func (d *document) kameralRow(style rowStyle, label string, u *unit, b book, dir direction) *row {
	r := &row{style: style, label: label, values: u.kameralSum(b, dir), factor: 1, truth: d.truthOf(kameralStatements[b], u)}
	r.truth.Direction = string(dir)
	return r
}

// saldoRow returns the row that closes a unit.
func (d *document) saldoRow(of string, u *unit, b book) *row {
	r := d.kameralRow(sumRow, []string{"Saldo", "Überschuss (+) / Zuschussbedarf (-)", "Abgleich"}[d.Wording%3]+of, u, b, net)
	if d.Sign == SignMixed {
		if r.label = "Überschuss" + of; r.values[thisYear] < 0 {
			r.label, r.factor = "Zuschussbedarf"+of, -1
		}
	}
	return r
}

func (d *document) hasFigures(u *unit, b book) bool {
	columns := d.columns(withCommitments)
	return shows(columns, u.kameralSum(b, in)) || shows(columns, u.kameralSum(b, out))
}

func (d *document) printKameralGesamtplan() {
	d.startChapter("Gesamtplan", d.kameralPaper())
	for _, b := range []book{operating, capital} {
		d.printTable(d.einzelplanTable(b))
	}
	for _, b := range []book{operating, capital} {
		if d.Wording%2 == 0 {
			d.printTable(d.gruppenTable(b))
		}
	}
}

func (d *document) kameralPaper() Paper {
	if d.SideBySide && d.Paper == Portrait && d.Decimals == DecimalsAll {
		return Landscape
	}
	return d.planPaper()
}

func (d *document) einzelplanTable(b book) *table {
	t := d.kameralTable(d.dated("Gesamtplan "+kameralTitles[b]), b)
	if d.SideBySide {
		columns := slices.DeleteFunc(d.columns(withoutCommitments), func(c column) bool { return c.phase == "forecast" })
		t.columns, t.keyHead = nil, "Einzel~plan"
		for _, dir := range []direction{in, out} {
			for _, c := range columns {
				c.group, c.spending = sideNames[dir], dir == out
				t.columns = append(t.columns, c)
			}
		}
	}
	for _, u := range append(slices.Clone(d.town.children), d.town) {
		style, isTotal := lineRow, u == d.town
		switch {
		case !d.hasFigures(u, b):
		case d.SideBySide:
			r := d.kameralRow(style, u.name, u, b, in)
			if r.key, r.spending = u.code, u.kameralSum(b, out); isTotal {
				r.style, r.label = sumRow, d.spaced("Summe")
			}
			t.rows = append(t.rows, r)
		case isTotal:
			t.rows = append(t.rows, d.grandTotals(b)...)
		default:
			t.rows = append(t.rows, &row{style: captionRow, label: u.word + " " + u.code + " " + u.name},
				d.kameralRow(style, "Einnahmen", u, b, in), d.kameralRow(style, "Ausgaben", u, b, out), d.saldoRow("", u, b))
		}
	}
	return t
}

func (d *document) grandTotals(b book) []*row {
	var rows []*row
	for _, dir := range []direction{in, out} {
		label := "Gesamt" + strings.ToLower(sideNames[dir]) + " " + kameralTitles[b]
		if d.LetterSpaced {
			label = d.spaced("GESAMT") + "  " + sideNames[dir]
		}
		rows = append(rows, d.kameralRow(sumRow, label, d.town, b, dir))
	}
	return rows
}

func (d *document) gruppenTable(b book) *table {
	t := d.kameralTable(d.dated("Gesamtplan nach Gruppen: "+kameralTitles[b]), b)
	t.keyHead = "Gruppe"
	for _, dir := range []direction{in, out} {
		t.rows = append(t.rows, &row{style: captionRow, label: sideNames[dir]})
		for _, i := range byGruppierung(dir) {
			if !shows(t.columns, d.town.books[b][i]) {
				continue
			}
			if gruppe := chart[i].kameral[:2]; t.rows[len(t.rows)-1].key != gruppe {
				r := d.kameralRow(lineRow, gruppen[gruppe], d.town, b, dir)
				r.key, r.truth.Account, r.values = gruppe, gruppe, &figures{}
				t.rows = append(t.rows, r)
			}
			t.rows[len(t.rows)-1].values.add(d.town.books[b][i], 1)
		}
		t.rows = append(t.rows, d.kameralRow(sumRow, "Summe der "+sideNames[dir], d.town, b, dir))
	}
	return t
}

// printKameralBooks prints each book as one long table, or as a table for each Unterabschnitt.
func (d *document) printKameralBooks() {
	for _, b := range []book{operating, capital} {
		title := d.dated(d.spaced(kameralTitles[b]))
		d.startChapter(kameralTitles[b], d.planPaper())
		if d.Flow {
			t := d.kameralTable(title, b)
			for _, u := range d.town.children {
				d.addKameralUnit(t, u, b)
			}
			t.rows = append(t.rows, d.grandTotals(b)...)
			d.printTable(t)
			continue
		}
		products := slices.DeleteFunc(d.town.products(), func(u *unit) bool { return !d.printsKameral(u, b) })
		for i, u := range products {
			d.onBreak = nil
			d.ensureRoom(240 * pt)
			for _, above := range u.parent.path() {
				namesAncestors := slices.Contains([]Heading{HeadingPath, HeadingReverse, HeadingColon, HeadingBox, HeadingBlock}, d.Heading)
				if !namesAncestors && (i == 0 || !slices.Contains(products[i-1].path(), above)) {
					d.printHeading(above)
				}
			}
			if d.printHeading(u); !d.HeadingOnce {
				d.onBreak = func() { d.printHeading(u) }
			}
			t := d.kameralTable(title, b)
			d.addHaushaltsstellen(t, u, b)
			for above := u.parent; above != d.town; above = above.parent {
				if i+1 == len(products) || !slices.Contains(products[i+1].path(), above) {
					d.addKameralSums(t, above, b)
				}
			}
			if i+1 == len(products) {
				t.rows = append(t.rows, d.grandTotals(b)...)
			}
			d.printSides(t)
		}
	}
}

// printSides prints a unit's table, or a table for each of its captions, which its title then names.
func (d *document) printSides(t *table) {
	if !d.SidesApart {
		d.printTable(t)
		return
	}
	for rows := t.rows; len(rows) > 0; {
		end := 1 + slices.IndexFunc(rows[1:], func(r *row) bool { return r.style == captionRow })
		if end == 0 {
			end = len(rows)
		}
		side := *t
		side.title, side.rows, rows = t.title+" - "+rows[0].label, slices.Clone(rows[1:end]), rows[end:]
		if d.printTable(&side); len(rows) > 0 && !d.HeadingOnce {
			d.breakPage()
		}
	}
}

func (d *document) printsKameral(u *unit, b book) bool { return u.changed && d.hasFigures(u, b) }

func (d *document) addKameralUnit(t *table, u *unit, b book) {
	if !slices.ContainsFunc(u.products(), func(p *unit) bool { return d.printsKameral(p, b) }) {
		return
	}
	heading := &row{style: captionRow, label: d.kameralWord(u) + " " + u.code + " " + u.name}
	if d.Heading == HeadingBare {
		heading.key, heading.label = u.code, u.name
	}
	if !d.omitsHeading(u) {
		t.rows = append(t.rows, heading)
	}
	if len(u.children) == 0 {
		d.addHaushaltsstellen(t, u, b)
		return
	}
	for _, c := range u.children {
		d.addKameralUnit(t, c, b)
	}
	d.addKameralSums(t, u, b)
}

func (d *document) kameralWord(u *unit) string {
	if d.Abbreviate {
		return map[string]string{"Einzelplan": "EPl.", "Abschnitt": "Abschn.", "Unterabschnitt": "UA"}[u.word]
	}
	return u.word
}

func (d *document) addKameralSums(t *table, u *unit, b book) {
	if d.SkipSingles && u.word == "Abschnitt" && len(u.children) == 1 {
		return
	}
	name := d.kameralWord(u) + " " + u.code
	for _, dir := range []direction{in, out} {
		label := fmt.Sprintf([]string{"Summe %[2]s %[1]s", "%s %s", "%[2]s %[1]s"}[d.Wording%3], name, sideNames[dir])
		if r := d.kameralRow(sumRow, label, u, b, dir); shows(t.columns, r.values) || !d.FilledOnly {
			t.rows = append(t.rows, r)
		}
	}
	t.rows = append(t.rows, d.saldoRow(" "+name, u, b))
}

func (d *document) addHaushaltsstellen(t *table, u *unit, b book) {
	of := ""
	if d.Wording%2 == 1 {
		of = " " + d.kameralWord(u) + " " + u.code
	}
	for _, dir := range []direction{in, out} {
		sum := d.kameralRow(sumRow, "Summe "+sideNames[dir]+of, u, b, dir)
		if !shows(t.columns, sum.values) {
			continue
		}
		t.rows = append(t.rows, &row{style: captionRow, label: sideNames[dir]})
		for _, i := range byGruppierung(dir) {
			if !shows(t.columns, u.books[b][i]) {
				continue
			}
			r := d.accountRow(i, b, u.books[b][i], sum.truth)
			r.style, r.truth.Leaf = lineRow, true
			switch {
			case d.AccountPrefix && d.Wording%3 == 2:
				r.key = fmt.Sprintf("%d.%s.%s", b+1, u.code, r.key)
			case d.AccountPrefix:
				r.key = u.code + "." + r.key
			case d.Wording%3 == 2:
				r.key = "." + r.key
			}
			t.rows = append(t.rows, r)
			if amount := r.values[thisYear]; d.Descriptions && chart[i].kameral == "5000" && amount != 0 {
				t.rows = append(t.rows, &row{style: noteRow, label: "Erläuterung: darin " + d.euros(roundTo(amount/4, 100*euro)) + " für die Dachsanierung"})
			}
		}
		t.rows = append(t.rows, sum)
	}
	t.rows = append(t.rows, d.saldoRow(of, u, b))
}
