// Package invoicetest typesets business documents for tests.
package invoicetest

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
)

var (
	cellPattern   = regexp.MustCompile(`\S+(?: \S+)*`)
	amountPattern = regexp.MustCompile(`^(?:[A-Z]{3} )?[^\pL]*\d[.,](?:\d\d|-)[^\pL\d]*(?: [A-Z]{3})?$`)
)

// PDF sets plain text in a proportional font. Two spaces part cells, which keep their column; amounts keep their right edge.
// A cell between asterisks is a heading, and a line "---" begins a page. The same text gives the same bytes.
func PDF(text string) []byte {
	const margin, column, leading, size, headingSize = 36, 5.6, 14, 9, 16
	doc := fpdf.New("P", "pt", "A4", "")
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0))
	doc.SetModificationDate(time.Unix(0, 0))
	doc.SetFont("Helvetica", "", size)
	encode := doc.UnicodeTranslatorFromDescriptor("")
	for page := range strings.SplitSeq(text, "\n---\n") {
		doc.AddPage()
		for i, line := range strings.Split(page, "\n") {
			for _, at := range cellPattern.FindAllStringIndex(line, -1) {
				cell, x := line[at[0]:at[1]], margin+column*float64(utf8.RuneCountInString(line[:at[0]]))
				if doc.SetFontSize(size); strings.HasPrefix(cell, "*") && strings.HasSuffix(cell, "*") {
					doc.SetFontSize(headingSize)
					cell = strings.Trim(cell, "*")
				} else if amountPattern.MatchString(cell) {
					x += column*float64(utf8.RuneCountInString(cell)) - doc.GetStringWidth(encode(cell))
				}
				doc.Text(x, float64(margin+leading*(i+1)), encode(cell))
			}
		}
	}
	var out bytes.Buffer
	if err := doc.Output(&out); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// Stack joins the texts of several documents.
func Stack(texts ...string) string { return strings.Join(texts, "\n---\n") }

// Number is that of the nth [Invoice].
func Number(n int) string { return fmt.Sprintf("RE-%05d", n) }

// Invoice is the text of a one-page invoice over 119 times n+1 euros.
func Invoice(n int) string {
	return fmt.Sprintf(`Beispiel Bürobedarf GmbH, Am Markt 1, 12345 Musterhausen

*Rechnung*

Rechnungsnummer:    %s
Rechnungsdatum:     02.03.2026

Artikel                     Menge          Betrag
Papier A4                   1       %10d,00
Toner                       1       %10d,00

Summe netto                         %10d,00
Umsatzsteuer 19 %%                   %10d,00
Gesamtbetrag EUR                    %10d,00

IBAN DE02 1203 0000 0000 2020 51`, Number(n), 40*(n+1), 60*(n+1), 100*(n+1), 19*(n+1), 119*(n+1))
}
