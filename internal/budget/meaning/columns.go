package meaning

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
)

// resolve gives every column its year, phase and scale, now that the document's years and edition are known.
func (ls *layouts) resolve(identity budget.Identity, overrides []profile.Column) {
	for _, l := range ls.all {
		if identity.Edition.Kind == budget.Nachtrag {
			l.readAmendments()
		}
		for i, c := range l.columns {
			c.resolve(identity, l.columns[:i])
			at := slices.IndexFunc(overrides, func(o profile.Column) bool { return o.Title == c.relativeTitle(identity.Years) })
			if at >= 0 {
				c.take(overrides[at], identity.Years)
			}
		}
		l.findTwins()
		l.doubtShiftedTitles()
	}
}

// readAmendments treats "bisher, mehr/weniger, neu" as one group: its columns share their year,
// and are all commitments if one is.
func (l *layout) readAmendments() {
	for i := 0; i < len(l.columns); i++ {
		group := l.amendmentAt(i)
		if group == nil {
			continue
		}
		year, commitment := 0, false
		for _, c := range group {
			year, commitment = cmp.Or(year, c.words.Year), commitment || c.words.Phase.IsCommitment()
		}
		for _, c := range group {
			if c.words.Year = cmp.Or(c.words.Year, year); commitment {
				c.words.Phase = lexicon.AsCommitment(c.words.Phase)
			}
		}
		i += len(group) - 1
	}
}

func (l *layout) amendmentAt(start int) []*column {
	var previous, changes, results int
	for end := start; end < len(l.columns); end++ {
		switch w := l.columns[end].words; {
		case w.Phase == budget.Previous || w.Phase == budget.CommitmentPrevious:
			previous++
		case w.Phase == budget.Change || w.Phase == budget.CommitmentChange || w.Phase == budget.Variance:
			changes++
		case w.Phase == budget.Budget && previous == 1 && changes+results == 0 && l.isChangeByPlace(end):
			l.columns[end].words.Phase = budget.Change
			changes++
		case w.Phase == budget.Budget || w.Phase == budget.Commitment:
			results++
		default:
			return nil
		}
		group := l.columns[start : end+1]
		if previous+results > 2 || previous > 1 || changes > 2 {
			return nil
		}
		more := end+1 < len(l.columns) && l.columns[end+1].words.Less
		if changes > 0 && previous+results == 2 && !more && sameYear(group) {
			// An old Ansatz that is not called so is the one that is not called new.
			if previous == 0 {
				old := group[slices.IndexFunc(group, func(c *column) bool { return !isChange(c.words.Phase) })]
				if strings.Contains(lexicon.Fold(old.title), "neu") {
					old = group[slices.IndexFunc(group, func(c *column) bool { return !isChange(c.words.Phase) && c != old })]
				}
				old.words.Phase = map[budget.Phase]budget.Phase{budget.Budget: budget.Previous, budget.Commitment: budget.CommitmentPrevious}[old.words.Phase]
			}
			return group
		}
	}
	return nil
}

// isChangeByPlace recognises a column that is only called "Nachtrag" and stands between the old and the new Ansatz.
func (l *layout) isChangeByPlace(i int) bool {
	return strings.Contains(lexicon.Fold(l.columns[i].title), "nachtrag") && i+1 < len(l.columns) &&
		l.columns[i+1].words.Phase == budget.Budget && sameYear(l.columns[i:i+2]) && !l.columns[i+1].words.Forecast
}

func isChange(p budget.Phase) bool {
	return p == budget.Change || p == budget.CommitmentChange || p == budget.Variance
}

func sameYear(group []*column) bool {
	year := 0
	for _, c := range group {
		if year = cmp.Or(year, c.words.Year); c.words.Year != 0 && c.words.Year != year {
			return false
		}
	}
	return true
}

