package lexicon

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/lazy"
)

// The concepts of the annexes that give stocks. They have no direction.
const (
	Schulden            budget.Concept = "schulden"
	Investitionskredite budget.Concept = "investitionskredite"
	Kassenkredite       budget.Concept = "kassenkredite"
	Ruecklagen          budget.Concept = "ruecklagen"
	Eigenkapital        budget.Concept = "eigenkapital"
	Bilanzsumme         budget.Concept = "bilanzsumme"
	Rueckstellungen     budget.Concept = "rueckstellungen"
	// Kredite are loans whose label does not say what they are for.
	Kredite budget.Concept = "kredite"
)

type annexRule struct {
	when pattern
	then Definition
}

func stock(concept budget.Concept) Definition { return Definition{Concept: concept} }

// totalWords are what a total's label may have before and after its name.
var totalWords = strings.Fields("gesamtbetrag insgesamt gesamt zwischensumme summe zusammen total voraussichtlicher voraussichtliche aller des der im kernhaushalts kernhaushalt")

// trimWords takes digits and some words off the ends of a folded text.
func trimWords(folded string, openings, endings []string) string {
	for before := ""; folded != before; {
		before, folded = folded, strings.Trim(folded, "0123456789")
		for _, word := range openings {
			folded = strings.TrimPrefix(folded, word)
		}
		for _, word := range endings {
			folded = strings.TrimSuffix(folded, word)
		}
	}
	return folded
}

var stockRules = []annexRule{
	{"^bilanz$|^aktiva$|^passiva$|^aktivseite$|^passivseite$|^aktiven$|^passiven$|^bilanzaktiv|^bilanzpassiv|^bilanzsumme", stock(Bilanzsumme)},
	{"^schulden$|^geldschuldenundverbindlichkeiten$|^schuldenstand$|^standderschulden$|^verbindlichkeiten$|^verschuldung$|^schuldengemeinde$|^schuldenstadt$", stock(Schulden)},
	{"^ruecklagen$", stock(Ruecklagen)},
	{"^eigenkapital$|^eigenkapitals$|^kapitalposition$", stock(Eigenkapital)},
	{"^rueckstellungen$", stock(Rueckstellungen)},
	{"^anlagevermoegen$", stock("anlagevermoegen")},
	{"^umlaufvermoegen$", stock("umlaufvermoegen")},
	{"^sachanlagen$|^sachanlagevermoegen$|^sachvermoegen$", stock("sachanlagen")},
	{"^finanzanlagen$|^finanzanlagevermoegen$|^finanzvermoegen$", stock("finanzanlagen")},
	{"^liquidemittel|^fluessigemittel|^kassenbe", stock("liquide_mittel")},
	{"^sonderposten$", stock("sonderposten")},
	{"^allgemeineruecklage", stock("allgemeine_ruecklage")},
	{"^ausgleichsruecklage", stock("ausgleichsruecklage")},
	{"kreditaehnlich|kreditaufnahmen|kreditaufnahme kreditaehnlich|gleichkomm !investition", stock("kreditaehnliche_geschaefte")},
	{"kredit|darlehen|verbindlichkeiten " + cashLoans + "|liquiditaet !investition|ohnekassen|ohneliquid|anleihe|kreditenund|krediteund", stock(Kassenkredite)},
	{"kredit|darlehen investition !kassenkredit|liquiditaet|innere|anleihe", stock(Investitionskredite)},
	{"^schuldenauskredit|^kreditmarktschulden$|^fundierteschulden", stock(Investitionskredite)},
	{"auskrediten$|auskreditaufnahmen$|^kredite$|^kreditaufnahmen$|^kreditverbindlichkeiten$|gegenueberkreditinstituten$", stock(Kredite)},
	{"lieferungen", stock("verbindlichkeiten_lieferungen")},
}

