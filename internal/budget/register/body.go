// Package register holds the official list of German municipalities and finds
// in it the body that a budget names.
//
// [Builtin] has the list. [Parse] reads a newer one as the Statistisches Bundesamt (Destatis) publishes it
// or as CSV. [New] indexes it, and [Register.Resolve] answers with one body or
// says why it cannot.
package register

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Level tells apart bodies that may share a name and a territory.
type Level string

// The levels that keep a budget of their own.
const (
	Gemeinde Level = "gemeinde"
	Verband  Level = "verband"
	Kreis    Level = "kreis"
)

// Key identifies a body.
type Key struct {
	Level Level
	// ARS is the Regionalschlüssel: 12 digits for a Gemeinde, 9 for a Verband, 5 for a Kreis.
	ARS string
}

// Body is a Gemeinde, a Gemeindeverband or a Kreis. A kreisfreie Stadt is one
// body, at the level [Gemeinde].
type Body struct {
	Key
	// AGS has 8 digits for a Gemeinde and 5 for a Kreis. A Verband has none.
	AGS string
	// Name is the official one, with its suffix: "Musterhausen, Stadt".
	Name string
	// Type is the official kind: "Stadt", "Markt", "Samtgemeinde", "Landkreis".
	Type string
	// Land is the two-letter code of ISO 3166-2: "NI".
	Land string
	// Postcode is that of a Gemeinde's seat.
	Postcode string
	// Population is 0 where the list gives none.
	Population int
	// Date is the day the list speaks of, and zero where that is unknown.
	Date time.Time
}

func (b *Body) deriveFromKey() {
	b.Land = laender[b.ARS[:2]].code
	switch b.Level {
	case Gemeinde:
		b.AGS = b.ARS[:kreisDigits] + b.ARS[verbandDigits:]
	case Kreis:
		b.AGS = b.ARS
	}
}

// KreisKey returns the five digits of the Kreis or kreisfreie Stadt that b lies in.
func (b Body) KreisKey() string { return b.ARS[:min(kreisDigits, len(b.ARS))] }

// VerbandKey returns the nine digits of the Verband that a Gemeinde lies in. For one that is in none, no body has them.
func (b Body) VerbandKey() string { return b.ARS[:min(verbandDigits, len(b.ARS))] }

// ShortKey is the AGS, which outlasts a change of Verband, or the Regionalschlüssel of a body that has none.
func (b Body) ShortKey() string { return cmp.Or(b.AGS, b.ARS) }

// String describes b well enough for a person to choose between namesakes.
func (b Body) String() string {
	return fmt.Sprintf("%s (%s)", b.Name, strings.TrimPrefix(fmt.Sprintf("%s, %s, %s", b.Type, b.Land, b.ShortKey()), ", "))
}

// Lengths of the keys.
const (
	kreisDigits    = 5
	agsDigits      = 8
	verbandDigits  = 9
	gemeindeDigits = 12
)

var laender = map[string]struct{ code, name string }{
	"01": {"SH", "Schleswig-Holstein"}, "02": {"HH", "Hamburg"},
	"03": {"NI", "Niedersachsen"}, "04": {"HB", "Bremen"},
	"05": {"NW", "Nordrhein-Westfalen"}, "06": {"HE", "Hessen"},
	"07": {"RP", "Rheinland-Pfalz"}, "08": {"BW", "Baden-Württemberg"},
	"09": {"BY", "Bayern"}, "10": {"SL", "Saarland"},
	"11": {"BE", "Berlin"}, "12": {"BB", "Brandenburg"},
	"13": {"MV", "Mecklenburg-Vorpommern"}, "14": {"SN", "Sachsen"},
	"15": {"ST", "Sachsen-Anhalt"}, "16": {"TH", "Thüringen"},
}

// typeNames spells out the Textkennzeichen of the Gemeindeverzeichnis.
var typeNames = map[string]string{
	"41": "Kreisfreie Stadt", "42": "Stadtkreis", "43": "Kreis", "44": "Landkreis", "45": "Regionalverband",
	"50": "Verbandsfreie Gemeinde", "51": "Amt", "52": "Samtgemeinde", "53": "Verbandsgemeinde",
	"54": "Verwaltungsgemeinschaft", "55": "Kirchspielslandgemeinde", "56": "Verwaltungsverband",
	"57": "VG Trägermodell", "58": "Erfüllende Gemeinde",
	"60": "Markt", "61": "Kreisfreie Stadt", "62": "Stadtkreis", "63": "Stadt", "64": "Kreisangehörige Gemeinde",
	"65": "gemeindefreies Gebiet, bewohnt", "66": "gemeindefreies Gebiet, unbewohnt", "67": "Große Kreisstadt",
}
