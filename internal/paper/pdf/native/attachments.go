package native

import (
	"cmp"

	"beleg/internal/paper/pdf/object"
)

const (
	// maxNameNodes bounds the tree of attachments, which may have loops.
	maxNameNodes = 10_000
	// maxAttached bounds the unpacked attachments of a file together.
	maxAttached = 512 << 20
)

// Attachment is an embedded file. Err says why it could not be unpacked.
type Attachment struct {
	// Key is its name in the file's list of attachments, if it is listed there, and Name that of the file.
	Key, Name string
	Content   []byte
	Err       error
}

// Attachments lists the files that are attached to the document or pinned to its pages, each once.
func (d *Document) Attachments() (found []Attachment, err error) {
	r := &object.Reader{File: d.file}
	seen, unpacked := map[float64]bool{}, 0
	add := func(key, spec object.Object) {
		stream := r.Get(r.Get(spec, "EF"), "F")
		if stream.Kind != object.Stream {
			stream = r.Get(r.Get(spec, "EF"), "UF")
		}
		if stream.Kind != object.Stream || seen[stream.Num] {
			return
		}
		seen[stream.Num] = true
		a := Attachment{Key: object.Text(key.Bytes)}
		a.Name = cmp.Or(object.Text(r.Get(spec, "UF").Bytes), object.Text(r.Get(spec, "F").Bytes), a.Key)
		own := &object.Reader{File: d.file, Lenient: true}
		if unpacked > maxAttached {
			own.Fail(object.Limit(maxAttached, "bytes of attachments"))
		}
		a.Content, a.Err = own.Decode(nil, stream), own.Err
		unpacked += own.Spent
		found = append(found, a)
	}
	root := r.Get(d.file.Trailer, "Root")
	nodes := []object.Object{r.Get(r.Get(root, "Names"), "EmbeddedFiles")}
	for i := 0; i < min(len(nodes), maxNameNodes); i++ {
		node := r.Resolve(nodes[i])
		nodes = append(nodes, r.Get(node, "Kids").Items...)
		for names := r.Get(node, "Names").Items; len(names) > 1; names = names[2:] {
			add(r.Resolve(names[0]), r.Resolve(names[1]))
		}
	}
	for _, spec := range r.Get(root, "AF").Items {
		add(object.Object{}, r.Resolve(spec))
	}
	err = r.Err
	for i := range d.pages {
		r.Err = nil // a damaged annotation is its page's concern
		for _, annotation := range r.Resolve(d.pages[i].annotations).Items {
			add(object.Object{}, r.Get(r.Resolve(annotation), "FS"))
		}
	}
	return found, err
}
