package inbox_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"beleg/internal/flow/inbox"
	"beleg/internal/testkit/invoicetest"
)

func TestAFileThatStaysIncompleteComesBeforeAPerson(t *testing.T) {
	t.Parallel()
	o, content := newOffice(t, ""), invoicetest.PDF(invoicetest.Invoice(0))
	o.Inbox.StalledAfter.Duration = time.Nanosecond
	o.drop("a cut.pdf", content[:len(content)/2])
	o.drop("b no mark.pdf", content[:bytes.LastIndex(content, []byte("%%EOF"))])
	o.drop("c padded.pdf", slices.Concat(invoicetest.PDF(invoicetest.Invoice(1)), make([]byte, 500)))
	documents := want(t, o.run(), "failed", "1 invoice review", "1 invoice final")
	if !strings.Contains(documents[0].Reason, "truncated") || !strings.Contains(documents[1].Reason, "cut off") || len(filesIn(o.Inbox.From)) != 2 {
		t.Errorf("%+v, left: %q", documents, filesIn(o.Inbox.From))
	}
	o.release(documents[1])
	r := o.run()
	if want(t, r); len(r.Left) != 1 || !slices.Equal(filesIn(o.Inbox.From), []string{"a cut.pdf"}) {
		t.Errorf("reported: %v, left: %q", r.Left, filesIn(o.Inbox.From))
	}
}

func TestACompleteFileMustSettleToo(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.Inbox.Settle.Duration = time.Hour
	o.dropText("scan.pdf", invoicetest.Invoice(0))
	o.with(func(in *inbox.Inbox) {
		if err := in.ClaimFirst(t.Context()); err == nil || len(filesIn(o.Inbox.From)) != 1 {
			t.Errorf("it was taken at once: %v", err)
		}
	})
}
