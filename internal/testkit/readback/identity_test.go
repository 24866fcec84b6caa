package readback

import "testing"

func TestTheTextGivesTheTypeOfABodyThatTheCoverOnlyNames(t *testing.T) {
	const filler = "\n Ziele\n des\n Produkts\n"
	for name, c := range map[string]struct{ cover, prose, want string }{
		"mentioned twice":    {"Kämmerei Musterau", "Gäste der Stadt Musterau,\n im Konzern „Kreisstadt Musterau“.", "Stadt Musterau"},
		"a noun follows":     {"Kämmerei Bad Probenau", "Hier zahlt die Gemeinde Bad Probenau Zuschüsse\n für die Gemeinde Bad Probenau", "Gemeinde Bad Probenau"},
		"a neighbour":        {"Kämmerei Musterau", "Vertrag mit der Stadt Beispielfeld\n Umlage an die Stadt Beispielfeld", ""},
		"mentioned once":     {"Kämmerei Musterau", "Gäste der Stadt Musterau", ""},
		"a Kreis's namesake": {"Kämmerei Musterau", "Stadt Musterau und Landkreis Musterau\n Landkreis Musterau und Stadt Musterau", ""},
		"an office":          {"Amt 20 Finanzen", "Zuständig ist das Amt Finanzen\n Auskunft gibt das Amt Finanzen", ""},
		"the cover wins":     {"Gemeinde Musterau", "Landkreis Musterau\n Landkreis Musterau", "Gemeinde Musterau"},
	} {
		got := readText(t, "#Haushaltsplan 2024\n "+c.cover+"\n~~~\n#Ergebnisplan"+smallPlan+"~~~"+filler+" "+c.prose).Reading.Identity.Body
		if got != c.want {
			t.Errorf("%s: the body is %q, want %q", name, got, c.want)
		}
	}
}

func TestAVoranschlagIsAPlan(t *testing.T) {
	for cover, want := range map[string]string{"Voranschlag 2024 Ergebnishaushalt Gesamt": "plan", "2. Nachtragsvoranschlag 2024": "nachtrag-2"} {
		id := readText(t, "#Marktgemeinde Musterau\n#"+cover).Reading.Identity
		if id.Edition.String() != want || id.Years.String() != "2024" {
			t.Errorf("%q: %s for %q, want %s for 2024", cover, id.Edition, id.Years, want)
		}
	}
}
