// Package object parses the file structure of a PDF: tokens, objects, cross-references and
// stream filters. It loads an object only when asked for it, and repairs nothing.
package object

import (
	"errors"
	"fmt"
	"sort"
)

// Failures that must not be passed on to a more lenient engine. Every other error of the native
// engine means "not understood".
var (
	// ErrLimit is input beyond the bounds that keep time and memory in check.
	ErrLimit = errors.New("past a safety limit")
	// ErrCorrupt is compressed data that breaks off in the middle, for any reader.
	ErrCorrupt = errors.New("compressed data is corrupt")
)

// Limit returns an ErrLimit that says which bound was passed.
func Limit(bound int, of string) error {
	return fmt.Errorf("%w: more than %d %s", ErrLimit, bound, of)
}

// Kind is the type of an object or a token.
type Kind uint8

// The kinds. As tokens, Array and Dict are the opening brackets.
const (
	Null Kind = iota
	Bool
	Number
	String
	Name
	Array
	Dict
	Stream
	Ref

	// Tokens only.
	Keyword
	ArrayEnd
	DictEnd
	End
	Invalid
)

// Object is a PDF value. The zero value is null. Objects are shared and must not be changed.
type Object struct {
	Kind Kind
	// Num is a Number's value, a Ref's object number, 1 for true, or the offset of a Stream's data.
	Num float64
	// Bytes is the text of a String or Name.
	Bytes []byte
	// Items are an Array's elements, or the keys and values of a Dict or Stream in turn.
	Items []Object
}

// Is reports whether o is the given name.
func (o Object) Is(name string) bool { return o.Kind == Name && string(o.Bytes) == name }

// Int is a Number's whole part, or 0 for anything else and for a number beyond 32 bits.
func (o Object) Int() int {
	if o.Kind != Number || o.Num < -(1<<31) || o.Num >= 1<<31 {
		return 0
	}
	return int(o.Num)
}

// sortedFrom is the number of Items from which a dictionary is kept sorted. Some producers list
// the resources of thousands of pages in one.
const sortedFrom = 64

// Entry is the value of a key, which may be a Ref. It is null unless o is a Dict or Stream.
func (o Object) Entry(key string) Object {
	if o.Kind != Dict && o.Kind != Stream {
		return Object{}
	}
	items := o.Items
	if len(items) >= sortedFrom {
		n := sort.Search(len(items)/2, func(i int) bool { return string(items[2*i].Bytes) > key })
		items = items[2*max(n-1, 0) : 2*n]
	}
	// Of two entries with one key, viewers take the last.
	for i := len(items) - 2; i >= 0; i -= 2 {
		if string(items[i].Bytes) == key {
			return items[i+1]
		}
	}
	return Object{}
}

// byKey sorts the entries of a dictionary.
type byKey []Object

func (d byKey) Len() int           { return len(d) / 2 }
func (d byKey) Less(i, j int) bool { return string(d[2*i].Bytes) < string(d[2*j].Bytes) }
func (d byKey) Swap(i, j int) {
	d[2*i], d[2*j] = d[2*j], d[2*i]
	d[2*i+1], d[2*j+1] = d[2*j+1], d[2*i+1]
}
