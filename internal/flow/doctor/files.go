package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"beleg/internal/ext/blob"
)

// lowSpace separates a disk with room for some dozens of large budgets from one that is about to fill up.
const lowSpace = 1e9

func dataFolder(ctx context.Context, path string) Check {
	const name, next = "data", "name a folder that you may write to with --data or BELEG_DATA"
	if path == "" {
		return Check{name, Failed, "the data folder has no name", next}
	}
	if err := writable(ctx, path); err != nil {
		return Check{name, Failed, fmt.Sprintf("%s cannot be written to: %v", path, err), next}
	}
	nearest, detail := blob.Folder(path).Nearest().String(), path+" is writable"
	if nearest != filepath.Clean(path) {
		detail = path + " is not there yet and can be made"
	}
	free, err := freeBytes(nearest)
	if err != nil {
		return Check{name, Note, fmt.Sprintf("%s; its free space is unknown: %v", detail, err), ""}
	}
	detail = fmt.Sprintf("%s, %.1f GB free", detail, float64(free)/1e9)
	if free < lowSpace {
		return Check{name, Note, detail, "make room, or name a folder on another disk with --data"}
	}
	return Check{name, OK, detail, ""}
}

// writable tries a folder, or the one it would be made in, and gives the system's bare reason for a failure.
func writable(ctx context.Context, path string) error {
	err := blob.Folder(path).Probe(ctx)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

func blobs(ctx context.Context, setup Setup) Check {
	const name = "blobs"
	var store blob.Store = blob.Folder(filepath.Join(setup.Data, "blobs"))
	if setup.Blobs != "" {
		var err error
		if store, err = blob.Open(setup.Blobs); err != nil {
			return Check{name, Failed, err.Error(), "correct --blobs or the credentials in the environment"}
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if folder, ok := store.(blob.Folder); ok {
		if err := writable(ctx, folder.String()); err != nil {
			return Check{name, Failed, fmt.Sprintf("%s cannot be written to: %v", folder, err), "name a folder that you may write to with --data or --blobs"}
		}
		if folder.Nearest().String() != filepath.Clean(folder.String()) {
			return Check{name, OK, folder.String() + " is not there yet and can be made", ""}
		}
	} else if err := store.Probe(ctx); errors.Is(err, blob.ErrRefused) {
		return Check{name, Failed, err.Error(), "make sure that --blobs names a bucket or container in which the credentials may list, read, write and delete"}
	} else if err != nil {
		return Check{name, Failed, err.Error(), "make sure that the server is running and that --blobs names its endpoint"}
	}
	return Check{name, OK, store.String() + ": wrote a probe, read it back and removed it", ""}
}
