package release

import (
	"context"
	"errors"
	"maps"
	"slices"

	"beleg/internal/ext/store"
	"beleg/internal/job/build"
)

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

// Introduce records this executable's build, and puts it on trial in each family whose core is older.
func (d *Driver) Introduce(ctx context.Context) error {
	own := d.data.ingest.Build(d.Options.Version)
	if err := d.data.db.Update(ctx, func(tx Tx) error { return tx.AddBuild(ctx, own) }); err != nil {
		return err
	}
	if d.Options.Executable != "" {
		if err := d.data.ingest.Loader().KeepExecutable(ctx, own.ID, d.Options.Executable); err != nil {
			return err
		}
	}
	return d.data.updateGuarded(ctx, d.Options.Guard, store.ActorGuard, func(s guardTx) error {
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
func (s guardTx) offerBuild(ctx context.Context, f store.Family, own store.Build) error {
	serving, err := s.tx.Core(ctx, f.Core)
	if err != nil || serving.Build.Number >= own.Number {
		return err
	}
	next := build.Core(own, serving.Profile)
	if _, err := s.tx.Term(ctx, f.ID, next.ID); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return s.propose(ctx, f, next, false, "a newer beleg was started")
}
