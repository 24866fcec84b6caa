package meaning

import (
	"cmp"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
	"beleg/internal/paper/amount"
)

// describe writes down what was inferred.
func (r *Reader) describe(reading *budget.Reading, drafts []*draft, signs map[string]profile.Signs) profile.Profile {
	years := reading.Identity.Years
	p := profile.Profile{Signs: signs, Labels: map[string]string{}}
	if years.First != 0 {
		p.Years = slices.Compact([]int{years.First, years.Last})
	}
	var levels []lexicon.Level
	seen := map[*layout]bool{}
	for _, d := range drafts {
		if d.statement == budget.Other {
			continue
		}
		for u := d.unit; u != nil; u = u.parent {
			if u.level.Name != "" && !slices.Contains(levels, u.level) {
				levels = append(levels, u.level)
			}
		}
		for _, row := range d.rows {
			if row.line != "" && row.concept.Concept == "" {
				p.Labels[row.label.text] = ""
			}
		}
		if !seen[d.layout] {
			seen[d.layout] = true
			p.Columns = appendColumns(p.Columns, d.layout, years)
		}
	}
	slices.SortStableFunc(levels, func(a, b lexicon.Level) int { return a.Rank - b.Rank })
	for _, level := range levels {
		p.Levels = append(p.Levels, level.Name)
	}
	for text, concept := range r.options.Profile.Labels {
		p.Labels[text] = concept
	}
	if len(reading.Parts) > 1 || len(r.options.Profile.Parts) > 0 {
		for _, part := range reading.Parts {
			p.Parts = append(p.Parts, profile.Part{FirstPage: part.FirstPage, LastPage: part.LastPage, Scope: string(part.Scope), Body: part.Body, Name: part.Name})
		}
	}
	if reading.HasPlan() {
		p.Fingerprint = profile.Fingerprint(traits(drafts, years, signs))
		p.Family = cmp.Or(r.options.Profile.Family, "f-"+p.Fingerprint)
	}
	return p
}

func appendColumns(columns []profile.Column, l *layout, years budget.Years) []profile.Column {
	for _, c := range l.columns {
		o := c.override(years)
		if c.unscaled {
			o.Scale = 0
		}
		if o.Title != "" && !slices.ContainsFunc(columns, func(known profile.Column) bool { return known.Title == o.Title }) {
			columns = append(columns, o)
		}
	}
	return columns
}

// traits are the habits of the program that printed the document. They come from the first statement,
// and leave out what changes with the town, the year or the units that happen to be printed.
func traits(drafts []*draft, years budget.Years, signs map[string]profile.Signs) []string {
	own := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.statement == budget.Other })
	first := own[0]
	for _, statement := range slices.Backward(budget.PlanStatements()) {
		if at := slices.IndexFunc(own, func(d *draft) bool { return d.statement == statement }); at >= 0 && statement != budget.Investition {
			first = own[at]
		}
	}
	own = slices.DeleteFunc(own, func(d *draft) bool { return d.statement != first.statement || d.part != first.part })
	list := []string{"statement " + string(first.statement)}
	for i, c := range commonestLayout(own).columns {
		list = append(list, fmt.Sprint("column ", i, lexicon.Fold(c.relativeTitle(years))))
	}
	minus, operators := amount.NoMinus, false
	for _, d := range own {
		for _, r := range d.rows {
			operators = operators || r.operator == '='
			for _, c := range r.cells {
				minus = cmp.Or(minus, c.number.Minus)
			}
		}
	}
	return append(list, fmt.Sprint("minus ", minus), fmt.Sprint("operators ", operators), "signs "+string(signs[string(first.statement)]))
}
