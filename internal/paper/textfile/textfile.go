// Package textfile reads CSV and TOML as people and spreadsheets save them.
package textfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/unicode/norm"
)

// Decode reads UTF-8, UTF-16 with a byte order mark, or Windows-1252. The text has composed letters, "\n" between
// its lines, and no byte order mark, no end-of-file mark of DOS and no NUL, with which fixed-width exports pad.
func Decode(data []byte) (string, error) {
	// DetermineEncoding looks at 1,024 bytes less their last letter, so start them at the first byte that tells.
	sample := bytes.TrimLeftFunc(data, func(r rune) bool { return r <= unicode.MaxASCII })
	encoding, _, _ := charset.DetermineEncoding(slices.Concat(sample, []byte("\n")), "")
	data, err := encoding.NewDecoder().Bytes(data)
	if err != nil {
		return "", fmt.Errorf("decode text: %w", err)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "", "\x00", "").Replace(norm.NFC.String(string(data))), nil
}

// Separators are the characters that may part the cells of a CSV file.
const Separators = ",;\t|"

// NewCSVReader returns a reader that tolerates ragged rows, stray quotes and
// spaces after the separator.
func NewCSVReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = separator, -1, true
	r.TrimLeadingSpace = separator != '\t'
	return r
}

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss")

// Compact folds s to its lower-case letters and digits, so that
// "Gemeinde-Schlüssel" and "GEMEINDESCHLUESSEL" compare equal.
func Compact(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFD.String(umlauts.Replace(strings.ToLower(norm.NFC.String(s)))))
}

// Digits returns the digits of a whole number with its leading zeros. It admits
// thousands separators and the ",00" that a spreadsheet appends.
func Digits(s string) (string, bool) {
	m := wholeNumber().FindStringSubmatch(s)
	if m == nil {
		return "", false
	}
	return Compact(m[1]), true
}

var wholeNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d+|\d{1,3}(?:[.,' ’]\d{3})+)(?:[.,]0{1,2})?$`)
})
