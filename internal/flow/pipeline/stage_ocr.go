package pipeline

import (
	"context"

	"beleg/internal/ext/ocr"
	"beleg/internal/job/core"
	"beleg/internal/paper/scan"
)

// ocrStage reads the pages that have no text, or whose text has failed, from their pictures.
var ocrStage = tesseractStage(ocrName, roundOCR, func(p *plan) []int { return p.leftOpen().OCR },
	func(ctx context.Context, engine *ocr.Engine, b batch) ([]scan.Page, error) {
		return engine.Read(ctx, b.doc, b.numbers)
	})

// lookStage reads again what the sums have not proven.
var lookStage = tesseractStage("look", roundLook, func(p *plan) []int { return p.leftOpen().Look },
	func(ctx context.Context, engine *ocr.Engine, b batch) ([]scan.Page, error) {
		return look(ctx, engine, b.doc, b.checked, b.scans.pick(b.numbers))
	})

func tesseractStage(name string, round int, pages func(*plan) []int, work func(context.Context, *ocr.Engine, batch) ([]scan.Page, error)) *stage {
	return &stage{
		name: name, pool: poolCPU, priority: priorityEarly, needsPassword: true,
		version: func() string { return versionOf(scansKind.Header()) },
		plan: func(p *plan) []task {
			if p.round != round {
				return nil
			}
			return p.batches(pages(p), p.wish.Readers.ocrSettings())
		},
		compute: func(ctx context.Context, request core.Request) (core.Answer, error) {
			engine, err := engineFor(ctx, request.Settings)
			if err != nil {
				return core.Answer{}, err
			}
			return withBatch(request, func(b batch) (core.Answer, error) {
				read, err := work(ctx, engine, b)
				return core.Answer{Artifact: scansKind.Encode(&read), Facts: toJSON(scanFacts{Scans: b.numbers}), Pages: len(read)}, err
			})
		},
	}
}
