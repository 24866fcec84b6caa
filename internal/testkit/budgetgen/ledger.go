package budgetgen

import (
	"fmt"
	"slices"
	"strings"
)

// ledger draws the figures of a tree of units.
type ledger struct {
	dice
	Spec
	// has reports whether the budget's tables print the kind in the book.
	has      func(book, kind) bool
	measures int
}

// centralKinds are booked in the Finanzwirtschaft only.
var centralKinds = kindsOf("levy interest debt loan repay draw save cut")

// likelihood is the percentage of products that use an account of the kind.
var likelihood = map[kind]int{
	"grant": 45, "sopo": 50, "transfer": 15, "fee": 60, "rent": 40, "refund": 45, "other": 30, "own": 12, "stock": 6, "xin": 10,
	"staff": 85, "pension": 40, "goods": 70, "aid": 40, "social": 15, "misc": 70, "depr": 85, "calc": 40, "xout": 10,
}

// post books f on the product and on every unit above it.
func (l *ledger) post(u *unit, b book, account int, f *figures) {
	f.derive(l.Spec)
	for ; u != nil; u = u.parent {
		if u.books[b][account] == nil {
			u.books[b][account] = &figures{}
		}
		u.books[b][account].add(f, 1)
	}
}

// fill draws all figures of the town.
func (l *ledger) fill(town *unit) {
	products := town.products()
	finance := products[len(products)-1]
	for i, p := range products {
		if p == finance || i == 0 || l.Edition != Nachtrag || i > 1 && l.chance(50) {
			for u := p; u != nil; u = u.parent {
				u.changed = true
			}
		}
		if p != finance {
			l.fillProduct(p)
		}
	}
	size := int64(len(products))
	for i, a := range chart {
		// Few towns plan a Globaler Minderaufwand, and none has it as a result.
		if slices.Contains(centralKinds, a.kind) && (a.kind != "cut" || l.Edition != Abschluss && l.chance(40)) {
			l.book(finance, i, l.share(a.typical*thousand*size/3, 60, 140))
		}
	}
	if l.has(operating, "ilvin") {
		for _, p := range products[1 : len(products)-1] {
			f := l.yearly(l.share(chart[accountOf("ilvout")].typical*thousand, 30, 170), false, false)
			l.post(p, operating, accountOf("ilvout"), f)
			l.post(products[0], operating, accountOf("ilvin"), f)
		}
	}
	need := town.sum(operating, net, slices.Concat(ordinaryIn, ordinaryOut)...)[thisYear]
	if need = max(-need, 500*thousand); l.Kameral {
		need = l.share(need, 125, 135)
	}
	need = l.share(need, 96, 106)
	for i, a := range chart {
		if a.kind == "tax" {
			l.book(finance, i, need*a.typical/100)
		}
	}
	if l.Kameral {
		l.balance(town, finance)
	}
}

func (l *ledger) fillProduct(p *unit) {
	size := l.between(30, 220)
	for i, a := range chart {
		// Every product has some income and some spending.
		if a.number == "5012" || a.number == "4321" || l.chance(likelihood[a.kind]) {
			l.book(p, i, l.share(a.typical*thousand, size/2, size*3/2))
		}
	}
	first := l.IntN(2)
	for n := range pick(l.dice, []int{0, 1, 1, 2, 2}) + max(0, 1-l.measures) {
		if n < len(p.ideas) {
			l.fillMeasure(p, p.ideas[(first+n)%len(p.ideas)])
		}
	}
}

// book posts a recurring amount in each book that prints its account.
func (l *ledger) book(p *unit, account int, amount int64) {
	k := chart[account].kind
	gaps := amount < 40*thousand && k != "tax" && k != "fee"
	f := l.yearly(amount, gaps, p.changed)
	switch {
	case k == "cut":
		f[twoBack] = 0
	case k == "stock":
		f[twoBack], f[actualBefore] = -f[twoBack], -f[actualBefore]
	case k == "goods" && l.chance(50):
		f[carryover] = roundTo(l.share(amount, 1, 9), l.actualStep())
	}
	if l.has(operating, k) {
		l.post(p, operating, account, f)
	}
	if l.has(capital, k) {
		// Payments follow the plan, but fall on other days than their Ertrag or Aufwand.
		for _, at := range []slot{twoBack, actualBefore, actual} {
			f[at] = roundTo(l.share(f[at], 96, 103), l.actualStep())
		}
		l.post(p, capital, account, f)
	}
}

// yearly spreads an amount over the years with a little growth.
func (l *ledger) yearly(amount int64, gaps, changed bool) *figures {
	var f figures
	amount = l.share(amount, 93, 96)
	for at := twoBack; at <= lastYear; at++ {
		if !gaps || !l.chance(25) {
			f[at] = roundTo(amount, l.planStep(at, amount))
		}
		amount = l.share(amount, 100, 104)
	}
	l.complete(&f, changed)
	return &f
}

