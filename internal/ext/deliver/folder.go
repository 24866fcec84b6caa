package deliver

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/dropbox"
)

// folder writes the PDF and then the record, so that who finds the record finds both.
type folder struct{ dropbox.Box }

func init() { constructors[config.TargetFolder] = newFolder }

func newFolder(_ config.Target, location string) (Target, error) {
	t, err := dropbox.Open(location, dropbox.Options{})
	return folder{t}, err
}

func (f folder) Deliver(ctx context.Context, p Parcel, _ Receipt) (Receipt, error) {
	if err := f.Write(ctx, p.ID+".pdf", p.PDF, nil); err != nil {
		return Receipt{}, err
	}
	for extension, content := range p.Originals {
		if err := f.Write(ctx, p.ID+extension, content, nil); err != nil {
			return Receipt{}, err
		}
	}
	if err := f.Write(ctx, p.ID+".json", p.Record, nil); err != nil {
		return Receipt{}, err
	}
	return Receipt{Reference: p.ID + ".pdf"}, nil
}

func (f folder) Check(ctx context.Context) (string, error) {
	if !filepath.IsAbs(f.Location()) {
		return f.Location() + " can be written", f.Probe(ctx)
	}
	// The folder is made by the first delivery, and not by a check.
	probe, err := os.CreateTemp(string(blob.Folder(f.Location()).Nearest()), ".tmp-")
	if err != nil {
		return "", err
	}
	return f.Location() + " can be written", errors.Join(probe.Close(), os.Remove(probe.Name()))
}
