package mapping

import (
	"strings"
	"testing"

	"beleg/internal/budget"
)

// unitsOf reads lines of "code name", indented by one space for each level.
func unitsOf(land, outline string) []Unit {
	var units []Unit
	var open []int
	for line := range strings.SplitSeq(outline, "\n") {
		text := strings.TrimLeft(line, " ")
		open = open[:len(line)-len(text)]
		u := Unit{Land: land, Parent: budget.None, Spending: 100}
		if u.Code, u.Name, _ = strings.Cut(text, " "); len(open) > 0 {
			u.Parent = open[len(open)-1]
		}
		open, units = append(open, len(units)), append(units, u)
	}
	return units
}

func places(mappings []Mapping) string {
	var words []string
	for _, m := range mappings {
		words = append(words, m.Code()+":"+string(m.Method))
	}
	return strings.Join(words, " ")
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"Grundschule am Markt": "211", "Kinder, Jugend und Sport": Mixed, "Grundschulen und Gymnasien": "03",
		"Kita Schulstraße": "365", "Musikschule": "263", "Musikpflege (ohne Musikschulen)": "262", "Schuldnerberatung": "351",
		"Wirtschaftsförd.": "571", "FREIWILLIGE FEUERWEHR": "126", "Buecherei": "272", "Villa Sonnenschein": "",
		"Sportförderung": "08", "Übrige Aufgaben Sicherheit und Ordnung": "02", "": "",
		"Stadtführungen": "575", "Gewährung von Zuschüssen": "", "Gebäudewirtschaft": "111", "Schwertransporte": "122", "Obstverwaltung": "", "\u0301, Kita": "365",
	} {
		if got := Map([]Unit{{Land: "NI", Name: name, Parent: budget.None}}, nil)[0]; got.Code() != want {
			t.Errorf("%q is %+v, want %q", name, got, want)
		}
	}
}

