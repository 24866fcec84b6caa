package native

import "beleg/internal/paper/pdf/object"

// marking is the marked content that is open.
type marking struct {
	// marked is its depth. offFrom is the depth at which a layer that is off began, and
	// actualFrom that at which /ActualText did, or 0.
	marked, offFrom, actualFrom int
}

// beginMarked opens marked content whose properties are the operands: a dictionary, or the name of one.
func (in *interpreter) beginMarked() {
	in.marked++
	var actual object.Object
	if in.actualAt > 0 && in.actualAt <= len(in.texts) {
		actual = object.Object{Kind: object.String, Bytes: in.texts[in.actualAt-1].bytes}
	} else if !in.hasDict {
		in.tolerate(func() {
			properties := in.resource("Properties")
			actual = in.Get(properties, "ActualText")
			if in.offFrom == 0 && string(in.tag) == "OC" && !in.document.layers.shows(&in.Reader, properties) {
				in.offFrom = in.marked
			}
		})
	}
	if actual.Kind == object.String && in.actualFrom == 0 {
		in.actualFrom = in.marked
		in.builder.BeginActual(object.Text(actual.Bytes))
	}
}

// closeMarked ends marked content down to a depth.
func (in *interpreter) closeMarked(depth int) {
	if in.marked = depth; in.offFrom > depth {
		in.offFrom = 0
	}
	if in.actualFrom > depth {
		in.actualFrom = 0
		in.builder.EndActual()
	}
}
