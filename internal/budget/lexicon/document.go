package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget"
)

// DocumentTitle is what a phrase such as "1. Nachtragshaushaltsplan 2026" says of the whole document.
type DocumentTitle struct {
	Kind   budget.EditionKind
	Number int
	Scope  budget.Scope
}

// ReadDocumentTitle looks for the name of a budget document in a text.
func ReadDocumentTitle(text string) (DocumentTitle, bool) {
	folded := Fold(text)
	switch {
	case hasStem(folded, "aenderungsliste|veraenderungsnachweis|aenderungsnachweis"):
		return DocumentTitle{Kind: budget.Aenderungsliste}, true
	case hasStem(folded, "gesamtabschluss|konzernabschluss"):
		return DocumentTitle{Kind: budget.Jahresabschluss, Scope: budget.Consolidated}, true
	case hasStem(folded, "nachtragshaushalt|nachtragsplan|nachtragssatzung|nachtragsvoranschlag|nachtrag2|nachtragzum|nachtrag$"):
		return DocumentTitle{Kind: budget.Nachtrag, Number: ordinalBefore(folded, "nachtrag")}, true
	case hasStem(folded, "jahresabschluss|jahresrechnung|haushaltsrechnung"):
		return DocumentTitle{Kind: budget.Jahresabschluss}, true
	case hasStem(folded, "haushaltsplan|haushaltssatzung|doppelhaushalt|budgetplan|produktplan|produkthaushalt|haushaltsbuch|haushaltsentwurf|^haushalt2|^voranschlag"):
		return DocumentTitle{Kind: budget.Plan}, true
	case hasStem(folded, "wirtschaftsplan"):
		return DocumentTitle{Kind: budget.Plan, Scope: budget.Eigenbetrieb}, true
	}
	return DocumentTitle{}, false
}

// ordinalBefore reads the "2." or "Zweiter" before a word. It is 1 where there is none.
func ordinalBefore(folded, word string) int {
	before, _, _ := strings.Cut(folded, word)
	if n := len(before); n > 0 && before[n-1] > '0' && before[n-1] <= '9' && (n == 1 || !isDigit(before[n-2])) {
		return int(before[n-1] - '0')
	}
	for i, stems := range []string{"zweite$|zweiter$|ii$", "dritte$|dritter$|iii$", "vierte$|vierter$|iv$"} {
		if hasStem(before, stems) && (i > 0 || !strings.HasSuffix(before, "iii")) {
			return i + 2
		}
	}
	return 1
}

// ReadEnterprise reports whether a heading names an Eigenbetrieb or a company, and whether it announces its plan.
func ReadEnterprise(text string) (scope budget.Scope, announces bool) {
	folded := Fold(text)
	announces = hasStem(folded, "wirtschaftsplan|wirtschaftsplaene|^erfolgsplan|^vermoegensplan|^sonderhaushalt")
	switch {
	case hasStem(folded, "gmbh|aoer$|zweckverband|schulverband|wasserverband|planungsverband|anstaltdesoeffentlichen|anstaltoeffentlichen|kommunalunternehmen") || hasWord(text, "AG", "AöR"):
		return budget.Beteiligung, announces
	case announces || hasStem(folded, "eigenbetrieb|sondervermoegen|stadtwerke|gemeindewerke|abwasserwerk|wasserwerk|stiftung"):
		return budget.Eigenbetrieb, announces
	}
	return "", false
}

var bodyTypes = strings.Fields(`gemeinde stadt markt marktgemeinde flecken ortsgemeinde samtgemeinde verbandsgemeinde einheitsgemeinde
	landgemeinde verwaltungsgemeinschaft amt kreis landkreis staedteregion region bezirk`)

// nameLinks are the small words within the names of municipalities.
var nameLinks = strings.Fields("am an im in ob vor vorm bei der dem den kalten auf unter i. a. d. b. i.d. a.d.")

// ReadBody finds the name of a municipality, with its type, in the words of a phrase: "Stadt Neuburg an der Aue".
func ReadBody(words []string) (string, bool) {
	for i, word := range words[:max(0, len(words)-1)] {
		if !isCapitalised(word) || strings.HasSuffix(word, ":") {
			continue
		}
		// "Haushaltsplan des Landkreises" names the owner, and "Umlage des Landkreises" does not.
		if stem, ok := strings.CutSuffix(word, "es"); ok && slices.Contains(bodyTypes, Fold(stem)) && hasStem(Fold(words[0]), "^des$|haushalt|^jahresabschl") {
			word = stem
		}
		folded := Fold(word)
		if !slices.Contains(bodyTypes, folded) && !hasStem(folded, "hauptstadt$|hansestadt$|kreisstadt$|universitaetsstadt$|bundesstadt$") {
			continue
		}
		end := i + 1
		for j := i + 1; j < len(words) && j < i+7; j++ {
			w := words[j]
			if _, isTitle := ReadDocumentTitle(w); isTitle || hasStem(Fold(w), "^haushalt|^seite$|^entwurf|^stand$|^doppisch|^anlage|^teilhaushalt|^gesamt|^vorbericht") {
				break
			}
			if hasStem(Fold(w), "^grund$|^grundlage|^basis$|^vorschlag|^empfehlung|^beruecksicht|^beachtung|^einbezieh") && slices.Contains([]string{"auf", "unter"}, words[j-1]) {
				break
			}
			if isCapitalised(strings.TrimPrefix(w, "(")) || (j > i+1 && strings.Contains(w, ".") && (len(w) > len("a.d.") || w != strings.ToLower(w)) && !isDigit(w[0])) {
				end = j + 1
			} else if j == i+1 || !slices.Contains(nameLinks, w) {
				break
			}
			if strings.HasSuffix(w, ",") {
				break
			}
		}
		if end > i+1 {
			return strings.TrimRight(word+" "+strings.Join(words[i+1:end], " "), ",;:"), true
		}
	}
	return "", false
}

