package meaning

import (
	"cmp"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
)

// isKameral reports whether the rows now arriving are those of cash accounting.
func (r *Reader) isKameral() bool {
	if s := r.title.Statement; s != "" {
		return s.Kameral()
	}
	if n := len(r.pending); n > 0 && r.pending[n-1].level.Rank >= lexicon.KameralRank {
		return r.pending[n-1].level.Rank != lexicon.MeasureRank
	}
	return r.flow.open != nil && r.flow.open.kameral && r.flow.layout.resembles(r.flow.open.layout) ||
		r.title.Extent == lexicon.Whole && r.flow.kameral != ""
}

// readKameralRow files a Haushaltsstelle under its Unterabschnitt, and a sum under the unit that it adds up.
func (r *Reader) readKameralRow(source *table.Row, cells []cell, first bool) {
	k := readKeys(source, lineColumn{x0: 1})
	next := &row{region: r.page.region, page: r.page.number, label: r.labels.of(k.text), operator: k.operator, indent: k.indent, cells: cells}
	if first && r.continuesRow(source, next, k) {
		return
	}
	if len(cells) == 0 {
		r.readKameralHeading(source, k, next.label)
		return
	}
	r.page.line += len(source.Lines)
	if k.code == "" && next.isNoAmount() {
		next.region.explain(noAmountRow, len(cells))
		return
	}
	t := &r.title
	if t.fresh && t.Extent == lexicon.Whole && !slices.ContainsFunc(r.pending, func(h mention) bool { return h.page == next.page }) &&
		(r.flow.open == nil || r.flow.open.title.Extent != lexicon.Whole) {
		r.pending = r.pending[:0]
		r.units.leave()
	}
	r.followHeadings(true)
	if r.parts.settle(&r.page, true, r.units.current != nil && t.Extent != lexicon.Whole) {
		r.units.leave()
		r.followHeadings(true)
	}
	if n := len(r.pending); n > 0 && r.pending[n-1].closes && r.units.named != nil {
		r.units.current = r.units.named
	}
	r.followKameralMeasure(k)
	r.pending, r.passed = r.pending[:0], nil
	if t.Statement.Kameral() {
		r.flow.kameral = t.Statement
	}
	if r.readEinzelplanRow(next, k) {
		return
	}
	if k.code == "" && next.kameralConcept().Concept == "" && (next.label.words().Sum || r.levels.Has(firstWordOf(k.text))) {
		next.side = r.flow.side
	}
	owner := r.units.current
	if k.code != "" {
		owner = r.readHaushaltsstelle(next, k.code)
		r.flow.side, next.measure = next.kameralConcept().Direction, cmp.Or(next.measure, r.flow.measure)
	} else if next.label.words().Sum && r.flow.layout.directed() {
		if owner != nil {
			owner = r.ownerOfSum(next, owner)
		}
		r.appendByDirection(owner, next)
		return
	} else {
		owner = r.ownerOfSum(next, owner)
	}
	r.append(r.kameralDraft(owner, next), next)
}

// followKameralMeasure keeps a measure's heading in force up to the next heading of another unit, or the next sum.
func (r *Reader) followKameralMeasure(k keyed) {
	if d := r.flow.open; d == nil || d.unit != r.units.current {
		r.flow.measure = ""
	}
	for _, h := range r.pending {
		if h.level.Rank == lexicon.MeasureRank {
			r.flow.measure = h.code
		}
	}
	if k.code == "" {
		r.flow.measure = ""
	}
}

func (r *Reader) readKameralHeading(source *table.Row, k keyed, text *label) {
	found := len(r.pending)
	if len(segments(k.code)) > 1 || len(k.code) >= 3 && !k.bold && r.flow.section != "" {
		return // a Haushaltsstelle with nothing in it
	}
	r.readHeadingRow(source, text)
	if statement := lexicon.KameralStatement(k.text); statement != "" && len(r.pending) == found && len(strings.Fields(k.text)) <= 3 {
		r.title.Statement = statement
	}
	if len(r.pending) > found {
		r.flow.section = ""
	}
}

