package object

import (
	"fmt"
	"slices"
	"sort"
)

const (
	// maxNesting bounds arrays and dictionaries within each other.
	maxNesting = 64
	// maxItems bounds the values in one object, nested ones included.
	maxItems = 1 << 20
)

// Object parses the next value.
func (s *Scanner) Object() (Object, error) {
	s.stack, s.items = s.stack[:0], 0
	return s.value(s.Next(), 0)
}

func (s *Scanner) value(kind Kind, depth int) (Object, error) {
	switch kind {
	case Number:
		return s.numberOrRef(), nil
	case String, Name:
		return Object{Kind: kind, Bytes: s.Bytes}, nil
	case Array:
		return s.collection(Array, ArrayEnd, depth)
	case Dict:
		return s.collection(Dict, DictEnd, depth)
	case Keyword:
		switch string(s.Bytes) {
		case "true":
			return Object{Kind: Bool, Num: 1}, nil
		case "false":
			return Object{Kind: Bool}, nil
		case "null":
			return Object{}, nil
		}
	}
	return Object{}, s.malformed()
}

func (s *Scanner) malformed() error { return fmt.Errorf("malformed object before byte %d", s.Pos) }

// numberOrRef looks past a number for the "0 R" that would make it a reference.
func (s *Scanner) numberOrRef() Object {
	data := s.Data
	skip := func(i int, want func(byte) bool) int {
		for i < len(data) && want(data[i]) {
			i++
		}
		return i
	}
	from := skip(s.Pos, IsWhite)
	to := skip(from, func(c byte) bool { return c-'0' <= 9 })
	if r := skip(to, IsWhite); to > from && r < len(data) && data[r] == 'R' {
		s.Pos = r + 1
		return Object{Kind: Ref, Num: s.Num}
	}
	return Object{Kind: Number, Num: s.Num}
}

func (s *Scanner) collection(kind, end Kind, depth int) (Object, error) {
	if depth >= maxNesting {
		return Object{}, Limit(maxNesting, "levels of nested objects")
	}
	base := len(s.stack)
	for token := s.Next(); token != end; token = s.Next() {
		if kind == Dict && (len(s.stack)-base)%2 == 0 && token != Name {
			return Object{}, s.malformed()
		}
		if s.items++; s.items > maxItems {
			return Object{}, Limit(maxItems, "values in one object")
		}
		item, err := s.value(token, depth+1)
		if err != nil {
			return Object{}, err
		}
		s.stack = append(s.stack, item)
	}
	items := slices.Clone(s.stack[base:])
	s.stack = s.stack[:base]
	if kind == Dict {
		items = items[:len(items)&^1] // a last key without a value is as good as absent
		if len(items) >= sortedFrom {
			sort.Stable(byKey(items))
		}
	}
	return Object{Kind: kind, Items: items}, nil
}

// keyword reads a token and reports whether it is the given keyword.
func (s *Scanner) keyword(want string) bool { return s.Next() == Keyword && string(s.Bytes) == want }

// count reads a token and returns it as a non-negative 32-bit integer, or else -1.
func (s *Scanner) count() int {
	if s.Next() != Number || s.Num < 0 || s.Num >= 1<<31 {
		return -1
	}
	return int(s.Num)
}

// indirect parses "12 0 obj" and the value after it, and returns the 12 too.
func (s *Scanner) indirect() (int, Object, error) {
	number := s.count()
	if number < 0 || s.count() < 0 || !s.keyword("obj") {
		return 0, Object{}, errCrossReference
	}
	o, err := s.Object()
	if err == nil && o.Kind == Dict && s.keyword("stream") {
		for _, c := range []byte("\r\n") {
			if s.Pos < len(s.Data) && s.Data[s.Pos] == c {
				s.Pos++
			}
		}
		o.Kind, o.Num = Stream, float64(s.Pos)
	}
	return number, o, err
}