func (c *column) resolve(identity budget.Identity, left []*column) {
	w, years, kind := c.words, identity.Years, identity.Edition.Kind
	c.scale, c.scaled, c.ignored = max(w.Scale, 1), w.Scale > 0, w.Foreign
	c.year, c.phase = w.Year, w.Phase
	if c.year == 0 && w.Relative && years.First != 0 {
		c.year = years.First + w.Offset
	}
	c.negated = w.Less && c.balance > 0
	if w.Mixed || w.Offset == -2 && years.First != 0 && c.year >= years.Last-1 {
		c.doubt = "its title has the words of two columns"
	}
	switch {
	case c.phase == budget.Total || c.phase == budget.Provided:
		c.year = 0
		return
	case w.Extra:
		c.phase, c.doubt = "", budget.NoPhase
		return
	case w.Range:
		c.year, c.phase, c.doubt = 0, "", cmp.Or(c.doubt, budget.NoPhase)
		return
	case c.phase == "" && c.year != 0 && kind != budget.Jahresabschluss && c.year >= years.First-1:
		c.phase = budget.Budget
	case c.phase == "" && c.year != 0 && c.cents:
		c.phase = budget.Actual
	case c.phase == "":
		c.doubt = "its title names no phase"
		return
	}
	if kind == budget.Jahresabschluss {
		c.resolveInAbschluss(years)
	} else {
		c.resolveInPlan(years, kind, left)
	}
	if c.year == 0 {
		c.doubt = cmp.Or(c.doubt, "its title names no year")
	} else if c.year < years.First-6 || c.year > years.Last+6 {
		c.doubt = "its year is far from the document's"
	}
}

func (c *column) resolveInAbschluss(years budget.Years) {
	switch c.phase {
	case budget.Change, budget.Variance:
		if c.year = years.First; c.phase != budget.Change || !c.words.Amendment {
			c.phase = budget.Variance
		}
	case budget.Carryover, budget.Adjusted:
		c.year = years.First
	case budget.Previous:
		c.phase, c.year = budget.Budget, cmp.Or(c.year, years.First)
	default:
		c.year = cmp.Or(c.year, years.First)
	}
	if c.year > years.Last {
		c.doubt = "its year is later than the Abschluss"
	} else if c.lentYear && c.year < years.First && c.phase != budget.Actual {
		c.doubt = "its year stands beside its title, and is not that of the Abschluss"
	}
}

func (c *column) resolveInPlan(years budget.Years, kind budget.EditionKind, left []*column) {
	// A word that spans columns may have been lent to the wrong neighbour: only the year before last has closed.
	titled := slices.ContainsFunc(c.layout.columns, func(o *column) bool { return o.words.Phase == budget.Actual && o.spanned == "" })
	if c.spanned != "" && c.phase == budget.Actual && c.year > years.First-2 && (titled || !c.cents) {
		c.phase = budget.Budget
	}
	if c.spanned != "" && c.phase.IsCommitment() && c.isMissingForecast(years) {
		c.phase = budget.Budget
	}
	if c.phase == budget.Variance && kind == budget.Nachtrag {
		c.phase = budget.Change
	}
	if c.phase == budget.Adjusted && c.year != 0 && kind != budget.Nachtrag {
		c.phase = budget.Budget // a plan figure, whatever the header calls it
	}
	if c.lentYear && (c.phase.IsCommitment() || c.phase == budget.Change && !c.words.Forecast) && c.year > years.Last {
		c.year = 0 // the neighbour's
	}
	if c.year == 0 && (c.phase.IsCommitment() || kind == budget.Nachtrag && c.phase != budget.Actual && !c.words.Forecast) {
		c.year = years.First
		if n := len(left); n > 0 && c.phase.IsCommitment() && left[n-1].year == years.Last && left[n-1].phase == budget.Budget &&
			slices.ContainsFunc(left, func(o *column) bool { return o.phase == c.phase }) {
			c.year = years.Last
		}
	}
	switch {
	case c.lentYear && c.words.Forecast && c.year < years.First:
		c.doubt = "it is called a forecast, and the year beside its title has passed"
	case c.phase == budget.Budget && c.year > years.Last:
		c.phase = budget.Forecast
	case c.phase == budget.Commitment && c.year > years.Last:
		c.ignored = true // the years in which a commitment falls due
	case c.phase == budget.Actual && c.year >= years.First:
		c.doubt = "it is called a result, but its year has not passed"
	case kind != budget.Nachtrag && (isChange(c.phase) || c.phase == budget.Previous || c.phase == budget.CommitmentPrevious):
		c.doubt = "it compares two plans, but the document is no Nachtrag"
	}
}

