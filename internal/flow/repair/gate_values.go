package repair

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/flow/release"
)

// This file has the steps that look at what a branch does to the documents.

// shadow is what the candidate changes.
type shadow struct {
	changed []changedDocument
	facts   map[string]guard.Document
	// gold and gaps describe what steps 6 and 7 reject.
	gold, gaps                 examples
	goldDocuments, unconfirmed int
}

type changedDocument struct {
	store.Document
	changes []guard.Change
}

// examples counts faults and keeps the first few.
type examples struct {
	count int
	first []string
}

func (e *examples) add(format string, args ...any) {
	const kept = 12
	if e.count++; e.count <= kept {
		e.first = append(e.first, fmt.Sprintf(format, args...))
	}
}

func (e examples) String() string {
	return fmt.Sprintf("%d in all:\n%s", e.count, strings.Join(e.first, "\n"))
}

func (g *gate) runShadow(ctx context.Context) (string, error) {
	box := g.box("/")
	box.Readable, box.Env = []string{g.program}, append(box.Env, "GOMAXPROCS=1")
	command, err := box.Wrap(g.program)
	if err != nil {
		return "", err
	}
	candidate, err := g.driver.Release.Candidate(ctx, command)
	if err != nil {
		return "", reject("no_core", "the branch's executable does not work as a core: %v", err)
	}
	defer candidate.Close()
	g.report.Build, g.shadow = candidate.Build, &shadow{facts: map[string]guard.Document{}}
	g.report.Build.Program = fmt.Sprintf("%s at %.12s", g.report.Branch, g.report.Commit)
	var skipped examples
	err = candidate.Shadow(ctx, func(s release.Shadowed) error {
		switch d := s.Document; {
		case s.Fault != "":
			return reject("fault", "it fails on %.12s (%s): %s", d.SHA256, d.Name, s.Fault)
		case len(s.Drifted) > 0:
			return reject("version", "the stage %s gives other bytes for %s under the same version; raise it", s.Drifted[0], d.Name)
		case s.Skipped != "" && s.Gold.Run != 0:
			return reject("gold_unread", "the gold document %s cannot be read: %s", d.Name, s.Skipped)
		case s.Skipped != "":
			skipped.add("%s: %s", d.Name, s.Skipped)
		default:
			g.shadow.take(s)
		}
		return nil
	})
	for _, d := range g.shadow.changed {
		g.report.Families = append(g.report.Families, d.Family)
	}
	families := slices.Compact(slices.Sorted(slices.Values(append(g.report.Families, g.red.Family))))
	g.report.Families = slices.DeleteFunc(families, func(id string) bool { return id == "" })
	found := fmt.Sprintf("%d documents were read, and %d of them change", len(g.shadow.facts), len(g.shadow.changed))
	if skipped.count > 0 {
		found += "; left out were " + skipped.String()
	}
	return found, err
}

func (sh *shadow) take(s release.Shadowed) {
	d := s.Document
	facts := guard.Document{Faults: s.Faults, Unimportable: s.Unimportable, Preview: guard.Compare(s.Current, s.After)}
	changes := guard.Changes(s.Before, s.After)
	if s.Gold.Run != 0 {
		frozen := guard.Changes(s.Frozen, s.After)
		broken := slices.DeleteFunc(slices.Clone(frozen), func(c guard.Change) bool { return !c.Breaks() })
		facts.Gold = &guard.Gold{Confirmed: s.Gold.ConfirmedBy != "", Broken: len(broken)}
		if sh.goldDocuments++; !facts.Gold.Confirmed {
			sh.unconfirmed++
		}
		// A branch may bring a gold document back to its frozen values.
		if len(changes) > 0 {
			broken = frozen
		}
		for _, c := range broken {
			sh.gold.add("%s", describe(d, c))
		}
	}
	lostCurrent := slices.DeleteFunc(guard.Changes(s.Current, s.After), func(c guard.Change) bool { return c.After != nil })
	gaps := slices.DeleteFunc(slices.Clone(changes), func(c guard.Change) bool { return !isGap(c) })
	if len(gaps) == 0 && len(changes) > 0 {
		gaps = lostCurrent
	}
	for _, c := range gaps {
		sh.gaps.add("%s", describe(d, c))
	}
	sh.facts[d.SHA256] = facts
	if len(changes) > 0 {
		sh.changed = append(sh.changed, changedDocument{d, detached(changes)})
	}
}

// isGap reports whether a value goes, loses its proof, or is taken out of the sum that it failed.
func isGap(c guard.Change) bool {
	return c.Before != nil && (c.After == nil || c.Before.Status != c.After.Status && c.After.Status != budget.Verified && c.Before.Status != budget.Unchecked)
}

// detached copies the figures of changes, so that those of the whole document need not be kept.
func detached(changes []guard.Change) []guard.Change {
	for i := range changes {
		for _, f := range []**guard.Figure{&changes[i].Before, &changes[i].After} {
			if *f != nil {
				*f = new(**f)
			}
		}
	}
	return changes
}

func (g *gate) diff(context.Context) (string, error) {
	var undeclared examples
	counts, total := make([]int, len(g.expected.Changes)), 0
	for _, d := range g.shadow.changed {
		for _, c := range d.changes {
			total++
			if i := slices.IndexFunc(g.expected.Changes, func(x expected) bool { return x.covers(d.Document, c) }); i >= 0 {
				counts[i]++
			} else {
				undeclared.add("%s", describe(d.Document, c))
			}
		}
	}
	if undeclared.count > 0 {
		return "", reject("undeclared", "changes were not declared, %s", undeclared)
	}
	for i, x := range g.expected.Changes {
		if counts[i] == 0 || x.Count > 0 && counts[i] != x.Count {
			return "", reject("unfulfilled", "change %d of the expectation happens to %d values, and not as declared", i+1, counts[i])
		}
	}
	return fmt.Sprintf("%d values change, all as declared", total), nil
}

func (g *gate) goldSet(context.Context) (string, error) {
	sh := g.shadow
	if sh.gold.count > 0 {
		return "", reject("gold", "gold values change (%d of the %d gold documents are unconfirmed), %s", sh.unconfirmed, sh.goldDocuments, sh.gold)
	}
	if sh.goldDocuments == 0 {
		return "the gold set is empty, and so says nothing", nil
	}
	return fmt.Sprintf("%d gold documents are unchanged, %d of them unconfirmed", sh.goldDocuments, sh.unconfirmed), nil
}

func (g *gate) noGaps(context.Context) (string, error) {
	if g.shadow.gaps.count > 0 {
		return "", reject("gap", "values are lost or lose their proof, %s", g.shadow.gaps)
	}
	return "no value is lost, and none loses its proof", nil
}
