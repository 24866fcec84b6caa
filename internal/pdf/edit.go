package pdf

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"beleg/internal/pdf/object"
)

// Attachment is a file embedded in a PDF.
type Attachment struct {
	Name    string
	Content []byte
}

// maxNameNodes bounds the tree of attachments, which may have loops.
const maxNameNodes = 10_000

// XMLAttachments lists the embedded files whose content is XML.
func XMLAttachments(ctx context.Context, data []byte, password string) ([]Attachment, error) {
	all, err := guarded(func() ([]Attachment, error) { return plainAttachments(data) })
	if err != nil { // Encryption, or damage that takes a repair.
		all, err = guarded(func() ([]Attachment, error) { return repairedAttachments(ctx, data, password) })
	}
	return slices.DeleteFunc(all, func(a Attachment) bool {
		return !bytes.HasPrefix(bytes.TrimLeft(a.Content, "\ufeff \t\r\n"), []byte("<"))
	}), err
}

func plainAttachments(data []byte) (found []Attachment, err error) {
	file, err := object.Open(data)
	if err != nil {
		return nil, err
	}
	if file.Trailer.Entry("Encrypt").Kind != object.Null {
		return nil, ErrPasswordNeeded
	}
	r := &object.Reader{File: file}
	nodes := []object.Object{r.Get(r.Get(r.Get(file.Trailer, "Root"), "Names"), "EmbeddedFiles")}
	for i := 0; i < min(len(nodes), maxNameNodes); i++ {
		node := r.Resolve(nodes[i])
		nodes = append(nodes, r.Get(node, "Kids").Items...)
		for names := r.Get(node, "Names").Items; len(names) > 1; names = names[2:] {
			streams := r.Get(r.Resolve(names[1]), "EF")
			for _, key := range []string{"F", "UF"} {
				if stream := r.Get(streams, key); stream.Kind == object.Stream {
					found = append(found, Attachment{asciiOf(r.Resolve(names[0]).Bytes), r.Decode(nil, stream)})
					break
				}
			}
		}
	}
	return found, r.Err
}

// asciiOf keeps what a name has in common in all of PDF's encodings.
func asciiOf(name []byte) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return -1
		}
		return r
	}, string(name))
}

func editorSettings(password string) *model.Configuration {
	settings := model.NewStatelessConfiguration()
	settings.UserPW, settings.ValidationMode = password, model.ValidationRelaxed
	return settings
}

func repairedAttachments(ctx context.Context, data []byte, password string) (found []Attachment, err error) {
	file, err := api.ReadAndValidate(ctx, bytes.NewReader(data), editorSettings(password))
	if err != nil {
		return nil, err
	}
	if listed, err := file.ListAttachments(ctx); len(listed) == 0 {
		return nil, err
	}
	all, err := file.ExtractAttachments(ctx, nil)
	for _, a := range all {
		content, err := io.ReadAll(a)
		if err != nil {
			return nil, err
		}
		found = append(found, Attachment{asciiOf([]byte(a.FileName)), content})
	}
	return found, err
}

// Excerpt writes the pages first to last as a PDF of their own, with the given attachments. Its bytes differ from run to run.
func Excerpt(ctx context.Context, data []byte, first, last int, attachments ...Attachment) ([]byte, error) {
	excerpt, err := guarded(func() ([]byte, error) { return excerpt(ctx, data, first, last, attachments) })
	if err != nil {
		return nil, fmt.Errorf("%w: the pages %d to %d cannot be cut out: %w", ErrUnsupported, first, last, err)
	}
	return excerpt, nil
}

func excerpt(ctx context.Context, data []byte, first, last int, attachments []Attachment) ([]byte, error) {
	// The file is not validated: a flaw in a form or an outline does not keep its pages from being copied.
	file, err := api.ReadContext(ctx, bytes.NewReader(data), editorSettings(""))
	if err == nil {
		err = file.EnsurePageCount()
	}
	if err != nil {
		return nil, err
	}
	var numbers []int
	for n := first; n <= last; n++ {
		numbers = append(numbers, n)
	}
	part, err := pdfcpu.ExtractPages(ctx, file, numbers, false)
	if err != nil {
		return nil, err
	}
	for _, a := range attachments {
		if err := part.AddAttachment(ctx, model.Attachment{Reader: bytes.NewReader(a.Content), ID: a.Name, FileName: a.Name}, false); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	if err := api.WriteContext(ctx, part, &out); err != nil {
		return nil, err
	}
	written, err := Open(out.Bytes(), Options{})
	if err != nil {
		return nil, err
	}
	defer written.Close()
	if written.PageCount() != len(numbers) {
		return nil, fmt.Errorf("the copy has %d pages", written.PageCount())
	}
	return out.Bytes(), nil
}
