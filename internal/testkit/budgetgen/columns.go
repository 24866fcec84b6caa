package budgetgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// wording is one finance program's vocabulary. A "~" marks where a word may be hyphenated.
type wording struct {
	result, prior, current, forecast, commitment string
	total, provided                              string
	previous, change, fresh                      string
	adjusted, actual, variance, carryover        string
	number, label, account                       string
	// gesamt is put before "ergebnisplan", and measures is the title of their table.
	gesamt, measures, measure string
}

var wordings = []wording{
	{"Ergebnis", "Ansatz", "Ansatz", "Planung", "VE", "Gesamt~bedarf", "bisher bereit~gestellt",
		"bisheriger Ansatz", "mehr (+) / weniger (-)", "neuer Ansatz", "Fortge~schriebener Ansatz", "Ist-~Ergebnis", "Vergleich", "Übertragene Ermäch~tigungen",
		"Nr.", "Ertrags- und Aufwandsarten", "Konto", "Gesamt", "Investitionsmaßnahmen", "Maßnahme"},
	{"Ist", "Plan", "Plan", "Plan", "Verpfl.-~Erm.", "Gesamt~kosten", "bereit~gestellt bisher",
		"Plan alt", "Verän~derung", "Plan neu", "Plan fortgeschr.", "Ist", "Abweichung", "Erm.-~Übertrag",
		"Pos.", "Bezeichnung", "Sachkonto", "Gesamt", "Investitionen", ""},
	{"Rechnungs~ergebnis", "Haushalts~ansatz", "Haushalts~ansatz", "Finanz~planung", "Verpflich~tungs~ermäch~tigungen", "Gesamt~ausgabe~bedarf", "bisher bereit~gestellt",
		"Ansatz bisher", "Erhöhung / Vermin~derung", "Ansatz neu", "Gesamt~ermäch~tigung", "Ergebnis", "Differenz", "Übertrag ins Folgejahr",
		"Lfd. Nr.", "Erträge und Aufwendungen", "Konten", "", "Übersicht Investitionsmaßnahmen", "Investition"},
	{"Jahres~ergebnis", "Ansatz", "Ansatz", "Finanz~plan", "VE", "Gesamt~angaben zur Maßnahme", "Bisher finanziert",
		"bisher", "Nachtrag +/-", "neu", "fortgeschr. Ansatz", "Ergebnis", "Vergleich", "Ermäch~tigungs~übertragung",
		"Zeile", "", "Kto.", "Gesamt", "Einzeldarstellung der Investitionsmaßnahmen", "Maßnahme:"},
	{"Ergebnis des Vorvor~jahres", "Ansatz des Vorjahres", "Ansatz des Haushalts~jahres", "Planung", "Verpfl.-~ermächt.", "Gesamt~investitions~summe", "bisher bereit~gestellt",
		"bisheriger Haushalts~ansatz", "mehr / weniger", "neuer Haushalts~ansatz", "Fortge~schriebener Ansatz des Haushalts~jahres", "Ist-~Ergebnis des Haushalts~jahres", "Vergleich", "Übertragene Ermäch~tigungen",
		"Nr.", "Ertrags- und Aufwandsarten", "Konto", "", "Investitionsübersicht", "Projekt"},
	{"vorl. Ergebnis", "Ansatz", "Ansatz", "mittelfr. Planung", "VE", "Gesamt~bedarf", "bisher bereitg.",
		"Ansatz alt", "Änderung", "Ansatz neu", "Ansatz fortgeschr.", "Ist", "Abw.", "übertr. Ermächt.",
		"", "Position", "Konto", "Gesamt", "Investitionsprogramm", "Inv.-Nr."},
	{"RE", "HH-Ansatz", "HH-Ansatz", "FPL", "VE", "Gesamt~bedarf", "bisher bereit~gestellt",
		"Ansatz bisher", "Differenz", "Ansatz neu", "fortgeschr. Plan", "Rechnung", "mehr / weniger", "Über~tragungen",
		"Nr", "Beschreibung", "Konto", "Gesamt", "Investitionen", "Auftrag"},
}

func (s Spec) words() wording { return wordings[s.Wording] }

// column is one column of figures.
type column struct {
	slot  slot
	year  int
	phase string
	// step is the value of the last digit printed.
	step int64
	// group, word, date and currency make the header; a group spans its neighbours.
	group, word, date, currency string
	// half is +1 or -1 in a column that prints only increases or only decreases, without a sign.
	half int64
	// spending marks the Ausgaben side of a row that has both.
	spending bool
	// text fills a column that holds no amounts of the plan.
	text func(r *row) string
}

// tableKind decides which of the optional columns a table has.
type tableKind int

const (
	withoutCommitments tableKind = iota
	withCommitments
	ofMeasures
)

func (s Spec) column(at slot, year int, phase, word string) column {
	c := column{slot: at, year: year, phase: phase, word: word, step: euro, currency: s.Currency}
	if year != 0 && !s.NoYears {
		if c.date = strconv.Itoa(year); s.ShortYears {
			c.date = c.date[2:]
		}
	}
	exact := slices.Contains([]slot{twoBack, actualBefore, adjusted, actual, variance, carryover}, at)
	if s.Decimals == DecimalsAll || s.Decimals == DecimalsActual && exact {
		c.step = cent
	}
	if s.Thousands && s.Forecasts > 0 && s.Edition != Abschluss {
		if c.currency = "EUR"; phase == "forecast" {
			c.step, c.currency = thousand, []string{"TEUR", "T€", "1.000 EUR", "Tsd. EUR"}[s.Wording%4]
		}
	}
	if s.SpanningScale && c.step == thousand {
		c.group, c.word, c.currency = "Finanz~planung in "+c.currency, "", ""
	}
	if s.CentColumns && c.step == cent && c.currency != "" {
		c.currency = "EUR   Ct"
	}
	return c
}

