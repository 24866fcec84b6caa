package textfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Row is a row of a CSV file, with the number of the line that it starts on.
type Row struct {
	Line  int
	Cells []string
	// Fault is set if the row has swallowed others. That counts only once the separator is known to be right.
	Fault error
}

var errOpenQuote = errors.New(`a quote is never closed, and takes in the lines below: close it, or write "" for one that belongs to the text`)

// quoteFault tells a cell with line breaks from a stray quote, which only the lenient reader accepts.
func quoteFault(raw string, separator rune, cells []string) error {
	if !slices.ContainsFunc(cells, func(c string) bool { return strings.Contains(c, "\n") }) {
		return nil
	}
	strict := NewCSVReader(raw, separator)
	strict.LazyQuotes = false
	if _, err := strict.Read(); errors.Is(err, csv.ErrQuote) {
		return errOpenQuote
	}
	return nil
}

// DecodeCSV is [Decode] that refuses a workbook.
func DecodeCSV(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("this is a spreadsheet or archive, not CSV: save the list as CSV")
	}
	return Decode(data)
}

// Rows splits CSV into trimmed cells, and leaves out empty rows, comments and Markdown's fences.
func Rows(text string, separator rune) ([]Row, error) {
	var rows []Row
	for r := NewCSVReader(text, separator); ; {
		start := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, fmt.Errorf("read CSV: %w", err)
		}
		line, _ := r.FieldPos(0)
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if slices.ContainsFunc(cells, func(c string) bool { return c != "" }) && !strings.HasPrefix(cells[0], "# ") && !strings.HasPrefix(cells[0], "```") {
			rows = append(rows, Row{line, cells, quoteFault(text[start:r.InputOffset()], separator, cells)})
		}
	}
}

// Table is a CSV file with a header. Each row has as many cells as the header.
type Table struct {
	Header []string
	Rows   []Row
	at     map[string]int
}

// Titles gives, for each column that a reader knows, the compact titles that it may have, the best first.
type Titles map[string]string

// ReadTable finds the separator and the header, which may stand below a title.
func ReadTable(data []byte, titles Titles, required ...string) (*Table, error) {
	text, err := DecodeCSV(data)
	if err != nil {
		return nil, err
	}
	best := &Table{}
	for _, separator := range Separators {
		rows, err := Rows(text, separator)
		if err != nil {
			return nil, err
		}
		for i, row := range rows[:min(len(rows), headerRows)] {
			if at := titles.find(row.Cells); len(at) > len(best.at) || len(at) == len(best.at) && len(at) > 0 && len(row.Cells) > len(best.Header) && row.Line == 1 {
				best = &Table{row.Cells, rows[i+1:], at}
			}
		}
	}
	for _, name := range required {
		if !best.Has(name) {
			return nil, fmt.Errorf("no column is named %s: the header needs %s", name, strings.Join(required, " and "))
		}
	}
	for i, title := range best.Header {
		for _, at := range best.at {
			if i > at && Compact(title) == Compact(best.Header[at]) {
				return nil, fmt.Errorf("two columns are named %q: rename or remove one", title)
			}
		}
	}
	return best, best.square()
}

// headerRows is how far down a header is looked for.
const headerRows = 20

func (t Titles) find(header []string) map[string]int {
	at := map[string]int{}
	for name, forms := range t {
		for form := range strings.FieldsSeq(forms) {
			i := slices.IndexFunc(header, func(cell string) bool {
				cell, _, _ = strings.Cut(cell, "(")
				return Compact(cell) == form
			})
			if i >= 0 {
				at[name] = i
				break
			}
		}
	}
	return at
}

// square fills up short rows, drops repeats of the header and refuses rows that are too long.
func (t *Table) square() error {
	t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return slices.Equal(r.Cells, t.Header) })
	width := len(t.Header)
	for i, r := range t.Rows {
		if r.Fault != nil {
			return fmt.Errorf("line %d: %w", r.Line, r.Fault)
		}
		if len(r.Cells) > width && strings.Join(r.Cells[width:], "") != "" {
			return fmt.Errorf("line %d has more cells than the header: put quotes around a cell that holds the separator", r.Line)
		}
		t.Rows[i].Cells = append(r.Cells, make([]string, width)...)[:width]
	}
	return nil
}

// Has reports whether the file has a column.
func (t *Table) Has(column string) bool {
	_, ok := t.at[column]
	return ok
}

// Cell gives a cell's text on one line, without the marks that keep a spreadsheet from evaluating it.
// It is empty if the column is missing.
func (t *Table) Cell(r Row, column string) string {
	if !t.Has(column) {
		return ""
	}
	text := strings.Join(strings.Fields(r.Cells[t.at[column]]), " ")
	if inner, ok := strings.CutPrefix(text, `="`); ok && strings.HasSuffix(inner, `"`) {
		text = strings.TrimSuffix(inner, `"`)
	}
	switch strings.ToLower(text) {
	case "-", "–", "n/a", "na", "null", "k.a.":
		return ""
	}
	return strings.TrimPrefix(text, "'")
}
