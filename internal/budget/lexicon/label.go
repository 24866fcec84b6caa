package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
)

// Label is what the words of a row's label say, before its table is known.
type Label struct {
	// Folded is the label's key: folded, and without what stands in parentheses.
	Folded string
	// Statement is the one whose vocabulary the label uses: Ergebnis, Finanz, Verwaltung for either kameral one, or none.
	Statement budget.Statement
	// Direction is set where the label names it.
	Direction budget.Direction
	// Sum says that the label calls the row a total or a balance.
	Sum bool
	// Result says that it calls the row an Ergebnis, which is income less spending.
	Result bool
	// Overall says that it speaks of everything: "Gesamt", "insgesamt".
	Overall bool
	// Partial marks "davon" and "darunter", Aside "nachrichtlich".
	Partial, Aside bool
	// Deficit says that a positive amount is a shortfall, as in "Zuschussbedarf".
	Deficit bool
	// Loss says that the label has a result's minus, as in "Jahresfehlbetrag". The amounts may have it too.
	Loss bool
	// Schedule marks rows that spread commitments over the years. They hold no amounts of the plan.
	Schedule bool
	// Carry marks the running total at the foot of a page and the head of the next.
	Carry bool
	// Ratio marks rows of percentages and figures per resident.
	Ratio bool
	// Count marks people, posts, areas and rates, and Money the words of amounts. Scale is the one that the label names, if any.
	Count, Money bool
	Scale        int64
	Formula      Formula

	core string // Folded without the words that only introduce it
}

// introductions are words that may stand before a statutory label without changing its meaning.
var introductions = []string{
	"nachrichtlich", "zwischensumme", "gesamtsumme", "gesamtbetrag", "summen", "summe", "aller", "der", "den", "aus",
	"anteiliger", "anteiliges", "anteilige", "veranschlagter", "veranschlagtes", "veranschlagte", "voraussichtlichen",
	"voraussichtlicher", "voraussichtliche", "geplanter", "geplantes", "geplante", "realisierbare", "abzueglich", "zuzueglich",
}

const losses = "fehlbetrag$|verlust$|defizit$|unterdeckung$|fehlbedarf$"

// FoldLabel gives a label's key without analysing it.
func FoldLabel(text string) string {
	text = withoutEnumerator(text)
	if folded := Fold(withoutParentheses(text)); folded != "" {
		return folded
	}
	return Fold(text)
}

// ReadLabel analyses a row's label.
func ReadLabel(text string) *Label {
	l := &Label{Folded: FoldLabel(text)}
	text = withoutEnumerator(text)
	l.Formula = readFormula(text)
	l.core = withShortOpening(withoutIntroduction(cmp.Or(Fold(spelledOut(withoutParentheses(text))), l.Folded)))
	l.Carry = hasStem(strings.TrimRight(l.Folded, "0123456789"), "^uebertrag$|^seitenuebertrag|^uebertragseite|^uebertragvonseite|^uebertragvorseite|^uebertragaufseite")
	words := strings.ReplaceAll(strings.ReplaceAll(l.Folded, "vertr", ""), "uebertr", "")
	if strings.Contains(text, ".") {
		words = strings.ReplaceAll(strings.ReplaceAll(Fold(sides.Replace(withoutParentheses(text))), "vertr", ""), "uebertr", "")
	}
	l.Statement, l.Direction = statementOf(words), directionOf(words)
	l.Overall = hasStem(l.Folded, "^gesamt|insgesamt|gesamt$")
	l.Sum = l.Overall || hasStem(l.Folded, "^summe|^zwischensumme|summe$|^saldo|saldo$|^zusammen|^total")
	l.Result = l.Direction == "" && hasStem(l.Folded, "^ergebnis|ergebnis$")
	l.Partial = hasStem(l.Folded, "^davon|^darunter|^hiervon|^hierunter|^darin|^nachrichtlichdavon") ||
		hasStem(strings.ToLower(text), "^dav.|^dar.")
	l.Aside = strings.HasPrefix(l.Folded, "nachr")
	l.Deficit = pattern("^zuschuss|zuschussbedarf|zuschuss$|^fehlbetrag$|mehrausgaben !ueberschuss").matches(l.core)
	whole := strings.TrimRight(Fold(text), "0123456789")
	l.Loss = (hasStem(l.Folded, losses) || hasStem(whole, losses)) && !hasStem(whole, "ueberschuss|gewinn|ueberdeckung") && !strings.Contains(text, "/")
	l.Schedule = hasStem(l.Folded, "^kassenwirksam|^davonkassenwirksam|^faelligkeit|^davonfaellig")
	l.Count, l.Money = namesCount(text, l.Folded), NamesMoney(l.Folded)
	if MayNameScale(text) && hasWord(text, "in", "TEUR", "T€") && !strings.ContainsAny(strings.ReplaceAll(text, "1.000", ""), "0123456789") {
		l.Scale = Scale(text)
	}
	l.Ratio = strings.Contains(text, "in %") || strings.HasSuffix(text, "(%)") ||
		hasStem(l.Folded, "deckungsgrad|inprozent|jeeinw|proeinw|jeew$")
	return l
}

