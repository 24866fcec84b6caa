package guard

import (
	"fmt"
	"math"
	"strings"
)

// This file has the rules on what was read.

const noDocuments = "the package has no documents"

func smallBaseline(r Rule, size int, t Thresholds) Rule {
	return r.found(NotApplicable, "the baseline has %d of the %d documents it needs", size, t.MinBaseline)
}

// importRate is W1. A partly read document makes it yellow and never red, which would hold the whole ones too.
func importRate(documents, baseline []Document, t Thresholds) Rule {
	r := importableRate(documents, baseline, t)
	partly := pick(documents, func(d Document) bool { return d.Faults.PartlyRead != "" })
	if len(partly) == 0 {
		return r
	}
	r.Documents = pick(documents, func(d Document) bool { return d.Faults.PartlyRead != "" || d.Unimportable != "" })
	n, whole := len(documents), len(documents)-len(r.Documents)
	measure := fmt.Sprintf("%d of %d read whole (%.1f %%), %d only partly", whole, n, percent(whole, n), len(partly))
	if r.Verdict.Fired() {
		measure += "; " + r.Measure
	}
	return r.found(worse(r.Verdict, Yellow), "%s", measure)
}

func importableRate(documents, baseline []Document, t Thresholds) Rule {
	r := newRule("W1", "import rate", "yellow from −%g pp or one partly read document; red from −%g pp or p < %g", t.W1YellowPoints, t.W1RedPoints, t.W1RedP)
	if len(baseline) < t.MinBaseline {
		return smallBaseline(r, len(baseline), t)
	}
	if len(documents) == 0 {
		return r.found(NotApplicable, noDocuments)
	}
	fails := func(d Document) bool { return d.Unimportable != "" }
	r.Documents = pick(documents, fails)
	n, good := len(documents), len(documents)-len(r.Documents)
	past, pastGood := len(baseline), len(baseline)-len(pick(baseline, fails))
	fall := pastGood*n - good*past
	// Laplace's estimate. Against a spotless past taken at its word, any single failure would have p = 0.
	p := binomialAtMost(good, n, float64(pastGood+1)/float64(past+2))
	return r.found(grade(reaches(fall, n*past, t.W1YellowPoints), reaches(fall, n*past, t.W1RedPoints) || fall > 0 && p < t.W1RedP),
		"%d of %d importable (%.1f %%) against %.1f %% in the baseline, p = %.3g", good, n, percent(good, n), percent(pastGood, past), p)
}

// binomialAtMost is the chance of k or fewer successes in n trials.
func binomialAtMost(k, n int, p float64) (sum float64) {
	logFactorial := func(i int) float64 {
		value, _ := math.Lgamma(float64(i + 1))
		return value
	}
	for i := range k + 1 {
		sum += math.Exp(logFactorial(n) - logFactorial(i) - logFactorial(n-i) + float64(i)*math.Log(p) + float64(n-i)*math.Log1p(-p))
	}
	return min(sum, 1)
}

// shared measures a rule that counts the documents with the same fault.
func shared(r Rule, documents []Document, marks func(Document) []string, color func(count int) Color) Rule {
	if len(documents) == 0 {
		return r.found(NotApplicable, noDocuments)
	}
	var mark string
	if mark, r.Documents = commonest(documents, marks); mark == "" {
		return r.found(Green, "none is new")
	}
	return r.found(color(len(r.Documents)), "%s in %d of %d documents", mark, len(r.Documents), len(documents))
}

func sameGap(documents []Document, t Thresholds) Rule {
	r := newRule("W2", "same gap", "yellow from %d documents; red from %d and %g %%", t.W2Yellow, t.W2Red, t.W2RedPercent)
	return shared(r, documents, func(d Document) []string { return without(d.Faults.Signatures, d.Known.Signatures) }, func(n int) Color {
		return grade(n >= t.W2Yellow, n >= t.W2Red && reaches(n, len(documents), t.W2RedPercent))
	})
}

func deviationPattern(documents []Document, t Thresholds) Rule {
	r := newRule("W7", "deviation pattern", "yellow from %d documents; red from %d", t.W7Yellow, t.W7Red)
	return shared(r, documents, func(d Document) []string { return without(d.Faults.Patterns, d.Known.Patterns) }, func(n int) Color {
		return grade(n >= t.W7Yellow, n >= t.W7Red)
	})
}

