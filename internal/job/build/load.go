package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/fault"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// Loader reads artifacts and executables from the blobs.
type Loader struct {
	*storage.Storage
	Formats Formats
}

// IsUnloadable reports whether an error says that an artifact is gone, damaged, or in a form that no executable here reads.
func IsUnloadable(err error) bool {
	_, lost := errors.AsType[fault.LostError](err)
	return lost || errors.Is(err, artifact.ErrOtherVersion) || errors.Is(err, artifact.ErrDamaged)
}

// LoadAsStored gives blobs as they were written.
func (l Loader) LoadAsStored(ctx context.Context, inputs []task.Input) ([][]byte, error) {
	contents := make([][]byte, len(inputs))
	for i, in := range inputs {
		category := blob.Artifacts
		if in.Stage == "" {
			category = blob.Raw
		}
		var err error
		contents[i], err = l.Blobs().Get(ctx, category, in.Digest)
		switch lost := blob.IsLost(err); {
		case lost && category == blob.Artifacts:
			return nil, fault.LostError{Input: in, Err: err}
		case lost:
			return nil, fmt.Errorf("%w; all nodes need the same --blobs, and 'beleg run FILE' or 'beleg source sync --refresh' restores it", err)
		case err != nil:
			return nil, err
		}
	}
	return contents, nil
}

// Load gives blobs in the form that this executable reads, whichever core wrote them.
func (l Loader) Load(ctx context.Context, inputs []task.Input) ([][]byte, error) {
	contents, err := l.LoadAsStored(ctx, inputs)
	for i := 0; err == nil && i < len(contents); i++ {
		if f := l.Formats.of(contents[i]); f.header != "" && inputs[i].Stage != "" && !bytes.HasPrefix(contents[i], []byte(f.header)) {
			contents[i], err = f.Convert(contents[i], func() ([]byte, error) { return l.askWriter(ctx, contents[i]) })
		}
	}
	return contents, err
}

// Format is a kind of artifact that passes between executables.
type Format struct {
	header string
	export func([]byte) ([]byte, error)
	// Convert gives a stored one in this executable's form. It calls exported if only its writer can read it.
	Convert func(stored []byte, exported func() ([]byte, error)) ([]byte, error)
}

// FormatOf describes a kind of artifact.
func FormatOf[T any](k artifact.Kind[T]) Format {
	return Format{k.Header(), k.Export, func(stored []byte, exported func() ([]byte, error)) ([]byte, error) {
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

// Formats lists the kinds that pass between executables.
type Formats []Format

// of is zero for what only its own core reads.
func (all Formats) of(content []byte) Format {
	for _, f := range all {
		if bytes.HasPrefix(content, []byte("beleg "+strings.Fields(f.header)[1]+" ")) {
			return f
		}
	}
	return Format{}
}

// askWriter has the executable that wrote an artifact export it.
func (l Loader) askWriter(ctx context.Context, content []byte) ([]byte, error) {
	header, _, _ := bytes.Cut(content, []byte("\n"))
	builds, err := store.Get(ctx, l.Store(), func(tx store.Tx) ([]store.Build, error) { return tx.Builds(ctx) })
	if err != nil {
		return nil, err
	}
	for _, b := range slices.Backward(builds) {
		if !slices.Contains(slices.Collect(maps.Values(b.Versions)), artifact.VersionOf(string(header))) {
			continue
		}
		path, err := l.executable(ctx, b.ID)
		if errors.Is(err, ErrNoExecutable) {
			continue
		} else if err != nil {
			return nil, err
		}
		pool := NewPool(config.Default(), path, child.Command)
		answer, err := pool.Compute(ctx, child.Request{Stage: ExportStage, Inputs: [][]byte{content}})
		pool.Close()
		return answer.Artifact, err
	}
	return nil, ErrNoExecutable
}
