package volume

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/lazy"
)

// share cuts one volume out of a joint reading, with its own page numbers.
type share struct {
	joint
	position int
	// before is the number of pages in the volumes before it.
	before int
	out    budget.Checked
	// parts, units, forms and cells map the joint reading's indexes to the share's.
	parts, units, forms, cells map[int]int
}

func (j joint) share(position int) budget.Checked {
	own := j.volumes[position]
	s := share{joint: j, position: position, before: j.ends[position] - len(own.Pages), parts: map[int]int{}, cells: map[int]int{}}
	s.units, s.forms = map[int]int{budget.None: budget.None}, map[int]int{}
	r := &budget.Reading{Pages: len(own.Pages), Identity: j.Reading.Identity, Profile: own.alone.Reading.Profile, Binding: j.binding(position)}
	s.out = budget.Checked{Reading: r, Proof: &budget.Proof{}}
	r.Identity.Evidence, r.Scans = own.alone.Reading.Identity.Evidence, own.alone.Reading.Scans
	for _, v := range j.volumes {
		printed := v.alone.Reading.Identity.Volume
		r.Identity.Volume = budget.Volume{Number: max(r.Identity.Volume.Number, printed.Number), Of: max(r.Identity.Volume.Of, printed.Of)}
	}
	for i, part := range j.Reading.Parts {
		if part.LastPage > s.before && part.FirstPage <= j.ends[position] {
			s.part(i)
		}
	}
	for _, u := range j.Reading.Unread {
		if s.has(u.Page) {
			u.Page -= s.before
			r.Unread = append(r.Unread, u)
		}
	}
	for _, stated := range j.Reading.Stated {
		if s.has(stated.Page) {
			stated.Page, stated.Part = stated.Page-s.before, s.part(stated.Part)
			r.Stated = append(r.Stated, stated)
		}
	}
	s.takeForms()
	s.takeTables()
	s.takeProof()
	return s.out
}

func (s *share) has(number int) bool { return s.volumeAt(number) == s.position }

// page gives the share's own page that is nearest to one of the joint reading.
func (s *share) page(number int) int { return min(max(number-s.before, 1), s.out.Reading.Pages) }

func (s *share) part(index int) int {
	if _, ok := s.parts[index]; !ok {
		r, part := s.out.Reading, s.Reading.Parts[index]
		part.FirstPage, part.LastPage = s.page(part.FirstPage), s.page(part.LastPage)
		s.parts[index], r.Parts = len(r.Parts), append(r.Parts, part)
	}
	return s.parts[index]
}

func (s *share) unit(index int) int {
	if _, ok := s.units[index]; !ok {
		r, u := s.out.Reading, s.Reading.Units[index]
		u.Parent, u.Part, u.Page = s.unit(u.Parent), s.part(u.Part), s.page(u.Page)
		s.units[index], r.Units = len(r.Units), append(r.Units, u)
	}
	return s.units[index]
}

// takeForms takes the forms that the share's pages print. Their sums and faults are those of all volumes.
func (s *share) takeForms() {
	r := s.out.Reading
	var taken []int
	forms := slices.Clone(s.Reading.Forms)
	for i := range forms {
		f := &forms[i]
		if f.Regions = slices.DeleteFunc(slices.Clone(f.Regions), func(region budget.Region) bool { return !s.has(region.Page) }); len(f.Regions) > 0 {
			taken = append(taken, i)
		}
	}
	slices.SortStableFunc(taken, func(a, b int) int { return forms[a].Regions[0].Page - forms[b].Regions[0].Page })
	for _, index := range taken {
		f := forms[index]
		for i := range f.Regions {
			f.Regions[i].Page -= s.before
		}
		f.Sums, f.Rivals, f.Reason = slices.Clone(f.Sums), slices.Clone(f.Rivals), s.repaged(f.Reason)
		for i := range f.Sums {
			f.Sums[i].FailsOn = s.ownPages(f.Sums[i].FailsOn)
		}
		for i := range f.Rivals {
			f.Rivals[i].Reason = s.repaged(f.Rivals[i].Reason)
		}
		s.forms[index], r.Forms = len(r.Forms), append(r.Forms, f)
	}
}

func (s *share) form(index int) int {
	if own, ok := s.forms[index]; ok {
		return own
	}
	return budget.None
}

func (s *share) ownPages(numbers []int) (own []int) {
	for _, number := range numbers {
		if s.has(number) {
			own = append(own, s.page(number))
		}
	}
	return own
}

// takeTables leaves out a table that an earlier volume prints too, so that it counts once.
func (s *share) takeTables() {
	repeated := s.repeatedTables()
	var pages []int
	for i, t := range s.Reading.Tables {
		if !repeated[i] {
			s.takeTable(i)
		} else if s.has(t.Rows[0].Page) {
			pages = append(pages, s.page(t.Rows[0].Page))
		}
	}
	for number := range s.skipped {
		if s.has(number) {
			pages = append(pages, s.page(number))
		}
	}
	if slices.Sort(pages); len(pages) > 0 {
		s.out.Proof.Notes = append(s.out.Proof.Notes, budget.Note{
			Kind: budget.Repeated, Page: pages[0],
			Message: fmt.Sprintf("What an earlier volume prints too counts there, and was left out on the pages %s.", strings.Trim(fmt.Sprint(slices.Compact(pages)), "[]")),
		})
	}
}

