// Package pdftest writes small PDFs from hand-written objects, for tests of the PDF layer.
package pdftest

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"strings"
)

// Helvetica is a standard font without widths. Its digits are 0.556 em wide.
const Helvetica = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"

// File is a PDF under construction. Object 1 is its catalog and object 2 its page tree.
type File struct {
	// Tree holds entries for the root of the page tree, which the pages inherit.
	Tree string
	// Trailer and Catalog hold further entries for these two.
	Trailer, Catalog string

	objects []string
	pages   []string
}

// New starts a file whose pages measure 600 by 800 points and have Helvetica as /F.
func New() *File {
	return &File{Tree: "/MediaBox[0 0 600 800]/Resources<</Font<</F " + Helvetica + ">>>>"}
}

// OnePage is a finished file with one page of that content.
func OnePage(content string) []byte { return New().Page("", content).Bytes() }

// Add adds an object and returns a reference to it.
func (f *File) Add(object string) string {
	f.objects = append(f.objects, object)
	return fmt.Sprintf("%d 0 R", len(f.objects)+2)
}

// Stream is a stream object with the given entries and data.
func Stream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// Deflate compresses data for the filter FlateDecode.
func Deflate(data string) string {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	// A bytes.Buffer takes every write.
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

// Bomb is data for FlateDecode that unpacks to so many MiB of one byte, and then breaks off.
// It repeats one flushed block, which takes no time.
func Bomb(fill byte, mib int) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	block := func() string {
		out.Reset()
		_, _ = w.Write(bytes.Repeat([]byte{fill}, 1<<20))
		_ = w.Flush()
		return out.String()
	}
	first := block()
	return first + strings.Repeat(block(), mib-1)
}

// Page adds a page with the given entries and content.
func (f *File) Page(entries, content string) *File {
	return f.RawPage(entries + "/Contents " + f.Add(Stream("", content)))
}

// RawPage adds a page that has only the given entries.
func (f *File) RawPage(entries string) *File {
	f.pages = append(f.pages, f.Add("<</Type/Page/Parent 2 0 R"+entries+">>"))
	return f
}

func (f *File) all() []string {
	return append([]string{
		"<</Type/Catalog/Pages 2 0 R" + f.Catalog + ">>",
		fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]%s>>", len(f.pages), strings.Join(f.pages, " "), f.Tree),
	}, f.objects...)
}

// Bytes writes the file with a cross-reference table.
func (f *File) Bytes() []byte {
	out := []byte("%PDF-1.7\n")
	objects := f.all()
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, f.Trailer, len(out))
}

// Packed writes the file with an object stream, and a cross-reference stream under a PNG predictor.
func (f *File) Packed() []byte {
	out := []byte("%PDF-1.7\n")
	objects := f.all()
	packNumber := len(objects) + 1
	rows := [][5]byte{{}}
	plain := func(number int, object string) {
		at := len(out)
		rows = append(rows, [5]byte{1, byte(at >> 16), byte(at >> 8), byte(at)})
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", number, object)
	}
	var index, body string
	packed := 0
	for i, object := range objects {
		if strings.HasSuffix(object, "endstream") {
			plain(i+1, object)
			continue
		}
		rows = append(rows, [5]byte{2, 0, byte(packNumber >> 8), byte(packNumber), byte(packed)})
		index += fmt.Sprintf("%d %d ", i+1, len(body))
		body += object + "\n"
		packed++
	}
	plain(packNumber, Stream(fmt.Sprintf("/Type/ObjStm/N %d/First %d/Filter/FlateDecode", packed, len(index)), Deflate(index+body)))

	var table []byte
	var above [5]byte
	for _, row := range rows {
		table = append(table, 2) // each byte less the one above it
		for i := range row {
			table = append(table, row[i]-above[i])
		}
		above = row
	}
	start := len(out)
	entries := fmt.Sprintf("/Type/XRef/Size %d/W[1 3 1]/Root 1 0 R%s", len(rows), f.Trailer)
	plain(packNumber+1, Stream(entries+"/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 5>>", Deflate(string(table))))
	return fmt.Appendf(out, "startxref\n%d\n%%%%EOF\n", start)
}

// Update appends an incremental update to a file from Bytes, which replaces one object.
func Update(file []byte, number int, object string) []byte {
	previous := bytes.LastIndex(file, []byte("\nxref\n")) + 1
	out := fmt.Appendf(bytes.Clone(file), "%d 0 obj\n%s\nendobj\n", number, object)
	return fmt.Appendf(out, "xref\n%d 1\n%010d 00000 n \ntrailer\n<</Size 1000/Root 1 0 R/Prev %d>>\nstartxref\n%d\n%%%%EOF\n",
		number, len(file), previous, len(out))
}

// CMap wraps the sections of a CMap in the PostScript that they need.
func CMap(sections string) string {
	return "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n/CMapName /Test def\n" +
		sections + "\nendcmap CMapName currentdict /CMap defineresource pop end end"
}

// Composite adds a Type 0 font with the given encoding, /W array and ToUnicode sections.
// Without sections it has no ToUnicode map.
func (f *File) Composite(encoding, widths, sections string) string {
	toUnicode := ""
	if sections != "" {
		toUnicode = "/ToUnicode " + f.Add(Stream("", CMap(sections)))
	}
	return f.Add("<</Type/Font/Subtype/Type0/BaseFont/Sans/Encoding " + encoding + toUnicode +
		"/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Sans/DW 500/W[" + widths + "]" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>" +
		"/FontDescriptor<</Type/FontDescriptor/FontName/Sans/Flags 32/Ascent 800/Descent -200/FontBBox[0 -200 1000 800]>>>>]>>")
}
