package font

import (
	"errors"
	"strings"
	"testing"

	"beleg/internal/paper/pdf/object"
	"beleg/internal/testkit/pdftest"
)

func TestCharOfName(t *testing.T) {
	for name, want := range map[string]rune{
		"germandbls": 'ß', "seven.lf": '7', "uni20AC": '€', "u1D7CE": '𝟎', "f_f_i": 'ﬃ',
		"g17": 0, "C49": 0, "G31": 0, "1": 0, ".notdef": 0, "uniD800": 0, "uni20ac": 0, "uface": 0,
	} {
		if got := charOfName(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestStandardWidth(t *testing.T) {
	for name, want := range map[string]float64{
		"Helvetica-Oblique": 0.222, "Arial-BoldMT": 0.278, "TimesNewRomanPS-BoldItalicMT": 0.278,
		"CourierNew,Bold": 0.6, "ArialNarrow": 0, "Helvetica-Condensed": 0,
	} {
		if got := StandardWidth(name, 'i'); got != want {
			t.Errorf("i in %s is %v wide, want %v", name, got, want)
		}
	}
}

func load(t *testing.T, dict string, program string) (*Font, error) {
	t.Helper()
	f := pdftest.New()
	f.Add(pdftest.Stream("/Subtype/Type1C", program))
	f.Add(dict)
	file, err := object.Open(f.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	r := &object.Reader{File: file}
	return Load(r, r.Resolve(object.Object{Kind: object.Ref, Num: 4})), r.Err
}

func TestEmbeddedEncodings(t *testing.T) {
	for _, c := range []struct{ subtype, key, program, want string }{
		{"Type1", "FontFile", type1Program, "1€ä\x00"},
		{"Type1", "FontFile3", compactProgram, "1€ä\x00"},
		{"Type1", "FontFile", "/Encoding StandardEncoding def", "\x00\x00\x001"},
		{"Type1", "FontFile3", compactProgram[:40], "\x00\x00\x00\x00"},
		// The codes of a TrueType subset may be anything, so code 49 is no digit.
		{"TrueType", "FontFile2", "", "\x00\x00\x00\x00"},
	} {
		f, err := load(t, "<</Subtype/"+c.subtype+"/Widths[]/FontDescriptor<</Flags 4/"+c.key+" 3 0 R>>>>", c.program)
		if err != nil {
			t.Fatal(err)
		}
		if got := string([]rune{f.Simple[1].Char, f.Simple[2].Char, f.Simple[9].Char, f.Simple['1'].Char}); got != c.want {
			t.Errorf("%s %.20q gives %q, want %q", c.key, c.program, got, c.want)
		}
	}
}

func TestFontsThatAreNotUnderstood(t *testing.T) {
	for dict, says := range map[string]string{
		"<</Subtype/TrueType/BaseFont/Calibri>>":    "without widths",
		"<</Subtype/Type0/Encoding/Identity-V>>":    "Identity-V",
		"<</Subtype/Type0/Encoding 3 0 R>>":         "vertical",
		"<</Subtype/Type0/Encoding/Identity-H>>":    "without its glyphs",
		"<</Subtype/Type0/Encoding/UniJIS-UCS2-H>>": "UniJIS",
	} {
		if _, err := load(t, dict, "/WMode 1 def"); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", dict, err)
		}
	}
}

func TestCMapText(t *testing.T) {
	m, err := ParseCMap([]byte("9 beginbfrange <0000> <00FF> <0000> <0100> <0101> <00660069> endbfrange " +
		"beginbfchar <31> <20AC> <0200> <D835DFCE> endbfchar"))
	if err != nil {
		t.Fatal(err)
	}
	for code, want := range map[uint32]string{0x30: "0", 0x31: "€", 0x32: "2", 0x101: "\x00fj", 0x200: "𝟎", 0x102: "\x00"} {
		if char, letters := m.Text(code); string(char)+letters != want {
			t.Errorf("code %#x is %q, %q; want %q", code, char, letters, want)
		}
	}
}

func TestBadCMaps(t *testing.T) {
	for text, want := range map[string]error{
		"beginbfchar <01>":                                      errCMap,
		"beginbfchar <0102030405> <31> endbfchar":               errCMap,
		"beginbfrange <01> <01> [<31> <32>] endbfrange":         errCMap,
		"begincidchar <01> -1 endcidchar":                       errCMap,
		"beginbfchar " + strings.Repeat("<01><31>", maxSpans+1): object.ErrLimit,
	} {
		if _, err := ParseCMap([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.50q: %v", text, err)
		}
	}
}

func TestWidthsThatProveNoEncoding(t *testing.T) {
	for name, entries := range map[string]string{
		"numbered from 1":  "/FirstChar 1/Widths[" + strings.Repeat("500 0 ", 30) + "]",
		"numbered from 33": "/FirstChar 33/Widths[" + strings.Repeat("500 ", 30) + "]",
		"uneven digits":    "/FirstChar 46/Widths[278 0 556 333 556]",
	} {
		f, err := load(t, "<</Subtype/TrueType"+entries+"/FontDescriptor<</Flags 4/FontFile2 3 0 R>>>>", "")
		if err != nil || f.Simple['1'].Char != 0 {
			t.Errorf("%s: code 49 is %q, %v", name, f.Simple['1'].Char, err)
		}
	}
}

func TestBoldNames(t *testing.T) {
	none := func() []byte { return nil }
	for name, want := range map[string]bool{
		"ABCDEF+Arial-BoldMT": true, "Arial,Bold": true, "Myriad-Semibold": true, "NimbusRomNo9L-Medi": true,
		"BOLDAA+Arial": false, "Roboto-Medium": false, "Calibri": false, "F1": false,
	} {
		if Bold(name, 0, none) != want || !Bold(name, forceBold, none) {
			t.Errorf("%s: want bold to be %v", name, want)
		}
	}
}
