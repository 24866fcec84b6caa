package export

import (
	"fmt"
	"io"
)

// Format is a way to write a table.
type Format string

// The formats.
const (
	CSV      Format = "csv"       // RFC 4180, with a header
	CSVExcel Format = "csv-excel" // what a German Excel opens by double click
	JSON     Format = "json"      // an array of objects, one on each line
	XLSX     Format = "xlsx"      // a sheet for each statement
	Parquet  Format = "parquet"
	FDP      Format = "fdp" // a Fiscal Data Package in a ZIP
)

// Formats lists what [New] writes, the default first.
func Formats() []Format { return []Format{CSV, CSVExcel, JSON, XLSX, Parquet, FDP} }

var fileTypes = map[Format]struct {
	media, extension string
	binary           bool
}{
	CSV:      {"text/csv; charset=utf-8", ".csv", false},
	CSVExcel: {"text/csv; charset=utf-8", ".csv", false},
	JSON:     {"application/json", ".json", false},
	XLSX:     {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx", true},
	Parquet:  {"application/vnd.apache.parquet", ".parquet", true},
	FDP:      {"application/zip", ".zip", true},
}

// MediaType is the Content-Type of a download.
func (f Format) MediaType() string { return fileTypes[f].media }

// Extension is how a file's name ends, with the dot.
func (f Format) Extension() string { return fileTypes[f].extension }

// Binary reports whether the format is unfit for a terminal.
func (f Format) Binary() bool { return fileTypes[f].binary }

// Stream writes stored values without holding them in memory.
type Stream interface {
	// Write adds a row, which the caller may reuse.
	Write(*Row) error
	// Close completes the export and leaves the underlying writer open. After a failure it must not be called:
	// it would make a part look like the whole.
	Close() error
	// Discard frees what the stream holds and writes nothing. Defer it; after Close it does no harm.
	Discard()
}

// New starts an export in one of [Formats].
func New(out io.Writer, format Format) (Stream, error) {
	switch format {
	case CSV, CSVExcel, JSON:
		return NewWriter(out, format, StoredColumns), nil
	case XLSX:
		return newValuesWorkbook(out, sheetRows), nil
	case Parquet:
		return newParquet(out), nil
	case FDP:
		return newPackage(out)
	}
	return nil, fmt.Errorf("%q is no export format: give one of %v", format, Formats())
}
