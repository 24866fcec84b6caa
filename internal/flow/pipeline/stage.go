package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
)

// The pools that jobs run in.
const (
	poolFetch = "fetch"
	poolCPU   = "cpu"
	poolLLM   = "llm"
	poolDB    = "db"
	poolCase  = "case"
)

var pools = []string{poolFetch, poolCPU, poolLLM, poolDB, poolCase}

func slotsOf(p config.Pools) map[string]int {
	return map[string]int{poolFetch: p.Fetch, poolCPU: p.CPU, poolLLM: p.LLM, poolDB: p.DB, poolCase: p.Case}
}

// The priorities within a pool. A document that has been begun is finished before the next is opened.
const (
	priorityLate = iota + 1
	priorityMiddle
	priorityEarly
	priorityNew
)

// chain lists the stages in order.
func chain() []*stage {
	return []*stage{
		fetchStage, pagesStage, unpackStage, ocrStage, lookStage, snippetsStage, modelStage, readStage, checkStage, bindStage,
		previewStage, rereadStage, notifyStage, importStage, cutStage, sectionsStage,
		caseStage, repairStage, pictureStage, surveyStage, excerptStage, attachedStage,
	}
}

// stage is all that the driver knows of one step. It has either compute or perform.
type stage struct {
	name, pool string
	priority   int
	// version changes whenever the same inputs may give another result.
	version func() string
	// needsPassword keeps the stage's jobs on the node that was given one.
	needsPassword bool
	// seats, if set, bounds the stage's jobs at work on all nodes together.
	seats int

	// plan lists a document's tasks, given the results of the stages before. The next stage is planned
	// when all of them have results. It is nil for a stage whose subject is a source or a package.
	plan func(*plan) []task
	// ready, if set, holds a document before the stage until it says yes.
	ready func(*plan) bool
	// remembered is set on a stage whose effect is its record. It says whether a task is done.
	remembered func(*plan, task) bool
	// back may name an earlier stage to go through again, which sees the results of this round in its plan.
	back func(*plan) string

	// compute is a pure function and runs in a child process. Its artifact is kept for good.
	compute func(context.Context, core.Request) (core.Answer, error)
	// perform runs in the driver and has an effect. Only its latest result for a document counts.
	perform func(context.Context, *Driver, task) (outcome, error)
	// abandon, if set, takes the place of a trouble when a package's job has failed for good.
	abandon func(ctx context.Context, s steering, subject, why string) error
}

// outcome is what an attempt at a task hands to the transaction that ends its job.
type outcome struct {
	digest blob.Digest
	facts  string
	pages  int
	// effect, if any, commits with the end of the job. It may be called again if the transaction fails.
	effect func(store.Tx) error
}

func stageNamed(stages []*stage, name string) *stage {
	if i := slices.IndexFunc(stages, func(s *stage) bool { return s.name == name }); i >= 0 {
		return stages[i]
	}
	return nil
}

// Key is the hash of what goes into a stage. The hash of what comes out is a [blob.Digest].
type Key string

// input is a blob that a task reads.
type input struct {
	// Stage made it. It is empty for the raw file.
	Stage  string
	Digest blob.Digest
}

// task is a stage with all that its result depends on.
type task struct {
	Stage, Version string
	Subject        string
	Inputs         []input           `json:",omitempty"`
	Settings       map[string]string `json:",omitempty"`
	// The rest is no part of the key. Build is the one to compute it, if not the node's own.
	Build string `json:",omitempty"`
	// Trial is the pending member that it is for, if not for the document's import.
	Trial int64 `json:",omitempty"`
}

// recipe is the text that the key is the hash of.
func (t task) recipe() string {
	var text strings.Builder
	fmt.Fprintf(&text, "stage %s\nversion %s\nsubject %s\n", t.Stage, t.Version, t.Subject)
	for _, in := range t.Inputs {
		fmt.Fprintf(&text, "input %s %s\n", in.name(), in.Digest)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Settings)) {
		if value := t.Settings[name]; value != "" {
			fmt.Fprintf(&text, "setting %s %q\n", name, value)
		}
	}
	return text.String()
}

func (t task) key() Key { return Key(fmt.Sprintf("%x", sha256.Sum256([]byte(t.recipe())))) }

func (in input) name() string {
	if in.Stage == "" {
		return string(blob.Raw)
	}
	return in.Stage
}

// versionOf turns an artifact's header into a version, which thus covers the shape of its type too.
func versionOf(header string) string { return strings.TrimSpace(strings.TrimPrefix(header, "beleg ")) }

// ServeCore computes stages for a driver, as its child process. See [core.Serve].
func ServeCore(in io.Reader, out io.Writer) error {
	return core.Serve(in, out, func(ctx context.Context, request core.Request) core.Answer {
		answer, err := compute(ctx, request)
		if err != nil {
			return core.Answer{Fault: classify(err)}
		}
		return answer
	})
}

func compute(ctx context.Context, request core.Request) (_ core.Answer, err error) {
	defer contain(&err)
	switch request.Stage {
	case exportRequest:
		return exportArtifact(request)
	case buildRequest:
		return core.Answer{Artifact: []byte(toJSON(buildOf(chain(), "").Versions))}, nil
	}
	s := stageNamed(chain(), request.Stage)
	if s == nil || s.compute == nil || s.version() != request.Version {
		return core.Answer{}, fmt.Errorf("the executable has no stage %s in version %q; if it was replaced, restart beleg", request.Stage, request.Version)
	}
	return s.compute(ctx, request)
}
