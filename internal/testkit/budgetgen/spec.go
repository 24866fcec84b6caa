package budgetgen

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Spec holds every choice that makes a budget. Start from [Plain] or [Random].
// Where two choices together would be unreadable, [Generate] drops the rarer one.
type Spec struct {
	// Seed draws the products and their figures.
	Seed uint64
	// Products sets the size: each adds about two pages. It must be at least 2.
	Products int

	// Whose budget it is.
	Title   string // Stadt, Gemeinde, Markt
	Town    string
	Land    string // NW, BW, NI ...: chooses the line scheme
	Year    int
	Edition Edition
	Draft   bool
	Kameral bool

	// What is printed.
	Tree            Tree
	Codes           Codes
	SkipSingles     bool // a middle unit with a single product is left out
	TeilFinanz      TeilFinanz
	FilledOnly      bool // rows of zeros are left out
	Accounts        Accounts
	AccountDigits   int  // 4 to 8; 0 means 4
	AccountPrefix   bool // the product or Unterabschnitt stands before the account
	AccountColumn   bool // account numbers have a column of their own
	AccountsAtRight bool // and it stands right of the amounts
	AccountRanges   bool // lines list the account ranges they gather
	Measures        Measures
	MeasureTotals   bool // Gesamtbedarf and bisher bereitgestellt
	MeasuresTwice   bool // also under the top-level unit
	MeasuresAtBack  bool // gathered in one Investitionsprogramm, not with their product
	MeasuresOneYear bool // their tables have a single column of amounts
	Querschnitt     bool // an overview of the top-level units, which is no plan table
	Davon           bool // "davon" and "nachrichtlich" rows
	Subtotal        bool // an extra subtotal of the staff costs
	Kassenwirksam   bool // bracketed rows that spread a commitment over the years
	SideBySide      bool // the kameral Gesamtplan has Einnahmen and Ausgaben in one row
	SidesApart      bool // kameral Einnahmen and Ausgaben have tables of their own
	AfterResult     bool // a Teilergebnisplan goes on after its result, in lines that no law names
	Satzung         bool
	Contents        bool
	Vorbericht      bool
	Descriptions    bool // a product's description, Kennzahlen and notes
	Stocks          bool // the annexes of debts and reserves
	Annex           Annex
	OverviewsAtBack bool // the Gesamtplan follows the units

	// Columns.
	Forecasts     int // years of mittelfristige Planung, 0 to 3
	NoActual      bool
	Commitments   bool
	Order         Order
	Header        Header
	Wording       int  // chooses among the sets of header words and titles
	NoYears       bool // headers say Vorjahr and Haushaltsjahr, and only the title has the year
	ShortYears    bool // Ansatz 26
	TurnedTitles  bool // the columns' titles run upward
	ColumnNumbers bool
	Currency      string // below each header; if empty, at most a note above the table names it
	Thousands     bool   // forecasts in TEUR
	SpanningScale bool   // which only one title above all of them says
	SplitChange   bool   // a Nachtrag's mehr and weniger are two columns
	PlanMinusIst  bool   // the direction of an Abschluss's Vergleich
	ExtraColumn   bool   // one that holds no amounts of the plan: per resident, percent, a note
	LeftColumns   int    // so many amount columns stand left of the labels

	// Amounts.
	Sign           Sign
	Minus          Minus
	Zero           Zero
	Decimals       Decimals
	Align          Align
	CentColumns    bool // euros and cents stand in two sub-columns, without a comma
	SpaceGroups    bool // 1 234 567
	Suffix         bool // cells end in EUR or €
	Footnotes      bool // a raised digit sticks to some amounts
	WrappedAmounts bool // the last column is too narrow for its longest amounts
	TightColumns   bool // as little as a space between neighbours
	Cramped        bool // and less, with only a rule between them

	// Rows.
	Numbering     Numbering
	Operators     Operators
	Formulas      Formulas
	WrongFormula  bool // one printed formula cites its own line
	Abbreviate    bool
	Hyphenate     bool
	CutLabels     bool // an account's label runs up to the first amount and is cut there
	LetterSpaced  bool
	Anchor        Anchor
	NarrowLabels  bool
	NumberInLabel bool // line numbers have no column of their own
	DotLeaders    bool
	SumsAbove     bool // a total stands above its lines
	Notes         bool // with amounts in them, between the rows
	CarryRows     bool // an Übertrag on both sides of a page break

	// Pages.
	Heading       Heading
	Rules         Rules
	Shaded        bool
	Colored       bool
	Font          Font
	FontSize      int // in tenths of a point, 0 means 80; wide tables shrink it
	Paper         Paper
	Flow          bool // units follow each other without a page break
	BreakTables   bool // a table starts wherever there is room, and crosses pages
	SplitRows     bool // and so do wrapped labels
	HeaderOnce    bool // a continued table has no header
	HeadingOnce   bool // a continued unit has no heading
	NoRunningHead bool
	OddEvenShift  bool
	Watermark     bool

	// The PDF producer's habits.
	FakeBold  int // bold is regular text drawn 2 or 4 times
	NoSpaces  bool
	Fragments bool
	ByColumn  bool
	BareFonts bool
	Compress  bool

	// What a test takes away from a reader. [Random] never does. The truth stays what was meant.
	UnknownLabels int // so many percent of the labels are in no language
	Omit          Omission
	OmitEvery     int // only every n-th table or unit lacks it; 0 means all
}

