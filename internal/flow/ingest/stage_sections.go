package ingest

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget/fact"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
)

// recordSections notes the balance of a locked document's sections, and adds W8 to its package's record.
func (d *Driver) recordSections(ctx context.Context, tx Tx, document string, sections guard.Sections) error {
	members, err := tx.MembersOf(ctx, document)
	m := store.LiveMember(members)
	if err != nil || m.State != store.Imported {
		return err
	}
	m.Facts.Sections = &sections
	if err := tx.SetMember(ctx, m); err != nil || m.Package == 0 {
		return err
	}
	p, err := tx.LockPackage(ctx, m.Package)
	if err != nil {
		return err
	}
	if members, err = tx.MembersIn(ctx, p.ID); err != nil {
		return err
	}
	var documents []guard.Document
	for _, m := range members {
		if m.Live && m.Facts.Sections == nil && (m.State == store.Released || m.State == store.Imported) {
			return nil // The last of them will do it.
		}
		documents = append(documents, m.Facts)
	}
	baseline, err := tx.Baseline(ctx, p, BaselineSize)
	if err != nil {
		return err
	}
	rule := guard.JudgeSections(documents, baseline, d.Options.Guard.Thresholds)
	p.Verdict = p.With(rule)
	if err := tx.SetPackage(ctx, p); err != nil || !rule.Verdict.Fired() {
		return err
	}
	message := fmt.Sprintf("%s: %s", rule.Verdict, rule)
	return tx.AddLog(ctx, store.Log{At: store.At(d.data.now()), Actor: store.ActorGuard, Action: store.ActionVerdict, Family: p.Family, Package: p.ID, Message: message})
}

// text is a document's sections and the facts drawn from it without a model.
type text struct {
	section.Document
	Facts []fact.Fact
}

// Each of the two versions only rises, so their sum does whenever one does.
var textKind = artifact.Kind[text]{Name: "text", Version: section.Version + fact.Version}

// cutStage cuts an imported document's text into sections. It comes after the import, so no fault of its own holds up a value.
var cutStage = &Stage{
	Name: "cut", Pool: task.PoolCPU, Priority: task.PriorityLate,
	Version: func() string { return artifact.VersionOf(textKind.Header()) },
	Plan: func(p *Plan) []task.Task {
		return []task.Task{p.Task(slices.Concat(p.Checked(), p.readInputs()), nil)}
	},
	Compute: computeText,
}

func computeText(_ context.Context, request child.Request) (child.Answer, error) {
	c, err := DecodeChecked(request.Inputs[0], request.Inputs[1])
	if err != nil {
		return child.Answer{}, err
	}
	cutter := section.New(c.Reading)
	if err := eachPage(request.Inputs[2:], cutter.Add); err != nil {
		return child.Answer{}, err
	}
	t := text{Document: *cutter.Finish()}
	t.Facts = append(fact.KeyFigures(c), fact.Measures(c)...)
	return child.Answer{Artifact: textKind.Encode(&t), Pages: c.Reading.Pages}, nil
}

// sectionsStage stores the sections and facts, and tells the guard their balance.
var sectionsStage = &Stage{
	Name: "sections", Pool: task.PoolDB, Priority: task.PriorityLate,
	Version: func() string { return "sections 1" },
	Plan: func(p *Plan) []task.Task {
		return []task.Task{p.Task(p.outputs(cutStage), map[string]string{"reading": string(p.Checked()[0].Digest)})}
	},
	// The sections of earlier readings stay, so a rollback has nothing to do here.
	remembered: func(p *Plan, t task.Task) bool {
		return p.member.Facts.Sections != nil && slices.Contains(p.texts, string(t.Key()))
	},
	Perform: performSections,
}

func performSections(ctx context.Context, d *Driver, t task.Task) (Result, error) {
	artifacts, err := d.data.loader.Load(ctx, t.Inputs)
	if err != nil {
		return Result{}, err
	}
	cut, err := textKind.Decode(artifacts[0])
	if err != nil {
		return Result{}, err
	}
	return Result{Effect: func(tx Tx) error {
		if err := tx.PutText(ctx, t.Subject, t.Settings["reading"], string(t.Key()), &cut.Document, cut.Facts); err != nil {
			return err
		}
		b := cut.Balance
		return d.recordSections(ctx, tx, t.Subject, guard.Sections{InSections: b.InSections, Text: b.Text, Units: b.Units, Undescribed: b.Undescribed})
	}}, nil
}
