package inbox_test

import (
	"strings"
	"testing"

	"beleg/internal/testkit/budgettest"
)

func TestAPartlyReadBudgetWaitsForAPerson(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		books := o.receiver("books", true)
		o.OCR.Enabled = false
		o.drop("plan.pdf", budgettest.Plan{LostPage: true}.PDF())
		waiting := want(t, o.run(), "1-10 budget importing")[0]
		if !strings.Contains(waiting.Reason, "only partly read") || !strings.Contains(waiting.Reason, "case 1") || len(books.accepted) != 0 {
			t.Fatalf("it waits because %q, after %d deliveries", waiting.Reason, len(books.accepted))
		}
		must(0, o.data.Ingest.Dismiss(t.Context(), []int64{1}))
		o.run()
		if len(books.accepted) != 1 || !strings.Contains(books.accepted[0].Findings[0].Message, "only partly read") {
			t.Errorf("the target got %+v", books.accepted)
		}
	})
}
