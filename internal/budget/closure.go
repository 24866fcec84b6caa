package budget

import "slices"

// Closure is a cell's part in making leaves add up to their printed total where only some statuses are listed.
// It has a bit for each Listing in which the cell differs from Proof.Leaves, and so is zero for most cells.
type Closure uint8

// PrintedTotal marks the cells that the leaves of a statement, column and direction must add up to.
const PrintedTotal Closure = 1 << Listings

// Listing says which statuses are listed beside Verified.
type Listing uint8

// The listings.
const (
	OnlyVerified Listing = iota
	WithUnchecked
	WithMismatch
	AllStatuses
	// Listings is their number.
	Listings
)

// ListingOf gives the listing of some statuses, where none means all. It reports false if Verified is not among them.
func ListingOf(statuses []Status) (l Listing, ok bool) {
	has := func(s Status) bool { return len(statuses) == 0 || slices.Contains(statuses, s) }
	if has(Unchecked) {
		l |= WithUnchecked
	}
	if has(Mismatch) {
		l |= WithMismatch
	}
	return l, has(Verified)
}

// Has reports whether values of a status are listed.
func (l Listing) Has(s Status) bool {
	return s == Verified || s == Unchecked && l&WithUnchecked != 0 || s == Mismatch && l&WithMismatch != 0
}

// Bit is set in the Closure of a cell that becomes a leaf in the listing, or ceases to be one.
func (l Listing) Bit() Closure { return 1 << l }

// IsLeaf reports whether a cell is a leaf in a listing, given whether it is among the finest.
func (c Closure) IsLeaf(finest bool, l Listing) bool { return finest != (c&l.Bit() != 0) }