// isMissingForecast reports whether a bare year is the one that the forecasts beside it lack. It then does
// not belong to the commitments on its other side, however near their title stands.
func (c *column) isMissingForecast(years budget.Years) bool {
	planned := func(year int) bool {
		return year > years.Last && slices.ContainsFunc(c.layout.columns, func(o *column) bool { return o.words.Phase == budget.Budget && o.words.Year == year })
	}
	return c.year > years.Last && !planned(c.year) && (planned(c.year-1) || planned(c.year+1))
}

// findTwins doubts columns that claim the same year and phase. Increases and decreases are one column printed as two.
func (l *layout) findTwins() {
	for i, c := range l.columns {
		for _, o := range l.columns[:i] {
			if o.year != c.year || o.phase != c.phase || o.ignored || c.ignored || !o.filled || !c.filled || (isChange(c.phase) && c.words.Less != o.words.Less) {
				continue
			}
			if c.phase != "" && l.directed() && c.direction() != o.direction() {
				continue
			}
			c.ordinal = o.ordinal + 1
			if c.phase != budget.Carryover && c.phase != budget.Variance && c.phase != "" {
				c.doubtBeside(o)
				o.doubtBeside(c)
			}
		}
	}
}

// doubtBeside doubts a column that has a twin, unless that is only a Prognose of it.
func (c *column) doubtBeside(twin *column) {
	if strings.Contains(c.title, "Prognose") || !strings.Contains(twin.title, "Prognose") {
		c.doubt = "another column has the same year and phase"
	}
}

func (c *column) same(o *column) bool {
	return c == o || (c.year == o.year && c.phase == o.phase && c.ordinal == o.ordinal && c.phase != "")
}

// dropped reports whether the column holds no euro amounts.
func (c *column) dropped(inPlan bool) bool {
	return c.ignored || (c.movement == 0 && c.phase == "" && c.year == 0 && !c.marked && (inPlan || c.words.Scale == 0))
}

func (c *column) describe(inPlan bool) budget.Column {
	if c.isStock {
		return c.describeStock()
	}
	d := budget.Column{Title: c.title, Year: c.year, Phase: c.phase, Scale: c.scale}
	if inPlan {
		d.Doubt = c.doubt
		return d
	}
	if d.Concept = c.overviewConcept(); c.year == 0 && c.phase != budget.Total && c.phase != budget.Provided || c.words.Range || c.words.Mixed {
		d.Doubt = budget.NoYear
	}
	// A date or a year beside other words, as in "Stand 31.12.2025", does not say whether the figure is planned.
	if c.words.Phase == "" && !c.words.Bare && d.Concept == "" && c.layout.stub+c.title != "Satzung" {
		d.Phase = ""
	}
	return d
}

// overviewConcept reads the line of a plan that a column of an overview stands for.
func (c *column) overviewConcept() budget.Concept {
	for _, text := range append([]string{c.title}, c.near...) {
		if d := lexicon.ReadOverviewColumn(text, c.layout.stub); d.Concept != "" {
			return d.Concept
		}
	}
	return ""
}

// relativeTitle is the column's title with its years counted from the budget year: "Ansatz J-1".
func (c *column) relativeTitle(years budget.Years) string {
	title := strings.TrimSpace(c.spanned + " " + c.title)
	for _, year := range lexicon.YearsIn(title) {
		relative := strings.TrimSuffix(fmt.Sprintf("J%+d", year-years.First), "+0")
		title = strings.ReplaceAll(title, strconv.Itoa(year), relative)
	}
	return title
}

// override is the profile's entry for the column as it stands.
func (c *column) override(years budget.Years) profile.Column {
	o := profile.Column{Title: c.relativeTitle(years), Phase: string(c.phase), Scale: c.scale}
	if c.year != 0 {
		o.Offset = c.year - years.First
	}
	if c.ignored {
		o.Phase = profile.Ignore
	}
	return o
}

// take obeys a profile's entry. One that only repeats what was read leaves the doubts about year and phase.
func (c *column) take(o profile.Column, years budget.Years) {
	if o.Scale > 0 {
		c.scale, c.scaled, c.noted = o.Scale, true, false
	}
	if own := c.override(years); o.Phase == own.Phase && o.Offset == own.Offset {
		return
	}
	if c.ignored = o.Phase == profile.Ignore; o.Phase == "" || c.ignored {
		return
	}
	c.phase, c.year, c.doubt = budget.Phase(o.Phase), years.First+o.Offset, ""
	if c.phase == budget.Total || c.phase == budget.Provided {
		c.year = 0
	}
}
