package native

import (
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// FirstAnnotation is the order from which the operations of annotations are numbered, above all of a page's own.
const FirstAnnotation = 1 << 30

// The flags of an annotation that keep it off the screen.
const hiddenFlag, noViewFlag = 1 << 1, 1 << 5

// Annotate draws a page's annotations and form fields on top of what another engine has given the builder.
func (d *Document) Annotate(number int, frame page.Frame, b *page.Builder) error {
	in := d.borrow()
	in.begin(b)
	in.drawAnnotations(&d.pages[number-1], frame)
	err := in.Err
	d.giveBack(in)
	return err
}

// drawAnnotations goes on past what it does not understand, since PDFium gives no text of annotations either.
func (in *interpreter) drawAnnotations(l *pageNode, frame page.Frame) {
	if l.annotations.Kind == object.Null || in.Err != nil {
		return
	}
	in.closeMarked(0)
	in.order, in.Lenient = FirstAnnotation, true
	var list object.Object
	in.tolerate(func() { list = in.Resolve(l.annotations) })
	for _, item := range list.Items {
		in.tolerate(func() {
			in.reset(frame)
			in.levels[0].resources = in.Get(in.document.form, "DR")
			in.drawAnnotation(in.Resolve(item))
		})
	}
}

func (in *interpreter) drawAnnotation(a object.Object) {
	kind := string(in.Get(a, "Subtype").Bytes)
	switch kind {
	case "Link", "Popup", "Text", "FileAttachment", "Sound": // a viewer's controls, and no part of the page
		return
	}
	rect, ok := rectangleOf(&in.Reader, a.Entry("Rect"))
	if !ok || in.Get(a, "F").Int()&(hiddenFlag|noViewFlag) != 0 || !in.document.layers.shows(&in.Reader, in.Get(a, "OC")) {
		return
	}
	look := in.Get(in.Get(a, "AP"), "N")
	if look.Kind == object.Dict {
		look = in.Get(look, string(in.Get(a, "AS").Bytes))
	}
	// What is marked for redaction is not meant to be read, though a viewer only frames it.
	if look.Kind != object.Stream || kind == "Redact" || kind == "Widget" && in.isStale(a) {
		in.drawDefaultAppearance(a, kind, rect)
		return
	}
	before, glyphs := in.state, in.spent.glyphs
	in.tolerated = false
	in.drawAppearance(look, rect)
	if in.tolerated && in.spent.glyphs == glyphs {
		in.state = before
		in.drawDefaultText(a, kind, rect)
	}
}

// isStale reports whether the file asks viewers to draw a field anew from its value. A script that formats the value is not run.
func (in *interpreter) isStale(field object.Object) bool {
	return in.Get(in.document.form, "NeedAppearances").Num != 0 && in.inherited(field, "V").Kind == object.String &&
		in.inherited(field, "FT").Is("Tx") && in.Get(in.inherited(field, "AA"), "F").Kind == object.Null
}

// inherited is an entry of a field, of its parents or of the whole form.
func (in *interpreter) inherited(field object.Object, key string) object.Object {
	for depth := 0; field.Kind == object.Dict && depth < maxFormDepth; depth++ {
		if value := in.Get(field, key); value.Kind != object.Null {
			return value
		}
		field = in.Get(field, "Parent")
	}
	return in.Get(in.document.form, key)
}

// drawAppearance fits a form into the rectangle of its annotation.
func (in *interpreter) drawAppearance(form object.Object, rect page.Frame) {
	box, ok := rectangleOf(&in.Reader, form.Entry("BBox"))
	m := in.matrixOf(form)
	x0, y0 := m.Apply(box.Left, box.Bottom)
	x1, y1 := m.Apply(box.Right, box.Top)
	x2, y2 := m.Apply(box.Left, box.Top)
	x3, y3 := m.Apply(box.Right, box.Bottom)
	left, bottom := min(x0, x1, x2, x3), min(y0, y1, y2, y3)
	width, height := max(x0, x1, x2, x3)-left, max(y0, y1, y2, y3)-bottom
	if !ok || !(width > 0 && height > 0) {
		return
	}
	fit := page.Matrix{A: (rect.Right - rect.Left) / width, D: (rect.Top - rect.Bottom) / height}
	fit.E, fit.F = rect.Left-float64(left*fit.A), rect.Bottom-float64(bottom*fit.D)
	in.state.ctm = fit.Then(in.state.ctm)
	in.drawForm(&in.levels[0], form)
}
