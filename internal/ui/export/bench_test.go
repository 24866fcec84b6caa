package export

import (
	"io"
	"testing"
)

func BenchmarkFormats(b *testing.B) {
	rows := sampleRows(b)
	for _, format := range Formats() {
		b.Run(string(format), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(0, writeAll(must(New(io.Discard, format)), rows))
			}
		})
	}
}
