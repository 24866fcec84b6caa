package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// usage is what one run of a program cost.
type usage struct {
	cpu, wall time.Duration
	peak      int64 // resident bytes, or 0 where the system does not tell
}

// speed runs beleg and pdftotext in turn on each file, and prints the medians as a table.
func speed(args []string) (err error) {
	flags := flag.NewFlagSet("speed", flag.ContinueOnError)
	beleg := flags.String("beleg", "", "the program to measure (default: build ./cmd/beleg)")
	runs := flags.Int("runs", 5, "runs of each program on each file")
	scale := flags.Int("scale", 5000, "also measure the last file repeated to this many `pages`, and to a tenth of it; needs qpdf; 0 skips")
	if flags.Parse(args) != nil || flags.NArg() == 0 || *runs < 1 {
		return errUsage
	}
	dir, err := os.MkdirTemp("", "beleg-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	if *beleg == "" {
		*beleg = filepath.Join(dir, "beleg.exe")
		build := exec.Command("go", "build", "-o", *beleg, "./cmd/beleg")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if _, err := output(build); err != nil {
			return err
		}
	}
	// pdftotext does not read pictures either.
	settings := filepath.Join(dir, "beleg.toml")
	if err := os.WriteFile(settings, []byte("[ocr]\nenabled = false\n"), 0o600); err != nil {
		return err
	}
	files := flags.Args()
	if last := files[len(files)-1]; *scale >= 10 {
		for _, pages := range []int{*scale / 10, *scale} {
			file, err := repeat(last, pages, dir)
			if err != nil {
				return err
			}
			files = append(files, file)
		}
	}

	fmt.Printf("%s/%s, %d cores, median of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *runs)
	fmt.Println("| file | pages | beleg CPU | wall | peak | pdftotext CPU | wall | peak | CPU ÷ pdftotext's | wall ÷ CPU |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, file := range files {
		if err := race(*beleg, settings, file, *runs); err != nil {
			return err
		}
	}
	return nil
}

func race(beleg, settings, file string, runs int) error {
	pages, err := pageCount(file)
	if err != nil {
		return err
	}
	var ours, theirs []usage
	for range runs {
		a, errA := measure(beleg, "read", "--config", settings, "--format", "csv", file)
		b, errB := measure("pdftotext", "-layout", file, "-")
		if err := errors.Join(errA, errB); err != nil {
			return err
		}
		ours, theirs = append(ours, a), append(theirs, b)
	}
	a, b := median(ours), median(theirs)
	fmt.Printf("| %s | %d | %v | %v | %.2f | %.2f |\n", filepath.Base(file), pages, a, b,
		a.cpu.Seconds()/b.cpu.Seconds(), a.wall.Seconds()/a.cpu.Seconds())
	return nil
}

func (u usage) String() string {
	return fmt.Sprintf("%.3f s | %.3f s | %d MB", u.cpu.Seconds(), u.wall.Seconds(), u.peak/1e6)
}

// measure runs a program with its output thrown away.
func measure(program string, args ...string) (usage, error) {
	// With this status beleg has done all its work, and found something for a person to look at.
	const needsPerson = 3
	cmd := exec.Command(program, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	state := cmd.ProcessState
	if err != nil && (state == nil || state.ExitCode() != needsPerson || program == "pdftotext") {
		return usage{}, fmt.Errorf("%s: %w %s", cmd, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return usage{cpu: state.UserTime() + state.SystemTime(), wall: wall, peak: peakMemory(state)}, nil
}

// median takes the middle of each figure on its own.
func median(runs []usage) usage {
	middle := func(of func(usage) int64) int64 {
		slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(of(a), of(b)) })
		return of(runs[len(runs)/2])
	}
	return usage{
		cpu:  time.Duration(middle(func(u usage) int64 { return int64(u.cpu) })),
		wall: time.Duration(middle(func(u usage) int64 { return int64(u.wall) })),
		peak: middle(func(u usage) int64 { return u.peak }),
	}
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return string(out), nil
}

// pageCount asks pdfinfo, which comes with pdftotext. Opening the file here would swell this
// process, and on Linux a child's peak memory starts at its parent's.
func pageCount(file string) (int, error) {
	info, err := output(exec.Command("pdfinfo", file))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut("\n"+info, "\nPages:")
	number, _, _ := strings.Cut(rest, "\n")
	return strconv.Atoi(strings.TrimSpace(number))
}

// repeat writes a PDF of that many pages, cycling through those of file.
func repeat(file string, pages int, dir string) (string, error) {
	each, err := pageCount(file)
	if err != nil {
		return "", err
	}
	args := []string{"--warning-exit-0", "--empty", "--pages"}
	for left, spelling := pages, filepath.Base(file); left > 0; left -= each {
		// Under a new name qpdf copies the pages' contents again, where it would else share them.
		spelling = "./" + spelling
		args = append(args, spelling, fmt.Sprintf("1-%d", min(left, each)))
	}
	target := filepath.Join(dir, fmt.Sprintf("repeated-%d.pdf", pages))
	cmd := exec.Command("qpdf", append(args, "--", target)...)
	cmd.Dir = filepath.Dir(file)
	_, err = output(cmd)
	return target, err
}