// The lines that only an enterprise's plans have.
var (
	erfolgsplanRules = []annexRule{
		{"^umsatzerloese", Definition{Concept: "umsatzerloese", Direction: budget.In}},
		{"^materialaufw", Definition{Concept: "materialaufwand", Direction: budget.Out}},
		{"^sonstigebetrieblicheertr", sonstigeErtraege},
		{"^sonstigebetrieblicheaufw", sonstigerAufwand},
		{"^personalaufw", Personal},
		{"^abschreibungen !finanzanl", abschreibungen},
		{"zinsen ertraege", Finanzertraege},
		{"zinsen aufwend", Finanzaufwendungen},
		{"^sonstigesteuern|^steuernvomeinkommen", Definition{Concept: "betriebliche_steuern", Direction: budget.Out}},
		{"^ergebnisdergewoehnlichen", OrdentlichesErgebnis},
		{"^jahresgewinn|^jahresverlust|^jahresueberschuss|^jahresfehlbetrag|^jahresergebnis", Jahresergebnis},
	}
	vermoegensplanRules = []annexRule{
		{"einnahmen|finanzierungsmittel|deckungsmittel|mittelherkunft summe|gesamt", Einnahmen},
		{"ausgaben|finanzierungsbedarf|mittelbedarf|mittelverwendung summe|gesamt", Ausgaben},
		{"tilgung", Tilgung},
		{"^kredite|^kreditaufnahme|^darlehensaufnahme|^aufnahmevon", Kreditaufnahme},
	}
)

// AnnexConcepts lists the concepts that only the annexes have.
func AnnexConcepts() (concepts []budget.Concept) {
	for _, r := range slices.Concat(stockRules, erfolgsplanRules, vermoegensplanRules) {
		if _, inPlans := Define(r.then.Concept); !inPlans && !slices.Contains(concepts, r.then.Concept) {
			concepts = append(concepts, r.then.Concept)
		}
	}
	return concepts
}

// InAnnex gives the label's concept in an annex.
func (l *Label) InAnnex(annex budget.Annex) Definition {
	rules, words := stockRules, trimWords(l.Folded, totalWords, totalWords)
	switch annex {
	case budget.Erfolgsplan:
		rules, words = erfolgsplanRules, l.Folded
	case budget.Vermoegensplan:
		rules, words = vermoegensplanRules, l.Folded
	default:
	}
	for _, r := range rules {
		if r.when.matches(words) {
			return r.then
		}
	}
	if annex == budget.Erfolgsplan {
		return l.In(budget.Ergebnis)
	}
	return Definition{}
}

// IsBareTotal reports whether a label calls its row a total and names nothing.
func (l *Label) IsBareTotal() bool {
	return len(trimWords(l.Folded, slices.Concat(totalWords, []string{"bis", "und", "nr", "ziffer", "stand"}), nil)) <= 1
}

// NamesAll reports whether a total's label may speak of a whole annex.
func (l *Label) NamesAll() bool {
	return l.IsBareTotal() && !strings.HasPrefix(l.Folded, "zwischen") || l.Overall || hasStem(l.Folded, "schulden|verbindlichkeiten|ruecklagen|eigenkapital|bilanz|kredite$|darlehen$")
}

// LeavesAnnex reports whether a label or heading starts what an annex prints beside its own matter,
// and whether that is another owner's.
func (l *Label) LeavesAnnex(annex budget.Annex) (leaves, otherOwner bool) {
	const owners = "eigenbetrieb|sondervermoegen|stadtwerke|gemeindewerke|wasserwerk|sonderrechnung|konzern"
	name := strings.TrimPrefix(l.Folded, "nachrichtlich")
	for _, opening := range []string{"voraussichtliche", "gesamt", "summe", "schulden", "verbindlichkeiten", "ruecklagen", "stellen", "teil", "der", "des"} {
		name = strings.TrimPrefix(name, opening)
	}
	otherOwner = annex != budget.Bilanz && (hasStem(name, "^"+strings.ReplaceAll(owners, "|", "|^")+"|^abwasserwerk") || pattern("einschl|inkl|mit|und "+owners+" !erp|bund|gegenueber|ohne").matches(name))
	switch annex {
	case budget.Debts:
		leaves = hasStem(l.Folded, "buergschaft|^haftungsverh|^eventualverb|^rueckstellungen|jeeinw|proeinw|prokopf")
	case budget.Reserves:
		leaves = hasStem(l.Folded, "^rueckstellungen")
	case budget.Stellenplan:
		leaves = hasStem(l.Folded, "nachwuchs|auszubild|anwaerter|ausbildung|informatorisch|ehrenbeamt")
	default:
	}
	return leaves || otherOwner || l.Aside && annex != budget.Bilanz, otherOwner
}

