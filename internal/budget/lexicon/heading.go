package lexicon

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
)

// Level is a word that stands before a unit's code.
type Level struct {
	Name string
	// Rank orders the levels: a unit lies below those of a lower rank.
	Rank int
}

// The ranks that the reader has to tell apart.
const (
	// ProductRank is where the ranks of the Produktrahmen start. Lower ones are those of the organisation.
	ProductRank = 20
	// KameralRank is the Einzelplan's. The Abschnitt and the Unterabschnitt follow it.
	KameralRank = 60
	// MeasureRank marks the words that stand before the code of an investment measure.
	MeasureRank = 100
)

// Levels of cash accounting.
var (
	Einzelplan     = Level{"einzelplan", KameralRank}
	Abschnitt      = Level{"abschnitt", KameralRank + 1}
	Unterabschnitt = Level{"unterabschnitt", KameralRank + 2}
)

var levels = func() map[string]Level {
	byWord := map[string]Level{}
	for _, l := range []struct {
		rank  int
		words string // the first is the level's name
	}{
		{1, "dezernat dez dezernatfachbereich vorstandsbereich"},
		{2, "geschaeftsbereich gb"},
		{3, "fachbereich fb referat"},
		{4, "teilhaushalt thh th teilhh thhnr teilhaushaltes teilhaushalts teilplan"},
		{5, "budget budgetnr budgetebene hauptbudget fachbereichsbudget fachbudget"},
		{6, "amt fachdienst fd fachamt organisationseinheit"},
		{7, "abteilung sachgebiet teilbudget unterbudget unterteilhaushalt"},
		{ProductRank, "hauptproduktbereich produktklasse hpb produkthauptbereich"},
		{ProductRank + 2, "produktbereich pb prodbereich produktber produktbereichs produktbereiches aufgabenbereich"},
		{ProductRank + 4, "produktgruppe pg prodgruppe produktgr pgr"},
		{ProductRank + 6, "produktuntergruppe"},
		{ProductRank + 8, "produkt prod produktnr produktnummer schluesselprodukt produktes produktblatt produktbudget"},
		{ProductRank + 10, "unterprodukt teilprodukt leistung abrechnungsobjekt"},
		{ProductRank + 11, "kostentraeger ktr"},
		{ProductRank + 12, "kostenstelle kst"},
		{Einzelplan.Rank, "einzelplan epl ep einzelpl"},
		{Abschnitt.Rank, "abschnitt abschn ab"},
		{Unterabschnitt.Rank, "unterabschnitt ua uab uabschn unterabschn uabschnitt gliederung"},
		{MeasureRank, "massnahme massnahmenr massnahmennr massn investition investitionsmassnahme investitionsnr investitionsnummer " +
			"invnr investnr inv projekt projektnr auftrag investitionsauftrag vorhaben einzelmassnahme pspelement " +
			"investitionsprojekt projektnummer auftragsnummer auftragsnr massnahmennummer baumassnahme objekt finanzstelle"},
	} {
		name, _, _ := strings.Cut(l.words, " ")
		for word := range strings.FieldsSeq(l.words) {
			byWord[word] = Level{name, l.rank}
		}
	}
	return byWord
}()

var levelPrefixes = prefixesOf(maps.Keys(levels))

// ReadLevel reads the word before a unit's or a measure's code.
func ReadLevel(word string) (Level, bool) {
	if r, _ := utf8.DecodeRuneInString(word); levelPrefixes.excludes(word) || !unicode.IsUpper(r) || word == "Ab" {
		return Level{}, false
	}
	var buffer [48]byte
	l, ok := levels[string(appendFolded(buffer[:0], word))]
	return l, ok
}

// PrecedesLevel reports whether a heading may have a word before its level, as "Abschluss Einzelplan 0" does.
func PrecedesLevel(word string) bool {
	return ClosesUnit(word) || slices.Contains([]string{"noch", "Noch", "Fortsetzung", "Wesentliches", "Produktbeschreibung"}, strings.Trim(word, "():"))
}

// ClosesUnit reports whether a word before a level announces that unit's sums.
func ClosesUnit(word string) bool {
	return slices.Contains([]string{"Abschluss", "Abschluß", "ABSCHLUSS", "Zusammenstellung"}, strings.Trim(word, ":"))
}

// IsCode reports whether a word has the form of a unit's or a measure's code: digits and
// separators, with a few capitals at most. Dates are none.
func IsCode(word string) bool {
	digits, capitals := 0, 0
	for i := range len(word) {
		switch c := word[i]; {
		case isDigit(c):
			digits++
		case c >= 'A' && c <= 'Z':
			capitals++
		case i == 0 || strings.IndexByte("./-_", c) < 0:
			return false
		}
	}
	return digits > 0 && capitals <= 6 && !IsDate(word)
}

