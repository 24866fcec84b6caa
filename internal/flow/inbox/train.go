package inbox

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
)

// fewestExamples is what it takes to tell a kind's words from one document's.
const fewestExamples = 2

// Example is a PDF of a kind, with the values of its fields if they are to be learned too.
type Example struct {
	Name   string
	PDF    []byte
	Values map[string]string
}

// Trained says what has been learned of a kind.
type Trained struct {
	Kind     string   `json:"kind"`
	Examples int      `json:"examples"`
	Words    int      `json:"words"`
	Fields   []string `json:"fields"`
	// Missed names the labelled values that the learned rules do not find again.
	Missed []string `json:"missed"`
}

// Train teaches a classifier a kind, in place of what it knew of it. The examples are not kept.
func (op Operator) Train(ctx context.Context, classifier, kind string, examples []Example) (t Trained, _ error) {
	c, known := op.runner.Options.Inbox.ClassifierNamed(classifier)
	if err := config.CheckName("the kind", kind); err != nil {
		return t, Refusal{err}
	} else if !known {
		return t, refuse("the classifier %q is not among inbox.classifiers", classifier)
	} else if len(examples) < fewestExamples {
		return t, refuse("the kind %s needs at least %d PDFs as examples, and has %d", kind, fewestExamples, len(examples))
	}
	var read []form.Example
	for _, e := range examples {
		words, err := op.survey.Read(ctx, e.PDF)
		if err != nil {
			return t, fmt.Errorf("%s: %w", e.Name, err)
		}
		text := form.Lay(words.Pages)
		if len(text) == 0 {
			return t, refuse("%s has no text to learn from; a scan needs Tesseract", e.Name)
		}
		read = append(read, form.Example{Name: e.Name, Text: text, Values: e.Values})
	}
	lesson, missed := classify.Learn(kind, read)
	if len(lesson.Words) < classify.FewestWords {
		return t, refuse("the first pages of the examples of %s have only %d words in common; give examples of one kind", kind, len(lesson.Words))
	}
	learned, err := json.Marshal(lesson)
	if err != nil {
		return t, err
	}
	t = Trained{kind, len(examples), len(lesson.Words), append([]string{}, slices.Sorted(maps.Keys(lesson.Fields))...), append([]string{}, missed...)}
	return t, op.runner.Update(ctx, func(tx store.Tx) error {
		return tx.SetLesson(ctx, store.Lesson{Classifier: c.Name, Kind: kind, Learned: string(learned)})
	})
}

func (r Records) lessons(ctx context.Context, classifier string) (lessons []classify.Lesson, err error) {
	err = r.db.View(ctx, func(tx Tx) error {
		stored, err := tx.Lessons(ctx)
		for _, l := range stored {
			if err == nil && l.Classifier == classifier {
				lessons = append(lessons, classify.Lesson{})
				err = json.Unmarshal([]byte(l.Learned), &lessons[len(lessons)-1])
			}
		}
		return err
	})
	return lessons, err
}
