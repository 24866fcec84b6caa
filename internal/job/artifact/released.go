package artifact

import (
	_ "embed" // for the released shapes
	"reflect"
	"strings"
)

// released has, one in each line, the shapes in which released versions have stored pages, scans, readings and proofs.
// With them a stored artifact opens even where the executable that wrote it is gone, or is another platform's.
//
//go:embed released.txt
var released string

// releasedType makes a type with the released shape that has this digest, or returns nil.
func releasedType(digest string) reflect.Type {
	for line := range strings.Lines(released) {
		if shape := strings.TrimSpace(line); digestOf(shape) == digest {
			t, _ := parseShape(shape)
			return t
		}
	}
	return nil
}

// parseShape undoes [describe] for the type that a text begins with.
func parseShape(text string) (t reflect.Type, rest string) {
	kind, rest, _ := strings.Cut(text, "(")
	switch kind {
	case "struct":
		var fields []reflect.StructField
		for rest[0] != ')' {
			var field reflect.StructField
			field.Name, rest, _ = strings.Cut(rest, " ")
			field.Type, rest = parseShape(rest)
			fields = append(fields, field)
		}
		t = reflect.StructOf(fields)
	case "slice":
		t, rest = parseShape(rest)
		t = reflect.SliceOf(t)
	case "map":
		t, rest = parseShape(rest)
		t = reflect.MapOf(reflect.TypeFor[string](), t)
	default:
		for _, zero := range []any{"", false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0)} {
			if reflect.TypeOf(zero).Kind().String() == kind {
				t = reflect.TypeOf(zero)
			}
		}
	}
	return t, rest[len(")"):]
}
