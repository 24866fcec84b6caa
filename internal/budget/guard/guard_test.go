package guard

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

// some makes n sound documents, and changes the first k of them.
func some(k, n int, change func(*Document)) []Document {
	documents := make([]Document, n)
	for i := range documents {
		documents[i].SHA256 = fmt.Sprint("d", i)
		if i < k {
			change(&documents[i])
		}
	}
	return documents
}

func one(d Document) []Document { return []Document{d} }

func all(n int, d Document) []Document { return some(n, n, func(to *Document) { *to = d }) }

func stops(d *Document)    { d.Unimportable = "no budget found" }
func gap(d *Document)      { d.Faults.Signatures = []string{"table/ergebnis/steuern/budget/other"} }
func knownGap(d *Document) { gap(d); d.Known = d.Faults }
func flipped(d *Document)  { d.Faults.Patterns = []string{"sign on ergebnis/steuern"} }
func partly(d *Document)   { d.Faults.PartlyRead = "only partly read" }
func headless(d *Document) { d.Faults.NoGesamtplan = []string{"finanz"} }

func TestRulesAtAndBelowTheirThresholds(t *testing.T) {
	// A baseline of one half keeps the binomial test quiet in packages of 20 to 100.
	half, spotless := some(50, 100, stops), some(0, 200, nil)
	loses := func(documents, lost, of int) Package {
		return Package{Documents: all(documents, Document{Preview: Preview{Lost: lost, Unchanged: of - lost}})}
	}
	sections := func(s Sections, baseline int) Package {
		return Package{Documents: one(Document{Sections: &s}), Baseline: all(baseline, Document{Sections: &Sections{100, 100, 100, 10}})}
	}
	spends := func(s, past Spend) Package {
		return Package{Documents: one(Document{Spend: s, Work: []Work{{Jobs: 1}}}), Baseline: all(3, Document{Spend: past})}
	}
	works := func(work ...Work) Package { return Package{Documents: one(Document{Work: work})} }
	again := func(n int) Package {
		return Package{Documents: one(Document{Recomputed: n, Work: []Work{{Jobs: 100}}})}
	}
	// alone is a package of one with a fault, after n documents of which the latest k had it too.
	alone := func(fault func(*Document), k, n int) Package {
		d := Document{SHA256: "new"}
		fault(&d)
		return Package{Documents: one(d), Baseline: some(k, n, fault)}
	}
	core := []string{"read"}
	for i, c := range []struct {
		rule RuleID
		want Color
		p    Package
	}{
		{"W1", NotApplicable, Package{Documents: some(0, 5, nil), Baseline: some(0, 9, nil)}},
		{"W1", Yellow, Package{Documents: some(1, 1, stops), Baseline: some(0, 9, nil)}},
		{"W1", Red, Package{Documents: some(5, 5, stops), Baseline: some(0, 10, nil)}},
		{"W1", Green, Package{Documents: some(29, 49, stops), Baseline: half}},
		{"W1", Yellow, Package{Documents: some(30, 50, stops), Baseline: half}},
		{"W1", Yellow, Package{Documents: some(24, 37, stops), Baseline: half}},
		{"W1", Red, Package{Documents: some(13, 20, stops), Baseline: half}},
		{"W1", Green, Package{Documents: some(2, 50, stops), Baseline: spotless}}, // p = 0.026
		{"W1", Red, Package{Documents: some(3, 50, stops), Baseline: spotless}},   // p = 0.002
		{"W1", Yellow, Package{Documents: some(1, 1, partly)}},
		{"W1", Yellow, Package{Documents: some(1, 50, partly), Baseline: spotless}},
		{"W1", Yellow, Package{Documents: some(50, 50, partly), Baseline: spotless}},
		{"W1", Red, Package{Documents: append(some(3, 49, stops), some(1, 1, partly)...), Baseline: spotless}},

		{"W2", NotApplicable, alone(gap, 1, 1)},
		{"W2", Green, alone(gap, 1, 9)},
		{"W2", Yellow, alone(gap, 2, 9)},
		{"W2", Yellow, alone(gap, 50, 50)},
		{"W2", Green, Package{Documents: one(Document{}), Baseline: some(9, 9, gap)}},
		{"W2", Green, Package{Documents: some(2, 5, gap)}},
		{"W2", Yellow, Package{Documents: some(3, 5, gap)}},
		{"W2", Yellow, Package{Documents: some(4, 4, gap)}},
		{"W2", Red, Package{Documents: some(5, 5, gap)}},
		{"W2", Yellow, Package{Documents: some(14, 47, gap)}},
		{"W2", Red, Package{Documents: some(15, 50, gap)}},
		{"W2", Green, Package{Documents: some(5, 5, knownGap)}},

		{"W3", Green, Package{Documents: some(0, 50, nil)}},
		{"W3", Red, Package{Documents: some(1, 50, func(d *Document) { d.Drifted = core })}},

		{"W4", NotApplicable, Package{Documents: one(Document{Preview: Preview{Added: 9}})}},
		{"W4", Green, loses(1, 0, 1000)},
		{"W4", Yellow, loses(1, 1, 1000)},
		{"W4", Yellow, loses(1, 9, 1000)},
		{"W4", Red, loses(1, 10, 1000)},
		{"W4", Red, loses(2, 1, 1000)},
		{"W4", Red, Package{Documents: one(Document{Preview: Preview{Changed: 9, VerifiedAltered: 9}})}},
		{"W4", Green, Package{Documents: one(Document{Accepted: true, Preview: Preview{Changed: 9, VerifiedAltered: 9}})}},
		{"W4", Red, Package{Documents: one(Document{Accepted: true, Gold: &Gold{Broken: 1}})}},

		{"W5", NotApplicable, Package{Documents: some(3, 5, gap)}},
		{"W5", NotApplicable, Package{Documents: some(1, 1, gap), Changed: core}},
		{"W5", Green, Package{Documents: some(2, 5, gap), Changed: core}},
		{"W5", Green, Package{Documents: some(5, 5, partly), Before: some(0, 5, nil), Baseline: spotless, Changed: core}},
		{"W5", Red, Package{Documents: some(3, 5, gap), Before: some(2, 5, gap), Changed: core}},
		{"W5", Green, Package{Documents: some(3, 5, gap), Before: some(3, 5, gap), Changed: core}},
		{"W5", Red, Package{Documents: some(30, 50, stops), Before: some(25, 50, stops), Baseline: half, Changed: core}},

		{"W6", Green, Package{Documents: some(0, 2, nil)}},
		{"W6", Yellow, alone(headless, 0, 0)},
		{"W6", Yellow, Package{Documents: some(2, 2, headless)}},
		{"W6", Yellow, Package{Documents: some(3, 16, headless)}},
		{"W6", Yellow, Package{Documents: some(3, 3, func(d *Document) { headless(d); d.Binding = "b" })}},
		{"W6", Red, Package{Documents: some(3, 15, headless)}},

		{"W7", NotApplicable, alone(flipped, 0, 0)},
		{"W7", Yellow, alone(flipped, 1, 9)},
		{"W7", Green, Package{Documents: some(1, 50, flipped)}},
		{"W7", Yellow, Package{Documents: some(2, 50, flipped)}},
		{"W7", Red, Package{Documents: some(3, 50, flipped)}},

		{"W8", Yellow, sections(Sections{899, 1000, 100, 10}, 0)},
		{"W8", Green, sections(Sections{900, 1000, 100, 100}, 9)},
		{"W8", NotApplicable, Package{Documents: some(0, 1, nil), Baseline: spotless}},
		{"W8", Green, sections(Sections{900, 1000, 100, 29}, 10)},
		{"W8", Yellow, sections(Sections{899, 1000, 100, 10}, 10)},
		{"W8", Yellow, sections(Sections{1000, 1000, 100, 30}, 10)},

		{"W9", NotApplicable, spends(Spend{Scanned: 100}, Spend{})},
		{"W9", Green, spends(Spend{Scanned: 100, WithFigures: 19}, Spend{})},
		{"W9", Yellow, spends(Spend{Scanned: 100, WithFigures: 20}, Spend{})},
		{"W9", Yellow, spends(Spend{Scanned: 100, WithFigures: 49}, Spend{})},
		{"W9", Red, spends(Spend{Scanned: 100, WithFigures: 50}, Spend{})},
		{"W9", Green, spends(Spend{Tokens: 299}, Spend{Tokens: 100})},
		{"W9", Yellow, spends(Spend{Tokens: 300}, Spend{Tokens: 100})},
		{"W9", Yellow, spends(Spend{Tokens: 999}, Spend{Tokens: 100})},
		{"W9", Red, spends(Spend{Tokens: 1000}, Spend{Tokens: 100})},
		{"W9", Red, spends(Spend{Tokens: 1, Microdollars: 1000}, Spend{Tokens: 1, Microdollars: 100})},
		{"W9", Green, spends(Spend{Tokens: 1, Microdollars: 4_999_999}, Spend{})},
		{"W9", Red, spends(Spend{Tokens: 1, Microdollars: 5_000_000}, Spend{})},

		{"W10", Green, works(Work{"a", "read", 100, 9})},
		{"W10", Yellow, works(Work{"a", "read", 100, 10})},
		{"W10", Yellow, works(Work{"a", "read", 4, 4})},
		{"W10", Yellow, works(Work{"a", "read", 11, 5})},
		{"W10", Red, works(Work{"a", "read", 10, 5})},
		{"W10", Yellow, works(Work{"a", "read", 6, 3}, Work{"b", "read", 5, 2})},
		{"W10", Red, works(Work{"a", "read", 6, 3}, Work{"b", "read", 4, 2})},

		{"W11", NotApplicable, Package{}},
		{"W11", Green, Package{Second: SecondReading{Document: "d", First: "a", Second: "b"}}},
		{"W11", Red, Package{Second: SecondReading{Document: "d", First: "a", Second: "b", Differs: "read"}}},

		{"W13", Green, again(9)},
		{"W13", Yellow, again(10)},
		{"W13", Yellow, again(49)},
		{"W13", Red, again(50)},
		{"W13", Green, spends(Spend{Prompt: 100, Cached: 40}, Spend{Prompt: 100, Cached: 80})},
		{"W13", Yellow, spends(Spend{Prompt: 100, Cached: 39}, Spend{Prompt: 100, Cached: 80})},

		{"W14", NotApplicable, Package{}},
		{"W14", Green, Package{Budget: Budget{79, 100}}},
		{"W14", Yellow, Package{Budget: Budget{80, 100}}},
		{"W14", Yellow, Package{Budget: Budget{99, 100}}},
		{"W14", Red, Package{Budget: Budget{100, 100}}},
	} {
		v := Judge(c.p, Defaults())
		got := v.Rule(c.rule)
		if got.Verdict != c.want || got.Measure == "" || got.Threshold == "" || len(v.Rules) != 14 {
			t.Errorf("case %d: %s is %s, want %s", i, got, got.Verdict, c.want)
		}
		if locks := v.Color == Red; c.want == Red && locks == (c.rule == Quota) {
			t.Errorf("case %d: %s makes the package %s", i, c.rule, v.Color)
		}
	}
}

