package ingest

import (
	"context"

	"beleg/internal/ext/ocr"
	"beleg/internal/flow/examine"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/scan"
)

// ocrStage reads the pages that have no text, or whose text has failed, from their pictures.
var ocrStage = tesseractStage(ocrName, roundOCR, func(p *Plan) []int { return p.leftOpen().OCR },
	func(ctx context.Context, engine *ocr.Engine, b batch) ([]scan.Page, error) {
		return engine.Read(ctx, b.doc, b.numbers)
	})

// ocrRetryStage reads again what the sums have not proven.
var ocrRetryStage = tesseractStage("look", roundOCRRetry, func(p *Plan) []int { return p.leftOpen().Look },
	func(ctx context.Context, engine *ocr.Engine, b batch) ([]scan.Page, error) {
		return examine.RetryOCR(ctx, engine, b.doc, b.checked, b.scans.Pick(b.numbers))
	})

func tesseractStage(name string, round int, pages func(*Plan) []int, work func(context.Context, *ocr.Engine, batch) ([]scan.Page, error)) *Stage {
	return &Stage{
		Name: name, Pool: task.PoolCPU, Priority: task.PriorityEarly, NeedsPassword: true,
		Version: func() string { return artifact.VersionOf(scansKind.Header()) },
		Plan: func(p *Plan) []task.Task {
			if p.round != round {
				return nil
			}
			return p.batches(pages(p), p.Settings.Readers.ocrSettings())
		},
		Compute: func(ctx context.Context, request child.Request) (child.Answer, error) {
			engine, err := examine.EngineFor(ctx, request.Settings)
			if err != nil {
				return child.Answer{}, err
			}
			return withBatch(request, func(b batch) (child.Answer, error) {
				read, err := work(ctx, engine, b)
				return child.Answer{Artifact: scansKind.Encode(&read), Facts: task.JSON(scanFacts{Scans: b.numbers}), Pages: len(read)}, err
			})
		},
	}
}