// kameralLevel gives the level that the length of a Gliederung stands for.
func kameralLevel(code string) lexicon.Level {
	return [...]lexicon.Level{lexicon.Einzelplan, lexicon.Abschnitt, lexicon.Unterabschnitt}[min(len(code), 3)-1]
}

func (r *Reader) kameralUnit(level lexicon.Level, code, name string) *unit {
	return r.units.enterOne(&mention{level: level, code: code, name: name, page: r.page.number, field: heading.Field{Name: level.Name}}, nil, r.parts.current)
}

// readHaushaltsstelle reads "4100", "0200.4100" or "1.0200.410000.3", and gives the row's unit.
func (r *Reader) readHaushaltsstelle(next *row, code string) *unit {
	parts := segments(code)
	if len(parts) > 2 && len(parts[0]) == 1 {
		parts = parts[1:]
	}
	owner := r.units.current
	switch {
	case len(parts) == 0:
		return owner
	case len(parts) == 1 || len(parts[0]) < 3:
		next.account = strings.TrimPrefix(code, ".")
		if len(parts[0]) <= 2 || r.title.Extent == lexicon.Whole {
			r.units.leave()
			return nil
		}
		return owner
	}
	next.account = parts[1]
	if len(parts) > 2 && len(parts[2]) > 1 {
		next.measure = parts[2]
	}
	if owner != nil && owner.level == lexicon.Unterabschnitt && strings.TrimRight(owner.key, "0") == strings.TrimRight(parts[0], "0") {
		return owner
	}
	return r.kameralUnit(lexicon.Unterabschnitt, parts[0], "")
}

// ownerOfSum reads from a label such as "Summe Einnahmen Abschnitt 02" whose sum it is.
func (r *Reader) ownerOfSum(next *row, owner *unit) *unit {
	words := strings.Fields(next.label.text)
	for i, word := range words {
		level, code := r.levels.Read(strings.TrimPrefix(word, "("))
		if level.Rank < lexicon.KameralRank || level.Rank == lexicon.MeasureRank {
			if level, code = (lexicon.Level{}), strings.Trim(word, ":()"); !lexicon.IsCode(code) {
				continue
			}
		} else if code == "" && i+1 < len(words) && lexicon.IsCode(strings.Trim(words[i+1], ":,)")) {
			code = strings.Trim(words[i+1], ":,)")
		}
		for u := owner; u != nil; u = u.parent {
			if u.code == code && (level.Name == "" || u.level == level) || code == "" && u.level == level {
				return u
			}
		}
		if level.Name != "" && code != "" {
			return r.kameralUnit(level, code, "")
		}
		if level.Name != "" && owner != nil && level != lexicon.Unterabschnitt && len(owner.key) > level.Rank-lexicon.KameralRank {
			return r.ancestorByCode(owner, level)
		}
	}
	d := r.flow.open
	if d == nil {
		return owner
	}
	concept := next.label.in(budget.Verwaltung)
	repeats := slices.ContainsFunc(d.rows, func(o *row) bool {
		return o.account == "" && concept.Concept != "" && o.label.in(budget.Verwaltung) == concept
	})
	itemised := slices.ContainsFunc(d.rows, func(o *row) bool { return o.account != "" })
	if lexicon.KameralStatement(next.label.text) != "" || next.label.words().Overall && (d.unit == nil || d.unit.within(owner) || owner.within(d.unit)) && (repeats || !itemised && d.unit == nil) {
		r.units.leave()
		return nil
	}
	if d.unit != nil && owner != d.unit && owner.within(d.unit) && !repeats && concept == lexicon.Saldo {
		return d.unit // the balance of the sums just printed
	}
	return owner
}