func gesamtplan(documents []Document, t Thresholds) Rule {
	r := newRule("W6", "Gesamtplan", "yellow from %d documents; red from %d and %g %%", t.W6Yellow, t.W6Red, t.W6RedPercent)
	if len(documents) == 0 {
		return r.found(NotApplicable, noDocuments)
	}
	r.Documents = pick(documents, func(d Document) bool { return len(without(d.Faults.NoGesamtplan, d.Known.NoGesamtplan)) > 0 })
	n := len(r.Documents)
	return r.found(grade(n >= t.W6Yellow, n >= t.W6Red && reaches(n, len(documents), t.W6RedPercent)), "unreadable in %d of %d documents", n, len(documents))
}

func lostValues(documents []Document, t Thresholds) Rule {
	r := newRule("W4", "value becomes gap", "yellow from %d document; red from %d, %g %% of the values, or a gold value", t.W4Yellow, t.W4Red, t.W4RedPercent)
	var lost, current, gold, unconfirmed, broken int
	for _, d := range documents {
		lost, current = lost+d.gaps(), current+d.Preview.Current()
		if d.Gold != nil {
			gold, broken = gold+1, broken+d.Gold.Broken
			if !d.Gold.Confirmed {
				unconfirmed++
			}
		}
	}
	if current == 0 && gold == 0 {
		return r.found(NotApplicable, "no document has current values")
	}
	r.Documents = pick(documents, func(d Document) bool { return d.gaps() > 0 || d.Gold != nil && d.Gold.Broken > 0 })
	n := len(r.Documents)
	r = r.found(grade(n >= t.W4Yellow, n >= t.W4Red || reaches(lost, current, t.W4RedPercent) || broken > 0),
		"%d of %d current values (%.2f %%) in %d documents", lost, current, percent(lost, current), n)
	if gold > 0 {
		r.Measure += fmt.Sprintf("; %d gold values broken in %d gold documents, %d of them unconfirmed", broken, gold, unconfirmed)
	}
	return r
}

// jumpy gives the rules that W5 compares between two cores. Partly read documents are left out of it,
// since the older core may have read just as little and not have known it.
func jumpy(documents, baseline []Document, t Thresholds) [2]Rule {
	return [2]Rule{importableRate(documents, baseline, t), sameGap(documents, t)}
}

// NeedsComparison reports whether W5 must see how the previous core reads the package.
func NeedsComparison(p Package, t Thresholds) bool {
	rules := jumpy(p.Documents, p.Baseline, t)
	return len(p.Changed) > 0 && (rules[0].Verdict.Fired() || rules[1].Verdict.Fired())
}

func coreJump(p Package, t Thresholds) Rule {
	r := newRule("W5", "jump after core change", "red if W1 or W2 fires only under the new core")
	switch {
	case len(p.Changed) == 0:
		return r.found(NotApplicable, "the family has had no other core")
	case !NeedsComparison(p, t):
		return r.found(Green, "neither W1 nor W2 fires")
	}
	before := jumpy(p.Before, p.Baseline, t)
	for i, now := range jumpy(p.Documents, p.Baseline, t) {
		if now.Verdict.Fired() && !before[i].Verdict.Fired() {
			r.Documents = now.Documents
			r.Hypothesis = "the cause is the change to " + strings.Join(p.Changed, " or ")
			return r.found(Red, "%s fires only under the new core; %s", now.ID, r.Hypothesis)
		}
	}
	return r.found(Green, "what fires does so under the previous core too")
}

func sumSections(documents []Document) (sum Sections, count int) {
	for _, d := range documents {
		if s := d.Sections; s != nil {
			sum = Sections{sum.InSections + s.InSections, sum.Text + s.Text, sum.Units + s.Units, sum.Undescribed + s.Undescribed}
			count++
		}
	}
	return sum, count
}

// JudgeSections is W8, which can be measured only after the import.
func JudgeSections(documents, baseline []Document, t Thresholds) Rule {
	r := newRule(SectionsRule, "sections", "yellow below a balance of %g, or from +%g pp of units without a description", t.W8YellowBalance, t.W8YellowPoints)
	if len(baseline) < t.MinBaseline {
		return smallBaseline(r, len(baseline), t)
	}
	now, count := sumSections(documents)
	if count == 0 {
		return r.found(NotApplicable, "sections are cut after the import, and there are none yet")
	}
	past, _ := sumSections(baseline)
	fires := func(s Sections) bool {
		return s.Text > 0 && float64(s.InSections)/float64(s.Text) < t.W8YellowBalance ||
			reaches(s.Undescribed*past.Units-past.Undescribed*s.Units, s.Units*past.Units, t.W8YellowPoints)
	}
	r.Documents = pick(documents, func(d Document) bool { return d.Sections != nil && fires(*d.Sections) })
	return r.found(grade(fires(now), false), "balance %.3f; %.1f %% of units without a description against %.1f %% in the baseline",
		percent(now.InSections, now.Text)/100, percent(now.Undescribed, now.Units), percent(past.Undescribed, past.Units))
}
