package budgetgen

import (
	"fmt"
	"slices"
	"strings"
)

// direction tells income from spending and from a result.
type direction string

const (
	in  direction = "in"
	out direction = "out"
	net direction = "net"
)

// towards returns the factor with which an amount of direction d enters a sum of direction sum.
func (d direction) towards(sum direction) int64 {
	if d == out && sum == net {
		return -1
	}
	return 1
}

// book is one of a budget's two halves.
type book int

const (
	operating book = iota // Ergebnisplan, or Verwaltungshaushalt
	capital               // Finanzplan, or Vermögenshaushalt
)

var (
	doppikStatements  = [...]string{"ergebnis", "finanz"}
	kameralStatements = [...]string{"verwaltung", "vermoegen"}
)

// kind is a class of accounts. The Länder gather the same kinds into different lines.
type kind string

func kindsOf(names string) []kind {
	var kinds []kind
	for name := range strings.FieldsSeq(names) {
		kinds = append(kinds, kind(name))
	}
	return kinds
}

var (
	ordinaryIn  = kindsOf("tax grant sopo transfer fee rent refund other own stock interest")
	ordinaryOut = kindsOf("staff pension goods depr aid levy social misc debt")
	investIn    = kindsOf("igrant ifee isale ifin iother")
	investOut   = kindsOf("land build equip shares iaid imisc")
	incomeKinds = slices.Concat(ordinaryIn, investIn, kindsOf("xin ilvin draw loan cashloan fromOperating fromReserve"))
	// capitalKinds are booked in the capital book only.
	capitalKinds = slices.Concat(investIn, investOut, kindsOf("loan repay fromOperating fromReserve toReserve"))
)

func (k kind) direction() direction {
	switch {
	case k == "open" || k == "cut":
		return net
	case slices.Contains(incomeKinds, k):
		return in
	}
	return out
}

// account is one entry of the chart of accounts.
type account struct {
	kind kind
	// typical is its size in a product, in thousands of euros.
	typical int64
	// The first four digits in the common frame, in Hessen's, and as kameral Gruppierung; empty where it has none.
	number, hessen, kameral string
	label                   string
}

