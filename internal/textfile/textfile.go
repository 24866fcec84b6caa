// Package textfile reads text and CSV as people and spreadsheets save them.
package textfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Separators are the characters that may part the cells of a CSV file.
const Separators = ",;\t|"

// Decode turns UTF-8, UTF-16 or Windows-1252 into composed UTF-8 whose lines
// end in "\n", without byte order marks and DOS end-of-file marks.
func Decode(data []byte) (string, error) {
	var err error
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		data, err = utf.UTF16(utf.LittleEndian, utf.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0:
		data, err = utf.UTF16(utf.BigEndian, utf.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	if err != nil {
		return "", fmt.Errorf("decode text: %w", err)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "").Replace(norm.NFC.String(string(data))), nil
}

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
