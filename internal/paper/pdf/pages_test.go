package pdf_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"testing"

	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/pdftest"
)

// numbered is a file whose pages show their numbers.
func numbered(pages int) []byte {
	f := pdftest.New()
	for n := range pages {
		f.Page("", text(fmt.Sprintf("(%d) Tj", n+1)))
	}
	return f.Packed()
}

func TestPagesComeInOrder(t *testing.T) {
	const count = 4*pdf.RangeSize + 1
	for _, engine := range engines {
		d, n := open(t, numbered(count), pdf.Options{Engine: engine}), 0
		for p, err := range d.Pages(t.Context()) {
			if n++; err != nil || p.Number != n || spell(p) != strconv.Itoa(n) {
				t.Fatalf("%s: page %d is %v, %v", engine, n, p, err)
			}
		}
		if n != count || d.PageCount() != count {
			t.Errorf("%s: %d of %d pages", engine, n, d.PageCount())
		}
	}
}

func TestPagesCanBeStopped(t *testing.T) {
	d := open(t, numbered(20*pdf.RangeSize), pdf.Options{})
	for _, err := range d.Pages(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		break // the runtime panics if the iterator goes on
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, err := range d.Pages(ctx) {
		if last != nil {
			t.Fatal("a page after an error")
		}
		cancel()
		last = err
	}
	// Had the readers run far ahead, there would be nothing left to cancel.
	if !errors.Is(last, context.Canceled) {
		t.Errorf("ended with %v", last)
	}
}

func TestConcurrentRanges(t *testing.T) {
	for _, engine := range engines {
		d := open(t, numbered(60), pdf.Options{Engine: engine})
		var wg sync.WaitGroup
		for first := 1; first <= 50; first += 7 {
			wg.Go(func() {
				pages, err := d.Range(t.Context(), first, first+9)
				if err != nil || len(pages) != 10 || spell(pages[9]) != strconv.Itoa(first+9) {
					t.Errorf("%s from page %d: %v, %v", engine, first, pages, err)
				}
			})
		}
		wg.Wait()
		for _, bad := range [][2]int{{0, 1}, {60, 61}, {3, 2}} {
			if _, err := d.Range(t.Context(), bad[0], bad[1]); err == nil {
				t.Errorf("%s read the pages %v", engine, bad)
			}
		}
	}
}