// IsDate recognises "31.12.2020".
func IsDate(word string) bool {
	return len(word) == len("31.12.2020") && word[2] == '.' && word[5] == '.' && len(YearsIn(word)) == 1 && word[6] == '2'
}

// Extent says what a plan's title tells of whom it covers.
type Extent uint8

// The extents.
const (
	Unspecified Extent = iota // "Ergebnisplan"
	Whole                     // "Gesamtergebnisplan"
	Partial                   // "Teilergebnisplan"
)

// Title is the name of a table or of a part of the document.
type Title struct {
	// Statement is Other for what is no plan: the Vorbericht, overviews and annexes.
	Statement budget.Statement
	Extent    Extent
	// Report marks the Vorbericht and its like, whose tables repeat the plans.
	Report bool
	// Lookalike marks tables that are no plan, however much their rows resemble one.
	Lookalike bool
	// Vague says that a unit may have such a name, as "Maßnahmen der Gefahrenabwehr" is.
	Vague bool
	// Satzung marks the Haushaltssatzung.
	Satzung bool
	// Counts marks the Stellenplan, whose figures are posts.
	Counts bool
}

var titleRules = []struct {
	when pattern
	then Title
}{
	{"^vorbericht|^lagebericht|^rechenschaftsbericht|^anhang|^gesamtlagebericht|^konsolidierungsbericht", Title{Statement: budget.Other, Report: true}},
	{"^haushaltssatzun|^nachtragshaushaltssatzun|^nachtragssatzun|^nachtraqshaushaltssatzun", Title{Statement: budget.Other, Satzung: true}},
	{"querschnitt|^erfolgsplan|^vermoegensplan|^gewinnundverlust|^aenderungsliste", Title{Statement: budget.Other, Lookalike: true}},
	{"^stellenplan|^stellenuebersicht", Title{Statement: budget.Other, Counts: true}},
	{"^bilanz|^schlussbilanz|vermoegensrechnung|^kennzahl", Title{Statement: budget.Other}},
	{"^teilfinanz|^planung|^uebersicht|^einzeldarst|^darstellung|^nachweis|^einzelne wertgrenze|investitionsmassn|einzelner|investitionen !verpflicht", Title{Statement: budget.Investition}},
	{"^investitionsmassn|^investitionen|^investitionsuebersicht|^investitionsprogramm|^investitionsplan|^einzelmassn|^massnahmen|^teilinvestitions|^einzelinvest|^investivemassn|^investitionsliste|^investitionsrechnung|^investitionsuebers", Title{Statement: budget.Investition}},
	{"^uebersicht|^anlage|^gesamtuebersicht|^entwicklungder", Title{Statement: budget.Other}},
	{"^teilergebnisplan|^teilergebnisplaene$|^teilergebnishaushalt|^teilergebnisrechnung|^teilergebnisundfinanz|^teilergebnisundteilfinanz|^produktergebnisplan|^ergebnisteilplan|^budgetergebnisplan|^teilergebnishh", Title{Statement: budget.Ergebnis, Extent: Partial}},
	{"^teilfinanzplan|^teilfinanzplaene$|^teilfinanzhaushalt|^teilfinanzrechnung|^produktfinanzplan|^finanzteilplan|^budgetfinanzplan|^teilfinanzhh", Title{Statement: budget.Finanz, Extent: Partial}},
	{"^gesamtergebnisplan|^gesamtergebnishaushalt|^gesamtergebnisrechnung|^konzernergebnisrechnung", Title{Statement: budget.Ergebnis, Extent: Whole}},
	{"^gesamtfinanzplan|^gesamtfinanzhaushalt|^gesamtfinanzrechnung", Title{Statement: budget.Finanz, Extent: Whole}},
	{"^ergebnisplan|^ergebnishaushalt|^ergebnisrechnung|^ergebnisundfinanzhaushalt", Title{Statement: budget.Ergebnis}},
	{"^finanzplan|^finanzhaushalt|^finanzrechnung", Title{Statement: budget.Finanz}},
	{"^ertraegeundaufwendungen$", Title{Statement: budget.Ergebnis}},
	{"^einundauszahlungen$|^einzahlungenundauszahlungen$", Title{Statement: budget.Finanz}},
	{"^gesamtplan|^zusammenfassung|^zusammenstellung|^abschlussverw|^abschlussdesverw verwaltungshaushalt", Title{Statement: budget.Verwaltung, Extent: Whole}},
	{"^gesamtplan|^zusammenfassung|^zusammenstellung|^abschlussverm|^abschlussdesverm vermoegenshaushalt", Title{Statement: budget.Vermoegen, Extent: Whole}},
	{"^verwaltungshaushalt|^einzelplaene|^einnahmendes|^ausgabendes verwaltungshaushalt", Title{Statement: budget.Verwaltung}},
	{"^vermoegenshaushalt|^einzelplaene|^einnahmendes|^ausgabendes vermoegenshaushalt", Title{Statement: budget.Vermoegen}},
	{"^gesamtplan|^gesamthaushalt|^gruppierungsuebersicht|^zusammenfassungder", Title{Extent: Whole}},
}

