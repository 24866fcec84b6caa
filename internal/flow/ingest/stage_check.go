package ingest

import (
	"context"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/volume"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
)

// ProofKind is the artifact of the stage check.
var ProofKind = artifact.Kind[budget.Proof]{Name: "proof", Version: check.Version}

const checkName = "check"

// checkStage proves a reading by its sums.
var checkStage = &Stage{
	Name: checkName, back: escalate, Pool: task.PoolCPU, Priority: task.PriorityLate,
	Version: func() string { return artifact.VersionOf(ProofKind.Header()) },
	Plan:    func(p *Plan) []task.Task { return []task.Task{p.Task(p.outputs(ReadStage), nil)} },
	Compute: func(_ context.Context, request child.Request) (child.Answer, error) {
		reading, err := ReadingKind.Decode(request.Inputs[0])
		if err != nil {
			return child.Answer{}, err
		}
		c := budget.Checked{Reading: reading, Proof: check.Check(reading)}
		return child.Answer{Artifact: ProofKind.Encode(c.Proof), Facts: task.JSON(checkFacts{check.OpenOf(c), volume.OutlineOf(c), isEmpty(reading)}), Pages: reading.Pages}, nil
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

// DecodeChecked joins the artifacts of the stages read and check.
func DecodeChecked(reading, proof []byte) (c budget.Checked, err error) {
	if c.Reading, err = ReadingKind.Decode(reading); err == nil {
		c.Proof, err = ProofKind.Decode(proof)
	}
	return c, err
}