// takeTable takes the rows on the share's pages. A table may run across the cut.
func (s *share) takeTable(table int) {
	r, p, t := s.out.Reading, s.out.Proof, s.Reading.Tables[table]
	first := slices.IndexFunc(t.Rows, func(row budget.Row) bool { return s.has(row.Page) })
	if first < 0 {
		return
	}
	t.Part, t.Unit, t.Form, t.Doubt = s.part(t.Part), s.unit(t.Unit), s.form(t.Form), s.repaged(t.Doubt)
	t.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(row budget.Row) bool { return !s.has(row.Page) })
	for i := range t.Rows {
		row := &t.Rows[i]
		start := len(r.Cells)
		for index := row.First; index < row.End; index++ {
			cell := s.Reading.Cells[index]
			cell.Table, cell.Row, cell.Page = len(r.Tables), i, s.page(cell.Page)
			s.cells[index], r.Cells = len(r.Cells), append(r.Cells, cell)
			p.Statuses, p.Leaves = append(p.Statuses, s.Proof.Statuses[index]), append(p.Leaves, s.Proof.Leaves[index])
		}
		row.Page, row.First, row.End = s.page(row.Page), start, len(r.Cells)
		row.Terms = renumber(row.Terms, func(index int) (int, bool) { return index - first, index >= first && index-first < len(t.Rows) })
	}
	r.Tables, p.Doubts = append(r.Tables, t), append(p.Doubts, s.repaged(s.Proof.Doubts[table]))
}

// renumber gives nil unless all terms are the share's.
func renumber(terms []budget.Term, to func(int) (int, bool)) []budget.Term {
	terms = slices.Clone(terms)
	for i := range terms {
		var ok bool
		if terms[i].Index, ok = to(terms[i].Index); !ok {
			return nil
		}
	}
	return terms
}

// takeProof keeps the sums that lie within the share. Those across volumes are dropped, but the statuses and findings that they gave stay.
func (s *share) takeProof() {
	p, sums := s.out.Proof, map[int]int{}
	own := func(cell int) (int, bool) {
		index, ok := s.cells[cell]
		return index, ok
	}
	for i, sum := range s.Proof.Sums {
		if slices.ContainsFunc(cellsOf(&sum), func(cell int) bool { _, ok := own(cell); return !ok }) {
			continue
		}
		if sum.Terms = renumber(sum.Terms, own); sum.Total != budget.None {
			sum.Total = s.cells[sum.Total]
		}
		sums[i], p.Sums = len(p.Sums), append(p.Sums, sum)
	}
	p.Findings = append(p.Findings, s.ownFindings(s.Proof.Findings, sums)...)
	p.Misreadings = s.ownFindings(s.Proof.Misreadings, sums)
	for _, c := range s.Proof.Closures {
		if index, ok := own(c.Cell); ok {
			p.Closures = append(p.Closures, budget.CellClosure{Cell: index, Closure: c.Closure})
		}
	}
	for _, cell := range s.Proof.Misread {
		if index, ok := own(cell); ok {
			p.Misread = append(p.Misread, index)
		}
	}
	for _, n := range s.Proof.Notes {
		if s.has(n.Page) {
			n.Page, n.Message = s.page(n.Page), s.repaged(n.Message)
			p.Notes = append(p.Notes, n)
		}
	}
}

// ownFindings renumbers the findings that lie within the share. Sums gives the new index of each sum that does.
func (s *share) ownFindings(all []budget.Finding, sums map[int]int) (own []budget.Finding) {
	for _, f := range all {
		cell, ok := s.cells[f.Cell]
		if !ok {
			continue
		}
		failed := f.Sums
		f.Cell, f.Page, f.Message, f.Sums = cell, s.page(f.Page), s.repaged(f.Message), nil
		for _, sum := range failed {
			if index, ok := sums[sum]; ok {
				f.Sums = append(f.Sums, index)
			}
		}
		own = append(own, f)
	}
	return own
}

var pageNumber = lazy.Regexp(`\b[Pp]age \d+`)

// repaged turns the joint reading's page numbers in a message into those of the volumes.
func (s *share) repaged(message string) string {
	return pageNumber().ReplaceAllStringFunc(message, func(text string) string {
		word, digits, _ := strings.Cut(text, " ")
		number, _ := strconv.Atoi(digits)
		switch at := s.volumeAt(number); {
		case at == s.position:
			return fmt.Sprint(word, " ", s.page(number))
		case at < len(s.volumes):
			return fmt.Sprintf("%s %d of volume %d", word, number-s.ends[at]+len(s.volumes[at].Pages), at+1)
		}
		return text
	})
}
