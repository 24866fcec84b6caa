package scan

import (
	"strings"

	"beleg/internal/paper/lazy"
)

// keywords are the words of headers and headings on which a table's meaning hangs.
const keywords = `Ansatz Ergebnis Planung Rechnung Vergleich Vorjahr Vorjahres Haushaltsjahr Haushaltsjahres Haushaltsansatz Haushaltsplan
	Nachtrag bisher bisherige bisheriger weniger Fortgeschriebener Übertragene Ermächtigung Ermächtigungen Verpflichtungsermächtigungen
	mittelfristige Finanzplanung Gesamtbedarf bereitgestellt Produkt Produktgruppe Produktbereich Teilhaushalt Teilplan Budget Dezernat
	Einzelplan Abschnitt Unterabschnitt Ergebnisplan Finanzplan Ergebnishaushalt Finanzhaushalt Ergebnisrechnung Finanzrechnung
	Teilergebnisplan Teilfinanzplan Teilergebnishaushalt Teilfinanzhaushalt Teilergebnisrechnung Teilfinanzrechnung Verwaltungshaushalt
	Vermögenshaushalt Investitionen Investitionstätigkeit Verwaltungstätigkeit Finanzierungstätigkeit Maßnahme Saldo Summe Zeile Zeilen
	Erträge Aufwendungen Einzahlungen Auszahlungen Einnahmen Ausgaben ordentliche Jahresergebnis davon darunter nachrichtlich
	Eigenbetrieb Wirtschaftsplan Jahresabschluss`

var (
	letters = lazy.Regexp(`\pL{5,}`)
	// outline makes the letters equal that OCR takes for each other.
	outline = strings.NewReplacer("rn", "m", "mm", "m", "l", "i", "t", "i", "f", "i", "ı", "i", "I", "i", "c", "e", "ä", "a", "ö", "o", "ü", "u", "Ü", "U")

	spellings = func() map[string]string {
		byOutline := map[string]string{}
		for word := range strings.FieldsSeq(keywords) {
			byOutline[outline.Replace(word)] = word
		}
		return byOutline
	}()
)

// respell mends keywords such as "Ansaiz".
func respell(text string) string {
	return letters().ReplaceAllStringFunc(text, func(word string) string {
		if known, ok := spellings[outline.Replace(word)]; ok {
			return known
		}
		return word
	})
}
