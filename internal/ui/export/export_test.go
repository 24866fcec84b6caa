package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

var awkward = Row{Body: "@Stadt", Value: budget.Value{
	Page: 3, UnitName: " +Bau; Hof", Label: "= Summe \"A\",\nB\\", Printed: "-1.234,50", Amount: -123450, Box: page.Box{X0: -5},
}}

func written(t *testing.T, format Format) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	w := NewWriter(&out, format, StoredColumns)
	if err := errors.Join(w.Write(&awkward), w.Write(&awkward), w.Close()); err != nil {
		t.Fatal(err)
	}
	return &out
}

func TestCSVKeepsTextFromRunning(t *testing.T) {
	records, err := csv.NewReader(written(t, CSV)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"label": "'" + awkward.Label, "unit_name": "' +Bau; Hof", "body": "'@Stadt",
		"printed": "-1.234,50", "amount": "-1234.50", "year": "", "x0": "-0.05",
	} {
		if got := records[2][slices.Index(records[0], name)]; got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestJSONKeepsTextExact(t *testing.T) {
	var rows []map[string]any
	if err := json.Unmarshal(written(t, JSON).Bytes(), &rows); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]any{"label": awkward.Label, "amount": "-1234.50", "year": nil, "page": 3.0, "leaf": false} {
		if got, ok := rows[1][name]; !ok || got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestValuesOfOneLineAreWrittenAsOthersAre(t *testing.T) {
	for _, n := range []int{0, 1, 3000} {
		c := budget.Checked{Reading: &budget.Reading{Parts: []budget.Part{{}}}, Proof: &budget.Proof{Statuses: make([]budget.Status, n), Leaves: make([]bool, n)}}
		for _, label := range []string{"Steuern", awkward.Label} {
			c.Reading.Tables = append(c.Reading.Tables, budget.Table{Unit: budget.None, Columns: []budget.Column{{}}, Rows: []budget.Row{{Label: label}, {Line: "2"}}})
		}
		for i := range n {
			c.Reading.Cells = append(c.Reading.Cells, budget.Cell{Table: i / 7 % 2, Row: i / 5 % 2, Page: i / 11, Amount: amount.Cents(i)})
		}
		for _, format := range []Format{CSV, CSVExcel, JSON} {
			var got, want bytes.Buffer
			w := NewWriter(&want, format, ReadColumns)
			err := Values(&got, format, c)
			for i := range n {
				err = errors.Join(err, w.Write(&Row{Value: c.Value(i)}))
			}
			if err := errors.Join(err, w.Close()); err != nil {
				t.Fatal(err)
			}
			if got.String() != want.String() {
				t.Errorf("%d values as %s differ from those written one by one", n, format)
			}
		}
	}
}
