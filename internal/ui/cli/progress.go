package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"beleg/internal/budget/describe"
)

const (
	// redrawAfter is the pause between two drawings, and so also the time below which work shows no progress.
	redrawAfter = 100 * time.Millisecond
	// logAfter takes its place where stderr is no terminal, and each drawing is a line of a log.
	logAfter = time.Minute
	// rateAfter is how long a step must have run for its rate to mean something.
	rateAfter = 5 * time.Second
)

// progress is one line on stderr that is drawn over and over.
type progress struct {
	out io.Writer
	// width is 0 unless that is a terminal.
	width int
	label string
	now   func() time.Time
	last  time.Time
	drawn bool
	step  step
}

// step is what is being counted, and how far it was when that began.
type step struct {
	what  string
	done  int
	since time.Time
}

func (a *app) progress(label string) *progress {
	p := &progress{out: a.stderr, label: label, now: time.Now, last: time.Now()}
	if file, ok := a.stderr.(*os.File); ok {
		p.width, _, _ = term.GetSize(int(file.Fd())) // It fails for what is no terminal.
		p.width = max(0, p.width)
	}
	return p
}

func (p *progress) show(what string, done, total int) {
	now := p.now()
	if what != p.step.what {
		p.step = step{what, done, now}
	}
	if pause := now.Sub(p.last); pause < redrawAfter || p.width == 0 && pause < logAfter {
		return
	}
	p.last = now
	line := []rune(describe.Words(fmt.Sprintf("%s %d of %d%s", what, done, total, p.step.outlook(now, done, total)), describe.Plain(p.label)))
	if p.drawn = p.width > 0; !p.drawn {
		_, _ = fmt.Fprintln(p.out, "beleg:", string(line))
		return
	}
	// A line that wraps could not be drawn over.
	_, _ = fmt.Fprintf(p.out, "\r%s\x1b[K", string(line[:min(len(line), p.width-1)]))
}

// outlook gives the rate and the time left, once they can be told.
func (s step) outlook(now time.Time, done, total int) string {
	elapsed, count := now.Sub(s.since), done-s.done
	if elapsed < rateAfter || count <= 0 {
		return ""
	}
	left := elapsed / time.Duration(count) * time.Duration(total-done)
	return fmt.Sprintf(", %.0f a minute, %s left", float64(count)/elapsed.Minutes(), left.Round(time.Second))
}

// clear must come before anything else is printed.
func (p *progress) clear() {
	if p.drawn {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
		p.drawn = false
	}
}
