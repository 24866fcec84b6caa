package ingest

import (
	"context"
	"errors"
	"io"
	"os"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// Upload queues a file that comes as a stream, and returns its sha256. Its name is only shown, and never a path.
// A password is kept in memory, and the jobs that need it on this node.
func (d *Driver) Upload(ctx context.Context, name, password string, content io.Reader, request Request) (string, error) {
	file, err := os.CreateTemp(d.Folder(), "upload")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	digest, err := d.data.blobs.PutFile(ctx, blob.Raw, file.Name())
	if err != nil {
		return "", err
	}
	s := submission{sha256: string(digest), name: name, request: request}
	if password != "" {
		d.children.Unlock(digest, password)
		s.keeper = d.Node()
	}
	return s.sha256, d.data.db.Update(ctx, func(tx Tx) error { return d.data.submit(ctx, tx, s) })
}

// Follow queues a URL and returns its source's id. Unlike [Driver.Submit] it never takes the text for a local path.
func (d *Driver) Follow(ctx context.Context, source store.Source, request Request) (int64, error) {
	err := d.data.db.Update(ctx, func(tx Tx) (err error) {
		if source, err = tx.AddSource(ctx, source); err != nil {
			return err
		}
		return d.data.QueueFetch(ctx, tx, source, request, "")
	})
	return source.ID, err
}
