package readback

import (
	"testing"

	"beleg/internal/budget"
)

// These layouts are typed after the habits of finance programs that the generator does not have.

func TestCodesWithoutLevelsAndTitlesInTheHeader(t *testing.T) {
	c := readText(t, `
#Gemeinde Musterau
#Haushaltsplan 2024
~~~
 lfd.   Gesamtergebnishaushalt                        Ergebnis      Ansatz      Ansatz     Planung
 Nr.    Ertrags- und Aufwandsarten                        2022        2023        2024        2025
                                                           EUR         EUR         EUR         EUR
 2    + Zuweisungen und Zuwendungen, Umlagen         10.500,25      11.000      12.000      13.000
#11   = Ordentliche Erträge                          10.500,25      11.000      12.000      13.000
 12   - Personalaufwendungen                         40.100,00-     41.000-     42.500-     44.000-
#19   = Ordentliche Aufwendungen                     40.100,00-     41.000-     42.500-     44.000-
#20   = Veranschlagtes ordentliches Ergebnis         29.599,75-     30.000-     30.500-     31.000-
~~~
#THH1      Innere Verwaltung
#11        Innere Verwaltung
#1110      Steuerung

 lfd.   Teilergebnishaushalt                          Ergebnis      Ansatz      Ansatz     Planung
 Nr.    Ertrags- und Aufwandsarten                        2022        2023        2024        2025
                                                           EUR         EUR         EUR         EUR
 2    + Zuweisungen und Zuwendungen, Umlagen         10.500,25      11.000      12.000      13.000
        31410000 Zuweis. lfd. Zwecke Land            10.500,25      11.000      12.000      13.000
#11   = Anteilige ordentliche Erträge                10.500,25      11.000      12.000      13.000
 12   - Personalaufwendungen                         40.100,00-     41.000-     42.500-     44.000-
        40110000 Beamte                              30.000,00-     30.500-     31.500-     32.500-
        40120000 Dienstaufw. tariflich Beschäft.     10.100,00-     10.500-     11.000-     11.500-
#19   = Anteilige ordentliche Aufwendungen           40.100,00-     41.000-     42.500-     44.000-
#20   = Anteiliges ordentliches Ergebnis             29.599,75-     30.000-     30.500-     31.000-
~~~
#THH1      Innere Verwaltung
#11        Innere Verwaltung
#1110      Steuerung

 Nr.    Investitionsübersicht            Gesamtang.      Bisher    Ermächt.    Ergebnis      Ansatz      Ansatz          VE
        Ein- und Auszahlungsarten          z. Maßn.  finanziert   übertrag.        2022        2023        2024        2024
                                                EUR         EUR    aus 2022         EUR         EUR         EUR         EUR
#711100000001: Möbel Ratssaal
 9    - Erwerb bewegl. Sachvermögen          27.000-      5.000-          0    5.000,00-      7.000-     15.000-          0
#13   = Summe Auszahlungen aus Invest.       27.000-      5.000-          0    5.000,00-      7.000-     15.000-          0
#14   = Saldo aus Investitionstätigkeit      27.000-      5.000-          0    5.000,00-      7.000-     15.000-          0
#16   = Gesamtkosten der Maßnahme            27.000-      5.000-          0    5.000,00-      7.000-     15.000-          0
`)
	hasValues(t, c,
		"ergebnis - 12 2024 budget 42500.00 verified",
		"ergebnis 1110 40120000 2025 forecast 11500.00 verified",
		"ergebnis 1110 20 2022 actual -29599.75 verified",
		"investition 1110/711100000001 9 0 total 27000.00 verified",
		"investition 1110/711100000001 14 2024 budget -15000.00 verified",
		"investition 1110/711100000001 16 2024 budget 15000.00 verified")
	hasNoFindings(t, c)
	if v := valueOf(t, c, "31.500-"); v.Parent != "11" || v.UnitName != "Steuerung" || !v.Leaf || v.Concept != "personalaufwendungen" {
		t.Errorf("account read as %+v", v)
	}
}