// Plain returns a small budget without any trap, for a test to add one to.
func Plain() Spec {
	return Spec{
		Seed: 1, Products: 3, Title: "Stadt", Town: "Musterhausen", Land: "NW", Year: 2026,
		Satzung: true, Forecasts: 3, Currency: "EUR",
	}
}

// Sample returns the budget that is kept as examples/musterhausen-2026.pdf.
func Sample() Spec {
	s := Plain()
	s.Seed, s.Products = 6, 9
	s.Contents, s.Vorbericht, s.Descriptions, s.Stocks = true, true, true, true
	s.TeilFinanz, s.FilledOnly, s.Measures, s.Commitments = TeilFinanzInvest, true, MeasuresLines, true
	s.Operators, s.Formulas, s.Heading = OperatorsColumn, FormulasZeilen, HeadingPath
	s.Rules, s.Shaded, s.Colored, s.FontSize = RulesRows, true, true, 75
	return s
}

// String lists the choices that differ from their zero value.
func (s Spec) String() string {
	var set []string
	for field, value := range reflect.ValueOf(s).Fields() {
		switch {
		case value.IsZero():
		case value.Kind() == reflect.Bool:
			set = append(set, field.Name)
		default:
			set = append(set, fmt.Sprintf("%s=%v", field.Name, value))
		}
	}
	return strings.Join(set, " ")
}

func (s Spec) validate() error {
	errs := []error{
		known(s.Land, landCodes), known(s.Edition, editions), known(s.Tree, trees), known(s.Codes, codeForms, wideCodeForms),
		known(s.Heading, headings, wideHeadings), known(s.TeilFinanz, teilFinanzs), known(s.Accounts, accountRows),
		known(s.Measures, measureRows), known(s.Sign, signs), known(s.Minus, minuses), known(s.Zero, zeros),
		known(s.Decimals, decimals), known(s.Order, orders, wideOrders), known(s.Header, headers), known(s.Numbering, numberings),
		known(s.Operators, operators), known(s.Formulas, formulas), known(s.Anchor, anchors), known(s.Rules, rulings),
		known(s.Paper, papers), known(s.Font, fonts), known(s.Annex, annexes), known(s.Align, aligns), known(s.Omit, omissions),
		within("UnknownLabels", s.UnknownLabels, 0, 100), within("OmitEvery", s.OmitEvery, 0, 100),
		within("Products", s.Products, 2, 100_000), within("Year", s.Year, 1990, 2090), within("Forecasts", s.Forecasts, 0, 3),
		within("AccountDigits", s.AccountDigits, 0, 8), within("LeftColumns", s.LeftColumns, 0, 3),
		within("Wording", s.Wording, 0, len(wordings)-1), within("FakeBold", s.FakeBold, 0, 4),
	}
	if s.FontSize != 0 {
		errs = append(errs, within("FontSize", s.FontSize, 50, 110))
	}
	if s.Town == "" || s.Title == "" {
		errs = append(errs, errors.New("the town needs a Title and a name"))
	}
	return errors.Join(errs...)
}

func known[T comparable](value T, values ...[]T) error {
	if !slices.Contains(slices.Concat(values...), value) {
		return fmt.Errorf("unknown %T %#v", value, value)
	}
	return nil
}

func within(name string, n, low, high int) error {
	if n < low || n > high {
		return fmt.Errorf("%s is %d, not within %d to %d", name, n, low, high)
	}
	return nil
}

