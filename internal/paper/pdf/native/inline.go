package native

import (
	"bytes"

	"beleg/internal/paper/pdf/object"
)

// inlineImage moves the scanner from after BI to after EI, and returns what lies between.
func (in *interpreter) inlineImage(s *object.Scanner) (header object.Object, data []byte) {
	header = object.Object{Kind: object.Dict}
	kind := s.Next()
	// The format has about a dozen keys.
	for ; kind == object.Name && len(header.Items) < 48; kind = s.Next() {
		key := object.Object{Kind: object.Name, Bytes: s.Bytes}
		value, err := s.Object()
		if err != nil {
			in.Fail(err)
			return header, nil
		}
		header.Items = append(header.Items, key, value)
	}
	if kind != object.Keyword || string(s.Bytes) != "ID" || s.Pos >= len(s.Data) {
		in.Failf("a malformed inline image")
		return header, nil
	}
	data = s.Data[s.Pos+1:]
	size, exact := inlineSize(header, data)
	for from := size; from <= len(data); {
		i := bytes.Index(data[from:], []byte("EI"))
		if i < 0 {
			break
		}
		at := from + i
		from = at + len("EI")
		// Where the length is not known, the two letters may be part of the picture.
		if (exact && at == size || at > 0 && object.IsWhite(data[at-1])) && resumes(data[from:]) {
			s.Pos += 1 + from
			return header, data[:at]
		}
	}
	in.Failf("an inline image without an end")
	return header, nil
}

// inlineSize is the length of an inline image's data if that can be told without decoding it,
// and else 0.
func inlineSize(header object.Object, data []byte) (size int, exact bool) {
	get := func(short, long string) object.Object {
		if value := header.Entry(short); value.Kind != object.Null {
			return value
		}
		return header.Entry(long)
	}
	first := func(o object.Object) string {
		if len(o.Items) > 0 {
			o = o.Items[0]
		}
		return string(o.Bytes)
	}
	through := func(end string) int {
		_, rest, _ := bytes.Cut(data, []byte(end))
		return len(data) - len(rest)
	}
	if length := get("L", "Length").Int(); length > 0 {
		return length, true
	}
	switch first(get("F", "Filter")) {
	case "":
	case "A85", "ASCII85Decode":
		return through("~>"), true
	case "AHx", "ASCIIHexDecode":
		return through(">"), true
	default:
		return 0, false
	}
	bits := int64(get("BPC", "BitsPerComponent").Int())
	switch first(get("CS", "ColorSpace")) {
	case "": // a mask
		bits = 1
	case "G", "DeviceGray", "I", "Indexed":
	case "RGB", "DeviceRGB":
		bits *= 3
	case "CMYK", "DeviceCMYK":
		bits *= 4
	default:
		return 0, false
	}
	width, height := int64(get("W", "Width").Int()), int64(get("H", "Height").Int())
	if min(width, height, bits) < 0 || max(width, height, bits) > 1<<20 {
		return 0, false
	}
	return int(min((width*bits+7)/8*height, int64(len(data)))), true
}

// resumes reports whether rest starts like page content and not like more of a picture.
func resumes(rest []byte) bool {
	for i, c := range rest[:min(len(rest), 10)] {
		if i > 0 && (c == '(' || c == '%') {
			break // any byte may follow
		}
		if white := c != 0 && object.IsWhite(c); !white && (i == 0 || c < ' ' || c > '~') {
			return false
		}
	}
	return true
}
