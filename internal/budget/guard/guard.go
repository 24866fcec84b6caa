// Package guard judges a package of documents against what is normal for their family.
// It is a pure function: all that it looks at is in its arguments. docs/guard.md explains each rule.
package guard

import (
	"cmp"
	"fmt"
	"slices"
)

// Color is the verdict of a rule or a package.
type Color string

// The colors. A rule that does not apply has not been passed.
const (
	NotApplicable Color = "not_applicable"
	Green         Color = "green"
	Yellow        Color = "yellow"
	Red           Color = "red"
)

func worse(a, b Color) Color {
	order := []Color{NotApplicable, Green, Yellow, Red}
	return order[max(0, slices.Index(order, a), slices.Index(order, b))]
}

func grade(yellow, red bool) Color {
	switch {
	case red:
		return Red
	case yellow:
		return Yellow
	}
	return Green
}

// Fired reports whether the color is yellow or red.
func (c Color) Fired() bool { return c == Yellow || c == Red }

// RuleID is "W1" to "W14".
type RuleID string

// The rules that the pipeline treats apart.
const (
	HashDrift     RuleID = "W3"
	SectionsRule  RuleID = "W8"
	DoubleReading RuleID = "W11"
	Standstill    RuleID = "W12"
	Quota         RuleID = "W14"
)

// Rule is what one rule found.
type Rule struct {
	ID      RuleID `json:"id"`
	Name    string `json:"name"`
	Verdict Color  `json:"verdict"`
	// Measure is what was measured, or why the rule does not apply.
	Measure   string `json:"measure"`
	Threshold string `json:"threshold"`
	// Documents has the sha256 of those that count against the package.
	Documents  []string `json:"documents"`
	Hypothesis string   `json:"hypothesis,omitempty"`
	// Nodes are to be quarantined, and Stages locked.
	Nodes  []string `json:"quarantined_nodes,omitempty"`
	Stages []string `json:"locked_stages,omitempty"`
}

func newRule(id RuleID, name, threshold string, args ...any) Rule {
	return Rule{ID: id, Name: name, Threshold: fmt.Sprintf(threshold, args...), Documents: []string{}}
}

func (r Rule) found(c Color, measure string, args ...any) Rule {
	r.Verdict, r.Measure = c, fmt.Sprintf(measure, args...)
	return r
}

// Verdict is the judgement of a package.
type Verdict struct {
	Color Color  `json:"verdict"`
	Rules []Rule `json:"rules"`
}

// Package is all that the guard knows of the documents that it judges together.
type Package struct {
	Documents []Document
	// Baseline has the documents of the family's earlier packages that were let through, the latest first.
	Baseline []Document
	// Before has the same documents as the previous core read them, and Changed names the stages in which
	// that core differs. Before is needed only if [NeedsComparison] says so.
	Before  []Document
	Changed []string
	Second  SecondReading
	Budget  Budget
}

// Judge applies all fourteen rules.
func Judge(p Package, t Thresholds) Verdict {
	return verdictOf([]Rule{
		importRate(p.Documents, p.Baseline, t), sameGap(p.Documents, p.Baseline, t), hashDrift(p.Documents, t), lostValues(p.Documents, t),
		coreJump(p, t), gesamtplan(p.Documents, t), deviationPattern(p.Documents, p.Baseline, t), JudgeSections(p.Documents, p.Baseline, t),
		cost(p.Documents, p.Baseline, t), infrastructure(p.Documents, t), doubleReading(p.Second),
		standstillRule(t).found(NotApplicable, "it runs on a timer, and a package is itself a sign of progress"),
		cacheBreak(p.Documents, p.Baseline, t), JudgeQuota(p.Budget, t),
	})
}

func verdictOf(rules []Rule) Verdict {
	v := Verdict{Green, rules}
	for _, r := range rules {
		if r.ID != Standstill && r.ID != Quota { // They speak of the installation, and lock no family.
			v.Color = worse(v.Color, r.Verdict)
		}
	}
	return v
}

// With replaces one rule by a later measurement.
func (v Verdict) With(rule Rule) Verdict {
	rules := slices.Clone(v.Rules)
	for i := range rules {
		if rules[i].ID == rule.ID {
			rules[i] = rule
		}
	}
	return verdictOf(rules)
}

// Rule finds a rule by its id. It is the zero Rule before the package has been judged.
func (v Verdict) Rule(id RuleID) Rule {
	if i := slices.IndexFunc(v.Rules, func(r Rule) bool { return r.ID == id }); i >= 0 {
		return v.Rules[i]
	}
	return Rule{}
}

// BlamesReader reports whether a rule is red that speaks of what was read, and none that speaks of how the work went.
func (v Verdict) BlamesReader() bool {
	ofReading := []RuleID{"W1", "W2", "W4", "W5", "W6", "W7", Quota}
	return v.Color == Red && !slices.ContainsFunc(v.Rules, func(r Rule) bool { return r.Verdict == Red && !slices.Contains(ofReading, r.ID) })
}

// Reasons has a line for each rule that gave the package its color, unless that is green.
func (v Verdict) Reasons() []string {
	var lines []string
	for _, r := range v.Rules {
		if r.Verdict == v.Color && r.Verdict.Fired() {
			lines = append(lines, r.String())
		}
	}
	return lines
}

func (r Rule) String() string { return fmt.Sprintf("%s %s: %s", r.ID, r.Name, r.Measure) }

// reaches reports whether part is at least so many percent of whole. It does not divide, so that a
// share exactly at a threshold counts.
func reaches[N int | int64](part, whole N, percent float64) bool {
	return whole > 0 && float64(part)*100 >= percent*float64(whole)
}

func percent[N int | int64](part, whole N) float64 {
	return 100 * float64(part) / float64(max(whole, 1))
}

// documentsWhere lists the documents that something is true of.
func documentsWhere(documents []Document, is func(Document) bool) []string {
	picked := []string{}
	for _, d := range documents {
		if is(d) {
			picked = append(picked, d.SHA256)
		}
	}
	return picked
}

// commonest finds the mark that most documents bear.
func commonest(documents []Document, marks func(Document) []string) (mark string, matching []string) {
	byMark := map[string][]string{}
	for _, d := range documents {
		for _, m := range marks(d) {
			byMark[m] = append(byMark[m], d.SHA256)
		}
	}
	matching = []string{}
	for m, list := range byMark {
		if cmp.Or(len(list)-len(matching), cmp.Compare(mark, m)) > 0 {
			mark, matching = m, list
		}
	}
	return mark, matching
}
