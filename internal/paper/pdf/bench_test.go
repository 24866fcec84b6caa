package pdf_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/pdftest"
)

// tables is a file of compressed pages, each a ruled table of 50 rows with six amounts.
func tables(pages int) []byte {
	f := pdftest.New()
	for n := range pages {
		var content strings.Builder
		for row := range 50 {
			y := 760 - 14*row
			fmt.Fprintf(&content, "40 %d m 560 %[1]d l S BT /F 8 Tf 40 %d Td (%d Zuwendungen und allgemeine Umlagen) Tj ET\n", y-3, y, row)
			for column := range 6 {
				fmt.Fprintf(&content, "BT /F 8 Tf %d.25 %d Td (%d.%03d) Tj ET\n", 240+55*column, y, 1+n, (row*131+column*17)%1000)
			}
		}
		f.RawPage("/Contents " + f.Add(pdftest.Stream("/Filter/FlateDecode", pdftest.Deflate(content.String()))))
	}
	return f.Bytes()
}

// BenchmarkRead opens a file and reads all its pages: the one that BELEG_BENCH_FILE names, or
// else 200 pages of tables.
func BenchmarkRead(b *testing.B) {
	data := tables(200)
	if name := os.Getenv("BELEG_BENCH_FILE"); name != "" {
		var err error
		if data, err = os.ReadFile(name); err != nil {
			b.Fatal(err)
		}
	}
	for _, engine := range engines {
		b.Run(string(engine), func(b *testing.B) {
			b.ReportAllocs()
			read(b, pdftest.OnePage(""), engine) // compiles PDFium
			pages := 0
			for b.Loop() {
				d, err := pdf.Open(data, pdf.Options{Engine: engine})
				if err != nil {
					b.Fatal(err)
				}
				for p, err := range d.Pages(b.Context()) {
					if pages++; err != nil || p.Fault != "" {
						b.Fatal(err, p.Fault)
					}
				}
				if err := d.Close(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(pages)/b.Elapsed().Seconds(), "pages/s")
		})
	}
}
