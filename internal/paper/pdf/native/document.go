// Package native reads the text and rules of a page by interpreting its content streams.
//
// It is conservative: an error names the first thing that it does not fully understand, and
// package pdf then asks PDFium, unless the error is object.ErrLimit or object.ErrCorrupt.
package native

import (
	"errors"
	"sync"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/font"
	"beleg/internal/paper/pdf/object"
)

const (
	// MaxPages is six times the longest budgets. Reading takes about 65 kB of memory for each.
	MaxPages = 20_000
	// maxTreeDepth bounds the page tree, which some producers let grow into a chain.
	maxTreeDepth = 1024
	// maxFontCache, roughly in bytes, keeps memory flat in a file merged from thousands, each
	// with its own fonts. Every font counts as at least minFontSize.
	maxFontCache = 16 << 20
	minFontSize  = 8 << 10
)

var (
	errPageTree = errors.New("a damaged page tree")
	errDoubt    = errors.New("text that a pattern, a mask or a picture may hide")
)

// Document is an open file. It is safe for concurrent use.
type Document struct {
	file  *object.File
	pages []pageNode
	// form is the dictionary of the file's fields.
	form   object.Object
	layers layers
	// repaired is set if PDFium has written the file, and counts what is no page as one.
	repaired bool
	// streamSizes has the unpacked sizes of streams by their offsets.
	streamSizes sync.Map

	mu sync.Mutex
	// fonts are keyed by the first item of their dictionary, which is loaded only once. Unlike
	// an object number, that also identifies a font written directly into the resources.
	fonts     map[*object.Object]loadedFont
	fontBytes int
	idle      []*interpreter
}

type loadedFont struct {
	font *font.Font
	err  error
}

// pageNode is a page with the attributes that it may inherit, all still unresolved.
type pageNode struct {
	contents, annotations, resources, mediaBox, cropBox, rotate object.Object
}

// Open reads the cross-reference table and the page tree.
func Open(data []byte) (*Document, error) { return open(data, false) }

// OpenRepaired is Open for a file that PDFium has written. It takes the pages that the tree has, whatever it counts.
func OpenRepaired(data []byte) (*Document, error) { return open(data, true) }

func open(data []byte, repaired bool) (*Document, error) {
	file, err := object.Open(data)
	if err != nil {
		return nil, err
	}
	d := &Document{file: file, fonts: map[*object.Object]loadedFont{}}
	r := &object.Reader{File: file}
	catalog := r.Get(file.Trailer, "Root")
	// Viewers open a file whose fields or layers are damaged.
	d.form, d.layers = (&object.Reader{File: file}).Get(catalog, "AcroForm"), loadLayers(&object.Reader{File: file}, catalog)
	root := r.Get(catalog, "Pages")
	count := r.Get(root, "Count").Int()
	d.pages = make([]pageNode, 0, min(max(count, 0), len(data)/64, MaxPages))
	d.repaired = repaired
	d.walk(r, root, pageNode{}, map[*object.Object]bool{}, 0)
	// Viewers go by the count, and would number the pages differently.
	if len(d.pages) == 0 || len(d.pages) != count && !repaired {
		r.Fail(errPageTree)
	}
	if r.Err != nil {
		return nil, r.Err
	}
	return d, nil
}

func (d *Document) walk(r *object.Reader, node object.Object, l pageNode, seen map[*object.Object]bool, depth int) {
	inherit := func(into *object.Object, key string) {
		if value := node.Entry(key); value.Kind != object.Null {
			*into = value
		}
	}
	inherit(&l.resources, "Resources")
	inherit(&l.mediaBox, "MediaBox")
	inherit(&l.cropBox, "CropBox")
	inherit(&l.rotate, "Rotate")
	switch kids := r.Get(node, "Kids"); {
	case node.Kind != object.Dict && !d.repaired:
		r.Fail(errPageTree)
	case depth > maxTreeDepth:
		r.Fail(object.Limit(maxTreeDepth, "levels in the page tree"))
	case len(d.pages) >= MaxPages:
		r.Fail(object.Limit(MaxPages, "pages"))
	case kids.Kind != object.Array:
		l.contents, l.annotations = node.Entry("Contents"), node.Entry("Annots")
		d.pages = append(d.pages, l)
	case len(kids.Items) == 0:
	case seen[&kids.Items[0]]:
		r.Fail(errPageTree)
	default:
		seen[&kids.Items[0]] = true
		for i := 0; i < len(kids.Items) && r.Err == nil; i++ {
			d.walk(r, r.Resolve(kids.Items[i]), l, seen, depth+1)
		}
	}
}

