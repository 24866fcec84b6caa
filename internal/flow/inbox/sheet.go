package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/page"
)

// Sheet is what a person needs to decide on a document.
type Sheet struct {
	Way
	// Sizes are those of its pages, in their order. Editable names the fields that may be corrected.
	Sizes    []PageSize
	Editable []string
	// Before and After are its neighbours in the dropped file, where it may be joined with them.
	Before, After *Document
	Kinds         []string
}

// Rules names the checks that its reason comes from, for a page that says them in another language.
func (s Sheet) Rules() (rules []form.Rule) {
	for rule, applies := range map[form.Rule]bool{"look": s.Doubt != "", "reminder": s.Kind == invoice.Reminder, "repeat": strings.Contains(s.Reason, deliveredAlready)} {
		if applies {
			rules = append(rules, rule)
		}
	}
	for i := 0; s.Record != nil && i < len(s.Record.Findings); i++ {
		if rule := s.Record.Findings[i].Rule; rule != "" {
			rules = append(rules, rule)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// PageSize is that of a page as it is displayed, in points.
type PageSize struct {
	Number        int
	Width, Height float64
}

// Sheet returns [store.ErrNotFound] for an unknown id. A document whose file is lost has no pages.
func (op Operator) Sheet(ctx context.Context, id string) (s Sheet, err error) {
	if s.Way, err = op.Show(ctx, id); err != nil || s.First == 0 || s.State == Purging {
		return s, err
	}
	file := op.sourceFileOf(s.Document)
	words, err := file.storedSurvey(ctx)
	if words == nil && err == nil && s.State == Review { // An earlier version has put it there.
		if words, err = file.survey(ctx); blob.IsLost(err) {
			err = nil
		}
	}
	if err != nil {
		return s, err
	}
	for n := s.First; words != nil && n <= min(s.Last, len(words.Pages)); n++ {
		p := words.Pages[n-1]
		if p.Tilt.Turns%2 == 1 {
			p.Width, p.Height = p.Height, p.Width
		}
		s.Sizes = append(s.Sizes, PageSize{n, float64(p.Width) / float64(page.Point), float64(p.Height) / float64(page.Point)})
	}
	if a, err := op.storedAnalysis(ctx, s.Document); err != nil {
		return s, err
	} else if a != nil {
		s.Editable = a.editable()
	}
	siblings, err := op.siblings(ctx, s.Source)
	if err != nil {
		return s, err
	}
	for _, o := range siblings {
		if o.fileID() == s.fileID() && o.Open() && o.Last+1 == s.First {
			s.Before = &o
		} else if o.fileID() == s.fileID() && o.Open() && o.First == s.Last+1 {
			s.After = &o
		}
	}
	lessons, err := op.lessons(ctx, s.Classifier)
	s.Kinds = append(slices.Clone(classify.Kinds), s.Kind)
	for _, l := range lessons {
		s.Kinds = append(s.Kinds, l.Kind)
	}
	for _, m := range op.settings.Models {
		s.Kinds = append(s.Kinds, m.Kind)
	}
	slices.Sort(s.Kinds)
	s.Kinds = slices.Compact(s.Kinds)
	return s, err
}

// Picture draws a page of a document as PNG. It counts as in the dropped file.
func (op Operator) Picture(ctx context.Context, id string, number int) ([]byte, error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return nil, err
	} else if number < max(d.First, 1) || number > d.Last {
		return nil, fmt.Errorf("page %d of the document is %w", number, store.ErrNotFound)
	}
	content, err := op.sourceFileOf(d).printable(ctx)
	if err != nil {
		return nil, err
	}
	return op.budgets.PictureOf(ctx, content, number)
}

// Original gives the dropped file of a document, and the extension of its format.
func (op Operator) Original(ctx context.Context, id string) (content []byte, extension string, _ error) {
	d, err := op.document(ctx, id)
	if err != nil {
		return nil, "", err
	}
	content, err = op.sourceFileOf(d).bytes(ctx)
	return content, extensionOf(d, content), err
}

// NextInReview gives the id of the document that was dropped after one, or else of the oldest. It is empty if none waits.
func (r Records) NextInReview(ctx context.Context, after string) (string, error) {
	waiting, err := r.List(ctx, Review, math.MaxInt32, 0)
	if err != nil {
		return "", err
	}
	last, err := r.document(ctx, after)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return "", err
	}
	order := func(a, b Document) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.Source, b.Source), a.First-b.First)
	}
	waiting = slices.DeleteFunc(waiting, func(d Document) bool { return d.ID == after })
	slices.SortFunc(waiting, order)
	if len(waiting) == 0 {
		return "", nil
	}
	return waiting[max(0, slices.IndexFunc(waiting, func(d Document) bool { return order(d, last) > 0 }))].ID, nil
}
