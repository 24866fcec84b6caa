package inbox

import (
	"context"
	"fmt"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/survey"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
)

// keep stores what has been computed from a dropped file. What it replaces stays listed, so that a purge finds it.
func (op Operator) keep(ctx context.Context, source, key string, content []byte) error {
	return op.keepWith(ctx, source, key, content, func(store.Tx) error { return nil })
}

// keepWith commits another change in the same transaction.
func (op Operator) keepWith(ctx context.Context, source, key string, content []byte, change func(store.Tx) error) error {
	digest, err := op.storage.Blobs().Put(ctx, blob.Artifacts, content)
	if err != nil {
		return err
	}
	return op.runner.Update(ctx, func(tx store.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		old, err := tx.InboxDigest(ctx, source, key)
		if err == nil && old != "" && old != string(digest) {
			err = tx.SetInboxResult(ctx, source, store.InboxResult{Key: "replaced " + old, Category: string(blob.Artifacts), Digest: old})
		}
		if err != nil {
			return err
		}
		return tx.SetInboxResult(ctx, source, store.InboxResult{Key: key, Category: string(blob.Artifacts), Digest: string(digest)})
	})
}

// once computes only what has no result under its key.
func (op Operator) once(ctx context.Context, source, key string, compute func() ([]byte, error)) (content []byte, reused bool, err error) {
	if content, err = op.recall(ctx, source, key); content != nil || err != nil {
		return content, err == nil, err
	}
	if content, err = compute(); err != nil {
		return nil, false, err
	}
	return content, false, op.keep(ctx, source, key, content)
}

// sourceFile is a dropped file. It loads its bytes and its words when they are first needed, and is for one goroutine.
type sourceFile struct {
	operator Operator
	source   string
	format   survey.Format
	content  []byte
	words    *survey.Survey
	// digest is that of the words.
	digest blob.Digest
}

func (op Operator) sourceFileOf(d Document) *sourceFile {
	return &sourceFile{operator: op, source: d.Source, format: d.Format}
}

func (s *sourceFile) bytes(ctx context.Context) (_ []byte, err error) {
	if s.content == nil {
		if s.content, err = s.operator.storage.Blobs().Get(ctx, blob.Raw, blob.Digest(s.source)); blob.IsLost(err) {
			return nil, fmt.Errorf("%w; drop the file again, and retry", err)
		}
	}
	return s.content, err
}

// printable is the dropped file as a PDF.
func (s *sourceFile) printable(ctx context.Context) ([]byte, error) {
	if s.format == "" {
		return s.bytes(ctx)
	}
	content, _, err := s.operator.once(ctx, s.source, "converted", func() ([]byte, error) {
		original, err := s.bytes(ctx)
		if err != nil {
			return nil, err
		}
		return s.operator.survey.Convert(ctx, original, s.format)
	})
	return content, err
}

// electronic reads a file that is XML.
func (s *sourceFile) electronic(ctx context.Context, rendered form.Text) (invoice.Document, error) {
	content, err := s.bytes(ctx)
	if err != nil {
		return invoice.Document{}, err
	}
	return invoice.ReadXML(content, rendered)
}

// originals has what goes beside a document's PDF, by extension: the file that it was made of, and the mail that it came with.
// A picture that holds other documents too is left out.
func (s *sourceFile) originals(ctx context.Context, d Document) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	if d.Mail != "" {
		if content, err := s.operator.recall(ctx, s.source, mailKey(d.Mail)); err != nil {
			return nil, err
		} else if content != nil {
			files["."+string(survey.Mail)] = content
		}
	}
	if d.Format == "" {
		return files, nil
	}
	words, err := s.survey(ctx)
	if err == nil && (d.Format == survey.Mail || d.Last-d.First+1 == len(words.Pages)) {
		files["."+string(d.Format)], err = s.bytes(ctx)
	}
	return files, err
}

// storedSurvey is nil if there is none of this version.
func (s *sourceFile) storedSurvey(ctx context.Context) (*survey.Survey, error) {
	encoded, err := s.operator.recall(ctx, s.source, survey.Kind.Header())
	if words, undecoded := survey.Kind.Decode(encoded); undecoded == nil {
		return words, nil
	}
	return nil, err
}

// survey reads a file again if its scans were left unread, since Tesseract may be there by now.
func (s *sourceFile) survey(ctx context.Context) (*survey.Survey, error) {
	if s.words != nil {
		return s.words, nil
	}
	key := survey.Kind.Header()
	encoded, err := s.operator.recall(ctx, s.source, key)
	if err != nil {
		return nil, err
	}
	words, err := survey.Kind.Decode(encoded)
	if err != nil || len(words.Scanned()) > 0 {
		content, err := s.printable(ctx)
		if err != nil {
			return nil, err
		}
		if words, err = s.operator.survey.Read(ctx, content); err != nil {
			return nil, err
		}
		encoded = survey.Kind.Encode(words)
		if err := s.operator.keep(ctx, s.source, key, encoded); err != nil {
			return nil, err
		}
	}
	s.words, s.digest = words, blob.Sum(encoded)
	return words, nil
}

// pdf gives some pages as a file, with the same bytes each time. All the pages give the dropped file itself, signatures and all.
func (s *sourceFile) pdf(ctx context.Context, p classify.Part) ([]byte, error) {
	key := fmt.Sprintf("pdf %d-%d", p.First, p.Last)
	if content, err := s.operator.recall(ctx, s.source, key); content != nil || err != nil {
		return content, err
	}
	words, err := s.survey(ctx)
	if err != nil {
		return nil, err
	}
	content, err := s.printable(ctx)
	if err != nil || p.First == 1 && p.Last == len(words.Pages) {
		return content, err
	}
	content, err = s.operator.survey.Excerpt(ctx, content, survey.Excerpt{First: p.First, Last: p.Last, Attachments: classify.AttachmentsOf(p, words.Pages, words.XML)})
	if err != nil {
		return nil, err
	}
	return content, s.operator.keep(ctx, s.source, key, content)
}
