package lexicon

import "strings"

// MayNameScale spares most lines the search for their scale.
func MayNameScale(word string) bool {
	return len(word) >= len("EUR") && (strings.Contains(word, "€") || strings.Contains(word, "EUR") || strings.Contains(word, "Eur") || strings.Contains(word, "1.000") ||
		strings.Contains(word, "Tsd") || strings.Contains(word, "TSD") || strings.Contains(word, "ausend"))
}

// NamesMoney reports whether a folded text has a word that only amounts of money have.
func NamesMoney(folded string) bool {
	return hasStem(folded, "ertrag|ertraeg|aufwand|aufwend|zahlung|einnahm|ausgab|kosten|steuer|schuld|kredit|darlehen|ruecklage|rueckstell|"+
		"verbindlichk|forderung|vermoegen|kapital|umlage|zuschuss|zuschuess|zuweis|zuwend|zins|tilgung|erloes|betrag|abschreib|gebuehr|entgelt|saldo|"+
		"ueberschuss|invest|liquid|buergschaft")
}

// namesCount reports whether a text calls its figures people, posts, areas or rates.
func namesCount(text, folded string) bool {
	return hasStem(folded, "^anzahl|^zahlder|hebesatz|hebesaetze|quote$|vollzeitaequ|planstellen|^stellen$|^stellenzahl|^einwohner$|^einwohnerzahl|"+
		"^einwohneram|^einwohnerzum|^bevoelkerung|^schueler$|^schuelerzahl|^flaeche|^geburten|^sterbefaelle|^zuzuege|^fortzuege") && !strings.Contains(text, "€") ||
		hasWord(text, "Anzahl", "VZÄ", "VzÄ", "VZE", "ha", "qm", "km", "m²", "km²", "m³", "Stück", "Personen", "Prozent") && !NamesMoney(folded)
}
