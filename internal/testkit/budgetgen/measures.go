package budgetgen

import (
	"slices"
	"strings"
)

var investKinds = slices.Concat(investIn, investOut)

// measureTable returns the measures of u's products, or nil if there is none to print.
func (d *document) measureTable(title string, u *unit) *table {
	if d.Measures == MeasuresNone {
		return nil
	}
	t := d.planTable(title, ofMeasures)
	if d.MeasuresOneYear {
		t.columns = slices.DeleteFunc(t.columns, func(c column) bool { return c.slot != thisYear })
	}
	t.keyColumn = d.AccountColumn && d.Measures != MeasuresAccounts
	if d.Measures == MeasuresList {
		t.keyHead, t.labelHead, t.keyColumn = "Nr.", "Maßnahme (Saldo)", true
	}
	for _, p := range u.products() {
		for _, m := range p.measures {
			if d.MeasuresOneYear && !shows(t.columns, m.sum(capital, out, investOut...)) && !shows(t.columns, m.sum(capital, in, investIn...)) {
				continue
			}
			truth := d.truthOf("investition", u)
			truth.Measure, truth.Leaf = m.code, p == u
			t.rows = append(t.rows, d.measureRows(t, p, m, truth)...)
		}
	}
	if t.rows == nil {
		return nil
	}
	if d.Measures == MeasuresList {
		label := "Saldo aller Maßnahmen"
		if d.MeasuresAtBack {
			label = "Saldo " + u.word + " " + u.code
		}
		t.rows = append(t.rows, d.measureRow(sumRow, label, net, u, d.truthOf("investition", u)))
	}
	return t
}

// printInvestitionsprogramm prints all measures in one table, each product's below its name.
func (d *document) printInvestitionsprogramm() {
	var whole *table
	for _, p := range d.town.products() {
		t := d.measureTable(d.dated("Investitionsprogramm"), p)
		if t == nil || !p.changed {
			continue
		}
		t.rows = slices.Insert(t.rows, 0, &row{style: captionRow, label: p.word + " " + p.code + " " + p.name})
		if whole == nil {
			whole = t
		} else {
			whole.rows = append(whole.rows, t.rows...)
		}
	}
	if whole != nil {
		d.startChapter("Investitionsprogramm", d.planPaper())
		d.printTable(whole)
	}
}

// measureRow returns the sum of m's Einzahlungen, of its Auszahlungen, or their Saldo.
func (d *document) measureRow(style rowStyle, label string, dir direction, m *unit, truth Row) *row {
	kinds := map[direction][]kind{in: investIn, out: investOut, net: investKinds}[dir]
	truth.Direction, truth.Leaf = string(dir), truth.Leaf && style != sumRow
	return &row{style: style, label: label, values: m.sum(capital, dir, kinds...), factor: d.factor(capital, dir), truth: truth}
}

func (d *document) measureRows(t *table, p, m *unit, truth Row) []*row {
	heading := &row{style: captionRow, label: strings.TrimSpace(d.words().measure + " " + m.code + " " + m.name)}
	var rows []*row
	switch d.Measures {
	case MeasuresList:
		r := d.measureRow(lineRow, m.name, net, m, truth)
		r.key = m.code
		return []*row{r}
	case MeasuresBrief:
		rows = []*row{
			heading, d.measureRow(lineRow, "Einzahlungen", in, m, truth), d.measureRow(lineRow, "Auszahlungen", out, m, truth),
			d.measureRow(sumRow, "Saldo (Einzahlungen ./. Auszahlungen)", net, m, truth),
		}
	case MeasuresAccounts:
		r := d.measureRow(sumRow, m.name, net, m, truth)
		r.key = m.code
		rows = append([]*row{r}, d.measureAccounts(t, m, "", truth)...)
	case MeasuresKeyed:
		heading.label = m.name
		t.keyHead, t.keyColumn = "Produkt/ Maßnahme.Konto", true
		rows = append([]*row{heading}, d.measureAccounts(t, m, p.code+"/"+m.code+".", truth)...)
		rows = append(rows, d.measureRow(sumRow, "Saldo Maßnahme "+m.code, net, m, truth))
	default:
		rows = append([]*row{heading}, d.measureLines(t, m, truth)...)
	}
	if !d.Kassenwirksam || !d.Commitments || d.Forecasts == 0 || d.MeasuresOneYear {
		return rows
	}
	// The last commitment falls due in the first year of the forecast.
	var due figures
	due[d.firstForecast()] = m.sum(capital, out, investOut...)[d.firstForecast()]
	if due[d.firstForecast()] != 0 {
		rows = append(rows, &row{style: detailRow, label: "(Kassenwirksamkeit der VE)", values: &due, bracketed: true})
	}
	return rows
}

func (d *document) measureAccounts(t *table, m *unit, prefix string, truth Row) []*row {
	var rows []*row
	for i, values := range m.books[capital] {
		if shows(t.columns, values) {
			r := d.accountRow(i, capital, values, truth)
			r.key = prefix + r.key
			rows = append(rows, r)
		}
	}
	return rows
}

// measureLines returns the filled investment lines of the Teilfinanzplan, with their sums.
func (d *document) measureLines(t *table, m *unit, truth Row) []*row {
	s := d.teil[capital]
	values := d.evaluate(s, m, capital)
	var rows []*row
	for i := s.index("run") + 1; i <= s.index("invest"); i++ {
		if shows(t.columns, values[i]) {
			r := d.lineRow(s, i, capital, values[i], truth)
			r.key, r.truth.Leaf = "", truth.Leaf && s[i].terms == nil
			rows = append(rows, r)
		}
	}
	return rows
}
