package repair

import (
	"context"
	_ "embed" // for the template
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"strings"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/git"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
)

// Report is one run of the gate, with what became of its branch.
type Report struct {
	ID     int64           `json:"id"`
	Passed bool            `json:"passed"`
	Steps  []Step          `json:"steps"`
	State  store.GateState `json:"state"`
	At     store.Time      `json:"-"`

	Branch string     `json:"branch"`
	Commit git.Commit `json:"commit"`
	Base   git.Commit `json:"base"`
	// Objections are what the branch may not do without an Approval.
	Objections []string `json:"objections"`
	Approval   string   `json:"approval,omitempty"`
	Sandboxed  bool     `json:"sandboxed"`
	// Expectation is the sha256 of that file.
	Expectation string `json:"expectation,omitempty"`

	Package int64          `json:"package,omitempty"`
	Before  *guard.Verdict `json:"before,omitempty"`
	After   *guard.Verdict `json:"after,omitempty"`
	Samples []Sample       `json:"samples"`

	// Families are those that a release gives the new core.
	Families   []string    `json:"families"`
	Build      store.Build `json:"build,omitzero"`
	Executable blob.Digest `json:"executable,omitempty"`
	// File is the report as a page, on the machine that ran the gate.
	File string `json:"file"`
}

// Step is one of the nine. After one has failed, the others are not run.
type Step struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Ran    bool   `json:"ran"`
	Passed bool   `json:"passed"`
	Reason string `json:"reason"`
	Cause  string `json:"cause,omitempty"`
}

// Sample is a changed value with a picture of its spot.
type Sample struct {
	Value   string `json:"value"`
	Change  string `json:"change"`
	Printed string `json:"printed"`
	// Doubt says why the page layer does not confirm it.
	Doubt string `json:"doubt,omitempty"`
	// Picture is a PNG among the artifacts.
	Picture blob.Digest `json:"picture,omitempty"`
}

// failed is the first step that has not passed.
func (r Report) failed() Step {
	for _, s := range r.Steps {
		if !s.Passed {
			return s
		}
	}
	return Step{}
}

// Summary is the result in one line.
func (r Report) Summary() string {
	if r.Passed && r.Approval != "" {
		return "passed, approved by " + r.Approval
	} else if r.Passed {
		return "passed"
	}
	step := r.failed()
	line, _, _ := strings.Cut(step.Reason, "\n")
	if !step.Ran {
		return "rejected: " + strings.TrimPrefix(line, "not run: ")
	}
	return fmt.Sprintf("rejected at step %d: %s", step.Number, strings.TrimSuffix(line, ":"))
}

func save(ctx context.Context, tx store.Tx, r Report) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return tx.SetGate(ctx, store.Gate{ID: r.ID, Expectation: r.Expectation, State: r.State, Report: string(text)})
}

// Reports lists the runs of the gate that came to an end, oldest first.
func Reports(ctx context.Context, data *driver.Data) (reports []Report, err error) {
	err = data.Store().View(ctx, func(tx store.Tx) error {
		runs, err := tx.Gates(ctx)
		for _, run := range runs {
			if r := (Report{At: run.At}); err == nil && run.State != store.GateRunning {
				err = json.Unmarshal([]byte(run.Report), &r)
				reports = append(reports, r)
			}
		}
		return err
	})
	return reports, err
}

//go:embed report.html
var reportPage string

func (w *Workshop) writeReport(ctx context.Context, r Report) (string, error) {
	layout, err := template.New("").Funcs(template.FuncMap{"picture": func(digest blob.Digest) (template.URL, error) {
		png, err := w.data.Blobs().Get(ctx, blob.Artifacts, digest)
		return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png)), err
	}}).Parse(reportPage)
	if err != nil {
		return "", err
	}
	path := w.path("reports", fmt.Sprintf("gate-%d.html", r.ID))
	return path, writeFile(path, func(out io.Writer) error { return layout.Execute(out, r) })
}
