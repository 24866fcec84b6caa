package invoice

import (
	"regexp"
	"testing"
)

func TestPhrasesMatchAsTheirPatternDoes(t *testing.T) {
	const pattern = `skonto|\b(?:net|ht)\b|^(?:\d+ )*(?:vat|tva)(?: due)?$|(?:end|gesamt)?betrag|^x?$|(?:zu )+zahlen`
	whole, parted := regexp.MustCompile(pattern), phrasesOf(pattern)
	for _, label := range []string{"", "mit skonto", "total ht", "netto", "20 vat", "vat due", "vat paid", "betrag", "endbetrag", "zu zahlen", "zahlen"} {
		if got := parted.MatchString(label); got != whole.MatchString(label) {
			t.Errorf("%q gives %v", label, got)
		}
	}
}