// settled drops the choices that a careful reader could not make sense of beside the others.
func (s Spec) settled() Spec {
	s = s.settledUnits().settledCells()
	if s.Kameral {
		if s.Edition == Abschluss { // a Jahresrechnung's Soll and Reste have no phase
			s.Edition = Plan
		}
		if s.Sign != SignMixed {
			s.Sign = SignPositive
		}
		if s.Annex == AnnexLookalike {
			s.Annex = AnnexCommercial
		}
	}
	if s.Edition == Abschluss && s.Decimals == DecimalsRounded {
		s.Decimals = DecimalsActual
	}
	if s.Edition == Abschluss || s.Edition == Nachtrag {
		s.Annex, s.Kassenwirksam = AnnexNone, false
	}
	if s.Numbering == NumberingNone {
		s.Formulas = FormulasNone
	}
	s.MeasuresTwice = s.MeasuresTwice && !s.MeasuresAtBack
	s.NoYears = s.NoYears && s.Edition == Plan
	s.SplitChange = s.SplitChange && s.Edition == Nachtrag && s.Sign == SignPositive
	s.Kassenwirksam = s.Kassenwirksam && s.Minus != MinusBrackets
	s.WrappedAmounts = s.WrappedAmounts && s.Minus == MinusLeading && s.Zero != ZeroHyphen && !s.SpaceGroups && !s.Suffix
	// Only a gap wider than a space tells such amounts from their neighbours.
	detached := s.Minus == MinusDetached || s.Minus == MinusAfterGap || s.Minus == MinusDrawn
	s.TightColumns = s.TightColumns && !s.SpaceGroups && !s.Footnotes && !detached
	s.BareFonts = s.BareFonts && s.Minus != MinusSoft
	s.CutLabels = s.CutLabels && s.LeftColumns == 0 && !s.SpaceGroups && !detached
	s.Cramped = s.Cramped && s.TightColumns && (s.Rules == RulesGrid || s.Rules == RulesColumns)
	s.SpanningScale = s.SpanningScale && s.Thousands && s.Forecasts > 0 && s.Edition != Abschluss && !s.NoYears
	s.MeasuresOneYear = s.MeasuresOneYear && s.Edition == Plan
	return s
}

// settledUnits gives a way to name units what it needs, and rows their place.
func (s Spec) settledUnits() Spec {
	if s.namesUnitsByPage() && s.Kameral { // one page holds several of its units
		s.Heading = HeadingBlock
	} else if s.namesUnitsByPage() {
		s.Flow, s.HeadingOnce = false, s.Heading == HeadingSheet
	}
	if s.Codes == CodesSpaced && !s.Kameral { // only its word and its line tell where such a code ends
		if s.AccountPrefix = false; s.Heading == HeadingBare {
			s.Heading = HeadingLine
		}
		if s.Measures == MeasuresKeyed {
			s.Measures = MeasuresAccounts
		}
	}
	if s.SumsAbove = s.SumsAbove && !s.Kameral; s.SumsAbove {
		s.Numbering, s.Subtotal, s.CarryRows = NumberingNone, false, false
	}
	if s.CarryRows {
		s.BreakTables, s.SplitRows, s.Subtotal = true, false, false
	}
	s.SidesApart = s.SidesApart && s.Kameral && !s.Flow
	s.AccountsAtRight = s.AccountsAtRight && !s.Kameral && (s.AccountColumn || s.AccountRanges)
	return s
}

func (s Spec) namesUnitsByPage() bool {
	return s.Heading == HeadingHead || s.Heading == HeadingFoot || s.Heading == HeadingSheet
}

// settledCells drops what needs amounts that end at the right edge, in one piece.
func (s Spec) settledCells() Spec {
	s.CentColumns = s.CentColumns && s.Align == AlignRight && (s.Decimals == DecimalsActual || s.Decimals == DecimalsAll)
	if s.CentColumns {
		if s.Suffix, s.Footnotes = false, false; s.Minus != MinusTrailing {
			s.Minus = MinusLeading
		}
	}
	if s.CentColumns || s.Align != AlignRight {
		if s.WrappedAmounts, s.TightColumns, s.CutLabels = false, false, false; s.Minus == MinusHanging {
			s.Minus = MinusTrailing
		}
	}
	if s.ShortYears = s.ShortYears && !s.NoYears; s.ShortYears { // two digits alone would pass for a column's number
		s.Header = HeaderInline
	}
	if s.TurnedTitles && s.Header != HeaderInline {
		s.Header = HeaderStacked
	}
	return s
}
