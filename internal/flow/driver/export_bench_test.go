package driver_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"beleg/internal/job/storage"
	"beleg/internal/ui/export"
)

// BenchmarkExport runs 'beleg export --all' as a process, and reports its peak memory and the size of its file.
func BenchmarkExport(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the peak is read from /proc")
	}
	program := filepath.Join(b.TempDir(), "beleg")
	if out, err := exec.Command("go", "build", "-o", program, "beleg/cmd/beleg").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	onFilled(b, func(b *testing.B, at storage.Location) {
		for _, format := range export.Formats() {
			b.Run(string(format), func(b *testing.B) {
				file := filepath.Join(b.TempDir(), "values")
				for b.Loop() {
					cmd := exec.Command(program, "--data", at.Folder, "--database", at.Database, "export", "--all", "--format", string(format), "--output", file)
					peak := watchPeak(b, cmd)
					b.ReportMetric(float64(peak)/1e6, "peak-MB")
					b.ReportMetric(float64(must(os.Stat(file)).Size())/1e6, "file-MB")
					b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
				}
			})
		}
	})
}

// watchPeak runs a command and follows its most resident bytes. Its rusage would include those of this process.
func watchPeak(b *testing.B, cmd *exec.Cmd) (peak int64) {
	cmd.Stderr = b.Output()
	must(0, cmd.Start())
	path, done := fmt.Sprintf("/proc/%d/status", cmd.Process.Pid), make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			return must(peak, err) << 10
		case <-time.After(10 * time.Millisecond):
			status, _ := os.ReadFile(path) // It is gone once the process has ended.
			if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
				must(fmt.Sscan(rest, &peak))
			}
		}
	}
}
