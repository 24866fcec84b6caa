package inbox_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"beleg/internal/ext/blob"
	"beleg/internal/testkit/invoicetest"
)

func TestOnlyDocumentsAreTaken(t *testing.T) {
	t.Parallel()
	o, content := newOffice(t, ""), invoicetest.PDF(invoicetest.Invoice(0))
	o.drop("SCAN0001", content)
	o.drop("beleg.toml", []byte("[inbox]\n"))
	o.drop("letters.tar", append([]byte("Subject: bill\n\n"), content...))
	o.drop("notes.txt", []byte("no PDF"))
	must(blob.Folder(filepath.Join(o.Inbox.From, "backup", "blobs")).Put(t.Context(), blob.Raw, invoicetest.PDF(invoicetest.Invoice(1))))
	before := filesIn(o.Inbox.From)
	r := o.run()
	want(t, r, "1 invoice final")
	if after := filesIn(o.Inbox.From); !slices.Equal(after, before[1:]) || len(r.Left) != 3 || !r.NeedsPerson() {
		t.Errorf("left: %q, reported: %v", after, r.Left)
	}
}

// updateOf gives an incremental update that adds one object.
func updateOf(content []byte) []byte {
	last := func(pattern string) []byte {
		matches := regexp.MustCompile(pattern).FindAllSubmatch(content, -1)
		return matches[len(matches)-1][1]
	}
	const object = "900 0 obj\n(signed)\nendobj\n"
	return fmt.Appendf(nil, "%sxref\n900 1\n%010d 00000 n \ntrailer\n<< /Size 901 /Root %s /Prev %s >>\nstartxref\n%d\n%%%%EOF\n",
		object, len(content), last(`/Root (\d+ 0 R)`), last(`startxref\s+(\d+)`), len(content)+len(object))
}

func TestAFileThatIsCopiedWithPausesIsTakenOnlyWhole(t *testing.T) {
	t.Parallel()
	o, first := newOffice(t, ""), invoicetest.PDF(invoicetest.Invoice(0))
	whole := slices.Concat(first, updateOf(first))
	pauses := map[string][]byte{
		"empty.pdf":           nil,
		"header.pdf":          whole[:3],
		"half.pdf":            whole[:len(first)/2],
		"before the end.pdf":  whole[:len(first)-4],
		"in the update.pdf":   whole[:len(first)+2],
		"reserved.pdf":        make([]byte, len(whole)),
		"reserved update.pdf": slices.Concat(first, make([]byte, len(whole)-len(first))),
	}
	for name, content := range pauses {
		o.drop(name, content)
	}
	if r := o.run(); len(r.Documents) != 0 || len(r.Left) != len(pauses) || len(filesIn(o.Inbox.From)) != len(pauses) {
		t.Fatalf("%+v", r)
	}
	for name := range pauses {
		o.drop(name, whole)
	}
	o.wantFiles(pair("final", want(t, o.run(), "1 invoice final")[0])...)
	if left := filesIn(o.Inbox.From); len(left) > 0 {
		t.Errorf("left: %q", left)
	}
}

func TestAFileThatIsBeingWrittenIsLeftAlone(t *testing.T) {
	if t.Parallel(); runtime.GOOS == "darwin" {
		t.Skip("macOS does not tell whether a file is open for writing")
	}
	o, content := newOffice(t, ""), invoicetest.PDF(invoicetest.Invoice(0))
	file := must(os.Create(filepath.Join(o.Inbox.From, "scan.pdf")))
	must(file.Write(content))
	if r := o.run(); len(r.Documents) != 0 || len(r.Left) != 1 || !strings.Contains(r.Left[0].Reason, "being written") {
		t.Fatalf("%+v", r)
	}
	must(file.Write(updateOf(content)))
	must(0, file.Close())
	want(t, o.run(), "1 invoice final")
}

func TestAnUpdateThatComesTooLateIsJoinedToItsFile(t *testing.T) {
	t.Parallel()
	o, first := newOffice(t, ""), invoicetest.PDF(invoicetest.Invoice(0))
	o.drop("scan.pdf", first)
	want(t, o.run(), "1 invoice final")
	o.drop("scan.pdf", updateOf(invoicetest.PDF(letter)))
	if r := o.run(); len(r.Documents) != 0 || len(r.Left) != 1 {
		t.Fatalf("another file's update: %+v", r)
	}
	o.drop("scan.pdf", updateOf(first))
	d := want(t, o.run(), "1 invoice review")[0]
	if joined := must(os.ReadFile(filepath.Join(o.Inbox.To, "local", "invoice", d.ID+".pdf"))); !bytes.Equal(joined, slices.Concat(first, updateOf(first))) {
		t.Errorf("the document has %d bytes", len(joined))
	}
}
