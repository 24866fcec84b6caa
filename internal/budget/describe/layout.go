package describe

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/summary"
	"beleg/internal/paper/page"
)

// Layout writes each plan's form with all that was learned of it, and then a line for each other form.
func Layout(out io.Writer, file string, l summary.Layout) error {
	var s Screen
	if l.Page != 0 {
		file += fmt.Sprint(", page ", l.Page)
	}
	s.Line("%s: %s", file, Count(len(l.Forms), "form"))
	share := shareFacts(l.Account)
	if l.Page != 0 {
		share[0].Text += ", in the whole file"
	}
	s.Facts(share)
	if pages := l.Account.LostPages; len(pages) > 0 {
		s.WrappedFacts([]Fact{{"Lost", onPages(pages, math.MaxInt)}})
	}
	var others []summary.LayoutForm
	for _, f := range l.Forms {
		if f.Statement == budget.Other {
			others = append(others, f)
			continue
		}
		s.Line("")
		s.form(f.Form)
		s.regions(f.Regions)
	}
	for i, f := range others {
		if i == 0 {
			s.Line("")
			s.Line("Forms that are no plan")
		}
		s.Line("%s", Clip(fmt.Sprintf("  %s  %s: %s; %s", f.ID, onPages(f.Pages, ScreenItems), tallied(f.Tally), titles(f.Columns)), screenWidth))
		s.regions(f.Regions)
	}
	return s.Flush(out)
}

// FormLines describes a form as [Layout] does.
func FormLines(f summary.Form) []string {
	var s Screen
	s.form(f)
	return strings.Split(strings.TrimSuffix(s.String(), "\n"), "\n")
}

func (s *Screen) form(f summary.Form) {
	s.Line("Form %s: %s, %s", f.ID, f.Statement, onPages(f.Pages, ScreenRanges))
	if f.Fault != "" {
		s.WrappedFacts([]Fact{{"Fault", string(f.Fault) + ": " + f.Reason}})
	}
	s.WrappedFacts([]Fact{
		{"Amounts", tallied(f.Tally)}, {"Geometry", f.Geometry}, {"Row rule", f.RowRule},
		{"Unit field", cmp.Or(f.UnitField, "none")}, {"Score", Grouped(f.Score)},
	})
	s.list("Columns", len(f.Columns), func(i int) string { return fmt.Sprintf("%d %s", i+1, columnText(f.Columns[i])) })
	s.list("Sums", len(f.Sums), func(i int) string { return sumText(f.Sums[i]) })
	rivals := runnersUp(f.Rivals)
	s.list("Runners-up", len(rivals), func(i int) string {
		r := rivals[i]
		return fmt.Sprintf("%s = %q is %s behind: %s", r.Question, r.Answer, Grouped(r.Behind), r.Reason)
	})
}

// list prints items under one name.
func (s *Screen) list(name string, count int, item func(int) string) {
	for i := range count {
		s.WrappedFacts([]Fact{{name, item(i)}})
		name = ""
	}
}

// runnersUp keeps the best rival for each question.
func runnersUp(rivals []budget.Rival) (best []budget.Rival) {
	for _, r := range rivals {
		if !slices.ContainsFunc(best, func(b budget.Rival) bool { return b.Question == r.Question }) {
			best = append(best, r)
		}
	}
	return best
}

func tallied(t budget.Tally) string {
	return fmt.Sprintf("%s, %s explained, %s unread", Count(t.Values, "value"), Grouped(t.Explained), Grouped(t.Unread))
}

func titles(columns []budget.Column) string {
	var all []string
	for _, c := range columns {
		all = append(all, cmp.Or(c.Title, "no title"))
	}
	return strings.Join(all, " | ")
}

func columnText(c budget.Column) string {
	text := fmt.Sprintf("%q: %s, %s", c.Title, cmp.Or(Year(c.Year), "no year"), cmp.Or(c.Phase, "no phase"))
	if c.Scale != 0 {
		text += fmt.Sprintf(", in %s €", Grouped(int(c.Scale)))
	}
	if c.Doubt != "" {
		text += "; in doubt: " + c.Doubt
	}
	return text
}

func sumText(sum budget.FormSum) string {
	text := fmt.Sprintf("%s = %s: holds %s", sum.Row, Clip(sum.Terms, itemLength), Grouped(sum.Holds))
	if sum.Fails > 0 {
		text += ", fails " + Grouped(sum.Fails)
	}
	if len(sum.FailsOn) > 0 {
		text += ", first on " + onPages(sum.FailsOn, ScreenRanges)
	}
	return text
}

func (s *Screen) regions(regions []summary.Region) {
	for _, r := range regions {
		unit := "no unit"
		if r.Unit != "" && r.Heading == (page.Box{}) {
			unit = Words("unit", r.Unit, r.UnitName) + ", from another page"
		} else if r.Unit != "" {
			unit = Words("unit", r.Unit, r.UnitName) + ", read at " + boxText(r.Heading)
		}
		amounts := []string{Count(r.Values, "value")}
		for _, e := range r.Explained {
			amounts = append(amounts, fmt.Sprintf("%s %s", Grouped(e.Amounts), e.Reason))
		}
		amounts = append(amounts, Grouped(len(r.Unread))+" unread")
		s.WrappedFacts([]Fact{{"Region", boxText(r.Box) + ": " + strings.Join(amounts, ", ")}, {"", unit}})
	}
}

// boxText is in whole points, from the page's top left.
func boxText(b page.Box) string {
	return fmt.Sprintf("x %.0f–%.0f, y %.0f–%.0f", Points(b.X0), Points(b.X1), Points(b.Y0), Points(b.Y1))
}