// ancestorByCode makes the Abschnitt or Einzelplan that only a sum mentions.
func (r *Reader) ancestorByCode(u *unit, level lexicon.Level) *unit {
	ancestor := r.kameralUnit(level, u.key[:level.Rank-lexicon.KameralRank+1], "")
	r.units.current = u
	return ancestor
}

// readEinzelplanRow files a row of the Gesamtplan that adds up an Einzelplan. With Einnahmen beside Ausgaben it is two rows.
func (r *Reader) readEinzelplanRow(next *row, k keyed) bool {
	directed := r.flow.layout.directed()
	if len(k.code) != 1 || !directed && !lexicon.IsEinzelplan(k.code, k.text) {
		return false
	}
	owner := r.kameralUnit(lexicon.Einzelplan, k.code, k.text)
	if directed {
		r.appendByDirection(owner, next)
	} else {
		next.side = cmp.Or(r.flow.side, budget.In)
		r.append(r.kameralDraft(owner, next), next)
	}
	r.units.leave()
	return true
}

// readSide notes a heading that names Einnahmen or Ausgaben alone.
func (r *Reader) readSide(line ledger.Line) {
	if !r.title.Statement.Kameral() && r.flow.kameral == "" && !r.page.atTop() {
		return
	}
	for _, phrase := range line.Phrases() {
		if side := r.cache.sides(ledger.Join(phrase)); side != "" {
			r.flow.side = side
		}
	}
}

func firstWordOf(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

func (r *Reader) appendByDirection(owner *unit, whole *row) {
	for _, concept := range []lexicon.Definition{lexicon.Einnahmen, lexicon.Ausgaben, lexicon.Saldo} {
		half := *whole
		half.concept, half.side = concept, ""
		half.cells = slices.DeleteFunc(slices.Clone(whole.cells), func(c cell) bool { return c.column.direction() != concept.Direction })
		if len(half.cells) > 0 {
			r.append(r.kameralDraft(owner, &half), &half)
		}
	}
}

// kameralDraft gives the draft for a unit's row. A Gruppierung of Hauptgruppe 3 or 9 belongs to the Vermögenshaushalt.
func (r *Reader) kameralDraft(owner *unit, next *row) *draft {
	f := &r.flow
	if next.account != "" {
		if f.kameral = budget.Verwaltung; next.account[0] == '3' || next.account[0] == '9' {
			f.kameral = budget.Vermoegen
		}
	} else if statement := lexicon.KameralStatement(next.label.text); statement != "" && next.label.in(budget.Verwaltung).Sum {
		f.kameral = statement
	}
	d := f.open
	if d != nil && d.kameral && d.unit == owner && d.part == r.parts.current && d.title.Statement == f.kameral && d.layout.resembles(f.layout) && !d.repeats(next) {
		r.title.fresh = false
		return d
	}
	if f.kameral != "" {
		r.title.Statement = f.kameral
	}
	d = r.startDraft(owner, f.layout.dated())
	d.kameral = true
	return d
}

// repeats reports whether a kameral draft has had the sum that a row is, or would go into.
func (d *draft) repeats(next *row) bool {
	want := next.kameralConcept()
	if next.account != "" {
		if want = lexicon.Einnahmen; lexicon.Hauptgruppe(next.account).Direction == budget.Out {
			want = lexicon.Ausgaben
		}
	}
	return want.Concept != "" && slices.ContainsFunc(d.rows, func(r *row) bool {
		return r.account == "" && r.kameralConcept() == want && r.label.words().Deficit == next.label.words().Deficit
	})
}

// kameralConcept gives the concept of a Haushaltsstelle or a sum.
func (r *row) kameralConcept() lexicon.Definition {
	switch concept := r.label.in(budget.Verwaltung); {
	case r.concept.Concept != "":
		return r.concept
	case r.account != "":
		return lexicon.Hauptgruppe(r.account)
	case r.label.words().Partial:
		return lexicon.Definition{}
	case r.side != "":
		return kameralTotal(r.side)
	default:
		return concept
	}
}
