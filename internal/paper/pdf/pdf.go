// Package pdf reads the pages of a PDF as words and ruling lines, and renders them as pictures.
//
// A fast native engine reads what it fully understands. Every other page or file goes to PDFium.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync"
	"sync/atomic"

	"beleg/internal/paper/bounded"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/native"
	"beleg/internal/paper/pdf/object"
	"beleg/internal/paper/pdf/pdfium"
)

// Engine chooses the code that reads pages.
type Engine string

// The choices of engine.
const (
	Auto   Engine = "auto"   // native, and PDFium for what that does not understand
	Native Engine = "native" // native alone: what it does not understand is a fault
	PDFium Engine = "pdfium"
)

// Options say how to open a file. The zero value is Auto with no password.
type Options struct {
	Engine   Engine
	Password string
}

// Document is an open PDF. Its methods other than Close may be called concurrently.
type Document struct {
	engine Engine
	pages  int
	// fast is nil if PDFium reads the whole file.
	fast *native.Document
	// parsed gives the file's objects, whichever engine reads its pages.
	parsed func() (*native.Document, error)
	// fallback opens the file in PDFium on first use.
	fallback func() (*pdfium.Document, error)
	started  *pdfium.Document
	// kept is nil, or has room for each page once it is read.
	kept []atomic.Pointer[page.Page]
}

// MaxMiB bounds a file, which is held in memory whole, and once more by each instance of PDFium.
const MaxMiB = 1024

// ReadFile loads a file for Open, and refuses one past MaxMiB without loading it.
func ReadFile(name string) ([]byte, error) { return bounded.ReadFile(name, MaxMiB) }

// Open checks a file and finds its pages. data must not change until Close.
func Open(data []byte, opt Options) (*Document, error) {
	switch opt.Engine {
	case "", Auto, Native, PDFium:
	default:
		return nil, fmt.Errorf("unknown engine %q: choose auto, native or pdfium", opt.Engine)
	}
	if err := inspect(data); err != nil {
		return nil, err
	}
	d := &Document{engine: opt.Engine}
	d.fallback = sync.OnceValues(func() (_ *pdfium.Document, err error) {
		d.started, err = openPDFium(data, opt.Password)
		return d.started, err
	})
	fast, err := parse(data)
	if d.parsed = func() (*native.Document, error) { return fast, nil }; err != nil {
		if refusal := d.refusal(err); refusal != nil {
			return nil, fmt.Errorf("%w: %w", ErrUnsupported, refusal)
		}
		d.parsed = sync.OnceValues(d.parseCopy)
	} else if opt.Engine != PDFium {
		d.fast, d.pages = fast, fast.PageCount()
		return d, nil
	}
	slow, err := d.fallback()
	if err != nil {
		return nil, err
	}
	switch d.pages = slow.PageCount(); {
	case d.pages <= 0:
		return nil, errors.Join(fmt.Errorf("%w: it has no pages", ErrDamaged), d.Close())
	case d.pages > native.MaxPages:
		return nil, errors.Join(fmt.Errorf("%w: %w", ErrUnsupported, object.Limit(native.MaxPages, "pages")), d.Close())
	}
	return d, nil
}

func parse(data []byte) (*native.Document, error) {
	return guarded(func() (*native.Document, error) { return native.Open(data) })
}

// parseCopy parses an encrypted or damaged file as PDFium writes it anew.
func (d *Document) parseCopy() (*native.Document, error) {
	slow, err := d.fallback()
	if err != nil {
		return nil, err
	}
	plain, err := slow.PlainCopy()
	if err != nil {
		return nil, err
	}
	return guarded(func() (*native.Document, error) { return native.OpenRepaired(plain) })
}

// guarded turns a panic of the native engine into an error, so that a fault of ours on one odd
// page costs a detour through PDFium and not the whole run.
func guarded[T any](f func() (T, error)) (result T, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("an internal error: %v", p)
		}
	}()
	return f()
}

// refusal is the final word on a failure of the native engine, or nil if PDFium is to try.
func (d *Document) refusal(err error) error {
	switch {
	case errors.Is(err, object.ErrLimit):
		// PDFium has no such bounds, and cannot be interrupted.
		return err
	case errors.Is(err, object.ErrCorrupt) && d.fast != nil:
		// PDFium would return the part of the page before the damage as if it were all.
		return err
	case d.engine == Native:
		return fmt.Errorf("the native engine does not understand this: %w", err)
	}
	return nil
}

