package ingest

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/testkit/budgetgen"
)

var update = flag.Bool("update", false, "write the stages' digests to "+goldenFile)

const goldenFile = "testdata/stages.golden"

// fingerprint is a stage's line in the golden file: its version, and digests of all its inputs and outputs.
type fingerprint struct{ version, in, out string }

// fingerprints takes generated budgets of many layouts through the pure stages, by the planner itself.
func fingerprints(t *testing.T) map[string]fingerprint {
	const layouts = 12
	all := map[string]fingerprint{}
	for seed := range uint64(layouts) {
		content := must(budgetgen.Generate(budgetgen.Random(seed))).PDF
		raw := blob.Sum(content)
		blobs, results := map[blob.Digest][]byte{raw: content}, map[task.Key]store.Result{}
		for {
			p := Plan{Document: store.Document{SHA256: string(raw)}, Settings: must(SettingsOf(store.Document{})), Results: results}
			if p.walk(stages()); p.Stage.Compute == nil {
				break
			}
			next := p.Open[0]
			f, request := all[next.Stage], child.Request{Stage: next.Stage, Version: next.Version, Settings: next.Settings}
			for _, in := range next.Inputs {
				request.Inputs, f.in = append(request.Inputs, blobs[in.Digest]), fold(f.in, in.Digest)
			}
			answer := must(p.Stage.Compute(t.Context(), request))
			digest := blob.Sum(answer.Artifact)
			blobs[digest], results[next.Key()] = answer.Artifact, store.Result{Digest: string(digest), Facts: answer.Facts}
			all[next.Stage] = fingerprint{strings.ReplaceAll(next.Version, " ", "-"), f.in, fold(f.out, digest)}
		}
	}
	return all
}

func fold(sum string, digest blob.Digest) string {
	return string(blob.Sum([]byte(sum + string(digest))))[:16]
}

// TestOutputChangesOnlyWithTheVersion guards the stage store: under an unchanged key, stored artifacts
// would go on standing for code that now gives others.
func TestOutputChangesOnlyWithTheVersion(t *testing.T) {
	got := fingerprints(t)
	text := "# stage version inputs outputs; written by: go test ./internal/flow/ingest -run OutputChanges -update\n"
	for _, s := range stages() {
		if f, pure := got[s.Name]; pure {
			text += fmt.Sprintln(s.Name, f.version, f.in, f.out)
		}
	}
	if *update {
		must(0, os.WriteFile(goldenFile, []byte(text), 0o644))
	}
	golden := strings.ReplaceAll(string(must(os.ReadFile(goldenFile))), "\r", "")
	for line := range strings.Lines(golden) {
		if fields := strings.Fields(line); len(fields) == 4 {
			if f := got[fields[0]]; f.version == fields[1] && f.in == fields[2] && f.out != fields[3] {
				t.Fatalf("the stage %s gives other output for the same input: raise its version, then run this test with -update", fields[0])
			}
		}
	}
	if golden != text {
		t.Errorf("a version or the generated budgets have changed: run this test with -update\nrecorded:\n%snow:\n%s", golden, text)
	}
}
