package check

import (
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/paper/page"
)

// lostTable is how many amounts outside any table show that a page's text failed to make one. Prose has fewer.
const lostTable = 25

// Open lists the pages on which each way of reading a picture may prove more. A text page is on none of them.
type Open struct {
	// OCR has the scans without text, and the pages with garbled text or a scan's text layer whose tables fail.
	OCR []int `json:"ocr,omitempty"`
	// Look has the pages with amounts that were read once and that their sums do not prove.
	Look []int `json:"look,omitempty"`
	// Model has the pages with a scanned table that does not add up, or that gave no amount at all.
	Model []int `json:"model,omitempty"`
	// Scanned counts the pages that have been read from their picture.
	Scanned int `json:"scanned,omitempty"`
}

// OpenOf finds what a proof leaves open.
func OpenOf(c budget.Checked) Open {
	r := c.Reading
	if len(r.Scans) == 0 && !slices.ContainsFunc(r.Unread, func(u budget.Unread) bool { return u.Kind != budget.LooseAmounts && u.Kind != budget.Pictured }) {
		return Open{}
	}
	filled, fails, ocr, look, model := map[int]bool{}, map[int]bool{}, map[int]bool{}, map[int]bool{}, map[int]bool{}
	unproven := Unproven(c)
	for _, i := range Unconfirmed(c) {
		look[r.Cells[i].Page] = true
	}
	for i := range r.Cells {
		cell := &r.Cells[i]
		isPlan, mismatch := r.Tables[cell.Table].Statement != budget.Other, c.Proof.Statuses[i] == budget.Mismatch
		if i == 0 || cell.Page != r.Cells[i-1].Page {
			filled[cell.Page] = true
		}
		if isPlan && (mismatch || unproven[i]) {
			fails[cell.Page] = true
		}
		if cell.Source >= page.FromOCR && isPlan && mismatch {
			model[cell.Page] = true
		}
	}
	// Garbled digits make the same sum fail on many pages, and those are no mismatch.
	for _, i := range c.Proof.Misread {
		fails[r.Cells[i].Page] = true
	}
	for _, u := range r.Unread {
		faulty := u.Kind == budget.Garbled || u.Kind == budget.ScannedWithText
		if u.Kind == budget.Scanned || faulty && (fails[u.Page] || u.Amounts >= lostTable) || u.Kind == budget.Garbled && (!filled[u.Page] || u.GarbledNumbers > 0) {
			ocr[u.Page] = true
		}
	}
	for _, s := range r.Scans {
		if (s.Kind == page.Table || s.Kind == page.Illegible) && !filled[s.Page] {
			model[s.Page] = true
		}
	}
	return Open{slices.Sorted(maps.Keys(ocr)), slices.Sorted(maps.Keys(look)), slices.Sorted(maps.Keys(model)), len(r.Scans)}
}

// Unconfirmed lists the cells that were read once by OCR and whose second reading may prove something:
// the unproven ones, and those that would prove one of them if they were not so like it.
func Unconfirmed(c budget.Checked) (cells []int) {
	all, unproven := c.Reading.Cells, Unproven(c)
	wanted := slices.Clone(unproven)
	for i := range c.Proof.Sums {
		s := &c.Proof.Sums[i]
		for a := range members(s) {
			if !unproven[a] || s.Difference != 0 {
				continue
			}
			for b := range members(s) {
				wanted[b] = wanted[b] || startAlike(all[a].Amount, all[b].Amount)
			}
		}
	}
	for i := range all {
		if wanted[i] && all[i].Source >= page.FromOCR && !all[i].Confirmed {
			cells = append(cells, i)
		}
	}
	return cells
}

// Unproven says for each cell whether it was read from a picture and is in a sum, yet is not verified.
// A cell whose unit, column or row is in doubt does not count, since no better reading of its digits would verify it.
func Unproven(c budget.Checked) []bool {
	r := c.Reading
	unproven := make([]bool, len(r.Cells))
	for i := range c.Proof.Sums {
		for index := range members(&c.Proof.Sums[i]) {
			cell, status := &r.Cells[index], c.Proof.Statuses[index]
			t := &r.Tables[cell.Table]
			doubted := c.Proof.Doubts[cell.Table] != "" || t.Columns[cell.Column].Doubt != "" || t.Rows[cell.Row].Doubt != ""
			unproven[index] = cell.Source != page.FromText && (status == budget.Mismatch || status == budget.Unchecked && !doubted)
		}
	}
	return unproven
}
