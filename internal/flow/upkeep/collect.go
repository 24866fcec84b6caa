package upkeep

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/job/runner"
)

// Collected counts what has been removed, or would be.
type Collected struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
	// Runs are imports that no rollback can reach, and Entries are those of the journal.
	Runs    int   `json:"runs"`
	Entries int64 `json:"journal_entries"`
}

// writeTime is longer than a node takes from writing a blob to committing its row.
const writeTime = time.Hour

var errDryRun = errors.New("a dry run commits nothing")

// Collect removes what is from before a time and of no further use: artifacts, import runs, the journal, and the scraps of broken writes.
// It never removes a PDF or an executable, since those cannot be made again, and nothing from a store that another database uses.
func Collect(ctx context.Context, data *driver.Data, before time.Time, dry bool) (c Collected, err error) {
	live, err := runner.LiveNodes(ctx, data.Storage)
	if err != nil {
		return c, err
	}
	if latest := time.Now().Add(-writeTime); len(live) > 0 && before.After(latest) {
		before = latest
	}
	// Listed first, so that a blob whose row comes meanwhile is mentioned below.
	items, err := blob.List(ctx, data.Blobs(), blob.Artifacts)
	if err != nil {
		return c, err
	}
	// Asked after the listing, since a database enrols before it writes.
	if err := data.CheckBlobsUnshared(ctx); err != nil {
		return c, err
	}
	mentioned, err := c.prune(ctx, data, store.At(before), dry)
	for _, item := range items {
		if err == nil && item.Written.Before(before) && !mentioned[string(item.Digest)] {
			if c.Files, c.Bytes = c.Files+1, c.Bytes+item.Size; !dry {
				err = data.Blobs().Remove(ctx, blob.Artifacts, item.Digest)
			}
		}
	}
	folder, local := data.BlobFolder()
	if err != nil || !local {
		return c, err
	}
	scraps, err := folder.Scraps(ctx, before)
	for path, size := range scraps {
		if c.Files, c.Bytes = c.Files+1, c.Bytes+size; !dry {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return c, err
}

// prune drops superseded results, runs and entries, and returns the digests that the database has after that.
func (c *Collected) prune(ctx context.Context, data *driver.Data, before store.Time, dry bool) (map[string]bool, error) {
	db := data.Store()
	if !dry {
		if err := c.pruneRows(ctx, data, before, func(change func(store.Tx) error) error { return db.Update(ctx, change) }); err != nil {
			return nil, err
		}
		return store.Get(ctx, db, func(tx store.Tx) (map[string]bool, error) { return tx.Mentions(ctx) })
	}
	var mentioned map[string]bool
	err := db.Update(ctx, func(tx store.Tx) error {
		*c = Collected{}
		err := c.pruneRows(ctx, data, before, func(change func(store.Tx) error) error { return change(tx) })
		if err == nil {
			mentioned, err = tx.Mentions(ctx)
		}
		return cmp.Or(err, errDryRun)
	})
	if errors.Is(err, errDryRun) {
		err = nil
	}
	return mentioned, err
}

// pruneRows hands each document's changes to update.
func (c *Collected) pruneRows(ctx context.Context, data *driver.Data, before store.Time, update func(func(store.Tx) error) error) error {
	var documents []string
	err := update(func(tx store.Tx) (err error) {
		if documents, err = tx.AllDocuments(ctx); err == nil {
			c.Entries, err = tx.PruneJournal(ctx, before)
		}
		return err
	})
	for i := 0; err == nil && i < len(documents); i++ {
		runs := 0
		err = update(func(tx store.Tx) (err error) {
			if err = data.Ingest.DropSuperseded(ctx, tx, documents[i], before); err == nil {
				runs, err = tx.PruneRuns(ctx, documents[i], before)
			}
			return err
		})
		c.Runs += runs
	}
	return err
}
