package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// cpu covers the child processes too, where the system counts those that were waited for.
func cpu(_ []byte, state *os.ProcessState) time.Duration {
	return state.UserTime() + state.SystemTime()
}

func size(folder string) (bytes float64) {
	must(0, filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			bytes += float64(must(entry.Info()).Size())
		}
		return err
	}))
	return bytes
}

// BenchmarkRun sets the cost of 'beleg run' against that of 'beleg read', over 200 generated budgets.
//
// Budgets differ in size, so the last 20 are set against the same 20 as the first of an empty folder.
func BenchmarkRun(b *testing.B) {
	const count, edge = 200, 20
	folder, pages := budgets(b, count)
	files := must(filepath.Glob(filepath.Join(folder, "*.pdf")))
	last := slices.Concat([]string{"run"}, files[count-edge:])
	for b.Loop() {
		m := newMachine(b, "")
		var read, csv time.Duration
		for _, file := range files {
			read += cpu(m.run("read", file))
			csv += cpu(m.run("read", file, "--format", "csv"))
		}
		started := time.Now()
		run := cpu(m.run("run", folder))
		b.ReportMetric(float64(pages)/time.Since(started).Seconds(), "pages/s")
		b.ReportMetric(cpu(m.run("run", folder)).Seconds(), "again-cpu-s")
		b.ReportMetric(read.Seconds(), "read-cpu-s")
		b.ReportMetric(csv.Seconds(), "read-csv-cpu-s")
		b.ReportMetric(run.Seconds(), "run-cpu-s")
		b.ReportMetric(run.Seconds()/read.Seconds(), "run/read")
		b.ReportMetric(float64(pages), "pages")
		blobs := filepath.Join(m.data, "blobs")
		b.ReportMetric(size(filepath.Join(blobs, "raw"))/float64(pages), "raw-B/page")
		b.ReportMetric(size(filepath.Join(blobs, "artifacts"))/float64(pages), "artifact-B/page")
		b.ReportMetric((size(m.data)-size(blobs))/float64(pages), "database-B/page")

		full := newMachine(b, "")
		full.run(slices.Concat([]string{"run"}, files[:count-edge])...)
		b.ReportMetric(cpu(full.run(last...)).Seconds()/cpu(newMachine(b, "").run(last...)).Seconds(), "last/first")
	}
}