func openPDFium(data []byte, password string) (*pdfium.Document, error) {
	d, err := pdfium.Open(data, password)
	if errors.Is(err, pdfium.ErrPassword) && password != "" {
		// A file that needs no password opens whichever one is given.
		d, err = pdfium.Open(data, "")
	}
	switch {
	case err == nil, errors.Is(err, pdfium.ErrUnavailable):
		return d, err
	case errors.Is(err, pdfium.ErrPassword) && password == "":
		return nil, ErrPasswordNeeded
	case errors.Is(err, pdfium.ErrPassword):
		return nil, ErrWrongPassword
	case errors.Is(err, pdfium.ErrSecurity):
		return nil, fmt.Errorf("%w: %w", ErrUnsupported, err)
	}
	return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
}

// PageCount is the number of pages.
func (d *Document) PageCount() int { return d.pages }

// Close frees what PDFium holds, if it was started.
func (d *Document) Close() error {
	if d.started == nil {
		return nil
	}
	return d.started.Close()
}

// extract reads one page. What is wrong with the page becomes its Fault; an error ends the run.
func (d *Document) extract(ctx context.Context, number int) (page.Page, error) {
	if err := ctx.Err(); err != nil {
		return page.Page{}, err
	}
	if d.fast != nil {
		p, err := guarded(func() (page.Page, error) { return d.fast.Page(number) })
		if err == nil {
			return p, nil
		}
		if refusal := d.refusal(err); refusal != nil {
			return page.Page{Number: number, Engine: page.Native, Fault: refusal.Error()}, nil //nolint:nilerr // the page reports it, and the other pages are still read
		}
	}
	hints, err := d.survey(number)
	if err != nil {
		return page.Page{Number: number, Engine: page.PDFium, Fault: err.Error()}, nil //nolint:nilerr // as above
	}
	var p page.Page
	slow, err := d.fallback()
	if err == nil {
		p, err = slow.Page(ctx, number, hints)
	}
	switch {
	case err == nil:
		return p, nil
	case ctx.Err() != nil, errors.Is(err, pdfium.ErrUnavailable):
		return page.Page{}, err
	}
	return page.Page{Number: number, Engine: page.PDFium, Fault: err.Error()}, nil
}

// survey holds a page to the limits before PDFium sees it, which has none but its memory.
func (d *Document) survey(number int) (pdfium.Hints, error) {
	hints := pdfium.Hints{Layers: true, Patterns: true, Ligature: func(string, byte) rune { return 0 }}
	parsed, err := d.parsed()
	if errors.Is(err, object.ErrLimit) {
		return hints, err
	}
	if err != nil || parsed.PageCount() != d.pages {
		return hints, nil //nolint:nilerr // PDFium may get by alone
	}
	hints.Ligature = func(font string, code byte) rune { return parsed.Ligature(number, font, code) }
	hints.Annotate = func(frame page.Frame, b *page.Builder) error {
		_, err := guarded(func() (any, error) { return nil, parsed.Annotate(number, frame, b) })
		return err
	}
	survey, err := guarded(func() (native.Survey, error) { return parsed.Survey(number) })
	if err == nil {
		hints.Layers, hints.Patterns, hints.Corrections = survey.Layers, survey.Patterns, survey.Corrections
	} else if errors.Is(err, object.ErrLimit) || errors.Is(err, object.ErrCorrupt) {
		return hints, err
	}
	return hints, nil
}

// Render draws a page as it is displayed: a word at x points lies at pixel x·dpi/72.
// It uses PDFium whichever engine was chosen.
func (d *Document) Render(ctx context.Context, number int, dpi int) (image.Image, error) {
	if err := d.checkRange(number, number); err != nil {
		return nil, err
	}
	if dpi <= 0 {
		return nil, fmt.Errorf("render page %d: %d dpi is no resolution", number, dpi)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if _, err := d.survey(number); errors.Is(err, object.ErrLimit) {
		return nil, fmt.Errorf("render page %d: %w", number, err)
	}
	slow, err := d.fallback()
	if err != nil {
		return nil, fmt.Errorf("render page %d: %w", number, err)
	}
	picture, err := slow.Render(ctx, number, dpi)
	if err != nil {
		return nil, fmt.Errorf("render page %d: %w", number, err)
	}
	return picture, nil
}
