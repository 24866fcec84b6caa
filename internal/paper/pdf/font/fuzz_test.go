package font

import (
	"testing"
	"unicode/utf8"
)

// compactProgram is a font in Compact Font Format. Its code 1 is "one", a predefined name,
// its code 2 is "Euro", a name of its own, and a supplement makes code 9 "adieresis".
const compactProgram = "\x01\x00\x04\x01" + // header
	"\x00\x01\x01\x01\x02A" + // font names
	"\x00\x01\x01\x01\x07\xab\x0f\xb0\x10\xb8\x11" + // top dictionary: offsets 32, 37 and 45
	"\x00\x01\x01\x01\x05Euro" + "\x00\x00" + // own names, subroutines
	"\x00\x00\x12\x01\x87" + // charset
	"\x80\x02\x01\x02\x01\x09\x00\xca" + // encoding
	"\x00\x03" // number of glyphs

const type1Program = "%!PS-AdobeFont /Encoding 256 array 0 1 255 {1 index exch /.notdef put} for\n" +
	"dup 1 /one put dup 2/Euro put dup 9 /adieresis put readonly def currentfile eexec"

// FuzzCMap also gives its input to the readers of font programs, the package's other parsers.
func FuzzCMap(f *testing.F) {
	f.Add([]byte("2 beginbfchar <01> <0031> <0102> <D835DFCE0066> endbfchar 2 beginbfrange <02> <04> <0041> <05> <06> [<20AC> <>] endbfrange"))
	f.Add([]byte("/WMode 1 def /A usecmap 2 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange " +
		"1 begincidrange <00> <7f> 3 endcidrange 1 begincidchar <8001> 9 endcidchar"))
	f.Add([]byte(compactProgram))
	f.Add([]byte(type1Program))
	f.Add([]byte("true\x00\x01......head....\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		compactEncoding(data)
		type1Encoding(data)
		boldTrueType(data)
		m, err := ParseCMap(data)
		if err != nil {
			return
		}
		if _, size := m.Code(data); size > min(len(data), maxCodeSize) {
			t.Fatalf("a code of %d bytes in %d", size, len(data))
		}
		for _, s := range m.texts {
			if found := m.texts.find(s.last); found != nil && (found.first > s.last || found.last < s.last) {
				t.Fatalf("code %d found in %+v", s.last, found)
			}
			if char, letters := m.Text(s.last); !utf8.ValidString(letters) || char != 0 && letters != "" {
				t.Fatalf("code %d is %q and %q", s.last, char, letters)
			}
		}
		for _, s := range m.cids {
			if _, listed := m.CID(s.first); !listed && s.first <= s.last && len(m.cids) <= maxOverlap {
				t.Fatalf("code %d is lost", s.first)
			}
		}
	})
}
