package inbox_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beleg/internal/flow/inbox"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/testenv"
)

// joined uses a program that shares no code with the one that splits.
func joined(t *testing.T, files ...[]byte) []byte {
	testenv.Program(t, "qpdf")
	folder, args := t.TempDir(), []string{"--warning-exit-0", "--empty", "--pages"}
	for i, content := range files {
		args = append(args, filepath.Join(folder, fmt.Sprint(i, ".pdf")))
		must(0, os.WriteFile(args[len(args)-1], content, 0o644))
	}
	return must(exec.CommandContext(t.Context(), "qpdf", append(args, "--", "-")...).Output())
}

// splitAtTheJoints puts a budget among invoices, and wants each file back as a document.
func splitAtTheJoints(t *testing.T, o *office, invoices [][]byte) []inbox.Document {
	const place = 4
	files := slices.Insert(invoices, place, must(budgetgen.Generate(budgetgen.Plain())).PDF)
	o.drop("sourceFile.pdf", joined(t, files...))
	documents := o.run().Documents
	if len(documents) != len(files) {
		t.Fatalf("%d documents of %d files: %+v", len(documents), len(files), documents)
	}
	for i, d := range documents {
		if d.State == inbox.Review { // Two public samples have made-up IBANs.
			o.release(d)
		}
		original, pages := textOf(t, files[i])
		text, _ := textOf(t, must(os.ReadFile(filepath.Join(o.Inbox.To, "final", d.ID+".pdf"))))
		if text != original || d.Last-d.First+1 != pages || (d.Kind == classify.Budget) != (i == place) || d.Kind == classify.Other {
			t.Errorf("file %d of %d pages has become %+v", i, pages, d)
		}
	}
	return documents
}

func TestTenInvoicesAndABudgetAreSplitAndTheBudgetIsImportedFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		books := o.receiver("books", true)
		var invoices [][]byte
		for i := range 10 {
			invoices = append(invoices, invoicetest.PDF(invoicetest.Invoice(i)))
		}
		documents := splitAtTheJoints(t, o, invoices)
		if f := o.show(documents[1].ID).Record.Fields["total"]; f.Value != "238.00" || f.Status != form.Verified || f.Page != 2 {
			t.Errorf("the second total is %+v", f)
		}
		var order []string
		for _, e := range must(o.data.Status.Journal(t.Context(), 1000)) {
			if e.Stage == "import" || e.Key == documents[4].ID && e.Stage == "deliver:books" {
				order = append(order, e.Stage)
			}
		}
		record := o.show(documents[4].ID).Record
		if !slices.Equal(order, []string{"import", "deliver:books"}) || len(books.accepted) != 11 || len(record.Tables["values"]) == 0 || record.Fields["values_verified"].Value == "" {
			t.Errorf("order %q, %d deliveries, fields %v", order, len(books.accepted), record.Fields)
		}
	})
}

func TestCorpusInvoicesAndABudgetAreSplitAtTheRightPages(t *testing.T) {
	t.Parallel()
	paths := must(filepath.Glob("../../../../shared/corpus/invoices/*.pdf"))
	if len(paths) == 0 {
		t.Skip("needs the corpus in ../shared")
	}
	var files [][]byte
	for _, path := range paths {
		files = append(files, must(os.ReadFile(path)))
	}
	splitAtTheJoints(t, newOffice(t, ""), files)
}

func TestAStackDroppedAgainCausesNoAnalysis(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	books := o.receiver("books", true)
	drop := func(name string) { o.dropText(name, invoicetest.Invoice(0), invoicetest.Invoice(1), letter) }
	drop("a.pdf")
	drop("at the same time.pdf")
	want(t, o.run(), "1 invoice final", "2 invoice final", "3 other final")
	drop("again.pdf")
	if r := o.run(); r.Known != 1 || len(r.Documents) != 0 || len(filesIn(o.Inbox.From)) != 0 || len(books.ids) != 3 {
		t.Errorf("%+v, %d deliveries", r, len(books.ids))
	}
	o.Inbox.To += "2"
	drop("elsewhere.pdf")
	want(t, o.run(), "1 invoice final", "2 invoice final", "3 other final")
	if made, reused := o.entries("analyse done"), o.entries("analyse reused"); made != 3 || reused != 3 {
		t.Errorf("%d analyses made, %d reused", made, reused)
	}
}

