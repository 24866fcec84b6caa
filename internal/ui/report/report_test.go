package report

import (
	"context"
	"image"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/budgettest"
)

// withText has the given text in every place that a document can fill, and many findings.
func withText(text string) Document {
	r := &budget.Reading{
		Pages: 9, Identity: budget.Identity{Body: text}, Parts: []budget.Part{{Body: text}},
		Units:  []budget.Unit{{Code: text, Name: text, Parent: budget.None}},
		Tables: []budget.Table{{Statement: budget.Ergebnis, Columns: []budget.Column{{}}, Rows: []budget.Row{{Label: text, End: 1}}}},
		Forms:  budgettest.Forms(text),
		Cells:  []budget.Cell{{Page: 1, Box: page.Box{X0: 7200, Y0: 7200, X1: 14400, Y1: 8400}}},
	}
	for _, number := range []int{2, 3, 4, 7} {
		r.Unread = append(r.Unread, budget.Unread{Page: number, Kind: budget.Scanned})
	}
	proof := &budget.Proof{Statuses: []budget.Status{budget.Mismatch}, Leaves: []bool{true}}
	for range 30 {
		proof.Findings = append(proof.Findings, budget.Finding{Row: text, Message: text})
	}
	return Document{Checked: budget.Checked{Reading: r, Proof: proof}, File: text}
}

func TestTextFitsAScreenAndStaysText(t *testing.T) {
	var out strings.Builder
	if err := Text(&out, withText("a\x1b[1m\n\u202eb")); err != nil {
		t.Fatal(err)
	}
	got := out.String()
	if strings.ContainsAny(got, "\x1b\u202e") || strings.Count(got, "\n") > 24 ||
		!strings.Contains(got, "4 pages scanned: 2–4, 7") || !strings.Contains(got, "the first 3 of 30") {
		t.Errorf("got %q", got)
	}
}

func TestHTMLEscapesText(t *testing.T) {
	var out strings.Builder
	if err := HTML(t.Context(), &out, withText(`"><u>`), blackPages{}, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); strings.Contains(got, "<u>") || strings.Count(got, "<img ") != 30 {
		t.Errorf("got %s", got)
	}
}

type blackPages struct{}

func (blackPages) Render(context.Context, int, int) (image.Image, error) {
	return image.NewGray(image.Rect(0, 0, 1000, 1400)), nil
}
