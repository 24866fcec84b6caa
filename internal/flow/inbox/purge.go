package inbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
)

// Purged counts what has been removed.
type Purged struct {
	Files     int `json:"files"`
	Documents int `json:"documents"`
	// Budgets has the sha256 of the parts that stay, because the ingest flow has imported them or is at work on them.
	Budgets []string `json:"budgets"`
}

func (p *Purged) add(more Purged) {
	p.Files, p.Documents, p.Budgets = p.Files+more.Files, p.Documents+more.Documents, append(p.Budgets, more.Budgets...)
}

// Purge removes documents for good: their files in the output area, their bytes and words among the blobs, their names
// and their journal. All documents of a dropped file share its bytes, so each of them must be named, or wholeFile be set.
func (op Operator) Purge(ctx context.Context, wholeFile bool, ids ...string) (p Purged, _ error) {
	var sources []string
	for _, id := range ids {
		d, err := op.document(ctx, id)
		if err != nil {
			return p, err
		}
		if slices.Contains(sources, d.Source) {
			continue
		}
		siblings, err := op.siblings(ctx, d.Source)
		if err != nil {
			return p, err
		}
		if i := slices.IndexFunc(siblings, func(o Document) bool { return !slices.Contains(ids, o.ID) }); i >= 0 && !wholeFile {
			return p, refuse("%s shares its dropped file with %d more, such as %s; purge them together with --whole-file", id, len(siblings)-1, siblings[i].ID)
		}
		sources = append(sources, d.Source)
	}
	return op.purge(ctx, sources)
}

// PurgeBefore purges the dropped files whose documents have all been final since before a time.
func (op Operator) PurgeBefore(ctx context.Context, before time.Time) (Purged, error) {
	return op.purgeIn(ctx, "", Final, before)
}

func (op Operator) purgeIn(ctx context.Context, area string, state State, before time.Time) (Purged, error) {
	var sources []string
	err := op.db.View(ctx, func(tx Tx) (err error) {
		sources, err = tx.InboxSourcesBefore(ctx, area, string(state), store.At(before))
		return err
	})
	if err != nil {
		return Purged{}, err
	}
	return op.purge(ctx, sources)
}

func (op Operator) purge(ctx context.Context, sources []string) (p Purged, err error) {
	if p.Budgets = []string{}; len(sources) == 0 {
		return p, nil
	}
	if err := op.storage.CheckBlobsUnshared(ctx); err != nil {
		return p, fmt.Errorf("purge: %w", err)
	}
	for _, source := range sources {
		failed := op.hold(ctx, subjectOf(source), func(ctx context.Context, h held) error {
			if err := h.update(ctx, func(tx Tx) error { return condemn(ctx, tx, source) }); err != nil {
				return err
			}
			erased, err := h.erase(ctx, source)
			p.add(erased)
			return err
		})
		if errors.Is(failed, dropbox.ErrTaken) {
			failed = errAtWork
		}
		err = errors.Join(err, failed)
	}
	if p.Files > 0 {
		err = errors.Join(err, op.storage.Store().Scrub(ctx))
	}
	return p, err
}

var errAtWork = refuse("a runner is at work on the file; purge it again in a moment")

// condemn takes a file's documents out of the queue. From then on its purge is finished even after a crash.
func condemn(ctx context.Context, tx Tx, source string) error {
	documents, err := documentsOf(tx.InboxRowsOf(ctx, source))
	for i := 0; err == nil && i < len(documents); i++ {
		var d Document
		if d, err = lock(ctx, tx, documents[i].ID); err == nil {
			d.State = Purging
			err = save(ctx, tx, d)
		}
	}
	if err != nil {
		return err
	}
	running, err := tx.HeldJobs(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(running, func(j store.Job) bool { return j.Subject == subjectOf(source) }) {
		return errAtWork // It would write its files again.
	}
	jobs, err := tx.Jobs(ctx, subjectOf(source))
	for i := 0; err == nil && i < len(jobs); i++ {
		err = tx.EndJob(ctx, jobs[i].Ticket)
	}
	return err
}

// erase removes the rows last, since they say what else there is.
func (h held) erase(ctx context.Context, source string) (p Purged, _ error) {
	documents, err := h.siblings(ctx, source)
	if err != nil {
		return p, err
	}
	for _, d := range documents {
		if err := removeFiles(ctx, d); err != nil {
			return p, err
		}
	}
	blobs := []store.InboxResult{{Category: string(blob.Raw), Digest: source}}
	err = h.update(ctx, func(tx Tx) (err error) {
		p.Budgets, err = withdrawBudgets(ctx, tx, source)
		return err
	})
	if err != nil {
		return p, err
	}
	err = h.db.View(ctx, func(tx Tx) error {
		results, err := tx.InboxResults(ctx, source)
		blobs = slices.DeleteFunc(append(blobs, results...), func(b store.InboxResult) bool {
			used, failed := tx.BlobInUse(ctx, b.Category, b.Digest, source)
			err = errors.Join(err, failed)
			return used
		})
		return err
	})
	for i := 0; err == nil && i < len(blobs); i++ {
		err = h.storage.Blobs().Remove(ctx, blob.Category(blobs[i].Category), blob.Digest(blobs[i].Digest))
	}
	if err != nil {
		return p, err
	}
	err = h.update(ctx, func(tx Tx) error {
		return errors.Join(tx.RemoveInboxSource(ctx, source), tx.RemoveEntries(ctx, subjectOf(source)))
	})
	if err == nil {
		p.Files, p.Documents = 1, len(documents)
	}
	return p, err
}

// withdrawBudgets takes back what was given to the ingest flow and turned out to be no budget. It lists what stays there.
func withdrawBudgets(ctx context.Context, tx Tx, source string) (stay []string, _ error) {
	results, err := tx.InboxResults(ctx, source)
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		if r.Category != string(blob.Raw) {
			continue
		}
		artifacts, gone, err := tx.WithdrawDocument(ctx, r.Digest, budgetPrefix)
		for i := 0; err == nil && i < len(artifacts); i++ {
			err = tx.SetInboxResult(ctx, source, store.InboxResult{Key: "withdrawn " + artifacts[i], Category: string(blob.Artifacts), Digest: artifacts[i]})
		}
		if err != nil {
			return nil, err
		}
		if !gone {
			stay = append(stay, r.Digest)
		}
	}
	return stay, nil
}

func removeFiles(ctx context.Context, d Document) error {
	area, err := dropbox.Open(d.Area, dropbox.Options{})
	if err != nil {
		return err
	}
	paths := []string{d.sortedPath()}
	for _, folder := range []string{analysisFolder, finalFolder} {
		paths = append(paths, d.pathsIn(folder)...)
	}
	for _, extension := range failedExtensions {
		paths = append(paths, d.pathIn(failedFolder, extension))
	}
	for _, path := range paths {
		err = errors.Join(err, area.Remove(ctx, path))
	}
	return err
}
