package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"beleg/internal/budget"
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
	var s screen
	v := &o.Value
	preference := "preferred"
	if !v.Preferred {
		preference = "not preferred"
	}
	if len(o.Disputes) == 0 {
		s.line("%s €, %s", v.Amount.German(), v.Status)
	} else {
		s.line("%s €, %s, and disputed: %s", v.Amount.German(), v.Status, strings.Join(o.Disputes, " "))
	}
	s.facts([]fact{
		{"Row", words(v.Measure, v.Line, v.Account, v.Label)},
		{"Column", words(yearText(v.Year), string(v.Phase))},
		{"Table", fmt.Sprintf("%s, %s, %s", v.Statement, cmp.Or(words(v.Unit, v.UnitName), "whole municipality"), v.Scope)},
		{"Body", words(v.Body, v.AGS)},
		{"Edition", fmt.Sprintf("%s %s, %s", v.DocumentYears, v.Edition, preference)},
		{"Printed", fmt.Sprintf("%q on page %d of %s", v.Printed, v.Page, o.File)},
		{"Read by", v.ReadBy.String()},
		{"Box", fmt.Sprintf("%.2f %.2f %.2f %.2f", points(v.Box.X0), points(v.Box.Y0), points(v.Box.X1), points(v.Box.Y1))},
		{"Document", v.Document},
		{"Reading", o.Reading},
		{"Import", fmt.Sprintf("run %d at %s, core %s, family %s", o.Run, o.ImportedAt, o.Core, o.Family)},
	})
	if len(o.Sums) == 0 && v.Status != budget.Unchecked {
		s.line("")
		s.line("Its sums reach into another volume of the edition.")
	} else if len(o.Sums) == 0 {
		s.line("")
		s.line("No sum of the document covers this value.")
	}
	for _, sum := range o.Sums {
		s.line("")
		s.line("Sum (%s) %s", sum.Kind, verdict(sum))
		for _, term := range sum.Terms {
			operator := "+"
			if term.Sign < 0 {
				operator = "-"
			}
			s.term(operator, term, v)
		}
		if sum.Total == nil {
			s.line("  = %17s", "(blank)")
		} else {
			s.term("=", *sum.Total, v)
		}
	}
	return s.flush(out)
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
func (s *screen) term(operator string, t summary.Term, subject *export.Row) {
	mark, label := " ", clip(words(t.Unit, t.Label), labelWidth)
	if t.Year != subject.Year || t.Phase != subject.Phase {
		label += " [" + words(yearText(t.Year), string(t.Phase)) + "]"
	}
	if t.Subject {
		mark = ">"
	}
	s.line("%s %s %17s  page %-4d %s", mark, operator, t.Amount.German(), t.Page, label)
}

// words joins the texts that are not empty.
func words(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

func yearText(year int) string {
	if year == 0 {
		return ""
	}
	return fmt.Sprint(year)
}
