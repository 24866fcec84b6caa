package readback

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// schemes are statements that the generator lacks, in the manner of the Länder's Muster. A line is its number, then
// "+" for income, "-" for spending, "~" for a balance without terms, or its terms, and then its label.
var schemes = map[string]string{
	"Ergebnishaushalt, Mecklenburg-Vorpommern": `1 + Steuern und ähnliche Abgaben
		2 + Zuwendungen, allgemeine Umlagen und sonstige Transfererträge
		7 + Andere aktivierte Eigenleistungen
		8 + Zinserträge und sonstige Finanzerträge
		9 + Sonstige Erträge
		10 1,2,7,8,9 Summe der Erträge
		11 - Personalaufwendungen
		15 - Zuwendungen, Umlagen und sonstige Transferaufwendungen
		17 - Zinsaufwendungen und sonstige Finanzaufwendungen
		18 - Sonstige Aufwendungen
		19 11,15,17,18 Summe der Aufwendungen
		20 10,-19 Jahresergebnis (Jahresüberschuss/Jahresfehlbetrag) vor Veränderung der Rücklagen
		21 - Einstellung in die Kapitalrücklage
		22 + Entnahme aus der Kapitalrücklage
		24 + Entnahme aus der Rücklage für Belastungen aus dem kommunalen Finanzausgleich
		25 20,-21,22,24 Jahresergebnis (Jahresüberschuss/Jahresfehlbetrag)
		26 ~ Ergebnisvortrag aus dem Haushaltsvorjahr
		27 25,26 Ergebnis (Überschuss/Fehlbetrag) zum 31. Dezember des Haushaltsjahres`,
	"Finanzhaushalt, Mecklenburg-Vorpommern": `1 + Steuern und ähnliche Abgaben
		8 + Sonstige laufende Einzahlungen
		9 1,8 Summe der laufenden Einzahlungen
		10 - Personalauszahlungen
		16 - Sonstige laufende Auszahlungen
		17 10,16 Summe der laufenden Auszahlungen
		18 9,-17 Jahresbezogener Saldo der laufenden Ein- und Auszahlungen vor planmäßiger Tilgung
		19 + Einzahlungen aus Investitionszuwendungen
		21 + Einzahlungen aus Anlagevermögen
		24 19,21 Summe der Einzahlungen aus Investitionstätigkeit
		25 - Auszahlungen für Anlagevermögen
		27 - Sonstige Investitionsauszahlungen
		28 25,27 Summe der Auszahlungen aus Investitionstätigkeit
		29 24,-28 Saldo der Ein- und Auszahlungen aus Investitionstätigkeit
		30 18,29 Finanzmittelüberschuss/Finanzmittelfehlbetrag
		31 + Einzahlungen aus der Aufnahme von Krediten für Investitionen und Investitionsförderungsmaßnahmen
		32 - Auszahlungen für planmäßige Tilgung von Krediten für Investitionen und Investitionsförderungsmaßnahmen
		33 - Sonstige Auszahlungen zur Tilgung von Krediten für Investitionen und Investitionsförderungsmaßnahmen
		34 31,-32,-33 Saldo der Ein- und Auszahlungen aus Krediten für Investitionen und Investitionsförderungsmaßnahmen
		35 ~ Saldo der durchlaufenden Gelder und ungeklärten Zahlungsvorgänge
		36 30,34,35 Veränderung der liquiden Mittel und der Kassenkredite
		37 18,-32 Jahresbezogener Saldo der laufenden Ein- und Auszahlungen (Saldo der Nummern 18 und 32)
		38 ~ Saldo der laufenden Ein- und Auszahlungen zum 31. Dezember des Haushaltsvorjahres
		39 37,38 Saldo der laufenden Ein- und Auszahlungen zum 31. Dezember des Haushaltsjahres (Summe der Nummern 37 und 38)`,
	"Ergebnishaushalt, Sachsen": `1 + Steuern und ähnliche Abgaben
		7 + Zinsen und sonstige Finanzerträge
		10 1,7 ordentliche Erträge
		11 - Personalaufwendungen
		14 - Abschreibungen im ordentlichen Ergebnis
		16 - Transferaufwendungen und Abschreibungen auf Sonderposten für geleistete Investitionsförderungsmaßnahmen
		18 11,14,16 ordentliche Aufwendungen
		19 10,-18 ordentliches Ergebnis
		20 + realisierbare außerordentliche Erträge
		21 - realisierbare außerordentliche Aufwendungen
		22 20,-21 Sonderergebnis
		23 19,22 Gesamtergebnis als Überschuss oder Fehlbetrag
		24 - veranschlagte Abdeckung von Fehlbeträgen des ordentlichen Ergebnisses aus Vorjahren
		25 - veranschlagte Abdeckung von Fehlbeträgen des Sonderergebnisses aus Vorjahren
		26 + Verrechnung eines Fehlbetrages im ordentlichen Ergebnis mit dem Basiskapital gemäß § 72 Absatz 3 SächsGemO
		28 23,-24,-25,26 veranschlagtes Gesamtergebnis`,
	"Finanzhaushalt, Sachsen": `1 + Steuern und ähnliche Abgaben
		4 + öffentlich-rechtliche Leistungsentgelte, ausgenommen Investitionsbeiträge
		9 1,4 Einzahlungen aus laufender Verwaltungstätigkeit
		10 - Personalauszahlungen
		14 - Transferauszahlungen aus laufender Verwaltungstätigkeit
		16 10,14 Auszahlungen aus laufender Verwaltungstätigkeit
		17 9,-16 Zahlungsmittelsaldo aus laufender Verwaltungstätigkeit als Zahlungsmittelüberschuss/-bedarf
		18 + Einzahlungen aus Investitionszuwendungen
		24 + Einzahlungen für sonstige Investitionstätigkeit
		25 18,24 Einzahlungen für Investitionstätigkeit
		28 - Auszahlungen für Baumaßnahmen
		32 - Auszahlungen für sonstige Investitionstätigkeit
		33 28,32 Auszahlungen für Investitionstätigkeit
		34 25,-33 Zahlungsmittelsaldo aus Investitionstätigkeit
		35 17,34 veranschlagter Finanzierungsmittelüberschuss/-mittelfehlbetrag
		36 + Einzahlungen aus der Aufnahme von Krediten und diesen wirtschaftlich gleichkommenden Rechtsgeschäften
		37 + Einzahlungen aus sonstiger Wertpapierverschuldung
		38 - Auszahlungen für die Tilgung von Krediten und diesen wirtschaftlich gleichkommenden Rechtsgeschäften
		40 36,37,-38 Zahlungsmittelsaldo aus Finanzierungstätigkeit
		41 35,40 Änderung des Finanzmittelbestandes im Haushaltsjahr
		42 + Einzahlungen aus Darlehensrückflüssen
		43 - Auszahlungen für die Gewährung von Darlehen
		44 + Einzahlungen aus durchlaufenden Geldern
		45 - Auszahlungen für durchlaufende Gelder
		46 42,-43,44,-45 haushaltsunwirksame Vorgänge
		47 41,46 Überschuss oder Bedarf an Zahlungsmitteln aus Veranschlagungen im Haushaltsjahr
		48 + Einzahlungen aus übertragenen Ermächtigungen der Vorjahre
		49 - Auszahlungen aus übertragenen Ermächtigungen der Vorjahre
		50 47,48,-49 Überschuss oder Bedarf an Zahlungsmitteln im Haushaltsjahr
		51 + Einzahlungen aus der Aufnahme von Kassenkrediten
		52 - Auszahlungen für die Tilgung von Kassenkrediten
		53 50,51,-52 Veränderung des Bestandes an Zahlungsmitteln im Haushaltsjahr`,
	"Finanzhaushalt, Brandenburg": `1 + Steuern und ähnliche Abgaben
		9 1 Einzahlungen aus laufender Verwaltungstätigkeit
		10 - Personalauszahlungen
		15 10 Auszahlungen aus laufender Verwaltungstätigkeit
		16 9,-15 Saldo aus laufender Verwaltungstätigkeit
		17 + Einzahlungen aus Investitionszuwendungen
		19 + Einzahlungen aus der Veräußerung von immateriellen Vermögensgegenständen
		24 17,19 Einzahlungen aus Investitionstätigkeit
		25 - Auszahlungen für Baumaßnahmen
		26 - Auszahlungen von aktivierbaren Zuwendungen für Investitionen Dritter
		32 25,26 Auszahlungen aus Investitionstätigkeit
		33 24,-32 Saldo aus Investitionstätigkeit
		34 16,33 Finanzmittelüberschuss/-fehlbetrag
		35 + Einzahlungen aus der Aufnahme von Krediten für Investitionen
		36 + Sonstige Einzahlungen aus der Finanzierungstätigkeit (ohne Kassenkredite)
		37 35,36 Einzahlungen aus der Finanzierungstätigkeit
		38 - Auszahlungen für die Tilgung von Krediten für Investitionen
		39 - Sonstige Auszahlungen aus Finanzierungstätigkeit (ohne Kassenkredite)
		40 38,39 Auszahlungen aus der Finanzierungstätigkeit
		41 37,-40 Saldo aus der Finanzierungstätigkeit
		42 + Einzahlungen aus der Auflösung von Liquiditätsreserven
		43 - Auszahlungen an Liquiditätsreserven
		44 42,-43 Saldo aus der Inanspruchnahme von Liquiditätsreserven
		45 34,41,44 Veränderung des Bestandes an eigenen Zahlungsmitteln`,
	"Finanzhaushalt, Hessen": `4 + Einzahlungen aus Steuern und steuerähnlichen Erträgen einschließlich Erträgen aus gesetzlichen Umlagen
		6 + Zuweisungen und Zuschüsse für laufende Zwecke und allgemeine Umlagen
		8 + Sonstige ordentliche Einzahlungen und sonstige außerordentliche Einzahlungen, die sich nicht aus Investitionstätigkeit ergeben
		9 4,6,8 Summe der Einzahlungen aus laufender Verwaltungstätigkeit
		10 - Personalauszahlungen
		17 - Sonstige ordentliche Auszahlungen und sonstige außerordentliche Auszahlungen, die sich nicht aus Investitionstätigkeit ergeben
		18 10,17 Summe der Auszahlungen aus laufender Verwaltungstätigkeit
		19 9,-18 Zahlungsmittelüberschuss oder Zahlungsmittelbedarf aus laufender Verwaltungstätigkeit
		20 + Einzahlungen aus Investitionszuweisungen und -zuschüssen sowie aus Investitionsbeiträgen
		22 + Einzahlungen aus Abgängen von Vermögensgegenständen des Finanzanlagevermögens
		23 20,22 Summe der Einzahlungen aus Investitionstätigkeit
		25 - Auszahlungen für Baumaßnahmen
		27 - Auszahlungen für Investitionen in das Finanzanlagevermögen
		28 25,27 Summe der Auszahlungen aus Investitionstätigkeit
		29 23,-28 Zahlungsmittelüberschuss/Zahlungsmittelbedarf aus Investitionstätigkeit
		30 19,29 Zahlungsmittelüberschuss/Zahlungsmittelbedarf
		31 + Einzahlungen aus der Aufnahme von Krediten und wirtschaftlich vergleichbaren Vorgängen für Investitionen
		32 - Auszahlungen für die Tilgung von Krediten und wirtschaftlich vergleichbaren Vorgängen sowie an das Sondervermögen Hessenkasse
		33 31,-32 Zahlungsmittelüberschuss/Zahlungsmittelbedarf aus Finanzierungstätigkeit
		34 30,33 Änderung des Zahlungsmittelbestandes zum Ende des Haushaltsjahres
		35 + Haushaltsunwirksame Einzahlungen (u.a. fremde Finanzmittel, Aufnahme von Kassenkrediten)
		36 - Haushaltsunwirksame Auszahlungen (u.a. fremde Finanzmittel, Rückzahlung von Kassenkrediten)
		37 35,-36 Zahlungsmittelüberschuss/Zahlungsmittelbedarf aus haushaltsunwirksamen Zahlungsvorgängen
		39 34,37 Geplante Veränderung des Bestandes an Zahlungsmitteln`,
	"Finanzplan, Schleswig-Holstein": `1 + Steuern und ähnliche Abgaben
		9 1 Einzahlungen aus laufender Verwaltungstätigkeit
		10 - Personalauszahlungen
		16 10 Auszahlungen aus lfd. Verwaltungstätigkeit
		17 9,-16 Saldo aus laufender Verwaltungstätigkeit
		18 + Einzahlungen aus Zuweisungen und Zuschüssen für Investitionen und Investitionsförderungsmaßnahmen
		22 + Einzahlungen aus der Abwicklung von Baumaßnahmen
		23 + Einzahlungen aus Rückflüssen (für Investitionen und Investitionsförderungsmaßnahmen Dritter)
		26 18,22,23 Summe der investiven Einzahlungen
		27 - Auszahlungen von Zuweisungen und Zuschüssen für Investitionen und Investitionsförderungsmaßnahmen
		31 - Auszahlungen für Baumaßnahmen
		34 27,31 Summe der investiven Auszahlungen
		35 26,-34 Saldo aus Investitionstätigkeit
		35a + Einzahlungen aus fremden Finanzmitteln
		35b - Auszahlungen aus fremden Finanzmitteln
		35c 35a,-35b Saldo aus fremden Finanzmitteln
		36 17,35,35c Finanzmittelüberschuss/-fehlbetrag
		37 + Aufnahme von Krediten für Investitionen und Investitionsförderungsmaßnahmen
		38 + Einzahlungen aus Rückflüssen von Darlehen aus der Anlage liquider Mittel
		39 + Aufnahme von Kassenkrediten
		40 - Tilgung von Krediten für Investitionen und Investitionsförderungsmaßnahmen
		41 - Auszahlungen aus der Gewährung von Darlehen zur Anlage liquider Mittel
		42 - Tilgung von Kassenkrediten
		43 37,38,39,-40,-41,-42 Saldo aus Finanzierungstätigkeit
		44 36,43 Änderung des Bestandes an eigenen Finanzmitteln`,
}

