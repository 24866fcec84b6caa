// Package pdfium reads and renders pages with PDFium, compiled to WebAssembly. It opens whatever
// a browser opens, and is slow to start, so package pdf turns to it only when it must.
package pdfium

import (
	"context"
	"encoding/binary"
	"errors"
	"runtime"

	"beleg/internal/paper/page"
	pdffont "beleg/internal/paper/pdf/font"
)

// The reasons why a document does not open.
var (
	ErrPassword    = errors.New("the password does not open the file")
	ErrSecurity    = errors.New("unknown kind of encryption")
	ErrFormat      = errors.New("PDFium finds no document in the file")
	ErrUnavailable = errors.New("PDFium does not start")
)

var errPage = errors.New("PDFium cannot load the page")

// order is WebAssembly's byte order.
var order = binary.LittleEndian

// maxSessions bounds the instances of one document, each of which holds a copy of the file.
const maxSessions = 4

// Document is an open file. Its methods other than Close may be called concurrently.
type Document struct {
	data     []byte
	password string
	pages    int
	// idle holds the sessions that are not in use, and slots a token for each that exists.
	idle  chan *session
	slots chan struct{}
}

// session is the document as loaded into one instance.
type session struct {
	*module
	document uint64
	builder  page.Builder
	// used is set once it has done work, of which PDFium keeps fonts and objects.
	used bool
}

// Open loads a file, compiling PDFium first if this process has not done so yet.
func Open(data []byte, password string) (*Document, error) {
	n := min(runtime.GOMAXPROCS(0), maxSessions)
	d := &Document{data: data, password: password, idle: make(chan *session, n), slots: make(chan struct{}, n)}
	err := d.with(context.Background(), readingRoom, func(s *session) error {
		d.pages = s.int("FPDF_GetPageCount", s.document)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return d, nil
}

// PageCount is the number of pages.
func (d *Document) PageCount() int { return d.pages }

// Close frees the instances. No other call may be in progress.
func (d *Document) Close() error {
	var errs []error
	for len(d.idle) > 0 {
		errs = append(errs, (<-d.idle).instance.Close())
		<-d.slots
	}
	return errors.Join(errs...)
}

func (d *Document) newSession() (*session, error) {
	m, err := newModule()
	if err != nil {
		return nil, err
	}
	s := &session{module: m}
	m.allow(len(d.data) + readingRoom)
	s.document = m.call("FPDF_LoadMemDocument", m.put(d.data), uint64(len(d.data)), m.put([]byte(d.password)))
	if s.document != 0 {
		return s, nil
	}
	const codePassword, codeSecurity = 4, 5
	switch m.call("FPDF_GetLastError") {
	case codePassword:
		err = ErrPassword
	case codeSecurity:
		err = ErrSecurity
	default:
		err = ErrFormat
	}
	if m.err != nil {
		err = m.err
	}
	_ = m.instance.Kill() // nothing more to report than err
	return nil, err
}

// with lends f a session that may take room bytes of memory. One that crashed is thrown away.
func (d *Document) with(ctx context.Context, room int, f func(*session) error) error {
	var s *session
	select {
	case s = <-d.idle:
	default:
		select {
		case s = <-d.idle:
		case d.slots <- struct{}{}:
			var err error
			if s, err = d.newSession(); err != nil {
				<-d.slots
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	s.allow(len(d.data) + room)
	err := f(s)
	if s.err != nil {
		_ = s.instance.Kill() // nothing more to report than the crash
		<-d.slots
		if s.used { // earlier pages may have taken the room
			return d.with(ctx, room, f)
		}
		return s.err
	}
	d.idle <- s
	return err
}

func (d *Document) withPage(ctx context.Context, number, room int, f func(s *session, handle uint64) error) error {
	return d.with(ctx, room, func(s *session) error {
		handle := s.call("FPDF_LoadPage", s.document, uint64(number-1))
		if handle == 0 {
			return errPage
		}
		err := f(s, handle)
		s.call("FPDF_ClosePage", handle)
		s.used = s.used || s.err == nil
		return err
	})
}

// Hints are what PDFium's interface does not tell of a page, from the native engine.
type Hints struct {
	// Layers is set if the file may have optional content, and Patterns if the page may paint with one.
	Layers, Patterns bool
	// Corrections overrule the fonts' maps, which PDFium believes.
	Corrections pdffont.Corrections
	// Ligature is the ligature that a code stands for in the named font, or 0. PDFium cannot read
	// glyph names such as "f_i", and asks about the codes that it has no character for.
	Ligature func(font string, code byte) rune
	// Annotate draws the annotations. It is nil if the native engine cannot parse the file.
	Annotate func(page.Frame, *page.Builder) error
}

// Page reads one page, counted from 1.
func (d *Document) Page(ctx context.Context, number int, hints Hints) (p page.Page, err error) {
	err = d.withPage(ctx, number, readingRoom, func(s *session, handle uint64) error {
		r := reader{session: s, Hints: hints, fonts: map[uint64]*font{}, byHandle: map[uint64]int{}}
		if err := r.read(handle); err != nil {
			return err
		}
		p, err = s.builder.Finish(number, page.PDFium, func(doubts []page.Doubt, scans []int32) ([]bool, error) {
			s.allow(len(d.data) + drawingRoom)
			return s.checkByRendering(number, doubts, scans)
		})
		return err
	})
	return p, err
}

func (s *session) frame(handle uint64) page.Frame {
	turns := s.int("FPDFPage_GetRotation", handle)
	s.call("FPDF_GetPageBoundingBox", handle, s.scratch)
	return page.Frame{Left: s.float(0), Top: s.float(1), Right: s.float(2), Bottom: s.float(3), Turns: turns}
}
