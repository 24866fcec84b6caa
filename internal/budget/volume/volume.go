// Package volume finds the files that make up one edition, reads and checks them as one, and gives each its share.
package volume

import (
	"fmt"
	"hash/crc32"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
)

// Outline is what a file, read alone, says of the edition that it may be a volume of.
type Outline struct {
	// Edition is the same for all volumes. It is empty for a file with no plan or no year.
	Edition string       `json:"edition,omitempty"`
	State   budget.State `json:"state,omitempty"`
	// Body is the printed name, folded.
	Body string `json:"body,omitempty"`
	// Seats has a hash for each statement of each unit.
	Seats []uint32 `json:"seats,omitempty"`
	// Open says that the file is evidently not all of its edition.
	Open bool `json:"open,omitempty"`
}

// OutlineOf describes a file that was read alone.
func OutlineOf(c budget.Checked) Outline {
	r, id := c.Reading, c.Reading.Identity
	if !r.HasPlan() || id.Years.First == 0 {
		return Outline{}
	}
	o := Outline{Edition: fmt.Sprint(id.Years, " ", id.Edition.Kind, " ", id.Scope), State: id.Edition.State, Body: lexicon.Fold(id.Body)}
	for i := range r.Tables {
		if t := &r.Tables[i]; t.Unit != budget.None && t.Statement != budget.Other {
			o.Seats = append(o.Seats, crc32.ChecksumIEEE([]byte(string(t.Statement)+" "+r.Units[t.Unit].Code)))
		}
	}
	slices.Sort(o.Seats)
	o.Seats = slices.Compact(o.Seats)
	// One Nachtrag follows another, and prints other units. Only its number tells it from a volume.
	if id.Edition.Kind == budget.Nachtrag {
		o.Edition += fmt.Sprint(" ", id.Edition.Number)
	}
	o.Open = o.Body == "" || len(o.Seats) == 0 || Missing(c) != "" || slices.ContainsFunc(c.Proof.Notes, isIncomplete)
	return o
}

func isIncomplete(n budget.Note) bool { return n.Kind == budget.Incomplete }

// sharedSeats is how many seats two volumes may both have: those of the unit at the cut, and its parents.
const sharedSeats = 3

// Complements reports whether two files print different parts of an edition, and so are no two versions of one part.
func (o Outline) Complements(p Outline) bool {
	if o.Edition != p.Edition || o.State != p.State && o.State != budget.Unknown && p.State != budget.Unknown {
		return false
	}
	shared := 0
	for _, seat := range o.Seats {
		if _, found := slices.BinarySearch(p.Seats, seat); found {
			shared++
		}
	}
	smaller, larger := min(len(o.Seats), len(p.Seats)), max(len(o.Seats), len(p.Seats))
	return shared < larger && (shared <= sharedSeats || 5*shared <= smaller)
}

// IsExcerptOf reports whether a file prints a good deal less of what another does. A corrected copy may lack a unit or two.
func (o Outline) IsExcerptOf(p Outline) bool {
	return o.Edition == p.Edition && !o.Complements(p) && 10*len(o.Seats) < 9*len(p.Seats)
}

// Missing says what shows that a volume of the edition is not there, or nothing.
func Missing(c budget.Checked) string {
	r := c.Reading
	have, v := max(1, r.Binding.Volumes), r.Identity.Volume
	switch {
	case have < v.Of:
		return fmt.Sprintf("the cover says Band %d von %d, and %d of them are here", v.Number, v.Of, have)
	case have < v.Number:
		return fmt.Sprintf("the cover says Band %d, and %d volumes are here", v.Number, have)
	case v.Number > 0 && v.Of == 0 && have == 1:
		return fmt.Sprintf("the cover says Band %d, and no other is here", v.Number)
	case r.Binding.Volumes > 0 || r.Identity.Edition.Kind != budget.Plan || r.Identity.Scope != budget.Core || !r.HasPlan():
		return ""
	case !slices.ContainsFunc(r.Tables, func(t budget.Table) bool { return t.Unit == budget.None && t.Statement != budget.Other }):
		return "it has no Gesamtplan"
	}
	return ""
}
