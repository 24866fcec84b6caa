package report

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
	var s screen
	if l.Page != 0 {
		file += fmt.Sprint(", page ", l.Page)
	}
	s.line("%s: %s", file, Count(len(l.Forms), "form"))
	share := shareFacts(l.Account)
	if l.Page != 0 {
		share[0].Text += ", in the whole file"
	}
	s.facts(share)
	if pages := l.Account.LostPages; len(pages) > 0 {
		s.wrappedFacts([]fact{{"Lost", onPages(pages, math.MaxInt)}})
	}
	var others []summary.LayoutForm
	for _, f := range l.Forms {
		if f.Statement == budget.Other {
			others = append(others, f)
			continue
		}
		s.line("")
		s.form(f.Form)
		s.regions(f.Regions)
	}
	for i, f := range others {
		if i == 0 {
			s.line("")
			s.line("Forms that are no plan")
		}
		s.line("%s", clip(fmt.Sprintf("  %s  %s: %s; %s", f.ID, onPages(f.Pages, screenItems), tallied(f.Tally), titles(f.Columns)), screenWidth))
		s.regions(f.Regions)
	}
	return s.flush(out)
}

// FormLines describes a form as [Layout] does.
func FormLines(f summary.Form) []string {
	var s screen
	s.form(f)
	return strings.Split(strings.TrimSuffix(s.String(), "\n"), "\n")
}

func (s *screen) form(f summary.Form) {
	s.line("Form %s: %s, %s", f.ID, f.Statement, onPages(f.Pages, screenRanges))
	if f.Fault != "" {
		s.wrappedFacts([]fact{{"Fault", string(f.Fault) + ": " + f.Reason}})
	}
	s.wrappedFacts([]fact{
		{"Amounts", tallied(f.Tally)}, {"Geometry", f.Geometry}, {"Row rule", f.RowRule},
		{"Unit field", cmp.Or(f.UnitField, "none")}, {"Score", grouped(f.Score)},
	})
	s.list("Columns", len(f.Columns), func(i int) string { return fmt.Sprintf("%d %s", i+1, columnText(f.Columns[i])) })
	s.list("Sums", len(f.Sums), func(i int) string { return sumText(f.Sums[i]) })
	rivals := runnersUp(f.Rivals)
	s.list("Runners-up", len(rivals), func(i int) string {
		r := rivals[i]
		return fmt.Sprintf("%s = %q is %s behind: %s", r.Question, r.Answer, grouped(r.Behind), r.Reason)
	})
}

// list prints items under one name.
func (s *screen) list(name string, count int, item func(int) string) {
	for i := range count {
		s.wrappedFacts([]fact{{name, item(i)}})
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
	return fmt.Sprintf("%s, %s explained, %s unread", Count(t.Values, "value"), grouped(t.Explained), grouped(t.Unread))
}

func titles(columns []budget.Column) string {
	var all []string
	for _, c := range columns {
		all = append(all, cmp.Or(c.Title, "no title"))
	}
	return strings.Join(all, " | ")
}

func columnText(c budget.Column) string {
	text := fmt.Sprintf("%q: %s, %s", c.Title, cmp.Or(yearText(c.Year), "no year"), cmp.Or(c.Phase, "no phase"))
	if c.Scale != 0 {
		text += fmt.Sprintf(", in %s €", grouped(int(c.Scale)))
	}
	if c.Doubt != "" {
		text += "; in doubt: " + c.Doubt
	}
	return text
}

func sumText(sum budget.FormSum) string {
	text := fmt.Sprintf("%s = %s: holds %s", sum.Row, clip(sum.Terms, itemLength), grouped(sum.Holds))
	if sum.Fails > 0 {
		text += ", fails " + grouped(sum.Fails)
	}
	if len(sum.FailsOn) > 0 {
		text += ", first on " + onPages(sum.FailsOn, screenRanges)
	}
	return text
}

func (s *screen) regions(regions []summary.Region) {
	for _, r := range regions {
		unit := "no unit"
		if r.Unit != "" && r.Heading == (page.Box{}) {
			unit = words("unit", r.Unit, r.UnitName) + ", from another page"
		} else if r.Unit != "" {
			unit = words("unit", r.Unit, r.UnitName) + ", read at " + boxText(r.Heading)
		}
		amounts := []string{Count(r.Values, "value")}
		for _, e := range r.Explained {
			amounts = append(amounts, fmt.Sprintf("%s %s", grouped(e.Amounts), e.Reason))
		}
		amounts = append(amounts, grouped(len(r.Unread))+" unread")
		s.wrappedFacts([]fact{{"Region", boxText(r.Box) + ": " + strings.Join(amounts, ", ")}, {"", unit}})
	}
}

// boxText is in whole points, from the page's top left.
func boxText(b page.Box) string {
	return fmt.Sprintf("x %.0f–%.0f, y %.0f–%.0f", points(b.X0), points(b.X1), points(b.Y0), points(b.Y1))
}
