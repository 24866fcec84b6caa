package guard

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// This file has the rules on what was read.

const noDocuments = "the package has no documents"

func smallBaseline(r Rule, size int, t Thresholds) Rule {
	return r.found(NotApplicable, "the baseline has %d of the %d documents it needs", size, t.MinBaseline)
}

// importRate is W1. A partly read document makes it yellow and never red, which would hold the whole ones too.
// So does one that yields nothing, where there is no baseline to measure that against.
func importRate(documents, baseline []Document, t Thresholds) Rule {
	r := importableRate(documents, baseline, t)
	partly := documentsWhere(documents, func(d Document) bool { return d.Faults.PartlyRead != "" })
	short := documentsWhere(documents, func(d Document) bool { return d.Faults.PartlyRead != "" || d.Unimportable != "" })
	if len(partly) == 0 && (len(short) == 0 || r.Verdict != NotApplicable) {
		return r
	}
	r.Documents = short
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
	r.Documents = documentsWhere(documents, fails)
	n, good := len(documents), len(documents)-len(r.Documents)
	past, pastGood := len(baseline), len(baseline)-len(documentsWhere(baseline, fails))
	fall := pastGood*n - good*past
	// Laplace's estimate. With the plain rate of a baseline without failures, any single failure would have p = 0.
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

// sharedFault measures a rule that counts the documents with the same new fault. A small package is filled up with the family's
// latest documents, so that the fault also shows where files come one at a time. They have been let through, and so make it only yellow.
func sharedFault(r Rule, documents, baseline []Document, t Thresholds, marks func(Faults) []string, yellow int, red func(count int) bool) Rule {
	if len(documents) == 0 {
		return r.found(NotApplicable, noDocuments)
	}
	fresh := func(d Document) []string { return without(marks(d.Faults), marks(d.Known)) }
	var mark string
	if mark, r.Documents = commonest(documents, fresh); mark == "" {
		return r.found(Green, "none is new")
	}
	if count := len(r.Documents); count >= yellow || red(count) {
		return r.found(grade(true, red(count)), "%s in %d of %d documents", mark, count, len(documents))
	}
	pool := slices.Clone(documents)
	for _, d := range baseline {
		if len(pool) < t.MinBaseline && !slices.ContainsFunc(pool, func(o Document) bool { return o.SHA256 == d.SHA256 }) {
			d.Known = Faults{}
			pool = append(pool, d)
		}
	}
	mark, matching := commonest(pool, func(d Document) []string {
		return slices.DeleteFunc(fresh(d), func(m string) bool {
			return !slices.ContainsFunc(documents, func(own Document) bool { return slices.Contains(fresh(own), m) })
		})
	})
	r.Documents = documentsWhere(documents, func(d Document) bool { return slices.Contains(fresh(d), mark) })
	measure := fmt.Sprintf("%s in %d of %d documents", mark, len(matching), len(pool))
	if len(pool) > len(documents) {
		measure += ", counting the family's latest"
	}
	if len(pool) < yellow {
		return r.found(NotApplicable, "%s, which are too few to tell", measure)
	}
	return r.found(grade(len(matching) >= yellow, false), "%s", measure)
}

func sameGap(documents, baseline []Document, t Thresholds) Rule {
	r := newRule("W2", "same gap", "yellow from %d documents; red from %d and %g %%", t.W2Yellow, t.W2Red, t.W2RedPercent)
	return sharedFault(r, documents, baseline, t, func(f Faults) []string { return f.Signatures }, t.W2Yellow, func(n int) bool {
		return n >= t.W2Red && reaches(n, len(documents), t.W2RedPercent)
	})
}

func deviationPattern(documents, baseline []Document, t Thresholds) Rule {
	r := newRule("W7", "deviation pattern", "yellow from %d documents; red from %d", t.W7Yellow, t.W7Red)
	return sharedFault(r, documents, baseline, t, func(f Faults) []string { return f.Patterns }, t.W7Yellow, func(n int) bool { return n >= t.W7Red })
}

func gesamtplan(documents []Document, t Thresholds) Rule {
	r := newRule("W6", "Gesamtplan", "yellow from %d documents; red from %d and %g %%", t.W6Yellow, t.W6Red, t.W6RedPercent)
	if len(documents) == 0 {
		return r.found(NotApplicable, noDocuments)
	}
	r.Documents = documentsWhere(documents, func(d Document) bool { return len(without(d.Faults.NoGesamtplan, d.Known.NoGesamtplan)) > 0 })
	// Volumes that were read as one lack one Gesamtplan.
	n, budgets := len(r.Documents), map[string]bool{}
	for _, d := range documents {
		if slices.Contains(r.Documents, d.SHA256) {
			budgets[cmp.Or(d.Binding, d.SHA256)] = true
		}
	}
	return r.found(grade(len(budgets) >= t.W6Yellow, len(budgets) >= t.W6Red && reaches(n, len(documents), t.W6RedPercent)), "unreadable in %d of %d documents", n, len(documents))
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
	r.Documents = documentsWhere(documents, func(d Document) bool { return d.gaps() > 0 || d.Gold != nil && d.Gold.Broken > 0 })
	n := len(r.Documents)
	r = r.found(grade(n >= t.W4Yellow, n >= t.W4Red || reaches(lost, current, t.W4RedPercent) || broken > 0),
		"%d of %d current values (%.2f %%) in %d documents", lost, current, percent(lost, current), n)
	if gold > 0 {
		r.Measure += fmt.Sprintf("; %d gold values broken in %d gold documents, %d of them unconfirmed", broken, gold, unconfirmed)
	}
	return r
}

// rulesToCompare gives the rules that W5 compares between two cores. Partly read documents are left out of it,
// since the older core may have read just as little and not have known it.
func rulesToCompare(documents, baseline []Document, t Thresholds) [2]Rule {
	return [2]Rule{importableRate(documents, baseline, t), sameGap(documents, nil, t)}
}

// NeedsComparison reports whether W5 must see how the previous core reads the package.
func NeedsComparison(p Package, t Thresholds) bool {
	rules := rulesToCompare(p.Documents, p.Baseline, t)
	return len(p.Changed) > 0 && (rules[0].Verdict.Fired() || rules[1].Verdict.Fired())
}

func coreJump(p Package, t Thresholds) Rule {
	r := newRule("W5", "jump after core change", "red if W1 or W2 fires only under the new core")
	switch {
	case len(p.Changed) == 0:
		return r.found(NotApplicable, "the family has had no other core")
	case !NeedsComparison(p, t) && len(p.Baseline) < t.MinBaseline && len(p.Documents) < t.W2Yellow:
		return r.found(NotApplicable, "there are too few documents for W1's rates and for W2")
	case !NeedsComparison(p, t):
		return r.found(Green, "neither W1 nor W2 fires")
	}
	before := rulesToCompare(p.Before, p.Baseline, t)
	for i, now := range rulesToCompare(p.Documents, p.Baseline, t) {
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
	now, count := sumSections(documents)
	if count == 0 {
		return r.found(NotApplicable, "sections are cut after the import, and there are none yet")
	}
	// The balance needs no baseline.
	var past Sections
	if len(baseline) >= t.MinBaseline {
		past, _ = sumSections(baseline)
	}
	fires := func(s Sections) bool {
		return s.Text > 0 && float64(s.InSections)/float64(s.Text) < t.W8YellowBalance ||
			reaches(s.Undescribed*past.Units-past.Undescribed*s.Units, s.Units*past.Units, t.W8YellowPoints)
	}
	r.Documents = documentsWhere(documents, func(d Document) bool { return d.Sections != nil && fires(*d.Sections) })
	r = r.found(grade(fires(now), false), "balance %.3f", percent(now.InSections, now.Text)/100)
	if past.Units > 0 {
		r.Measure += fmt.Sprintf("; %.1f %% of units without a description against %.1f %% in the baseline", percent(now.Undescribed, now.Units), percent(past.Undescribed, past.Units))
	}
	return r
}
