package ingest

import (
	"bytes"
	"context"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/ext/blob"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/fault"
	"beleg/internal/job/task"
	"beleg/internal/paper/page"
)

// ReadingKind is the artifact of the stage read.
var ReadingKind = artifact.Kind[budget.Reading]{Name: "reading", Version: read.Version}

const readName = "read"

// ReadStage makes a reading of all ranges of pages, with the scans that have been read in place of their text.
var ReadStage = &Stage{
	Name: readName, Pool: task.PoolCPU, Priority: task.PriorityMiddle,
	Version: func() string { return artifact.VersionOf(ReadingKind.Header()) },
	Plan: func(p *Plan) []task.Task {
		o := p.Settings.Overrides
		return []task.Task{p.Task(p.readInputs(), map[string]string{"edition": o.Edition, "profile": o.Profile})}
	},
	Compute: computeReading,
}

func (p *Plan) readInputs() []task.Input { return append(p.outputs(PagesStage), p.scansSoFar()...) }

func computeReading(_ context.Context, request child.Request) (child.Answer, error) {
	options, err := readOptions(request.Settings)
	if err != nil {
		return child.Answer{}, err
	}
	reader, err := read.New(options)
	if err != nil {
		return child.Answer{}, unusableOverride(err)
	}
	if err := eachPage(request.Inputs, reader.Add); err != nil {
		return child.Answer{}, err
	}
	reading := reader.Finish()
	return child.Answer{Artifact: ReadingKind.Encode(reading), Pages: reading.Pages}, nil
}

func readOptions(settings map[string]string) (options read.Options, err error) {
	options.Edition = settings["edition"]
	options.Profile, err = ParseProfile(settings["profile"])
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
			visit(scanned.Replace(&(*pages)[i]))
		}
	}
	return nil
}

// ParseProfile returns a STOP for an override that is no profile.
func ParseProfile(text string) (profile.Profile, error) {
	p, err := profile.Parse([]byte(text))
	if err != nil {
		return p, unusableOverride(err)
	}
	return p, nil
}

func unusableOverride(err error) error {
	return fault.Stop("an override of the document cannot be used: %v; give another, or --forget-overrides", err)
}

// Digest is the sha256 of a reading: that of its artifact.
func Digest(reading *budget.Reading) blob.Digest { return blob.Sum(ReadingKind.Encode(reading)) }
