package export

import (
	"io"
	"strconv"
	"strings"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// flushSize is how much a Writer gathers before it writes.
const flushSize = 64 << 10

// Writer writes the values table row by row, as CSV, CSVExcel or JSON.
type Writer struct {
	out         io.Writer
	columns     Columns
	json, excel bool
	// leads has for each column what stands before its field.
	leads       []string
	field, rows int
	buf         []byte
}

// NewWriter starts a table. It is complete after Close.
func NewWriter(out io.Writer, format Format, columns Columns) *Writer {
	w := &Writer{out: out, columns: columns, json: format == JSON, excel: format == CSVExcel}
	names := columns.Names()
	for _, name := range names {
		lead := ","
		if w.json {
			lead = `,"` + name + `":`
		}
		w.leads = append(w.leads, lead)
	}
	w.leads[0] = w.leads[0][1:]
	if w.json {
		w.leads[0] = "\n{" + w.leads[0]
		w.buf = append(w.buf, '[')
	} else if w.excel {
		// Only the byte order mark makes Excel read UTF-8.
		w.buf = append(w.buf, "\ufeff"+strings.Join(names, ";")+"\r\n"...)
	} else {
		w.buf = append(w.buf, strings.Join(names, ",")+"\r\n"...)
	}
	return w
}

// Write adds a row.
func (w *Writer) Write(r *Row) error {
	w.beginRow()
	fill(w, w.columns, r)
	return w.endRow()
}

func (w *Writer) beginRow() {
	if w.json && w.rows > 0 {
		w.buf = append(w.buf, ',')
	}
	w.field = 0
	w.rows++
}

func (w *Writer) endRow() error {
	if w.json {
		w.buf = append(w.buf, '}')
	} else {
		w.buf = append(w.buf, '\r', '\n')
	}
	if len(w.buf) < flushSize {
		return nil
	}
	return w.flush()
}

// Close ends the table. It leaves the underlying writer open.
func (w *Writer) Close() error {
	if w.json {
		w.buf = append(w.buf, "\n]\n"...)
	}
	return w.flush()
}

// Discard has nothing to free.
func (*Writer) Discard() {}

func (w *Writer) flush() error {
	_, err := w.out.Write(w.buf)
	w.buf = w.buf[:0]
	return err
}

func (w *Writer) next() {
	switch {
	case w.json:
		w.buf = append(w.buf, w.leads[w.field]...)
	case w.field == 0:
	case w.excel:
		w.buf = append(w.buf, ';')
	default:
		w.buf = append(w.buf, ',')
	}
	w.field++
}

func (w *Writer) number(n int) {
	w.next()
	if n != 0 {
		w.buf = strconv.AppendInt(w.buf, int64(n), 10)
	} else if w.json {
		w.buf = append(w.buf, "null"...)
	}
}

func (w *Writer) flag(b bool) {
	w.next()
	w.buf = strconv.AppendBool(w.buf, b)
}

// amount is a string in JSON, so that no reader turns it into a float.
func (w *Writer) amount(c amount.Cents) {
	w.next()
	if w.json {
		w.buf = append(c.Append(append(w.buf, '"')), '"')
	} else {
		w.buf = c.Append(w.buf)
		w.decimalComma()
	}
}

func (w *Writer) points(c page.Coord) {
	w.next()
	w.buf = appendPoints(w.buf, c)
	w.decimalComma()
}

// decimalComma makes German the number with two decimals that was just written.
func (w *Writer) decimalComma() {
	if w.excel {
		w.buf[len(w.buf)-len(".00")] = ','
	}
}

// word writes a name from one of our own closed lists, which needs no escaping.
func (w *Writer) word(s string) {
	w.next()
	if w.json {
		w.buf = appendJSON(w.buf, s)
	} else {
		w.buf = append(w.buf, s...)
	}
}

// exact writes a document's characters unchanged.
func (w *Writer) exact(s string) {
	if w.excel {
		w.code(s)
	} else {
		w.quoted(s)
	}
}

// code writes ="01.1" for Excel, which would otherwise drop the zero or see a date.
func (w *Writer) code(s string) {
	if w.excel && looksLikeNumber(s) {
		w.quoted(`="` + s + `"`)
	} else {
		w.text(s)
	}
}

func (w *Writer) quoted(s string) {
	w.next()
	if w.json {
		w.buf = appendJSON(w.buf, s)
	} else {
		w.buf = appendCSV(w.buf, s)
	}
}

// text writes a document's text so that no spreadsheet runs it.
func (w *Writer) text(s string) {
	if !w.json && looksLikeFormula(s) {
		s = "'" + s
	}
	w.quoted(s)
}
