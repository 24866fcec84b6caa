package object

import (
	"bytes"
	"errors"
	"slices"
	"sync/atomic"
)

const (
	// maxObjects is the format's own bound on object numbers.
	maxObjects = 1 << 23
	// maxSections bounds the incremental updates of a file.
	maxSections = 4096
)

var errCrossReference = errors.New("damaged cross-reference table")

// File is a parsed cross-reference table over the bytes of a PDF. It is safe for concurrent use.
type File struct {
	// Trailer is the newest trailer dictionary.
	Trailer Object

	data    []byte
	entries []entry
	// loaded keeps objects by number once they are parsed.
	loaded []atomic.Pointer[Object]
	values atomic.Int64 // in the loaded objects
	packs  packs
}

type place uint8

const (
	unlisted place = iota
	free
	plain  // at a byte offset
	packed // in an object stream
)

type entry struct {
	place place
	at    uint32 // the offset, or the number of the object stream
}

// Open reads the cross-reference sections of a file and nothing else.
func Open(data []byte) (*File, error) {
	// Offsets count from the header, whatever a mail gateway has put before it.
	header := bytes.Index(data[:min(len(data), 1029)], []byte("%PDF-"))
	if header < 0 {
		return nil, errors.New("no PDF header")
	}
	f, err := open(data[header:])
	if header > 0 && errors.Is(err, errCrossReference) {
		return open(data)
	}
	return f, err
}

func open(data []byte) (*File, error) {
	last := bytes.LastIndex(data, []byte("startxref"))
	if last < 0 {
		return nil, errCrossReference
	}
	f := &File{data: data}
	s := Scanner{Data: data, Pos: last + len("startxref")}
	var seen []int
	for offset := s.count(); ; {
		if len(seen) >= maxSections {
			return nil, Limit(maxSections, "cross-reference sections")
		}
		if slices.Contains(seen, offset) {
			return nil, errCrossReference
		}
		seen = append(seen, offset)
		trailer, err := f.readSection(offset)
		if err != nil {
			return nil, err
		}
		if f.Trailer.Kind == Null {
			f.Trailer = trailer
		}
		if trailer.Entry("Encrypt").Kind != Null {
			return nil, errors.New("encryption")
		}
		previous := trailer.Entry("Prev")
		if previous.Kind == Ref {
			return nil, errCrossReference
		}
		if offset = previous.Int(); offset == 0 {
			break
		}
	}
	f.loaded = make([]atomic.Pointer[Object], len(f.entries))
	return f, nil
}

// list records where an object lies, unless a newer section has said so.
func (f *File) list(number int, e entry) error {
	if number >= maxObjects {
		return Limit(maxObjects, "objects")
	}
	if number >= len(f.entries) {
		f.entries = append(f.entries, make([]entry, number+1-len(f.entries))...)
	}
	if f.entries[number].place == unlisted {
		f.entries[number] = e
	}
	return nil
}

func (f *File) readSection(offset int) (Object, error) {
	if offset < 0 || offset >= len(f.data) {
		return Object{}, errCrossReference
	}
	s := Scanner{Data: f.data, Pos: offset}
	if !s.keyword("xref") {
		return f.readStream(offset)
	}
	var freed []int
	for {
		before := s.Pos
		if s.keyword("trailer") {
			break
		}
		s.Pos = before
		first, n := s.count(), s.count()
		if first < 0 || n < 0 {
			return Object{}, errCrossReference
		}
		for i := range n {
			at, generation := s.count(), s.count()
			if at < 0 || generation < 0 || s.Next() != Keyword {
				return Object{}, errCrossReference
			}
			if string(s.Bytes) != "n" || at == 0 {
				freed = append(freed, first+i)
			} else if err := f.list(first+i, entry{plain, uint32(at)}); err != nil {
				return Object{}, err
			}
		}
	}
	trailer, err := s.Object()
	if err != nil || trailer.Kind != Dict {
		return Object{}, errCrossReference
	}
	// A hybrid file, as Word writes, shows its packed objects as free to old readers.
	if hidden := trailer.Entry("XRefStm").Int(); hidden > 0 && hidden < len(f.data) {
		if _, err := f.readStream(hidden); err != nil {
			return Object{}, err
		}
	}
	for _, number := range freed {
		if err := f.list(number, entry{place: free}); err != nil {
			return Object{}, err
		}
	}
	return trailer, nil
}

func (f *File) readStream(offset int) (Object, error) {
	s := Scanner{Data: f.data, Pos: offset}
	_, stream, err := s.indirect()
	widths := stream.Entry("W").Items
	if err != nil || stream.Kind != Stream || len(widths) != 3 {
		return Object{}, errCrossReference
	}
	r := Reader{File: f}
	data := r.Decode(nil, stream)
	if err := f.packs.charge(len(data)); err != nil {
		return Object{}, err
	}
	if errors.Is(r.Err, ErrLimit) {
		return Object{}, r.Err
	}
	size := 0
	for _, w := range widths {
		if w.Int() < 0 || w.Int() > 8 {
			return Object{}, errCrossReference
		}
		size += w.Int()
	}
	field := func(i int) (v uint32) {
		for _, c := range data[:widths[i].Int()] {
			v = v<<8 | uint32(c)
		}
		data = data[widths[i].Int():]
		return v
	}
	index := stream.Entry("Index").Items
	if len(index) == 0 {
		index = []Object{{}, stream.Entry("Size")}
	}
	for ; len(index) >= 2; index = index[2:] {
		first, n := index[0].Int(), index[1].Int()
		if r.Err != nil || first < 0 || size == 0 || n > len(data)/size {
			return Object{}, errCrossReference
		}
		for i := range n {
			kind, e := field(0), entry{free, field(1)}
			field(2)
			if kind == 1 || widths[0].Int() == 0 {
				e.place = plain
			} else if kind == 2 {
				e.place = packed
			}
			if err := f.list(first+i, e); err != nil {
				return Object{}, err
			}
		}
	}
	return stream, nil
}
