package export

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/read"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
)

var hostile = []string{
	`=HYPERLINK("x";"y")`, `="1"&A1&"2"`, "+1+1", "-2+3", "@SUM(A1)", " =1+1", "=1+1", `<script>alert("&amp;")</script>`,
	"]]></t></is></c><c><f>1+1</f>", "a;b,\"c\"\nd\te ", "_x0041_ \x01", "007", "1.1.01", "Straße € 𝄞",
}

// sampleRows are rows with hostile text, and then the values of the sample town.
func sampleRows(t testing.TB) (rows []Row) {
	for _, text := range hostile {
		label := strings.TrimLeft(text, "0") // Only codes keep their zeros in a German Excel.
		rows = append(rows, Row{Body: label, RowKey: text, Value: budget.Value{
			Statement: budget.Other, Unit: text, UnitName: label, Label: label, Account: text, Printed: "-0,05", Amount: -5,
		}})
	}
	doc := must(pdf.Open(must(budgetgen.Generate(budgetgen.Sample())).PDF, pdf.Options{}))
	defer doc.Close()
	reader := must(read.New(read.Options{}))
	for p, err := range doc.Pages(t.Context()) {
		reader.Add(new(must(p, err)))
	}
	c := budget.Checked{Reading: reader.Finish()}
	c.Proof = check.Check(c.Reading)
	for i := range c.Reading.Cells {
		rows = append(rows, Row{Value: c.Value(i), AGS: "05999000", Preferred: true, Mapping: mapping.Mapping{Class: mapping.Class{Bereich: "03"}}})
	}
	for i := range rows {
		rows[i].ID = "value-" + strconv.Itoa(i)
	}
	return rows
}

func writeAll(s Stream, rows []Row) error {
	defer s.Discard()
	for i := range rows {
		if err := s.Write(&rows[i]); err != nil {
			return err
		}
	}
	return s.Close()
}

func exported(format Format, rows []Row) []byte {
	var out bytes.Buffer
	must(0, writeAll(must(New(&out, format)), rows))
	return out.Bytes()
}

func wantRecords(t *testing.T, got, want []record) {
	t.Helper()
	for _, rows := range [][]record{got, want} {
		slices.SortStableFunc(rows, func(a, b record) int { return strings.Compare(a["statement"], b["statement"]) })
	}
	if len(got) != len(want) {
		t.Fatalf("%d rows, want %d", len(got), len(want))
	}
	for i := range want {
		if !maps.Equal(got[i], want[i]) {
			t.Fatal(cmp.Diff(want[i], got[i]))
		}
	}
}

// wantLeavesToAddUp compares the units' leaves with the totals that the Gesamtplan prints.
func wantLeavesToAddUp(t *testing.T, rows []record) {
	totals := []string{
		"ordentliche_ertraege", "finanzertraege", "ausserordentliche_ertraege", "ordentliche_aufwendungen", "finanzaufwendungen", "ausserordentliche_aufwendungen",
		"globaler_minderaufwand",
	}
	leaves, printed := map[string]int64{}, map[string]int64{}
	for _, r := range rows {
		if r["statement"] != "ergebnis" || r["scope"] != "core" {
			continue
		}
		key, cents := r["year"]+r["phase"]+r["direction"], must(strconv.ParseInt(strings.Replace(r["amount"], ".", "", 1), 10, 64))
		if cents == 0 {
			continue
		}
		if r["leaf"] == "true" {
			leaves[key] += cents
		}
		if r["unit"] == "" && r["account"] == "" && slices.Contains(totals, r["concept"]) {
			printed[key] += cents
		}
	}
	if len(printed) == 0 || !maps.Equal(leaves, printed) {
		t.Errorf("the leaves add up to\n%v, the Gesamtplan has\n%v", leaves, printed)
	}
}

func TestEveryFormatReadsBackAsTheCSV(t *testing.T) {
	rows := sampleRows(t)
	want := readCSV(t, exported(CSV, rows))
	for i := range hostile {
		if want[i]["unit"] != hostile[i] || want[i]["label"] != rows[i].Label {
			t.Errorf("%q became %v", hostile[i], want[i])
		}
	}
	t.Logf("%d rows", len(want))
	for _, format := range Formats() {
		t.Run(string(format), func(t *testing.T) {
			if format.MediaType() == "" || format.Extension() == "" {
				t.Error("no media type or extension")
			}
			got := readers[format](t, exported(format, rows))
			wantRecords(t, got, want)
			wantLeavesToAddUp(t, got)
			if got := readers[format](t, exported(format, nil)); len(got) > 0 {
				t.Errorf("an empty export has %v", got)
			}
		})
	}
}

func numbered(n int) (rows []Row) {
	for i := range n {
		rows = append(rows, Row{ID: strconv.Itoa(i), Value: budget.Value{Statement: []budget.Statement{budget.Finanz, budget.Ergebnis}[i%2], Page: i + 1}})
	}
	return rows
}

func TestFailedWriteIsReportedAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	_, closed := io.Pipe()
	must(0, closed.Close())
	for _, format := range Formats() {
		stream, err := New(closed, format)
		if err == nil {
			err = writeAll(stream, numbered(9))
		}
		if left := must(os.ReadDir(folder)); !errors.Is(err, io.ErrClosedPipe) || len(left) > 0 {
			t.Errorf("%s: got %v, and %v is left", format, err, left)
		}
	}
	if _, err := New(io.Discard, "xls"); err == nil {
		t.Error("an unknown format was accepted")
	}
}
