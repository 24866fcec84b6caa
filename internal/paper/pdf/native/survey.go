package native

import (
	"errors"

	"beleg/internal/paper/pdf/font"
	"beleg/internal/paper/pdf/object"
)

// maxSizeChecked bounds the objects that the resources of one page lead to.
const maxSizeChecked = 1 << 20

// Survey is what PDFium needs to know of a page and does not tell.
type Survey struct {
	// Layers is set if the file has optional content, and Patterns if the page paints with one.
	Layers, Patterns bool
	// Corrections are the glyphs that show another character than their font's map says.
	Corrections font.Corrections
}

// Survey runs through a page that is to go to PDFium, past all that it does not understand, and unpacks what
// PDFium would. It fails only with object.ErrLimit or object.ErrCorrupt.
func (d *Document) Survey(number int) (Survey, error) {
	in := d.borrow()
	in.begin(&in.own)
	in.surveying, in.Lenient, in.sizeChecked = true, true, map[float64]bool{}
	l := &d.pages[number-1]
	in.runPage(l, l.frame(&object.Reader{File: d.file}))
	survey, err := in.survey, in.Err
	survey.Layers = d.layers.exist
	d.giveBack(in)
	if !isFinal(err) {
		err = nil
	}
	return survey, err
}

func isFinal(err error) bool {
	return errors.Is(err, object.ErrLimit) || errors.Is(err, object.ErrCorrupt)
}

// tolerate does something whose failure, short of a limit, need not end the page.
func (in *interpreter) tolerate(do func()) {
	if before := in.Err; !errors.Is(before, object.ErrLimit) {
		in.Err = nil
		if do(); !errors.Is(in.Err, object.ErrLimit) {
			in.tolerated, in.Err = in.tolerated || in.Err != nil, before
		}
	}
}

// checkSize unpacks the streams that a resource leads to, so that they meet the limits.
func (in *interpreter) checkSize(resource object.Object) {
	queue := []object.Object{resource}
	for n := 0; n < len(queue) && in.Err == nil && len(in.sizeChecked) < maxSizeChecked; n++ {
		o := queue[n]
		if o.Kind == object.Ref {
			if in.sizeChecked[o.Num] {
				continue
			}
			in.sizeChecked[o.Num] = true
			in.tolerate(func() { o = in.Resolve(o) })
		}
		if n == 0 && o.Entry("Subtype").Is("Form") {
			return // it is run, and what it uses is weighed then
		}
		if o.Kind == object.Stream {
			in.tolerate(func() { in.checkStreamSize(o) })
		}
		for i, item := range o.Items {
			leadsOn := o.Kind == object.Array || i&1 == 1 && !o.Items[i-1].Is("Parent") && !o.Items[i-1].Is("Metadata")
			if leadsOn && (item.Kind == object.Ref || len(item.Items) > 0) {
				queue = append(queue, item)
			}
		}
	}
}

func (in *interpreter) checkStreamSize(stream object.Object) {
	filters := object.List(in.Get(stream, "Filter"))
	isPicture := in.Get(stream, "Subtype").Is("Image")
	if isPicture { // PDFium undoes the last filter row by row, and its size is checked then
		filters = filters[:max(len(filters)-1, 0)]
	}
	size, known := in.document.streamSizes.Load(stream.Num)
	if !known && len(filters) > 0 {
		size = len(in.Unfilter(nil, in.Raw(stream), filters, object.List(in.Get(stream, "DecodeParms"))))
		if !errors.Is(in.Err, object.ErrLimit) {
			in.document.streamSizes.Store(stream.Num, size)
		}
	}
	if bytes, _ := size.(int); !isPicture {
		if in.spent.sizeChecked += bytes; in.spent.sizeChecked > maxContent {
			in.Err = object.Limit(maxContent, "bytes of font data on a page")
		}
	}
}
