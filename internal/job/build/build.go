// Package build runs each pure stage in a child process of the executable that it was planned for, this one or a stored one.
package build

import (
	"context"
	"fmt"
	"io"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/artifact"
	"beleg/internal/job/child"
	"beleg/internal/job/fault"
	"beleg/internal/job/task"
)

// idDigits is how much of a hash names a build or a core.
const idDigits = 12

// ID names a build by the versions of its core stages.
func ID(versions map[string]string) string {
	return string(blob.Sum(fmt.Append(nil, versions)))[:idDigits] // fmt sorts a map's keys
}

// Core is a build together with a family's profile.
func Core(build store.Build, profile string) store.Core {
	return store.Core{ID: string(blob.Sum([]byte(build.ID + "\n" + profile)))[:idDigits], Build: build, Profile: profile}
}

// Stage is a pure function that a child computes.
type Stage struct {
	Name, Version string
	Compute       func(context.Context, child.Request) (child.Answer, error)
}

// Two requests stand in the place of a stage's name.
const (
	// VersionsStage is answered with the versions of the build's core stages.
	VersionsStage = "build"
	// ExportStage is answered with [artifact.Kind.Export] of its input.
	ExportStage = "export"
)

// Build is all that an executable computes.
type Build struct {
	// Versions are those of the stages that belong to a core.
	Versions map[string]string
	Stages   []Stage
	Formats  Formats
}

// Serve computes stages for a node, as its child process. See [child.Serve].
func (b Build) Serve(in io.Reader, out io.Writer) error {
	return child.Serve(in, out, func(ctx context.Context, request child.Request) child.Answer {
		answer, err := b.compute(ctx, request)
		if err != nil {
			return child.Answer{Fault: fault.Classify(err)}
		}
		return answer
	})
}

func (b Build) compute(ctx context.Context, request child.Request) (answer child.Answer, err error) {
	defer fault.Contain(&err)
	switch request.Stage {
	case VersionsStage:
		return child.Answer{Artifact: []byte(task.JSON(b.Versions))}, nil
	case ExportStage:
		f := b.Formats.of(request.Inputs[0])
		if f.export == nil {
			return answer, artifact.ErrOtherVersion
		}
		answer.Artifact, err = f.export(request.Inputs[0])
		return answer, err
	}
	for _, s := range b.Stages {
		if s.Name == request.Stage && s.Version == request.Version {
			return s.Compute(ctx, request)
		}
	}
	return answer, fmt.Errorf("the executable has no stage %s in version %q; if it was replaced, restart beleg", request.Stage, request.Version)
}
