package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// region is a table's share of one page, with what became of its amounts.
type region struct {
	budget.Region
	form   string
	rule   table.Rule
	layout *layout
	// entered counts the amounts in its columns.
	entered int
	// inEuros says that a note, or the header above the labels, calls its amounts euros.
	inEuros bool
	// headed says that its header stands right above it.
	headed bool
	// guessed says that its columns may be one off.
	guessed bool
	// after is the table that amounts outside any table follow, with no other title between them.
	after *draft
}

const noAmountRow = "in a row of ratios, due dates or column numbers"

func (g *region) explain(reason string, amounts int) {
	if g == nil || amounts == 0 {
		return
	}
	at := slices.IndexFunc(g.Explained, func(e budget.Explanation) bool { return e.Reason == reason })
	if at < 0 {
		at, g.Explained = len(g.Explained), append(g.Explained, budget.Explanation{Reason: reason})
	}
	g.Explained[at].Amounts += amounts
	g.entered -= amounts
}

func (g *region) lose(box page.Box) {
	if g != nil {
		g.Unread, g.entered = append(g.Unread, box), g.entered-1
	}
}

// enterTable opens the account of a table's amounts.
func (r *Reader) enterTable(t *table.Table) *region {
	g := &region{Region: budget.Region{Page: r.page.number}, form: t.Form, rule: t.Rule, layout: r.flow.layout, inEuros: r.flow.scale == 1, headed: t.Headed, guessed: t.Guessed}
	var box page.Box
	first := true
	for _, lines := range [...][]ledger.Line{t.Header, t.Lines} {
		for i := range lines {
			if first {
				box, first = lines[i].Box(), false
			}
			box = box.Union(lines[i].Box())
		}
	}
	g.Box, g.Columns = r.page.displayed(box), make([]page.Box, len(t.Columns))
	for i, c := range t.Columns {
		g.Columns[i] = r.page.displayed(page.Box{X0: c.Left, Y0: box.Y0, X1: c.Right, Y1: box.Y1})
	}
	for i := range t.Lines {
		line := &t.Lines[i]
		strays := table.Strays(line)
		if len(strays) == 0 {
			continue
		}
		g.entered += len(strays)
		if len(strays) == 1 && !slices.ContainsFunc(line.Tokens, func(t ledger.Token) bool { return t.Column != 0 }) {
			g.explain("in a note", 1)
			continue
		}
		for _, stray := range strays {
			g.lose(r.page.displayed(stray))
		}
	}
	for i := range t.Rows {
		g.entered += len(t.Rows[i].Cells)
	}
	r.regions = append(r.regions, g)
	return g
}

// enterLoose accounts for a line outside all tables whose amounts stand as a row's do.
func (r *Reader) enterLoose(line *ledger.Line) {
	strays := table.Strays(line)
	if len(strays) < 2 || r.satzung.open(r.page.number) {
		return
	}
	g := r.page.region
	if g == nil {
		g = &region{Region: budget.Region{Page: r.page.number, Box: r.page.displayed(line.Box())}, layout: &layout{}}
		r.page.region, r.regions = g, append(r.regions, g)
		if d := r.flow.open; d != nil && len(d.rows) > 0 && d.rows[len(d.rows)-1].page >= r.page.number-1 && r.title.Statement != budget.Other && !r.flow.inNotes {
			g.after = d
		}
	}
	for _, stray := range strays {
		g.Unread = append(g.Unread, r.page.displayed(stray))
	}
}

// formsOf groups the tables by their header and statement, and closes the account of each region.
func (r *Reader) formsOf(drafts []*draft) []budget.Form {
	type key struct {
		id        string
		statement budget.Statement
		isPlan    bool
	}
	type share struct {
		*region
		form int
	}
	forms, indexes := []budget.Form{}, map[key]int{}
	formOf := func(g *region, k key) int {
		if _, ok := indexes[k]; !ok {
			indexes[k] = len(forms)
			form := budget.Form{ID: k.id, Statement: k.statement, Geometry: string(g.rule.Geometry), RowRule: string(g.rule.Rows)}
			for _, c := range g.layout.columns {
				form.Columns = append(form.Columns, c.describe(k.isPlan))
			}
			forms = append(forms, form)
		}
		return indexes[k]
	}
	// A region that holds two statements is in two forms. What gave no value counts in the first.
	places, placed := map[share]int{}, map[*region]share{}
	fields := map[int]*tally[string]{}
	for _, d := range drafts {
		if d.form = budget.None; d.rows[0].region == nil {
			continue
		}
		d.form = formOf(d.rows[0].region, key{d.rows[0].region.form, cmp.Or(d.seems, d.statement), d.statement != budget.Other})
		form := &forms[d.form]
		if len(d.path) > 0 && d.statement != budget.Other {
			fields[d.form] = cmp.Or(fields[d.form], &tally[string]{})
			fields[d.form].vote(d.path[len(d.path)-1].Field.String(), 1, 0, "")
		}
		var last *region
		var own *budget.Region
		for _, row := range d.rows {
			if g := row.region; g != last {
				at := share{g, d.form}
				if _, ok := places[at]; !ok {
					places[at] = len(form.Regions)
					form.Regions = append(form.Regions, d.regionIn(g))
				}
				if _, ok := placed[g]; !ok {
					placed[g] = at
				}
				last, own = g, &form.Regions[places[at]]
			}
			own.Values, last.entered = own.Values+len(row.cells), last.entered-len(row.cells)
		}
	}
	for _, g := range r.regions {
		// No amount may leave the account without a reason.
		for range g.entered {
			g.Unread = append(g.Unread, g.Box)
		}
		if at, ok := placed[g]; ok {
			own := &forms[at.form].Regions[places[at]]
			own.Explained, own.Unread = g.Explained, g.Unread
		} else if len(g.Explained)+len(g.Unread) > 0 {
			var at int
			if d := g.after; d != nil && d.statement != budget.Other && d.hasCells() && d.form != budget.None {
				at = d.form
			} else {
				at = formOf(g, key{id: g.form, statement: budget.Other})
			}
			forms[at].Regions = append(forms[at].Regions, g.Region)
		}
	}
	for i := range forms {
		slices.SortStableFunc(forms[i].Regions, func(a, b budget.Region) int { return a.Page - b.Page })
		if fields[i] != nil {
			forms[i].UnitField, _ = fields[i].winner("", &budget.Identity{})
		}
	}
	return forms
}

func (d *draft) regionIn(g *region) budget.Region {
	own := budget.Region{Page: g.Page, Box: g.Box, Columns: g.Columns}
	if d.unit != nil && d.statement != budget.Other {
		own.Unit = d.unit.code
	}
	if own.Unit != "" && g.Page == d.rows[0].page {
		own.Heading = d.headingBox
	}
	return own
}
