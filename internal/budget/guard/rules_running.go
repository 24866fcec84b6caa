package guard

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// This file has the rules on how the work went.

const microdollarsPerDollar = 1e6

func hashDrift(documents []Document, t Thresholds) Rule {
	r := newRule(HashDrift, "hash drift", "red from %d document", t.W3Red)
	if len(documents) == 0 {
		return r.found(NotApplicable, noDocuments)
	}
	r.Documents = documentsWhere(documents, func(d Document) bool { return len(d.Drifted) > 0 })
	r = r.found(grade(false, len(r.Documents) >= t.W3Red), "the same key gave other bytes in %d documents", len(r.Documents))
	if stage, _ := commonest(documents, func(d Document) []string { return d.Drifted }); stage != "" {
		r.Measure += ", at the stage " + stage
	}
	return r
}

func sumSpend(documents []Document) (sum Spend) {
	for _, d := range documents {
		s := d.Spend
		sum = Spend{
			sum.Scanned + s.Scanned, sum.WithFigures + s.WithFigures, sum.Tokens + s.Tokens,
			sum.Prompt + s.Prompt, sum.Cached + s.Cached, sum.Microdollars + s.Microdollars,
		}
	}
	return sum
}

func cost(documents, baseline []Document, t Thresholds) Rule {
	r := newRule("W9", "triage and cost", "yellow from %g %% or %g× the baseline; red from %g %%, %g× or $%g",
		t.W9YellowPercent, t.W9YellowFactor, t.W9RedPercent, t.W9RedFactor, t.W9RedDollars)
	now, past := sumSpend(documents), sumSpend(baseline)
	if now.Tokens == 0 && now.WithFigures == 0 {
		return r.found(NotApplicable, "no model was asked")
	}
	r.Documents = documentsWhere(documents, func(d Document) bool { return d.Spend.Tokens > 0 })
	// Packages differ in size, so they are compared by the document.
	n, pastN := int64(len(documents)), int64(len(baseline))
	times := func(factor float64) bool {
		return reaches(now.Tokens*pastN, past.Tokens*n, 100*factor) || reaches(now.Microdollars*pastN, past.Microdollars*n, 100*factor)
	}
	dollars := float64(now.Microdollars) / microdollarsPerDollar
	r = r.found(grade(
		reaches(now.WithFigures, now.Scanned, t.W9YellowPercent) || times(t.W9YellowFactor),
		reaches(now.WithFigures, now.Scanned, t.W9RedPercent) || times(t.W9RedFactor) || dollars >= t.W9RedDollars,
	), "%d of %d scanned pages carry figures; %d tokens; $%.2f", now.WithFigures, now.Scanned, now.Tokens, dollars)
	if past.Tokens > 0 {
		r.Measure += fmt.Sprintf("; %.1f× the baseline's tokens", percent(now.Tokens*pastN, past.Tokens*n)/100)
	}
	return r
}

func allWork(documents []Document) (work []Work, total Work) {
	for _, d := range documents {
		for _, w := range d.Work {
			work, total.Jobs, total.Errors = append(work, w), total.Jobs+w.Jobs, total.Errors+w.Errors
		}
	}
	return work, total
}

func byNode(w Work) string  { return w.Node }
func byStage(w Work) string { return w.Stage }

// failing lists the nodes or stages with so many errors that make up the red share of their jobs.
func failing(work []Work, by func(Work) string, errors int, t Thresholds) []string {
	sums := map[string]Work{}
	for _, w := range work {
		sums[by(w)] = Work{Jobs: sums[by(w)].Jobs + w.Jobs, Errors: sums[by(w)].Errors + w.Errors}
	}
	maps.DeleteFunc(sums, func(_ string, w Work) bool { return w.Errors < errors || !reaches(w.Errors, w.Jobs, t.W10RedPercent) })
	return slices.Sorted(maps.Keys(sums))
}

func except(work []Work, by func(Work) string, names []string) []Work {
	return slices.DeleteFunc(slices.Clone(work), func(w Work) bool { return slices.Contains(names, by(w)) })
}

