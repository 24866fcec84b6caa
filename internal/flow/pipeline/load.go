package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/core"
)

// lostError is an artifact that is gone or damaged. It can be made again.
type lostError struct {
	input input
	error
}

// IsUnloadable reports whether an error says that an artifact is gone, damaged, or in a form that no executable here reads.
func IsUnloadable(err error) bool {
	_, lost := errors.AsType[lostError](err)
	return lost || errors.Is(err, artifact.ErrOtherVersion) || errors.Is(err, artifact.ErrDamaged)
}

func (d *Data) loadAsStored(ctx context.Context, inputs []input) ([][]byte, error) {
	contents := make([][]byte, len(inputs))
	for i, in := range inputs {
		shelf := blob.Artifacts
		if in.Stage == "" {
			shelf = blob.Raw
		}
		var err error
		contents[i], err = d.blobs.Get(ctx, shelf, in.Digest)
		switch lost := blob.IsLost(err); {
		case lost && shelf == blob.Artifacts:
			return nil, lostError{in, err}
		case lost:
			return nil, fmt.Errorf("%w; all nodes need the same --blobs, and 'beleg run FILE' or 'beleg source sync --refresh' restores it", err)
		case err != nil:
			return nil, err
		}
	}
	return contents, nil
}

// load gives blobs in the form that this executable reads, whichever core wrote them.
func (d *Data) load(ctx context.Context, inputs []input) ([][]byte, error) {
	contents, err := d.loadAsStored(ctx, inputs)
	for i := 0; err == nil && i < len(contents); i++ {
		if f := formatOf(contents[i]); f.header != "" && inputs[i].Stage != "" && !bytes.HasPrefix(contents[i], []byte(f.header)) {
			contents[i], err = f.convert(contents[i], func() ([]byte, error) { return d.askWriter(ctx, contents[i]) })
		}
	}
	return contents, err
}

// loadChecked loads a reading with its proof.
func (d *Data) loadChecked(ctx context.Context, reading, proof string) (budget.Checked, error) {
	artifacts, err := d.load(ctx, []input{{readStage.name, blob.Digest(reading)}, {checkStage.name, blob.Digest(proof)}})
	if err != nil {
		return budget.Checked{}, err
	}
	return decode(artifacts[0], artifacts[1])
}

// Checked loads what a run's values came from.
func (d *Data) Checked(ctx context.Context, run store.Run) (budget.Checked, error) {
	return d.loadChecked(ctx, run.Reading, run.Proof)
}

// format is a kind of artifact that passes between executables.
type format struct {
	header  string
	export  func([]byte) ([]byte, error)
	convert func(stored []byte, exported func() ([]byte, error)) ([]byte, error)
}

func formatFor[T any](k artifact.Kind[T]) format {
	return format{k.Header(), k.Export, func(stored []byte, exported func() ([]byte, error)) ([]byte, error) {
		if adopted, ok := k.Adopt(stored); ok {
			return adopted, nil
		}
		content, err := exported()
		if errors.Is(err, ErrNoExecutable) {
			return nil, fmt.Errorf("%w (%w)", k.Mismatch(stored), err)
		} else if err != nil {
			return nil, err
		}
		return k.Import(content)
	}}
}

// formatOf is zero for what only its own core reads.
func formatOf(content []byte) format {
	for _, f := range []format{formatFor(pagesKind), formatFor(scansKind), formatFor(readingKind), formatFor(proofKind)} {
		if bytes.HasPrefix(content, []byte("beleg "+strings.Fields(f.header)[1]+" ")) {
			return f
		}
	}
	return format{}
}

// exportRequest stands in the place of a stage's name. The child answers with [artifact.Kind.Export] of its input.
const exportRequest = "export"

func exportArtifact(request core.Request) (answer core.Answer, err error) {
	f := formatOf(request.Inputs[0])
	if f.export == nil {
		return answer, artifact.ErrOtherVersion
	}
	answer.Artifact, err = f.export(request.Inputs[0])
	return answer, err
}

// askWriter has the executable that wrote an artifact export it.
func (d *Data) askWriter(ctx context.Context, content []byte) ([]byte, error) {
	header, _, _ := bytes.Cut(content, []byte("\n"))
	builds, err := view(ctx, d, func(tx store.Tx) ([]store.Build, error) { return tx.Builds(ctx) })
	if err != nil {
		return nil, err
	}
	for _, b := range slices.Backward(builds) {
		if !slices.Contains(slices.Collect(maps.Values(b.Versions)), versionOf(string(header))) {
			continue
		}
		path, err := d.executable(ctx, b.ID)
		if errors.Is(err, ErrNoExecutable) {
			continue
		} else if err != nil {
			return nil, err
		}
		pool := Options{Config: config.Default()}.pool(path, CoreCommand)
		answer, err := pool.Compute(ctx, core.Request{Stage: exportRequest, Inputs: [][]byte{content}})
		pool.Close()
		return answer.Artifact, err
	}
	return nil, ErrNoExecutable
}
