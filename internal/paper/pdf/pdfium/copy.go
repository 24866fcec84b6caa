package pdfium

import (
	"context"
	"errors"

	"github.com/klippa-app/go-pdfium/requests"
)

// PlainCopy writes the document as PDFium understands it: decrypted, and with a sound cross-reference table.
func (d *Document) PlainCopy() (plain []byte, err error) {
	// The file is loaded once more, since only go-pdfium's own handles can be saved, and its streams are copied.
	err = d.with(context.Background(), readingRoom+2*len(d.data), func(s *session) error {
		opened, err := s.instance.OpenDocument(&requests.OpenDocument{File: &d.data, Password: &d.password})
		if err != nil {
			s.err = err
			return err
		}
		saved, err := s.instance.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{Document: opened.Document, Flags: requests.SaveFlagRemoveSecurity})
		if err == nil {
			plain = *saved.FileBytes
		}
		_, closing := s.instance.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: opened.Document})
		s.err = errors.Join(err, closing)
		return s.err
	})
	return plain, err
}
