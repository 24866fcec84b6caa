package budgetgen

// The zero value of every choice is the plainest one.

// Edition is the kind of document.
type Edition string

// The editions.
const (
	Plan           Edition = ""
	Doppelhaushalt Edition = "doppelhaushalt"
	Nachtrag       Edition = "nachtrag" // prints only the units that change
	Abschluss      Edition = "abschluss"
)

// Tree says which levels of units are printed.
type Tree string

// The trees.
const (
	TreeAreas       Tree = ""            // Produktbereich, Produkt
	TreeFlat        Tree = "flat"        // Produkte only
	TreeGroups      Tree = "groups"      // Produktbereich, Produktgruppe, Produkt
	TreeTeil        Tree = "teil"        // Teilhaushalt, Produkt; the codes do not give the parent
	TreeTHH         Tree = "thh"         // THH, Produktgruppe; nor do these
	TreeDepartments Tree = "departments" // Dezernat, Budget, Produkt; nor do these
)

// Codes is the form of a product's code.
type Codes string

// The forms.
const (
	CodesDotted    Codes = ""          // 01.02.03
	CodesPacked    Codes = "packed"    // 010203
	CodesStatutory Codes = "statutory" // 11103
	CodesPairs     Codes = "pairs"     // 11.10.03
	CodesDigits    Codes = "digits"    // 1.1.1.03
	CodesLong      Codes = "long"      // 001.002.003
	CodesSpaced    Codes = "spaced"    // 11 10 03
	CodesLetters   Codes = "letters"   // P11.10.03
)

// Heading is the way a unit is announced.
type Heading string

// The headings.
const (
	HeadingLine     Heading = ""         // Produkt 01.02.03 Name
	HeadingPath     Heading = "path"     // a box of word, code and name, the ancestors first
	HeadingReverse  Heading = "reverse"  // the unit, then its ancestors in small print
	HeadingColon    Heading = "colon"    // Produkt: 01.02.03 - Name, below its ancestors
	HeadingTitle    Heading = "title"    // only in each table's title: Teilergebnisplan Produkt 01.02.03 Name
	HeadingBare     Heading = "bare"     // code and name without a word before them
	HeadingSplit    Heading = "split"    // the name at the left, word and code at the right
	HeadingAfter    Heading = "after"    // Produkt: Name, and the code at the right
	HeadingBrackets Heading = "brackets" // Produkt Name (01.02.03)
	HeadingBox      Heading = "box"      // a form in which the unit stands among other codes: Amt, Kostenstelle
	HeadingBlock    Heading = "block"    // the levels' words side by side, each above its name and code
	HeadingHead     Heading = "head"     // only in the running head
	HeadingFoot     Heading = "foot"     // only in the running foot
	HeadingSheet    Heading = "sheet"    // only on a sheet of its own before the tables
)

// TeilFinanz says how much of the Finanzplan a unit prints.
type TeilFinanz string

// The extents.
const (
	TeilFinanzFull    TeilFinanz = ""
	TeilFinanzInvest  TeilFinanz = "invest"  // investments only, numbered from 1
	TeilFinanzSummary TeilFinanz = "summary" // the current account as sums without their parts
	TeilFinanzTop     TeilFinanz = "top"     // in full, but for the top level of units only
)

// Accounts says whether and where account rows stand.
type Accounts string

// The places.
const (
	AccountsNone  Accounts = ""
	AccountsBelow Accounts = "below"
	AccountsAbove Accounts = "above"
)

// Measures is the style of the investment measures.
type Measures string

// The styles.
const (
	MeasuresNone     Measures = ""
	MeasuresLines    Measures = "lines"    // a heading, then the numbered lines of the Finanzplan
	MeasuresBrief    Measures = "brief"    // a heading, then Einzahlungen, Auszahlungen and Saldo
	MeasuresAccounts Measures = "accounts" // a heading that carries the Saldo, then accounts
	MeasuresKeyed    Measures = "keyed"    // accounts whose key holds product and measure
	MeasuresList     Measures = "list"     // one row for each, and their sum
)

// Sign is the print's sign convention.
type Sign string

// The conventions.
const (
	SignPositive         Sign = ""
	SignIncomeNegative   Sign = "income-negative" // and a surplus too
	SignSpendingNegative Sign = "spending-negative"
	SignLedger           Sign = "ledger" // Erträge negative in the Ergebnisplan, Auszahlungen in the Finanzplan
	// SignMixed is positive but for the Zinsaufwand. Kameral, it prints a deficit as a positive Zuschussbedarf.
	SignMixed Sign = "mixed"
)