// chart is modelled on the Länder's Kontenrahmen and the kameral Gruppierungsplan.
var chart = []account{
	{"tax", 1, "4011", "5551", "0000", "Grundsteuer A"},
	{"tax", 18, "4012", "5552", "0010", "Grundsteuer B"},
	{"tax", 42, "4013", "5553", "0030", "Gewerbesteuer"},
	{"tax", 38, "4021", "5500", "0100", "Gemeindeanteil an der Einkommensteuer"},
	{"tax", 1, "4032", "5559", "0220", "Hundesteuer"},
	{"grant", 260, "4141", "5421", "1710", "Zuweisungen für laufende Zwecke vom Land"},
	{"grant", 14, "4148", "5428", "1780", "Zuschüsse von übrigen Bereichen"},
	{"sopo", 70, "4161", "5460", "", "Erträge aus der Auflösung von Sonderposten aus Zuwendungen"},
	{"transfer", 9, "4211", "5470", "2410", "Kostenbeiträge und Aufwendungsersatz"},
	{"fee", 45, "4311", "5100", "1000", "Verwaltungsgebühren"},
	{"fee", 330, "4321", "5110", "1100", "Benutzungsgebühren und ähnliche Entgelte"},
	{"rent", 38, "4411", "5003", "1400", "Mieten und Pachten"},
	{"rent", 4, "4421", "5060", "1300", "Erträge aus Verkauf"},
	{"refund", 52, "4482", "5482", "1620", "Erstattungen von Gemeinden und Gemeindeverbänden"},
	{"other", 21, "4561", "5390", "2600", "Bußgelder nach § 17 OWiG"},
	{"interest", 35, "4617", "5710", "2070", "Zinserträge von Kreditinstituten"},
	{"own", 12, "4711", "5250", "", "Aktivierte Eigenleistungen"},
	{"stock", 3, "4721", "5200", "", "Bestandsveränderungen"},
	{"ilvin", 0, "4811", "9500", "", "Erträge aus internen Leistungsbeziehungen"},
	{"xin", 25, "4911", "5910", "", "Außerordentliche Erträge aus Schadensersatz"},
	{"draw", 90, "4922", "5980", "", "Entnahme aus der Rücklage"},
	{"staff", 310, "5011", "6300", "4100", "Dienstaufwendungen Beamte"},
	{"staff", 1250, "5012", "6200", "4140", "Dienstaufwendungen tariflich Beschäftigte"},
	{"staff", 240, "5032", "6400", "4440", "Beiträge zur gesetzlichen Sozialversicherung"},
	{"pension", 85, "5121", "6450", "4300", "Beiträge zu Versorgungskassen"},
	{"goods", 290, "5211", "6161", "5000", "Unterhaltung der Grundstücke und baulichen Anlagen"},
	{"goods", 170, "5241", "6050", "5400", "Bewirtschaftung der Grundstücke, Strom, Gas, Wasser"},
	{"goods", 16, "5255", "6163", "5200", "Geräte und Ausstattung bis 800 € netto"},
	{"aid", 210, "5318", "7128", "7180", "Zuschüsse für laufende Zwecke an übrige Bereiche"},
	{"social", 60, "5331", "7250", "7300", "Soziale Leistungen nach dem SGB XII"},
	{"levy", 190, "5341", "7380", "8100", "Gewerbesteuerumlage"},
	{"levy", 2400, "5372", "7354", "8320", "Kreisumlage"},
	{"misc", 31, "5431", "6800", "6500", "Geschäftsaufwendungen"},
	{"misc", 1, "5441", "6900", "6400", "Steuern, Versicherungen, Schadensfälle"},
	{"debt", 140, "5517", "7710", "8070", "Zinsaufwendungen an Kreditinstitute"},
	{"depr", 220, "5711", "6620", "", "Abschreibungen auf Sachanlagen"},
	{"ilvout", 75, "5811", "9600", "", "Aufwendungen aus internen Leistungsbeziehungen"},
	{"calc", 40, "5891", "9700", "", "Kalkulatorische Zinsen"},
	{"xout", 11, "5911", "7910", "", "Außerordentliche Aufwendungen für Schadensfälle"},
	{"save", 30, "5922", "7980", "", "Einstellung in die Rücklage"},
	{"cut", 80, "5999", "7999", "", "Globaler Minderaufwand"},
	{"toCapital", 0, "", "", "8600", "Zuführung zum Vermögenshaushalt"},
	{"fromOperating", 0, "", "", "3000", "Zuführung vom Verwaltungshaushalt"},
	{"fromReserve", 0, "", "", "3100", "Entnahme aus der allgemeinen Rücklage"},
	{"isale", 120, "6821", "8228", "3400", "Veräußerung von Grundstücken"},
	{"ifee", 90, "6881", "8209", "3500", "Beiträge und ähnliche Entgelte"},
	{"igrant", 180, "6811", "8208", "3610", "Investitionszuweisungen vom Land"},
	{"loan", 600, "6927", "8269", "3770", "Kreditaufnahmen bei Kreditinstituten"},
	{"toReserve", 0, "", "", "9100", "Zuführung an die allgemeine Rücklage"},
	{"land", 150, "7821", "8418", "9320", "Erwerb von Grundstücken"},
	{"equip", 85, "7831", "8438", "9350", "Erwerb von beweglichen Sachen über 800 €"},
	{"build", 640, "7851", "8428", "9400", "Baumaßnahmen"},
	{"repay", 380, "7927", "8469", "9770", "Tilgung von Krediten an Kreditinstitute"},
	{"iaid", 50, "7818", "8408", "9880", "Investitionszuschüsse an übrige Bereiche"},
}

func accountOf(k kind) int {
	return slices.IndexFunc(chart, func(a account) bool { return a.kind == k })
}

// frame is a Land's numbering of the account classes.
type frame int

const (
	frame45 frame = iota // Erträge begin with 4, Aufwendungen with 5
	frame34
	frameHessen
)

// accountNumber returns the number of chart[i] in book b.
func (s Spec) accountNumber(i int, b book) string {
	a, f := chart[i], lands[s.Land].frame
	number, mirrored := a.number, b == capital && a.number < "6"
	switch {
	case s.Kameral:
		number = a.kameral
	case f == frameHessen && mirrored:
		number = fmt.Sprintf("8%d%02d", 1+2*(a.number[0]-'4'), i)
	case f == frameHessen:
		number = a.hessen
	case mirrored:
		number = string(number[0]+2) + number[1:]
	case f == frame34 && b == operating:
		number = string(number[0]-1) + number[1:]
	}
	return number + strings.Repeat("0", max(0, s.AccountDigits-len(number)))
}

var (
	asPayment = strings.NewReplacer("Erträge", "Einzahlungen", "erträge", "einzahlungen", "Aufwendungen", "Auszahlungen", "aufwendungen", "auszahlungen")
	asKameral = strings.NewReplacer("Erträge", "Einnahmen", "erträge", "einnahmen", "Dienstaufwendungen", "Dienstbezüge", "aufwendungen", "ausgaben")
)

func (s Spec) accountLabel(i int, b book) string {
	switch {
	case s.Kameral:
		return asKameral.Replace(chart[i].label)
	case b == capital:
		return asPayment.Replace(chart[i].label)
	}
	return chart[i].label
}
