package pipeline

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
)

// idDigits is how much of a hash names a build or a core.
const idDigits = 12

// isCore reports whether a stage belongs to the cores: it is pure, and its result is previewed.
func isCore(stages []*stage, s *stage) bool { return s.compute != nil && precedesPreview(stages, s) }

func precedesPreview(stages []*stage, s *stage) bool {
	return !slices.ContainsFunc(stages[:slices.Index(stages, s)+1], func(s *stage) bool { return s.name == previewName })
}

func buildOf(stages []*stage, program string) store.Build {
	b := store.Build{Versions: map[string]string{}, Program: program}
	for _, s := range stages {
		if isCore(stages, s) {
			b.Versions[s.name] = s.version()
		}
	}
	b.ID = buildID(b.Versions)
	return b
}

func buildID(versions map[string]string) string {
	return string(blob.Sum(fmt.Append(nil, versions)))[:idDigits] // fmt sorts a map's keys
}

func coreOf(build store.Build, profile string) store.Core {
	return store.Core{ID: string(blob.Sum([]byte(build.ID + "\n" + profile)))[:idDigits], Build: build, Profile: profile}
}

// familyCore gives the core that serves a family.
func familyCore(ctx context.Context, tx store.Tx, family string) (store.Core, error) {
	f, err := tx.Family(ctx, family)
	if err != nil {
		return store.Core{}, err
	}
	return tx.Core(ctx, f.Core)
}

// changedStages names what two cores differ in.
func changedStages(old, next store.Core) []string {
	both := maps.Clone(old.Build.Versions)
	maps.Copy(both, next.Build.Versions)
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if old.Build.Versions[name] != next.Build.Versions[name] {
			changed = append(changed, "the stage "+name)
		}
	}
	if old.Profile != next.Profile {
		changed = append(changed, "the profile of the stage read")
	}
	return changed
}

// introduce records this executable's build, and puts it on trial in each family whose core is older.
func (d *Driver) introduce(ctx context.Context) error {
	own := buildOf(d.data.stages, d.options.Version)
	if err := d.data.db.Update(ctx, func(tx store.Tx) error { return tx.AddBuild(ctx, own) }); err != nil {
		return err
	}
	if d.options.Executable != "" {
		if err := d.data.keepExecutable(ctx, own.ID, d.options.Executable); err != nil {
			return err
		}
	}
	return d.data.steer(ctx, d.options.Guard, actorGuard, func(s steering) error {
		builds, err := s.tx.Builds(ctx)
		if err != nil {
			return err
		}
		own := builds[slices.IndexFunc(builds, func(b store.Build) bool { return b.ID == own.ID })]
		families, err := s.tx.Families(ctx)
		for _, f := range families {
			if err == nil && f.Candidate == "" && own.Number > builds[0].Number {
				err = s.offerBuild(ctx, f, own)
			}
		}
		return err
	})
}

// offerBuild tries a build once in each family, so that neither a rejection nor a rollback is undone by a restart.
func (s steering) offerBuild(ctx context.Context, f store.Family, build store.Build) error {
	serving, err := s.tx.Core(ctx, f.Core)
	if err != nil || serving.Build.Number >= build.Number {
		return err
	}
	next := coreOf(build, serving.Profile)
	if _, err := s.tx.Term(ctx, f.ID, next.ID); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return s.propose(ctx, f, next, false, "a newer beleg was started")
}
