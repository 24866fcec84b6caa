package ingest

import (
	"context"
	"fmt"
	"strconv"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/fault"
	"beleg/internal/job/task"
	"beleg/internal/paper/scan"
)

const modelName = "model"

var questionsKind = artifact.Kind[[]scan.Question]{Name: "questions", Version: scan.Version}

// snippetsStage draws what a model is to be shown, so that the driver opens no PDF itself.
var snippetsStage = &Stage{
	Name: "snippets", Pool: task.PoolCPU, Priority: task.PriorityMiddle, NeedsPassword: true,
	Version: func() string { return artifact.VersionOf(questionsKind.Header()) },
	Plan: func(p *Plan) []task.Task {
		pages := p.leftOpen().Model
		if p.round == roundOpus { // only where Sonnet has tried
			var tried []int
			for _, r := range p.done[modelName] {
				tried = task.Parse[scanFacts](r.Facts).Figures
			}
			pages = examine.Intersect(pages, tried)
		} else if p.round != roundSonnet || p.Settings.Readers.Sonnet == "" {
			return nil
		}
		return p.batches(pages, nil)
	},
	Compute: func(ctx context.Context, request child.Request) (child.Answer, error) {
		return withBatch(request, func(b batch) (child.Answer, error) {
			asked, err := examine.Snippets(ctx, b.doc, b.checked, b.scans.Pick(b.numbers))
			return child.Answer{Artifact: questionsKind.Encode(&asked), Pages: len(asked)}, err
		})
	},
}

// modelStage has Sonnet, and in the next round Opus, read the snippets. An attempt replays the answers of the one before.
var modelStage = &Stage{
	Name: modelName, Pool: task.PoolLLM, Priority: task.PriorityMiddle,
	Version: func() string { return examine.PromptVersion + " " + artifact.VersionOf(scansKind.Header()) },
	Plan: func(p *Plan) []task.Task {
		inputs, r := p.outputs(snippetsStage), p.Settings.Readers
		if len(inputs) == 0 {
			return nil
		}
		settings := map[string]string{"sonnet": r.Sonnet, "limits": r.Limits, "scanned": strconv.Itoa(p.leftOpen().Scanned)}
		if p.round == roundOpus {
			settings = map[string]string{"opus": r.Opus, "limits": r.Limits}
		}
		return []task.Task{p.Task(inputs, settings)}
	},
	Perform: performModel,
}

func performModel(ctx context.Context, d *Driver, t task.Task) (Result, error) {
	settings := d.Options.Models
	c := examine.ModelReading{Document: t.Subject}
	if settings.Sonnet.Name != t.Settings["sonnet"] && settings.Opus.Name != t.Settings["opus"] {
		return Result{}, fmt.Errorf("the document was submitted for the model %s%s, which this node is not set up for; give all nodes the same [models]", t.Settings["sonnet"], t.Settings["opus"])
	}
	if c.Client = llm.New(settings, d.data.db.Ledger()); t.Settings["opus"] != "" {
		c.Tier = llm.Opus
	}
	artifacts, err := d.data.loader.Load(ctx, t.Inputs)
	if err != nil {
		return Result{}, err
	}
	var asked []scan.Question
	for _, encoded := range artifacts {
		some, err := questionsKind.Decode(encoded)
		if err != nil {
			return Result{}, err
		}
		asked = append(asked, *some...)
	}
	if err := c.Ask(ctx, asked); err != nil {
		return Result{}, fault.OfModel(err)
	}
	o := Result{Facts: task.JSON(scanFacts{examine.PageNumbers(c.Pages), c.Figures}), pages: len(asked)}
	if c.Tier == llm.Sonnet && t.Trial == 0 {
		triage := store.Triage{Scanned: task.Parse[int](t.Settings["scanned"]), Asked: c.Triaged, Figures: len(c.Figures)}
		o.Effect = func(tx Tx) error { return tx.SetTriage(ctx, t.Subject, triage) }
	}
	o.digest, err = d.data.blobs.Put(ctx, blob.Artifacts, scansKind.Encode(&c.Pages))
	return o, err
}