// infrastructure blames each error once: a stage that fails on several nodes quarantines none of them,
// and a broken node locks no stage.
func infrastructure(documents []Document, t Thresholds) Rule {
	r := newRule("W10", "infrastructure", "yellow from %g %% of the jobs; red from %d errors and %g %% of a node's or a stage's jobs",
		t.W10YellowPercent, t.W10RedErrors, t.W10RedPercent)
	work, total := allWork(documents)
	if total.Jobs == 0 {
		return r.found(NotApplicable, "no job ran")
	}
	for _, stage := range failing(work, byStage, t.W10RedErrors, t) {
		own := slices.DeleteFunc(slices.Clone(work), func(w Work) bool { return w.Stage != stage })
		if len(failing(own, byNode, 1, t)) > 1 {
			r.Stages = append(r.Stages, stage)
		}
	}
	work = except(work, byStage, r.Stages)
	r.Nodes = failing(work, byNode, t.W10RedErrors, t)
	r.Stages = append(r.Stages, failing(except(work, byNode, r.Nodes), byStage, t.W10RedErrors, t)...)
	r.Documents = documentsWhere(documents, func(d Document) bool {
		return slices.ContainsFunc(d.Work, func(w Work) bool { return w.Errors > 0 })
	})
	r = r.found(grade(reaches(total.Errors, total.Jobs, t.W10YellowPercent), len(r.Nodes)+len(r.Stages) > 0), "%d errors in %d jobs", total.Errors, total.Jobs)
	if len(r.Nodes) > 0 {
		r.Measure += "; failing nodes: " + strings.Join(r.Nodes, ", ")
	}
	if len(r.Stages) > 0 {
		r.Measure += "; failing stages: " + strings.Join(r.Stages, ", ")
	}
	return r
}

// SecondReading is one document read again on another node.
type SecondReading struct {
	Document string `json:"document,omitempty"`
	First    string `json:"first,omitempty"`
	Second   string `json:"second,omitempty"`
	// Differs is the first stage that gave other bytes.
	Differs string `json:"differs,omitempty"`
	// Skipped says why there was none.
	Skipped string `json:"skipped,omitempty"`
}

func doubleReading(s SecondReading) Rule {
	r := newRule(DoubleReading, "double reading", "red if the two readings differ")
	switch {
	case s.Skipped != "":
		return r.found(NotApplicable, "%s", s.Skipped)
	case s.Document == "":
		return r.found(NotApplicable, "there is no other node")
	case s.Differs == "":
		return r.found(Green, "%s and %s agree", s.First, s.Second)
	}
	r.Documents, r.Nodes = []string{s.Document}, slices.Compact([]string{s.First, s.Second})
	return r.found(Red, "%s and %s differ at the stage %s", s.First, s.Second, s.Differs)
}

func standstillRule(t Thresholds) Rule {
	return newRule(Standstill, "standstill", "red after %g minutes with open jobs and no package", t.W12Minutes)
}

// JudgeStandstill is W12. Still is how long jobs have been open with no package judged.
func JudgeStandstill(openJobs int, still time.Duration, t Thresholds) Rule {
	if openJobs == 0 {
		return standstillRule(t).found(NotApplicable, "no job is open")
	}
	return standstillRule(t).found(grade(false, still.Minutes() >= t.W12Minutes), "%d open jobs, and no package for %d minutes", openJobs, int(still.Minutes()))
}

func cacheBreak(documents, baseline []Document, t Thresholds) Rule {
	r := newRule("W13", "cache break", "yellow from %g %% of the jobs, or a prompt-cache share below %g× its baseline; red from %g %%",
		t.W13YellowPercent, t.W13CacheFactor, t.W13RedPercent)
	_, total := allWork(documents)
	done, again := total.Jobs-total.Errors, 0
	if done == 0 {
		return r.found(NotApplicable, "no job ran")
	}
	for _, d := range documents {
		again += d.Recomputed
	}
	r.Documents = documentsWhere(documents, func(d Document) bool { return d.Recomputed > 0 })
	now, past := sumSpend(documents), sumSpend(baseline)
	fell := now.Prompt > 0 && past.Cached > 0 && float64(now.Cached)*float64(past.Prompt) < t.W13CacheFactor*float64(past.Cached)*float64(now.Prompt)
	r = r.found(grade(fell || reaches(again, done, t.W13YellowPercent), reaches(again, done, t.W13RedPercent)), "%d of %d jobs computed a stored key again", again, done)
	if now.Prompt > 0 && past.Prompt > 0 {
		r.Measure += fmt.Sprintf("; prompt-cache share %.1f %% against %.1f %%", percent(now.Cached, now.Prompt), percent(past.Cached, past.Prompt))
	}
	return r
}

// Budget is the day's allowance for models in millionths of a dollar. Limit is zero while models are off.
type Budget struct{ Spent, Limit int64 }

// JudgeQuota is W14.
func JudgeQuota(b Budget, t Thresholds) Rule {
	r := newRule(Quota, "quota", "yellow from %g %% of the day's model budget; red from %g %%", t.W14YellowPercent, t.W14RedPercent)
	if b.Limit <= 0 {
		return r.found(NotApplicable, "models are off")
	}
	return r.found(grade(reaches(b.Spent, b.Limit, t.W14YellowPercent), reaches(b.Spent, b.Limit, t.W14RedPercent)),
		"$%.2f of $%.2f spent today", float64(b.Spent)/microdollarsPerDollar, float64(b.Limit)/microdollarsPerDollar)
}
