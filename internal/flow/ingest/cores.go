package ingest

import (
	"context"
	"slices"

	"beleg/internal/ext/store"
	"beleg/internal/job/build"
)

// IsCore reports whether a stage belongs to the cores: it is pure, and its result is previewed.
func IsCore(stages []*Stage, s *Stage) bool { return s.Compute != nil && precedesPreview(stages, s) }

func precedesPreview(stages []*Stage, s *Stage) bool {
	return !slices.ContainsFunc(stages[:slices.Index(stages, s)+1], func(s *Stage) bool { return s.Name == previewName })
}

// Build is this executable's, as of the program with that version.
func (d *Data) Build(program string) store.Build {
	stages := d.Stages
	b := store.Build{Versions: map[string]string{}, Program: program}
	for _, s := range stages {
		if IsCore(stages, s) {
			b.Versions[s.Name] = s.Version()
		}
	}
	b.ID = build.ID(b.Versions)
	return b
}

// familyCore gives the core that serves a family.
func familyCore(ctx context.Context, tx Tx, family string) (store.Core, error) {
	f, err := tx.Family(ctx, family)
	if err != nil {
		return store.Core{}, err
	}
	return tx.Core(ctx, f.Core)
}
