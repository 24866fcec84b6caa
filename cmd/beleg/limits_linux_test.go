// The race detector's own memory would break the caps.
//go:build !race

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/ocrtest"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/testenv"
)

// patience only tells an answer from a hang, on any machine.
const patience = 3 * time.Minute

// capped runs a command whose processes the kernel denies more than so much writable memory.
// A cap on the address space would count what Go only reserves.
func (m machine) capped(mib int, args ...string) (status int, output string) {
	ctx, cancel := context.WithTimeout(m.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", fmt.Sprintf(`ulimit -d %d && exec "$0" "$@"`, mib<<10), m.program}, args...)...)
	// Each processor adds a reader of pages, with buffers of its own.
	cmd.Env = append(m.env, "GOMAXPROCS=2")
	said, _ := cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), string(said)
}

func saved(t *testing.T, content []byte) string {
	name := filepath.Join(t.TempDir(), "file.pdf")
	must(0, os.WriteFile(name, content, 0o644))
	return name
}

// hollow is a file of that size which takes no room on disk.
func hollow(t *testing.T, size int64) string {
	name := saved(t, []byte("%PDF-1.7\n"))
	must(0, os.Truncate(name, size))
	return name
}

func blankPages(count int) []byte {
	f := pdftest.New()
	for range count {
		f.RawPage("")
	}
	return f.Bytes()
}

type refusal struct {
	args   []string
	status int
	says   string
}

func (m machine) refuses(mib int, refusals map[string]refusal) {
	for name, r := range refusals {
		if status, output := m.capped(mib, r.args...); status != r.status || !strings.Contains(strings.Join(strings.Fields(output), " "), r.says) {
			m.t.Errorf("%s: exit status %d, want %d and %q in\n%.600s", name, status, r.status, r.says, output)
		}
	}
}

func TestPastALimitComesARefusal(t *testing.T) {
	t.Parallel()
	const capMiB = 768
	huge, long := hollow(t, 1<<30+1), saved(t, blankPages(20_001))

	bomb, looped, nested := pdftest.New(), pdftest.New(), pdftest.New()
	bomb.RawPage("/Contents " + bomb.Add(pdftest.Stream("/Filter/FlateDecode", pdftest.Bomb(' ', 2048))))
	looped.Page("/Resources<</XObject<</X "+looped.Add(pdftest.Stream("/Subtype/Form", "/X Do"))+">>>>", "/X Do")
	nested.Page("/Resources "+nested.Add(strings.Repeat("[", 1<<20)), "")

	newMachine(t, "").refuses(capMiB, map[string]refusal{
		"file size":          {[]string{"read", huge}, 1, "too large: the limit is 1024 MiB"},
		"file size, stored":  {[]string{"run", huge}, 1, "too large: the limit is 1024 MiB"},
		"pages":              {[]string{"read", long}, 1, "more than 20000 pages"},
		"pages, stored":      {[]string{"run", long}, 1, "more than 20000 pages"},
		"inflated size":      {[]string{"words", saved(t, bomb.Bytes())}, 3, "more than 67108864 bytes in a stream"},
		"nested forms":       {[]string{"words", saved(t, looped.Bytes())}, 3, "more than 32 levels of nested forms"},
		"nested objects":     {[]string{"words", saved(t, nested.Bytes())}, 3, "more than 64 levels of nested objects"},
		"a list":             {[]string{"map", huge}, 1, "the limit is 64 MiB"},
		"a list without end": {[]string{"source", "import", "/dev/zero"}, 1, "the limit is 64 MiB"},
		"a packed register":  {[]string{"register", "import", saved(t, gzipBomb())}, 1, "more than 64 MiB"},
		"settings":           {[]string{"status", "--config", hollow(t, 2<<20)}, 1, "the limit is 1 MiB"},
		"crawl depth":        {[]string{"source", "add", "https://a.example", "--depth", "101"}, 2, "between 0 and 100"},
	})
	// If caps did not bite here, those would prove nothing. The kernel lets the first allocation past one through, so this one is low.
	if status, output := newMachine(t, "").capped(16, "read", long); status == 0 || status == 1 {
		t.Errorf("under a cap that is too low: exit status %d\n%.600s", status, output)
	}
}

// gzipBomb unpacks to 2 GiB, as members strung together.
func gzipBomb() []byte {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	must(w.Write(bytes.Repeat([]byte{' '}, 1<<20)))
	must(0, w.Close())
	return bytes.Repeat(member.Bytes(), 2048)
}

