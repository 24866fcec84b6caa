package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"beleg/internal/testkit/testenv"
)

var host = platform{runtime.GOOS, runtime.GOARCH}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tiny is a clone whose program only prints its version. A change to "" removes a file.
func tiny(t *testing.T, changes map[string]string) *release {
	files := map[string]string{
		"go.mod":                 "module beleg\ngo 1.26\nrequire lib.example/a v1.2.3\nreplace lib.example/a => ./a\n",
		"cmd/beleg/main.go":      "package main\nimport (\"beleg/internal/ui/cli\"; _ \"lib.example/a/b\")\nfunc main() { print(cli.Version()) }",
		"internal/ui/cli/cli.go": "package cli\nvar releaseTag string\nfunc Version() string { return releaseTag }",
		"a/go.mod":               "module lib.example/a\ngo 1.26\n",
		"a/b/b.go":               "package b",
		"a/LICENSE":              "terms of a", "a/b/NOTICE.txt": "terms of b", "a/unused/LICENSE": "terms of unused",
		"LICENSE": "own", "README.md": "read me", "CHANGELOG.md": "changes", "docs/start.md": "install", "examples/a.pdf": "%PDF",
	}
	maps.Copy(files, changes)
	tree := fstest.MapFS{}
	for name, text := range files {
		if text != "" {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	r := &release{root: t.TempDir(), output: t.TempDir(), version: "v1.0.0", platforms: []platform{host}, time: time.Unix(1e9, 0), log: io.Discard}
	must(0, os.CopyFS(r.root, tree))
	return r
}

func unpack(name string, content []byte) fs.FS {
	if strings.HasSuffix(name, ".zip") {
		return must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
	}
	tree, r := fstest.MapFS{}, tar.NewReader(must(gzip.NewReader(bytes.NewReader(content))))
	for header, err := r.Next(); err == nil; header, err = r.Next() {
		tree[header.Name] = &fstest.MapFile{Data: must(io.ReadAll(r)), Mode: header.FileInfo().Mode()}
	}
	return tree
}

func TestArchiveHoldsAProgramThatRunsAndItsNotices(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	r := tiny(t, nil)
	must(0, r.build())
	sums := string(must(os.ReadFile(filepath.Join(r.output, "SHA256SUMS"))))
	name := strings.Fields(sums)[1]
	content := must(os.ReadFile(filepath.Join(r.output, name)))
	if want := fmt.Sprintf("%x  %s\n", sha256.Sum256(content), name); sums != want {
		t.Errorf("the sums are %q, want %q", sums, want)
	}
	folder := t.TempDir()
	must(0, os.CopyFS(folder, must(fs.Sub(unpack(name, content), "beleg-v1.0.0-"+host.os+"-"+host.arch))))
	if said, err := exec.Command(filepath.Join(folder, "beleg")).CombinedOutput(); string(said) != "v1.0.0" {
		t.Errorf("the program says %q, %v", said, err)
	}
	for file, wants := range map[string][]string{
		"NOTICES.txt": {"lib.example/a v1.2.3: LICENSE\n\nterms of a", "b/NOTICE.txt\n\nterms of b", "The Go Authors", "PDFium"},
		"LICENSE":     {"own"}, "docs/start.md": {"install"},
	} {
		text := string(must(os.ReadFile(filepath.Join(folder, file))))
		for _, want := range wants {
			if !strings.Contains(text, want) || strings.Contains(text, "terms of unused") {
				t.Errorf("%s lacks %q, or names what is not linked", file, want)
			}
		}
	}
	if _, again, err := r.archive(host); err != nil || !bytes.Equal(again, content) {
		t.Errorf("a second build differs: %v", err)
	}
}

func TestZipKeepsContentAndMode(t *testing.T) {
	var out bytes.Buffer
	must(0, packZip(&out, "top", time.Unix(1e9, 0), []member{{"beleg.exe", 0o755, []byte("MZ")}}))
	tree := unpack(".zip", out.Bytes())
	if text, mode := must(fs.ReadFile(tree, "top/beleg.exe")), must(fs.Stat(tree, "top/beleg.exe")).Mode(); string(text) != "MZ" || mode != 0o755 {
		t.Errorf("got %q with mode %v", text, mode)
	}
}

func TestNothingIsReleasedWithoutItsLicence(t *testing.T) {
	t.Parallel()
	for want, changes := range map[string]map[string]string{
		"lib.example/a has no licence file": {"a/LICENSE": "", "a/b/NOTICE.txt": ""},
		"lib.example/a/b embeds font":       {"a/b/font": "x", "a/b/b.go": "package b\nimport _ \"embed\"\n//go:embed font\nvar font string"},
	} {
		r := tiny(t, changes)
		if err := r.build(); err == nil || !strings.Contains(err.Error(), want) || len(must(os.ReadDir(r.output))) > 0 {
			t.Errorf("got %v, want %q and no file", err, want)
		}
	}
}

func TestAllThatBelegLinksHasALicence(t *testing.T) {
	t.Parallel()
	notices, err := (&release{root: "../.."}).notices(host)
	if err != nil || !bytes.Contains(notices, []byte("==== github.com/spf13/cobra v")) {
		t.Errorf("got %d bytes, %v", len(notices), err)
	}
	for _, name := range regexp.MustCompile(`\[[-\w.]+\]`).FindAllString(embedded, -1) {
		if !bytes.Contains(notices, []byte("\n==== "+name+"\n\n")) {
			t.Errorf("the text of %s is missing", name)
		}
	}
	for _, words := range []string{"The FreeType Project LICENSE", "you've used the IJG code", "14 PostScript(R) AFM files", "Mozilla Public License Version 2.0"} {
		if !bytes.Contains(notices, []byte(words)) {
			t.Errorf("the notices lack %q", words)
		}
	}
}
