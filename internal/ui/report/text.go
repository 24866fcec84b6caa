package report

import (
	"io"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/summary"
)

// Text writes a screen of text on a document.
func Text(out io.Writer, d Document) error {
	var s describe.Screen
	s.Line("%s", describe.Title(d.Reading.Identity.Body, d.Reading.Identity))
	s.WrappedFacts(describe.AccountFacts(d.Reading, describe.ScreenRanges))
	s.Facts(d.facts())
	if len(d.Proof.Findings) == 0 {
		s.Facts([]describe.Fact{{Name: "Findings", Text: "none"}})
	}
	s.Section("Parts", d.parts(), describe.ScreenItems)
	for i, h := range summary.Headlines(d.Checked) {
		if i == 0 {
			s.Line("")
			s.Line("Gesamtplan")
		}
		s.Line("  %-30s %d %17s €  %-9s  page %d", h.Name, h.Year, h.Amount.German(), h.Status, h.Page)
	}
	var findings, notes []string
	for _, f := range d.Proof.Findings {
		findings = append(findings, f.Message)
	}
	for _, n := range d.Proof.Notes {
		notes = append(notes, n.Message)
	}
	s.Section("Findings", findings, describe.ScreenItems)
	s.Section("Notes", notes, describe.ScreenItems)
	return s.Flush(out)
}
