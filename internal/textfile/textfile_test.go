package textfile

import "testing"

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8 with BOM":     "\ufeffKö\r\n",
		"decomposed":         "Ko\u0308\n",
		"Windows-1252":       "K\xf6\r\x1a",
		"UTF-16LE":           "\xff\xfeK\x00\xf6\x00\n\x00",
		"UTF-16BE, unmarked": "\x00K\x00\xf6\x00\n",
	} {
		if got, err := Decode([]byte(data)); got != "Kö\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDigits(t *testing.T) {
	for in, want := range map[string]string{"0123": "0123", "5.315.000,00": "5315000", "5,3E+06": "", "1.5": ""} {
		if got, ok := Digits(in); got != want || ok != (want != "") {
			t.Errorf("Digits(%q) = %q, %v", in, got, ok)
		}
	}
}
