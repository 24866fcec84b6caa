package sourcelist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/paper/textfile"
)

type column int

const (
	noColumn column = iota
	urlColumn
	nameColumn
	keyColumn
	editionColumn
)

func columnNamed(header string) column {
	header, _, _ = strings.Cut(header, "(")
	switch textfile.Compact(header) {
	case "url", "urls", "link", "source", "quelle", "adresse", "webadresse", "internetadresse", "webseite", "website":
		return urlColumn
	case "municipality", "municipalityags", "gemeinde", "gemeindename", "kommune", "stadt", "ort", "name", "body":
		return nameColumn
	case "ags", "ars", "rs", "schluessel", "gemeindeschluessel", "amtlichergemeindeschluessel", "regionalschluessel":
		return keyColumn
	case "edition", "ausgabe", "fassung", "jahr", "haushaltsjahr", "year":
		return editionColumn
	}
	return noColumn
}

// columns says where the cells are.
type columns struct {
	at map[column]int
	// width is the header's number of cells, and 0 without a header.
	width int
}

func isURL(cell string) bool {
	cell = strings.ToLower(cell)
	return strings.HasPrefix(cell, "http://") || strings.HasPrefix(cell, "https://") || strings.HasPrefix(cell, "www.")
}

// layout finds the separator and the columns, and returns the rows below the header.
func layout(text string) ([]row, columns, error) {
	var best []row
	var bestCols columns
	bestScore := 0
	// The first separator occurs in no text: it reads a list of bare URLs, which may hold commas.
	for _, separator := range "\x1f" + textfile.Separators {
		rows, err := textfile.Rows(text, separator)
		if err != nil {
			return nil, columns{}, err
		}
		below, cols, score := header(rows)
		if score == 0 {
			below, cols, score = headless(rows, separator)
		}
		if score > bestScore {
			best, bestCols, bestScore = below, cols, score
		}
	}
	if bestScore == 0 {
		return nil, columns{}, errors.New("no column named url and no cell that begins with http:// or https://")
	}
	if bestCols.width == 0 && len(bestCols.at) == 1 {
		for _, r := range best {
			if len(r.Cells) > 1 && strings.Join(r.Cells, "") != bestCols.cell(r, urlColumn) {
				return nil, columns{}, fmt.Errorf("line %d: the columns are unclear: add a header such as url,municipality,edition", r.Line)
			}
		}
	}
	return best, bestCols, nil
}

// header scores by the columns it names, and above any reading without a header.
func header(rows []row) ([]row, columns, int) {
	const headed = 100
	for i, r := range rows {
		cols := columns{map[column]int{}, len(r.Cells)}
		for j, cell := range slices.Backward(r.Cells) {
			cols.at[columnNamed(cell)] = j
		}
		delete(cols.at, noColumn)
		if _, ok := cols.at[urlColumn]; ok && !slices.ContainsFunc(r.Cells, isURL) {
			return rows[i+1:], cols, headed*len(cols.at) + min(len(r.Cells), headed-1)
		}
	}
	return nil, columns{}, 0
}

// headless tells the columns by their content, from the first row with a URL on.
func headless(rows []row, separator rune) ([]row, columns, int) {
	first := slices.IndexFunc(rows, func(r row) bool { return slices.ContainsFunc(r.Cells, isURL) })
	if first < 0 {
		return nil, columns{}, 0
	}
	rows = rows[first:]
	cols := columns{at: map[column]int{urlColumn: slices.IndexFunc(rows[0].Cells, isURL)}}
	unclear := false
	for _, r := range rows {
		for j, cell := range r.Cells {
			if cell == "" || j == cols.at[urlColumn] {
				continue
			}
			c := columnHolding(cell)
			at, known := cols.at[c]
			unclear = unclear || c == noColumn || known && at != j
			cols.at[c] = j
		}
	}
	if unclear {
		cols.at = map[column]int{urlColumn: cols.at[urlColumn]}
		// Other separators also occur inside URLs, so the rows may be bare URLs after all.
		bare := !slices.ContainsFunc(rows, func(r row) bool {
			return len(r.Cells) > 1 && columnHolding(r.Cells[len(r.Cells)-1]) != noColumn
		})
		if bare && separator != '\t' {
			return nil, columns{}, 0
		}
	}
	return rows, cols, len(cols.at) + min(len(rows[0].Cells), 10)
}

func columnHolding(cell string) column {
	_, isKey := keyOf(cell)
	switch {
	case isKey && (len(cell) != 4 || !strings.HasPrefix(cell, "20")):
		return keyColumn
	case strings.ContainsAny(cell, "=&") || strings.Contains(cell, ".pdf") || strings.Contains(cell, ".htm"):
		return noColumn // the rest of a URL that was cut
	case strings.Contains(cell, "20"), strings.Contains(cell, "19"):
		return editionColumn
	case !strings.ContainsFunc(cell, unicode.IsLetter):
		return noColumn
	}
	return nameColumn
}

func (c columns) cell(r row, col column) string {
	if i, ok := c.at[col]; ok && i < len(r.Cells) {
		return r.Cells[i]
	}
	return ""
}

func (c columns) text(r row, col column) string {
	text := strings.Join(strings.Fields(c.cell(r, col)), " ")
	switch strings.ToLower(text) {
	case "-", "–", "n/a", "na", "null", "k.a.":
		return ""
	}
	return text
}

// skips reports a repeated header.
func (c columns) skips(r row) bool { return columnNamed(c.cell(r, urlColumn)) == urlColumn }
