package edition

import (
	"fmt"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/page"
)

// documentDigits is how much of a file's sha256 an ID holds: 64 bits, too many for two files to share by chance.
const documentDigits = 16

// ID names a value by where it is printed, and so survives re-imports. It needs no index of its own:
// it leads to the document and the page.
type ID struct {
	// Document is the start of the raw file's sha256.
	Document string
	// X and Y are the bottom right corner of the amount's box, in whole points.
	Page, X, Y int
	// Twin counts the earlier values with the same corner. It is almost always zero.
	Twin int
}

// NewID names the value in a box. document is the raw file's sha256.
func NewID(document string, pageNumber int, box page.Box, twin int) ID {
	return ID{
		Document: document[:min(documentDigits, len(document))], Page: pageNumber,
		X: int(max(box.X1, 0) / page.Point), Y: int(max(box.Y1, 0) / page.Point), Twin: twin,
	}
}

// Twins gives each cell its ID.Twin.
func Twins(cells []budget.Cell) []int {
	twins := make([]int, len(cells))
	// Corners are forgotten once their pages are through, since a small map is several times as fast.
	lastOn := map[int]int{}
	for i := range cells {
		if i+1 == len(cells) || cells[i+1].Page != cells[i].Page {
			lastOn[cells[i].Page] = i
		}
	}
	seen, until := map[[3]int]int{}, -1
	for i := range cells {
		if i > until {
			clear(seen)
		}
		if i == 0 || cells[i].Page != cells[i-1].Page {
			until = max(until, lastOn[cells[i].Page])
		}
		id := NewID("", cells[i].Page, cells[i].Box, 0)
		corner := [3]int{id.Page, id.X, id.Y}
		twins[i] = seen[corner]
		seen[corner]++
	}
	return twins
}

// String gives the form "3fa9c2d41b07aa11-12-431-220".
func (id ID) String() string {
	s := id.Document + "-" + strconv.Itoa(id.Page) + "-" + strconv.Itoa(id.X) + "-" + strconv.Itoa(id.Y)
	if id.Twin > 0 {
		s += "-" + strconv.Itoa(id.Twin)
	}
	return s
}

// ParseID reads the form of String.
func ParseID(text string) (ID, error) {
	parts := strings.Split(strings.ToLower(strings.TrimSpace(text)), "-")
	id := ID{Document: parts[0]}
	numbers := []*int{&id.Page, &id.X, &id.Y, &id.Twin}
	ok := len(id.Document) == documentDigits && strings.Trim(id.Document, "0123456789abcdef") == "" &&
		(len(parts) == len(numbers) || len(parts) == len(numbers)+1)
	for i := 1; ok && i < len(parts); i++ {
		n, err := strconv.ParseInt(parts[i], 10, 32)
		*numbers[i-1], ok = int(n), err == nil
	}
	if !ok {
		return ID{}, fmt.Errorf("%q is no value id: take one from the column id of an export", text)
	}
	return id, nil
}

// RowKey names a row as "unit|what|measure", with neither page nor line number, so that it is the same in
// every edition. What the row is, is told by its account, else its concept, else the letters of its label.
func RowKey(unit string, row *budget.Row) string {
	what := row.Account
	if what == "" {
		what = string(row.Concept)
		// A "davon" row or a sub-line shares its line's concept.
		if what == "" || row.Role == budget.Memo || row.Role == budget.Detail {
			what += ":" + strings.Map(dropDigit, lexicon.Fold(row.Label))
		}
	}
	return unit + "|" + what + "|" + row.Measure
}

// dropDigit removes the line numbers that a label's formula cites.
func dropDigit(r rune) rune {
	if r >= '0' && r <= '9' {
		return -1
	}
	return r
}
