package section_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"beleg/internal/budget"
	"beleg/internal/budget/section"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pagetest"
)

func typed(pages ...string) *section.Document {
	c := section.New(&budget.Reading{Parts: []budget.Part{{FirstPage: 1, LastPage: len(pages)}}})
	for _, p := range pagetest.Typeset(strings.Join(pages, "~~~")) {
		c.Add(&p)
	}
	return c.Finish()
}

func TestKindsUnitsAndPlaces(t *testing.T) {
	const head = "Stadt Musterhausen     Haushalt 2026\n"
	d := typed(
		head+"#Vorbericht\nDas neue Feuerwehr-\nhaus dient der Kinder-\nund Jugendwehr.",
		head+"Es wird teuer.\n#Produkt 12.6     Brandschutz\n#Beschreibung\nLöschen\n#Auftrag                 Zielgruppe\nBrandschutzgesetz       Alle",
		head+"#Produkt 12.6     Brandschutz\nZiele:     Schnell sein",
		head+"#Stellenplan\nBeamte     12",
	)
	var got []string
	for _, s := range d.Sections {
		got = append(got, fmt.Sprintf("%s|%s|%d-%d|%s", s.Kind, s.Unit, s.Places[0].Page, s.PlaceAt(len(s.Text)).Page, s.Text))
	}
	want := []string{
		"vorbericht||1-2|Vorbericht\nDas neue Feuerwehrhaus dient der Kinder-\nund Jugendwehr.\nEs wird teuer.",
		"vorbericht|12.6|2-2|Produkt 12.6 Brandschutz",
		"description|12.6|2-2|Beschreibung\nLöschen",
		"legal_basis|12.6|2-2|Auftrag\nBrandschutzgesetz",
		"other|12.6|2-2|Zielgruppe\nAlle",
		"other|12.6|3-3|Produkt 12.6 Brandschutz",
		"goals|12.6|3-3|Ziele: Schnell sein",
		"stellenplan||4-4|Stellenplan\nBeamte 12",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if b := d.Balance; b.InSections != b.Text || b.Heads == 0 {
		t.Errorf("balance %+v", b)
	}
}

func TestAParagraphAboveSmallPrintStaysWhole(t *testing.T) {
	const first, last = "Die Steuern erbringen im kommenden Jahr deutlich mehr, als wir zuletzt erwartet", "hatten."
	p := pagetest.Typeset("#Vorbericht\n" + first + "\n" + last + "\n" + strings.Repeat("Kleingedrucktes steht in vielen Zeilen darunter\n", 12))[0]
	for i := len(strings.Fields(first)) + 2; i < len(p.Words); i++ {
		p.Words[i].Size = p.Words[i].Size * 3 / 4
	}
	c := section.New(&budget.Reading{})
	if c.Add(&p); !strings.HasPrefix(c.Finish().Sections[0].Text, "Vorbericht\n"+first+"\n"+last) {
		t.Errorf("got %+v", c.Finish().Sections)
	}
}

func TestStaffIsLeftOut(t *testing.T) {
	for _, text := range []string{
		"Verantwortlich     Xaver Quell, Tel. 12", "Produktverantwortung: X. Quell", "#Produktverantwortliche/r\nQuell",
		"#Verantwortlich      Fachausschuss\nXaver Quell         Bauausschuss", "Amt 37     zuständig:     Quell",
		"Auskunft gibt Frau Dr. Quell im Rathaus.", "Auskunft gibt Herr\nQuell im Rathaus.", "Die Leitung hat Sabine Quell inne.",
		"gez. Quell", "Xaver Quell\nBürgermeister", "Der Landrat\n(Quell)", "Quell, Kämmerin", "Schreiben Sie an x.quell@musterhausen.example",
		"(Teil-) Produktverantwortlicher:     Quell, Xaver", "Verantwortlich:     Amt 37\n                    Xaver Quell", "Es berichtet Frau Xaver Quell, danach der Rat.",
		"1     Quell, Sabine\n2     Quellmann, Xaver", "3     Quell, Xaver     Stadtrat", "Wie Kämmerer Quell berichtet, steigt die Umlage.",
		"Ansprechpartner ist Xaver Quell.", "Rückfragen an X. Quell richten.", "Xaver Quell (Fachbereichsleiter)", "Xaver Quell, Tel. 12", "i. A. Quell",
		"Frau Born/Herr Quell", "Hr.Quell", "Frau Quell leitet das Amt.\n\n\nDazu hat Quell berichtet. Quells Vorschlag gilt.",
		"#Produkt     Verantwortlich     Stellen\nSchulen      Born               2\nSport        Quell              3",
		"- Anna Born, CDU\n- Jan Born, SPD\n- Ute Born, FDP\n- Xaver Quell, Gast", "Xaver Quell\nErster Stadtrat", "Budgetverantwortliche(r):\nXaver Born\nXaver Quell",
	} {
		d := typed(text + "\n\n\n\nEnde des Textes.")
		all := fmt.Sprint(d.Sections)
		if strings.Contains(strings.ToLower(all), "quell") || strings.Contains(all, "Xaver") || !strings.Contains(all, "Ende des Textes") || d.Balance.Staff == 0 {
			t.Errorf("%q gives %s", text, all)
		}
	}
	for _, text := range []string{"Gleichstellung von Frau und Mann", "Anna-Seghers-Schule", "Der Bürgermeister wird ermächtigt.", "Leitung der Verwaltung",
		"Im Notfall kann der Kämmerer Mittel sperren.", "Sachbearbeiter 12", "Es gibt z. B. Spielplätze.", "Verwaltung, Bürgermeister und Rat", "Leitung Bauhof"} {
		if d := typed(text); len(d.Sections) != 1 || d.Sections[0].Text != text {
			t.Errorf("%q gives %v", text, d.Sections)
		}
	}
}

func TestTheBalanceShowsWhatIsLost(t *testing.T) {
	c := section.New(&budget.Reading{})
	box := page.Box{X1: 5000, Y1: 1000}
	c.Add(&page.Page{Number: 1, Words: []page.Word{{Box: box, Text: "lesbar", Size: 1000}, {Box: box, Text: "ohne"}}})
	if b := c.Finish().Balance; b.Text != 10 || b.InSections != 6 {
		t.Errorf("a word without a size: %+v", b)
	}
}
