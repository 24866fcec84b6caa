package driver_test

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/survey"
	"beleg/internal/job/storage"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pdftest"
)

// withAttached gives some pages of a PDF, with files attached as part1.pdf and so on.
func withAttached(t *testing.T, file []byte, first, last int, parts ...[]byte) []byte {
	var attachments []pdf.Attachment
	for i, part := range parts {
		attachments = append(attachments, pdf.Attachment{Name: fmt.Sprint("part", i+1, ".pdf"), Content: part})
	}
	return must(pdf.Excerpt(t.Context(), file, first, last, attachments...))
}

func TestAttachedPDFsAreDocumentsOfTheirOwn(t *testing.T) {
	spec := budgetgen.Plain()
	spec.Products = 4
	b, cover := must(budgetgen.Generate(spec)), pdftest.OnePage("BT /F 10 Tf 100 700 Td (Bitte die Anlagen ansehen) Tj ET")
	whole, half := create(t, storage.Location{Folder: t.TempDir()}), b.Pages/2
	run(t, whole, brisk(), writeFile(t, b.PDF), ingest.Request{Overrides: store.Overrides{Municipality: "Anderswo"}})
	portfolio := writeFile(t, withAttached(t, cover, 1, 1, withAttached(t, b.PDF, 1, half, withAttached(t, b.PDF, half+1, b.Pages))))
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		got := runAll(t, data, brisk(), []ingest.File{portfolio}, ingest.Request{Overrides: store.Overrides{Municipality: "Anderswo"}})
		wantStates(t, "a portfolio", got, map[ingest.State]int{ingest.Unpacked: 1, ingest.Imported: 2})
		if !strings.HasSuffix(got[0].Name, ".pdf (part1.pdf) (part1.pdf)") || len(troubles(t, data)) > 0 {
			t.Errorf("got %+v, and the troubles %v", got[0], troubles(t, data))
		}
		wantSameAmounts(t, amounts(t, data, store.Filter{}), amounts(t, whole, store.Filter{}))
		wantStates(t, "again", runAll(t, data, brisk(), []ingest.File{portfolio}, ingest.Request{}), map[ingest.State]int{ingest.Unpacked: 1, ingest.Unchanged: 2})
		wantStates(t, "withdrawn", finish(t, data, brisk(), must(data.Release.Withdraw(t.Context(), []string{portfolio.Path}, decided("a test")))), map[ingest.State]int{ingest.Withdrawn: 3})
	})
}

func TestAnAttachmentTooDeepIsNamed(t *testing.T) {
	t.Parallel()
	cover := pdftest.OnePage("BT /F 10 Tf 100 700 Td (Guten Tag) Tj ET")
	file := cover
	for range survey.DeepestAttachment + 1 {
		file = withAttached(t, cover, 1, 1, file)
	}
	got := runAll(t, create(t, storage.Location{Folder: t.TempDir()}), brisk(), []ingest.File{writeFile(t, file)}, ingest.Request{})
	wantStates(t, "nested", got, map[ingest.State]int{ingest.Unpacked: survey.DeepestAttachment, ingest.Stopped: 1, ingest.Gap: 1})
	if !strings.Contains(got[0].Message, "to a depth of 3") {
		t.Errorf("got %+v", got[0])
	}
}
