//go:build unix

package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// export digests every value of every edition.
func (m machine) export() string {
	output, _ := m.run("export", "--all")
	rows := bytes.Count(output, []byte("\n")) - 1
	if rows == 0 {
		m.t.Fatal("nothing was exported")
	}
	return fmt.Sprintf("%d values, %x", rows, sha256.Sum256(output))
}

type entry struct {
	Node, Subject, Stage, Key, Outcome string
}

func (m machine) journal() (entries []entry) {
	output, _ := m.run("journal", "--last", "1000000", "--format", "json")
	must(0, json.Unmarshal(output, &entries))
	return entries
}

// eachOnce checks that no key was finished twice and that count documents were imported. It tallies the outcomes.
func (m machine) eachOnce(count int) map[string]int {
	m.t.Helper()
	done, tally := map[string]bool{}, map[string]int{}
	for _, e := range m.journal() {
		if tally[e.Outcome]++; e.Outcome != "done" {
			continue
		}
		if done[e.Key] {
			m.t.Errorf("%s of %s was done twice", e.Stage, e.Subject)
		}
		if done[e.Key] = true; e.Stage == "import" {
			tally["imports"]++
			tally["imports by "+e.Node]++
		}
	}
	if tally["imports"] != count {
		m.t.Errorf("want %d imports, got %v", count, tally)
	}
	return tally
}

// worker is a running 'beleg work'.
type worker struct {
	*exec.Cmd
	// lines has its log, and is closed at its end.
	lines chan string
}

func (m machine) work() worker { return start(m.command("work")) }

func start(cmd *exec.Cmd) worker {
	const longestLog = 100_000
	w := worker{cmd, make(chan string, longestLog)}
	log := must(w.StderrPipe())
	must(0, w.Start())
	go func() {
		defer close(w.lines)
		for lines := bufio.NewScanner(log); lines.Scan(); {
			w.lines <- lines.Text()
		}
	}()
	return w
}

// await reads the log up to the count'th line that holds text.
func (w worker) await(t testing.TB, count int, text string) {
	t.Helper()
	for last := ""; count > 0; {
		line, open := <-w.lines
		if !open {
			t.Fatalf("the worker ended before it logged %q; its last line: %s", text, last)
		}
		if last = line; strings.Contains(line, text) {
			count--
		}
	}
}

// end signals the worker and returns how it ended.
func (w worker) end(signal os.Signal) error {
	if err := w.Process.Signal(signal); err != nil {
		return err
	}
	for range w.lines {
	}
	return w.Wait()
}
