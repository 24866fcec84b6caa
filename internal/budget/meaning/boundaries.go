package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
)

var measureLevel = lexicon.Level{Name: "massnahme", Rank: lexicon.MeasureRank}

// lastLine gives the draft's last line number among those with the same letter.
func (d *draft) lastLine(like string) (int, bool) {
	want, _ := splitLine(like)
	for _, r := range slices.Backward(d.rows) {
		if r.line == "" {
			continue
		}
		if prefix, n := splitLine(r.line); prefix == want {
			return n, true
		}
	}
	return 0, false
}

// restartsAt reports whether a row cannot be the draft's next: its number falls back, or its label stood there already.
func (d *draft) restartsAt(next *row, k keyed) bool {
	if k.code != "" {
		if k.nextLine == "" && d.title.Statement != budget.Investition && d.closed() {
			return slices.ContainsFunc(d.rows, func(r *row) bool { return r.account == k.code && r.label == next.label })
		}
		// Accounts may stand above their line, so the line that comes next decides.
		return k.nextLine != "" && d.closed() && d.restartsAt(&row{line: k.nextLine}, keyed{})
	}
	if next.line != "" {
		prefix, n := splitLine(next.line)
		last, ok := d.lastLine(next.line)
		if prefix == "F" && !ok {
			_, afterErgebnis := d.lastLine("E1")
			return afterErgebnis // Rheinland-Pfalz prints both statements as one table
		}
		return ok && (n < last || (n == last && slices.ContainsFunc(d.rows, func(r *row) bool { return r.line == next.line })))
	}
	if !next.label.statutory() || next.label.words().Partial || slices.ContainsFunc(d.rows, func(r *row) bool { return r.line != "" }) {
		return false
	}
	for _, statement := range []budget.Statement{budget.Ergebnis, budget.Finanz} {
		if own := next.label.in(statement); d.title.Statement == statement && d.closed() && own.Block == lexicon.Ordinary && own.Direction != budget.Net && !next.label.words().Aside {
			return !own.Sum || d.rows[0].label.in(statement) == own
		}
	}
	// Some labels stand twice in one table, but not after its result.
	return slices.ContainsFunc(d.rows, func(r *row) bool { return r.label == next.label && r.account == "" }) &&
		(d.rows[0].label == next.label || d.closed())
}

// closed reports whether the draft's last row is a result.
func (d *draft) closed() bool {
	last := d.rows[len(d.rows)-1]
	if d.title.Statement == budget.Ergebnis || d.title.Statement == budget.Finanz {
		return last.account == "" && last.label.in(d.title.Statement).Direction == budget.Net
	}
	return last.account == "" && (last.label.in(budget.Ergebnis).Direction == budget.Net || last.label.in(budget.Finanz).Direction == budget.Net)
}

// draftFor gives the draft that a row belongs to: the open one, unless unit, measure, title or numbering say otherwise.
func (r *Reader) draftFor(next *row, k keyed) *draft {
	f := &r.flow
	d := f.open
	goesOn := d != nil && d.layout.resembles(f.layout) && !d.restartsAt(next, k) && !d.kameral &&
		(r.title.Statement == d.title.Statement || r.title.Statement == "" || (next.line != "" && r.follows(next) && r.title.Statement != budget.Investition))
	startsWhole := goesOn && r.title.fresh && r.title.titled && r.title.Extent == lexicon.Whole && r.title.Statement != "" && d.unit != nil && d.title.Extent != lexicon.Whole
	goesOn = goesOn && !startsWhole && !r.parts.onCover() && (r.title.Statement != budget.Other || d.layout == f.layout)
	if goesOn && len(r.pending) == 0 && !d.endsMeasure(next) {
		r.title.fresh = false
		return d
	}
	isPlan := r.title.Statement != "" && r.title.Statement != budget.Other || next.line != "" && next.label.statutory()
	isPlan = isPlan && f.layout.dated()
	measure := r.takeMeasure(goesOn)
	previous, before := d, r.units.current
	owner := r.ownerFor(isPlan, goesOn, goesOn && d.closed() || !goesOn || r.title.fresh && r.title.page == next.page && !r.follows(next))
	passed := r.passed
	if isPlan {
		r.pending, r.passed = r.pending[:0], nil
	}
	if goesOn && owner == d.unit && d.part == r.parts.current && (measure == nil && !d.endsMeasure(next) || measure != nil && sameMeasure(measure.code, d.measure)) {
		r.title.fresh = false
		return d
	}
	if isPlan && measure == nil {
		owner = r.nextOwner(owner, next)
	}
	d = r.startDraft(owner, isPlan)
	d.passed = passed
	if measure != nil {
		d.measure, d.measureName, d.listed = measure.code, measure.name, previous.isLone()
		d.title.Statement = budget.Investition
		r.title.Statement = budget.Investition
	}
	d.inherited = d.title.Statement == budget.Investition && owner != nil && owner == before && owner.by.page != r.page.number && owner.by.place != amongRows &&
		(d.title.fresh && d.title.top && !d.title.continued || previous != nil && previous.inherited)
	return d
}

