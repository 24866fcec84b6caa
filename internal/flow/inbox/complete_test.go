package inbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/testenv"
)

func TestNoBeginningOfALinearizedFileIsComplete(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "plain.pdf")
	if err := os.WriteFile(path, invoicetest.PDF(invoicetest.Stack(invoicetest.Invoice(0), invoicetest.Invoice(1))), 0o600); err != nil {
		t.Fatal(err)
	}
	whole, err := exec.CommandContext(t.Context(), testenv.Program(t, "qpdf"), "--warning-exit-0", "--linearize", path, "-").Output()
	if whole = bytes.TrimSpace(whole); err != nil || bytes.Count(whole, []byte(pdfEnd)) != 2 || incomplete(whole) != nil {
		t.Fatalf("%v; the whole file: %v", err, incomplete(whole))
	}
	for size := range whole {
		if incomplete(whole[:size]) == nil {
			t.Errorf("%d of %d bytes count as complete", size, len(whole))
		}
	}
}

func TestWhatCountsAsComplete(t *testing.T) {
	file := func(body string) string {
		start := "%PDF-1.4\n1 0 obj\n" + body + "\nendobj\n"
		return fmt.Sprintf("%sxref\ntrailer\nstartxref\n%d\n%%%%EOF\n", start, len(start))
	}
	zeros := func(count int) string { return strings.Repeat("\x00", count) }
	plain := file("null")
	attaching := file("<<>>\nstream\n" + plain + "endstream")
	for name, c := range map[string]struct {
		content string
		want    error
	}{
		"text around it":               {"Notice\n" + plain + "<html></html>", nil},
		"a little padding":             {plain + zeros(shortestUpdate-1), nil},
		"room for an update":           {plain + zeros(shortestUpdate), errHole},
		"a wrong offset":               {strings.Replace(plain, "null", "(longer than it was)", 1), nil},
		"an attachment":                {attaching, nil},
		"up to the attachment's end":   {attaching[:strings.Index(attaching, "endstream")], errNoEnd},
		"shorter than it says":         {file("<< /Linearized 1 /L 9000 >>"), errNoEnd},
		"a black palette":              {file("(" + zeros(1024) + ")"), nil},
		"a blank picture":              {file("<<>>\nstream\n" + zeros(8<<10) + "endstream"), nil},
		"a hole between objects":       {file(zeros(4096)), errHole},
		"a hole over a stream's end":   {file("<<>>\nstream\n" + zeros(4096) + "endobj 2 0 obj <<>> stream\nendstream"), errHole},
		"a hole in a stream":           {file("<<>>\nstream\n" + zeros(32<<10) + "endstream"), errHole},
		"the start is still to arrive": {zeros(4096) + "%%EOF", errNoStart},
	} {
		if got := incomplete([]byte(c.content)); !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
