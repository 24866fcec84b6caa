package classify

import (
	"math"
	"slices"
	"strings"

	"beleg/internal/office/form"
)

// Lesson is what has been learned of a kind from examples.
type Lesson struct {
	Kind string `json:"kind"`
	// Words are those that most first pages have, and Titles those of them that are set largest.
	Words  []string   `json:"words"`
	Titles []string   `json:"titles"`
	Fields form.Model `json:"fields,omitempty"`
}

const (
	// commonShare is the part of the examples that must have a word.
	commonShare = 0.75
	// leastLikeness separates a first page of a kind from a page that only shares some words with it.
	leastLikeness = 0.7
	// FewestWords is how many common words a kind needs to be told from others.
	FewestWords = 3
)

// vocabularyOf gives the words of a text's first page, each with whether it is in its largest type.
func vocabularyOf(text form.Text) map[string]bool {
	cells := slices.DeleteFunc(text.Cells(), func(c *form.Cell) bool { return c.Line.Page != text[0].Page })
	words := map[string]bool{}
	if len(cells) == 0 {
		return words
	}
	bySize := func(a, b *form.Cell) int { return int(a.Size - b.Size) }
	largest, smallest := slices.MaxFunc(cells, bySize).Size, slices.MinFunc(cells, bySize).Size
	for _, c := range cells {
		for word := range strings.FieldsSeq(c.Key) {
			if len(word) > 2 && !form.HasDigits(word) {
				words[word] = words[word] || c.Size == largest && largest > smallest
			}
		}
	}
	return words
}

// Learn finds what the examples of a kind have in common. It names the labelled values that it cannot find again.
func Learn(kind string, examples []form.Example) (lesson Lesson, missed []string) {
	lesson.Kind = kind
	counts, titled := map[string]float64{}, map[string]float64{}
	for _, e := range examples {
		for word, title := range vocabularyOf(e.Text) {
			if counts[word]++; title {
				titled[word]++
			}
		}
	}
	for word, count := range counts {
		if least := commonShare * float64(len(examples)); titled[word] >= least {
			lesson.Words, lesson.Titles = append(lesson.Words, word), append(lesson.Titles, word)
		} else if count >= least {
			lesson.Words = append(lesson.Words, word)
		}
	}
	slices.Sort(lesson.Words)
	slices.Sort(lesson.Titles)
	lesson.Fields, missed = form.Learn(examples)
	return lesson, missed
}

// recognise gives the kind whose words a page has most of. It must have the kind's heading, since one sender's
// delivery note and invoice may share all else.
func recognise(text form.Text, lessons []Lesson) (kind string, likeness float64) {
	if len(lessons) == 0 {
		return "", 0
	}
	words := vocabularyOf(text)
	for _, l := range lessons {
		shared := 0
		for _, word := range l.Words {
			if _, has := words[word]; has {
				shared++
			}
		}
		headed := !slices.ContainsFunc(l.Titles, func(word string) bool {
			large, has := words[word]
			return !has || !large && text[0].Page.Kind == "" // The sizes of a scan's words are estimates.
		})
		if share := float64(shared) / float64(len(l.Words)); headed && share >= leastLikeness && share > likeness {
			kind, likeness = l.Kind, share
		}
	}
	return kind, math.Round(likeness*100) / 100
}
