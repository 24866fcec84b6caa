package font

import (
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"beleg/internal/testkit/pdftest"
)

// FuzzProgram looks for a font that makes its parser panic or hang.
func FuzzProgram(f *testing.F) {
	f.Add(goregular.TTF)
	f.Add([]byte(pdftest.Type1Program()))
	f.Add([]byte(pdftest.CompactProgram()))
	f.Fuzz(func(_ *testing.T, program []byte) {
		names := map[byte]string{'9': "g57"}
		for _, draw := range []drawing{simpleDrawing(program, winAnsiEncoding(), names, false), compositeDrawing(program, nil, nil)} {
			if draw == nil {
				continue
			}
			for _, o := range append(draw('9'), draw('ä')...) {
				if o != nil {
					o.Contradicts('7')
				}
			}
		}
	})
}
