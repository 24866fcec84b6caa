package upkeep

import (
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
}

// writeTime is longer than a node takes from writing a blob to committing its row.
const writeTime = time.Hour

var errDryRun = errors.New("a dry run commits nothing")

// Collect removes the artifacts from before a time that nothing points to, and the scraps of broken writes.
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
	items, err := data.Blobs().List(ctx, blob.Artifacts)
	if err != nil {
		return c, err
	}
	// Asked after the listing, since a database enrols before it writes.
	if err := data.CheckBlobsUnshared(ctx); err != nil {
		return c, err
	}
	mentioned, err := prune(ctx, data, store.At(before), dry)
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

// prune drops superseded results, and returns the digests that the database has after that.
func prune(ctx context.Context, data *driver.Data, before store.Time, dry bool) (mentioned map[string]bool, err error) {
	var documents []string
	err = data.Store().View(ctx, func(tx store.Tx) (err error) {
		documents, err = tx.AllDocuments(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	if dry {
		err = data.Store().Update(ctx, func(tx store.Tx) (err error) {
			for _, document := range documents {
				if err := data.Ingest.DropSuperseded(ctx, tx, document, before); err != nil {
					return err
				}
			}
			if mentioned, err = tx.Mentions(ctx); err != nil {
				return err
			}
			return errDryRun
		})
		if errors.Is(err, errDryRun) {
			err = nil
		}
		return mentioned, err
	}
	for _, document := range documents {
		if err := data.Store().Update(ctx, func(tx store.Tx) error { return data.Ingest.DropSuperseded(ctx, tx, document, before) }); err != nil {
			return nil, err
		}
	}
	err = data.Store().View(ctx, func(tx store.Tx) (err error) {
		mentioned, err = tx.Mentions(ctx)
		return err
	})
	return mentioned, err
}
