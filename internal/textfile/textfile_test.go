package textfile

import "testing"

func TestDigits(t *testing.T) {
	for in, want := range map[string]string{"0123": "0123", "5.315.000,00": "5315000", "5,3E+06": "", "1.5": ""} {
		if got, ok := Digits(in); got != want || ok != (want != "") {
			t.Errorf("Digits(%q) = %q, %v", in, got, ok)
		}
	}
}
