package register

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"beleg/internal/paper/textfile"
)

// columnNames maps a header, folded and without separators, to its column.
var columnNames = map[string]string{
	"ebene": "level", "level": "level",
	"ars": "ars", "rs": "ars", "regionalschluessel": "ars", "amtlicherregionalschluessel": "ars",
	"name": "name", "gemeindename": "name", "bezeichnung": "name",
	"typ": "type", "type": "type", "typcode": "code", "textkennzeichen": "code",
	"einwohner": "population", "einwohnerzahl": "population", "bevoelkerung": "population", "population": "population",
	"plz": "postcode", "postleitzahl": "postcode", "postcode": "postcode",
	"stand": "date", "stichtag": "date", "datum": "date", "date": "date",
}

// maxTitleRows is how far down the header may stand.
const maxTitleRows = 30

var (
	datePattern = regexp.MustCompile(`\d{1,2}\.\d{1,2}\.\d{4}|\d{4}-\d\d-\d\d`)
	// titleDate needs its keyword: a title may also say when the file was exported.
	titleDate = regexp.MustCompile(`(?i)(?:stand|stichtag|(?:einwohner|bevölkerung) am)\W*(` + datePattern.String() + `)`)
)

// header says where the columns are.
type header struct {
	line      int
	separator rune
	columns   map[string]int
	date      time.Time
	// twice is a column that the header has more than once.
	twice string
}

func parseCSV(text string) ([]Body, error) {
	lines := strings.SplitAfterN(text, "\n", maxTitleRows+1)
	h, ok := findHeader(lines[:min(len(lines), maxTitleRows)])
	if !ok {
		return nil, ErrFormat
	}
	if h.twice != "" {
		return nil, fmt.Errorf("line %d: two columns give the %s: rename or remove one", h.line+1, h.twice)
	}
	// Empty lines stand in for those above, so that rows keep their numbers.
	rows, err := textfile.Rows(strings.Repeat("\n", h.line+1)+strings.Join(lines[h.line+1:], ""), h.separator)
	if err != nil {
		return nil, err
	}
	var entries []Body
	for _, r := range rows {
		b, ok, err := h.body(r.Cells)
		if err = cmp.Or(r.Fault, err); err != nil {
			return nil, fmt.Errorf("line %d: %w", r.Line, err)
		}
		if ok {
			entries = append(entries, b)
		}
	}
	return entries, nil
}

func findHeader(lines []string) (header, bool) {
	for i, line := range lines {
		for _, separator := range textfile.Separators {
			cells, err := textfile.NewCSVReader(line, separator).Read()
			if err != nil {
				continue
			}
			h := header{line: i, separator: separator, columns: map[string]int{}}
			for j, cell := range cells {
				cell, _, _ = strings.Cut(cell, "(")
				name := columnNames[strings.TrimSuffix(textfile.Compact(datePattern.ReplaceAllString(cell, "")), "am")]
				if at, ok := h.columns[name]; ok && name != "" && (name == "population" || textfile.Compact(cells[at]) == textfile.Compact(cells[j])) {
					h.twice = name
				}
				h.columns[name] = j
			}
			_, hasName := h.columns["name"]
			if _, hasKey := h.columns["ars"]; !hasKey || !hasName {
				continue
			}
			// A date in the population's own header is more exact than the title's.
			if j, ok := h.columns["population"]; ok {
				h.date, _ = parseDate(datePattern.FindString(cells[j]))
			}
			if m := titleDate.FindStringSubmatch(strings.Join(lines[:i], "")); m != nil && h.date.IsZero() {
				h.date, _ = parseDate(m[1])
			}
			return h, true
		}
	}
	return header{}, false
}

func (h header) cell(cells []string, column string) string {
	if i, ok := h.columns[column]; ok && i < len(cells) {
		return strings.Join(strings.Fields(cells[i]), " ")
	}
	return ""
}

// body reports false for a row that lists no body: a Land, a note, a repeated header.
func (h header) body(cells []string) (Body, bool, error) {
	name, key := h.cell(cells, "name"), strings.Trim(h.cell(cells, "ars"), `='"`)
	level := Level(textfile.Compact(h.cell(cells, "level")))
	isNote := !strings.ContainsAny(key, "0123456789") && keyDigits[level] == 0
	if isNote || name == "" && !isDigits(key) {
		return Body{}, false, nil
	}
	key, ok := textfile.Digits(key)
	if !ok {
		return Body{}, false, fmt.Errorf("%q is no Regionalschlüssel: format the column as text before saving", h.cell(cells, "ars"))
	}
	if level == "" {
		if level = levelOfKey(key); len(key) < kreisDigits-1 {
			return Body{}, false, nil
		}
	}
	b := Body{Name: name, Type: h.cell(cells, "type"), Date: h.date}
	if code, _ := textfile.Digits(h.cell(cells, "code")); typeNames[code] != "" {
		b.Type = typeNames[code]
	}
	switch level {
	case "land", "regierungsbezirk", "region":
		return Body{}, false, nil
	case "gemeindefrei": // kept until its residents have been added to the Kreis
		level, b.Type = Gemeinde, typeNames["65"]
	case Gemeinde, Verband, Kreis:
	default:
		return Body{}, false, fmt.Errorf("unknown level %q: expected gemeinde, verband or kreis", level)
	}
	b.Key = Key{level, restoreZero(key, keyDigits[level])}
	if postcode, ok := textfile.Digits(h.cell(cells, "postcode")); ok {
		b.Postcode = restoreZero(postcode, 5)
	}
	var err error
	if b.Population, err = parsePopulation(h.cell(cells, "population")); err != nil {
		return Body{}, false, err
	}
	if date := h.cell(cells, "date"); date != "" {
		if b.Date, err = parseDate(datePattern.FindString(date)); err != nil {
			return Body{}, false, fmt.Errorf("%q is no date: write 31.12.2024 or 2024-12-31", date)
		}
	}
	return b, true, validate(b)
}

func levelOfKey(key string) Level {
	switch {
	case len(key) <= kreisDigits:
		return Kreis
	case len(key) <= verbandDigits:
		return Verband
	}
	return Gemeinde
}

// restoreZero puts back the leading zero that a spreadsheet drops. No key begins with two.
func restoreZero(key string, digits int) string {
	if len(key) == digits-1 {
		return "0" + key
	}
	return key
}

func parsePopulation(s string) (int, error) {
	switch strings.ToLower(s) {
	case "", "-", "–", ".", "n/a", "na", "null", "k.a.":
		return 0, nil
	}
	digits, _ := textfile.Digits(s)
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0, fmt.Errorf("population %q is no whole number", s)
	}
	return n, nil
}

func parseDate(s string) (time.Time, error) {
	if strings.Contains(s, "-") {
		return time.Parse(time.DateOnly, s)
	}
	return time.Parse("2.1.2006", s)
}