func TestAWholeReadingMayDropWhatAPartlyReadOneLeftUnverified(t *testing.T) {
	d := Document{Known: Faults{PartlyRead: "only partly read"}, Preview: Preview{Lost: 50, Unchanged: 50, MoreMismatches: 1}}
	if got := lostValues(one(d), Defaults()); got.Verdict != Green || d.Regression() != "" {
		t.Errorf("got %s and %q", got, d.Regression())
	}
	stillPartly, losesVerified := d, d
	stillPartly.Faults, losesVerified.Preview.VerifiedLost = d.Known, 1
	for _, d := range []Document{stillPartly, losesVerified} {
		if got := lostValues(one(d), Defaults()); got.Verdict != Red || d.Regression() == "" {
			t.Errorf("%+v: got %s and %q", d, got, d.Regression())
		}
	}
}

func TestStandstill(t *testing.T) {
	for _, c := range []struct {
		jobs  int
		still time.Duration
		want  Color
	}{{0, 9 * time.Hour, NotApplicable}, {1, time.Hour - time.Second, Green}, {1, time.Hour, Red}} {
		if got := JudgeStandstill(c.jobs, c.still, Defaults()); got.Verdict != c.want {
			t.Errorf("%+v: got %s", c, got.Verdict)
		}
	}
}