func (s Spec) columns(kind tableKind) []column {
	if s.Edition == Abschluss {
		return s.abschlussColumns()
	}
	w := s.words()
	if s.NoYears {
		w.result, w.prior, w.current = "Ergebnis Vorvor~jahr", "Ansatz Vorjahr", "Ansatz Haushalts~jahr"
	}
	var past, current, commitments, future []column
	switch s.Edition {
	case Nachtrag:
		current = s.changeColumns([3]slot{previous, change, thisYear}, [3]string{"previous", "change", "budget"}, [3]string{w.previous, w.change, w.fresh})
		commitments = s.changeColumns([3]slot{commitmentPrevious, commitmentChange, commitment},
			[3]string{"commitment_previous", "commitment_change", "commitment"}, [3]string{"VE bisher", "VE mehr / weniger", "VE neu"})
	default:
		if !s.NoActual {
			past = append(past, s.column(twoBack, s.Year-2, "actual", w.result))
		}
		past = append(past, s.column(oneBack, s.Year-1, "budget", w.prior))
		for i := range s.firstForecast() - thisYear {
			current = append(current, s.column(thisYear+i, s.Year+int(i), "budget", w.current))
			commitments = append(commitments, s.column(commitment+i, s.Year+int(i), "commitment", w.commitment))
		}
	}
	for i := range s.Forecasts {
		at := s.firstForecast() + slot(i)
		if s.NoYears {
			w.forecast = fmt.Sprintf("Planung Haushalts~jahr +%d", i+1)
		}
		future = append(future, s.column(at, s.Year+int(at-thisYear), "forecast", w.forecast))
	}
	if s.Commitments && kind != withoutCommitments {
		switch {
		case s.Wording%3 == 1:
			future = append(future, commitments...)
		case s.Wording%3 == 2 && s.Edition == Doppelhaushalt:
			current = []column{current[0], commitments[0], current[1], commitments[1]}
		default:
			current = append(current, commitments...)
		}
	}
	columns := slices.Concat(past, current, future)
	slices.Reverse(past)
	switch s.Order {
	case OrderCurrentFirst:
		columns = slices.Concat(current, past, future)
	case OrderPastLast:
		columns = slices.Concat(current, future, past)
	case OrderDescending:
		slices.SortStableFunc(columns, func(a, b column) int { return b.year - a.year })
	}
	if kind == ofMeasures && s.MeasureTotals {
		whole, before := s.column(total, 0, "total", w.total), s.column(provided, 0, "provided", w.provided)
		if s.Wording%2 == 1 {
			return append([]column{whole, before}, columns...)
		}
		return append(columns, before, whole)
	}
	return columns
}

// changeColumns returns a Nachtrag's old amount, change and new amount.
func (s Spec) changeColumns(at [3]slot, phases, words [3]string) []column {
	var columns []column
	for i := range at {
		columns = append(columns, s.column(at[i], s.Year, phases[i], words[i]))
	}
	if s.Order != OrderByYear {
		columns = []column{columns[2], columns[0], columns[1]}
	}
	if i := slices.IndexFunc(columns, func(c column) bool { return c.slot == change }); i >= 0 && s.SplitChange {
		more, less := columns[i], columns[i]
		more.half, less.half = 1, -1
		if more.word, less.word = "mehr", "weniger"; s.Wording%2 == 1 {
			more.word, less.word = "erhöht um", "vermindert um"
		}
		columns = slices.Replace(columns, i, i+1, more, less)
	}
	return columns
}

func (s Spec) abschlussColumns() []column {
	w := s.words()
	terms := []string{"Ist", "fortg. Ansatz"}
	if s.PlanMinusIst {
		slices.Reverse(terms)
	}
	comparison := s.column(variance, s.Year, "variance", w.variance+" "+strings.Join(terms, []string{" ./. ", " - ", " minus "}[s.Wording%3]))
	transfer := s.column(carryover, s.Year, "carryover", w.carryover)
	if s.Wording%2 == 0 {
		comparison.date = ""
	}
	transfer.date = ""
	columns := []column{s.column(actualBefore, s.Year-1, "actual", strings.Replace(w.result, "des Vorvor~", "des Vor~", 1))}
	if s.Commitments {
		columns = append(columns, s.column(thisYear, s.Year, "budget", w.current))
	}
	columns = append(columns, s.column(adjusted, s.Year, "adjusted", w.adjusted), s.column(actual, s.Year, "actual", w.actual), comparison)
	if s.Forecasts > 0 {
		columns = append(columns, transfer)
	}
	return columns
}

// extraColumn returns one whose figures look like amounts and are none.
func (d *document) extraColumn() column {
	switch {
	case d.Edition == Abschluss:
		return column{word: "Erfüllungs~grad", currency: "in %", text: func(r *row) string {
			if r.values[adjusted] == 0 {
				return ""
			}
			return d.signed(r.values[actual]*10000/r.values[adjusted], cent)
		}}
	case d.Wording%2 == 0:
		return column{word: "je Einwohner", date: strconv.Itoa(d.Year), currency: "EUR", text: func(r *row) string {
			return d.signed(r.factor*r.values[thisYear]/d.residents, cent)
		}}
	}
	return column{word: "Deckungs~kreis", text: func(r *row) string {
		if r.style == sumRow || r.truth.Direction != string(out) {
			return ""
		}
		return strconv.Itoa(100 + 10*(len(r.label)%7))
	}}
}
