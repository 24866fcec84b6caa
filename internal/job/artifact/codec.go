package artifact

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
)

func appendValue(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return binary.AppendVarint(b, v.Int())
	case reflect.String:
		s := v.String()
		return append(binary.AppendUvarint(b, uint64(len(s))), s...)
	case reflect.Bool:
		if v.Bool() {
			return append(b, 1)
		}
		return append(b, 0)
	case reflect.Struct:
		for i := range v.NumField() {
			b = appendValue(b, v.Field(i))
		}
	case reflect.Slice:
		b = binary.AppendUvarint(b, uint64(v.Len()))
		for i := range v.Len() {
			b = appendValue(b, v.Index(i))
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(x, y reflect.Value) int { return strings.Compare(x.String(), y.String()) })
		b = binary.AppendUvarint(b, uint64(len(keys)))
		for _, key := range keys {
			b = appendValue(appendValue(b, key), v.MapIndex(key))
		}
	default: // describe lets no other kind pass
		return binary.AppendUvarint(b, v.Uint())
	}
	return b
}

// decoder reads from a string, so that the strings it yields are cut from it and not copied.
type decoder struct {
	text   string
	at     int // an index, since storing a shorter string for each number costs a write barrier
	failed bool
}

func (d *decoder) left() int { return len(d.text) - d.at }

func (d *decoder) uvarint() uint64 {
	var n uint64
	for i := range min(d.left(), binary.MaxVarintLen64) {
		c := d.text[d.at+i]
		n |= uint64(c&0x7f) << (7 * i)
		if c < 0x80 {
			d.at += i + 1
			return n
		}
	}
	d.at, d.failed = len(d.text), true
	return 0
}

// length refuses more elements than bytes are left, which bounds what damage can make it allocate.
func (d *decoder) length() int {
	n := d.uvarint()
	if n > uint64(d.left()) {
		d.at, d.failed = len(d.text), true
		return 0
	}
	return int(n)
}

func (d *decoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		n := d.uvarint()
		v.SetInt(int64(n>>1) ^ -int64(n&1))
	case reflect.String:
		n := d.length()
		v.SetString(d.text[d.at : d.at+n])
		d.at += n
	case reflect.Bool:
		v.SetBool(d.uvarint() != 0)
	case reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case reflect.Slice:
		n := d.length()
		v.Grow(n)
		v.SetLen(n)
		for i := range n {
			d.value(v.Index(i))
		}
	case reflect.Map:
		for range d.length() {
			if v.IsNil() {
				v.Set(reflect.MakeMap(v.Type()))
			}
			key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			d.value(key)
			d.value(element)
			v.SetMapIndex(key, element)
		}
	default:
		v.SetUint(d.uvarint())
	}
}
