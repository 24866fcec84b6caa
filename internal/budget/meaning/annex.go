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
	"beleg/internal/paper/page"
)

// annexTitle is the last title that announced an annex.
type annexTitle struct {
	kind budget.Annex
	text string
	// informal says that it is a heading within a report, whose table may count otherwise than the law does.
	informal bool
	// otherOwner says that an enterprise is named in it or above it, on pages that count as the municipality's.
	otherOwner bool
}

// annexRow is what an annex keeps of a row beyond a plan's.
type annexRow struct {
	// text is the whole label, and enumerator the shape of the number or letter before it: "9.9", "A", "I" or "a".
	text, enumerator string
	// above is the row or heading that the outline puts it under.
	above *row
	// otherOwner says that it is an enterprise's, in a table of the municipality.
	otherOwner bool
}

// annexes reads the tables below an annex's title a second time, with their headings, which a plan's flow drops.
// Its drafts replace the first reading wherever that has not become a plan.
type annexes struct {
	title annexTitle
	// page is that of the title, or of the last table below it.
	page int
	open *draft
	// layout is that of the last table below any title.
	layout *layout
	// between are the short lines since the last table.
	between []*row
	drafts  []*draft
	// before is each region's account before the plans' flow has added to it.
	before map[*region]region
}

// longestAnnexTitle separates a title from a line of prose, in words.
const longestAnnexTitle = 16

// seeLine takes a line outside the rows. It reports whether that is an annex's title.
func (a *annexes) seeLine(line ledger.Line, r *Reader, where place) bool {
	if a.seeTitle(line, r, where) {
		return true
	}
	if a.title.kind == "" || where != freeText || len(line.Tokens) == 0 {
		return false
	}
	text := line.Text()
	t, isTitle := r.labels.of(text).title()
	switch {
	case isTitle && (a.page < r.page.number || a.open != nil) && !r.page.atTop() || isTitle && a.page < r.page.number && r.page.prominent(line) && t.Statement != budget.Other:
		if a.title.kind != budget.Stellenplan || t.Statement != budget.Other {
			a.title, a.open = annexTitle{}, nil
		}
	case a.open == nil && len(line.Tokens) <= proseWords/2 && a.page == r.page.number:
		a.title.text += " " + text
		a.title.otherOwner = a.title.otherOwner || namesOtherOwner(text)
		fallthrough
	case len(line.Tokens) <= proseWords && !lexicon.IsRunningHead(text) && !table.IsPageNumber(line.Tokens):
		a.between = append(a.between, r.annexHeading(line))
	}
	return false
}

// isLetterSpaced reports whether a line starts as "B I L A N Z" does.
func isLetterSpaced(line *ledger.Line) bool {
	return len(line.Tokens) >= len("Aktiva") && len(line.Tokens[1].Text) == 1 && len(line.Tokens[2].Text) == 1 && line.Tokens[2].Kind == ledger.Word
}

func mayTitleAnnex(line *ledger.Line) bool {
	for i := range min(len(line.Tokens), longestAnnexTitle) {
		if lexicon.MayTitleAnnex(line.Tokens[i].Text) {
			return !isContentsEntry(*line)
		}
	}
	return isLetterSpaced(line)
}

// announcesAnnex reports whether a line is an annex's title as the Muster word it.
func announcesAnnex(line *ledger.Line) bool {
	if len(line.Tokens) == 0 || line.Tokens[len(line.Tokens)-1].Marked() || !mayTitleAnnex(line) {
		return false
	}
	_, formal := lexicon.ReadAnnexTitle(line.Text())
	return formal
}

func (a *annexes) seeTitle(line ledger.Line, r *Reader, where place) bool {
	if !mayTitleAnnex(&line) || paragraphNumber(line) != "" {
		return false
	}
	spaced := isLetterSpaced(&line)
	for _, phrase := range line.Phrases() {
		text := ledger.Join(phrase)
		kind, formal := lexicon.ReadAnnexTitle(text)
		if kind == "" || !spaced && (len(phrase) > longestAnnexTitle || heading.IsSentence(phrase) && !r.page.prominent(line)) {
			continue
		}
		// Among rows, "Verbindlichkeiten" heads a part of the same table. Above the labels it may name a table that has no title.
		fresh := a.title.kind != "" && a.open == nil && a.page == r.page.number
		if where == amongRows && !formal || where == inHeader && (fresh && kind != budget.Bilanz || !formal && a.title.kind == budget.Bilanz) ||
			!formal && a.title.kind == budget.Bilanz && a.page >= r.page.number-1 && !r.page.prominent(line) {
			continue
		}
		if formal && r.page.number > r.satzung.first {
			r.satzung.last = 0
		}
		now := annexTitle{kind: kind, text: text, informal: !formal && r.title.report, otherOwner: namesOtherOwner(text)}
		if kind == a.title.kind && a.page >= r.page.number-1 && (fresh || kind == budget.Bilanz && len(lexicon.YearsIn(text)) == 0) {
			now.text, now.otherOwner = a.title.text+" "+text, now.otherOwner || a.title.otherOwner
		}
		// A title that a later page repeats goes on with its table.
		if kind != a.title.kind || now.otherOwner != a.title.otherOwner || kind != budget.Stellenplan && (text != a.title.text || a.page == r.page.number) {
			a.open, a.between = nil, nil
		}
		if a.title, a.page = now, r.page.number; kind == budget.Stellenplan {
			a.between = append(a.between, r.annexHeading(line))
		}
		return true
	}
	return false
}