func TestCodesCountWhereNamesBearThemOut(t *testing.T) {
	for _, c := range []struct{ name, land, outline, want string }{
		{"federal", "SH", "21101 Am Deich\n36501 Villa Kunterbunt", "211:code 365:code"},
		{"local groups", "NW", "2112 Hauptschulen\n2111 Am Deich", "212:code 03:code"},
		{"the scale", "NW", "1201 Straßen\n1202 Nord\n1101 Abwasser", "12:code 12:code 538:code"},
		{"Baden-Württemberg", "BW", "21.10.06 Am Deich\n31.40 Haus Anna", "217:code 315:code"},
		{"departments", "NW", "01 Feuerwehr\n02 Schulen\n03 Bauordnung\n04 Nord", "126:name 03:name 521:name :unmapped"},
		{"own numbers", "NI", "2110 Feuerwehr\n3650 Friedhof\n5410 Bücherei\n4240 Nord", "126:name 553:name 272:name :unmapped"},
		{"a lost zero", "HE", "20501 Feuerwehr\n30101 Grundschule\n60101 Kita\n80101 Nord", "126:code 211:code 365:code 08:code"},
		{"a prefix", "NW", "1.100.02.01 Feuerwehr\n1.100.03.01 Schule\n1.100.06.01 Kita\n1.100.08.01 Nord", "126:code 03:code 365:code 08:code"},
		{"a doubtful name", "", "A Tourismus\n B Marketing\nC Marketing", "575:name 575:name :unmapped"},
		{"a disputed task", "NW", "A Wohngeld\n05.03.01 Wohngeld\nB Bauen und Wohnen\n C Wohngeld", ":unmapped 351:code 10:name 10:parent"},
		{"parents", "", "A Grundschulen\n B Nord\nC Dezernat Süd\n D Feuerwehr\n E Freibad", "211:name 211:parent mixed:children 126:name 424:name"},
	} {
		units := unitsOf(c.land, c.outline)
		mappings := Map(units, nil)
		if got := places(mappings); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		if _, err := Balance(units, mappings); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestKameralGliederung(t *testing.T) {
	units := unitsOf("BY", "1300 Nord\n2110 Am Deich\n4640 Villa\n9000 Zentral")
	for i := range units {
		units[i].Kameral = true
	}
	if got, want := places(Map(units, nil)), "126:code 211:code 365:code 611:code"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAUnitIsNotNarrowedToPartsThatDoNotMakeItUp(t *testing.T) {
	units := unitsOf("", "A Dezernat Süd\n B Feuerwehr")
	units[0].Partial, units[0].Level = true, "dezernat"
	if got, want := places(Map(units, nil)), ":unmapped 126:name"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDictionary(t *testing.T) {
	units := unitsOf("SH", "21101 Grundschule\n99 Villa\n98 Haus Anna\n97 Turm")
	entries := []Entry{
		{"21101", "Grundschule", Class{"08", "424"}, ByPerson},
		{"77", "Villa", Class{"06", "365"}, ByPerson}, // under last year's code
		{"98", "Haus Anna", Class{"05", ""}, ByModel},
		{"97", "Mühle", Class{"04", ""}, ByPerson}, // a code that is used again
	}
	if got, want := places(Map(units, entries)), "424:person 365:person 05:model :unmapped"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBalance(t *testing.T) {
	units := unitsOf("", "A Nord\n B Freibad\nC Kultur und Sport\nD Turm")
	entries := []Entry{{Code: "A", Class: Class{"03", ""}, Method: ByPerson}}
	totals, err := Balance(units, Map(units, entries))
	if want := (Totals{200, 100, 100}); err != nil || totals != want {
		t.Errorf("got %+v, %v, want %+v", totals, err, want)
	}
	entries = append(entries, Entry{Code: "B", Class: Class{"08", ""}, Method: ByPerson})
	if _, err := Balance(units, Map(units, entries)); err == nil || !strings.Contains(err.Error(), "B Freibad (1 €) would be counted twice") {
		t.Errorf("a unit outside its parent's Bereich: %v", err)
	}
	units[0].Parent = 1
	if _, err := Balance(units, Map(units, nil)); err == nil {
		t.Error("a circle passes")
	}
}

func TestTablesNameOnlyPlacesOfTheFrame(t *testing.T) {
	for _, table := range []string{"keywords.txt", "tasks.txt", "filing.txt", "practice.txt", "everyday.txt", "usage.txt", "learned.txt", "kameral.txt", "bw.txt"} {
		for words := range rows(table) {
			if _, ok := frame().classes[words[0]]; !ok && words[0] != "-" {
				t.Errorf("%s: %v", table, words)
			}
		}
	}
}

// The rules are tried on a few stems, so that no entry of the tables can stand in for one.
func TestRulesOfMatching(t *testing.T) {
	var list []keyword
	for stem, code := range map[string]string{
		"_wahl_": "121", "jugend": "06", "_kinder": "06", "gesundheit": "414", "_sozial": "05", "wohnraum": "522",
		"abwasser": "538", "wasserwirtschaft": "552", "wirtschaftsfoerder": "571", "entschaedigungsrecht": "321",
		"bereitschaft": "363",
	} {
		list = append(list, keyword{stem: stem, class: frame().classes[code], strength: plain})
	}
	v := withFallback(append(list,
		keyword{stem: "maerkte", class: frame().classes["573"], strength: disputed},
		keyword{stem: "pflege_und_wartung", class: frame().classes["111"], strength: decisive},
		keyword{stem: "marketing", class: Class{Bereich: "15"}, strength: weak}, keyword{stem: "controlling", class: Class{Bereich: "01"}, strength: weak}),
		[]keyword{{stem: "festival", class: frame().classes["281"], strength: decisive}})
	for _, c := range []struct{ rule, land, name, want string }{
		{"a word as the end of a compound", "NI", "Kreistagswahl", "121"},
		{"but not after a syllable", "NI", "Auswahl", ""},
		{"the last part of a compound", "NI", "Jugendgesundheit", "414"},
		{"a hyphen takes it over", "NI", "Kinder- und Jugendgesundheit", "414"},
		{"a hyphen is completed", "NI", "Wirtschafts- und Standortförderung", "571"},
		{"an adjective yields", "NI", "Sozialer Wohnraum", "522"},
		{"the stem that begins the word", "NI", "Abwasserwirtschaft", "538"},
		{"too short an abbreviation", "NI", "Amtliche Entsch.", ""},
		{"a long enough one", "NI", "Entschädigungsr.", "321"},
		{"a weak keyword alone", "NI", "Stadionmarketing", ""},
		{"but for administration", "NI", "Projektcontrolling", "111"},
		{"in every member", "NI", "Projektcontrolling und Bürgerpark", ""},
		{"of which an open start is none", "NI", "Projektcontrolling und -leitung", "111"},
		{"nor one of general words", "NI", "Bereitstellung und Projektcontrolling", "111"},
		{"a general word abbreviates nothing", "NI", "Bereit. von Flächen", ""},
		{"a hyphen without its space", "NI", "Wirtschafts-u.Standortförderung", "571"},
		{"a phrase across two members", "NI", "Pflege und Wartung von Wohnraum", "111"},
		{"a disputed task alone", "NI", "Märkte", ""},
		{"yields to another member", "NI", "Märkte und Wahl", "121"},
		{"but not to a weak one", "NI", "Märkte und Controlling", ""},
		{"a weak beginning yields to a firm end", "NI", "Controllingwahl", "121"},
		{"the wider vocabulary fills a gap", "NI", "Festivalmarketing", "281"},
		{"but overrules nothing", "NI", "Abwasserfestival", "538"},
		{"most of a statutory name", "BW", "Boten- und Postdienste der Stadt", "111"},
		{"which binds only its Land", "NI", "Boten- und Postdienste der Stadt", ""},
	} {
		if got := v.mapUnits([]Unit{{Land: c.land, Name: c.name, Parent: budget.None}}, nil)[0]; got.Code() != c.want {
			t.Errorf("%s: %q is %q, want %q", c.rule, c.name, got.Code(), c.want)
		}
	}
}
