package export

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/klauspost/compress/flate"
)

// columnWidths are in characters, for the columns that the default would cut or show as "###".
var columnWidths = map[string]int{"unit_name": 30, "label": 50, "concept": 30, "printed": 18, "amount": 18, "body": 25}

// sheet is a worksheet on its way into the archive.
type sheet struct {
	table        string
	number, rows int
	file         *os.File
	buffer       *bufio.Writer
	deflate      *flate.Writer
	size         uint64
	checksum     uint32
}

func newSheet(table string, number int, header []string) (*sheet, error) {
	file, err := os.CreateTemp("", "beleg-sheet-*")
	if err != nil {
		return nil, spoolFailure(err)
	}
	// Where an open file can lose its name, not even a crash leaves it behind. Elsewhere remove tries again.
	_ = os.Remove(file.Name())
	s := &sheet{table: table, number: number, file: file, buffer: bufio.NewWriterSize(file, flushSize)}
	if s.deflate, err = flate.NewWriter(s.buffer, flate.BestSpeed); err == nil {
		err = s.write(sheetStart(header))
	}
	if err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func spoolFailure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keep a sheet in the folder for temporary files: %w", err)
}

func sheetStart(header []string) []byte {
	b := []byte(xml.Header + `<worksheet xmlns="` + sheetSchema + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>`)
	for i, name := range header {
		if width, ok := columnWidths[name]; ok {
			b = fmt.Appendf(b, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
		}
	}
	return append(b, `</cols><sheetData>`...)
}

func (s *sheet) name() string {
	if s.number == 1 {
		return s.table
	}
	return fmt.Sprintf("%s %d", s.table, s.number)
}

func (s *sheet) add(row []byte) error {
	s.rows++
	return s.write(row)
}

func (s *sheet) write(b []byte) error {
	s.size, s.checksum = s.size+uint64(len(b)), crc32.Update(s.checksum, crc32.IEEETable, b)
	_, err := s.deflate.Write(b)
	return spoolFailure(err)
}

// finish ends the sheet and lets go of its buffers.
func (s *sheet) finish() error {
	if err := s.write([]byte(`</sheetData></worksheet>`)); err != nil {
		return err
	}
	err := s.deflate.Close()
	if err == nil {
		err = s.buffer.Flush()
	}
	s.deflate, s.buffer = nil, nil
	return spoolFailure(err)
}

func (s *sheet) copyTo(archive *zip.Writer, path string) error {
	length, err := s.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return spoolFailure(err)
	}
	// CreateRaw fills in none of a header.
	const deflateVersion, firstDay = 20, 1<<5 | 1
	to, err := archive.CreateRaw(&zip.FileHeader{
		Name: path, Method: zip.Deflate, CreatorVersion: deflateVersion, ReaderVersion: deflateVersion,
		ModifiedDate: firstDay, // CreateRaw ignores Modified
		CRC32:        s.checksum, CompressedSize64: uint64(length), UncompressedSize64: s.size,
	})
	if err == nil {
		_, err = io.Copy(to, io.NewSectionReader(s.file, 0, length))
	}
	return err
}

// remove ignores errors: the file's content is either copied or not wanted.
func (s *sheet) remove() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
