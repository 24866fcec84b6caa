package register

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var newYearsEve = time.Date(2024, 12, 31, 0, 0, 0, 0, time.UTC)

func gvLine(kind, key, verband, name, code string, residents int, postcode string) string {
	figures := ""
	if kind == "60" {
		figures = fmt.Sprintf("%011d%011d%011d    %s", 1200, residents, residents/2, postcode)
	}
	return fmt.Sprintf("%s20241231%-8s%-4s%-100s%-6s%-92s\n", kind, key, verband, name, code, figures)
}

var gvText = gvLine("10", "03", "", "Niedersachsen", "", 0, "") +
	gvLine("40", "03190", "", "Großmünden, Stadt", "41", 0, "") +
	gvLine("50", "03190", "0000", "Großmünden, Stadt", "50", 0, "") +
	gvLine("60", "03190000", "0000", "Großmünden, Stadt", "61", 120500, "01234") +
	gvLine("40", "03390", "", "Aueland", "44", 0, "") +
	gvLine("50", "03390", "5401", "Mühlstedt", "52", 0, "") +
	gvLine("60", "03390001", "5401", "Mühlstedt", "64", 4100, "21999") +
	gvLine("60", "03390002", "5401", "Erlau", "64", 900, "21998") +
	gvLine("60", "03390501", "9501", "Auewald, gemfr. Bezirk", "65", 7, "21998")

const csvText = `ebene,ags,ars,name,typ,einwohner,plz
land,03,03,Niedersachsen,,125507,
kreis,03190,03190,"Großmünden, Stadt",Kreisfreie Stadt,120500,
gemeinde,03190000,031900000000,"Großmünden, Stadt",Kreisfreie Stadt,120500,01234
kreis,03390,03390,Aueland,Landkreis,5007,
verband,,033905401,Mühlstedt,Samtgemeinde,5000,
gemeinde,03390001,033905401001,Mühlstedt,Kreisangehörige Gemeinde,4100,21999
gemeinde,03390002,033905401002,Erlau,Kreisangehörige Gemeinde,900,21998
gemeindefrei,03390501,033909501501,Auewald,"gemeindefreies Gebiet, bewohnt",7,21998
`

const spreadsheetText = `Gemeinden, Stand: 31.12.2024;;;;
;;;;
Name;Regionalschlüssel;Textkennzeichen;Einwohner;PLZ
Großmünden, Stadt;31900000000;61;120.500;1234
Aueland;3390;44;5 007;
;;;;
Mühlstedt;33905401;52;;
Mühlstedt;33905401001;64;4.100,00;21999
 Erlau ;33905401002;64;900;21998
Quelle: eigene Liste;;;;
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return buf.String()
}

func zipped(texts ...string) string {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for i, text := range texts {
		must(must(w.Create(fmt.Sprint(i, ".txt"))).Write([]byte(text)))
	}
	must(0, w.Close())
	return buf.String()
}

func TestEveryFormGivesTheSameBodies(t *testing.T) {
	want := []Body{
		{Key{Gemeinde, "031900000000"}, "03190000", "Großmünden, Stadt", "Kreisfreie Stadt", "NI", "01234", 120500, newYearsEve},
		{Key{Kreis, "03390"}, "03390", "Aueland", "Landkreis", "NI", "", 5007, newYearsEve},
		{Key{Verband, "033905401"}, "", "Mühlstedt", "Samtgemeinde", "NI", "", 5000, newYearsEve},
		{Key{Gemeinde, "033905401001"}, "03390001", "Mühlstedt", "Kreisangehörige Gemeinde", "NI", "21999", 4100, newYearsEve},
		{Key{Gemeinde, "033905401002"}, "03390002", "Erlau", "Kreisangehörige Gemeinde", "NI", "21998", 900, newYearsEve},
	}
	forms := map[string]func(string) string{
		"plain":  func(s string) string { return s },
		"bom":    func(s string) string { return "\ufeff" + s },
		"crlf":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"latin1": func(s string) string { return must(charmap.Windows1252.NewEncoder().String(s)) },
		"utf16": func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		},
		"gzip": gzipped,
		"zip":  func(s string) string { return zipped("Hinweise zur Liste", s) },
	}
	lists := map[string]struct {
		text string
		date time.Time
	}{
		"gv100":       {gvText, newYearsEve.AddDate(1, 0, 0)}, // the file's own date wins
		"csv":         {csvText, newYearsEve},
		"spreadsheet": {spreadsheetText, time.Time{}},
	}
	for listName, list := range lists {
		for formName, form := range forms {
			got, err := Parse([]byte(form(list.text)), Options{Date: list.date})
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%s as %s: got %v, %v", listName, formName, got, err)
			}
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"name;ars\nErlau;3,39054E+10\n":                       `line 2: "3,39054E+10" is no Regionalschlüssel`,
		"name;ars\nErlau;993905401002\n":                      "begin with 01 to 16",
		"name;ars;einwohner\nErlau;033905401002;12,5\n":       `population "12,5"`,
		"name;ars;stand\nErlau;033905401002;01/02/2024\n":     "is no date",
		"name;ars\nErlau;033905401002\nBirkau;033905401002\n": "listed twice",
		"ebene;name;ars\nortsteil;Erlau;033905401002\n":       "unknown level",
		"name;ars\n":            "holds no municipality",
		gvText[:len(gvText)-80]: "line 9: no population",
		gzipped(gvText)[:60]:    "unpack",
	} {
		if _, err := Parse([]byte(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, text := range []string{"", "<html>", "a,b\n1,2\n", zipped("notes")} {
		if _, err := Parse([]byte(text), Options{}); !errors.Is(err, ErrFormat) {
			t.Errorf("%q: got %v, want ErrFormat", text, err)
		}
	}
}
