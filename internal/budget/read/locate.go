package read

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// logicalPages are those that a pass has read, in order. The steps before the proof know only their numbers and boxes.
type logicalPages []*ledger.LogicalPage

func (all logicalPages) byNumber(number int) *ledger.LogicalPage {
	at, _ := slices.BinarySearchFunc(all, number, func(l *ledger.LogicalPage, number int) int { return l.Number - number })
	return all[min(at, len(all)-1)]
}

// renumber replaces the number of a logical page by that of its first page.
func (all logicalPages) renumber(number *int) {
	if *number > 0 {
		*number = all.byNumber(*number).Origins[0].Page.Number
	}
}

func lastPageOf(l *ledger.LogicalPage) int { return l.Origins[len(l.Origins)-1].Page.Number }

// locate gives a reading the page numbers and boxes of the PDF.
func (all logicalPages) locate(r *budget.Reading) {
	if !slices.ContainsFunc(all, func(l *ledger.LogicalPage) bool {
		o := &l.Origins[0]
		return len(l.Origins) > 1 || o.Page.Number != l.Number || o.DX != 0 || o.DY != 0 || o.Page.Tilt != page.Tilt{}
	}) {
		return
	}
	r.Pages = len(slices.Compact(all.pages()))
	for i := range r.Cells {
		c := &r.Cells[i]
		c.Page, c.Box = all.byNumber(c.Page).Locate(c.Box)
	}
	for i := range r.Stated {
		s := &r.Stated[i]
		s.Page, s.Box = all.byNumber(s.Page).Locate(s.Box)
	}
	for i := range r.Tables {
		for j := range r.Tables[i].Rows {
			all.renumber(&r.Tables[i].Rows[j].Page)
		}
	}
	for i := range r.Units {
		all.renumber(&r.Units[i].Page)
	}
	for i := range r.Identity.Evidence {
		all.renumber(&r.Identity.Evidence[i].Page)
	}
	for i := range r.Parts {
		all.locateRange(&r.Parts[i].FirstPage, &r.Parts[i].LastPage)
	}
	for i := range r.Profile.Parts {
		all.locateRange(&r.Profile.Parts[i].FirstPage, &r.Profile.Parts[i].LastPage)
	}
	for i := range r.Unread {
		all.renumber(&r.Unread[i].Page)
	}
	r.Unread = slices.Compact(r.Unread)
	var scans []budget.Scan
	for _, s := range r.Scans {
		for _, o := range all.byNumber(s.Page).Origins {
			scans = append(scans, budget.Scan{Page: o.Page.Number, Kind: s.Kind})
		}
	}
	r.Scans = slices.Compact(scans)
	for i := range r.Forms {
		var regions []budget.Region
		for _, g := range r.Forms[i].Regions {
			regions = append(regions, locateRegion(all.byNumber(g.Page), g)...)
		}
		r.Forms[i].Regions = regions
	}
}

func (all logicalPages) pages() (numbers []int) {
	for _, l := range all {
		for i := range l.Origins {
			numbers = append(numbers, l.Origins[i].Page.Number)
		}
	}
	return numbers
}

func (all logicalPages) locateRange(first, last *int) {
	all.renumber(first)
	*last = lastPageOf(all.byNumber(*last))
}

// locateRegion gives a region for each page that a table takes. The first has the counts.
func locateRegion(l *ledger.LogicalPage, g budget.Region) (regions []budget.Region) {
	for i := range l.Origins {
		o, own := &l.Origins[i], budget.Region{Unit: g.Unit}
		located := func(boxes []page.Box) (here []page.Box) {
			for _, b := range boxes {
				if l.OriginOf(b) == o {
					_, b = l.Locate(b)
					here = append(here, b)
				}
			}
			return here
		}
		box := g.Box
		if box.X0 = max(box.X0, o.From); i+1 < len(l.Origins) {
			box.X1 = min(box.X1, l.Origins[i+1].From-1)
		}
		if box.Width() < 0 {
			continue
		}
		if len(regions) == 0 {
			own = g
		}
		if own.Heading != (page.Box{}) {
			_, own.Heading = l.Locate(own.Heading)
		}
		own.Page, own.Box = l.Locate(box)
		own.Columns, own.Unread = located(g.Columns), located(g.Unread)
		regions = append(regions, own)
	}
	return regions
}