// complete draws what the editions print beside the planned years.
func (l *ledger) complete(f *figures, changed bool) {
	outcome := func(planned int64) int64 {
		if planned == 0 {
			return 0
		}
		return roundTo(l.share(planned, 90, 107)+l.Int64N(10*euro), l.actualStep())
	}
	f[twoBack], f[actualBefore], f[actual] = outcome(f[twoBack]), outcome(f[oneBack]), outcome(f[thisYear])
	if f[adjusted] = f[thisYear]; l.chance(35) {
		f[adjusted] = roundTo(l.share(f[thisYear], 100, 112)+l.Int64N(10*euro), l.actualStep())
	}
	f[previous], f[commitmentPrevious] = f[thisYear], f[commitment]
	if changed && l.chance(55) {
		f[previous] = roundTo(l.share(f[thisYear], 75, 120), 100*euro)
		f[commitmentPrevious] = roundTo(l.share(f[commitment], 0, 120), thousand)
	}
}

func (l *ledger) fillMeasure(p *unit, name string) {
	l.measures++
	digits := strings.NewReplacer(".", "", " ", "").Replace(p.code)
	code := []string{
		fmt.Sprintf("I%s%03d", digits, l.measures), fmt.Sprintf("7%s%03d", digits, l.measures), fmt.Sprintf("%d", 1000+l.measures),
		fmt.Sprintf("INV-%02d-%03d", l.Year%100, l.measures), fmt.Sprintf("7.%06d", 100+l.measures),
	}[l.Seed%5]
	if l.Measures == MeasuresKeyed {
		code = fmt.Sprintf("%d", 1000+l.measures)
	}
	m := newUnit("Maßnahme", code, name)
	p.measures = append(p.measures, m)
	kinds := []kind{pick(l.dice, kindsOf("build build build equip"))}
	for _, k := range kindsOf("igrant igrant ifee isale land iaid") {
		if l.chance(22) && !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	from, to := slot(l.between(int(twoBack), int(thisYear))), slot(l.between(int(thisYear), int(lastYear)))
	for _, k := range kinds {
		var f figures
		for at := from; at <= to; at++ {
			f[at] = roundTo(l.share(chart[accountOf(k)].typical*thousand, 20, 180), thousand)
		}
		if k.direction() == out {
			f[commitment], f[commitmentNext] = f[nextYear], f[nextYear+1]
			f[carryover] = roundTo(l.share(f[thisYear], 0, 8), l.actualStep())
		}
		f[provided] = f[twoBack] + f[oneBack]
		f[total] = f[provided]
		for at := thisYear; at < l.firstForecast()+slot(l.Forecasts); at++ {
			f[total] += f[at]
		}
		l.complete(&f, p.changed)
		l.post(p, capital, accountOf(k), &f)
		l.post(m, capital, accountOf(k), &f)
	}
}

// balance makes Einnahmen equal Ausgaben in both kameral books, as the law demands.
func (l *ledger) balance(town, finance *unit) {
	surplus := func(b book) *figures {
		f := town.kameralSum(b, net)
		f[commitment], f[commitmentNext], f[commitmentPrevious] = 0, 0, 0
		return f
	}
	transfer := surplus(operating)
	l.post(finance, operating, accountOf("toCapital"), transfer)
	l.post(finance, capital, accountOf("fromOperating"), transfer)
	var saved, drawn figures
	for at, amount := range surplus(capital) {
		saved[at], drawn[at] = max(amount, 0), max(-amount, 0)
	}
	l.post(finance, capital, accountOf("toReserve"), &saved)
	l.post(finance, capital, accountOf("fromReserve"), &drawn)
}

// openingCash returns balances that start each year where the one before ends.
func openingCash(s Spec, flow *figures) *figures {
	var cushion int64 // keeps every balance above zero
	for at := twoBack; at <= lastYear; at++ {
		cushion += abs(flow[at])
	}
	// Counting from the first forecast keeps every balance within its column's precision.
	var f figures
	anchor := s.firstForecast()
	f[anchor] = roundTo(cushion+750*thousand, thousand)
	for at := anchor; at < lastYear; at++ {
		f[at+1] = f[at] + flow[at]
	}
	for at := anchor - 1; at >= twoBack; at-- {
		f[at] = f[at+1] - flow[at]
	}
	f[previous], f[adjusted], f[actual] = f[thisYear], f[thisYear], f[thisYear]
	f[actualBefore] = f[actual] - flow[actualBefore]
	return &f
}
