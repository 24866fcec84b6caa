package pdf

import (
	"bytes"
	"errors"
	"fmt"

	"beleg/internal/paper/bounded"
)

// The reasons why Open refuses a file. Test for them with errors.Is.
var (
	ErrEmpty          = errors.New("the file is empty")
	ErrNotPDF         = errors.New("the file is not a PDF")
	ErrDamaged        = errors.New("the PDF is damaged")
	ErrPasswordNeeded = errors.New("the PDF needs a password")
	ErrWrongPassword  = errors.New("the password does not open the PDF")
	// ErrUnsupported is a sound file that the chosen engine cannot read.
	ErrUnsupported = errors.New("the PDF is not supported")
)

// headerReach is how far into a file viewers look for "%PDF-".
const headerReach = 1024

func hasHeader(data []byte) bool {
	return bytes.Contains(data[:min(len(data), headerReach+len("%PDF-"))], []byte("%PDF-"))
}

// inspect refuses what no engine need be started for.
func inspect(data []byte) error {
	if len(data) == 0 {
		return ErrEmpty
	}
	if err := bounded.Check(int64(len(data)), MaxMiB); err != nil {
		return fmt.Errorf("%w: %w", ErrUnsupported, err)
	}
	if !hasHeader(data) {
		if kind := sniff(data[:min(len(data), headerReach)]); kind != "" {
			return fmt.Errorf("%w but %s", ErrNotPDF, kind)
		}
		return ErrNotPDF
	}
	// PDFium would salvage the first pages of a broken-off download, and the rest would be
	// missing without a word.
	end := bytes.LastIndex(data, []byte("startxref"))
	end += 1 + bytes.LastIndex(data[end+1:], []byte("trailer"))
	if end < 0 || bytes.Contains(data[end:], []byte(" 0 obj")) {
		return fmt.Errorf("%w: it is truncated after %d bytes; download it again", ErrDamaged, len(data))
	}
	return nil
}

// sniff names what is commonly saved under a PDF's name.
func sniff(head []byte) string {
	lower := bytes.ToLower(head)
	for _, tag := range []string{"<!doctype html", "<html", "<head", "<body"} {
		if bytes.Contains(lower, []byte(tag)) {
			return "an HTML page, perhaps the error or login page of a download"
		}
	}
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		return "a ZIP archive or an office document"
	}
	return ""
}