// namesOtherOwner reports whether a title is that of an enterprise.
func namesOtherOwner(text string) bool {
	scope, _ := lexicon.ReadEnterprise(text)
	return scope != "" && !strings.Contains(text, "ohne")
}

func (r *Reader) annexHeading(line ledger.Line) *row {
	next := r.annexRow(&table.Row{Lines: []ledger.Line{line}}, lineColumn{x0: 1})
	next.indent = 0
	return next
}

// take reads a table that the last title may be that of.
func (a *annexes) take(t *table.Table, columns []*column, r *Reader) {
	for _, line := range t.Header {
		a.seeLine(line, r, inHeader)
	}
	if a.title.kind != "" && !a.goesOnIn(t, r) {
		a.title, a.open = annexTitle{}, nil
	}
	if a.title.kind == "" {
		if a.title = (annexTitle{kind: r.kindByContent(t), informal: r.title.report}); a.title.kind == "" {
			return
		}
		a.between, a.title.otherOwner = nil, slices.ContainsFunc(r.page.sheet.Blocks, func(b table.Block) bool {
			return b.Table == nil && len(b.Line.Tokens) <= proseWords && namesOtherOwner(b.Line.Text())
		})
	}
	if a.before == nil {
		a.before = map[*region]region{}
	}
	before := *r.page.region
	before.Explained, before.Unread = slices.Clone(before.Explained), slices.Clone(before.Unread)
	a.before[r.page.region] = before
	if a.title.kind == budget.Stellenplan {
		for _, line := range t.Stub {
			a.between = append(a.between, r.annexHeading(line))
		}
	}
	numbers := findLineColumn(t)
	for i := range t.Rows {
		source := t.Rows[i]
		source.Lines = slices.Clone(source.Lines)
		if len(source.Cells) == 0 && len(source.Lines) > 0 && a.seeTitle(source.Lines[0], r, amongRows) {
			continue
		}
		next := r.annexRow(&source, numbers)
		for j := range source.Cells {
			c := r.page.cellAt(&source.Cells[j].Token)
			c.column, c.besideUnplaced = columns[source.Cells[j].Column], source.Unplaced
			next.cells = append(next.cells, c)
		}
		a.append(next, r)
	}
	a.page, a.layout = r.page.number, r.flow.layout
}

// goesOnIn reports whether a table still stands below the title. The first does, and a later one if it continues that,
// or if the annex is one of several tables.
func (a *annexes) goesOnIn(t *table.Table, r *Reader) bool {
	switch kind := a.title.kind; {
	case r.page.number > a.page+1:
		return false
	case a.open == nil:
		return t.Headed || !t.Continues || kind == budget.Bilanz && r.flow.headed == a.layout // another table's header says nothing of it
	case kind == budget.Stellenplan || kind == budget.Vermoegensplan || kind == budget.Bilanz && !t.Headed || t.Continues:
		return true
	}
	return a.open.layout == r.flow.layout && (r.page.number > a.open.rows[len(a.open.rows)-1].page || len(a.between) == 0) &&
		!slices.ContainsFunc(a.between, func(h *row) bool { return h.bold && h.page == r.page.number })
}

func (a *annexes) append(next *row, r *Reader) {
	if a.open == nil || a.title.kind == budget.Vermoegensplan && a.open.layout != r.flow.layout {
		money := true
		a.open = &draft{layout: r.flow.layout, statement: budget.Other, annex: a.title, money: &money}
		a.open.findOwner(r)
		// A product's page may list its own posts.
		a.open.besideUnit = slices.ContainsFunc(r.passed, func(m mention) bool { return m.page == r.page.number && m.level.Name != "" && m.place == freeText })
		a.drafts = append(a.drafts, a.open)
		if a.title.kind != budget.Stellenplan {
			a.between = nil
		}
	}
	for _, h := range a.between {
		h.region = r.page.region
	}
	a.open.rows, a.between = append(append(a.open.rows, a.between...), next), nil
}

