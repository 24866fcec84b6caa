package inbox

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/mail"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/survey"
	"beleg/internal/office/invoice"
	"beleg/internal/office/picture"
)

// billInText is a mail that may itself be the bill.
var billInText = regexp.MustCompile(`(?is)(?:rechnung|gutschrift|quittung|invoice|receipt|credit note|factu).*\d[.,]\d\d ?(?:€|EUR|CHF|USD|GBP)|(?:rechnung|invoice|receipt|factu).*(?:[€$£]|EUR) ?\d+[.,]\d\d`)

// takeMail takes each document in a mail as if it had been dropped, and keeps the mail with it. The mail is a document of its own,
// and waits for a person, only where something would else go unseen.
func (in *Inbox) takeMail(ctx context.Context, file Document, content []byte) error {
	m := mail.Parse(content)
	doubts, taken, billed := m.Faults, 0, false
	for _, f := range m.Files {
		own := file.within(f.Name, f.Content)
		own.Format, own.Mail = survey.FormatOf(f.Content), string(blob.Sum(content))
		if own.Format == survey.Mail || own.Format == "" && !ingest.IsPDFName(f.Name) && headerOffset(f.Content) != 0 {
			if small := len(f.Content) <= largestIcon || f.Embedded && len(f.Content) <= largestOrnament; !small || !isOtherPicture(f.Content) {
				doubts = append(doubts, fmt.Sprintf("its attachment %s is of a type that is not read", f.Name))
			}
			continue
		}
		if ornament, err := in.isOrnament(ctx, f); err != nil {
			return err
		} else if ornament {
			continue
		}
		if gap := incompleteAs(own.Format, f.Content); gap != nil && own.Format != "" {
			own.Doubt = "the file may be cut off: " + gap.Error()
		}
		if err := in.take(ctx, own, f.Content, content); err != nil {
			return err
		}
		made, err := in.siblings(ctx, own.Source)
		if err != nil {
			return err
		}
		taken, billed = taken+1, billed || slices.ContainsFunc(made, func(d Document) bool { return invoice.IsBill(d.Kind) || d.State == Review })
	}
	switch {
	case file.Doubt != "":
		doubts = append(doubts, file.Doubt)
	case len(doubts) > 0:
	case taken == 0:
		doubts = []string{"the mail has no document attached"}
	case !billed && billInText.MatchString(m.Text):
		doubts = []string{"the mail speaks of a bill, but has none attached"}
	default:
		return nil
	}
	file.Doubt = strings.ToValidUTF8(strings.Join(doubts[:min(len(doubts), mostDoubts)], "; "), "\uFFFD")
	return in.take(ctx, file, content, nil)
}

const (
	mostDoubts = 10
	// smallestPage is in pixels. A page with fewer cannot be read.
	smallestPage = 300_000
	// largestIcon and largestOrnament are in bytes, and fewestWords is more than a logo or a banner has.
	largestIcon, largestOrnament, fewestWords = 16 << 10, 200 << 10, 20
)

// isOtherPicture knows the formats that signatures use and scanners do not.
func isOtherPicture(content []byte) bool {
	media := http.DetectContentType(content)
	return strings.HasPrefix(media, "image/") || bytes.Contains(content[:min(len(content), headerReach)], []byte("<svg"))
}

// isOrnament tells a logo from a photo of a page. Phones embed those in the text too, so a large picture is judged by its words.
func (in *Inbox) isOrnament(ctx context.Context, f mail.File) (bool, error) {
	format := picture.FormatOf(f.Content)
	if format == "" || format == picture.TIFF {
		return false, nil
	}
	if width, height, err := picture.Size(f.Content); err != nil || width*height < smallestPage || !f.Embedded {
		return err == nil && width*height < smallestPage, nil
	}
	content, err := in.survey.Convert(ctx, f.Content, survey.Format(format))
	if err != nil && isGap(err) { // It is taken, and fails in the open.
		return false, nil
	} else if err != nil {
		return false, err
	}
	words, err := in.survey.Read(ctx, content)
	if err != nil {
		return false, err
	}
	// A blurred photo has few words too, but many bytes.
	return len(words.Notes) == 0 && len(words.Pages[0].Words) < fewestWords && len(f.Content) <= largestOrnament, nil
}

func mailKey(digest string) string { return "mail " + digest }