func TestTotalsThatRepeatEarlierOnes(t *testing.T) {
	c := readText(t, `
#Stadt Musterhausen                 Haushaltsplan 2024
#Ergebnishaushalt
 Pos.  Konten       Bezeichnung                                             Haushaltsansatz          Ergebnis des
                                                                           2024         2023     Jahresabschlusses 2022
 01    50           Privatrechtliche Leistungsentgelte                  -20.000      -19.000         -18.000,50
 05    55           Steuern und steuerähnliche Erträge                 -300.000     -290.000        -280.000,00
#10                 Summe der ordentlichen Erträge                     -320.000     -309.000        -298.000,50
 11    62, 63, 65   Personalaufwendungen                                200.000      190.000         185.000,00
 14    66           Abschreibungen                                       50.000       48.000          47.000,00
#19                 Summe der ordentlichen Aufwendungen                 250.000      238.000         232.000,00
#20                 Verwaltungsergebnis (Nr. 10 ./. Nr. 19)             -70.000      -71.000         -66.000,50
 21    56, 57       Finanzerträge                                        -1.000       -1.100          -1.200,00
 22    77           Zinsen und andere Finanzaufwendungen                  9.000        9.500           9.900,00
#23                 Finanzergebnis (Nr. 21 ./. Nr. 22)                    8.000        8.400           8.700,00
#24                 Gesamtbetrag der ordentlichen Erträge              -321.000     -310.100        -299.200,50
#25                 Gesamtbetrag der ordentlichen Aufwendungen          259.000      247.500         241.900,00
#26                 Ordentliches Ergebnis                               -62.000      -62.600         -57.300,50
 27    59           Außerordentliche Erträge                                  0            0          -3.000,00
#29                 Außerordentliches Ergebnis                                0            0          -3.000,00
#30                 Jahresergebnis                                      -62.000      -62.600         -60.300,50
`)
	hasValues(t, c,
		"ergebnis - 11 2023 budget 190000.00 verified",
		"ergebnis - 24 2024 budget 321000.00 verified",
		"ergebnis - 25 2022 actual 241900.00 verified",
		"ergebnis - 26 2024 budget 62000.00 verified",
		"ergebnis - 30 2022 actual 60300.50 verified")
	hasNoFindings(t, c)
	for printed, want := range map[string]budget.Concept{"-320.000": "ordentliche_ertraege", "-321.000": "ertraege", "-70.000": "verwaltungsergebnis"} {
		if got := valueOf(t, c, printed).Concept; got != want {
			t.Errorf("%s is %s, want %s", printed, got, want)
		}
	}
}

func TestAccountGroupsBeforeTheLineNumber(t *testing.T) {
	c := readText(t, `
#Gemeinde Musterau      Jahresabschluss 2023
#Ergebnisrechnung
         Ertrags- und Aufwandsarten                 Ergebnis des   Fortgeschriebener   Ist-Ergebnis des     Vergleich
                                                       Vorjahres          Ansatz des    Haushaltsjahres    Ansatz/Ist
                                                                     Haushaltsjahres
 40        1    Steuern und ähnliche Abgaben           90.000,00          95.000,00          97.000,00      2.000,00-
 441-446   5  + Privatrechtliche Leistungsentgelte      4.000,00           5.000,00           4.500,00        500,00
          10  = Erträge                                94.000,00         100.000,00         101.500,00      1.500,00-
 50       11    Personalaufwendungen                   60.000,00          62.000,00          61.000,00      1.000,00
          17  = Aufwendungen                           60.000,00          62.000,00          61.000,00      1.000,00
          18  = Ergebnis der lfd. Verwaltungstätigkeit 34.000,00          38.000,00          40.500,00      2.500,00-
 55       20  - Zinsen und sonstige Finanzaufwendungen  1.100,00-          1.200,00-          1.150,00-        50,00-
          21  = Finanzergebnis                          1.100,00-          1.200,00-          1.150,00-        50,00-
          22  = Jahresergebnis                         32.900,00          36.800,00          39.350,00      2.550,00-
`)
	hasValues(t, c,
		"ergebnis - 1 2022 actual 90000.00 verified",
		"ergebnis - 5 2023 adjusted 5000.00 verified",
		"ergebnis - 20 2023 actual 1150.00 verified",
		"ergebnis - 21 2023 actual -1150.00 verified",
		"ergebnis - 22 2023 variance -2550.00 verified")
	hasNoFindings(t, c)
}

