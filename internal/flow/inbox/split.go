package inbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
	"beleg/internal/job/runner"
	"beleg/internal/office/classify"
	"beleg/internal/paper/pdf"
)

// notBefore is a file that has failed for now.
type notBefore struct {
	error
	at time.Time
}

// held is a lease on a dropped file's content. Whoever adds or removes its documents has it.
type held struct {
	Operator
	lease *dropbox.Registered
}

func (op Operator) hold(ctx context.Context, name string, work func(context.Context, held) error) error {
	term := op.runner.Options.Inbox.Lease.Duration
	lease, err := op.leases.Take(ctx, name, term)
	if err != nil {
		return err
	}
	return dropbox.Hold(ctx, lease, term, func(ctx context.Context) error { return work(ctx, held{op, lease}) })
}

// update commits only while the lease holds.
func (h held) update(ctx context.Context, change func(Tx) error) error {
	return h.runner.Update(ctx, func(tx store.Tx) error {
		if err := h.lease.Fence(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// dropped makes the document that stands for a whole file.
func (in *Inbox) dropped(s *listedFile, content []byte) Document {
	file := Document{State: Claimed, Area: in.area.Location(), Source: string(blob.Sum(content)), Classifier: s.in.classifier, CreatedAt: store.At(time.Now())}
	file.ID, file.Name = file.fileID(), strings.ToValidUTF8(s.Name, "\uFFFD")
	return file
}

// take returns nil once each page of a file is accounted for. The mail that it came with may be nil.
func (in *Inbox) take(ctx context.Context, file Document, content, mail []byte) error {
	return in.hold(ctx, subjectOf(file.Source), func(ctx context.Context, h held) error {
		known, err := in.siblings(ctx, file.Source)
		if err == nil && slices.ContainsFunc(known, func(d Document) bool { return d.State == Purging }) {
			_, err = h.erase(ctx, file.Source)
			known = nil
		}
		if err != nil {
			return err
		}
		known = slices.DeleteFunc(known, func(d Document) bool { return d.fileID() != file.ID })
		if len(known) > 0 && known[0].State == Claimed {
			if file.Failures = known[0].Failures; time.Now().Before(known[0].NextAttempt) {
				return &notBefore{errors.New(known[0].Reason), known[0].NextAttempt}
			}
		}
		if _, err := in.storage.Blobs().Put(ctx, blob.Raw, content); err != nil {
			return err
		}
		if mail != nil {
			if err := in.keep(ctx, file.Source, mailKey(file.Mail), mail); err != nil {
				return err
			}
		}
		entry := store.Entry{Stage: stageClaim, Outcome: store.Done, Message: fmt.Sprintf("%s, %d bytes", file.Name, len(content))}
		if len(known) > 0 && known[0].ID != file.ID {
			entry.Outcome, entry.Message = outcomeKnown, file.Name+" has the bytes of "+known[0].Name+", which has been split already"
			err := h.update(ctx, func(tx Tx) error { return in.note(ctx, tx, file, entry) })
			if err == nil {
				in.known.Add(1)
			}
			return err
		}
		if err := h.update(ctx, func(tx Tx) error { return errors.Join(save(ctx, tx, file), in.note(ctx, tx, file, entry)) }); err != nil {
			return err
		}
		s := in.sourceFileOf(file)
		s.content = content
		return in.splitOrFail(ctx, h, file, s)
	})
}

// splitOrFail returns a [*notBefore] for a fault that may pass. After any other the file is in failed/.
func (in *Inbox) splitOrFail(ctx context.Context, h held, file Document, s *sourceFile) error {
	cause := contained(func() error { return in.split(ctx, h, file, s) })
	if cause == nil || ctx.Err() != nil || errors.Is(cause, dropbox.ErrLost) {
		return cause
	}
	entry := store.Entry{Stage: stageSplit, Outcome: store.Retried, Message: cause.Error()}
	file.Reason = cause.Error()
	if file.NextAttempt = in.nextAttempt(cause, &file.Failures); file.NextAttempt.IsZero() {
		file.State, file.Stage, entry.Outcome = Failed, stageSplit, store.Outcome(store.Failed)
		if isGap(cause) { // It is the file's own fault, which no retry mends.
			file.Stage, entry.Outcome = "", store.Outcome(store.Gap)
		}
		if err := in.setAside(ctx, file, s); err != nil {
			return err
		}
	}
	err := h.update(ctx, func(tx Tx) error { return errors.Join(save(ctx, tx, file), in.note(ctx, tx, file, entry)) })
	if err != nil || file.State == Failed {
		return err
	}
	return &notBefore{cause, file.NextAttempt}
}

// failedExtensions are those of a file in failed/: what is no PDF must not look like one, nor like a program.
var failedExtensions = []string{".pdf", ".bin", ".json"}

func extensionOf(d Document, content []byte) string {
	switch {
	case d.Format != "":
		return "." + string(d.Format)
	case headerOffset(content) >= 0:
		return ".pdf"
	}
	return ".bin"
}

func (in *Inbox) setAside(ctx context.Context, file Document, s *sourceFile) error {
	content, err := s.bytes(ctx)
	if err != nil {
		return err
	}
	extension := ".bin"
	if file.Format == "" && headerOffset(content) >= 0 {
		extension = ".pdf"
	}
	if err := in.area.Write(ctx, file.pathIn(failedFolder, extension), content, nil); err != nil {
		return err
	}
	reason, _ := json.MarshalIndent(map[string]string{"id": file.ID, "name": file.Name, "source": file.Source, "reason": file.Reason}, "", "  ") // Strings always have a form.
	return in.area.Write(ctx, file.pathIn(failedFolder, ".json"), append(reason, '\n'), nil)
}

// split writes each part, and then puts their documents in the file's place.
func (in *Inbox) split(ctx context.Context, h held, file Document, s *sourceFile) error {
	started := time.Now()
	words, err := s.survey(ctx)
	if err != nil {
		return err
	}
	if len(words.Pages) == 0 {
		return fmt.Errorf("%w: it has no pages", pdf.ErrDamaged)
	}
	unread, err := in.takeAttached(ctx, file, s)
	if file.Doubt = cmp.Or(file.Doubt, unread); err != nil {
		return err
	}
	parts, unseen, err := in.partsOf(ctx, file, s)
	if err != nil {
		return err
	}
	doubt := append(slices.Clone(words.Notes), unseen...)
	if err := cutAll(ctx, s, parts); err != nil && isGap(err) {
		parts, doubt = []classify.Part{{First: 1, Last: len(words.Pages), Kind: classify.Other}}, append(doubt, err.Error())
	} else if err != nil {
		return err
	}
	if err := classify.Tiles(parts, 1, len(words.Pages)); err != nil {
		return err
	}
	documents := make([]Document, len(parts))
	for i, p := range parts {
		d := &documents[i]
		*d = file.part(p)
		if d.Doubt = file.Doubt; d.Doubt == "" && p.Confidence < in.settings.ReviewBelow {
			d.Doubt = reasonOf(fmt.Sprintf("its kind or its pages are not certain: the confidence of %g is below %g", p.Confidence, in.settings.ReviewBelow), doubt)
		}
		if d.Doubt != "" {
			if err := in.putInReview(ctx, d, s); err != nil {
				return err
			}
		}
		if err := sort(ctx, in.area, *d, s); err != nil {
			return err
		}
	}
	for _, extension := range failedExtensions { // It may have failed before.
		if err := in.area.Remove(ctx, file.pathIn(failedFolder, extension)); err != nil {
			return err
		}
	}
	millis := time.Since(started).Milliseconds() / int64(len(parts))
	return h.update(ctx, func(tx Tx) error {
		for _, d := range documents {
			if err := in.enter(ctx, tx, d, millis); err != nil {
				return err
			}
		}
		return tx.RemoveInboxRow(ctx, file.ID)
	})
}

// cutAll finds out that a file cannot be cut before any of its parts has been written.
func cutAll(ctx context.Context, s *sourceFile, parts []classify.Part) error {
	for _, p := range parts {
		if _, err := s.pdf(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// sort writes a document under its classifier and kind.
func sort(ctx context.Context, area dropbox.Box, d Document, s *sourceFile) error {
	content, err := s.pdf(ctx, d.Part)
	if err != nil {
		return err
	}
	return area.Write(ctx, d.sortedPath(), content, map[string]string{
		"category": d.Kind, "confidence": strconv.FormatFloat(d.Confidence, 'f', -1, 64), "source": d.Source, "pages": d.Pages(),
	})
}

func (in *Inbox) enter(ctx context.Context, tx Tx, d Document, millis int64) error {
	entry := store.Entry{
		Stage: stageSplit, Outcome: store.Done, Millis: millis, Pages: d.Last - d.First + 1,
		Message: fmt.Sprintf("page %s to %s, confidence %g", d.Pages(), d.sortedPath(), d.Confidence),
	}
	if d.State == Review {
		entry.Outcome = store.Outcome(Review)
	} else if err := begin(ctx, tx, &d); err != nil {
		return err
	}
	return errors.Join(save(ctx, tx, d), in.note(ctx, tx, d, entry))
}

// splitAgain is the job that a retry gives a failed file. Its bytes come from the blobs.
func (in *Inbox) splitAgain(ctx context.Context, job store.Job) (runner.Commit, error) {
	err := in.hold(ctx, job.Subject, func(ctx context.Context, h held) error {
		file, err := in.document(ctx, job.InboxID())
		if err != nil || file.State != Claimed {
			return err
		}
		return in.splitOrFail(ctx, h, file, in.sourceFileOf(file))
	})
	if later, postponed := errors.AsType[*notBefore](err); postponed {
		return unrecorded(ctx, store.At(later.at)), nil
	} else if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return unrecorded(ctx, 0), err
}
