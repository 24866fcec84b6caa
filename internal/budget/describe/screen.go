package describe

import (
	"fmt"
	"io"
	"strings"
)

// Fact is a line of the overview that the text and the page begin with.
type Fact struct{ Name, Text string }

// What fits on a screen.
const (
	screenWidth  = 100
	ScreenItems  = 3
	ScreenRanges = 8
	// itemLength is about two lines.
	itemLength = 220
)

// Screen gathers lines, each made safe for a terminal.
type Screen struct{ strings.Builder }

// Line adds one.
func (s *Screen) Line(format string, args ...any) {
	s.WriteString(strings.TrimRight(Plain(fmt.Sprintf(format, args...)), " ") + "\n")
}

// Facts adds a line for each.
func (s *Screen) Facts(facts []Fact) {
	for _, f := range facts {
		s.Line("  %-13s %s", f.Name, f.Text)
	}
}

// wrapped prints a text after a lead, and breaks it between words with an indent.
func (s *Screen) wrapped(lead, text string, indent int) {
	line := lead
	for word := range strings.FieldsSeq(text) {
		if len([]rune(line+word)) >= screenWidth && len(line) > indent {
			s.Line("%s", line)
			line = strings.Repeat(" ", indent-1)
		}
		line += " " + word
	}
	s.Line("%s", line)
}

// WrappedFacts is facts for texts that are sentences.
func (s *Screen) WrappedFacts(facts []Fact) {
	for _, f := range facts {
		lead := fmt.Sprintf("  %-13s", f.Name)
		s.wrapped(lead, f.Text, len(lead)+len("   "))
	}
}

// Section prints the first items, wrapped, and says how many are left.
func (s *Screen) Section(title string, items []string, limit int) {
	if len(items) == 0 {
		return
	}
	s.Line("")
	if len(items) > limit {
		title += fmt.Sprintf(": the first %d of %s; --report and --format json have all", limit, Grouped(len(items)))
	}
	s.Line("%s", title)
	for _, item := range items[:min(limit, len(items))] {
		s.wrapped(" ", Clip(item, itemLength), len("    "))
	}
}

// Flush writes all lines.
func (s *Screen) Flush(out io.Writer) error {
	_, err := io.WriteString(out, s.String())
	return err
}
