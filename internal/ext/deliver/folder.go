package deliver

import (
	"context"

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
	if err := f.Write(ctx, p.ID+".json", p.Record, nil); err != nil {
		return Receipt{}, err
	}
	return Receipt{Reference: p.ID + ".pdf"}, nil
}
