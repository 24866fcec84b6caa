package survey

import (
	"cmp"
	"context"
	"fmt"

	"beleg/internal/job/artifact"
	"beleg/internal/job/build"
	"beleg/internal/job/child"
	"beleg/internal/paper/pdf"
)

// DeepestAttachment bounds PDFs within PDFs, and mostAttachments those of one.
const DeepestAttachment, mostAttachments = 3, 500

var attachedKind = artifact.Kind[[]pdf.AttachedPDF]{Name: "attached", Version: 1}

// attachedStage gives the PDFs within one. It is never queued.
var attachedStage = build.Stage{
	Name: "attached", Version: artifact.VersionOf(attachedKind.Header()),
	Compute: func(_ context.Context, request child.Request) (_ child.Answer, err error) {
		doc, err := pdf.Open(request.Inputs[0], pdf.Options{Password: request.Password})
		if err != nil {
			return child.Answer{}, err
		}
		attached, _ := doc.AttachedPDFs() // Those that cannot be listed are not there for any viewer either.
		return child.Answer{Artifact: attachedKind.Encode(&attached)}, doc.Close()
	},
}

// AttachedPDFs has a child process unpack the PDFs within one that itself lay within so many. Those past the limits have a Fault.
func (r Reader) AttachedPDFs(ctx context.Context, content []byte, depth int) ([]pdf.AttachedPDF, error) {
	encoded, err := r.Children.Ask(ctx, attachedStage, content, nil)
	if err != nil {
		return nil, err
	}
	attached, err := attachedKind.Decode(encoded)
	if err != nil {
		return nil, err
	}
	for i := range *attached {
		a := &(*attached)[i]
		if a.Name = cmp.Or(a.Name, fmt.Sprint("no. ", i+1)); depth >= DeepestAttachment || i >= mostAttachments {
			a.Content, a.Fault = nil, fmt.Sprintf("beleg unpacks %d attachments of a PDF, and to a depth of %d", mostAttachments, DeepestAttachment)
		}
	}
	return *attached, nil
}
