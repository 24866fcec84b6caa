package pdf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"beleg/internal/paper/pdf/native"
)

// Attachment is a file embedded in a PDF.
type Attachment struct {
	Name    string
	Content []byte
}

// AttachedPDF is a PDF within a PDF, such as a part of a portfolio.
type AttachedPDF struct {
	// Name is text from the document, and no safe path.
	Name    string
	Content []byte
	// Fault says why it could not be unpacked. Content is then empty.
	Fault string
}

func (d *Document) attachments() ([]native.Attachment, error) {
	parsed, err := d.parsed()
	if err != nil {
		return nil, err
	}
	return guarded(parsed.Attachments)
}

// AttachedPDFs lists the PDFs that are attached to the document or to its pages, in the file's order.
// It does not look into them for further ones.
func (d *Document) AttachedPDFs() (found []AttachedPDF, err error) {
	all, err := d.attachments()
	if err != nil {
		err = fmt.Errorf("list the attachments: %w", err)
	}
	for _, a := range all {
		switch {
		case a.Err != nil && strings.HasSuffix(strings.ToLower(a.Name), ".pdf"):
			found = append(found, AttachedPDF{Name: a.Name, Fault: a.Err.Error()})
		case a.Err == nil && hasHeader(a.Content) && !isXML(a.Content) && sniff(a.Content[:min(len(a.Content), headerReach)]) == "":
			found = append(found, AttachedPDF{Name: a.Name, Content: a.Content})
		}
	}
	return found, err
}

// XMLAttachments lists the embedded files whose content is XML.
func XMLAttachments(ctx context.Context, data []byte, password string) (found []Attachment, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	d, err := Open(data, Options{Password: password})
	if err != nil {
		return nil, err
	}
	all, err := d.attachments()
	for _, a := range all {
		name := asciiOf(cmp.Or(a.Key, a.Name))
		if a.Err == nil && isXML(a.Content) {
			found = append(found, Attachment{name, a.Content})
		} else if strings.HasSuffix(strings.ToLower(name), ".xml") {
			err = cmp.Or(err, a.Err)
		}
	}
	return found, errors.Join(err, d.Close())
}

func isXML(content []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(content, "\ufeff \t\r\n"), []byte("<"))
}

// asciiOf keeps what a name has in common in all of PDF's encodings.
func asciiOf(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return -1
		}
		return r
	}, name)
}
