package readback

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

// underTitles sets a small plan below column titles, in which "|" parts the columns and "¶" their lines.
func underTitles(titles string) string {
	columns := strings.Split(titles, "|")
	var lines [8]string
	for i, title := range columns {
		parts := strings.Split(title, "¶")
		for n := range 5 {
			text := ""
			if n < len(parts) {
				text = parts[n]
			}
			lines[n] += fmt.Sprintf("%19s", text)
		}
		personnel, goods := amount.Cents(11_000+i*700)*amount.Euro, amount.Cents(5_000+i*i*30)*amount.Euro
		for n, c := range []amount.Cents{personnel, goods, personnel + goods} {
			lines[5+n] += fmt.Sprintf("%19s", c.German())
		}
	}
	var page strings.Builder
	for n, label := range []string{"Nr.  Ertrags- und Aufwandsarten", 5: "11   Personalaufwendungen", "14   Abschreibungen", "17   Ordentliche Aufwendungen"} {
		if strings.TrimSpace(lines[n]) != "" {
			fmt.Fprintf(&page, "\n %-32s%s", label, lines[n])
		}
	}
	return page.String()
}

func TestTheColumnsOfTheLaendersMuster(t *testing.T) {
	const plan, abschluss = "#Haushaltsplan 2024\n#Ergebnishaushalt", "#Jahresabschluss 2024\n#Ergebnisrechnung"
	for name, test := range map[string]struct{ opening, titles, want string }{
		"Sachsen": {
			plan, "Ergebnis des¶Vorvorjahres¶2022|Ansatz des¶Vorjahres¶(lfd. HH-Jahr)¶2023|Ansatz des¶Haushaltsjahres¶(Planjahr)¶2024|das¶auf das Haushalts-¶jahr folgende Jahr¶2025|das 2.¶auf das Haushalts-¶jahr folgende Jahr¶2026",
			"2022 actual,2023 budget,2024 budget,2025 forecast,2026 forecast",
		},
		"Mecklenburg-Vorpommern": {
			plan, "Ergebnisse¶2022|Ansätze 2023¶einschl.¶Nachträge|Ansatz¶2024|Planungsdaten¶2025|Planungsdaten¶2026",
			"2022 actual,2023 budget,2024 budget,2025 forecast,2026 forecast",
		},
		"Mecklenburg-Vorpommern without years": {
			plan, "Ergebnisse des¶Haushalts-¶vorvorjahres|Ansätze des¶Haushaltsvorjahres¶einschl. Nachträge|Ansätze des¶Haushaltsjahres|Planungsdaten des¶Haushalts-¶folgejahres|Planungsdaten des¶zweiten Haushalts-¶folgejahres",
			"2022 actual,2023 budget,2024 budget,2025 forecast,2026 forecast",
		},
		"Niedersachsen": {
			plan, "Rechnungs-¶ergebnis 2022¶-Euro-|Ansatz¶2023¶-Euro-|Ansatz¶2024¶-Euro-|mittelfristige¶Ergebnis- und¶Finanzplanung¶2025|mittelfristige¶Ergebnisplanung¶2026",
			"2022 actual,2023 budget,2024 budget,2025 forecast,2026 forecast",
		},
		"Hessen": {
			plan, "Haushaltsansatz¶2024|Haushaltsansatz¶2023|Ergebnis des Jah-¶resabschlusses¶2022",
			"2024 budget,2023 budget,2022 actual",
		},
		"short words": {
			plan, "vorl. RE¶2022|HH-Plan¶2023|HH-Plan¶2024|MiFri¶2025|FP¶2026",
			"2022 actual,2023 budget,2024 budget,2025 forecast,2026 forecast",
		},
		"estimates and shares": {
			plan, "Hochrechnung¶2022|Ansatz¶2023|Prognose¶2023|Ansatz¶2024|davon zahlungs-¶wirksam 2024|€/EW|Anteil",
			"-,2023 budget,-,2024 budget,-",
		},
		"short years": {
			plan, "Erg. 22|Plan 23|Plan '24|Plan 25¶EUR",
			"2022 actual,2023 budget,2024 budget,2025 forecast",
		},
		"last year's plan with its Nachtrag": {
			plan, "Ist¶2022|Ansatz 2023¶inkl. Nachtrag|Ansatz¶2024|Ergebnisplan¶2025",
			"2022 actual,2023 budget,2024 budget,2025 forecast",
		},
		"Abschluss in Nordrhein-Westfalen": {
			abschluss, "Ergebnis des¶Vorjahres|Fortgeschriebener¶Ansatz des¶Haushaltsjahres|davon Ermächti-¶gungsübertragungen¶aus dem Vorjahr|Ist-Ergebnis des¶Haushaltsjahres|Vergleich¶Ansatz/Ist¶(Sp. 4 ./. Sp. 2)|Ermächtigungs-¶übertragungen in¶das Folgejahr",
			"2023 actual,2024 adjusted,2024 carryover,2024 actual,2024 variance,2024 carryover",
		},
		"Abschluss in Baden-Württemberg": {
			abschluss, "Ergebnis¶2023|Fortgeschriebener¶Ansatz¶2024|Ergebnis¶2024|Ergänzende Fest-¶legungen im¶HH-Vollzug|Ermächtigungs-¶übertragung¶aus 2023|Verfügbare Mittel¶abzgl. Ergebnis|Ermächtigungs-¶übertragung¶nach 2025",
			"2023 actual,2024 adjusted,2024 actual,-,2024 carryover,-,2024 carryover",
		},
		"Abschluss in Niedersachsen": {
			abschluss, "Ergebnis des¶Vorjahres|Ansätze des¶Haushaltsjahres|Veränderung¶durch Nachtrag|Ergebnis des¶Haushaltsjahres|mehr (+) /¶weniger (-)|Ermächtigungen aus¶Haushalts-¶vorjahren|Zu Spalte 6: davon¶bisher nicht¶bewilligte üpl.¶Aufwendungen",
			"2023 actual,2024 budget,2024 change,2024 actual,2024 variance,2024 carryover,-",
		},
		"Abschluss in Sachsen": {
			abschluss, "Ergebnis des¶Vorjahres¶01 - 12 / 23|Planansatz des¶Haushaltsjahres¶V,01-12,ÜA,B/24|Fortgeschriebener¶Ansatz des¶Haushaltsjahres|Ist-Ergebnis des¶Haushaltsjahres¶01 - 12 / 24|Vergleich Ist/¶fortgeschriebener¶Ansatz",
			"2023 actual,2024 budget,2024 adjusted,2024 actual,2024 variance",
		},
		"Abschluss in Mecklenburg-Vorpommern": {
			abschluss, "Ermächtigungen¶des Haushalts-¶jahres|Übertragene¶Ermächtigungen aus¶Haushaltsvorjahren|Gesamt-¶ermächtigungen im¶Haushaltsjahr|Ergebnis des¶Haushaltsjahres|Abweichung im¶Haushaltsjahr|Ergebnis des¶Haushaltsvorjahres|Übertragung von¶Ermächtigungen in¶Haushalts-¶folgejahre",
			"2024 budget,2024 carryover,2024 adjusted,2024 actual,2024 variance,2023 actual,2024 carryover",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := readText(t, "#Gemeinde Musterau\n"+test.opening+underTitles(test.titles))
			var got []string
			for i := range c.Reading.Cells {
				switch v := c.Value(i); {
				case v.Line != "11":
				case v.Status == budget.Verified:
					got = append(got, fmt.Sprint(v.Year, " ", v.Phase))
				default:
					got = append(got, "-")
				}
			}
			if strings.Join(got, ",") != test.want {
				t.Errorf("verified as %s\n\twant %s", strings.Join(got, ","), test.want)
			}
		})
	}
}
