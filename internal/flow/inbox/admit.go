package inbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/survey"
)

var errNoDocument = errors.New("it is not a PDF, a picture, an electronic invoice or a mail")

// admit decides what becomes of a file that has settled. It returns nil if the file may leave its channel.
// One that is not complete stays, since its writer may come back to it at any time.
func (in *Inbox) admit(ctx context.Context, s *listedFile, content []byte) error {
	file := in.dropped(s, content)
	if file.Format = survey.FormatOf(content); file.Format == "" && strings.EqualFold(path.Ext(s.Name), ".eml") && headerOffset(content) != 0 {
		file.Format = survey.Mail
	}
	// Archives may have a PDF's header near their start.
	if file.Format == "" && !ingest.IsPDFName(s.Name) && headerOffset(content) != 0 {
		return errNoDocument
	}
	gap := incompleteAs(file.Format, content)
	if gap == nil || s.Whole {
		return in.takeAny(ctx, file, content)
	}
	if errors.Is(gap, errNoStart) {
		if whole, err := in.rejoin(ctx, file, content); err != nil {
			return err
		} else if whole != nil {
			file = in.dropped(s, whole)
			file.Doubt = "the file was continued after it had been taken, and an earlier version may have been delivered"
			return in.takeAny(ctx, file, whole)
		}
	}
	switch {
	case s.unchanged(s.Changed) < in.settings.StalledAfter.Duration:
		return fmt.Errorf("%w; it may still be being copied", gap)
	case incompleteAs(file.Format, bytes.TrimRight(content, "\x00")) == nil: // Some programs pad what they write.
		return in.takeAny(ctx, file, content)
	}
	file.Doubt = "the file may be cut off: " + gap.Error()
	return in.takeStalled(ctx, file, content)
}

func (in *Inbox) takeAny(ctx context.Context, file Document, content []byte) error {
	if file.Format == survey.Mail {
		return in.takeMail(ctx, file, content)
	}
	return in.take(ctx, file, content, nil)
}

// takeStalled puts a copy before a person, in review or as failed. The file itself may leave once that person has let all its pages go.
func (in *Inbox) takeStalled(ctx context.Context, file Document, content []byte) error {
	known, err := in.siblings(ctx, file.Source)
	known = slices.DeleteFunc(known, func(d Document) bool { return d.fileID() != file.ID })
	switch {
	case err != nil:
	case len(known) == 0 || known[0].State == Claimed:
		err = in.takeAny(ctx, file, content)
	case !slices.ContainsFunc(known, func(d Document) bool { return !d.State.done() }):
		return nil
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("%s; a copy is among the inbox's documents, so release that, or replace or remove the file", file.Doubt)
}

// rejoin finds the start of a PDF that was taken between two of its updates, so that its writer has appended to a new file.
// It gives both together, or nil.
func (in *Inbox) rejoin(ctx context.Context, file Document, rest []byte) ([]byte, error) {
	namesakes, err := in.Find(ctx, file.Name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	i := slices.IndexFunc(namesakes, func(d Document) bool { return d.Name == file.Name && d.Area == file.Area && d.State != Failed })
	if i < 0 {
		return nil, err
	}
	start, err := in.storage.Blobs().Get(ctx, blob.Raw, blob.Digest(namesakes[i].Source))
	if blob.IsLost(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if whole := append(start, rest...); continues(whole, len(start)) {
		return whole, nil
	}
	return nil, nil
}
