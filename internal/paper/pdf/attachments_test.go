package pdf_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/pdftest"
)

func TestAttachedPDFsAreListed(t *testing.T) {
	first, second := pdftest.OnePage(text("(a) Tj")), pdftest.OnePage(text("(b) Tj"))
	f := pdftest.New()
	attach := func(name, filter, data string) string {
		return f.Add("<</Type/Filespec/UF" + name + "/EF<</F " + f.Add(pdftest.Stream(filter, data)) + ">>>>")
	}
	plan := attach("<FEFF005000E4>", "/Filter/FlateDecode", pdftest.Deflate(string(first)))
	f.Catalog = "/AF[" + plan + "]/Names<</EmbeddedFiles<</Kids[<</Names[(1)" + plan + "(2)" + attach("(x.xml)", "", "<x>%PDF-</x>") +
		"(3)" + attach("(odd.pdf)", "/Filter/Odd", "?") + "]>>]>>>>"
	sound := f.Page("/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS "+attach("(pinned)", "", string(second))+">>]", "").Bytes()
	damaged := bytes.Clone(sound)
	copy(damaged[bytes.LastIndex(damaged, []byte("startxref\n"))+len("startxref\n"):], "00")

	for name, data := range map[string][]byte{"sound": sound, "damaged": damaged} {
		got, err := open(t, data, pdf.Options{}).AttachedPDFs()
		if err != nil || len(got) != 3 || !strings.Contains(got[1].Fault, "Odd") {
			t.Fatalf("%s: %q, %v", name, got, err)
		}
		if want := []pdf.AttachedPDF{{Name: "Pä", Content: first}, {Name: "odd.pdf", Fault: got[1].Fault}, {Name: "pinned", Content: second}}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
		if xml, err := pdf.XMLAttachments(t.Context(), data, ""); err != nil || len(xml) != 1 {
			t.Errorf("%s: the XML is %q, %v", name, xml, err)
		}
	}
}
