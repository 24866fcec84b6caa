package pipeline

import (
	"context"
	"fmt"

	"beleg/internal/artifact"
	"beleg/internal/blob"
	"beleg/internal/budget"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/core"
)

var readingKind = artifact.Kind[budget.Reading]{Name: "reading", Version: read.Version}

// readStage makes a reading of all ranges of pages.
var readStage = &stage{
	name: "read", pool: poolCPU, priority: priorityMiddle,
	version: func() string { return versionOf(readingKind.Header()) },
	plan: func(p *plan) []task {
		o := p.wish.Overrides
		return []task{p.task(p.outputs(pagesStage), map[string]string{"edition": o.Edition, "profile": o.Profile})}
	},
	compute: computeReading,
}

func computeReading(_ context.Context, request core.Request) (_ core.Answer, err error) {
	options := read.Options{Edition: request.Settings["edition"]}
	if options.Profile, err = parseProfile(request.Settings["profile"]); err != nil {
		return core.Answer{}, err
	}
	reader, err := read.New(options)
	if err != nil {
		return core.Answer{}, unusableOverride(err)
	}
	for _, encoded := range request.Inputs {
		pages, err := pagesKind.Decode(encoded)
		if err != nil {
			return core.Answer{}, err
		}
		for i := range *pages {
			reader.Add(&(*pages)[i])
		}
	}
	reading := reader.Finish()
	return core.Answer{Artifact: readingKind.Encode(reading), Pages: reading.Pages}, nil
}

func parseProfile(text string) (profile.Profile, error) {
	p, err := profile.Parse([]byte(text))
	if err != nil {
		return p, unusableOverride(err)
	}
	return p, nil
}

func unusableOverride(err error) error {
	return &StopError{fmt.Sprintf("an override of the document cannot be used: %v; give another, or --forget-overrides", err)}
}

// Digest is the sha256 of a reading: that of its artifact.
func Digest(reading *budget.Reading) blob.Digest { return blob.Sum(readingKind.Encode(reading)) }