func isCapitalised(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}

// laender gives each Land by its name and by the names of its municipal laws. Longer names come first.
var laender = []struct{ code, stems string }{
	{"ST", "sachsenanhalt|kvglsa"}, {"NI", "niedersaechs|niedersachsen|nkomvg"}, {"SN", "freistaatsachsen|saechsischengemeinde|saechsgemo"},
	{"BW", "badenwuerttemberg"}, {"BY", "freistaatbayern|bayerischengemeinde"}, {"BB", "landesbrandenburg|bbgkverf"},
	{"HE", "hessischengemeinde|hessischenlandkreis"}, {"MV", "mecklenburgvorpommern"}, {"NW", "nordrheinwestfalen"},
	{"RP", "rheinlandpfalz"}, {"SL", "saarland|ksvg"}, {"SH", "schleswigholstein"}, {"TH", "thueringerkommunal|thuerko|thueringen"},
}

// ReadLand gives the two letters of the Land that a text names, or whose municipal law it cites.
func ReadLand(text string) string {
	folded := Fold(text)
	for _, land := range laender {
		if hasStem(folded, land.stems) {
			return land.code
		}
	}
	return ""
}

// IsSectionName reports whether a numbered heading names a part of a description, and so no unit.
func IsSectionName(name string) bool {
	return hasStem(Fold(name), "^beschreibung|^kurzbeschreibung|^produktbeschreibung|^ziele$|^zielgruppe|^kennzahl|^erlaeuterung|"+
		"^leistungen$|^auftragsgrundlage|^rechtsgrundlage|^allgemeines$|^verantwortlich|^seite|^von$")
}

// AnnouncesTable reports whether a line speaks of a table. A heading may also do so by the table's name.
func AnnouncesTable(text string, isHeading bool) bool {
	folded := Fold(text)
	if pattern("tabell|uebersicht|aufstellung !uebersichtskarte|uebersichtsplan|aufstellungdes").matches(folded) {
		return true
	}
	return isHeading && hasStem(folded, "ergebnisplan|ergebnishaushalt|ergebnisrechnung|finanzplan|finanzhaushalt|finanzrechnung|verwaltungshaushalt|vermoegenshaushalt|"+
		"teilhaushalt|teilplan|gesamtplan|einzelplan|investition|erfolgsplan|vermoegensplan|stellenplan|bilanz|satzung|^anlage")
}

// IsPictureCaption reports whether a line is the caption of a map, a photo or a chart.
func IsPictureCaption(text string) bool {
	return hasStem(Fold(text), "^karte|uebersichtskarte|gebietskarte|uebersichtsplan|lageplan|^stadtplan$|^ortsplan|luftbild|^foto|^titelbild|^grafik|^diagramm|^schaubild|organigramm")
}

var satzungRules = []struct {
	when      pattern
	statement budget.Statement
	then      Definition
}{
	{"saldo|ueberschuss|fehlbe|ergebnisvon|ergebnisauf|ergebnismit|bedarf|kredit|verpflicht|tilgung|minderaufw|davon|entfall|einschl", "", Definition{}},
	{"einzahlungen " + isRunning, budget.Finanz, LaufendeEinzahlungen},
	{"auszahlungen " + isRunning, budget.Finanz, LaufendeAuszahlungen},
	{"investitionst finanzierungst", "", Definition{}},
	{"einzahlungen investitionst", budget.Finanz, InvestiveEinzahlungen},
	{"auszahlungen investitionst", budget.Finanz, InvestiveAuszahlungen},
	{"einzahlungen finanzierungst", budget.Finanz, FinanzierungEinzahlungen},
	{"auszahlungen finanzierungst", budget.Finanz, FinanzierungAuszahlungen},
	{"ausserordentliche ertraege", budget.Ergebnis, AusserordentlicheErtraege},
	{"ausserordentliche aufwendungen", budget.Ergebnis, AusserordentlicheAufwendungen},
	{"ordentliche ertraege", budget.Ergebnis, OrdentlicheErtraege},
	{"ordentliche aufwendungen", budget.Ergebnis, OrdentlicheAufwendungen},
	{"derertraege|^ertraege", budget.Ergebnis, Ertraege},
	{"deraufwendungen|^aufwendungen", budget.Ergebnis, Aufwendungen},
	{"einnahme", budget.Verwaltung, Einnahmen},
	{"ausgabe", budget.Verwaltung, Ausgaben},
}

// ReadSatzung gives the total that a clause of the Haushaltssatzung states. Verwaltung stands for either kameral statement.
func ReadSatzung(clause string) (budget.Statement, Definition) {
	folded := Fold(withoutParentheses(clause))
	if hasStem(folded, "planmaessig|erheblich|wertgrenze") {
		return "", Definition{} // a limit, and no total
	}
	for _, r := range satzungRules {
		if r.when.matches(folded) {
			return r.statement, r.then
		}
	}
	return "", Definition{}
}

// KameralStatement gives the kameral statement that a text names, if any.
func KameralStatement(text string) budget.Statement {
	switch folded := Fold(text); {
	case hasStem(folded, "verwaltungshaushalt|verwhh|^vwh"):
		return budget.Verwaltung
	case hasStem(folded, "vermoegenshaushalt|vermhh|^vmh"):
		return budget.Vermoegen
	}
	return ""
}