// annexTitles are tested on a title without its number and the words that announce any overview.
var annexTitles = []struct {
	when pattern
	then budget.Annex
}{
	{"^stellenplan|^stellen$|^stellenuebersicht|^gesamtstellenplan|^nachtragsstellenplan !auszug", budget.Stellenplan},
	{"^erfolgsplan|^gewinnundverlust", budget.Erfolgsplan},
	{"^vermoegensplan", budget.Vermoegensplan},
	{"^bilanz|^schlussbilanz|^gesamtbilanz|^konzernbilanz|^planbilanz|^vermoegensrechnung|^gesamtvermoegensrechnung|^aktiva$|^passiva$|^aktivseite$|^passivseite$ !kennzahl|analyse|bilanzierung|bilanziell|bilanzgewinn|bilanzsumme", budget.Bilanz},
	{"^schulden|^verbindlichkeit|^verschuldung|^gesamtverbindlichkeit|^gesamtschulden|^kreditverbindlichkeiten|^kredite$|^darlehen$|^krediteund|^darlehenund|^kreditstand|^kredituebersicht|^darlehensuebersicht|^geldschulden !dienst|forderung|jeeinw|prokopf|enaus|engegen|diensthilfe|beratung", budget.Debts},
	{"^ruecklagen !entnahme|zufuehrung", budget.Reserves},
	{"^eigenkapital !quote|verzinsung|zins", budget.Equity},
}

var titleOpenings = []string{
	"anlage", "muster", "uebersicht", "nachweis", "zusammenstellung", "zusammenfassung", "ueber", "zum", "zur", "den", "die", "der", "des", "art",
	"voraussichtlichen", "voraussichtlicher", "voraussichtliche", "vorlaeufige", "stand", "entwicklung", "hoehe", "fortsetzung", "noch",
}

// ReadAnnexTitle reads a phrase as the title of an annex. Formal says that it is worded as the Muster are, and not as a report's heading.
func ReadAnnexTitle(phrase string) (annex budget.Annex, formal bool) {
	whole := Fold(withoutEnumerator(phrase))
	name := trimWords(whole, titleOpenings, nil)
	for _, t := range annexTitles {
		if t.when.matches(name) {
			return t.then, hasStem(whole, "uebersicht|spiegel|standder|artder|nachweis") || t.then == budget.Bilanz || !t.then.HoldsStocks()
		}
	}
	return "", false
}

// MayTitleAnnex is a quick test of a word that spares nearly all lines [ReadAnnexTitle].
func MayTitleAnnex(word string) bool {
	if len(word) < len("Bilanz") || word[0] < 'A' || word[0] > 'Z' {
		return false
	}
	var buffer [64]byte
	return annexStems.occurIn(string(appendFolded(buffer[:0], word)))
}

var annexStems = stemsOf("schuld verbindlichk kredit darlehen ruecklagen eigenkap bilanz vermoegensre vermoegenspl stellen erfolgspl gewinn aktiva aktivs passiv")

// StockColumn is what a column's title says of the day on which its amounts stand.
type StockColumn struct {
	// Year is zero if none is named. Offset then counts from the budget year, if Relative.
	Year, Offset int
	Relative     bool
	// Opening and Closing say which end of that year is meant.
	Opening, Closing bool
	// Expected and Actual are set where a word says so.
	Expected, Actual bool
	// Movement is 1 for what a year adds and -1 for what it takes away.
	Movement int8
	// Other marks what is no stock at either end of a year: a part by its term, a change, another day.
	Other bool
}

var (
	day      = lazy.Regexp(`(?:^|[^\d.])(\d\d?)\. ?(\d\d?\.|Jan|Dez|Jun|Sep|Okt|Nov)(?:\pL*\.? ?)(\d{4}|\d\d\b)?`)
	yearDays = map[string]bool{"1.1": true, "1.Jan": true, "31.12": false, "31.Dez": false}
)