// PageCount is the number of pages.
func (d *Document) PageCount() int { return len(d.pages) }

// Page reads one page, counted from 1.
func (d *Document) Page(number int) (p page.Page, err error) {
	in := d.borrow()
	l := &d.pages[number-1]
	in.begin(&in.own)
	in.runPage(l, l.frame(&in.Reader))
	if err = in.Err; err == nil {
		p, err = in.builder.Finish(number, page.Native, func([]page.Doubt, []int32) ([]bool, error) { return nil, errDoubt })
	}
	d.giveBack(in) // not deferred: after a panic it is in no state to be used again
	return p, err
}

func (d *Document) borrow() *interpreter {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.idle) == 0 {
		return &interpreter{Reader: object.Reader{File: d.file}, document: d}
	}
	in := d.idle[len(d.idle)-1]
	d.idle = d.idle[:len(d.idle)-1]
	in.Err = nil
	return in
}

func (d *Document) giveBack(in *interpreter) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.idle = append(d.idle, in)
}

// rectangleOf reads an array of two corners. ok is false if it is none.
func rectangleOf(r *object.Reader, array object.Object) (f page.Frame, ok bool) {
	var v [4]float64
	ok = r.Numbers(v[:], r.Resolve(array))
	return page.Frame{Left: min(v[0], v[2]), Bottom: min(v[1], v[3]), Right: max(v[0], v[2]), Top: max(v[1], v[3])}, ok
}

// frame is the part of the media box that the crop box leaves.
func (l *pageNode) frame(r *object.Reader) page.Frame {
	box := func(o object.Object) (page.Frame, bool) {
		f, ok := rectangleOf(r, o)
		return f, ok && f.Left < f.Right && f.Bottom < f.Top
	}
	f, ok := box(l.mediaBox)
	if crop, cropped := box(l.cropBox); cropped {
		f.Left, f.Bottom = max(f.Left, crop.Left), max(f.Bottom, crop.Bottom)
		f.Right, f.Top = min(f.Right, crop.Right), min(f.Top, crop.Top)
	}
	if !ok || f.Left >= f.Right || f.Bottom >= f.Top {
		r.Failf("a page without a size")
	}
	f.Turns = r.Resolve(l.rotate).Int() / 90 & 3
	return f
}

// font loads a font dictionary, or finds it loaded. A font that is not understood fails only
// the pages that show text in it, so the error is kept apart from the reader's.
func (d *Document) font(r *object.Reader, dict object.Object) loadedFont {
	if r.Err != nil || dict.Kind != object.Dict || len(dict.Items) == 0 {
		return loadedFont{err: errors.New("a font that is missing")}
	}
	d.mu.Lock()
	f, known := d.fonts[&dict.Items[0]]
	d.mu.Unlock()
	if known {
		return f
	}
	before := r.Spent
	f.font = font.Load(r, dict)
	if f.err, r.Err = r.Err, nil; errors.Is(f.err, object.ErrCorrupt) {
		// The page's own content is whole, and PDFium may get by without the font's stream.
		f.err = errors.New(f.err.Error())
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fontBytes > maxFontCache {
		clear(d.fonts)
		d.fontBytes = 0
	}
	d.fontBytes += max(r.Spent-before, minFontSize)
	d.fonts[&dict.Items[0]] = f
	return f
}
