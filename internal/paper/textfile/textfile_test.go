package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestDigits(t *testing.T) {
	for in, want := range map[string]string{"0123": "0123", "5.315.000,00": "5315000", "5,3E+06": "", "1.5": ""} {
		if got, ok := Digits(in); got != want || ok != (want != "") {
			t.Errorf("Digits(%q) = %q, %v", in, got, ok)
		}
	}
}

func TestDecode(t *testing.T) {
	saved := map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with BOM": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	ascii := strings.Repeat("Feuerwehr;12\n", 10_000)
	for name, e := range saved {
		for i, want := range []string{"", ascii, "„Straße“ – 5 €\n", ascii + "Bücherei\n", ascii + "ä", "a" + strings.Repeat("€ä", 1000)} {
			data, _ := e.NewEncoder().Bytes([]byte(want))
			if got, err := Decode(data); got != want || err != nil {
				t.Errorf("text %d in %s ends in %q, %v", i, name, got[max(len(got)-20, 0):], err)
			}
		}
	}
	for _, data := range []string{"ä\r\n", "a\u0308\r", "\xe4\n\x1a", "ä\x00\n"} {
		if got, err := Decode([]byte(data)); got != "ä\n" || err != nil {
			t.Errorf("%q gave %q, %v", data, got, err)
		}
	}
}
