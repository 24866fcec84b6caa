package pipeline

import (
	"context"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/volume"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
)

var proofKind = artifact.Kind[budget.Proof]{Name: "proof", Version: check.Version}

const checkName = "check"

// checkStage proves a reading by its sums.
var checkStage = &stage{
	name: checkName, back: climb, pool: poolCPU, priority: priorityLate,
	version: func() string { return versionOf(proofKind.Header()) },
	plan:    func(p *plan) []task { return []task{p.task(p.outputs(readStage), nil)} },
	compute: func(_ context.Context, request core.Request) (core.Answer, error) {
		reading, err := readingKind.Decode(request.Inputs[0])
		if err != nil {
			return core.Answer{}, err
		}
		c := budget.Checked{Reading: reading, Proof: check.Check(reading)}
		return core.Answer{Artifact: proofKind.Encode(c.Proof), Facts: toJSON(checkFacts{check.OpenOf(c), volume.OutlineOf(c), isEmpty(reading)}), Pages: reading.Pages}, nil
	},
}

// checkFacts are the scans that the proof leaves open, and what the document is a volume of.
type checkFacts struct {
	check.Open
	Outline volume.Outline `json:"outline"`
	// Empty says that it holds no plan, and nothing unread that may be one.
	Empty bool `json:"empty,omitempty"`
}

func isEmpty(r *budget.Reading) bool {
	return !r.HasPlan() && len(r.FailedForms()) == 0 && !slices.ContainsFunc(r.Unread, func(u budget.Unread) bool { return u.Kind != budget.Pictured })
}

func decode(reading, proof []byte) (c budget.Checked, err error) {
	if c.Reading, err = readingKind.Decode(reading); err == nil {
		c.Proof, err = proofKind.Decode(proof)
	}
	return c, err
}
