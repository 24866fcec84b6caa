package report

import (
	"fmt"
	"io"
	"strings"

	"beleg/internal/budget/summary"
)

// What fits on a screen.
const (
	screenWidth  = 100
	screenItems  = 3
	screenRanges = 8
	// itemLength is about two lines.
	itemLength = 220
)

// screen gathers lines, each made safe for a terminal.
type screen struct{ strings.Builder }

func (s *screen) line(format string, args ...any) {
	s.WriteString(strings.TrimRight(Plain(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (s *screen) facts(facts []fact) {
	for _, f := range facts {
		s.line("  %-13s %s", f.Name, f.Text)
	}
}

// wrapped prints a text after a lead, and breaks it between words with an indent.
func (s *screen) wrapped(lead, text string, indent int) {
	line := lead
	for word := range strings.FieldsSeq(text) {
		if len([]rune(line+word)) >= screenWidth && len(line) > indent {
			s.line("%s", line)
			line = strings.Repeat(" ", indent-1)
		}
		line += " " + word
	}
	s.line("%s", line)
}

// wrappedFacts is facts for texts that are sentences.
func (s *screen) wrappedFacts(facts []fact) {
	for _, f := range facts {
		lead := fmt.Sprintf("  %-13s", f.Name)
		s.wrapped(lead, f.Text, len(lead)+len("   "))
	}
}

// section prints the first items, wrapped, and says how many are left.
func (s *screen) section(title string, items []string, limit int) {
	if len(items) == 0 {
		return
	}
	s.line("")
	if len(items) > limit {
		title += fmt.Sprintf(": the first %d of %s; --report and --format json have all", limit, grouped(len(items)))
	}
	s.line("%s", title)
	for _, item := range items[:min(limit, len(items))] {
		s.wrapped(" ", clip(item, itemLength), len("    "))
	}
}

func (s *screen) flush(out io.Writer) error {
	_, err := io.WriteString(out, s.String())
	return err
}

// Text writes a screen of text on a document.
func Text(out io.Writer, d Document) error {
	var s screen
	s.line("%s", Title(d.Reading.Identity.Body, d.Reading.Identity))
	s.wrappedFacts(accountFacts(d.Reading, screenRanges))
	s.facts(d.facts())
	if len(d.Proof.Findings) == 0 {
		s.facts([]fact{{"Findings", "none"}})
	}
	s.section("Parts", d.parts(), screenItems)
	for i, h := range summary.Headlines(d.Checked) {
		if i == 0 {
			s.line("")
			s.line("Gesamtplan")
		}
		s.line("  %-30s %d %17s €  %-9s  page %d", h.Name, h.Year, h.Amount.German(), h.Status, h.Page)
	}
	var findings, notes []string
	for _, f := range d.Proof.Findings {
		findings = append(findings, f.Message)
	}
	for _, n := range d.Proof.Notes {
		notes = append(notes, n.Message)
	}
	s.section("Findings", findings, screenItems)
	s.section("Notes", notes, screenItems)
	return s.flush(out)
}
