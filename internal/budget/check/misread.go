package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/page"
)

const (
	// misreadTables and misreadShare, a divisor, separate a misreading, which repeats, from misprints, which do not.
	misreadTables = 3
	misreadShare  = 4
	// shownPages is how many pages of a failing sum are listed.
	shownPages = 8
)

// formRow is a row of a form, whichever table prints it.
type formRow struct {
	form        int
	line, label string
}

// record is how a row's sum fares in all tables of its form.
type record struct {
	formRow
	budget.FormSum
	// tables counts those in which it has something to add, and failing those in which it fails.
	tables, failing int
	lastTable       int
	lastFailing     int
	failed          []int // indexes Proof.Sums
}

// isMisread reports whether the sum fails so often that the reader must be wrong, and not the document.
func (r *record) isMisread() bool {
	return r.failing >= misreadTables && r.failing*misreadShare >= r.tables || len(r.failed) >= misreadTables && r.Holds == 0
}

// recordsOf follows the sums within the plans' tables through their forms.
func recordsOf(reading *budget.Reading, sums []budget.Sum) []*record {
	var records []*record
	byRow := map[formRow]*record{}
	var last *record
	lastRow := [2]int{budget.None, 0}
	for i := range sums {
		s := &sums[i]
		if s.Kind != budget.TableSum && s.Kind != budget.AccountSum || s.Total == budget.None {
			continue
		}
		cell := &reading.Cells[s.Total]
		t := &reading.Tables[cell.Table]
		if t.Form == budget.None || t.Statement == budget.Other || cell.Amount == 0 && s.Difference == 0 {
			continue
		}
		if at := [2]int{cell.Table, cell.Row}; at != lastRow {
			row := &t.Rows[cell.Row]
			key := formRow{t.Form, row.Line, ""}
			if row.Line == "" {
				key.label = cmp.Or(string(row.Concept), row.Label)
			}
			if last, lastRow = byRow[key], at; last == nil {
				last = &record{formRow: key, FormSum: budget.FormSum{Row: strings.TrimSpace(row.Line + " " + row.Label)}, lastTable: budget.None, lastFailing: budget.None}
				byRow[key], records = last, append(records, last)
			}
			if last.tables < misreadTables {
				if terms := formulaOf(t, row); len(terms) > len(last.Terms) {
					last.Terms = terms
				}
			}
		}
		last.add(s, i, cell, reading)
	}
	return records
}

func (r *record) add(s *budget.Sum, index int, total *budget.Cell, reading *budget.Reading) {
	if r.lastTable != total.Table {
		r.tables, r.lastTable = r.tables+1, total.Table
	}
	if s.Holds() {
		r.Holds++
		return
	}
	if r.Fails++; len(r.FailsOn) < shownPages && !slices.Contains(r.FailsOn, total.Page) {
		r.FailsOn = append(r.FailsOn, total.Page)
	}
	for cell := range members(s) {
		if reading.Cells[cell].Source != page.FromText {
			return // OCR errs on every page, and is asked again
		}
	}
	if r.failed = append(r.failed, index); r.lastFailing != total.Table {
		r.failing, r.lastFailing = r.failing+1, total.Table
	}
}

func formulaOf(t *budget.Table, row *budget.Row) string {
	if len(row.Terms) > 0 && t.Rows[row.Terms[0].Index].Account != "" {
		return "its accounts"
	}
	var b strings.Builder
	for _, term := range row.Terms {
		own := &t.Rows[term.Index]
		if term.Sign < 0 {
			b.WriteString(" - ")
		} else {
			b.WriteString(" + ")
		}
		b.WriteString(cmp.Or(own.Line, own.Account, own.Label))
	}
	return strings.TrimSpace(strings.TrimPrefix(b.String(), " + "))
}

// SumsByForm tells how the sums of each form's rows fare, by the form's index.
func SumsByForm(c budget.Checked) map[int][]budget.FormSum {
	byForm := map[int][]budget.FormSum{}
	for _, r := range recordsOf(c.Reading, c.Proof.Sums) {
		byForm[r.form] = append(byForm[r.form], r.FormSum)
	}
	return byForm
}

// misreadSums finds the failed sums that are the reader's fault, and notes that once for each form.
func (c *checker) misreadSums(failed []int) map[int]bool {
	misread, noted := map[int]bool{}, map[int]bool{}
	for _, i := range failed {
		if c.restsOnDoubt(&c.proof.Sums[i]) {
			misread[i] = true
		}
	}
	if len(failed) < misreadTables {
		return misread
	}
	for _, r := range recordsOf(c.Reading, c.proof.Sums) {
		if !r.isMisread() {
			continue
		}
		for _, sum := range r.failed {
			misread[sum] = true
		}
		if !noted[r.form] {
			noted[r.form] = true
			c.note(budget.Misread, r.FailsOn[0], fmt.Sprintf("The sum of %q fails in %d of %d tables, first on page %d. The reader has probably misread them, "+
				"so these values are not verified and no finding is made; see `beleg layout --page %[4]d`.", r.Row, r.failing, r.tables, r.FailsOn[0]))
		}
	}
	return misread
}

// restsOnDoubt reports whether a sum has a cell whose column or row the reader may have mistaken, or may lack
// a term because its text is garbled.
func (c *checker) restsOnDoubt(s *budget.Sum) bool {
	spansTables := s.Kind == budget.UnitSum || s.Kind == budget.MeasureSum
	if spansTables && c.garbled.numbers {
		return true
	}
	for index := range members(s) {
		cell := &c.Cells[index]
		if c.garbled.tables[cell.Table] {
			return true
		}
		t := &c.Tables[cell.Table]
		if why := cmp.Or(t.Rows[cell.Row].Doubt, t.Columns[cell.Column].Doubt); cell.Source == page.FromText && why != "" && why != budget.NoPhase && why != budget.NoYear {
			return true
		}
	}
	return false
}

// garbling is where a font's wrong or missing characters may have cost a reading some amounts.
type garbling struct {
	// tables are those with a row on such a page.
	tables map[int]bool
	// numbers is set if any number is known to be lost.
	numbers bool
}

func garblingOf(r *budget.Reading) garbling {
	g, pages := garbling{tables: map[int]bool{}}, map[int]bool{}
	for _, u := range r.Unread {
		if u.Kind == budget.Garbled {
			pages[u.Page], g.numbers = true, g.numbers || u.GarbledNumbers > 0
		}
	}
	for i := 0; i < len(r.Tables) && len(pages) > 0; i++ {
		g.tables[i] = slices.ContainsFunc(r.Tables[i].Rows, func(row budget.Row) bool { return pages[row.Page] })
	}
	return g
}
