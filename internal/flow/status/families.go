package status

import (
	"cmp"
	"maps"
	"slices"

	"beleg/internal/budget/register"
)

// Family has the partly read documents of one layout. Count is what a reader that mastered it would gain.
type Family struct {
	ID string `json:"family"`
	Count
	// Documents may be fewer than Total.
	Documents []Document `json:"documents"`
	Total     int        `json:"total"`
}

// Examples are the first few documents.
func (f Family) Examples() []Document {
	const few = 3
	return page(f.Documents, few, 0)
}

// Document is a stored PDF.
type Document struct {
	SHA256 string `json:"document"`
	Name   string `json:"name"`
}

// families lists those with partly read documents in an area, the one with the most municipalities first, and then by residents.
func (inv inventory) families(area register.Area) []Family {
	byID, counted := map[string]Family{}, map[[2]string]bool{}
	for _, d := range inv.partlyRead {
		if !area.Has(d.ARS) {
			continue
		}
		f := byID[d.Family]
		if f.ID = d.Family; f.Total == 0 || f.Documents[f.Total-1].SHA256 != d.SHA256 {
			f.Documents, f.Total = append(f.Documents, Document{d.SHA256, d.Name}), f.Total+1
		}
		if key := [2]string{d.Family, d.BodyKey}; !counted[key] {
			body, _ := inv.index.Find(d.ARS) // One outside the register has no residents.
			f.Count, counted[key] = f.plus(body), true
		}
		byID[d.Family] = f
	}
	families := slices.AppendSeq([]Family{}, maps.Values(byID))
	slices.SortFunc(families, func(a, b Family) int {
		return cmp.Or(cmp.Compare(b.Municipalities, a.Municipalities), cmp.Compare(b.Residents, a.Residents), cmp.Compare(b.Total, a.Total), cmp.Compare(a.ID, b.ID))
	})
	return families
}
