package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/summary"
	"beleg/internal/ui/export"
)

// Origin is one stored value, where it came from, and the sums that it takes part in.
type Origin struct {
	Value      export.Row    `json:"value"`
	File       string        `json:"file"`
	Reading    string        `json:"reading"`
	Core       string        `json:"core"`
	Family     string        `json:"family"`
	Run        int64         `json:"run"`
	ImportedAt string        `json:"imported_at"`
	Sums       []summary.Sum `json:"sums"`
	// Disputes are the messages of the findings that point at the value.
	Disputes []string `json:"disputes,omitempty"`
}

// labelWidth leaves room for a term's amount, page and unit on one line.
const labelWidth = 52

// Text writes the origin for a person.
func (o Origin) Text(out io.Writer) error {
	var s describe.Screen
	v := &o.Value
	preference := "preferred"
	if !v.Preferred {
		preference = "not preferred"
	}
	if len(o.Disputes) == 0 {
		s.Line("%s €, %s", v.Amount.German(), v.Status)
	} else {
		s.Line("%s €, %s, and disputed: %s", v.Amount.German(), v.Status, strings.Join(o.Disputes, " "))
	}
	s.Facts([]describe.Fact{
		{Name: "Row", Text: describe.Words(v.Measure, v.Line, v.Account, v.Label)},
		{Name: "Column", Text: describe.Words(describe.Year(v.Year), string(v.Phase))},
		{Name: "Table", Text: fmt.Sprintf("%s, %s, %s", v.Statement, cmp.Or(describe.Words(v.Unit, v.UnitName), "whole municipality"), v.Scope)},
		{Name: "Body", Text: describe.Words(v.Body, v.AGS)},
		{Name: "Edition", Text: fmt.Sprintf("%s %s, %s", v.DocumentYears, v.Edition, preference)},
		{Name: "Printed", Text: fmt.Sprintf("%q on page %d of %s", v.Printed, v.Page, o.File)},
		{Name: "Read by", Text: v.ReadBy.String()},
		{Name: "Box", Text: fmt.Sprintf("%.2f %.2f %.2f %.2f", describe.Points(v.Box.X0), describe.Points(v.Box.Y0), describe.Points(v.Box.X1), describe.Points(v.Box.Y1))},
		{Name: "Document", Text: v.Document},
		{Name: "Reading", Text: o.Reading},
		{Name: "Import", Text: fmt.Sprintf("run %d at %s, core %s, family %s", o.Run, o.ImportedAt, o.Core, o.Family)},
	})
	if len(o.Sums) == 0 && v.Status != budget.Unchecked {
		s.Line("")
		s.Line("Its sums reach into another volume of the edition.")
	} else if len(o.Sums) == 0 {
		s.Line("")
		s.Line("No sum of the document covers this value.")
	}
	for _, sum := range o.Sums {
		s.Line("")
		s.Line("Sum (%s) %s", sum.Kind, verdict(sum))
		for _, term := range sum.Terms {
			operator := "+"
			if term.Sign < 0 {
				operator = "-"
			}
			writeTerm(&s, operator, term, v)
		}
		if sum.Total == nil {
			s.Line("  = %17s", "(blank)")
		} else {
			writeTerm(&s, "=", *sum.Total, v)
		}
	}
	return s.Flush(out)
}

func verdict(sum summary.Sum) string {
	switch {
	case sum.Difference == 0:
		return "holds"
	case sum.Holds:
		return fmt.Sprintf("holds: rounding explains the difference of %s €", sum.Difference.German())
	}
	return fmt.Sprintf("fails by %s €", sum.Difference.German())
}

// term names a term's column only where it is not the subject's.
func writeTerm(s *describe.Screen, operator string, t summary.Term, subject *export.Row) {
	mark, label := " ", describe.Clip(describe.Words(t.Unit, t.Label), labelWidth)
	if t.Year != subject.Year || t.Phase != subject.Phase {
		label += " [" + describe.Words(describe.Year(t.Year), string(t.Phase)) + "]"
	}
	if t.Subject {
		mark = ">"
	}
	s.Line("%s %s %17s  page %-4d %s", mark, operator, t.Amount.German(), t.Page, label)
}
