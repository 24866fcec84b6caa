package export

import (
	"archive/zip"
	"io"
	"time"
)

const packageTable = "values.csv"

// columnTypes places our columns in the Fiscal Data Package's default taxonomy, that of budgets.
var columnTypes = map[string]string{
	"id":        "budget-line-id",
	"amount":    "value",
	"statement": "value-kind:code",
	"year":      "date:fiscal-year",
	"phase":     "phase:id",
	"direction": "direction",
	"ags":       "geo:source:code",
	"body":      "administrative-classification:generic:level1:code",
	"unit":      "administrative-classification:generic:level2:code",
	"unit_name": "administrative-classification:generic:level2:label",
	"bereich":   "functional-classification:generic:level1:code",
	"gruppe":    "functional-classification:generic:level2:code",
	"concept":   "economic-classification:generic:level1:code",
	"account":   "economic-classification:generic:level2:code",
	"measure":   "activity:generic:project:code",
}

// fiscalPackage is a ZIP with the descriptor and the plain CSV.
type fiscalPackage struct {
	*Writer
	archive *zip.Writer
}

func newPackage(out io.Writer) (Stream, error) {
	archive := zip.NewWriter(out)
	file, err := archive.CreateHeader(member("datapackage.json"))
	if err == nil {
		err = Indented(file, descriptor())
	}
	if err == nil {
		file, err = archive.CreateHeader(member(packageTable))
	}
	if err != nil {
		return nil, err
	}
	return fiscalPackage{NewWriter(file, CSV, StoredColumns), archive}, nil
}

func (p fiscalPackage) Close() error {
	if err := p.Writer.Close(); err != nil {
		return err
	}
	return p.archive.Close()
}

// member has the first day that a ZIP can name, so that the same values give the same bytes.
func member(name string) *zip.FileHeader {
	return &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)}
}

func descriptor() any {
	type object = map[string]any
	type field struct {
		Name       string `json:"name"`
		Type       string `json:"type"`
		ColumnType string `json:"columnType,omitempty"`
		Constant   string `json:"constant,omitempty"`
	}
	types := map[kind]string{kindText: "string", kindInteger: "integer", kindFlag: "boolean", kindAmount: "number", kindPoints: "number"}
	names := StoredColumns.Names()
	columns := make([]field, len(names))
	for i, k := range storedKinds() {
		columns[i] = field{Name: names[i], Type: types[k], ColumnType: columnTypes[names[i]]}
	}
	return object{
		"name": "beleg-values", "title": "Figures of German municipal budgets", "profile": "tabular-data-package", "countryCode": "DE",
		"description": "One row for each printed amount, sums included. To count each euro once, add only the rows whose " +
			"`leaf` and `preferred` are true, within one body, scope, statement, year, phase and direction.",
		"resources": []object{{
			"name": "values", "path": packageTable, "profile": "tabular-data-resource", "format": "csv", "mediatype": "text/csv", "encoding": "utf-8",
			"dialect": object{"delimiter": ",", "doubleQuote": true, "skipInitialSpace": false},
			"schema": object{
				"fields": columns, "primaryKey": []string{"id"},
				"extraFields": []field{{Name: "currency", Type: "string", ColumnType: "value-currency:code", Constant: "EUR"}},
			},
		}},
	}
}
