package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/ext/blob"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
	"beleg/internal/paper/page"
)

var readingKind = artifact.Kind[budget.Reading]{Name: "reading", Version: read.Version}

const readName = "read"

// readStage makes a reading of all ranges of pages, with the scans that have been read in place of their text.
var readStage = &stage{
	name: readName, pool: poolCPU, priority: priorityMiddle,
	version: func() string { return versionOf(readingKind.Header()) },
	plan: func(p *plan) []task {
		o := p.wish.Overrides
		return []task{p.task(p.readInputs(), map[string]string{"edition": o.Edition, "profile": o.Profile})}
	},
	compute: computeReading,
}

func (p *plan) readInputs() []input { return append(p.outputs(pagesStage), p.scansSoFar()...) }

func computeReading(_ context.Context, request core.Request) (core.Answer, error) {
	options, err := readOptions(request.Settings)
	if err != nil {
		return core.Answer{}, err
	}
	reader, err := read.New(options)
	if err != nil {
		return core.Answer{}, unusableOverride(err)
	}
	if err := eachPage(request.Inputs, reader.Add); err != nil {
		return core.Answer{}, err
	}
	reading := reader.Finish()
	return core.Answer{Artifact: readingKind.Encode(reading), Pages: reading.Pages}, nil
}

func readOptions(settings map[string]string) (options read.Options, err error) {
	options.Edition = settings["edition"]
	options.Profile, err = parseProfile(settings["profile"])
	return options, err
}

// eachPage visits the pages of [plan.readInputs] in order.
func eachPage(inputs [][]byte, visit func(*page.Page)) error {
	ranges := inputs
	if i := slices.IndexFunc(ranges, func(a []byte) bool { return bytes.HasPrefix(a, []byte(scansKind.Header())) }); i >= 0 {
		ranges = ranges[:i]
	}
	scanned, err := decodeScans(inputs[len(ranges):])
	if err != nil {
		return err
	}
	for _, encoded := range ranges {
		pages, err := pagesKind.Decode(encoded)
		if err != nil {
			return err
		}
		for i := range *pages {
			visit(scanned.replace(&(*pages)[i]))
		}
	}
	return nil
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