// findOwner weighs what the parts cannot, since they change only with a plan: an enterprise's name or cover before an annex,
// and the municipality's name in its title.
func (d *draft) findOwner(r *Reader) {
	own := r.parts.all[0]
	if body, ok := lexicon.ReadBody(strings.Fields(d.annex.text)); ok && !d.annex.otherOwner && own.Scope == "" && sameBody(body, own.Body) {
		if r.parts.current.Scope != "" && sameBody(r.parts.current.Body, own.Body) {
			d.part = own
		}
		return
	}
	if c := r.parts.claim; c != nil && c.Scope != "" {
		d.followsCover = c.announced && c.cover && c.lastPage >= r.page.number-longestEnterprisePlan
		d.claimed = c.lastPage == r.page.number || d.followsCover && c.lastPage == r.page.number-1
	}
}

// longestEnterprisePlan is the number of pages within which an annex may still be that of an enterprise's cover.
const longestEnterprisePlan = 20

func (r *Reader) annexRow(source *table.Row, numbers lineColumn) *row {
	var parts []string
	var start page.Coord
	extra := &annexRow{}
	for i, line := range source.Lines {
		if first := &line.Tokens[0]; extra.enumerator == "" && (i == 0 || first.X1 < start) {
			extra.enumerator = enumeratorShape(first.Text)
		}
		if parts = append(parts, line.Text()); i == 0 {
			start = line.Tokens[0].X0
		}
	}
	extra.text = joinWrapped(parts)
	k := readKeys(source, numbers)
	next := &row{region: r.page.region, page: r.page.number, line: k.line, label: r.labels.of(k.text), operator: k.operator, indent: k.indent, bold: k.bold, annexRow: extra}
	if len(k.code) >= shortestAccount && extra.enumerator == "" {
		next.account = k.code
	} else if k.line == "" && strings.HasPrefix(extra.enumerator, "9") {
		next.line = strings.TrimSuffix(k.code, ".")
	}
	return next
}

// enumeratorShape gives what the numbers of one level of an outline have in common, or nothing for a word.
func enumeratorShape(word string) string {
	name := strings.TrimRight(word, ".)")
	switch {
	case name == "":
	case strings.Trim(name, "0123456789.") == "" && !slices.ContainsFunc(strings.Split(name, "."), func(s string) bool { return len(s) > 2 }):
		return "9" + strings.Repeat(".9", strings.Count(name, "."))
	case name == word:
	case strings.Trim(name, "IVX") == "":
		return "I"
	case len(name) == 1 && name[0] >= 'A' && name[0] <= 'Z':
		return "A"
	case len(name) == 1:
		return "a"
	}
	return ""
}

// adopt puts the annexes in place of the Other tables that were read from the same regions, and returns the Stellenpläne apart.
func (a *annexes) adopt(drafts []*draft, identity budget.Identity) (all, posts []*draft) {
	first, inPlan := map[*region]*draft{}, map[*region]bool{}
	for _, d := range drafts {
		for _, r := range d.rows {
			if _, ok := a.before[r.region]; ok {
				first[r.region] = cmp.Or(first[r.region], d)
				inPlan[r.region] = inPlan[r.region] || d.statement != budget.Other || first[r.region].seems != "" && !r.region.layout.isDatedByDays()
			}
		}
	}
	taken := map[*region]bool{}
	var adopted []*draft
	for _, d := range a.drafts {
		d.rows = slices.DeleteFunc(d.rows, func(r *row) bool { return inPlan[r.region] || first[r.region] == nil })
		if !d.hasCells() {
			continue
		}
		d.part = cmp.Or(d.part, first[d.rows[0].region].part)
		d.ownScope = cmp.Or(d.part.Scope, identity.Scope)
		d.annex.otherOwner = d.ownScope == budget.Core && (d.annex.otherOwner || d.claimed)
		if d.ownScope == budget.Core && d.followsCover {
			d.doubt = "it follows an enterprise's cover, and nothing says that it is the municipality's"
		}
		if d.annex.kind == budget.Stellenplan {
			posts = append(posts, d)
			continue
		}
		if d.besideUnit, adopted = false, append(adopted, d); d.annex.kind.HoldsStocks() {
			d.dateStocks(identity)
		}
		for _, r := range d.rows {
			taken[r.region], *r.region = true, a.before[r.region]
		}
	}
	for _, d := range drafts {
		if d.rows = slices.DeleteFunc(d.rows, func(r *row) bool { return taken[r.region] }); d.hasCells() {
			all = append(all, d)
		}
	}
	return append(all, adopted...), posts
}
