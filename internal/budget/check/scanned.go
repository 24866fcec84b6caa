package check

import (
	"beleg/internal/budget"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// proving is how much a sum that holds says about one of its cells.
type proving uint8

const (
	provesNot proving = iota
	// provesWeakly verifies a cell that no failed sum includes.
	provesWeakly
	proves
)

// provesScanned is stricter than for text, because a misread digit is far likelier than a misprinted one,
// and is likely to be made again wherever the same digits stand.
func (c *checker) provesScanned(s *budget.Sum, index int, effect amount.Cents) proving {
	cell := &c.Cells[index]
	if s.Difference != 0 {
		return provesNot
	}
	// Actual figures in whole euros miss their sums by a euro or two, which a wrong last digit can make good.
	if s.Tolerance > 0 && c.Tables[cell.Table].Columns[cell.Column].Phase == budget.Actual && cell.Amount != 0 && !cell.Confirmed {
		return provesNot
	}
	verdict, allZero := proves, true
	for i, otherEffect := range members(s) {
		other := &c.Cells[i]
		allZero = allZero && other.Amount == 0
		opposed := (cell.Amount*effect < 0) != (other.Amount*otherEffect < 0)
		if i == index || other.Source == page.FromText || !opposed || !startAlike(cell.Amount, other.Amount) {
			continue
		}
		if !cell.Confirmed || !other.Confirmed {
			return provesNot
		}
		if cell.Amount.Abs() == other.Amount.Abs() {
			verdict = provesWeakly
		}
	}
	if allZero && !cell.Confirmed {
		return provesNot
	}
	return verdict
}

// doubtRepeats takes back what rests only on repeating a scanned amount that fails elsewhere.
// A minus that was overlooked in one print of a number is likely to be overlooked in all.
func (c *checker) doubtRepeats(statuses []budget.Status, slack []amount.Cents) {
	tainted := map[int]bool{}
	for i, status := range statuses {
		if status == budget.Mismatch && c.Cells[i].Source != page.FromText && c.Cells[i].Amount != 0 {
			tainted[i] = true
		}
	}
	for before := 0; len(tainted) > before; {
		before = len(tainted)
		for i := range c.proof.Sums {
			s := &c.proof.Sums[i]
			for a := range members(s) {
				if !tainted[a] || !s.Holds() {
					continue
				}
				for b := range members(s) {
					if statuses[b] == budget.Verified && slack[b] == unproven-1 && c.Cells[a].Amount.Abs() == c.Cells[b].Amount.Abs() {
						statuses[b], tainted[b] = budget.Unchecked, true
					}
				}
			}
		}
	}
}

// startAlike reports whether two amounts other than zero have the same length and the same first two digits.
func startAlike(a, b amount.Cents) bool {
	a, b = a.Abs(), b.Abs()
	for max(a, b) >= 100 {
		a, b = a/10, b/10
	}
	return a == b && a != 0
}
