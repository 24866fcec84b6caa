package budgetgen

import "math/rand/v2"

// dice draws in integers only, so that a seed gives the same budget on every machine.
type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

// share returns between low and high percent of n.
func (d dice) share(n int64, low, high int) int64 {
	return n * int64(d.between(low*10, high*10)) / 1000
}

func pick[T any](d dice, values []T) T { return values[d.IntN(len(values))] }

// towns are invented.
var towns = []string{
	"Musterhausen", "Beispielfeld", "Bad Probenau", "Musterbach an der Aue", "Neu Exempelburg",
	"Sankt Mustern", "Vorlagen-Süd", "Groß Beispielow", "Probstmühlingen", "Musterau (Oberland)",
}

// Random draws a small budget's layout, scheme, sign convention and traps from
// seed. Common habits are drawn often and each rare trap seldom, so that one
// document has a few of them, as a real one does. The seeds from [FirstWideSeed] on draw from more habits.
func Random(seed uint64) Spec {
	d := newDice(seed, 1)
	s := Spec{
		Seed: seed, Products: d.between(3, 4),
		Title: pick(d, []string{"Stadt", "Stadt", "Gemeinde"}), Town: pick(d, towns), Land: pick(d, landCodes),
		Year: d.between(2012, 2027), Edition: pick(d, editions), Draft: d.chance(25), Kameral: d.chance(16),

		Tree: pick(d, trees), Codes: pick(d, codeForms), SkipSingles: d.chance(40), TeilFinanz: pick(d, teilFinanzs),
		FilledOnly: d.chance(70), Accounts: pick(d, accountRows), AccountDigits: pick(d, []int{4, 6, 6, 7, 7, 8}),
		AccountPrefix: d.chance(35), AccountColumn: d.chance(50), AccountRanges: d.chance(15),
		Measures: pick(d, measureRows), MeasureTotals: d.chance(55), MeasuresTwice: d.chance(12),
		Davon: d.chance(22), Subtotal: d.chance(8), Kassenwirksam: d.chance(20), SideBySide: d.chance(50),
		Satzung: d.chance(80), Contents: d.chance(25), Vorbericht: d.chance(45), Descriptions: d.chance(40),
		Annex: pick(d, annexes), OverviewsAtBack: d.chance(6),

		Forecasts: pick(d, []int{3, 3, 3, 3, 3, 3, 3, 0}), NoActual: d.chance(7), Commitments: d.chance(60),
		Order: pick(d, orders), Header: pick(d, headers), Wording: d.IntN(len(wordings)), NoYears: d.chance(5),
		ColumnNumbers: d.chance(40), Currency: pick(d, []string{"EUR", "EUR", "€", "Euro", "in EUR", "in €", "- Euro -", "", ""}),
		Thousands: d.chance(10), SplitChange: d.chance(30), PlanMinusIst: d.chance(45), ExtraColumn: d.chance(15),

		Sign: pick(d, signs), Minus: pick(d, minuses), Zero: pick(d, zeros), Decimals: pick(d, decimals),
		SpaceGroups: d.chance(7), Suffix: d.chance(8), Footnotes: d.chance(8), WrappedAmounts: d.chance(14), TightColumns: d.chance(10),

		Numbering: pick(d, numberings), Operators: pick(d, operators), Formulas: pick(d, formulas), WrongFormula: d.chance(10),
		Abbreviate: d.chance(35), Hyphenate: d.chance(25), CutLabels: d.chance(15), LetterSpaced: d.chance(8),
		Anchor: pick(d, anchors), NarrowLabels: d.chance(25),

		Heading: pick(d, headings), Rules: pick(d, rulings), Shaded: d.chance(50), Colored: d.chance(25),
		Font: pick(d, fonts), FontSize: d.between(65, 85), Paper: pick(d, papers),
		Flow: d.chance(45), BreakTables: d.chance(60), SplitRows: d.chance(20), HeaderOnce: d.chance(20), HeadingOnce: d.chance(40),
		NoRunningHead: d.chance(25), OddEvenShift: d.chance(20), Watermark: d.chance(8),

		FakeBold: pick(d, []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 4}), NoSpaces: d.chance(15), Fragments: d.chance(12),
		ByColumn: d.chance(15), BareFonts: d.chance(30), Compress: d.chance(30),
	}
	if d.chance(9) {
		s.LeftColumns = d.between(2, 3)
	}
	if s.Edition == Doppelhaushalt && d.chance(40) {
		s.Forecasts = min(s.Forecasts, 2)
	}
	if s.Kameral {
		s.Land, s.Products = pick(d, []string{"BY", "BY", "TH", "SH"}), s.Products+2
		s.AccountDigits, s.AccountPrefix = d.between(4, 6), d.chance(55)
		if d.chance(70) {
			s.Forecasts, s.Order = 0, OrderCurrentFirst
		}
	}
	if s.Land == "BY" && d.chance(30) {
		s.Title = "Markt"
	}
	s.MeasuresAtBack, s.Querschnitt = d.chance(15), d.chance(20)
	if !s.Kameral && (!s.FilledOnly || s.Paper != Portrait) {
		s.Products = 3 // their tables take more pages
	}
	if seed >= FirstWideSeed {
		s = s.widened(newDice(seed, 4))
	}
	return s.settled()
}

// FirstWideSeed is the first seed that draws from all habits. Tests pin the documents of those below it, so they never change.
const FirstWideSeed = 1_000_000

func (s Spec) widened(d dice) Spec {
	if d.chance(45) {
		s.Heading = pick(d, wideHeadings)
	}
	if d.chance(18) {
		s.Codes = pick(d, wideCodeForms)
	}
	if d.chance(10) {
		s.Order = pick(d, wideOrders)
	}
	if d.chance(8) {
		s.TightColumns, s.Cramped = true, true
	}
	if d.chance(10) {
		s.Thousands, s.SpanningScale = true, true
	}
	s.Align, s.CentColumns, s.ShortYears, s.TurnedTitles = pick(d, aligns), d.chance(12), d.chance(8), d.chance(10)
	s.NumberInLabel, s.DotLeaders, s.SumsAbove, s.Notes, s.CarryRows = d.chance(10), d.chance(8), d.chance(8), d.chance(15), d.chance(12)
	s.AccountsAtRight, s.AfterResult, s.SidesApart, s.MeasuresOneYear = d.chance(15), d.chance(15), d.chance(40), d.chance(12)
	s.Stocks = d.chance(10)
	return s
}
