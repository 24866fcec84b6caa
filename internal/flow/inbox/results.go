package inbox

import (
	"context"
	"fmt"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/survey"
	"beleg/internal/office/classify"
)

// keep stores what has been computed from a dropped file. What it replaces stays listed, so that a purge finds it.
func (op Operator) keep(ctx context.Context, source, key string, content []byte) error {
	digest, err := op.storage.Blobs().Put(ctx, blob.Artifacts, content)
	if err != nil {
		return err
	}
	return op.runner.Update(ctx, func(tx store.Tx) error {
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
	content  []byte
	words    *survey.Survey
	// digest is that of the words.
	digest blob.Digest
}

func (op Operator) sourceFileOf(d Document) *sourceFile {
	return &sourceFile{operator: op, source: d.Source}
}

func (s *sourceFile) bytes(ctx context.Context) (_ []byte, err error) {
	if s.content == nil {
		if s.content, err = s.operator.storage.Blobs().Get(ctx, blob.Raw, blob.Digest(s.source)); blob.IsLost(err) {
			return nil, fmt.Errorf("%w; drop the file again, and retry", err)
		}
	}
	return s.content, err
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
		content, err := s.bytes(ctx)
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
	content, err := s.bytes(ctx)
	if err != nil || p.First == 1 && p.Last == len(words.Pages) {
		return content, err
	}
	content, err = s.operator.survey.Excerpt(ctx, content, survey.Excerpt{First: p.First, Last: p.Last, Attachments: classify.AttachmentsOf(p, words.Pages, words.XML)})
	if err != nil {
		return nil, err
	}
	return content, s.operator.keep(ctx, s.source, key, content)
}
