package export

import (
	"io"
	"strconv"
	"strings"

	"beleg/internal/amount"
)

// Format is a way to write a table.
type Format string

// The formats.
const (
	CSV  Format = "csv"  // RFC 4180, with a header
	JSON Format = "json" // an array of objects, one on each line
)

// flushSize is how much a Writer gathers before it writes.
const flushSize = 64 << 10

// Writer writes the values table row by row.
type Writer struct {
	out     io.Writer
	columns Columns
	json    bool
	// leads has for each column what stands before its field.
	leads       []string
	field, rows int
	buf         []byte
}

// NewWriter starts a table. It is complete after Close.
func NewWriter(out io.Writer, format Format, columns Columns) *Writer {
	w := &Writer{out: out, columns: columns, json: format == JSON, buf: make([]byte, 0, 2*flushSize)}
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
	} else {
		w.buf = append(w.buf, strings.Join(names, ",")+"\r\n"...)
	}
	return w
}

// Write adds a row.
func (w *Writer) Write(r *Row) error {
	if w.json && w.rows > 0 {
		w.buf = append(w.buf, ',')
	}
	w.field = 0
	w.rows++
	w.fill(r)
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

func (w *Writer) flush() error {
	_, err := w.out.Write(w.buf)
	w.buf = w.buf[:0]
	return err
}

func (w *Writer) next() {
	if w.json {
		w.buf = append(w.buf, w.leads[w.field]...)
	} else if w.field > 0 {
		w.buf = append(w.buf, ',')
	}
	w.field++
}

// number writes a page or a year, for which zero means none.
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
	w.exact(s)
}

// Rows is the number of rows written so far.
func (w *Writer) Rows() int { return w.rows }
