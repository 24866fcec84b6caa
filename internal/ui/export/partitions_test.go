package export

import (
	"os/exec"
	"testing"

	"beleg/internal/testkit/testenv"
)

func TestDuckDBReadsPartitionsByLandAndYear(t *testing.T) {
	folder := t.TempDir()
	files := NewPartitions(folder)
	for _, r := range []struct {
		land string
		year int
	}{{"", 2026}, {"NI", 2026}, {"NI", 0}, {"NI", 2026}, {"NW", 2025}, {"NW", 2026}} {
		row := awkward
		row.Year = r.year
		must(0, files.Write(r.land, &row))
	}
	must(0, files.Close())
	query := exec.Command(testenv.Program(t, "duckdb"), "-noheader", "-list", "-c",
		"SELECT land, year + 0, SUM(amount) FROM read_parquet('*/*/*.parquet', hive_partitioning = true) GROUP BY ALL ORDER BY ALL")
	query.Dir = folder
	const want = "NI|0|-1234.50\nNI|2026|-2469.00\nNW|2025|-1234.50\nNW|2026|-1234.50\nnone|2026|-1234.50\n"
	if got, err := query.CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("got %v:\n%s", err, got)
	}
}
