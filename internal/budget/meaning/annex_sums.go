package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/paper/page"
)

// indentStep separates a row that is set in from one that only starts a little further right.
const indentStep = 3 * page.Point

// outlineAnnex puts each row under the one that its number or its indent makes it a part of, and marks what stands aside.
func (d *draft) outlineAnnex() {
	var path []*row
	aside, otherOwner := false, false
	for _, r := range d.rows {
		if leaves, other := r.label.words().LeavesAnnex(d.annex.kind); leaves && !r.isPartial() && !r.isWithin(path) {
			aside, otherOwner = true, otherOwner || other && d.ownScope == budget.Core
		} else if d.annex.kind == budget.Stellenplan && !otherOwner && len(r.cells) == 0 && staffOf(r) != 0 {
			aside = false
		}
		r.aside, r.otherOwner = aside, otherOwner
		if r.isTotal() && r.enumerator == "" {
			continue
		}
		if at := slices.IndexFunc(path, func(o *row) bool { return r.enumerator != "" && o.enumerator == r.enumerator }); at >= 0 {
			path = path[:at]
		}
		for len(path) > 0 && !r.isPartOf(path[len(path)-1]) {
			path = path[:len(path)-1]
		}
		if len(path) > 0 && !r.isTotal() {
			r.above = path[len(path)-1]
		}
		path = append(path, r)
	}
}

// isWithin reports whether a row is a numbered part of another, as a lender is of a loan.
func (r *row) isWithin(path []*row) bool {
	return len(path) > 0 && len(r.enumerator) > len(path[0].enumerator) && path[0].enumerator != "" && !r.label.words().Aside
}

func (r *row) isTotal() bool {
	return len(r.cells) > 0 && (r.label.words().Sum || strings.HasSuffix(r.label.text, "zusammen") || r.operator == '=' || r.text == "")
}

func (r *row) isPartOf(o *row) bool {
	switch {
	case o.isTotal() || o.indent == 0:
		return false
	case r.isPartial():
		return !o.isPartial()
	case r.enumerator != "" && o.enumerator != "":
		return r.enumerator[0] != '9' || o.enumerator[0] != '9' || len(r.enumerator) > len(o.enumerator)
	}
	return r.indent > o.indent+indentStep || r.enumerator == "" && heading.StartsLower(r.label.text) && !heading.StartsLower(o.label.text) ||
		len(o.cells) == 0 && o.enumerator == "" && len(r.cells) > 0 && r.indent > o.indent-indentStep
}

// solveAnnex finds the sums of an annex: rows that their parts follow, and totals that follow their rows.
func (d *draft) solveAnnex() {
	d.outlineAnnex()
	var open []int
	for i, r := range d.rows {
		if len(r.cells) == 0 {
			continue
		}
		if r.isPartial() {
			r.role = budget.Memo
			continue
		}
		if r.isTotal() || r.concept.Sum || r.above == nil {
			if first, ok := d.closes(r, open); ok {
				if first > 0 && d.rows[open[first]].isUnder(d.rows[open[first-1]]) {
					r.above = d.rows[open[first-1]] // it repeats the row that its terms are the parts of
				}
				d.nest(open[first:], true)
				open = open[:first]
			}
		}
		open = append(open, i)
	}
	d.nest(open, true)
}

// closes looks for the rows above that a row is the total of, and gives the place of the first among the open ones.
// Of equal fits the longest wins, so that rows of zeros belong to it.
func (d *draft) closes(r *row, open []int) (first int, found bool) {
	var best fit
	var terms []int
	named := r.isTotal() || r.concept.Sum
	for from := len(open) - 1; from >= max(0, len(open)-longestAnnexSum); from-- {
		if from > 0 && d.rows[open[from]].isUnder(d.rows[open[from-1]]) && !named {
			continue
		}
		own := d.nest(open[from:], false)
		f := d.test(r, own, effectOf)
		fits := named && f.holds > 0 && (f.fails == 0 || f.telling >= f.fails && f.telling > 0) || f.fails == 0 && f.telling >= 2 && r.bold
		if fits && (f.holds-f.fails > best.holds-best.fails || !found || f.holds == best.holds && d.rows[open[from]].role != budget.Subtotal && r.label.text != "") {
			best, terms, first, found = f, own, from, true
		}
	}
	if found || named {
		r.role, r.terms = budget.Subtotal, terms
	}
	return first, found
}

// longestAnnexSum bounds the rows that a total is searched among, and so the time that a hostile table can take.
const longestAnnexSum = 80

func (r *row) isUnder(o *row) bool {
	for above := r.above; above != nil; above = above.above {
		if above == o {
			return true
		}
	}
	return false
}

// nest takes out of a run of rows those that are parts of a row before them, and gives the rest. Parts are what the outline says,
// or else several rows that add up to the one before them. With keep, it records them.
func (d *draft) nest(run []int, keep bool) (top []int) {
	room := make([]int, len(run)) // top grows towards its start
	for _, i := range slices.Backward(run) {
		r, parts := d.rows[i], 0
		for parts < len(top) && d.rows[top[parts]].isUnder(r) {
			parts++
		}
		f := d.test(r, top[:parts], asPrinted)
		if numbered := parts > 0 && d.rows[top[0]].enumerator != "" && r.enumerator != ""; !numbered && f.holds < f.fails && (parts == 0 || !heading.StartsLower(d.rows[top[0]].label.text)) {
			parts = 0
		}
		for n := 2; parts == 0 && n <= min(len(top), mostUnmarkedParts) && r.role != budget.Subtotal && !d.rows[top[n-1]].isTotal(); n++ {
			if f = d.test(r, top[:n], asPrinted); f.fails == 0 && f.telling >= min(2, len(d.columns)) {
				parts = n
			}
		}
		if keep {
			d.attachParts(r, top[:parts], f)
		}
		start := len(run) - len(top) + parts - 1
		top, room[start] = room[start:], i
	}
	return top
}

// mostUnmarkedParts bounds the parts of a row that neither number nor indent shows to be parts.
const mostUnmarkedParts = 8

func (d *draft) attachParts(r *row, parts []int, f fit) {
	complete := f.holds >= f.fails && len(parts) > 0
	if complete {
		r.terms = slices.Clone(parts)
	}
	for _, i := range parts {
		part := d.rows[i]
		if part.parent, part.role, part.direction = r, budget.Memo, r.direction; complete {
			part.role = budget.Detail
		}
	}
}

// covered gives the rows that a row takes in, itself among them.
func (d *draft) covered(r *row) map[*row]bool {
	set := map[*row]bool{}
	var walk func(r *row)
	walk = func(r *row) {
		set[r] = true
		for _, term := range r.terms {
			walk(d.rows[term])
		}
	}
	walk(r)
	for _, o := range d.rows {
		if set[o.parent] || o.isPartial() && set[o.above] {
			set[o] = true
		}
	}
	return set
}