// Minus is the way a negative amount is marked.
type Minus string

// The marks.
const (
	MinusLeading  Minus = ""
	MinusTrailing Minus = "trailing"
	MinusHanging  Minus = "hanging"  // trailing, beyond the digits' right edge
	MinusDetached Minus = "detached" // - 1.200
	MinusAfterGap Minus = "after-gap"
	MinusEnDash   Minus = "en-dash"
	MinusUnicode  Minus = "unicode" // U+2212
	MinusSoft     Minus = "soft-hyphen"
	MinusBrackets Minus = "brackets"
	MinusDrawn    Minus = "drawn" // a short line, no glyph
)

// Zero is what stands for zero.
type Zero string

// The zeros.
const (
	ZeroDigit  Zero = ""
	ZeroBlank  Zero = "blank"
	ZeroHyphen Zero = "-"
	ZeroDouble Zero = "--"
	ZeroEnDash Zero = "–"
)

// Decimals says which amounts have cents.
type Decimals string

// The precisions.
const (
	DecimalsActual  Decimals = ""
	DecimalsAll     Decimals = "all"
	DecimalsNone    Decimals = "none"
	DecimalsRounded Decimals = "rounded" // each Ist is rounded by itself, so sums miss by a few euros
)

// Order is the order of a plan's columns.
type Order string

// The orders.
const (
	OrderByYear       Order = ""
	OrderCurrentFirst Order = "current-first" // 2026, 2025, 2024, 2027 ...
	OrderPastLast     Order = "past-last"     // 2026, 2027 ... 2025, 2024
	OrderDescending   Order = "descending"    // 2029, 2028 ... 2024
)

// Align is where an amount stands in its column.
type Align string

// The alignments.
const (
	AlignRight  Align = ""
	AlignLeft   Align = "left"
	AlignCentre Align = "centre"
)

// Header is the arrangement of a column's word and year.
type Header string

// The arrangements.
const (
	HeaderStacked   Header = ""
	HeaderYearAbove Header = "year-above"
	HeaderInline    Header = "inline"
	HeaderWordSpans Header = "word-spans" // one word above several years
	HeaderYearSpans Header = "year-spans" // one year above several words
)

// Numbering is the form of the line numbers.
type Numbering string

// The forms.
const (
	NumberingPlain  Numbering = ""
	NumberingPadded Numbering = "padded" // 01
	NumberingDotted Numbering = "dotted" // 1.
	NumberingTens   Numbering = "tens"   // 010, 020
	NumberingNone   Numbering = "none"
)

// Operators says where a line's +, - or = stands.
type Operators string

// The places.
const (
	OperatorsNone   Operators = ""
	OperatorsColumn Operators = "column"
	OperatorsLabel  Operators = "label"
)

// Formulas is the way a sum's label cites its terms.
type Formulas string

// The ways.
const (
	FormulasNone    Formulas = ""
	FormulasZeilen  Formulas = "zeilen"  // (= Zeilen 10 und 17)
	FormulasSymbols Formulas = "symbols" // (10 - 17)
	FormulasNummern Formulas = "nummern" // (Saldo aus Nummern 10 und 17)
	FormulasNr      Formulas = "nr"      // (Nr. 10 ./. Nr. 17)
)

// Anchor is the line of a wrapped label on which the amounts stand.
type Anchor string

// The anchors.
const (
	AnchorFirst  Anchor = ""
	AnchorMiddle Anchor = "middle"
	AnchorLast   Anchor = "last"
)

// Rules is a table's ruling.
type Rules string

// The rulings.
const (
	RulesGrid    Rules = ""
	RulesRows    Rules = "rows"
	RulesColumns Rules = "columns"
	RulesSums    Rules = "sums"
	RulesZebra   Rules = "zebra"
	RulesTyped   Rules = "typed" // rows of hyphens, as from a line printer
	RulesNone    Rules = "none"
)

// Paper is the format of the pages with plan tables.
type Paper string

// The formats.
const (
	Portrait  Paper = ""
	Landscape Paper = "landscape"
	Rotate90  Paper = "rotate-90"
	Rotate270 Paper = "rotate-270"
	Sideways  Paper = "sideways" // a landscape table on an upright page
)

// Font is the typeface.
type Font string

// The typefaces.
const (
	FontSans   Font = ""
	FontNarrow Font = "narrow"
	FontSerif  Font = "serif"
	FontMono   Font = "mono"
)

// Annex is the Eigenbetrieb's Wirtschaftsplan bound in at the back.
type Annex string

