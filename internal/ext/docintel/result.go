package docintel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"

	"beleg/internal/ext/deliver/call"
	"beleg/internal/office/classify"
	"beleg/internal/office/form"
)

type result struct {
	Documents []struct {
		DocType         string
		Confidence      float64
		BoundingRegions []region
		Fields          map[string]field
	}
	Tables []struct{ Cells []cell }
	Pages  []region
}

type region struct {
	PageNumber int
	// Polygon has x and y in turn, in inches.
	Polygon []float64
}

type printed struct {
	Content         string
	BoundingRegions []region
}

// field keeps numbers as their digits, so that no float touches an amount.
type field struct {
	printed
	ValueString, ValueDate    string
	ValueNumber, ValueInteger json.Number
	ValueCurrency             struct {
		Amount       json.Number
		CurrencyCode string
	}
	ValueArray  []field
	ValueObject map[string]field
}

type cell struct {
	printed
	RowIndex, ColumnIndex int
	Kind                  string
}

func parse(raw []byte) (result, error) {
	var answer struct{ AnalyzeResult *result }
	if err := json.Unmarshal(raw, &answer); err != nil || answer.AnalyzeResult == nil {
		return result{}, call.Lasting("the answer of %s has no result in the form of %s", service, Version)
	}
	return *answer.AnalyzeResult, nil
}

// Missing lists those of so many pages that an answer says nothing of. The free tier reads two, and reports success.
func Missing(raw []byte, sent int) (missing []int) {
	r, _ := parse(raw) // Without a result all are missing.
	for _, d := range r.Documents {
		r.Pages = append(r.Pages, d.BoundingRegions...)
	}
	for n := 1; n <= sent; n++ {
		if !slices.ContainsFunc(r.Pages, func(p region) bool { return p.PageNumber == n }) {
			missing = append(missing, n)
		}
	}
	return missing
}

// Unseen says what [Missing] has found.
func Unseen(missing []int, sent int) string {
	return fmt.Sprintf("%s has read only %d of %d pages; its free tier reads the first 2", service, sent-len(missing), sent)
}

// Parts lists the documents that a classifier has found. Their kinds are its own names.
func Parts(raw []byte) (parts []classify.Part, err error) {
	r, err := parse(raw)
	for _, d := range r.Documents {
		p := classify.Part{First: math.MaxInt, Kind: d.DocType, Confidence: d.Confidence}
		for _, at := range d.BoundingRegions {
			p.First, p.Last = min(p.First, at.PageNumber), max(p.Last, at.PageNumber)
		}
		parts = append(parts, p)
	}
	return parts, err
}

// Read gives a model's fields and tables. A list becomes a table, and the layout's tables are table_1 and so on.
func Read(raw []byte) (form.Result, error) {
	r, err := parse(raw)
	read := form.NewResult()
	if len(r.Documents) > 1 {
		read.Findings = append(read.Findings, form.Finding{Message: fmt.Sprintf("%s found %d documents, and only the fields of the first are given", service, len(r.Documents))})
	}
	for _, d := range r.Documents[:min(1, len(r.Documents))] {
		for name, f := range d.Fields {
			if f.ValueArray == nil {
				f.flatten(name, read.Fields)
			}
			for _, item := range f.ValueArray {
				row := form.Row{}
				item.flatten("", row)
				read.Tables[name] = append(read.Tables[name], row)
			}
		}
	}
	for i, t := range r.Tables {
		read.Tables["table_"+strconv.Itoa(i+1)] = rowsOf(t.Cells)
	}
	return read, err
}

// flatten names the members of an object, and the currency of an amount, with "_" after their parent.
func (f field) flatten(name string, into map[string]form.Field) {
	prefix := name + "_"
	if name == "" {
		name, prefix = "value", ""
	}
	for member, inner := range f.ValueObject {
		inner.flatten(prefix+member, into)
	}
	for i, inner := range f.ValueArray {
		inner.flatten(prefix+strconv.Itoa(i+1), into)
	}
	value := cmp.Or(f.ValueString, f.ValueDate, decimal(f.ValueCurrency.Amount), f.ValueNumber.String(), f.ValueInteger.String(), f.Content)
	if value != "" && f.ValueObject == nil && f.ValueArray == nil {
		into[name] = f.field(value)
	}
	if code := f.ValueCurrency.CurrencyCode; code != "" {
		into[name+"_currency"] = f.field(code)
	}
}

// decimal gives at least two places, and rounds nothing away.
func decimal(n json.Number) string {
	const longest = 30
	if _, err := strconv.ParseFloat(n.String(), 32); err != nil || len(n) > longest {
		return n.String()
	}
	exact, ok := new(big.Rat).SetString(n.String())
	if !ok {
		return n.String()
	}
	places, _ := exact.FloatPrec() // A decimal number always ends.
	return exact.FloatString(min(max(places, 2), longest))
}

func (p printed) field(value string) form.Field {
	const pointsPerInch = 72
	f := form.Field{Value: value, Status: form.Unchecked, Source: "azure", Printed: p.Content}
	if len(p.BoundingRegions) == 0 {
		return f
	}
	f.Page = p.BoundingRegions[0].PageNumber
	for i, inches := range p.BoundingRegions[0].Polygon {
		at, axis := math.Round(inches*pointsPerInch*100)/100, i%2
		if i < 2 {
			f.Box[axis] = at
		}
		f.Box[axis], f.Box[axis+2] = min(f.Box[axis], at), max(f.Box[axis+2], at)
	}
	return f
}

// rowsOf names a column by its header, or else by its number.
func rowsOf(cells []cell) (rows []form.Row) {
	headers, byIndex := map[int]string{}, map[int]form.Row{}
	for _, c := range cells {
		if c.Kind == "columnHeader" && !slices.Contains(slices.Collect(maps.Values(headers)), c.Content) {
			headers[c.ColumnIndex] = c.Content
		}
	}
	for _, c := range cells {
		if c.Kind == "columnHeader" || c.Content == "" {
			continue
		}
		if byIndex[c.RowIndex] == nil {
			byIndex[c.RowIndex] = form.Row{}
		}
		byIndex[c.RowIndex][cmp.Or(headers[c.ColumnIndex], "column_"+strconv.Itoa(c.ColumnIndex+1))] = c.field(c.Content)
	}
	for _, i := range slices.Sorted(maps.Keys(byIndex)) {
		rows = append(rows, byIndex[i])
	}
	return rows
}