func sameMeasure(a, b string) bool { return strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0") }

// endsMeasure reports whether a row is a total of several measures, and so of none.
func (d *draft) endsMeasure(next *row) bool {
	if d.measure == "" || next.account != "" || len(d.rows) == 0 {
		return false
	}
	words := next.label.words()
	if !words.Sum || strings.Contains(words.Folded, "kosten") || strings.HasSuffix(words.Folded, "massnahme") || strings.Contains(next.label.text, d.measure) {
		return false
	}
	if d.listed && d.isLone() {
		return true
	}
	balanced := d.rows[0].heads || slices.ContainsFunc(d.rows, func(r *row) bool { return r.label.in(budget.Finanz).Direction == budget.Net })
	return balanced && (next.line == "" || words.Overall) && (!d.rows[0].heads || words.Overall || next.label.in(budget.Finanz).Direction != budget.In && next.label.in(budget.Finanz).Direction != budget.Out)
}

func (r *Reader) startDraft(owner *unit, isPlan bool) *draft {
	f, p := &r.flow, r.parts.current
	d := &draft{part: p, unit: owner, title: r.title, layout: f.layout, path: owner.path()}
	if owner != nil && owner.by.page == r.page.number {
		d.headingBox, d.besideUnit = owner.by.box, true
	} else if last := f.open; owner != nil && last != nil && last.unit == owner && len(last.rows) > 0 {
		d.besideUnit = last.title.Statement != budget.Other && last.rows[len(last.rows)-1].page >= r.page.number-1
	}
	if f.open != nil && len(f.open.rows) > 0 && f.open.rows[len(f.open.rows)-1].aside == f.aside {
		f.aside = false
	}
	if isPlan && !r.title.report {
		p.head = r.parts.head
		switch statement := r.title.Statement; {
		case owner != nil:
			owner.printed, owner.summary = append(owner.printed, statement), lexicon.IsTotalName(owner.by.name)
			p.hasUnits, p.hasPartial = true, p.hasPartial || r.title.Extent == lexicon.Partial
		case !slices.Contains(p.whole, statement):
			p.whole = append(p.whole, statement)
		}
	}
	r.title.fresh = false
	r.drafts, f.open = append(r.drafts, d), d
	return d
}

// ownerFor follows the pending headings to the unit that a table belongs to.
func (r *Reader) ownerFor(isPlan, goesOn, mayStart bool) *unit {
	t, units := &r.title, &r.units
	p := r.parts.current
	seenWhole := slices.Contains(p.whole, t.Statement) || t.Statement == budget.Investition || t.Statement == "" && len(p.whole) > 0
	allowBare := isPlan && mayStart && (t.Extent == lexicon.Partial || (seenWhole && t.Extent != lexicon.Whole))
	hadHeadings := len(r.pending) > 0
	namedHere := r.followHeadings(allowBare)
	if goesOn {
		return units.current
	}
	if t.fresh && !namedHere && t.Statement != budget.Investition {
		plain := t.Extent == lexicon.Unspecified && t.Statement != budget.Other && t.Statement != "" && (p.hasPartial && t.titled || !seenWhole && !p.hasUnits)
		if t.Extent == lexicon.Whole || plain || t.Statement == budget.Other && !hadHeadings && t.top {
			units.leave()
		}
	}
	if (!isPlan && t.Statement != budget.Other) || (t.report && !r.parts.onCover()) {
		return units.current
	}
	if r.parts.settle(&r.page, isPlan, units.current != nil && (namedHere || t.Extent == lexicon.Partial || r.parts.claim == nil || hadHeadings && !r.parts.claim.announced)) {
		units.leave()
		r.followHeadings(allowBare && t.Extent == lexicon.Partial)
		if !namedHere && t.Extent != lexicon.Partial {
			units.leave()
		}
	}
	// A running head that stops at a higher level means that level once the lower one has had its table.
	if u, named := units.current, units.named; u != nil && named != nil && named != u && hadHeadings &&
		(t.Statement != budget.Investition && slices.Contains(u.printed, t.Statement) || named.by.titled && named.by.line == t.line && t.page == r.page.number && u.by.page < t.page) {
		units.current = units.named
	}
	return units.current
}

// nextOwner gives a further table of a statement to a unit of its own, where its heading tells it from the last
// although not by a code: it has a name alone, or the last was headed as the total of the same code.
func (r *Reader) nextOwner(owner *unit, first *row) *unit {
	t := &r.title
	if !t.fresh || t.Extent == lexicon.Whole || t.Statement == budget.Investition || owner != nil && !slices.Contains(owner.printed, t.Statement) || owner == nil && t.Extent != lexicon.Partial {
		return owner
	}
	var next *unit
	switch h := r.uncoded; {
	case owner != nil && owner.summary && owner.by.page == first.page && !lexicon.IsTotalName(owner.by.name):
		next = &unit{level: owner.level, code: owner.code, key: owner.key, name: owner.by.name, parent: owner, by: owner.by}
	case h.page == first.page && !r.units.namedOn(first.page):
		next = &unit{level: h.level, code: h.name, key: lexicon.Fold(h.name), name: h.name, by: h, uncoded: true}
		for next.parent = owner; next.parent != nil && next.parent.level.Rank >= h.level.Rank; {
			next.parent = next.parent.parent
		}
	default:
		return owner
	}
	next.part, next.page, r.units.current = r.parts.current, first.page, next
	return next
}

// shortestMeasure separates a measure's code from a unit's, where only its length can tell.
const shortestMeasure = 8

// takeMeasure removes from the pending headings those of measures, and returns the last.
func (r *Reader) takeMeasure(goesOn bool) *mention {
	var measure *mention
	investing := r.title.Statement == budget.Investition || r.flow.layout.statement == budget.Investition
	r.pending = slices.DeleteFunc(r.pending, func(h mention) bool {
		// A heading at the foot of a table's page has its rows on the next.
		carried := h.page == r.page.number-1 && !h.top && r.flow.open != nil && r.flow.open.title.Statement == budget.Investition
		near := h.page == r.page.number || carried || h.place == amongRows && h.page == r.page.number-1
		switch {
		case h.level.Rank == lexicon.MeasureRank:
			if !near && !investing || !investing && (r.title.Statement == budget.Ergebnis || goesOn || h.place != amongRows && !h.prominent) {
				return true
			}
		case !h.bare() || !near || r.units.has(h.code) && (h.place != amongRows || len(h.code) > 3):
			if !h.bare() && !r.units.inForce(&h) {
				measure = nil
			}
			return false
		case investing && (h.place == amongRows || carried || h.line > r.title.line || r.title.page < h.page && !h.top):
		case r.title.Statement == budget.Finanz && !goesOn && h.place == amongRows && len(h.code) >= shortestMeasure && r.units.current != nil:
		default:
			return false
		}
		measure = new(h)
		return true
	})
	return measure
}

// isMeasureRow reports whether a row with a code and amounts is a measure, not an account.
func (r *Reader) isMeasureRow(k keyed) bool {
	if k.code == "" || r.title.Statement != budget.Investition {
		return false
	}
	account, measure := splitAccount(k.code, r.units.current)
	own := r.units.current != nil && strings.HasPrefix(k.code, r.units.current.code)
	if lexicon.IsInvestmentAccount(account) && (account == k.code || measure != "" || (own || len(account) >= shortestAccount) && !k.bold) {
		return false
	}
	d := r.flow.open
	if n := len(r.pending); n > 0 && r.pending[n-1].place == amongRows {
		h := &r.pending[n-1]
		return k.bold || h.level.Rank != lexicon.MeasureRank && (!h.bare() || r.units.has(h.code))
	}
	if k.bold || d == nil || d.measure == "" || !d.layout.resembles(r.flow.layout) {
		return true
	}
	return d.rows[0].heads && (k.indent <= d.rows[0].indent+k.indent/20 || len(k.code) == len(d.measure))
}

// namedMeasure reads a row such as "Maßnahme 4711 Neubau" that carries amounts.
func (r *Reader) namedMeasure(source *table.Row) (mention, bool) {
	if len(source.Lines) == 0 || r.title.Statement != budget.Investition || !r.levels.Has(source.Lines[0].Tokens[0].Text) {
		return mention{}, false
	}
	found := r.levels.Parse(source.Lines[0].Tokens, nil)
	if len(found) == 0 || found[0].Code == "" {
		return mention{}, false
	}
	h := mention{level: found[0].Level, code: found[0].Code, name: found[0].Name, place: amongRows}
	for _, line := range source.Lines[1:] {
		h.name = joinWrapped([]string{h.name, line.Text()})
	}
	h.page = r.page.number
	return h, h.level.Rank == lexicon.MeasureRank
}