// withoutEnumerator drops the "a)" or "II." before a label.
func withoutEnumerator(text string) string {
	mark, rest, _ := strings.Cut(text, " ")
	letters := strings.TrimRight(mark, ".)")
	isMark := len(letters) == 1 && letters[0]|0x20 >= 'a' && letters[0]|0x20 <= 'h' || letters != "" && strings.Trim(letters, "IVX") == ""
	if first, _ := utf8.DecodeRuneInString(rest); isMark && len(mark) == len(letters)+1 && unicode.IsUpper(first) {
		return rest
	}
	return text
}

// spelledOut drops the abbreviated introductions of a label, and expands the abbreviations that would be found within other words.
func spelledOut(text string) string {
	for {
		word, rest, ok := strings.Cut(text, ".")
		folded := Fold(word)
		if !ok || len(folded) < len("gepl") || strings.Contains(strings.TrimSpace(word), " ") || !slices.ContainsFunc(introductions, func(w string) bool { return strings.HasPrefix(w, folded) }) {
			return internal.Replace(text)
		}
		text = rest
	}
}

var sides = strings.NewReplacer("Ein- u", "Einzahlungen u", "Einz.", "Einzahlungen ", "Ausz.", "Auszahlungen ", "Aufw.", "Aufwendungen ", "Ertr.", "Erträge ")

var internal = strings.NewReplacer("ILV", "internen Leistungen", "ILB", "internen Leistungen", "iLV", "internen Leistungen", "IBL", "internen Leistungen")

func withoutIntroduction(folded string) string {
	for stripped := false; ; {
		rest := folded
		for _, word := range introductions {
			// "aus" and "der" begin "Auszahlungen" too, so they count only after another introduction.
			short := len(word) == len("aus")
			if r, ok := strings.CutPrefix(folded, word); ok && r != "" && (!short || stripped) && !hasStem(folded, "^ausz|^ausg|^ausser|^summenach") {
				rest = r
				break
			}
		}
		if rest == folded {
			return folded
		}
		folded, stripped = rest, true
	}
}

// openings lists the spellings of the four words that most labels open with, the longest first and the shortest last.
var openings = [][]string{
	{"ertraege", "ertraeg", "ertrag", "ertr"},
	{"aufwendungen", "aufwendung", "aufwendg", "aufwend", "aufwand", "aufw"},
	{"einzahlungen", "einzahlung", "einzahlg", "einzahl", "einz"},
	{"auszahlungen", "auszahlung", "auszahlg", "auszahl", "ausz"},
}

func withShortOpening(folded string) string {
	for _, spellings := range openings {
		for _, word := range spellings {
			if rest, ok := strings.CutPrefix(folded, word); ok {
				return spellings[len(spellings)-1] + rest
			}
		}
	}
	return folded
}

func statementOf(folded string) budget.Statement {
	switch {
	case hasStem(folded, "einzahl|auszahl|zahlungsmittel|finanzmittel|finanzierungsmittel|investitionst|^einzaus|^auszf|^erwerb|^baumassn"):
		return budget.Finanz
	case hasStem(folded, "ertraeg|ertrag|aufwend|aufwand|abschreib|ergebnis|^aufw|^ertr"):
		return budget.Ergebnis
	case hasStem(folded, "einnahmen|ausgaben"):
		return budget.Verwaltung
	}
	return ""
}

func directionOf(folded string) budget.Direction {
	isIn := hasStem(folded, "ertraeg|ertrag|^ertr|ordentlicheertr|einzahl|^einza|^einzf|^einzv|einnahm|erloes|^steuernundaehnl|^steuernuaehnl")
	isOut := hasStem(folded, "aufwend|aufwand|^aufw|ordentlicheaufw|auszahl|^ausz|ausgabe")
	switch {
	case isIn && !isOut:
		return budget.In
	case isOut && !isIn:
		return budget.Out
	}
	return ""
}

// In gives the label's concept in a statement. It is the zero Definition if the label is no statutory one.
func (l *Label) In(statement budget.Statement) Definition {
	var rules []rule
	switch statement {
	case budget.Ergebnis:
		rules = ergebnisRules
	case budget.Finanz, budget.Investition:
		rules = finanzRules
	case budget.Verwaltung, budget.Vermoegen:
		rules = kameralRules
	case budget.Other:
	}
	for _, r := range rules {
		contradicts := l.Direction != "" && r.then.Direction != budget.Net && r.then.Direction != l.Direction
		if !contradicts && r.when.matches(l.core) {
			return r.then
		}
	}
	return Definition{}
}

// AccountDirection gives the direction of an account of the Finanzrechnung: class 6 is income and 7 spending,
// and in Hessen's frame 81 and 82 are income, 83 and 84 spending.
func AccountDirection(account string) budget.Direction {
	switch {
	case hasStem(account, "^6|^81|^82"):
		return budget.In
	case hasStem(account, "^7|^83|^84"):
		return budget.Out
	}
	return ""
}

// IsInvestmentAccount reports whether a code has the form of an account that investments are paid from or into.
func IsInvestmentAccount(code string) bool {
	return len(code) >= 3 && len(code) <= 9 && hasStem(code, "^68|^69|^78|^79|^82|^84") && strings.Trim(code, "0123456789") == ""
}
