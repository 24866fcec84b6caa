package sheet

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Options imitate the habits of PDF producers. None changes what a page says.
type Options struct {
	// Overprints fakes bold by drawing regular text 2 or 4 times, slightly offset.
	Overprints int
	// NoSpaces places each word by itself and draws no space between them.
	NoSpaces bool
	// Fragments splits text into runs of a few letters.
	Fragments bool
	// ByColumn draws the page's text in vertical strips, not in reading order.
	ByColumn bool
	// BareFonts leaves out /Widths and /ToUnicode, as the standard fonts allow.
	BareFonts bool
	// Compress deflates the content streams.
	Compress bool
}

// The objects with fixed numbers. Each page and its content follow, then the fonts.
const (
	catalogObject = 1 + iota
	pagesObject
	resourcesObject
	firstPageObject
)

type file struct {
	bytes.Buffer
	offsets []int
}

// object writes the next object and returns its number.
func (f *file) object(format string, args ...any) int {
	f.offsets = append(f.offsets, 0)
	f.objectAt(len(f.offsets), format, args...)
	return len(f.offsets)
}

func (f *file) objectAt(number int, format string, args ...any) {
	f.offsets[number-1] = f.Len()
	f.Write(fmt.Appendf(nil, "%d 0 obj\n", number))
	f.Write(fmt.Appendf(nil, format, args...))
	f.WriteString("\nendobj\n")
}

func (f *file) stream(entries string, data []byte) int {
	return f.object("<</Length %d%s>>\nstream\n%s\nendstream", len(data), entries, data)
}

// Write returns the pages as a PDF file.
func Write(pages []*Page, opts Options) ([]byte, error) {
	f := &file{offsets: make([]int, firstPageObject-1)}
	f.WriteString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	var (
		used          [len(fontNames)]bool
		content, kids []byte
		packed        bytes.Buffer
	)
	deflater, err := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	if err != nil {
		return nil, err
	}
	for _, p := range pages {
		width, height := p.Width/Pt, p.Height/Pt
		if p.Turn != Upright {
			width, height = height, width
		}
		number := f.object("<</Type/Page/Parent %d 0 R/Resources %d 0 R/MediaBox[0 0 %d %d]/Rotate %d/Contents %d 0 R>>",
			pagesObject, resourcesObject, width, height, [...]int{0, 90, 270, 0}[p.Turn], len(f.offsets)+2)
		kids = fmt.Appendf(kids, "%d 0 R\n", number)
		content = p.content(content[:0], opts, &used)
		if !opts.Compress {
			f.stream("", content)
			continue
		}
		packed.Reset()
		deflater.Reset(&packed)
		_, err := deflater.Write(content)
		if err = errors.Join(err, deflater.Close()); err != nil {
			return nil, fmt.Errorf("compress page: %w", err)
		}
		f.stream("/Filter/FlateDecode", packed.Bytes())
	}
	f.objectAt(resourcesObject, "<</Font<<%s>>>>", f.fonts(used, opts))
	f.objectAt(pagesObject, "<</Type/Pages/Count %d/Kids[%s]>>", len(pages), kids)
	f.objectAt(catalogObject, "<</Type/Catalog/Pages %d 0 R/Lang(de-DE)>>", pagesObject)

	b, start := f.Bytes(), f.Len()
	b = fmt.Appendf(b, "xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		b = fmt.Appendf(b, "%010d 00000 n \n", offset)
	}
	return fmt.Appendf(b, "trailer\n<</Size %d/Root %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, catalogObject, start), nil
}

// fonts writes the fonts in use and returns their entries for the resources.
func (f *file) fonts(used [len(fontNames)]bool, opts Options) []byte {
	unicodeMap := 0
	if !opts.BareFonts {
		unicodeMap = f.stream("", toUnicode())
	}
	var entries []byte
	for font, name := range fontNames {
		if !used[font] {
			continue
		}
		details := ""
		if !opts.BareFonts {
			details = fmt.Sprintf("/FirstChar 32/LastChar 255/Widths%v/ToUnicode %d 0 R", glyphWidths()[font][32:], unicodeMap)
		}
		number := f.object("<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[%d/minus 173/hyphen]>>%s>>",
			name, minusCode, details)
		entries = fmt.Appendf(entries, "/F%d %d 0 R", font, number)
	}
	return entries
}

func toUnicode() []byte {
	chars := []string{fmt.Sprintf("<%02X><2212>", minusCode)}
	for code := byte(0x80); code < 0xa0; code++ {
		if r := charmap.Windows1252.DecodeByte(code); r > 0xff && r != '\ufffd' {
			chars = append(chars, fmt.Sprintf("<%02X><%04X>", code, r))
		}
	}
	return fmt.Appendf(nil, `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /Windows1252 def /CMapType 2 def
1 begincodespacerange <00><FF> endcodespacerange
2 beginbfrange <20><7E><0020> <A0><FF><00A0> endbfrange
%d beginbfchar
%s
endbfchar
endcmap CMapName currentdict /CMap defineresource pop end end`, len(chars), strings.Join(chars, "\n"))
}