func TestPastALimitPDFiumRefusesToo(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	ocrtest.Engine(t)
	scan := pdftest.New()
	picture := scan.Add(pdftest.Stream("/Subtype/Image/Width 46000/Height 46000/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/FlateDecode", pdftest.Bomb(0, 2048)))
	scan.Page("/Resources<</XObject<</I "+picture+">>>>", "600 0 0 800 0 0 cm /I Do")
	newMachine(t, "").refuses(2048, map[string]refusal{
		"pages":        {[]string{"read", "--engine", "pdfium", saved(t, blankPages(20_001))}, 1, "more than 20000 pages"},
		"picture size": {[]string{"read", saved(t, scan.Bytes())}, 3, "46000 by 46000 pixels; the limit is 300 million"},
	})
}

func TestPastALimitNoStreamReachesPDFium(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	const capMiB, says = 1024, "more than 67108864 bytes in a stream"
	data := pdftest.Bomb(' ', 2048)
	with := func(entries, resources, content string) string {
		f := pdftest.New()
		bomb := f.Add(pdftest.Stream(entries+"/Filter/FlateDecode", data))
		if resources == "" {
			return saved(t, f.RawPage("/Contents "+bomb).Bytes())
		}
		return saved(t, f.Page("/Resources<<"+strings.ReplaceAll(resources, "BOMB", bomb)+">>", content).Bytes())
	}
	plain := with("", "", "")
	damaged := bytes.Replace(must(os.ReadFile(plain)), []byte("1 0 obj"), []byte("% moved\n1 0 obj"), 1)
	newMachine(t, "").refuses(capMiB, map[string]refusal{
		"content":   {[]string{"words", "--engine", "pdfium", plain}, 3, says},
		"damaged":   {[]string{"words", saved(t, damaged)}, 3, says},
		"encrypted": {[]string{"words", saved(t, pdftest.EncryptedStream("/Filter/FlateDecode", data, ""))}, 3, says},
		"a form":    {[]string{"words", with("/Subtype/Form", "/XObject<</X BOMB>>", "odd /X Do")}, 3, says},
		"a font":    {[]string{"words", with("", "/Font<</F<</Subtype/TrueType/FontDescriptor<</FontFile2 BOMB>>>>>>", "BT /F 9 Tf (a) Tj ET")}, 3, says},
		"a profile": {[]string{"words", with("/N 3", "/ColorSpace<</C[/ICCBased BOMB]>>", "odd /C cs")}, 3, says},
	})
}

func TestTheLargestBudgetsAreRead(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	long := budgetgen.Plain()
	long.Products = 1500
	for name, c := range map[string]struct {
		spec         budgetgen.Spec
		pages, bytes int
	}{"3,000 pages": {long, 3000, 0}, "500 MB": {budgetgen.Plain(), 1, 500 << 20}} {
		b := must(budgetgen.Generate(c.spec))
		if b.Pages < c.pages {
			t.Fatalf("%s: it has only %d pages", name, b.Pages)
		}
		m, file := newMachine(t, ""), saved(t, padded(b.PDF, c.bytes))
		for _, command := range []string{"read", "run"} {
			status, output := m.capped(4096, command, file)
			if status != 0 || !strings.Contains(output, " 0 mismatch") {
				t.Fatalf("%s, %s: exit status %d\n%.1000s", name, command, status, output)
			}
		}
		if stored, _ := m.run("export", "--all"); bytes.Count(stored, []byte("\n"))-1 < len(b.Truth) {
			t.Errorf("%s: %d rows for %d amounts", name, bytes.Count(stored, []byte("\n"))-1, len(b.Truth))
		}
	}
}

// padded adds a stream of that size, as an attachment or a scanned map would.
func padded(file []byte, size int) []byte {
	trailer := regexp.MustCompile(`(?s)trailer\s*<<\s*/Size (\d+)(.*)>>\s*startxref\s*(\d+)`).FindSubmatch(file)
	number := must(strconv.Atoi(string(trailer[1])))
	out := fmt.Appendf(make([]byte, 0, len(file)+size+1024), "%s%d 0 obj\n<</Length %d>>\nstream\n", file, number, size)
	out = append(out[:len(out)+size], "\nendstream\nendobj\n"...)
	return fmt.Appendf(out, "xref\n%d 1\n%010d 00000 n \ntrailer\n<</Size %d%s/Prev %s>>\nstartxref\n%d\n%%%%EOF\n",
		number, len(file), number+1, trailer[2], trailer[3], len(out))
}
