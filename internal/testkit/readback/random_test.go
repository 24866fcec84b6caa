package readback

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/testenv"
)

var (
	firstSeed = flag.Uint64("first-seed", 1, "the first seed of the random layouts")
	seeds     = flag.Uint64("seeds", map[bool]uint64{false: 40, true: 200}[testenv.Slow()], "how many random layouts to try")
)

// rareSeeds draw combinations that the first 200 lack, and in which a wrong value is easily verified.
var rareSeeds = []uint64{
	881, 954, 1578, 1959, 5100, 5116, 5276, 5922, 10108, 10624, 10677, 20143, 20648, 20931, 30626, 40337, 40448, 50034, 50149, 50316, 50319,
	50547, 60178, 60709, 60856, 60982, 70409, 70685, 70735, 70752, 70767, 70978, 71598, 71622, 72293, 72389, 80182, 80387, 80576, 81008, 84344, 84438, 84653,
	90177, 91032, 91451, 91712, 92776, 100158, 100474, 101724, 104891, 107336, 207116, 309011, 405732, 508089,
}

func forEachSeed(t *testing.T, test func(t *testing.T, seed uint64)) {
	var all []uint64
	for i := range *seeds {
		all = append(all, *firstSeed+i)
	}
	if *firstSeed == 1 && testenv.Slow() {
		all = append(all, rareSeeds...)
	}
	for _, seed := range all {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			test(t, seed)
		})
	}
}

func TestEveryLayoutIsReadBack(t *testing.T) {
	forEachSeed(t, func(t *testing.T, seed uint64) { readsBack(t, generate(t, budgetgen.Random(seed))) })
}

// wideShare, as a divisor of -seeds, is how many of the seeds with all habits are tried by default.
const wideShare = 2

// These seeds combine rare habits, so they are held to what is promised of a print never seen before.
func TestEveryWideLayoutIsReadOrSaysItIsNot(t *testing.T) {

	for i := range *seeds / wideShare {
		seed := budgetgen.FirstWideSeed + *firstSeed + i
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			printed := generate(t, budgetgen.Random(seed))
			got := readPDF(t, printed.PDF, read.Options{})
			f := wrongVerified(printed, got)
			if s := scoreOf(printed, got); !s.isWhole() && !got.Reading.PartlyRead() {
				f.add("silent", "%+v", s)
			} else if s.read == s.amounts && s.verified == s.covered && got.Reading.PartlyRead() {
				f.add("needlessly partly read", "%+v", got.Reading.FailedForms()[0].Reason)
			}
			f.report(t, printed)
		})
	}
}

// This is the test to run on thousands of fresh seeds: it allows a value to be unread or unverified, and never wrong.
// One in a thousand may have the wrong line, account, measure or statement, as in the corpus.
func TestNoWrongValueIsVerified(t *testing.T) {
	var mutex sync.Mutex
	var amounts, misplaced, withMisplaced, whole, partly int
	t.Cleanup(func() {
		t.Logf("of %d layouts %d are 97 %% read and 95 %% verified, %d others are partly read; %d of %d amounts are misplaced, in %d layouts", *seeds, whole, partly, misplaced, amounts, withMisplaced)
		if misplaced*1000 > amounts {
			t.Error("too many verified values are misplaced")
		}
	})
	first := *firstSeed
	if first == 1 {
		first += 2 * budgetgen.FirstWideSeed // other tests take those below
	}
	for i := range *seeds {
		seed := first + i
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			printed := generate(t, budgetgen.Random(seed))
			got := readPDF(t, printed.PDF, read.Options{})
			f, s := wrongVerified(printed, got), scoreOf(printed, got)
			f.report(t, printed)
			mutex.Lock()
			defer mutex.Unlock()
			amounts, misplaced, withMisplaced = amounts+s.amounts, misplaced+s.misplaced, withMisplaced+min(s.misplaced, 1)
			if s.isWhole() {
				whole++
			} else if got.Reading.PartlyRead() {
				partly++
			}
		})
	}
}

// rareWideSeeds have each had a wrong value verified, every one for another reason.
var rareWideSeeds = []uint64{
	1000014, 1000023, 1000029, 1000033, 1000068, 1000083, 1000094, 1000105, 1000174, 1000253, 1000302, 1000329, 1000626, 1000647, 1000779, 1000959,
	1001079, 1001152, 1001167, 1001342, 1001422, 1001486, 1001797, 1001942, 1002030, 1002080, 1003385, 1003752, 1003922, 2000755, 2000818, 2000985,
	2001168, 2001690, 2002061, 2002168, 2002478, 2002571, 2002699, 2003018, 2004095, 2006106, 2006477, 2006800, 2007185, 2007243, 2007991, 2008128,
	2008320, 2008394, 2008678, 2009133, 2009694, 2011040, 2011231, 2011501, 2013233, 2013314, 2014707, 2014908, 2017036, 2017319, 2018572, 2019770,
	3002311, 3002425, 3002734, 3003140, 3003464, 3005375, 3006239, 3008397, 3009006, 3009166, 4002049, 4002053, 4004630,
	804279, 806696, 807036, 808544,
}

func TestRareWideLayoutsVerifyNothingWrong(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	for _, seed := range rareWideSeeds {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			printed := generate(t, budgetgen.Random(seed))
			f := wrongVerified(printed, readPDF(t, printed.PDF, read.Options{}))
			f.report(t, printed)
		})
	}
}

// corruptions are the ways in which a cell is misprinted, given its amount and the value of its last digit.
// Each is larger than rounding can explain in the longest sum of a generated budget.
var corruptions = []func(amount, step int64) int64{
	func(_, step int64) int64 { return 20 * step },
	func(_, step int64) int64 { return -1000 * step },
	func(amount, _ int64) int64 { return -2 * amount }, // a lost or added minus
	func(amount, _ int64) int64 { return 9 * amount },  // a digit too many
	func(amount, _ int64) int64 { return -amount },     // a zero in its place
}

func TestACorruptedCellIsNeverVerified(t *testing.T) {
	forEachSeed(t, func(t *testing.T, seed uint64) {
		spec := budgetgen.Random(seed)
		truth := generate(t, spec).Truth
		random := rand.New(rand.NewPCG(seed, 0))
		row := random.IntN(len(truth))
		delta := corruptions[random.IntN(len(corruptions))](truth[row].Amount, truth[row].Step)
		if max(delta, -delta) < 20*truth[row].Step {
			delta = 20 * truth[row].Step
		}
		printed, err := budgetgen.Misprint(spec, row, delta)
		if err != nil {
			t.Fatal(err)
		}
		got := readPDF(t, printed.PDF, read.Options{})
		pairs, extra := match(printed, got)
		var f faults
		for i, want := range printed.Truth {
			if want.Planted && pairs[i] < 0 {
				f.add("not read as printed", "%v", placeOfTruth(want))
			} else if want.Planted && got.Value(pairs[i]).Status == budget.Verified {
				f.add("verified", "%v %q, changed by %s", placeOfTruth(want), want.Label, amount.Cents(delta))
			}
		}
		for _, cell := range extra {
			if v := got.Value(cell); v.Status == budget.Verified {
				f.add("false", "%v", placeOfValue(v))
			}
		}
		f.report(t, printed)
	})
}
