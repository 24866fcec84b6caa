// Package artifact gives the results of stages one canonical form as bytes.
//
// An artifact is a line of text with its kind, the stage's version and a digest of its Go type, and then
// the value: fields in order, integers as varints, maps sorted by key. Equal values give equal bytes on
// every platform. Floats and pointers have no form, because they would break that promise.
package artifact

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// The reasons why Decode fails.
var (
	ErrOtherVersion = errors.New("the artifact is of another kind or version")
	ErrDamaged      = errors.New("the artifact is damaged")
	// ErrNewer comes with ErrOtherVersion.
	ErrNewer = errors.New("a newer beleg wrote it")
)

// Of is the encoded form of a T.
type Of[T any] []byte

// Kind describes the artifacts of one stage.
type Kind[T any] struct {
	Name    string
	Version int
}

// Encode gives the canonical form of a value. A nil slice or map equals an empty one.
func (k Kind[T]) Encode(value *T) Of[T] {
	return appendValue([]byte(k.Header()), reflect.ValueOf(value).Elem())
}

// Decode restores what Encode was given.
func (k Kind[T]) Decode(data Of[T]) (*T, error) {
	body, ok := bytes.CutPrefix(data, []byte(k.Header()))
	if !ok {
		return nil, fmt.Errorf("decode %s: %w", k.Name, k.Mismatch(data))
	}
	value := new(T)
	if !decodeInto(reflect.ValueOf(value).Elem(), body) {
		return nil, fmt.Errorf("decode %s: %w", k.Name, ErrDamaged)
	}
	return value, nil
}

// decodeInto reports whether the body was one whole value.
func decodeInto(value reflect.Value, body []byte) bool {
	d := decoder{text: string(body)}
	d.value(value)
	return !d.failed && d.left() == 0
}

// Mismatch is the error for an artifact with another header.
func (k Kind[T]) Mismatch(data []byte) error {
	var version int
	if _, err := fmt.Fscanf(bytes.NewReader(data), "beleg "+k.Name+" %d", &version); err != nil || version <= k.Version {
		return ErrOtherVersion
	}
	return fmt.Errorf("%w: %w in format %d, and this one knows %d; update beleg", ErrOtherVersion, ErrNewer, version, k.Version)
}

// Header is the first line of each artifact. It names the type's shape too, so that a changed struct is refused even if nobody raised the version.
func (k Kind[T]) Header() string {
	if header, known := headers.Load(k); known {
		return header.(string)
	}
	var shape strings.Builder
	describe(&shape, reflect.TypeFor[T]())
	header := fmt.Sprintf("beleg %s %d %s\n", k.Name, k.Version, digestOf(shape.String()))
	headers.Store(k, header)
	return header
}

// headers has each kind's, since every plan asks for them all.
var headers sync.Map

func digestOf(shape string) string {
	sum := sha256.Sum256([]byte(shape))
	return fmt.Sprintf("%x", sum[:4])
}

// Adopt takes over an artifact that another version of the stage wrote in the same shape, or in a released one.
// It reports false for any other.
func (k Kind[T]) Adopt(data []byte) (Of[T], bool) {
	header, body, _ := bytes.Cut(data, []byte("\n"))
	theirs, ours := strings.Fields(string(header)), strings.Fields(k.Header())
	if len(theirs) != len(ours) || theirs[1] != ours[1] {
		return nil, false
	}
	if theirs[3] == ours[3] {
		return append([]byte(k.Header()), body...), true
	}
	shape := releasedType(theirs[3])
	if shape == nil {
		return nil, false
	}
	var exported bytes.Buffer
	if value := reflect.New(shape).Elem(); !decodeInto(value, body) || gob.NewEncoder(&exported).EncodeValue(value) != nil {
		return nil, false
	}
	adopted, err := k.Import(exported.Bytes())
	return adopted, err == nil
}

// Export rewrites an artifact in a form that names its fields, for an executable whose type has another shape.
func (k Kind[T]) Export(data []byte) ([]byte, error) {
	value, err := k.Decode(data)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = gob.NewEncoder(&out).Encode(value)
	return out.Bytes(), err
}

// Import makes an artifact of what another executable exported. Fields that it lacks stay zero.
func (k Kind[T]) Import(exported []byte) (Of[T], error) {
	value := new(T)
	if err := gob.NewDecoder(bytes.NewReader(exported)).Decode(value); err != nil {
		return nil, fmt.Errorf("convert %s: %w: %w", k.Name, ErrOtherVersion, err)
	}
	return k.Encode(value), nil
}

// describe panics on a type that has no form. That is a fault of the program, which its first use shows.
func describe(shape *strings.Builder, t reflect.Type) {
	shape.WriteString(t.Kind().String() + "(")
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				panic(fmt.Sprintf("artifact: %s.%s is not exported", t, field.Name))
			}
			shape.WriteString(field.Name + " ")
			describe(shape, field.Type)
		}
	case kind == reflect.Slice, kind == reflect.Map && t.Key().Kind() == reflect.String:
		describe(shape, t.Elem())
	case kind == reflect.String, kind >= reflect.Bool && kind <= reflect.Uint64:
	default:
		panic(fmt.Sprintf("artifact: %s has no canonical form", t))
	}
	shape.WriteString(")")
}

// VersionOf turns an artifact's header into a version, which thus covers the shape of its type too.
func VersionOf(header string) string { return strings.TrimSpace(strings.TrimPrefix(header, "beleg ")) }
