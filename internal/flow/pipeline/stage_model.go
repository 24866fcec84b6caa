package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
	"beleg/internal/paper/scan"
)

const modelName = "model"

var questionsKind = artifact.Kind[[]scan.Question]{Name: "questions", Version: scan.Version}

// snippetsStage draws what a model is to be shown, so that the driver opens no PDF itself.
var snippetsStage = &stage{
	name: "snippets", pool: poolCPU, priority: priorityMiddle, needsPassword: true,
	version: func() string { return versionOf(questionsKind.Header()) },
	plan: func(p *plan) []task {
		pages := p.leftOpen().Model
		if p.round == roundOpus { // only where Sonnet has tried
			var tried []int
			for _, r := range p.done[modelName] {
				tried = factsOf[scanFacts](r.Facts).Figures
			}
			pages = common(pages, tried)
		} else if p.round != roundSonnet || p.wish.Readers.Sonnet == "" {
			return nil
		}
		return p.batches(pages, nil)
	},
	compute: func(ctx context.Context, request core.Request) (core.Answer, error) {
		return withBatch(request, func(b batch) (core.Answer, error) {
			asked, err := questions(ctx, b.doc, b.checked, b.scans.pick(b.numbers))
			return core.Answer{Artifact: questionsKind.Encode(&asked), Pages: len(asked)}, err
		})
	},
}

// modelStage has Sonnet, and in the next round Opus, read the snippets. An attempt replays the answers of the one before.
var modelStage = &stage{
	name: modelName, pool: poolLLM, priority: priorityMiddle,
	version: func() string { return promptVersion + " " + versionOf(scansKind.Header()) },
	plan: func(p *plan) []task {
		inputs, r := p.outputs(snippetsStage), p.wish.Readers
		if len(inputs) == 0 {
			return nil
		}
		settings := map[string]string{"sonnet": r.Sonnet, "limits": r.Limits, "scanned": strconv.Itoa(p.leftOpen().Scanned)}
		if p.round == roundOpus {
			settings = map[string]string{"opus": r.Opus, "limits": r.Limits}
		}
		return []task{p.task(inputs, settings)}
	},
	perform: performModel,
}

func performModel(ctx context.Context, d *Driver, t task) (outcome, error) {
	settings := d.options.Models
	c := consultation{document: t.Subject}
	if settings.Sonnet.Name != t.Settings["sonnet"] && settings.Opus.Name != t.Settings["opus"] {
		return outcome{}, fmt.Errorf("the document was submitted for the model %s%s, which this node is not set up for; give all nodes the same [models]", t.Settings["sonnet"], t.Settings["opus"])
	}
	if c.client = llm.New(settings, store.Ledger{Store: d.data.db}); t.Settings["opus"] != "" {
		c.tier = llm.Opus
	}
	artifacts, err := d.data.load(ctx, t.Inputs)
	if err != nil {
		return outcome{}, err
	}
	var asked []scan.Question
	for _, encoded := range artifacts {
		some, err := questionsKind.Decode(encoded)
		if err != nil {
			return outcome{}, err
		}
		asked = append(asked, *some...)
	}
	if err := c.consult(ctx, asked); err != nil {
		return outcome{}, modelFault(err)
	}
	o := outcome{facts: toJSON(scanFacts{numbersOf(c.pages), c.figures}), pages: len(asked)}
	if c.tier == llm.Sonnet && t.Trial == 0 {
		triage := store.Triage{Scanned: factsOf[int](t.Settings["scanned"]), Asked: c.triaged, Figures: len(c.figures)}
		o.effect = func(tx store.Tx) error { return tx.SetTriage(ctx, t.Subject, triage) }
	}
	o.digest, err = d.data.blobs.Put(ctx, blob.Artifacts, scansKind.Encode(&c.pages))
	return o, err
}

// modelFault gives an error of package llm its class.
func modelFault(err error) error {
	if temporary, ok := errors.AsType[*retry.Error](err); ok {
		return fmt.Errorf("models: %w", temporary)
	}
	if errors.Is(err, llm.ErrRejected) {
		return &core.Fault{Class: string(store.Failed), Reason: "model_rejected", Message: err.Error()}
	}
	return err
}
