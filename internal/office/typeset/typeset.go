// Package typeset writes plain text and tables as a PDF, for what has arrived without pages.
package typeset

import (
	"bytes"
	"fmt"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/goregular"

	"beleg/internal/paper/pdf"
)

// Lengths are in points.
const (
	margin, gap                                = 50, 8
	titleSize, headingSize, textSize, fineSize = 18, 12, 9.5, 7
	leading                                    = 1.4
)

// mostPages bounds what a hostile or huge text can make of it. The rest is only in the original.
const mostPages = 300

// Document is a PDF while it is written. The same calls give the same bytes.
type Document struct {
	pdf *fpdf.Fpdf
	cut bool
}

// Column takes a share of the width, in percent.
type Column struct {
	Share int
	Right bool
}

// Blank is a PDF without pages, and without the time of its making.
func Blank() *fpdf.Fpdf {
	doc := fpdf.New("P", "pt", "A4", "")
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetAutoPageBreak(false, 0)
	return doc
}

// New begins a document on A4.
func New() *Document {
	doc := Blank()
	doc.AddUTF8FontFromBytes("Go", "", bytes.Clone(goregular.TTF)) // Subsetting writes to it.
	doc.SetFont("Go", "", textSize)
	doc.SetCellMargin(0)
	doc.AddPage()
	doc.SetY(margin)
	return &Document{pdf: doc}
}

var fullWidth = []Column{{Share: 100}}

// Title is the largest heading.
func (d *Document) Title(text string) { d.row(titleSize, fullWidth, text) }

// Heading begins a section.
func (d *Document) Heading(text string) {
	d.pdf.SetY(d.pdf.GetY() + headingSize)
	d.row(headingSize, fullWidth, text)
}

// Paragraph wraps a text, and keeps its line breaks.
func (d *Document) Paragraph(text string) { d.row(textSize, fullWidth, text) }

// Row wraps each cell within its column.
func (d *Document) Row(columns []Column, cells ...string) { d.row(textSize, columns, cells...) }

// Fine is [Document.Row] in small type.
func (d *Document) Fine(columns []Column, cells ...string) { d.row(fineSize, columns, cells...) }

func (d *Document) row(size float64, columns []Column, cells ...string) {
	if d.cut {
		return
	}
	width, height := d.pdf.GetPageSize()
	widthOf := func(c Column) float64 { return (width - 2*margin) * float64(c.Share) / 100 }
	d.pdf.SetFontSize(size)
	wrapped, count := make([][]string, len(cells)), 1
	for i, cell := range cells {
		if cell != "" {
			wrapped[i] = d.pdf.SplitText(printable(cell), widthOf(columns[i])-gap)
		}
		count = max(count, len(wrapped[i]))
	}
	for n := range count {
		x, y := float64(margin), d.pdf.GetY()+size*leading
		if y > height-margin {
			d.pdf.AddPage()
			if y, d.cut = margin+size, d.pdf.PageCount() == mostPages; d.cut {
				d.pdf.Text(x, y, fmt.Sprintf("Gekürzt nach %d Seiten. / Cut after %[1]d pages.", mostPages-1))
				return
			}
		}
		for i, lines := range wrapped {
			if n < len(lines) && columns[i].Right {
				d.pdf.Text(x+widthOf(columns[i])-d.pdf.GetStringWidth(lines[n]), y, lines[n])
			} else if n < len(lines) {
				d.pdf.Text(x, y, lines[n])
			}
			x += widthOf(columns[i])
		}
		d.pdf.SetY(y)
	}
}

// printable keeps to the characters that fpdf can look up.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
		case r == '\r', unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsControl(r), unicode.IsSpace(r):
			return ' '
		case r >= unicode.ReplacementChar:
			return '?'
		}
		return r
	}, text)
}

// Bytes ends the document.
func (d *Document) Bytes(attachments ...pdf.Attachment) ([]byte, error) {
	var files []fpdf.Attachment
	for _, a := range attachments {
		files = append(files, fpdf.Attachment{Filename: strings.NewReplacer("/", "_", `\`, "_").Replace(printable(a.Name)), Content: a.Content})
	}
	d.pdf.SetAttachments(files)
	var out bytes.Buffer
	err := d.pdf.Output(&out)
	return out.Bytes(), err
}
