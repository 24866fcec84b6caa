// Package sourcelist reads a CSV list of sources, however it was saved.
package sourcelist

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"beleg/internal/ext/fetch"
	"beleg/internal/paper/textfile"
)

// Entry is one source. All but Line and URL may be empty.
type Entry struct {
	Line int
	// URL is normalised as by [fetch.ParseURL].
	URL string
	// Municipality is a name, and AGS an official key of 5, 8, 9 or 12 digits.
	Municipality, AGS string
	// Edition is the text as written: "2026", "1. Nachtrag 2025".
	Edition string
}

type row = textfile.Row

// Parse returns the entries in the list's order, without exact repeats. The
// error names every line at fault; the sound entries are returned with it.
func Parse(data []byte) ([]Entry, error) {
	text, err := textfile.DecodeCSV(data)
	if err != nil {
		return nil, err
	}
	rows, cols, err := layout(text)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	var faults []error
	seen := map[Entry]bool{}
	for _, r := range rows {
		if cols.skips(r) {
			continue
		}
		e, err := cols.entry(r)
		if err != nil {
			faults = append(faults, fmt.Errorf("line %d: %w", r.Line, err))
		} else if !seen[e] {
			seen[e], e.Line = true, r.Line
			entries = append(entries, e)
		}
	}
	if len(entries)+len(faults) == 0 {
		return nil, errors.New("the list has a header but no source")
	}
	return entries, errors.Join(faults...)
}

func (c columns) entry(r row) (Entry, error) {
	raw := c.cell(r, urlColumn)
	switch {
	case raw == "":
		return Entry{}, errors.New("the URL is missing")
	case strings.Contains(raw, "\n"):
		return Entry{}, errors.New("the URL runs over several lines: close its quotes, and give each URL a row")
	case r.Fault != nil:
		return Entry{}, r.Fault
	case c.width > 0 && len(r.Cells) > c.width && strings.Join(r.Cells[c.width:], "") != "":
		return Entry{}, errors.New("the row has more cells than the header: put quotes around a cell that holds the separator")
	}
	u, err := fetch.ParseURL(raw)
	if err != nil {
		return Entry{}, err
	}
	e := Entry{URL: u.String(), Municipality: c.text(r, nameColumn), Edition: c.text(r, editionColumn)}
	if year, ok := textfile.Digits(e.Edition); ok {
		e.Edition = year
	} else if spoiltCell.MatchString(e.Edition) {
		return Entry{}, fmt.Errorf("%q is no edition or year: format the column as text before saving", e.Edition)
	}
	key := c.text(r, keyColumn)
	if _, numeric := keyOf(e.Municipality); key == "" && numeric {
		key, e.Municipality = e.Municipality, ""
	}
	var ok bool
	if e.AGS, ok = keyOf(key); !ok && key != "" {
		return Entry{}, fmt.Errorf("%q is no AGS or Regionalschlüssel: expected 5, 8, 9 or 12 digits; format the column as text before saving", key)
	}
	return e, nil
}

// spoiltCell is what a spreadsheet makes of a year: 2,03E+03, or an error such as #WERT!.
var spoiltCell = regexp.MustCompile(`^(\d[.,]?\d*[Ee]\+\d+|#[A-Z/0]+[!?]?)$`)

// keyOf puts back the leading zero that a spreadsheet drops.
func keyOf(cell string) (string, bool) {
	key, _ := textfile.Digits(strings.ReplaceAll(strings.Trim(cell, `='"`), " ", ""))
	switch len(key) {
	case 4, 7, 11:
		return "0" + key, true
	case 5, 8, 9, 12:
		return key, true
	}
	return "", false
}