func TestEachErrorIsBlamedOnce(t *testing.T) {
	for _, c := range []struct {
		work          []Work
		nodes, stages []string
	}{
		{[]Work{{"a", "read", 9, 9}, {"b", "read", 5, 0}}, []string{"a"}, nil},
		{[]Work{{"a", "read", 9, 9}, {"b", "read", 9, 8}, {"b", "pages", 2, 0}}, nil, []string{"read"}},
		{[]Work{{"a", "read", 9, 6}, {"a", "pages", 50, 0}}, nil, []string{"read"}},
	} {
		if got := infrastructure(one(Document{Work: c.work}), Defaults()); !slices.Equal(got.Nodes, c.nodes) || !slices.Equal(got.Stages, c.stages) {
			t.Errorf("%v: got nodes %v and stages %v", c.work, got.Nodes, got.Stages)
		}
	}
}

func TestJumpNamesTheStage(t *testing.T) {
	got := Judge(Package{Documents: some(3, 5, gap), Before: some(0, 5, nil), Changed: []string{"check"}}, Defaults()).Rule("W5")
	if !strings.Contains(got.Hypothesis, "check") || len(got.Documents) != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestBinomial(t *testing.T) {
	if got := binomialAtMost(2, 10, 0.5); math.Abs(got-56.0/1024) > 1e-12 {
		t.Errorf("got %g", got)
	}
}

func TestThresholdOfZeroIsRefused(t *testing.T) {
	thresholds := Defaults()
	if err := thresholds.Validate(); err != nil {
		t.Fatal(err)
	}
	thresholds.W7Red = 0
	if err := thresholds.Validate(); err == nil || !strings.Contains(err.Error(), "w7_red") {
		t.Errorf("got %v", err)
	}
}