func TestBadFilesGoToFailedAndStarveNobody(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.Inbox.Batch = 1
	good := invoicetest.PDF(invoicetest.Invoice(0))
	reasons := map[string]string{"1 page.pdf": "HTML", "2 $(x) <b>.pdf": "not a PDF", "3 hollow.pdf": "damaged", "4 locked.pdf": "password"}
	o.drop("1 page.pdf", []byte("<html>"))
	o.drop("2 $(x) <b>.pdf", []byte("MZ"))
	o.drop("3 hollow.pdf", []byte("%PDF-1.4\nstartxref\n9\n%%EOF\n"))
	o.drop("4 locked.pdf", pdftest.Encrypted("", "secret"))
	o.drop("still.pdf.part", good)
	must(0, os.Symlink("1 page.pdf", filepath.Join(o.Inbox.From, "0 link.pdf")))
	o.drop("final/..pdf", good)
	r := o.run()
	documents := want(t, r, "failed", "failed", "failed", "failed", "1 invoice final")
	files := pair("final", documents[4])
	for i, d := range documents[:4] {
		said := must(os.ReadFile(filepath.Join(o.Inbox.To, "failed", d.ID+".json")))
		if files = append(files, "failed/"+d.ID+".json", "failed/"+d.ID+[]string{".bin", ".pdf"}[i/2]); !bytes.Contains(said, []byte(reasons[d.Name])) || d.Troubled() {
			t.Errorf("%s: %s", d.Name, said)
		}
	}
	o.wantFiles(files...)
	if left := filesIn(o.Inbox.From); len(r.Left) != 1 || !slices.Equal(left, []string{"0 link.pdf", "still.pdf.part"}) {
		t.Errorf("left: %q, reported: %v", left, r.Left)
	}
}

func TestAPersonSplitsRelabelsAndReleases(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		o.dropText("a.pdf", unsure, "Zweiter Zettel", invoicetest.Invoice(0))
		documents := want(t, o.run(), "1-2 other review", "3 invoice final")
		id, final := documents[0].ID, pair("final", documents[1])
		sorted := "local/other/" + id + ".pdf"
		o.wantFiles(append(final, sorted, sorted+".metadata")...)
		if metadata := string(must(os.ReadFile(filepath.Join(o.Inbox.To, sorted+".metadata")))); !strings.Contains(metadata, `"category":"other","confidence":"0.5"`) {
			t.Errorf("the metadata is %s", metadata)
		}
		o.with(func(in *inbox.Inbox) {
			for _, parts := range [][]classify.Part{{{First: 1, Last: 1}}, {{First: 1, Last: 3}}, {{First: 1, Last: 9}}, {{First: 1, Last: 2}, {First: 2, Last: 2}}, {{First: 1, Last: 2, Kind: "../x"}}} {
				if _, err := in.Resplit(t.Context(), id, parts, person); !errors.As(err, new(inbox.Refusal)) {
					t.Errorf("%v: %v", parts, err)
				}
			}
			halves := []classify.Part{{First: 1, Last: 1}, {First: 2, Last: 2}}
			made := must(in.Resplit(t.Context(), id, halves, person))
			whole := must(in.Resplit(t.Context(), made[0].ID, []classify.Part{{First: 1, Last: 2}}, person))
			made = must(in.Resplit(t.Context(), whole[0].ID, halves, person))
			must(in.Relabel(t.Context(), made[0].ID, "invoice", person))
			must(0, errors.Join(in.Release(t.Context(), made[0].ID, person), in.Release(t.Context(), made[1].ID, person)))
		})
		documents = want(t, o.run(), "1 invoice final", "2 other final")
		o.wantFiles(slices.Concat(final, pair("final", documents[0]), pair("final", documents[1]))...)
		if total := o.show(documents[0].ID).Record.Fields["total"].Value; total != "12.00" {
			t.Errorf("the total is %q", total)
		}
	})
}

func TestEachAttachedPDFIsADocument(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	second := pdf.Attachment{Name: "../zweite.pdf", Content: invoicetest.PDF(invoicetest.Invoice(2))}
	o.drop("erste.pdf", must(pdf.Excerpt(t.Context(), invoicetest.PDF(invoicetest.Invoice(1)), 1, 1, second)))
	var got []string
	for _, d := range o.run().Documents {
		got = append(got, fmt.Sprint(d.Name, " ", d.State))
	}
	if slices.Sort(got); len(got) != 2 || !strings.HasSuffix(got[0], "zweite.pdf) final") || got[1] != "erste.pdf final" {
		t.Errorf("got %q", got)
	}
}
