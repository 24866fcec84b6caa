package inbox

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"

	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
)

// tidyOnce finishes purges that broke off, purges what has outlived its retention, and clears away what crashed runners have left.
func (in *Inbox) tidyOnce(ctx context.Context) error {
	const day = 24 * time.Hour
	_, err := in.purgeIn(ctx, in.area.Location(), Purging, time.Now())
	if days := in.settings.KeepDays; days > 0 && err == nil {
		_, err = in.purgeIn(ctx, in.area.Location(), Final, time.Now().Add(-time.Duration(days)*day))
	}
	if err != nil && !errors.Is(err, errAtWork) {
		return err
	}
	for _, folder := range in.passedFolders() {
		if err := in.removeStrays(ctx, folder); err != nil {
			return err
		}
	}
	return in.runner.Update(ctx, func(tx store.Tx) error { return tx.DropLeasesBefore(ctx, store.At(time.Now().Add(-day))) })
}

// removeStrays removes the files of final documents. No write to the area is fenced, so that of a killed or frozen runner may come late.
func (in *Inbox) removeStrays(ctx context.Context, folder string) error {
	place, err := dropbox.Open(in.below(folder), dropbox.Options{})
	if err != nil {
		return err
	}
	files, err := place.List(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for i := 0; err == nil && i < len(files); i++ {
		id, _, _ := strings.Cut(path.Base(files[i].Name), ".")
		var d Document
		if d, err = in.document(ctx, id); errors.Is(err, store.ErrNotFound) {
			err = nil
		} else if d.State.done() && d.Area == in.area.Location() {
			err = place.Remove(ctx, files[i].Name)
		}
	}
	return err
}
