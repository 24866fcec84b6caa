// Package task names a piece of work by all that its result depends on, and keeps a subject's jobs in step with its tasks.
package task

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
)

// The pools that jobs run in.
const (
	PoolFetch = "fetch"
	PoolCPU   = "cpu"
	PoolLLM   = "llm"
	PoolDB    = "db"
	PoolCase  = "case"
)

// Pools lists them.
var Pools = []string{PoolFetch, PoolCPU, PoolLLM, PoolDB, PoolCase}

// The priorities within a pool. A document that has been begun is finished before the next is opened.
const (
	PriorityLate = iota + 1
	PriorityMiddle
	PriorityEarly
	PriorityNew
)

// Stage is what the queue knows of one step.
type Stage struct {
	Name, Pool string
	Priority   int
	// Version changes whenever the same inputs may give another result.
	Version string
	// NeedsPassword keeps the stage's jobs on the node that was given one.
	NeedsPassword bool
	// Feeds says that its jobs lead to a member of a package, which waits for them.
	Feeds bool
}

// Task makes one of the stage.
func (s Stage) Task(subject string, inputs []Input, settings map[string]string) Task {
	return Task{Stage: s.Name, Version: s.Version, Subject: subject, Inputs: inputs, Settings: settings, stage: s}
}

// Key is the hash of what goes into a stage. The hash of what comes out is a [blob.Digest].
type Key string

// Input is a blob that a task reads.
type Input struct {
	// Stage made it. It is empty for the raw file.
	Stage  string
	Digest blob.Digest
}

// Task is a stage with all that its result depends on.
type Task struct {
	Stage, Version string
	Subject        string
	Inputs         []Input           `json:",omitempty"`
	Settings       map[string]string `json:",omitempty"`
	// The rest is no part of the key. Build is the one to compute it, if not the node's own.
	Build string `json:",omitempty"`
	// Trial is the pending member that it is for, if not for the document's import.
	Trial int64 `json:",omitempty"`
	stage Stage
}

// Recipe is the text that the key is the hash of.
func (t Task) Recipe() string {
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

// Key names the result.
func (t Task) Key() Key { return Key(fmt.Sprintf("%x", sha256.Sum256([]byte(t.Recipe())))) }

func (in Input) name() string {
	if in.Stage == "" {
		return string(blob.Raw)
	}
	return in.Stage
}

// JSON encodes a task's setting or a result's facts.
func JSON(value any) string {
	text, _ := json.Marshal(value) // Plain values always have a form.
	return string(text)
}

// Parse is the reverse of [JSON]. The facts of another stage or an older build give the zero value.
func Parse[T any](text string) (value T) {
	_ = json.Unmarshal([]byte(text), &value)
	return value
}
