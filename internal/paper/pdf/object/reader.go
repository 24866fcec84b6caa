package object

import (
	"fmt"
	"sync"
	"sync/atomic"
)

const (
	// maxIndirection bounds the objects that must be loaded in order to load one.
	maxIndirection = 16
	// maxUnpacked bounds the inflated object and cross-reference streams of a file.
	maxUnpacked = 512 << 20
	// maxLoaded bounds the values parsed from a file, which take 64 bytes each.
	maxLoaded = 1 << 24
)

// Reader loads objects for one goroutine. Its first failure stays in Err, and from then on
// every reference is null, so that a caller can follow many of them and check once.
type Reader struct {
	File *File
	Err  error
	// Spent counts the bytes that filters have read and written, and whatever callers add for
	// work of their own. It lets them bound what a file makes them do over and over.
	Spent int
	// Lenient takes streams as viewers do: one whose length is wrong goes up to its closing keyword.
	Lenient bool

	depth   int
	scanner Scanner
	flate   inflater
}

// Fail records err unless there is an earlier failure.
func (r *Reader) Fail(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

// Failf is Fail with a formatted error.
func (r *Reader) Failf(format string, args ...any) { r.Fail(fmt.Errorf(format, args...)) }

// Get is the value of a key in a dictionary or stream, with references followed.
func (r *Reader) Get(dict Object, key string) Object { return r.Resolve(dict.Entry(key)) }

// Numbers fills dst from an array of that many numbers, and reports whether it is one.
func (r *Reader) Numbers(dst []float64, array Object) bool {
	if array.Kind != Array || len(array.Items) != len(dst) {
		return false
	}
	for i, item := range array.Items {
		if item = r.Resolve(item); item.Kind != Number {
			return false
		}
		dst[i] = item.Num
	}
	return true
}

// Resolve follows o if it is a reference.
func (r *Reader) Resolve(o Object) Object {
	if o.Kind != Ref {
		return o
	}
	f := r.File
	// While the cross-reference table is being read, nothing can be loaded yet.
	if r.Err != nil || o.Num < 0 || o.Num >= float64(len(f.loaded)) {
		return Object{}
	}
	number := int(o.Num)
	if known := f.loaded[number].Load(); known != nil {
		return *known
	}
	if r.depth >= maxIndirection {
		r.Fail(Limit(maxIndirection, "references in a chain"))
		return Object{}
	}
	r.depth++
	loaded := r.Resolve(r.load(number))
	r.depth--
	if r.Err != nil {
		return Object{}
	}
	f.loaded[number].Store(&loaded)
	return loaded
}

func (r *Reader) load(number int) (o Object) {
	var err error
	var start int
	s := &r.scanner
	switch e := r.File.entries[number]; e.place {
	case plain:
		start = int(e.at)
		s.seek(r.File.data, start)
		var found int
		if found, o, err = s.indirect(); err == nil && found != number {
			err = errCrossReference
		}
	case packed:
		p := r.pack(e.at)
		if offset, listed := p.offsets[number]; listed {
			start = offset
			s.seek(p.data, start)
			o, err = s.Object()
		} else {
			err = errCrossReference
		}
	default:
		return Object{}
	}
	// Long texts count too, as a hostile file can nest each object in the string of another.
	if err == nil && r.File.values.Add(int64(s.items+(s.Pos-start)/64)) > maxLoaded {
		err = Limit(maxLoaded, "values in the file")
	}
	if err != nil {
		r.Failf("object %d: %w", number, err)
	}
	return o
}

// seek points the scanner elsewhere. Objects parsed earlier keep their texts.
func (s *Scanner) seek(data []byte, pos int) {
	s.Data, s.Pos, s.unescaped = data, pos, nil
}

// pack is an inflated object stream.
type pack struct {
	data    []byte
	offsets map[int]int // by object number
}

type packs struct {
	byNumber sync.Map
	bytes    atomic.Int64
}

func (p *packs) charge(bytes int) error {
	if p.bytes.Add(int64(bytes)) > maxUnpacked {
		return Limit(maxUnpacked, "bytes of packed objects")
	}
	return nil
}

func (r *Reader) pack(number uint32) pack {
	packs := &r.File.packs
	if known, ok := packs.byNumber.Load(number); ok {
		return known.(pack)
	}
	if r.Fail(packs.charge(0)); r.Err != nil {
		return pack{}
	}
	stream := r.Resolve(Object{Kind: Ref, Num: float64(number)})
	first, n := r.Get(stream, "First").Int(), r.Get(stream, "N").Int()
	p := pack{data: r.Decode(nil, stream), offsets: map[int]int{}}
	r.Fail(packs.charge(len(p.data)))
	s := Scanner{Data: p.data}
	for i := 0; i < min(n, maxItems) && r.Err == nil; i++ {
		object, offset := s.count(), s.count()
		if object < 0 || offset < 0 || first < 0 || offset > len(p.data)-first {
			r.Failf("damaged object stream %d", number)
		}
		p.offsets[object] = first + offset
	}
	if r.Err != nil {
		return pack{}
	}
	packs.byNumber.Store(number, p)
	return p
}
