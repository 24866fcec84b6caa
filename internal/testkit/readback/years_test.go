package readback

import "testing"

func TestShortYearsInALineOfTheirOwn(t *testing.T) {
	for _, titles := range []string{"Ergebnis¶'23|Ansatz¶'24|Ansatz¶'25", "Ergebnis¶’23|Ansatz¶’24|Ansatz¶’25", "Ergebnis¶23|Ansatz¶24|Ansatz¶25"} {
		t.Run(titles, func(t *testing.T) {
			hasValues(t, readText(t, "#Gemeinde Musterau\n#Haushaltsplan 2025\n#Ergebnishaushalt"+underTitles(titles)),
				"ergebnis - 11 2023 actual 11000.00 verified",
				"ergebnis - 11 2024 budget 11700.00 verified",
				"ergebnis - 11 2025 budget 12400.00 verified")
		})
	}
}
