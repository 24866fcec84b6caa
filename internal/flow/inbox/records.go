package inbox

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/storage"
	"beleg/internal/office/invoice"
)

// Records reads what all inboxes of an installation have done.
type Records struct {
	storage *storage.Storage
	db      store.DB[Tx]
}

// RecordsOf needs no driver and no settings.
func RecordsOf(s *storage.Storage) Records { return Records{s, store.Narrow[Tx](s.Store())} }

// List gives a page of the documents in a state, or without one of all, the newest file first.
func (r Records) List(ctx context.Context, state State, limit, offset int) (documents []Document, err error) {
	err = r.db.View(ctx, func(tx Tx) error {
		documents, err = documentsOf(tx.InboxRows(ctx, string(state), limit, offset))
		return err
	})
	return documents, err
}

// Counts gives the number of documents in each state that has any.
func (r Records) Counts(ctx context.Context) (map[State]int, error) {
	counts := map[State]int{}
	return counts, r.db.View(ctx, func(tx Tx) error {
		stored, err := tx.InboxCounts(ctx)
		for state, count := range stored {
			counts[State(state)] = count
		}
		return err
	})
}

// Any reports whether anything that was dropped is stored: a document, or a budget that has outlasted its purge.
func (r Records) Any(ctx context.Context) (found bool, err error) {
	err = r.db.View(ctx, func(tx Tx) error {
		found, err = tx.AnyFromInbox(ctx, budgetPrefix)
		return err
	})
	return found, err
}

// Way is all that is known of a document.
type Way struct {
	Document
	// Journal begins with the entries of the dropped file.
	Journal []store.Entry `json:"journal"`
	// Record is nil until the document has been analysed.
	Record *Record `json:"record"`
}

// Show returns [store.ErrNotFound] for an unknown id.
func (r Records) Show(ctx context.Context, id string) (w Way, err error) {
	err = r.db.View(ctx, func(tx Tx) error {
		if w.Document, err = load(ctx, tx, id); err != nil {
			return err
		}
		w.Journal, err = tx.EntriesOf(ctx, subjectOf(w.Source))
		return err
	})
	if err != nil {
		return w, err
	}
	file := w.fileID()
	w.Journal = slices.DeleteFunc(w.Journal, func(e store.Entry) bool { return e.Key != file && !strings.HasPrefix(e.Key, id) })
	a, err := r.storedAnalysis(ctx, w.Document)
	if a != nil {
		w.Record = &a.Record
	}
	return w, err
}

// storedAnalysis is nil until a document has been read as the kind that it has now.
func (r Records) storedAnalysis(ctx context.Context, d Document) (*analysis, error) {
	stored, err := r.recall(ctx, d.Source, recordKey(d.ID))
	if err != nil || stored == nil {
		return nil, err
	}
	var a analysis
	if err := json.Unmarshal(stored, &a); err != nil || a.Kind != d.Kind {
		return nil, err
	}
	if a.Names == nil && a.Engine != config.EngineInvoice && invoice.IsBill(a.Kind) { // An earlier version has written it.
		a.Names = namesIn(a.Result, nil)
	}
	return &a, nil
}

// Find lists the documents that a text names: by the beginning of their id, or by the dropped file's name.
func (r Records) Find(ctx context.Context, text string) (found []Document, _ error) {
	const page, shortest = 1000, 4
	if d, err := r.document(ctx, text); !errors.Is(err, store.ErrNotFound) {
		return []Document{d}, err
	}
	for offset := 0; ; offset += page {
		documents, err := r.List(ctx, "", page, offset)
		if err != nil {
			return nil, err
		}
		for _, d := range documents {
			if len(text) >= shortest && strings.HasPrefix(d.ID, text) || strings.HasSuffix("/"+d.Name, "/"+text) {
				found = append(found, d)
			}
		}
		if len(documents) < page && len(found) == 0 {
			return nil, refuse("the inbox's document %q is %w; see 'beleg inbox list'", text, store.ErrNotFound)
		} else if len(documents) < page {
			return found, nil
		}
	}
}

func (r Records) document(ctx context.Context, id string) (d Document, err error) {
	err = r.db.View(ctx, func(tx Tx) error {
		d, err = load(ctx, tx, id)
		return err
	})
	return d, err
}

// siblings lists the documents of a dropped file, in all areas.
func (r Records) siblings(ctx context.Context, source string) (documents []Document, err error) {
	err = r.db.View(ctx, func(tx Tx) error {
		documents, err = documentsOf(tx.InboxRowsOf(ctx, source))
		return err
	})
	return documents, err
}

// recall gives what has been computed from a dropped file under a key. It is nil if nothing has, or if that is lost.
func (r Records) recall(ctx context.Context, source, key string) ([]byte, error) {
	var digest string
	err := r.db.View(ctx, func(tx Tx) (err error) {
		digest, err = tx.InboxDigest(ctx, source, key)
		return err
	})
	if err != nil || digest == "" {
		return nil, err
	}
	content, err := r.storage.Blobs().Get(ctx, blob.Artifacts, blob.Digest(digest))
	if blob.IsLost(err) {
		return nil, nil
	}
	return content, err
}
