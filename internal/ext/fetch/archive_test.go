package fetch

import (
	"archive/zip"
	"io"
	"slices"
	"strings"
	"testing"
)

func zipOf(t *testing.T, namesAndBodies ...string) string {
	t.Helper()
	var b strings.Builder
	archive := zip.NewWriter(&b)
	for pair := range slices.Chunk(namesAndBodies, 2) {
		member, err := archive.Create(pair[0])
		if err == nil {
			_, err = io.WriteString(member, pair[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestArchiveNames(t *testing.T) {
	w := newWorld(t)
	w.serve("s.test/z", zipOf(t, `..\..\a.pdf`, pdf, "Pl\x84ne\x1b", pdf, "b", pdf, "b", pdf+"2", "fake.pdf", "text", "__MACOSX/._b", pdf))
	for _, want := range []string{"4/0 ok", "4/4 ok"} {
		var got []string
		for _, f := range w.expect(w.fetch("http://s.test/z"), want).files {
			got = append(got, f.Name+"<"+f.Origin.Member)
		}
		if !slices.Equal(got, []string{"a.pdf<../../a.pdf", "Pläne<Pläne", "b<b", "b<b (2)"}) {
			t.Errorf("got %q", got)
		}
	}
}

func TestArchiveBounds(t *testing.T) {
	w := newWorld(t)
	w.opts.MaxBytes, w.opts.MaxUnpacked = 5000, 8000
	bomb := pdf + strings.Repeat("0", 100_000)
	for _, c := range [][2]string{
		{zipOf(t, "bomb", bomb, "a", pdf), "1/0 ok too_large"},
		{zipOf(t, "1", bomb, "2", bomb, "3", bomb), "0/0 gap:too_large too_large too_large"},
		{zipOf(t, "inner.zip", zipOf(t, "a", pdf)), "0/0 gap:not_pdf"},
		{zipOf(t, "a", pdf)[:60], "0/0 gap:bad_archive"},
	} {
		w.serve("s.test/z", c[0])
		w.expect(w.fetch("http://s.test/z"), c[1])
		w.expect(w.fetch("http://s.test/z"), c[1])
	}
}
