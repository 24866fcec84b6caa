package main

import (
	"fmt"
	"regexp"
	"slices"

	"beleg/internal/paper/page"
)

// tolerance is how far an edge may lie from its twin's. PDFium cuts widths to whole thousandths
// of an em, which adds up along a line.
const tolerance = page.Point

// amount matches every word made of digits, separators and signs, which includes every amount.
var amount = regexp.MustCompile(`^[-+−–\x{AD}(]?\d[\d.,]*[-−–\x{AD})]?$`)

// tally counts how two readings compare.
type tally struct {
	textPages, native     int
	words, amounts, rules count
	differences           []string
}

type count struct{ all, differ int }

func (c count) plus(o count) count { return count{c.all + o.all, c.differ + o.differ} }

// agreement is in percent.
func (c count) agreement() float64 { return 100 - 100*float64(c.differ)/float64(max(c.all, 1)) }

func (t tally) plus(o tally) tally {
	return tally{
		textPages: t.textPages + o.textPages, native: t.native + o.native,
		words: t.words.plus(o.words), amounts: t.amounts.plus(o.amounts), rules: t.rules.plus(o.rules),
	}
}

// add compares a page with PDFium's reading of it. PDFium's own pages would only flatter the
// figures, and count towards the text pages alone.
func (t *tally) add(got, reference page.Page) {
	if len(got.Words)+len(reference.Words) > 0 {
		t.textPages++
		if got.Engine == page.Native && got.Fault == "" {
			t.native++
		}
	}
	if got.Engine == page.PDFium {
		return
	}
	extra, missing := unmatched(got.Words, reference.Words, sameWord)
	t.words = t.words.plus(count{max(len(got.Words), len(reference.Words)), max(len(extra), len(missing))})
	t.amounts = t.amounts.plus(count{max(amounts(got.Words), amounts(reference.Words)), max(amounts(extra), amounts(missing))})
	if len(extra)+len(missing) > 0 {
		t.differences = append(t.differences, fmt.Sprintf("page %d: native %v, PDFium %v",
			max(got.Number, reference.Number), extra[:min(len(extra), 3)], missing[:min(len(missing), 3)]))
	}
	extraRules, missingRules := unmatched(got.Rules, reference.Rules, sameBox)
	t.rules = t.rules.plus(count{max(len(got.Rules), len(reference.Rules)), max(len(extraRules), len(missingRules))})
	if len(extraRules)+len(missingRules) > 0 {
		t.differences = append(t.differences, fmt.Sprintf("page %d: native rules %v, PDFium %v",
			got.Number, extraRules[:min(len(extraRules), 3)], missingRules[:min(len(missingRules), 3)]))
	}
}

func amounts(words []page.Word) (n int) {
	for _, w := range words {
		if amount.MatchString(w.Text) {
			n++
		}
	}
	return n
}

func near(a, b page.Coord) bool { return max(a-b, b-a) <= tolerance }

func sameBox(a, b page.Box) bool {
	return near(a.X0, b.X0) && near(a.Y0, b.Y0) && near(a.X1, b.X1) && near(a.Y1, b.Y1)
}

func sameWord(a, b page.Word) bool {
	return a.Text == b.Text && sameBox(a.Box, b.Box) &&
		a.Bold == b.Bold && a.Direction == b.Direction && a.Invisible == b.Invisible
}

// unmatched pairs off equal elements and returns what is left of each list.
func unmatched[T any](a, b []T, same func(T, T) bool) (onlyA, onlyB []T) {
	onlyB = slices.Clone(b)
	for _, x := range a {
		i := slices.IndexFunc(onlyB, func(y T) bool { return same(x, y) })
		if i < 0 {
			onlyA = append(onlyA, x)
			continue
		}
		// The match is nearly always at the front, so it is cheapest to close the gap from there.
		copy(onlyB[1:], onlyB[:i])
		onlyB = onlyB[1:]
	}
	return onlyA, onlyB
}