func TestALinePrinterWithBarsAndAnAbschlussForEachUnit(t *testing.T) {
	c := readText(t, `
 Markt Musterbach           Haushaltsplan 2021         Seite 12
#Verwaltungshaushalt
 Einzelplan      0     Allgemeine Verwaltung
 Unterabschnitt  0000  Gemeindeorgane
 ---------------------------------------------------------------------------------
 |Haushaltsstelle                          |   Haushaltsansatz     |  Ergebnis   |
 |Nr.    Bezeichnung                       |      2021|        2020|         2019|
 ---------------------------------------------------------------------------------
 |       Einnahmen                         |          |            |             |
 |.1500  Sonstige Verwaltungseinnahmen     |     1.200|       1.100|       950,40|
 |       Summe Einnahmen                   |     1.200|       1.100|       950,40|
 |       Ausgaben                          |          |            |             |
 |.4090  Ehrenamtliche Tätigkeit           |    30.000|      28.000|    27.500,00|
 |.6600  Verfügungsmittel                  |     2.000|       2.000|     1.310,10|
 |       Summe Ausgaben                    |    32.000|      30.000|    28.810,10|
 |       Abschluss UA 0000                 |          |            |             |
 |       Einnahmen                         |     1.200|       1.100|       950,40|
 |       Ausgaben                          |    32.000|      30.000|    28.810,10|
 |       Zuschussbedarf                    |    30.800|      28.900|    27.859,70|
 |Unterabschnitt 0200 Hauptverwaltung      |          |            |             |
 |.4140  Entgelte für Beschäftigte         |    80.000|      78.000|    75.000,00|
 |.6500  Bürobedarf                        |     5.000|       4.000|     3.999,99|
 |       Summe Ausgaben                    |    85.000|      82.000|    78.999,99|
 |       Abschluss Einzelplan 0            |          |            |             |
 |       Einnahmen                         |     1.200|       1.100|       950,40|
 |       Ausgaben                          |   117.000|     112.000|   107.810,09|
 |       Zuschussbedarf                    |   115.800|     110.900|   106.859,69|
`)
	hasValues(t, c,
		"verwaltung 0000 4090 2020 budget 28000.00 verified",
		"verwaltung 0000 - 2021 budget -30800.00 verified",
		"verwaltung 0200 6500 2019 actual 3999.99 verified",
		"verwaltung 0 - 2021 budget 117000.00 verified",
		"verwaltung 0 - 2019 actual -106859.69 verified")
	hasNoFindings(t, c)
}

func TestBothStatementsInOneTable(t *testing.T) {
	c := readText(t, `
#Ortsgemeinde Musterau     Haushaltsplan 2022
#Ergebnis- und Finanzhaushalt
 Nr.   Bezeichnung                                                    Ergebnis 2020    Ansatz 2021    Ansatz 2022
 E 1   Steuern und ähnliche Abgaben                                      500.000,00        510.000        520.000
 E 4   Öffentlich-rechtliche Leistungsentgelte                            20.000,00         21.000         22.000
#E 8   Summe der laufenden Erträge aus Verwaltungstätigkeit              520.000,00        531.000        542.000
 E 9   Personal- und Versorgungsaufwendungen                             300.000,00        305.000        315.000
#E 15  Summe der laufenden Aufwendungen aus Verwaltungstätigkeit         300.000,00        305.000        315.000
#E 16  Laufendes Ergebnis aus Verwaltungstätigkeit                       220.000,00        226.000        227.000
#E 23  Jahresergebnis                                                    220.000,00        226.000        227.000
#F 23  Saldo der ordentlichen und außerordentlichen Ein- u. Auszahlungen 240.000,00        250.000        255.000
 F 29  Auszahlungen für Sachanlagen                                       70.000,00         90.000         95.000
#F 32  Summe der Auszahlungen aus Investitionstätigkeit                   70.000,00         90.000         95.000
#F 33  Saldo der Ein- und Auszahlungen aus Investitionstätigkeit         -70.000,00        -90.000        -95.000
#F 34  Finanzmittelüberschuss/Finanzmittelfehlbetrag                     170.000,00        160.000        160.000
`)
	hasValues(t, c,
		"ergebnis - E9 2022 budget 315000.00 verified",
		"finanz - F23 2021 budget 250000.00 verified",
		"finanz - F29 2022 budget 95000.00 verified")
	hasNoFindings(t, c)
}

func TestAListOfProductsAndNotesAreNoUnitsOrValues(t *testing.T) {
	c := readText(t, `
#Stadt Musterhausen   Haushaltsplan 2024
#Produktbereich 01 Innere Verwaltung
 Dem Produktbereich sind zugeordnet:
 Produkt 01.01 Rat und Ausschüsse
 Produkt 01.02 Bauhof

#Teilergebnisplan
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                     10.000,00        11.000        12.000
 13   Aufwendungen für Sach- und Dienstl.       5.000,00         6.000         7.000
 Erläuterungen:
      Strom                                     2.000,00         2.500         3.000
      Gas                                       3.000,00         3.500         4.000
 17   Ordentliche Aufwendungen                 15.000,00        17.000        19.000
`)
	hasValues(t, c, "ergebnis 01 13 2024 budget 7000.00 verified", "other 01 - 2024 budget 4000.00 unchecked")
	hasNoFindings(t, c)
}

