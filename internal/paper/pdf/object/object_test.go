package object

import (
	"bytes"
	"compress/lzw"
	"errors"
	"fmt"
	"strings"
	"testing"

	"beleg/internal/testkit/pdftest"
)

func parse(text string) (Object, error) {
	s := Scanner{Data: []byte(text)}
	return s.Object()
}

func (o Object) String() string {
	switch o.Kind {
	case Null:
		return "null"
	case Number, Bool:
		return fmt.Sprint(o.Num)
	case Ref:
		return fmt.Sprint("→", o.Num)
	case String, Name:
		return fmt.Sprintf("%q", o.Bytes)
	}
	return fmt.Sprint(o.Items)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"[+1 -.5 4. 0.1234567890123456789012 -0]":     "[1 -0.5 4 0.12345678901234568 0]",
		"[1 2 3 0 R 4%note\r5 true null]":             "[1 2 →3 4 5 1 null]",
		`[(a(b)\)\\\n) (\101\0619\q) (a\` + "\r\nb)]": `["a(b))\\\n" "A19q" "ab"]`,
		"[<41 4a5><>/A#20b/#/]":                       `["AJP" "" "A b" "#" ""]`,
		"<</A<</B[]>>/C>>":                            `["A" ["B" []]]`,
		"[1.2.3]":                                     "",
		"<4x>":                                        "",
		"(open":                                       "",
		"<<1 2>>":                                     "",
	} {
		if o, err := parse(text); (err != nil) != (want == "") || err == nil && o.String() != want {
			t.Errorf("%q is %v, %v; want %s", text, o, err, want)
		}
	}
}

func TestEntryTakesTheLastOfEqualKeys(t *testing.T) {
	for _, n := range []int{3, 200} {
		text := "<</K1 -1"
		for i := range n {
			text += fmt.Sprintf("/K%d %d", i, i)
		}
		dict, err := parse(text + ">>")
		for i := range n {
			if got := dict.Entry(fmt.Sprint("K", i)); err != nil || got.Kind != Number || got.Int() != i {
				t.Fatalf("key %d of %d is %v, %v", i, n, got, err)
			}
		}
		if dict.Entry("A").Kind != Null || dict.Entry("Z").Kind != Null {
			t.Errorf("found an absent key among %d", n)
		}
	}
}

func load(t *testing.T, data []byte) (*Reader, Object) {
	t.Helper()
	file, err := Open(data)
	if err != nil {
		t.Fatal(err)
	}
	r := &Reader{File: file}
	return r, r.Resolve(Object{Kind: Ref, Num: 3})
}

func TestFilters(t *testing.T) {
	var late bytes.Buffer
	long := strings.Repeat("Haushaltsplan 2026, ", 500)
	w := lzw.NewWriter(&late, lzw.MSB, 8)
	if _, err := w.Write([]byte(long)); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	const png = "/FlateDecode/DecodeParms<</Predictor 15/Columns 2>>"
	for _, c := range []struct{ filter, data, want string }{
		{"/ASCII85Decode", "87cU\nRDZ~>", "Hello"},
		{"/ASCIIHexDecode", "48 6>", "H`"},
		{"/RunLengthDecode", "\x01ab\xFEc\x80", "abccc"},
		{"/LZWDecode", "\x80\x0B\x60\x50\x22\x0C\x0C\x85\x01", "-----A---B"},
		{"/LZWDecode/DecodeParms<</EarlyChange 0>>", late.String(), long},
		{"/FlateDecode/DecodeParms<</Predictor 2/Columns 2>>", pdftest.Deflate("a\x01x\x01"), "abxy"},
		{png, pdftest.Deflate("\x00ab\x01c\x01\x02\x02\x02\x03\x35\x02\x04\x02\x01"), "abcdefghij"},
		{png, pdftest.Deflate("\x05ab"), ""},
		{"/RunLengthDecode", "\x05a", ""},
		{"/ASCIIHexDecode", "4x", ""},
		{"/FlateDecode", "plain", ""},
		{"/JBIG2Decode", "x", ""},
	} {
		f := pdftest.New()
		f.Add(pdftest.Stream("/Filter"+c.filter, c.data))
		r, stream := load(t, f.Bytes())
		if got := r.Decode([]byte("kept"), stream); string(got) != "kept"+c.want || (r.Err != nil) != (c.want == "") {
			t.Errorf("%s gives %.40q, %v", c.filter, got, r.Err)
		}
	}
}

// Word lists packed objects as free in the table, and truly in a stream that the trailer names.
func TestHybridCrossReference(t *testing.T) {
	f := pdftest.New()
	f.Add("(packed)")
	data := f.Packed()
	stream := bytes.LastIndex(data, []byte("5 0 obj"))
	data = fmt.Appendf(data, "xref\n3 1\n0000000000 65535 f \ntrailer<</XRefStm %d>>startxref %d", stream, len(data))
	if r, o := load(t, data); string(o.Bytes) != "packed" {
		t.Errorf("object 3 is %v, %v", o, r.Err)
	}
}

func TestHostileCrossReferences(t *testing.T) {
	for table, limit := range map[string]bool{
		"xref 0 0 trailer<</Prev 9>>":                       false,
		"xref 0 2000000000 0 0 f trailer<<>>":               false,
		"xref 2000000000 1 9 0 n trailer<<>>":               true,
		"1 0 obj" + pdftest.Stream("/W[0 0 0]/Size 99", ""): false,
	} {
		if _, err := Open([]byte("%PDF-1.7\n" + table + " startxref 9")); err == nil || errors.Is(err, ErrLimit) != limit {
			t.Errorf("%q: %v", table, err)
		}
	}
}
