package volume

import (
	"fmt"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/page"
)

// pageContent is a page's words without what numbers it: its last line, and the short numbers of its first.
// It is empty for a page with few words, such as a divider, which may well come twice.
func pageContent(p *page.Page) string {
	// A number below the top twentieth of the page may be a unit's code.
	const fewestWords, longestNumber, marginShare = 30, 4, 20
	if len(p.Words) < fewestWords {
		return ""
	}
	top, bottom := p.Words[0].Y1, p.Words[0].Y0
	for _, w := range p.Words {
		top, bottom = min(top, w.Y1), max(bottom, w.Y0)
	}
	var text strings.Builder
	for _, w := range p.Words {
		short := len(w.Text) <= longestNumber && strings.Trim(w.Text, "0123456789") == ""
		if inFooter := w.Y1 > bottom && !strings.ContainsAny(w.Text, ".,"); !inFooter && (w.Y0 >= top || !short || p.Height < marginShare*w.Y0) {
			text.WriteString(w.Text + " ")
		}
	}
	return text.String()
}

// repeatedTables marks the tables that an earlier volume prints with the same owner and the same amounts.
func (j joint) repeatedTables() map[int]bool {
	firstIn, repeated := map[string]int{}, map[int]bool{}
	for i := range j.Reading.Tables {
		t := &j.Reading.Tables[i]
		content := j.tableContent(t)
		if at, seen := firstIn[content]; !seen {
			firstIn[content] = j.volumeAt(t.Rows[len(t.Rows)-1].Page)
		} else if at < j.volumeAt(t.Rows[0].Page) {
			repeated[i] = true
		}
	}
	return repeated
}

func (j joint) tableContent(t *budget.Table) string {
	var text strings.Builder
	fmt.Fprintln(&text, t.Statement, t.Part, t.Unit, t.MeasureName)
	for _, row := range t.Rows {
		fmt.Fprintln(&text, row.Line, row.Account, row.Measure, row.Label)
		for _, cell := range j.Reading.Cells[row.First:row.End] {
			fmt.Fprintln(&text, t.Columns[cell.Column].Year, t.Columns[cell.Column].Phase, cell.Amount)
		}
	}
	return text.String()
}

// proven counts the values that are verified, or that count in another volume.
func (j joint) proven() (count int) {
	repeated := j.repeatedTables()
	for i, cell := range j.Reading.Cells {
		if j.Proof.Statuses[i] == budget.Verified || repeated[cell.Table] {
			count++
		}
	}
	return count
}

// provenAlone counts what the volumes verify each by itself, on the pages that the joint reading has.
func (j joint) provenAlone() (count int) {
	for at, v := range j.volumes {
		for i, cell := range v.alone.Reading.Cells {
			if v.alone.Proof.Statuses[i] == budget.Verified && !j.skipped[j.ends[at]-len(v.Pages)+cell.Page] {
				count++
			}
		}
	}
	return count
}