// fillScheme prints a scheme with income and spending both positive, and gives each line's amounts as printed.
func fillScheme(scheme string) (text string, amounts map[string][3]amount.Cents) {
	random := rand.New(rand.NewPCG(1, 1))
	amounts = map[string][3]amount.Cents{}
	text = fmt.Sprintf("\n %-5s%-130s%16s%16s%16s", "Nr.", "Bezeichnung, Beträge in EUR", "Ergebnis 2022", "Ansatz 2023", "Ansatz 2024")
	for line := range strings.Lines(scheme) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		var own [3]amount.Cents
		for column := range own {
			if strings.Contains("+-~", fields[1]) {
				own[column] = amount.Cents(1000+random.IntN(900_000)) * amount.Euro
				continue
			}
			for term := range strings.SplitSeq(fields[1], ",") {
				if number, less := strings.CutPrefix(term, "-"); less {
					own[column] -= amounts[number][column]
				} else {
					own[column] += amounts[number][column]
				}
			}
		}
		amounts[fields[0]] = own
		text += fmt.Sprintf("\n %-5s%-130s%16s%16s%16s", fields[0], fields[2], own[0].German(), own[1].German(), own[2].German())
	}
	return text, amounts
}

func TestTheSchemesOfOtherLaenderAreProven(t *testing.T) {
	for name, scheme := range schemes {
		t.Run(name, func(t *testing.T) {
			text, amounts := fillScheme(scheme)
			title, _, _ := strings.Cut(name, ",")
			c := readText(t, "#Gemeinde Musterau   Haushaltsplan 2024\n#"+title+text)
			hasNoFindings(t, c)
			if len(c.Reading.Cells) != 3*len(amounts) {
				t.Fatalf("read %d amounts of %d", len(c.Reading.Cells), 3*len(amounts))
			}
			for i := range c.Reading.Cells {
				v := c.Value(i)
				_, terms, _ := strings.Cut(strings.TrimSpace(strings.Split(scheme, "\n")[i/3]), " ")
				direction, isItem := map[string]budget.Direction{"+ ": budget.In, "- ": budget.Out}[terms[:2]]
				if v.Status != budget.Verified || v.Amount != amounts[v.Line][v.Year-2022] || isItem && v.Direction != direction && v.Direction != budget.Net {
					t.Errorf("%s, %s %q", brief(v), v.Direction, v.Concept)
				}
			}
		})
	}
}
