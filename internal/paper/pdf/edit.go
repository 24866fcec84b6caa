package pdf

import (
	"bytes"
	"context"
	"fmt"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
)

func editorSettings() *model.Configuration {
	settings := model.NewStatelessConfiguration()
	settings.ValidationMode = model.ValidationRelaxed
	return settings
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
	file, err := api.ReadContext(ctx, bytes.NewReader(data), editorSettings())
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
