package classify

import (
	"testing"

	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
)

func TestOpensWithBudgetSaysWhatSplitWould(t *testing.T) {
	b, err := budgetgen.Generate(budgetgen.Sample())
	if err != nil {
		t.Fatal(err)
	}
	doc, err := pdf.Open(b.PDF, pdf.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	pages, err := doc.Range(t.Context(), 1, 8)
	if err != nil || !OpensWithBudget(pages) {
		t.Fatalf("the sample opens with no budget: %v", err)
	}
	for first := range 3 {
		for end := first + 1; end <= len(pages); end++ {
			if some := pages[first:end]; OpensWithBudget(some) != (Split(some, nil, nil)[0].Kind == Budget) {
				t.Errorf("the pages %d to %d are split into %v", first+1, end, Split(some, nil, nil))
			}
		}
	}
}
