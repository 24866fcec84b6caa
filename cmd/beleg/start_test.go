package main

import (
	"regexp"
	"strconv"
	"testing"
)

// Allocations stand in for time, which a busy machine stretches. This many take about a millisecond.
func TestNoPackageDoesMuchBeforeMain(t *testing.T) {
	const mostAllocations = 4000
	trace := must(newMachine(t, "", "GODEBUG=inittrace=1").command("--version").CombinedOutput())
	inits := regexp.MustCompile(`init (beleg/\S+) .* (\d+) allocs`).FindAllSubmatch(trace, -1)
	if len(inits) == 0 {
		t.Fatalf("no trace in %s", trace)
	}
	for _, found := range inits {
		if must(strconv.Atoi(string(found[2]))) > mostAllocations {
			t.Errorf("%s allocates %s times at every start; do that on first use", found[1], found[2])
		}
	}
}
