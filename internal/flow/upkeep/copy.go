package upkeep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/job/runner"
)

// Copied is what a copy holds. Damage names the blobs that it lacks, because they were lost at the source.
type Copied struct {
	Documents int      `json:"documents"`
	Blobs     int      `json:"blobs"`
	Damage    []Damage `json:"damage"`
}

// Copy fills an unused installation with one state of another, whose nodes may go on working. Blobs come first and all
// rows in one transaction, so a copy that broke off is still unused and can be begun again.
func Copy(ctx context.Context, from, to *driver.Data) (c Copied, _ error) {
	err := to.Store().View(ctx, func(tx store.Tx) error {
		used, err := tx.Used(ctx)
		if used {
			err = store.ErrUsed
		}
		return err
	})
	if err == nil {
		err = from.Store().View(ctx, func(source store.Tx) error { return c.take(ctx, source, from.Blobs(), to) })
	}
	if errors.Is(err, store.ErrUsed) {
		err = fmt.Errorf("the target: %w; give a new folder or database", err)
	}
	return c, err
}

// Move is Copy to a database that takes the source's place. Where both have one blob store, the source gives up its say in it:
// the target may collect and purge, and the source may not.
func Move(ctx context.Context, from, to *driver.Data) (Copied, error) {
	if live, err := runner.LiveNodes(ctx, from.Storage); err != nil {
		return Copied{}, err
	} else if len(live) > 0 {
		return Copied{}, fmt.Errorf("the node %s is at work, and what it writes from now on would be left behind; stop it first", live[0])
	}
	if err := from.Enrol(ctx); err != nil { // Else the target would take the source's PDFs for a third database's.
		return Copied{}, err
	}
	c, err := Copy(ctx, from, to)
	if err != nil {
		return c, err
	}
	return c, from.HandBlobsTo(ctx, to.Storage)
}

func (c *Copied) take(ctx context.Context, source store.Tx, blobs blob.Store, to *driver.Data) error {
	if used, err := source.Used(ctx); err != nil {
		return err
	} else if !used {
		return errors.New("the source is empty; if it is a backup, that broke off")
	}
	// It may find all its blobs there, and write none.
	if err := to.Enrol(ctx); err != nil {
		return err
	}
	found, err := eachBlob(ctx, source, blobs, func(category blob.Category, digest blob.Digest) error {
		return copyBlob(ctx, blobs, to.Blobs(), category, digest)
	})
	if c.Blobs, c.Damage = found.count, append([]Damage{}, found.lost...); err != nil {
		return err
	}
	if c.Documents, err = source.CountDocuments(ctx); err != nil {
		return err
	}
	return to.Store().Update(ctx, func(tx store.Tx) error { return tx.CopyFrom(ctx, source) })
}

func copyBlob(ctx context.Context, from, to blob.Store, category blob.Category, digest blob.Digest) error {
	if to.Check(ctx, category, digest) == nil {
		return nil
	}
	if category != blob.Executables {
		content, err := from.Get(ctx, category, digest)
		if err == nil {
			_, err = to.Put(ctx, category, content)
		}
		return err
	}
	// In memory, an executable would take more than all else of a backup.
	folder, err := os.MkdirTemp("", "beleg-copy")
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "executable")
	if err = from.GetFile(ctx, category, digest, path); err == nil {
		_, err = to.PutFile(ctx, category, path)
	}
	return errors.Join(err, os.RemoveAll(folder))
}