func TestAUnitsCodeAndNameInABoxOfTheirOwn(t *testing.T) {
	for name, heading := range map[string]string{
		"level above code":      "#Produkt\n#11.1.01   Gemeindeorgane\n#Teilergebnishaushalt",
		"title, then level":     "#Teilergebnishaushalt\n Produkt:   11.1.01   Gemeindeorgane",
		"code after the name":   "#Gemeindeorgane (Produkt 11.1.01)\n#Teilergebnishaushalt",
		"name on its own":       "#Produkt 11.1.01\n#Gemeindeorgane\n#Teilergebnishaushalt",
		"side by side":          " Produktbereich 11   Produktgruppe 11.1   Produkt 11.1.01 Gemeindeorgane\n#Teilergebnishaushalt",
		"in the title":          "#Teilergebnishaushalt für das Produkt 11.1.01 - Gemeindeorgane",
		"with captions":         " Produkt-Nr.: 11.1.01     Produktbezeichnung: Gemeindeorgane\n#Teilergebnishaushalt",
		"captions on two lines": " Produktnummer   11.1.01\n Produktname     Gemeindeorgane\n#Teilergebnishaushalt",
		"title at the end":      "#Produkt 11.1.01 - Gemeindeorgane - Teilergebnisplan",
		"code after the title":  "#Teilergebnisplan Gemeindeorgane (11.1.01)",
		"code at the right":     "#Gemeindeorgane                    11.1.01\n#Teilergebnisplan",
		"number at the end":     " Produkt: Gemeindeorgane   Nr. 11.1.01\n#Teilergebnisplan",
		"brackets and quotes":   " Wesentliches Produkt [11.1.01] „Gemeindeorgane“\n#Ergebnisteilplan",
		"with a version":        "#Produkt 11.1.01 Gemeindeorgane\n#Stand 12.2023\n Leistung nach Ziffer 4.1.2\n#Teilergebnisplan",
		"with an office":        " Produkt 11.1.01 Gemeindeorgane\n Fachbereich 1 Zentrale Dienste\n#Teilergebnishaushalt",
	} {
		t.Run(name, func(t *testing.T) {
			c := readText(t, "Stadt Musterhausen   Haushaltsplan 2024\n"+heading+"\n"+smallPlan)
			if v := valueOf(t, c, "19.000"); v.Unit != "11.1.01" || v.UnitName != "Gemeindeorgane" || v.Status != budget.Verified {
				t.Errorf("read as unit %q %q, %s", v.Unit, v.UnitName, v.Status)
			}
		})
	}
}

const smallPlan = `
 Nr.  Ertrags- und Aufwandsarten           Ergebnis 2022   Ansatz 2023   Ansatz 2024
 11   Personalaufwendungen                     10.000,00        11.000        12.000
 13   Aufwendungen für Sach- und Dienstl.       5.000,00         6.000         7.000
 17   Ordentliche Aufwendungen                 15.000,00        17.000        19.000
`

func TestAccountsUnderSectionsWithoutLines(t *testing.T) {
	c := readText(t, `
 Gemeinde Musterau     Haushaltsplan 2024
#Produktergebnisplan
 Produkt: 36501 Kindertagesstätten
 Konto     Bezeichnung                          Ansatz 2024     Ansatz 2023   Ergebnis 2022
#Erträge
 4141000   Zuweisungen vom Land                     200.000         190.000      180.000,00
 4321000   Elternbeiträge                            50.000          48.000       47.000,00
#          Summe Erträge                            250.000         238.000      227.000,00
#Aufwendungen
 5012000   Vergütungen                              600.000         580.000      560.000,00
 5241000   Bewirtschaftung                           30.000          28.000       27.000,00
#          Summe Aufwendungen                       630.000         608.000      587.000,00
#          Ergebnis                                -380.000        -370.000     -360.000,00
`)
	hasValues(t, c, "ergebnis 36501 5012000 2023 budget 580000.00 verified", "ergebnis 36501 - 2024 budget -380000.00 verified")
	if v := valueOf(t, c, "250.000"); v.Label != "Summe Erträge" || v.Direction != budget.In {
		t.Errorf("read as %q, %s", v.Label, v.Direction)
	}
}

func TestNumbersInAColumnOfNotesAreNoValues(t *testing.T) {
	c := readText(t, `
 Markt Musterau     Haushaltsplan 2024
#1. Verwaltungshaushalt
#Einzelplan 0 Allgemeine Verwaltung
 Haushaltsstelle                                  Haushaltsansatz      Ergebnis d. Jahres-
 Nr.            Bezeichnung                     2024         2023      rechnung 2022      Erläuterungen
#0200 Hauptverwaltung
 0.0200.1000    Verwaltungsgebühren            1.000          900           850,00        Kopien, Beglaubigungen
                Einnahmen                      1.000          900           850,00
 0.0200.4140    Entgelte                      80.000       78.000        75.000,00        Tariferhöhung 3,5 %
 0.0200.6500    Bürobedarf                     5.000        4.000         3.999,99        davon 1.200 für Papier
                Ausgaben                      85.000       82.000        78.999,99
                Zuschußbedarf                 84.000       81.100        78.149,99
`)
	hasValues(t, c, "verwaltung 0200 6500 2022 actual 3999.99 verified", "verwaltung 0200 - 2024 budget -84000.00 verified")
	if n := len(c.Reading.Cells); n != 18 {
		t.Errorf("read %d amounts, want 18", n)
	}
}
