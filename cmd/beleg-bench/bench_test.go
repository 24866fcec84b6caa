package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"beleg/internal/paper/page"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/testenv"
)

func TestTallyCountsDifferences(t *testing.T) {
	word := func(text string, x page.Coord) page.Word {
		return page.Word{Text: text, Box: page.Box{X0: x, X1: x + 900}}
	}
	var got tally
	got.add(
		page.Page{Engine: page.Native, Words: []page.Word{word("a", 0), word("b", 0), word("1.200", 0), word("5-", 0), word("c", 0)}},
		page.Page{Engine: page.PDFium, Words: []page.Word{word("b", 50), word("a", 0), word("1.700", 0), word("5-", 0), word("c", 500)}},
	)
	fallback := page.Page{Engine: page.PDFium, Words: []page.Word{word("7", 0)}}
	got.add(fallback, fallback)
	got.add(page.Page{Engine: page.Native}, page.Page{})
	if got.textPages != 2 || got.native != 1 || got.words != (count{5, 2}) || got.amounts != (count{2, 1}) {
		t.Errorf("tally is %+v", got)
	}
}

func TestMedian(t *testing.T) {
	if got := median([]usage{{1, 9, 5}, {3, 2, 4}, {2, 3, 9}}); got != (usage{2 * time.Nanosecond, 3 * time.Nanosecond, 5}) {
		t.Errorf("median is %#v", got)
	}
}

func TestRepeat(t *testing.T) {
	for _, tool := range []string{"qpdf", "pdfinfo"} {
		testenv.Program(t, tool)
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "three.pdf")
	if err := os.WriteFile(file, pdftest.New().Page("", "").Page("", "").Page("", "").Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	long, err := repeat(file, 8, dir)
	if err != nil {
		t.Fatal(err)
	}
	if n, err := pageCount(long); n != 8 {
		t.Errorf("%d pages, %v", n, err)
	}
}
