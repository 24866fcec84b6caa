package survey

import (
	"context"
	"fmt"
	"strings"

	"beleg/internal/ext/mail"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
	"beleg/internal/job/child"
	"beleg/internal/office/invoice"
	"beleg/internal/office/picture"
	"beleg/internal/office/typeset"
)

// Format is that of a file which is no PDF but can be made one. It is fit to be an extension.
type Format string

// The formats beside those of package picture.
const (
	XML  Format = "xml"
	Mail Format = "eml"
)

// Formats lists them all.
var Formats = []Format{XML, Mail, Format(picture.JPEG), Format(picture.PNG), Format(picture.TIFF)}

// FormatOf goes by the content. It is empty for a PDF, and for what is not read.
func FormatOf(content []byte) Format {
	switch {
	case invoice.IsXML(content):
		return XML
	case mail.Is(content):
		return Mail
	}
	return Format(picture.FormatOf(content))
}

// convertStage makes a PDF of a file in a [Format]. It is never queued.
var convertStage = build.Stage{
	Name: "convert", Version: "convert 1",
	Compute: func(_ context.Context, request child.Request) (answer child.Answer, err error) {
		format := Format(request.Settings["format"])
		switch content := request.Inputs[0]; format {
		case XML:
			answer.Artifact, err = invoice.Render(content)
		case Mail:
			answer.Artifact, err = renderMail(mail.Parse(content))
		default:
			answer.Artifact, err = picture.PDF(content)
		}
		if err != nil {
			return answer, &child.Fault{Class: string(store.Gap), Reason: "damaged", Message: fmt.Sprintf("the %s file cannot be read: %v", strings.ToUpper(string(format)), err)}
		}
		return answer, nil
	},
}

func renderMail(m mail.Message) ([]byte, error) {
	doc := typeset.New()
	doc.Paragraph(strings.ToValidUTF8(m.Text, "?"))
	for _, f := range m.Files {
		doc.Paragraph(fmt.Sprintf("Attachment: %s, %d bytes", f.Name, len(f.Content)))
	}
	return doc.Bytes()
}

// Convert has a child process make a PDF of a file.
func (r Reader) Convert(ctx context.Context, content []byte, format Format) ([]byte, error) {
	return r.Children.Ask(ctx, convertStage, content, map[string]string{"format": string(format)})
}
