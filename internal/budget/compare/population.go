package compare

import (
	"strconv"

	"beleg/internal/paper/amount"
)

// Population is a count of residents. Date is YYYY-MM-DD, or empty where the register names no day.
type Population struct {
	Residents int    `json:"residents"`
	Date      string `json:"date"`
}

// PopulationFor picks from counts in the order of their dates the last before a year begins, or else the first.
func PopulationFor(counts []Population, year int) *Population {
	var picked *Population
	for i, p := range counts {
		if p.Residents > 0 && (picked == nil || picked.Date == "" || p.Date < strconv.Itoa(year)) {
			picked = &counts[i]
		}
	}
	return picked
}

// Share divides an amount among the residents, to the nearest cent.
func (p Population) Share(total amount.Cents) amount.Cents {
	n := amount.Cents(p.Residents)
	share := (total.Abs() + n/2) / n
	if total < 0 {
		return -share
	}
	return share
}
