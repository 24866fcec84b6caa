package budgetgen

// area is a Produktbereich, with the Einzelplan that holds the same tasks in a kameral budget.
type area struct {
	// serial is its number where areas are counted from 01.
	serial     int
	name       string
	department string
	groups     []group
}

// group is a Produktgruppe.
type group struct {
	// code is the statutory three-digit one, and section the kameral Unterabschnitt.
	code, section string
	name          string
	products      []string
	measures      []string
}

// areas is a selection from the Produktrahmen. The last one is in every budget.
var areas = []area{
	{1, "Innere Verwaltung", "Zentrale Steuerung", []group{
		{"111", "020", "Verwaltungssteuerung und -service", []string{"Zentrale Dienste", "Personal und Organisation", "Gebäudemanagement"},
			[]string{"Erweiterung Rathaus", "Hard- und Software", "Photovoltaikanlage 99 kWp"}},
	}},
	{2, "Sicherheit und Ordnung", "Bürgerdienste", []group{
		{"122", "110", "Ordnungsangelegenheiten", []string{"Bürgerbüro", "Verkehrsüberwachung"}, []string{"Messanlage Tempo 30", "Umbau Wartebereich"}},
		{"126", "130", "Brandschutz", []string{"Freiwillige Feuerwehr"}, []string{"Löschfahrzeug HLF 20", "Neubau Gerätehaus Nord"}},
	}},
	{3, "Schulträgeraufgaben", "Bildung", []group{
		{"211", "211", "Grundschulen", []string{"Grundschule Am Mühlbach", "Offene Ganztagsschule"}, []string{"Anbau Mensa, 2. Bauabschnitt", "Digitale Tafeln"}},
		{"217", "230", "Gymnasien", []string{"Gymnasium am Stadtpark"}, []string{"Sanierung Fachräume", "Dreifeldhalle"}},
	}},
	{4, "Kultur und Wissenschaft", "Kultur", []group{
		{"263", "333", "Musikschulen", []string{"Musikschule"}, []string{"Konzertflügel", "Ausbau Probenräume"}},
		{"272", "352", "Büchereien", []string{"Bücherei", "Fahrbücherei"}, []string{"Selbstverbuchung", "Umbau Lesesaal"}},
	}},
	{6, "Kinder-, Jugend- und Familienhilfe", "Familie und Soziales", []group{
		{"365", "464", "Tageseinrichtungen für Kinder", []string{"Kindertagesstätten", "Förderung freier Träger (U3)"}, []string{"Neubau Kita (4 Gruppen)", "Außenspielgeräte"}},
		{"366", "460", "Einrichtungen der Jugendarbeit", []string{"Jugendzentrum"}, []string{"Skateanlage", "Spielplatzprogramm 2030"}},
	}},
	{8, "Sportförderung", "Sport und Freizeit", []group{
		{"424", "560", "Sportstätten und Bäder", []string{"Sportplätze und Hallen", "Freibad"}, []string{"Kunstrasenplatz", "Flutlicht auf LED"}},
	}},
	{11, "Ver- und Entsorgung", "Technische Dienste", []group{
		{"537", "720", "Abfallwirtschaft", []string{"Abfallbeseitigung"}, []string{"Wertstoffhof", "Unterflurcontainer"}},
		{"538", "700", "Abwasserbeseitigung", []string{"Kanalnetz", "Kläranlage"}, []string{"Regenrückhaltebecken RRB 3", "Kanal DN 400 Talstraße"}},
	}},
	{12, "Verkehrsflächen und -anlagen, ÖPNV", "Bauen und Verkehr", []group{
		{"541", "630", "Gemeindestraßen", []string{"Straßen, Wege und Plätze", "Straßenbeleuchtung"}, []string{"Ausbau Lindenstraße", "Radweg an der K 12"}},
		{"546", "680", "Parkeinrichtungen", []string{"Parkplätze"}, []string{"Parkscheinautomaten", "Parkdeck am Bahnhof"}},
	}},
	{16, "Allgemeine Finanzwirtschaft", "Finanzen", []group{
		{"611", "900", "Steuern, Zuweisungen, Umlagen", []string{"Steuern, Umlagen und Kredite"}, nil},
	}},
}

// sectionNames are those of the kameral Einzelpläne and Abschnitte.
var sectionNames = map[string]string{
	"0": "Allgemeine Verwaltung", "02": "Hauptverwaltung",
	"1": "Öffentliche Sicherheit und Ordnung", "11": "Öffentliche Ordnung", "13": "Brandschutz",
	"2": "Schulen", "21": "Grund- und Hauptschulen", "23": "Gymnasien",
	"3": "Wissenschaft, Forschung, Kulturpflege", "33": "Theater, Konzerte, Musikpflege", "35": "Volksbildung",
	"4": "Soziale Sicherung", "46": "Einrichtungen der Jugendhilfe",
	"5": "Gesundheit, Sport, Erholung", "56": "Eigene Sportstätten",
	"6": "Bau- und Wohnungswesen, Verkehr", "63": "Gemeindestraßen", "68": "Parkeinrichtungen",
	"7": "Öffentliche Einrichtungen, Wirtschaftsförderung", "70": "Abwasserbeseitigung", "72": "Abfallbeseitigung",
	"9": "Allgemeine Finanzwirtschaft", "90": "Steuern, allgemeine Zuweisungen und Umlagen",
}