// titleStems and "hh" spare most texts the rules.
var titleStems = stemsOf("plan plaene haushalt rechnung bericht invest massn uebersicht anlage anhang satzun bilanz kennzahl liste zusammenf entwicklung undau")

// ReadTitle reads a phrase as a title. Numbering and words such as "Doppischer" may precede it.
func ReadTitle(phrase string) (Title, bool) {
	whole := phrase
	if first, rest, ok := strings.Cut(phrase, " "); ok && len(first) <= 4 && strings.ContainsAny(first, ".)") {
		phrase = rest
	}
	folded := strings.TrimLeft(Fold(phrase), "0123456789")
	for _, word := range []string{"doppischer", "doppische", "noch", "fortsetzung", "mittelfristiger", "nachtrags", "nachtragzum", "nachtrag"} {
		if rest, ok := strings.CutPrefix(folded, word); ok && !strings.Contains(rest, "satzun") {
			folded = rest
		}
	}
	if !titleStems.occurIn(folded) && !strings.Contains(folded, "hh") {
		return Title{}, false
	}
	if strings.HasPrefix(folded, "finanzplanungin") {
		return Title{}, false // it spans the columns of later years
	}
	for _, r := range titleRules {
		if r.when.matches(folded) {
			if r.then.Statement == budget.Finanz && r.then.Extent == Partial && hasWord(phrase, "B") && !strings.HasPrefix(whole, "B") {
				return Title{Statement: budget.Investition}, true // part A has the payments, and part B the measures
			}
			if r.then.Extent == Unspecified && hasStem(folded, "gesamthaushalt|gesamtplan|gesamt$") {
				r.then.Extent = Whole
			}
			r.then.Vague = strings.Contains(phrase, " ") && hasStem(folded, "^massnahmen|^investitionen|^anlage|^entwicklungder") && !hasStem(folded, "wertgrenze")
			return r.then, true
		}
	}
	return Title{}, false
}

// StubStatement reads which statement a header's text above the labels names, as "Ertrags- und Aufwandsarten" does.
func StubStatement(stub string) budget.Statement {
	switch folded := Fold(stub); {
	case hasStem(folded, "massnahme|invnr|investitionsnr|investitionsnummer"):
		return budget.Investition
	case pattern("ertrag|ertraege aufwand|aufwend").matches(folded):
		return budget.Ergebnis
	case hasStem(folded, "auszahlungsart|undauszahlung|uauszahlung"):
		return budget.Finanz
	case hasStem(folded, "haushaltsstelle|hhstelle|hhst|gruppierung"):
		return budget.Verwaltung
	}
	return ""
}

// NamesRows reports whether a text says what a table's rows are, as a header does above the labels.
func NamesRows(text string) bool { return hasStem(Fold(text), "undaufwendungen$|undauszahlungen$") }

// IsRunningHead reports whether a text names the whole document.
func IsRunningHead(text string) bool {
	_, ok := ReadDocumentTitle(text)
	return ok && !hasStem(Fold(text), "^jahresrechnung|^ergebnis")
}

// IsKeyWord reports whether a word is the title of a column of line numbers, accounts or notes.
func IsKeyWord(word string) bool {
	return hasStem(Fold(word), "^nr$|^lfd|^pos|^zeile|^kont|^kto|^sachkont|stelle$|^hhst|^grupp|^erlaeuterung|^bemerkung")
}

// IsAccountWord reports whether a word is the title of a column of accounts.
func IsAccountWord(word string) bool {
	var buffer [32]byte
	return hasStem(string(appendFolded(buffer[:0], word)), "konto|konten|^kto")
}

// IsCaption reports whether a line is the title of a table. "Finanzplan" may be that of its columns too.
func IsCaption(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	_, ok := ReadTitle(text)
	return ok && (!IsColumnWord(first) || strings.Contains(text, "Fortsetzung"))
}

// IsLevel reports whether a word names a level of units.
func IsLevel(word string) bool {
	_, ok := ReadLevel(word)
	return ok
}

