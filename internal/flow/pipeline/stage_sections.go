package pipeline

import (
	"context"
	"slices"

	"beleg/internal/budget/fact"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
)

// text is a document's sections and the facts drawn from it without a model.
type text struct {
	section.Document
	Facts []fact.Fact
}

// Each of the two versions only rises, so their sum does whenever one does.
var textKind = artifact.Kind[text]{Name: "text", Version: section.Version + fact.Version}

// cutStage cuts an imported document's text into sections. It comes after the import, so no fault of its own holds up a value.
var cutStage = &stage{
	name: "cut", pool: poolCPU, priority: priorityLate,
	version: func() string { return versionOf(textKind.Header()) },
	plan: func(p *plan) []task {
		return []task{p.task(slices.Concat(p.checked(), p.readInputs()), nil)}
	},
	compute: computeText,
}

func computeText(_ context.Context, request core.Request) (core.Answer, error) {
	c, err := decode(request.Inputs[0], request.Inputs[1])
	if err != nil {
		return core.Answer{}, err
	}
	cutter := section.New(c.Reading)
	if err := eachPage(request.Inputs[2:], cutter.Add); err != nil {
		return core.Answer{}, err
	}
	t := text{Document: *cutter.Finish()}
	t.Facts = append(fact.KeyFigures(c.Reading.Identity, t.Sections), fact.Measures(c)...)
	return core.Answer{Artifact: textKind.Encode(&t), Pages: c.Reading.Pages}, nil
}

// sectionsStage stores the sections and facts, and tells the guard their balance.
var sectionsStage = &stage{
	name: "sections", pool: poolDB, priority: priorityLate,
	version: func() string { return "sections 1" },
	plan: func(p *plan) []task {
		return []task{p.task(p.outputs(cutStage), map[string]string{"reading": string(p.checked()[0].Digest)})}
	},
	// The sections of earlier readings stay, so a rollback has nothing to do here.
	remembered: func(p *plan, t task) bool {
		return p.member.Facts.Sections != nil && slices.Contains(p.texts, string(t.key()))
	},
	perform: performSections,
}

func performSections(ctx context.Context, d *Driver, t task) (outcome, error) {
	artifacts, err := d.data.load(ctx, t.Inputs)
	if err != nil {
		return outcome{}, err
	}
	cut, err := textKind.Decode(artifacts[0])
	if err != nil {
		return outcome{}, err
	}
	return outcome{effect: func(tx store.Tx) error {
		if err := tx.PutText(ctx, t.Subject, t.Settings["reading"], string(t.key()), &cut.Document, cut.Facts); err != nil {
			return err
		}
		b := cut.Balance
		return d.recordSections(ctx, tx, t.Subject, guard.Sections{InSections: b.InSections, Text: b.Text, Units: b.Units, Undescribed: b.Undescribed})
	}}, nil
}
