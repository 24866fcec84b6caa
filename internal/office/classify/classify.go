// Package classify splits a file's pages into documents and names their kinds.
package classify

import (
	"fmt"
	"slices"

	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

// The kinds beside those of package invoice.
const (
	Budget = "budget"
	Other  = "other"
)

// Kinds are those that need no training.
var Kinds = []string{invoice.Invoice, invoice.CreditNote, invoice.Order, invoice.Reminder, Budget, Other}

// Part is a document within a file.
type Part struct {
	First int    `json:"first_page"`
	Last  int    `json:"last_page"`
	Kind  string `json:"kind"`
	// Confidence runs from 0 to 1. The built-in classifier's is a rank of its evidence, and no probability.
	Confidence float64 `json:"confidence"`
}

// The confidences of the built-in classifier.
const (
	certain  = 1
	likely   = 0.9
	probable = 0.7
	doubtful = 0.5
	unread   = 0
)

// run is a part while its pages are gathered.
type run struct {
	Part
	head, last sheet
	// total and tables say what its pages have had so far.
	total, tables bool
	// unsure is set if one of them may as well be an invoice.
	unsure bool
}

// Split gives every page to exactly one part.
func Split(pages []page.Page, attachments []pdf.Attachment, lessons []Lesson) []Part {
	var runs []*run
	for i := range pages {
		s := readSheet(pages[i:i+1], lessons)
		if len(runs) == 0 || runs[len(runs)-1].endsBefore(s) {
			runs = append(runs, &run{Part: Part{First: i + 1}, head: s})
		}
		runs[len(runs)-1].add(s, i+1)
	}
	var parts []Part
	for _, r := range runs {
		p := r.finish()
		if n := len(parts); n > 0 && r.head.kind == Budget && p.Kind == Other && parts[n-1].Kind == Other { // a paper that only speaks of one
			parts[n-1].Last = p.Last
			continue
		}
		parts = append(parts, p)
	}
	return withXML(parts, pages, attachments)
}

// OpensWithBudget reports whether Split, given no attachments and no lessons, would make a budget of the first pages.
// It stops at the first table, since no later page changes that.
func OpensWithBudget(pages []page.Page) bool {
	var r run
	for i := range pages {
		s := readSheet(pages[i:i+1], nil)
		if i == 0 {
			r.head = s
		}
		if r.head.kind != Budget || i > 0 && r.endsBefore(s) {
			return false
		}
		if r.add(s, i+1); r.finish().Kind == Budget {
			return true
		}
	}
	return false
}

// endsBefore decides whether a page begins another document.
func (r *run) endsBefore(s sheet) bool {
	commercial := isCommercial(r.head.kind)
	switch {
	case s.blank || r.head.blank:
		return false
	case s.unread || r.head.unread:
		return r.head.kind != Budget && s.unread != r.head.unread
	case r.head.kind == Budget:
		// Its chapters and annexes may be called anything, and count their pages anew.
		return s.learned || s.paper && !s.table && r.tables || isCommercial(s.kind) && s.Number.Value != "" && s.Date.Value != "" && !s.table
	case s.folio > 1 && s.folio == r.last.folio+1:
		return s.kind == Budget && r.head.kind == Other && s.titled
	case s.Foreign.Cell != nil && !s.learned && s.kind != Budget && !s.paper:
		return r.yieldsTo(s)
	case s.Implied && r.head.Foreign.Cell != nil && !r.total && s.folio != 1 && !s.letter && invoice.HasPrices(r.last.text): // the page with an offer's sums
		r.unsure = true
		return false
	case s.Implied && commercial && r.opensAfter(s):
		return true
	case s.Implied && s.kind == invoice.Invoice && commercial && !r.total && s.folio != 1 && (s.Number.Value == "" || s.Date.Value == ""): // the page with the sums
		return false
	case isCommercial(s.kind) && commercial:
		return r.differsFrom(s)
	case s.kind != "":
		return s.folio <= 1 || s.kind != r.head.kind || r.last.folios > 0 && r.last.folio == r.last.folios
	case s.folio == 1 || r.last.folios > 0 && r.last.folio == r.last.folios:
		return true
	}
	return s.letter && (r.total || !commercial) || r.opensAfter(s)
}

// yieldsTo decides on a page that is headed as an offer, a delivery note, a reminder or the like. In plain type such a line may
// as well head some items of an invoice, or be repeated on each page.
func (r *run) yieldsTo(s sheet) bool {
	if isCommercial(r.head.kind) {
		return s.Foreign.Prominent || s.Foreign.Reminder || s.folio == 1 || invoice.Settled(r.last.text) && !s.cites(r.head)
	}
	return s.folio == 1 || s.folio == 0 && (r.head.Foreign.Cell == nil || s.reference() != r.head.reference())
}

// opensAfter reports whether a page under an unknown heading follows a finished document, and is no annex to it.
func (r *run) opensAfter(s sheet) bool {
	if s.folio > 1 || s.terms || s.cites(r.head) || r.last.folio < r.last.folios || r.head.paper {
		return false
	}
	if heading := invoice.Heading(s.text, r.head.text); heading != nil && annexTitle().MatchString(heading.Key) || heading == nil && !s.addressedLike(r.head) {
		return false
	}
	if isCommercial(r.head.kind) {
		return invoice.Settled(r.last.text)
	}
	return r.head.Foreign.Cell != nil || r.head.letter && r.last.closed
}

// differsFrom tells the first page of the next invoice from a page that repeats the head of this one.
func (r *run) differsFrom(s sheet) bool {
	differ := func(a, b form.Field) bool { return a.Value != "" && b.Value != "" && a.Value != b.Value }
	switch {
	case s.folio == 1, r.last.folios > 0 && r.last.folio == r.last.folios:
		return true
	case s.folio > 1:
		return differ(s.Number, r.head.Number) && s.titled
	case s.kind == invoice.Order && r.head.kind != invoice.Order && !r.total: // an item that cites its order
		return false
	case differ(s.Number, r.head.Number):
		return s.titled || s.Date.Value != ""
	}
	const slack = 1 // A copy may have a line that says so.
	redated := s.DateLabelled && differ(s.Date, r.head.Date)
	if s.Number.Value != "" && s.Number.Value == r.head.Number.Value && !redated && max(s.lines-r.head.lines, r.head.lines-s.lines) > slack {
		return false
	}
	if s.Implied {
		return s.letter || s.Number.Value != r.head.Number.Value && differ(s.Date, r.head.Date)
	}
	return r.total && s.titled && s.Date.Value != "" && (differ(s.Date, r.head.Date) || s.total || s.Number.Value != r.head.Number.Value)
}

func isCommercial(kind string) bool {
	return kind == invoice.Invoice || kind == invoice.CreditNote || kind == invoice.Order
}

func (r *run) add(s sheet, number int) {
	if r.Last = number; s.blank {
		return
	}
	if r.head.blank {
		r.head = s
	}
	r.last, r.total, r.tables = s, r.total || s.total, r.tables || s.table
}

func (r *run) finish() Part {
	p, h := r.Part, r.head
	p.Kind, p.Confidence = h.kind, likely
	switch {
	case h.unread:
		p.Kind, p.Confidence = Other, unread
	case h.learned:
		p.Confidence = h.likeness
	case h.kind == Budget && !r.tables:
		p.Kind, p.Confidence = Other, probable
	case h.kind == Other && h.Foreign.Cell != nil && r.total && h.Kind == invoice.Invoice && h.Number.Value != "": // It has an invoice's number too.
		p.Confidence = doubtful
	case h.kind == Other && h.Foreign.Cell != nil && r.total && !h.Foreign.Prominent: // The line may only cite an offer.
		p.Confidence = doubtful
	case isCommercial(h.kind):
		evidence := slices.DeleteFunc([]bool{h.titled, h.Number.Value != "", h.Date.Value != "", r.total}, func(has bool) bool { return !has })
		p.Confidence = []float64{doubtful, doubtful, doubtful, probable, likely}[len(evidence)]
	case h.kind == "" && r.total: // It may be an invoice in words that are not known.
		p.Kind, p.Confidence = Other, doubtful
	case h.kind == "":
		p.Kind, p.Confidence = Other, probable
	}
	if r.unsure || r.last.folio < r.last.folios && isCommercial(p.Kind) { // Pages are missing, or have gone to the next part.
		p.Confidence = min(p.Confidence, doubtful)
	}
	return p
}

// withXML lets the embedded XML name the kind of its part. A file with one invoice and such XML is one document, annexes included.
func withXML(parts []Part, pages []page.Page, attachments []pdf.Attachment) []Part {
	var kinds []string
	for _, a := range attachments {
		if x, err := invoice.ParseXML(a.Content); err == nil {
			kinds = append(kinds, x.Kind)
		}
	}
	if len(kinds) == 1 && !slices.ContainsFunc(parts[1:], func(p Part) bool { return p.Kind != Other }) && parts[0].Kind != Budget {
		return []Part{{1, len(pages), kinds[0], certain}}
	}
	return parts
}

// AttachmentsOf picks the XML that belongs to some pages of a file: all for the whole of it, and else what has their number and date.
func AttachmentsOf(p Part, pages []page.Page, attachments []pdf.Attachment) (own []pdf.Attachment) {
	if len(attachments) == 0 || p.Last-p.First+1 == len(pages) {
		return attachments
	}
	head := invoice.ReadHead(form.Lay(pages[p.First-1 : min(p.Last, p.First+1)]))
	for _, a := range attachments {
		x, err := invoice.ParseXML(a.Content)
		if err == nil && x.Fields[invoice.Number].Value == head.Number.Value && x.Fields[invoice.Date].Value == head.Date.Value {
			own = append(own, a)
		}
	}
	return own
}

// Cover makes a tiling of what another classifier proposes for the first pages of a file. Pages that it has left out,
// and all that it has not seen, stay with the part before them.
func Cover(proposed []Part, seen, pages int) []Part {
	proposed = slices.DeleteFunc(slices.Clone(proposed), func(p Part) bool { return p.First < 1 || p.First > seen })
	slices.SortStableFunc(proposed, func(a, b Part) int { return a.First - b.First })
	var parts []Part
	for _, p := range proposed {
		p.Confidence = min(max(p.Confidence, 0), 1)
		if n := len(parts); n == 0 {
			p.First = 1
		} else if parts[n-1].First == p.First { // two claims to one page
			parts[n-1].Confidence = unread
			continue
		} else {
			parts[n-1].Last = p.First - 1
		}
		p.Last = pages
		parts = append(parts, p)
	}
	if len(parts) == 0 {
		return []Part{{1, pages, Other, unread}}
	}
	return parts
}

// Tiles returns an error unless parts have each of the pages from first to last once, in order.
func Tiles(parts []Part, first, last int) error {
	next := first
	for _, p := range parts {
		if p.First != next || p.Last < p.First {
			return fmt.Errorf("the pages %d-%d do not follow on: page %d must come next", p.First, p.Last, next)
		}
		next = p.Last + 1
	}
	if next != last+1 {
		return fmt.Errorf("the parts end with page %d, but the last page is %d", next-1, last)
	}
	return nil
}
