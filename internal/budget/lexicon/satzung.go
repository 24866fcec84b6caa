package lexicon

import "beleg/internal/budget"

// The figures that a Satzung sets beside its totals.
const (
	GrundsteuerA budget.Concept = "hebesatz_grundsteuer_a"
	GrundsteuerB budget.Concept = "hebesatz_grundsteuer_b"
	GrundsteuerC budget.Concept = "hebesatz_grundsteuer_c"
	// GrundsteuerD is Sachsen's, on land for wind power. It is known so that it is not taken for B.
	GrundsteuerD                  budget.Concept = "hebesatz_grundsteuer_d"
	Gewerbesteuer                 budget.Concept = "hebesatz_gewerbesteuer"
	Kreditermaechtigung           budget.Concept = "kreditermaechtigung"
	Liquiditaetskredite           budget.Concept = "liquiditaetskredite"
	Verpflichtungsermaechtigungen budget.Concept = "verpflichtungsermaechtigungen"
	Stellen                       budget.Concept = "stellen"
)

const (
	cashLoans   = "liquiditaetskredit|kassenkredit|liquiditaetssicherung|sicherungderzahlungsfaeh|sicherungderliquid|kassenverstaerk|liquiditaetsdarlehen|kassenbestandsverstaerk"
	commitments = "verpflichtungserm|eingehenvonverpflicht"
	// otherClauses are the words of the clauses that name loans or commitments and set something else.
	otherClauses = "finanzierungstaetigkeit|erheblich|wertgrenze|einzelfall|ausserplanm|deckungsfaehig|genehmig|nachtragssatzung|tilgung|zinsen|buergschaft|umlage"
)

// ReadCeiling gives the figure that the folded words of a Satzung's clause set, if it is a ceiling or the number of posts.
// Other says that they set something else.
func ReadCeiling(folded string) (key budget.Concept, other bool) {
	switch {
	case hasStem(folded, otherClauses) && !hasStem(folded, "gesamtbetragderkredit|gesamtbetragdervorgesehenen|gesamtbetragderverpfl|hoechstbetrag"),
		pattern("einzahlungen|auszahlungen|ertraege|aufwendungen|einnahmen !kredit|" + commitments + "|" + cashLoans).matches(folded),
		pattern("einzahlungenaus|einzahlungenfuer !kreditermaecht|" + commitments + "|" + cashLoans).matches(folded),
		pattern(commitments + " aufgenommenwerdenmuessen|kreditfinanz").matches(folded),
		pattern("umschuldung !invest|kreditermaecht|ohneumschuld").matches(folded):
		return "", true
	case hasStem(folded, cashLoans) && !hasStem(folded, "ohnekassenkredit|ohneliquiditaetskredit"), pattern("hoechstbetrag kredit rechtzeitig|liquiditaet").matches(folded):
		return Liquiditaetskredite, false
	case hasStem(folded, commitments) && !hasStem(folded, "gesamtbetragderkredit"):
		return Verpflichtungsermaechtigungen, false
	case hasStem(folded, "kredit|darlehensaufnahme|investitionsdarlehen"):
		return Kreditermaechtigung, false
	case pattern("gesamtzahl|zahlder stellen").matches(folded):
		return Stellen, false
	}
	return "", false
}

// SetsNothing reports whether a folded sentence says in words that an amount is zero.
func SetsNothing(folded string) bool {
	return pattern("nicht|keine veranschlagt|beansprucht|vorgesehen$|festgesetzt|aufgenommen|inanspruchgenommen|erforderlich|benoetigt|erteilt|eingegangen|ausgebracht " +
		"!aender|duerfen|darf|soweit|sofern|wenn|neu|zusaetzlich|weitere|hinaus|bisher|uebersteig|ueberschreit").matches(folded)
}

// NamesOtherOwner reports whether a folded word turns a clause to an enterprise of the municipality.
func NamesOtherOwner(folded string) bool {
	return hasStem(folded, "eigenbetrieb|wirtschaftspl|sondervermoegen|^vermoegensplan|stadtwerke|gemeindewerke|wasserwerk|kommunalunternehmen|stiftung|zweckverband|schulverband|regiebetrieb")
}

// ReadTax gives the tax that a folded word names, with the word after it. The words for the land that it is levied on are weak:
// they yield to another name beside them.
func ReadTax(word, next string) (key budget.Concept, weak bool) {
	letters := map[string]budget.Concept{"a": GrundsteuerA, "b": GrundsteuerB, "c": GrundsteuerC, "d": GrundsteuerD}
	switch {
	case hasStem(word, "^gewerbesteuer|^gewerbeertrag|^gewst$") && !hasStem(word, "umlage"):
		return Gewerbesteuer, false
	case hasStem(word, "^grundsteuer$|^grst$|^grundst$"):
		return letters[next], false
	case hasStem(word, "^grundsteuera$|^grundsteuerb$|^grundsteuerc$"):
		return letters[word[len(word)-1:]], false
	case hasStem(word, "forstw"):
		return GrundsteuerA, false
	case hasStem(word, "^baureif"):
		return GrundsteuerC, false
	case hasStem(word, "grundstuecke|^grundvermoegen"):
		return GrundsteuerB, true
	}
	return "", false
}
