package budgetgen

import "strconv"

// stockYears are the years at whose end the annexes give a stock.
var stockYears = []slot{twoBack, oneBack, thisYear}

// debtAt gives the loans for investments at the end of a year, in full thousands.
func (d *document) debtAt(end slot) int64 {
	debt, loans, repaid := roundTo(d.largest/2, thousand), d.town.sum(capital, in, "loan"), d.town.sum(capital, out, "repay")
	for at := twoBack; at <= end; at++ {
		debt += roundTo(loans[at], thousand) - roundTo(repaid[at], thousand)
	}
	return debt
}

// stock is a row of an annex.
type stock struct {
	label string
	at    func(end slot) int64
}

// printStocks prints the annexes of debts and reserves, which are no plans and give no truth rows.
func (d *document) printStocks() {
	share := func(divisor int64) func(slot) int64 {
		return func(end slot) int64 { return roundTo(d.largest/(divisor+int64(end-twoBack)), thousand) }
	}
	d.startChapter("Verbindlichkeiten und Rücklagen", Portrait)
	d.printTable(d.stockTable("Übersicht über den Stand der Verbindlichkeiten", "Summe aller Verbindlichkeiten",
		stock{"Kredite für Investitionen", d.debtAt}, stock{"Kredite zur Liquiditätssicherung", share(24)}, stock{"Sonstige Verbindlichkeiten", share(60)}))
	d.printTable(d.stockTable("Übersicht über den Stand der Rücklagen", "Summe der Rücklagen",
		stock{"Allgemeine Rücklage", func(slot) int64 { return roundTo(d.largest*3/4, thousand) }}, stock{"Ausgleichsrücklage", share(12)}))
}

func (d *document) stockTable(title, total string, stocks ...stock) *table {
	t, sum := &table{title: title, labelHead: "Art"}, &row{style: sumRow, label: total}
	for _, s := range stocks {
		t.rows = append(t.rows, &row{label: s.label})
	}
	for _, end := range stockYears {
		t.columns = append(t.columns, column{word: "Stand 31.12." + strconv.Itoa(d.Year+int(end-thisYear)), currency: "TEUR"})
		var all int64
		for i, s := range stocks {
			all += s.at(end)
			t.rows[i].texts = append(t.rows[i].texts, d.signed(s.at(end), thousand))
		}
		sum.texts = append(sum.texts, d.signed(all, thousand))
	}
	t.rows = append(t.rows, sum)
	return t
}