// IsSide reports whether a word is the bare name of income or of spending.
func IsSide(word string) bool {
	return slices.Contains([]string{"Erträge", "Aufwendungen", "Einzahlungen", "Auszahlungen", "Einnahmen", "Ausgaben"}, word)
}

// IsOpener reports whether a line within a table starts a row that is given for information.
func IsOpener(text string) bool {
	var buffer [32]byte
	return hasStem(string(appendFolded(buffer[:0], text[:min(len(text), 24)])), "^nachrichtlich|^davon|^darunter|^kassenwirksamkeit|^zwischensumme|^uebertrag$|^seitenuebertrag")
}

// IsHeading reports whether a line within a table stands on its own, so that it is no part of a wrapped label.
func IsHeading(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	if PrecedesLevel(first) {
		first, rest, _ = strings.Cut(rest, " ")
	}
	if _, ok := ReadLevel(first); ok {
		code, _, _ := strings.Cut(rest, " ")
		return IsCode(strings.TrimSuffix(code, ":"))
	}
	if r, _ := utf8.DecodeRuneInString(text); len(text) > 64 || (unicode.IsLower(r) && r != 'n' && r != 'd') {
		return false
	}
	var buffer [96]byte
	folded := string(appendFolded(buffer[:0], text))
	return hasStem(folded, "^nachrichtlich$|^einnahmen$|^ausgaben$|^einnahmennach|^ausgabennach|^erlaeuterung|^ergebnisverwendung$|"+
		"^ordentlicheertraege$|^ordentlicheaufwendungen$|^teilergebnisplan|^teilfinanzplan|^teilergebnishaushalt|^teilfinanzhaushalt|^teilergebnisrechnung|^teilfinanzrechnung|"+
		"^investitionsprogramm|^investitionsuebersicht|^gesamtergebnisplan|^gesamtergebnishaushalt|^gesamtfinanz|^ergebnisplan|^imverwaltungshaushalt|^imvermoegenshaushalt")
}

// MayOwn reports whether a level's code often stands beside a unit as its owner: an office, a budget or a cost centre.
func (l Level) MayOwn() bool {
	return l.Name != "" && (l.Rank < ProductRank && l.Name != "teilhaushalt" || l.IsCostObject())
}

// IsCostObject reports whether a level is one of cost accounting, which a product's heading names as its counterpart there.
func (l Level) IsCostObject() bool { return l.Name == "kostenstelle" || l.Name == "kostentraeger" }

// IsOwnerCaption reports whether a text announces who is in charge of a unit.
func IsOwnerCaption(text string) bool {
	return hasStem(Fold(text), "verantwort|zustaendig|^bewirtschaft|federfuehr|^ansprechp|^zugeordnet|^zuordnung|^gehoertzu")
}

// IsCodeCaption reports whether a word announces a code: "Nr.", "Produkt-Nr.:".
func IsCodeCaption(word string) bool {
	return len(word) > 1 && word[0] < 'a' && hasStem(Fold(word), "nr$|nummer$|^schluessel$|kennziffer$|^ziffer$")
}

// IsTotalName reports whether a unit's name calls its table a total, as "Hauptamt gesamt" does.
func IsTotalName(name string) bool {
	return hasStem(Fold(name), "gesamt$|summe$|^summe") || strings.HasSuffix(strings.TrimSuffix(name, "."), " ges")
}

// einzelplaene has a stem of each Einzelplan's statutory name, by its digit.
var einzelplaene = [10]pattern{
	"^allg verw", "^oeff sicherheit|ordnung", "^schulen", "wissensch|kultur", "^soz", "gesundh|sport",
	"^bau wohn|verk", "^oeff einricht", "^wirtsch unt", "^allg finanzw",
}

// IsEinzelplan reports whether a digit and a label are an Einzelplan's, and not a Hauptgruppe's.
func IsEinzelplan(digit, label string) bool {
	return len(digit) == 1 && isDigit(digit[0]) && einzelplaene[digit[0]-'0'].matches(Fold(label))
}

// KameralSide reads a heading that names Einnahmen or Ausgaben alone, or with the Haushalt that they belong to.
func KameralSide(text string) budget.Direction {
	const longest = 100
	if len(text) > longest || !strings.ContainsAny(text, "EA") {
		return ""
	}
	folded := Fold(text)
	if !hasStem(folded, "^einnahmen$|^ausgaben$|haushalt|gesamtplan|^einzelplan|nacheinzelpl") {
		return ""
	}
	return directionOf(folded)
}

// IsAustrian reports whether a header names the groups of Austria's Voranschlags- und Rechnungsabschlussverordnung.
func IsAustrian(stub string) bool { return strings.Contains(stub, "MVAG") }
