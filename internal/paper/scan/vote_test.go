package scan

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/paper/page"
)

func TestTidyMendsFormAndNoDigit(t *testing.T) {
	for read, want := range map[string]string{
		"7,597.301,37": "7.597.301,37", "913.125. 580,06°": "913.125.580,06", "111.100.01": "111.100.01", "1.234,567": "1.234,567",
		"- 252.736": "-252.736", "1105 224,72": "1 105 224,72", "-7 524711": "-7 524 711", "2016 2017": "2016 2017",
		"33,": "33.", "152.880?": "152.880", "ElO": "E10", "Ansaiz inEUR": "Ansatz in EUR", "Ansätze": "Ansätze",
	} {
		if got := new(Piece).tidy(read); got != want {
			t.Errorf("%q became %q, want %q", read, got, want)
		}
	}
	if got := (&Piece{DashFirst: true}).tidy("40.412,52"); got != "-40.412,52" {
		t.Errorf("a minus in the ink gave %q", got)
	}
}

func TestReadingsDecideByAgreeing(t *testing.T) {
	for _, c := range []struct {
		readings string
		shapes   []Shape
		want     string
	}{
		{readings: "1.800", want: "1.800 [false] ocr"},
		{readings: "1.800|1.800", want: "1.800 [true] ocr"},
		{readings: "1.800|1.300|1.300|1.300", want: "1.300 [true] second_look"},
		{readings: "1.800|1.300|1.800|1.300", want: "1.800 [false] ocr"},
		{readings: "4946|4 946", want: "4946 [true] ocr"},
		{readings: "2018|2013|2018|2013", want: "\ufffd\ufffd\ufffd\ufffd [false] ocr"},
		{readings: "Produkt 41|Produkt 11", want: "Produkt \ufffd\ufffd [true false] ocr"},
		{readings: "42|12|42|12", shapes: []Shape{one, anyShape}, want: "12 [true] second_look"},
		{readings: "3|3", shapes: []Shape{anyShape, one}, want: "\ufffd [false] ocr"},
		{readings: "1.800|1.800|model 1.300", want: "1.300 [false] sonnet"},
		{readings: "2018|2013|model 2015", want: "\ufffd\ufffd\ufffd\ufffd [false] sonnet"},
		{readings: "2018|2013|model 2018", want: "2018 [true] sonnet"},
	} {
		piece := Piece{Shapes: c.shapes}
		for i, text := range strings.Split(c.readings, "|") {
			by := page.FromOCR + page.Source(min(i, 1))
			text, byModel := strings.CutPrefix(text, "model ")
			if byModel {
				by = page.FromSonnet
			}
			piece.Note(by, text)
		}
		words, confirmed, by := piece.verdict()
		if got := fmt.Sprint(strings.Join(words, " "), " ", confirmed, " ", by); got != c.want {
			t.Errorf("%s gave %q, want %q", c.readings, got, c.want)
		}
	}
}