// The annexes.
const (
	AnnexNone       Annex = ""
	AnnexLookalike  Annex = "lookalike"  // Ergebnis- and Finanzplan in the town's own layout
	AnnexCommercial Annex = "commercial" // an Erfolgsplan, which is no plan table and gives no truth rows
)

// The values of each choice. [Random] draws from them evenly, so a repeat makes a value likelier.
var (
	editions    = []Edition{Plan, Plan, Plan, Plan, Doppelhaushalt, Doppelhaushalt, Nachtrag, Abschluss}
	trees       = []Tree{TreeAreas, TreeFlat, TreeGroups, TreeTeil, TreeTeil, TreeTHH, TreeDepartments}
	codeForms   = []Codes{CodesDotted, CodesPacked, CodesStatutory, CodesStatutory, CodesPairs, CodesDigits, CodesLong}
	headings    = []Heading{HeadingLine, HeadingPath, HeadingPath, HeadingReverse, HeadingColon, HeadingTitle, HeadingBare, HeadingSplit}
	teilFinanzs = []TeilFinanz{TeilFinanzFull, TeilFinanzFull, TeilFinanzInvest, TeilFinanzSummary, TeilFinanzTop}
	accountRows = []Accounts{AccountsNone, AccountsNone, AccountsNone, AccountsBelow, AccountsBelow, AccountsAbove}
	measureRows = []Measures{MeasuresNone, MeasuresLines, MeasuresLines, MeasuresBrief, MeasuresAccounts, MeasuresKeyed, MeasuresList}
	signs       = []Sign{SignPositive, SignPositive, SignPositive, SignPositive, SignIncomeNegative, SignSpendingNegative, SignSpendingNegative, SignLedger, SignMixed}
	minuses     = []Minus{
		MinusLeading, MinusLeading, MinusLeading, MinusLeading, MinusLeading, MinusLeading, MinusLeading, MinusTrailing, MinusHanging,
		MinusHanging, MinusDetached, MinusAfterGap, MinusEnDash, MinusUnicode, MinusSoft, MinusBrackets, MinusDrawn,
	}
	zeros      = []Zero{ZeroDigit, ZeroDigit, ZeroDigit, ZeroDigit, ZeroBlank, ZeroBlank, ZeroBlank, ZeroHyphen, ZeroDouble, ZeroEnDash}
	decimals   = []Decimals{DecimalsActual, DecimalsActual, DecimalsActual, DecimalsActual, DecimalsAll, DecimalsNone, DecimalsRounded}
	orders     = []Order{OrderByYear, OrderByYear, OrderByYear, OrderByYear, OrderCurrentFirst, OrderPastLast}
	headers    = []Header{HeaderStacked, HeaderStacked, HeaderStacked, HeaderYearAbove, HeaderInline, HeaderWordSpans, HeaderWordSpans, HeaderYearSpans}
	numberings = []Numbering{NumberingPlain, NumberingPlain, NumberingPlain, NumberingPadded, NumberingPadded, NumberingDotted, NumberingDotted, NumberingTens, NumberingNone}
	operators  = []Operators{OperatorsNone, OperatorsColumn, OperatorsLabel}
	formulas   = []Formulas{FormulasNone, FormulasNone, FormulasNone, FormulasZeilen, FormulasSymbols, FormulasNummern, FormulasNr}
	anchors    = []Anchor{AnchorFirst, AnchorFirst, AnchorMiddle, AnchorLast}
	rulings    = []Rules{RulesGrid, RulesGrid, RulesGrid, RulesRows, RulesColumns, RulesSums, RulesZebra, RulesTyped, RulesNone}
	papers     = []Paper{Portrait, Portrait, Portrait, Portrait, Portrait, Portrait, Landscape, Landscape, Rotate90, Rotate270, Sideways}
	fonts      = []Font{FontSans, FontSans, FontSans, FontNarrow, FontNarrow, FontSerif, FontMono}
	annexes    = []Annex{AnnexNone, AnnexNone, AnnexNone, AnnexNone, AnnexLookalike, AnnexCommercial}
)

// The values that only the seeds from [FirstWideSeed] on draw.
var (
	wideCodeForms = []Codes{CodesSpaced, CodesLetters}
	wideHeadings  = []Heading{HeadingAfter, HeadingBrackets, HeadingBox, HeadingBlock, HeadingHead, HeadingFoot, HeadingSheet}
	wideOrders    = []Order{OrderDescending}
	aligns        = []Align{AlignRight, AlignRight, AlignRight, AlignRight, AlignRight, AlignRight, AlignRight, AlignRight, AlignLeft, AlignCentre}
)
