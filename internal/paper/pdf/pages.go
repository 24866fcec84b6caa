package pdf

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"beleg/internal/paper/page"
)

// RangeSize is the number of pages that are read as one piece of work.
const RangeSize = 50

// maxReaders bounds the ranges in flight, and with them the memory of Pages. One consumer
// cannot keep up with more.
const maxReaders = 8

func (d *Document) checkRange(first, last int) error {
	for _, n := range []int{first, last} {
		if n < 1 || n > d.pages {
			return fmt.Errorf("there is no page %d: the PDF has %d", n, d.pages)
		}
	}
	if first > last {
		return fmt.Errorf("the pages %d to %d are out of order", first, last)
	}
	return nil
}

// KeepPages has each page extracted only once, for a caller that reads a short document twice. It must be called before any is read.
func (d *Document) KeepPages() { d.kept = make([]atomic.Pointer[page.Page], d.pages) }

func (d *Document) page(ctx context.Context, number int) (page.Page, error) {
	if number < 1 || number > len(d.kept) || ctx.Err() != nil {
		return d.extract(ctx, number)
	}
	kept := d.kept[number-1].Load()
	if kept == nil {
		p, err := d.extract(ctx, number)
		if err != nil {
			return p, err
		}
		kept = &p
		d.kept[number-1].Store(kept)
	}
	p := *kept
	p.Words, p.Struck, p.Rules = slices.Clone(p.Words), slices.Clone(p.Struck), slices.Clone(p.Rules)
	return p, nil
}

// Range reads the pages from first to last, both included and counted from 1.
// A page that cannot be read comes with its Fault and is no error.
func (d *Document) Range(ctx context.Context, first, last int) ([]page.Page, error) {
	if err := d.checkRange(first, last); err != nil {
		return nil, err
	}
	pages := make([]page.Page, 0, last-first+1)
	for n := first; n <= last; n++ {
		p, err := d.page(ctx, n)
		if err != nil {
			return nil, err
		}
		pages = append(pages, p)
	}
	return pages, nil
}

type outcome struct {
	page page.Page
	err  error
}

// Pages yields every page in order, each as soon as it is read, while the next few ranges are
// read in parallel. It ends after the first error, and leaves nothing running when it ends.
func (d *Document) Pages(ctx context.Context) iter.Seq2[page.Page, error] {
	return func(yield func(page.Page, error) bool) {
		var readers sync.WaitGroup
		defer readers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		ahead := min(runtime.GOMAXPROCS(0), maxReaders)
		var queue []chan outcome
		for next := 1; next <= d.pages || len(queue) > 0; queue = queue[1:] {
			for ; next <= d.pages && len(queue) < ahead; next += RangeSize {
				first, last, out := next, min(next+RangeSize-1, d.pages), make(chan outcome, RangeSize)
				readers.Go(func() { d.stream(ctx, first, last, out) })
				queue = append(queue, out)
			}
			for o := range queue[0] {
				if !yield(o.page, o.err) || o.err != nil {
					return
				}
			}
		}
	}
}

// stream reads a range into out, which has room for all of it.
func (d *Document) stream(ctx context.Context, first, last int, out chan<- outcome) {
	defer close(out)
	for n := first; n <= last; n++ {
		p, err := d.page(ctx, n)
		out <- outcome{p, err}
		if err != nil {
			return
		}
	}
}

// Version changes whenever the same file may give other pages.
const Version = 6
