package export

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"beleg/internal/paper/amount"
)

// xlsxCell is a cell's type, which is empty for a number, and its text.
type xlsxCell struct{ Type, Text string }

var xlsxEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// readSheets follows a workbook's links to its sheets, and fails if a cell has a formula.
func readSheets(t *testing.T, file []byte) (names []string, sheets [][][]xlsxCell) {
	archive := must(zip.NewReader(bytes.NewReader(file), int64(len(file))))
	parse := func(path string, into any) { must(0, xml.Unmarshal(must(fs.ReadFile(archive, "xl/"+path)), into)) }
	type link struct {
		Name   string `xml:"name,attr"`
		Ref    string `xml:"id,attr"`
		ID     string `xml:"Id,attr"`
		Target string `xml:",attr"`
	}
	var book struct {
		Sheets []link `xml:"sheets>sheet"`
		Links  []link `xml:"Relationship"`
	}
	parse("workbook.xml", &book)
	parse("_rels/workbook.xml.rels", &book)
	for _, s := range book.Sheets {
		var data struct {
			Rows []struct {
				Cells []struct {
					Type    string `xml:"t,attr"`
					Value   string `xml:"v"`
					Text    string `xml:"is>t"`
					Formula string `xml:"f"`
				} `xml:"c"`
			} `xml:"sheetData>row"`
		}
		parse(book.Links[slices.IndexFunc(book.Links, func(l link) bool { return l.ID == s.Ref })].Target, &data)
		rows := make([][]xlsxCell, len(data.Rows))
		for i, row := range data.Rows {
			for _, c := range row.Cells {
				if c.Formula != "" {
					t.Errorf("row %d of %s has the formula %s", i+1, s.Name, c.Formula)
				}
				text := xlsxEscape.ReplaceAllStringFunc(c.Text, func(code string) string { return string(rune(must(strconv.ParseInt(code[2:6], 16, 32)))) })
				rows[i] = append(rows[i], xlsxCell{c.Type, c.Value + text})
			}
		}
		names, sheets = append(names, s.Name), append(sheets, rows)
	}
	return names, sheets
}

func readXLSX(t *testing.T, file []byte) (rows []record) {
	names, sheets := readSheets(t, file)
	for i, sheet := range sheets {
		for _, cells := range sheet[1:] {
			row := record{}
			for k, cell := range cells {
				name, want := sheet[0][k].Text, "inlineStr"
				switch {
				case cell.Text == "" || isDecimal(name) || name == "page" || name == "year":
					want = ""
				case name == "leaf" || name == "preferred":
					want, cell.Text = "b", fmt.Sprint(cell.Text == "1")
				}
				if row[name] = cell.Text; cell.Type != want {
					t.Fatalf("the %s %q has the type %q, want %q", name, cell.Text, cell.Type, want)
				}
			}
			if row["statement"] != strings.Fields(names[i])[0] {
				t.Fatalf("a row of %s is on the sheet %s", row["statement"], names[i])
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func TestFullSheetIsContinued(t *testing.T) {
	var out bytes.Buffer
	rows := numbered(9)
	must(0, writeAll(newValuesWorkbook(&out, 3), rows))
	wantRecords(t, readXLSX(t, out.Bytes()), readCSV(t, exported(CSV, rows)))
	want := []string{"ergebnis", "ergebnis 2", "finanz", "finanz 2", "finanz 3"}
	if got, _ := readSheets(t, out.Bytes()); !slices.Equal(got, want) {
		t.Errorf("the sheets are %q, want %q", got, want)
	}
}

func TestExcelLosesNoTextAndNoDigit(t *testing.T) {
	rows := numbered(1)
	rows[0].Amount = 12345678901234567
	_, sheets := readSheets(t, exported(XLSX, rows))
	if got := sheets[0][1][slices.Index(StoredColumns.Names(), "amount")]; got != (xlsxCell{"inlineStr", "123456789012345.67"}) {
		t.Errorf("the amount is %v", got)
	}
	rows[0].Label = strings.Repeat("ä", longestCell+1)
	if err := writeAll(must(New(io.Discard, XLSX)), rows); err == nil {
		t.Error("a label that Excel would cut was written")
	}
}

func TestAnyTableCanBeAWorkbook(t *testing.T) {
	var out bytes.Buffer
	header := []string{"a", "b", "c"}
	must(0, Workbook(&out, Sheet{"Soll & Ist", header, [][]any{{"=1+1", nil, amount.Cents(-5)}, {0, 0.25, true}}}, Sheet{"empty", header, nil}))
	names, sheets := readSheets(t, out.Bytes())
	head := []xlsxCell{{"inlineStr", "a"}, {"inlineStr", "b"}, {"inlineStr", "c"}}
	want := [][][]xlsxCell{{head, {{"inlineStr", "=1+1"}, {}, {"", "-0.05"}}, {{"", "0"}, {"", "0.25"}, {"b", "1"}}}, {head}}
	if diff := cmp.Diff(want, sheets); diff != "" || !slices.Equal(names, []string{"Soll & Ist", "empty"}) {
		t.Errorf("the sheets %q differ: %s", names, diff)
	}
	for _, cell := range []any{[]int{1}, strings.Repeat("a", longestCell+1)} {
		if err := Workbook(io.Discard, Sheet{"bad", header, [][]any{{cell}}}); !strings.HasPrefix(fmt.Sprint(err), "row 1 of bad has a") {
			t.Errorf("a %T gives %v", cell, err)
		}
	}
}
