package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"beleg/internal/budget/describe"
)

// redrawAfter is the pause between two drawings, and so also the time below which work shows no progress.
const redrawAfter = 100 * time.Millisecond

// progress is one line on stderr that is drawn over and over. It is silent unless that is a terminal.
type progress struct {
	out   io.Writer
	width int
	label string
	last  time.Time
	drawn bool
}

func (a *app) progress(label string) *progress {
	p := &progress{label: label, last: time.Now()}
	if file, ok := a.stderr.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			p.out, p.width = file, width
		}
	}
	return p
}

func (p *progress) show(what string, done, total int) {
	if p.out == nil || time.Since(p.last) < redrawAfter {
		return
	}
	p.last, p.drawn = time.Now(), true
	line := []rune(fmt.Sprintf("%s %d of %d  %s", what, done, total, describe.Plain(p.label)))
	// A line that wraps could not be drawn over.
	_, _ = fmt.Fprintf(p.out, "\r%s\x1b[K", string(line[:min(len(line), p.width-1)]))
}

// clear must come before anything else is printed.
func (p *progress) clear() {
	if p.drawn {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
		p.drawn = false
	}
}
