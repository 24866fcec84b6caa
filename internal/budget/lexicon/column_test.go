package lexicon

import (
	"strings"
	"testing"

	"beleg/internal/budget"
)

func TestGarbledTitlesAreMixed(t *testing.T) {
	for _, title := range []string{
		"Ansatz 2024 EUR Plan", "/ Ansatz 2024", "Plan 24 Plan 25", "Planung 2025 2026", "Ansatz 2024 RE",
		"Vergleich Ansatz/Ist Übertragung", "Ansatz/Ist 2023 2024", "mehr/weniger neuer Betrag", "Veränderung Ansatz neu",
		"Ergebnis bisher bereitgestellt", "Ansatz 2024 Verpflich-", "Ansatz EUR EUR", "Ansatz Euro Euro", "Ansatz € €", "Ansatz EUR T€",
		"Rechnung Planung 2022", "Gesamtbedarf bisher bereitgestellt", "VE VE 2024", "Ansatz 2024 Deckungskreis",
		"2024 mehr weniger 2024", "Finanzplan bisher bereitgestellt", "VE Planung 2025", "VE bereitgestellt",
	} {
		if !ReadColumn(title).Mixed {
			t.Errorf("%q is not mixed", title)
		}
	}
}

func TestOrdinaryTitlesAreNotMixedAndHaveTheirPhase(t *testing.T) {
	for phase, titles := range map[budget.Phase]string{
		budget.Actual: `Ergebnis des Vorvorjahres 2022 EUR|Ergebnis (ggf. vorläufig) 2022|Vorläufiges Rechnungsergebnis 2022
			Ergebnis der Jahresrechnung 2022|Ergebnis des Jahresabschlusses 2022|Rechnungsergebnis 2022 -Euro-|Ist-Ergebnis 2022
			vorl. Ist 2022|RE 2022|Ist 2022 1 000 €|Ist-Ausgaben 2022|Ergebnis 31.12.2022|Ist 01-12/2022`,
		budget.Budget: `Ansatz des Haushaltsjahres 2024 EUR|Planung Haushaltsjahr +1 2025 EUR|Planungsdaten des dritten Haushaltsfolgejahres
			Ansätze des Haushaltsvorjahres einschließlich Nachträge|Soll 2024 1 000 €|Planansatz 2024 in T€|Ansatz 2024 in 1.000 Euro
			Ansatz 2023 (inkl. Nachtrag)|Planansatz Ergebnishaushalt 2024|Entwurf 2024|Finanzplanung 2026 TEUR|Neuer Ansatz 2024
			Mittelfristige Ergebnis- und Finanzplanung 2025|Ergebnisplanung 2025|1. Planjahr 2025|Plan 2024 in Euro (EUR)|Plan '24`,
		budget.Commitment: `Verpflichtungsermächtigungen 2024 EUR|Verpfl.-Erm. 2024|Verpflich- tungsermäch- tigungen 2024|VE 2024 EUR|neue VE`,
		budget.Provided: `Bisher bereitgestellt (einschl. Sp. 2) EUR|bisher bereitgestellt (einschl. Ansatz 2023)|Bisher finanziert EUR
			Bis einschließlich des Haushaltsvorjahres bereitgestellte Mittel`,
		budget.Total: `Gesamtangaben zur Maßnahme -nachrichtlich- EUR|Gesamteinzahlungen/ -auszahlungen EUR|Gesamtausgabebedarf`,
		budget.Carryover: `Ermächtigungsübertragung aus 2022|Übertragene Ermächtigungen aus Haushaltsvorjahren|Haushaltsreste aus Vorjahr
			Ermächtigungsübertragungen in das Folgejahr`,
		budget.Adjusted: `Fortgeschriebener Ansatz des Haushaltsjahres 2024|Fortgeschriebener Ansatz 2024 (inkl. Ermächtigungsübertragungen)
			Gesamtermächtigungen im Haushaltsjahr`,
		budget.Variance: `Vergleich Ansatz/Ist (Sp. 4 ./. Sp. 2)|Vergleich Ansatz/Ergebnis (Sp. 3-2) EUR|Plan-Ist-Vergleich 2024
			Vergleich Ist/fortgeschriebener Ansatz (Spalte 4 ./. Spalte 3)|Abweichung 2024 zu 2023|Ist ./. Ansatz`,
		budget.Change:             `mehr (+) / weniger (-)|erhöht um EUR|Erhöhung (+) Verminderung (-)|Veränderung durch Nachtrag`,
		budget.Previous:           `Bisheriger Ansatz 2024|Ansatz alt 2024|gegenüber bisher EUR`,
		budget.CommitmentPrevious: `bisherige VE`,
		budget.CommitmentChange:   `mehr/weniger VE`,
	} {
		for title := range strings.FieldsFuncSeq(titles, func(r rune) bool { return strings.ContainsRune("|\n\t", r) }) {
			if got := ReadColumn(title); got.Mixed || got.Phase != phase {
				t.Errorf("%q is %+v, want %s", title, got, phase)
			}
		}
	}
}