// ReadStockColumn analyses the title of a column in an annex.
func ReadStockColumn(title string) StockColumn {
	folded := Fold(title)
	c := StockColumn{
		Opening: hasStem(folded, "beginn|anfang"), Closing: hasStem(folded, "ende|schluss|ablauf") && !hasStem(folded, "laufende|folgende"),
		Expected: hasStem(folded, "voraus|plan|ansatz|prognose|soll"), Actual: hasStem(folded, "ergebnis|rechnung|tatsaechl") || hasWord(title, "Ist", "IST"),
		Other: hasStem(folded, "laufzeit|bis1jahr|biszu|5jahre|fuenfjahre|einemjahr|davon|darunter|aenderung|differenz|mehr|weniger|abweich|umbuch|umschuld|zinsen|gesichert|urspruengl"),
	}
	c.Offset, c.Relative = offsetOf(title, folded)
	years := YearsIn(title)
	if m := day().FindStringSubmatch(title); m != nil {
		opening, atEnd := yearDays[strings.TrimLeft(m[1], "0")+"."+strings.Trim(strings.TrimLeft(m[2], "0"), ".")]
		if c.Opening, c.Closing, c.Other = atEnd && opening, atEnd && !opening, c.Other || !atEnd; len(m[3]) == 2 {
			years = append(years, YearsIn("20"+m[3])...)
		}
	}
	if len(years) > 0 {
		c.Year, c.Other = years[0], c.Other || years[0] != years[len(years)-1]
	}
	more, less := hasStem(folded, "zugang|zugaenge|zufuehrung|aufnahme|einstellung"), hasStem(folded, "abgang|abgaenge|entnahme|tilgung|aufloesung|inanspruchn")
	if more != less {
		if c.Movement = 1; less {
			c.Movement = -1
		}
	}
	c.Other = c.Other || more || less || c.Opening && c.Closing
	return c
}

// Complete takes from a text that spans the column what its own title leaves out.
func (c *StockColumn) Complete(span StockColumn) {
	if span.Other {
		return
	}
	if c.Year != 0 && (c.Opening || c.Closing) {
		return
	}
	if c.Year == 0 && !c.Relative {
		c.Year, c.Offset, c.Relative = span.Year, span.Offset, span.Relative
	}
	if !c.Opening && !c.Closing {
		c.Opening, c.Closing = span.Opening, span.Closing
	}
	c.Expected = cmp.Or(c.Expected, span.Expected && !c.Actual)
}

// CountsPlannedPosts reports whether a column of a Stellenplan holds all the posts of a year, and not those that are filled or some of them.
func CountsPlannedPosts(title string) bool {
	return !hasStem(Fold(title), "besetz|tatsaechl|davon|darunter|zulage|ausgesond|vermerk|erlaeuter|mehr|weniger|aenderung|differenz|abweich|leerstell|bisher|sonderschl|zugang|abgang|kernverw") &&
		!hasWord(title, "Ist", "IST") && !strings.Contains(title, "+/") && !strings.Contains(title, "30.")
}

// Staff is a set of the two groups that a Stellenplan keeps apart.
type Staff uint8

// The groups.
const (
	Beamte Staff = 1 << iota
	Beschaeftigte
)

var payGrade = lazy.Regexp(`(?:^| )(?:([AB])|EG?|S|P) ?\d\d?[a-cÜü]?(?: |$)`)

// ReadStaff gives the groups that a row or heading of a Stellenplan names, in words or by a pay grade.
func ReadStaff(text string) (s Staff) {
	folded := Fold(text)
	if hasStem(folded, "beamt") {
		s |= Beamte
	}
	if hasStem(folded, "beschaeftigte|arbeitnehmer|tarif|angestellte|arbeiter$|tvoed|erziehungsdienst") {
		s |= Beschaeftigte
	}
	if m := payGrade().FindStringSubmatch(text); s == 0 && m != nil {
		if s = Beschaeftigte; m[1] != "" {
			s = Beamte
		}
	}
	return s
}

// NamesPosts reports whether a column's title says that it counts posts.
func NamesPosts(title string) bool {
	return hasStem(Fold(title), "stellen|vzae|vze") && !hasStem(Fold(title), "bereitstellen|kostenstellen")
}

// NamesReserve reports whether a label is that of a reserve, and not of a payment into or out of one.
func (l *Label) NamesReserve() bool {
	return pattern("ruecklage !entnahme|zufuehrung|einstellung").matches(l.Folded)
}

// IsCommercial reports whether a label is one that only an enterprise's balance sheet has.
func (l *Label) IsCommercial() bool { return hasStem(l.Folded, "^stammkapital|^gezeichneteskapital") }
