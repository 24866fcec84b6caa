package pipeline

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/budgetgen"
	"beleg/internal/export"
	"beleg/internal/pdf"
	"beleg/internal/register"
	"beleg/internal/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func quiet(int, int) {}

func TestStagesAgreeWithTheShortCut(t *testing.T) {
	spec := budgetgen.Plain()
	spec.Products = 60
	b := must(budgetgen.Generate(spec))
	if b.Pages <= pdf.RangeSize {
		t.Fatalf("%d pages are a single range", b.Pages)
	}
	checked := must(Examine(t.Context(), must(pdf.Open(b.PDF, pdf.Options{})), read.Options{}, quiet))
	data := must(Create(t.Context(), t.TempDir()))
	defer data.Close()
	outcome := must(data.Run(t.Context(), Request{Content: b.PDF}, quiet))
	if want := Digest(checked.Reading); outcome.Run.Reading != string(want) {
		t.Errorf("the stages gave the reading %s, and the short cut %s", outcome.Run.Reading, want)
	}
	cell := 0
	err := data.Export(t.Context(), "", store.Filter{}, func(row *export.Row) error {
		if want := checked.Value(cell); row.Value != want {
			t.Fatalf("stored %+v, read %+v", row.Value, want)
		}
		cell++
		return nil
	})
	if err != nil || cell != len(checked.Reading.Cells) {
		t.Errorf("exported %d of %d values: %v", cell, len(checked.Reading.Cells), err)
	}
}

func TestSimultaneousRunsImportOnce(t *testing.T) {
	folder, content := t.TempDir()+"/a ?#%b", must(budgetgen.Generate(budgetgen.Plain())).PDF
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			data, err := Create(t.Context(), folder)
			if err != nil {
				t.Error(err)
				return
			}
			defer data.Close()
			if outcome, err := data.Run(t.Context(), Request{Content: content}, quiet); err != nil || outcome.Run.ID != 1 {
				t.Errorf("run %d: %v", outcome.Run.ID, err)
			}
		})
	}
	runs.Wait()
}

func TestMunicipalitySettlesTheAmbiguousPart(t *testing.T) {
	list := "ars,name\n059980004004,Altdorf\n059980008008,Neudorf\n059990008008,Neudorf\n"
	o := owners{index: register.New(must(register.Parse([]byte(list), register.Options{}))), identity: &budget.Identity{Body: "Altdorf"}}
	parts := []budget.Part{{Body: "Altdorf"}, {Body: "Neudorf"}}
	_, err := o.resolve(parts, "")
	if _, ok := errors.AsType[*StopError](err); !ok {
		t.Errorf("got %v, want a STOP", err)
	}
	if bodies := must(o.resolve(parts, "05999008")); bodies[0].AGS != "05998004" || bodies[1].AGS != "05999008" {
		t.Errorf("got %v", bodies)
	}
}

func TestNoBudgetMentionsScans(t *testing.T) {
	err := RequirePlan(&budget.Reading{Pages: 2, Unread: []budget.Unread{{Page: 1, Kind: budget.Scanned}}})
	if err == nil || !strings.Contains(err.Error(), "scanned pages: 1 of 2") {
		t.Errorf("got %v", err)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	_, err := Read(func(func(PagesArtifact, error) bool) { panic("broken") }, read.Options{})
	if !errors.Is(err, ErrInternal) || !strings.Contains(err.Error(), "pipeline_test.go:") {
		t.Errorf("got %v", err)
	}
}
