package ingest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"

	"beleg/internal/budget/picture"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

// Spot is a page, or with a Box an amount on it.
type Spot struct {
	Page int
	Box  page.Box
	// Large doubles the resolution of a whole page.
	Large bool `json:",omitempty"`
}

// pageDPI makes the small print of a table legible.
const pageDPI = 130

// pictureStage draws a spot as PNG. It is never queued: a child is asked directly, so that the driver opens no PDF itself.
var pictureStage = build.Stage{
	Name: "picture", Version: "picture 1",
	Compute: func(ctx context.Context, request child.Request) (answer child.Answer, err error) {
		doc, err := pdf.Open(request.Inputs[0], pdf.Options{Password: request.Password})
		if err != nil {
			return answer, err
		}
		defer func() { err = errors.Join(err, doc.Close()) }()
		spot := task.Parse[Spot](request.Settings["spot"])
		if spot.Page < 1 || spot.Page > doc.PageCount() {
			return answer, fmt.Errorf("the document has the pages 1 to %d", doc.PageCount())
		}
		if spot.Box != (page.Box{}) {
			answer.Artifact, err = (&picture.Camera{Pages: doc}).Picture(ctx, spot.Page, spot.Box)
			return answer, err
		}
		dpi := pageDPI
		if spot.Large {
			dpi *= 2
		}
		drawn, err := doc.Render(ctx, spot.Page, dpi)
		if err != nil {
			return answer, err
		}
		var file bytes.Buffer
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, drawn)
		return child.Answer{Artifact: file.Bytes()}, err
	},
}

// Picture draws a page of a stored document, or the strip around a box with that box framed.
func (d *Driver) Picture(ctx context.Context, document string, spot Spot) ([]byte, error) {
	answer, err := d.children.Compute(ctx, task.Task{
		Stage: pictureStage.Name, Version: pictureStage.Version,
		Inputs: []task.Input{{Digest: blob.Digest(document)}}, Settings: map[string]string{"spot": task.JSON(spot)},
	})
	return answer.Artifact, err
}

// PictureOf draws a page of any PDF.
func (d *Driver) PictureOf(ctx context.Context, content []byte, number int) ([]byte, error) {
	return d.children.Ask(ctx, pictureStage, content, map[string]string{"spot": task.JSON(Spot{Page: number})})
}

// PageSize is that of a page as displayed.
type PageSize struct {
	Width  page.Coord `json:"width"`
	Height page.Coord `json:"height"`
}

// PageSizes gives those of a stored document's nth range of [pdf.RangeSize] pages, counted from 0.
func (d *Data) PageSizes(ctx context.Context, document string, n int) (sizes []PageSize, err error) {
	results, err := store.Get(ctx, d.db, func(tx Tx) ([]store.Result, error) { return tx.Results(ctx, document) })
	if err != nil {
		return nil, err
	}
	p, err := d.PlanOf(ctx, document)
	if err != nil {
		return nil, err
	}
	// While the document is being read again, any version of its pages will do.
	ranges := p.outputs(PagesStage)[min(n, len(p.done[PagesStage.Name])):]
	for _, r := range results {
		if r.Stage == PagesStage.Name {
			ranges = append(ranges, task.Input{Stage: r.Stage, Digest: blob.Digest(r.Digest)})
		}
	}
	for _, in := range ranges {
		artifacts, err := d.loader.Load(ctx, []task.Input{in})
		if err == nil {
			err = eachPage(artifacts, func(p *page.Page) {
				if (p.Number-1)/pdf.RangeSize == n {
					sizes = append(sizes, PageSize{p.Width, p.Height})
				}
			})
		}
		if err != nil || sizes != nil {
			return sizes, err
		}
	}
	return nil, fmt.Errorf("the pages of %s are %w", p.Document.Name, store.ErrNotFound)
}

// Pages gives a stored document's words as its family's core has read them. The first page is first.
func (d *Driver) Pages(ctx context.Context, document string) (pages []*page.Page, err error) {
	p, err := d.data.PlanOf(ctx, document)
	if err == nil {
		p, err = d.data.DryRun(ctx, *p, p.Core, d.children.Compute)
	}
	if err != nil {
		return nil, err
	}
	artifacts, err := d.data.loader.Load(ctx, p.readInputs())
	if err != nil {
		return nil, err
	}
	err = eachPage(artifacts, func(p *page.Page) { pages = append(pages, p) })
	return pages, err
}
