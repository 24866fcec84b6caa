package export

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/testkit/testenv"
)

// record is a row by column name, in the CSV's notation but without its apostrophes.
type record = map[string]string

// readers share no code with what wrote the file.
var readers = map[Format]func(*testing.T, []byte) []record{
	CSV: readCSV, CSVExcel: readExcelCSV, JSON: readJSON, XLSX: readXLSX, Parquet: readParquet, FDP: readPackage,
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func records(table [][]string, field func(row, column int, text string) string) (rows []record) {
	for i, fields := range table[1:] {
		row := record{}
		for k, name := range table[0] {
			if row[name] = ""; k < len(fields) {
				row[name] = field(i+1, k, fields[k])
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func isDecimal(name string) bool { return name == "amount" || len(name) == len("x0") && name != "id" }

// guarded takes off the apostrophe, and fails if a text that needs one has none.
func guarded(t *testing.T, name, text string) string {
	if start := strings.TrimSpace(text) + " "; name != "printed" && !isDecimal(name) && strings.Contains("=+-@", start[:1]) {
		t.Errorf("a spreadsheet would run the %s %q", name, text)
	}
	return strings.TrimPrefix(text, "'")
}

func readCSV(t *testing.T, file []byte) []record {
	table := must(csv.NewReader(bytes.NewReader(file)).ReadAll())
	return records(table, func(_, k int, text string) string { return guarded(t, table[0][k], text) })
}

func readExcelCSV(t *testing.T, file []byte) []record {
	file, marked := bytes.CutPrefix(file, []byte("\ufeff"))
	if !marked {
		t.Error("no byte order mark")
	}
	reader := csv.NewReader(bytes.NewReader(file))
	reader.Comma = ';'
	table := must(reader.ReadAll())
	return records(table, func(_, k int, text string) string {
		name := table[0][k]
		switch {
		case isDecimal(name):
			return strings.NewReplacer(",", ".", ".", "a German Excel drops a point").Replace(text)
		case strings.HasPrefix(text, `="`) && strings.HasSuffix(text, `"`) && strings.Count(text, `"`) == 2:
			return text[2 : len(text)-1]
		case strings.HasPrefix(text, "0") && name != "id" && name != "document" && name != "row_key":
			t.Errorf("Excel would drop the zero of the %s %q", name, text)
		}
		return guarded(t, name, text)
	})
}

func readJSON(_ *testing.T, file []byte) (rows []record) {
	decoder := json.NewDecoder(bytes.NewReader(file))
	decoder.UseNumber()
	var objects []map[string]any
	must(0, decoder.Decode(&objects))
	for _, object := range objects {
		row := record{}
		for name, value := range object {
			if row[name] = ""; value != nil {
				row[name] = fmt.Sprint(value)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// runOn runs an outside program in a folder that holds only the file.
func runOn(t *testing.T, name string, file []byte, program string, args ...string) []byte {
	testenv.Program(t, program)
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = t.TempDir(), t.Output()
	must(0, os.WriteFile(filepath.Join(cmd.Dir, name), file, 0o644))
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return out
}

func readParquet(t *testing.T, file []byte) []record {
	const query = `SELECT to_json(coalesce(list(v), [])) FROM (
		SELECT COLUMNS(*)::VARCHAR FROM 'values.parquet' WHERE typeof(amount) = 'DECIMAL(18,2)' AND typeof(year) = 'INTEGER') v`
	return readJSON(t, runOn(t, "values.parquet", file, "duckdb", "-noheader", "-list", "-c", "SET threads = 1; "+query))
}

func readPackage(t *testing.T, file []byte) []record {
	t.Run("valid", func(t *testing.T) { runOn(t, "values.zip", file, "frictionless", "validate", "values.zip") })
	archive := must(zip.NewReader(bytes.NewReader(file), int64(len(file))))
	var described struct{ Resources []struct{ Path string } }
	must(0, json.Unmarshal(must(fs.ReadFile(archive, "datapackage.json")), &described))
	return readCSV(t, must(fs.ReadFile(archive, described.Resources[0].Path)))
}
