package store

import (
	"context"
	"slices"
	"time"
)

// PruneJournal drops the entries from before a time, and counts them. Those of the inbox and of subjects with a job stay.
func (t Tx) PruneJournal(ctx context.Context, before Time) (int64, error) {
	return t.affected(ctx, "pruneJournal", int64(before))
}

// PruneRuns drops those runs of a locked document from before a time that no rollback can reach, with their sections, and counts them.
func (t Tx) PruneRuns(ctx context.Context, document string, before Time) (int, error) {
	runs, err := column[int64](ctx, t, "unreachableRuns", document, rfc3339(time.UnixMilli(int64(before))))
	if err != nil {
		return 0, err
	}
	for _, run := range runs {
		if err := t.dropRun(ctx, document, run); err != nil {
			return 0, err
		}
	}
	texts, err := column[int64](ctx, t, "textsWithoutRun", document)
	for i := 0; err == nil && i < len(texts); i++ {
		err = t.dropText(ctx, texts[i])
	}
	return len(runs), err
}

func (t Tx) dropRun(ctx context.Context, document string, run int64) error {
	dependents, err := column[int64](ctx, t, "patchesAgainst", run)
	if err != nil {
		return err
	}
	if len(dependents) > 0 {
		// They get the run's own base. If it has none, one of them takes its place.
		bases, err := column[int64](ctx, t, "baseOfRun", run)
		if err != nil {
			return err
		}
		if len(bases) == 0 {
			bases = append(bases, slices.Max(dependents))
			if err := t.expandPatched(ctx, document, bases[0]); err != nil {
				return err
			}
		}
		base, err := t.anyValues(ctx, bases[0])
		if err == nil {
			err = t.rebase(ctx, run, bases[0], base)
		}
		if err != nil {
			return err
		}
	}
	err = t.dropValues(ctx, run)
	for _, name := range []string{"forgetRun", "dropParts", "dropRun"} {
		if err == nil {
			err = t.exec(ctx, name, run)
		}
	}
	return err
}
