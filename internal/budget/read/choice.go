package read

import (
	"cmp"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/account"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/table"
)

const (
	// samplePages is how many of a form's pages a rival is tried on before it may read them all.
	samplePages = 6
	// mostTrials bounds the forms that rivals are tried on, and mostPasses how often the whole document is read again.
	mostTrials = 8
	mostPasses = 6
	// clearGain, as a divisor, separates a rival that reads a form better from one that happens to gain a few amounts.
	clearGain = 50
	// openingPages are those of a long document on which a rival must not lose before it may read them all.
	openingPages = 250
)

// The questions, in the words of a profile.
const (
	askGeometry = "geometry"
	askRows     = "row_rule"
	askUnit     = "unit_field"
)

// chooser holds the best reading so far.
type chooser struct {
	options Options
	pages   logicalPages
	// hinted says that some amounts are red or marked, which may stand for a minus.
	hinted bool
	best   outcome
	passes int
	// rivals are the proposals that lost, by form. Those for the unit are under the empty name.
	rivals map[string][]budget.Rival
}

func (c *chooser) choose() budget.Checked {
	c.rivals = map[string][]budget.Rival{}
	c.chooseSigns()
	c.chooseRules()
	c.chooseUnits()
	if c.options.AllRivals {
		c.tryOthers()
	}
	c.obeyProfile()
	reading := c.best.Reading
	for i := range reading.Forms {
		f := &reading.Forms[i]
		if f.Rivals = slices.Clone(c.rivals[f.ID]); f.UnitField != "" {
			f.Rivals = append(f.Rivals, c.rivals[""]...)
		}
		slices.SortStableFunc(f.Rivals, func(a, b budget.Rival) int { return a.Behind - b.Behind })
	}
	reading.Profile.Forms = describe(reading.Forms)
	return account.Withhold(c.best.Checked)
}

// chooseSigns takes hints for a minus if more sums hold that way.
func (c *chooser) chooseSigns() {
	if !c.hinted {
		return
	}
	if rival := readWith(c.options, answers{hints: true}, c.pages); rival.Score > c.best.Score {
		c.best = rival
	}
}

// chooseRules tries the other geometries and row rules on each form that leaves amounts unread or sums failing.
func (c *chooser) chooseRules() {
	tried := map[string]bool{}
	for len(tried) < mostTrials && c.passes < mostPasses {
		at := slices.IndexFunc(c.best.Troubled, func(id string) bool { return !tried[id] })
		if at < 0 {
			return
		}
		id := c.best.Troubled[at]
		tried[id] = true
		if rule, better := c.trial(id); better {
			c.compete(id, askRule(c.best.rules[id], rule), answers{withRule(c.best.rules, id, rule), c.best.roles, c.best.hints}, false)
		}
	}
}

// trial reads a sample of a form's pages with each geometry, and then with each row rule. It reports whether one was better.
func (c *chooser) trial(id string) (winner table.Rule, better bool) {
	options, pages := c.options, c.sample(id)
	// A sample has no cover, so it is told what the whole document says.
	identity := c.best.Reading.Identity
	if options.Edition = identity.Edition.String(); identity.Years.First != 0 {
		options.Profile.Years = slices.Compact([]int{identity.Years.First, identity.Years.Last})
	}
	winner = c.best.rules[id]
	lead := readWith(options, c.best.answers, pages)
	try := func(rule table.Rule) {
		rival := readWith(options, answers{withRule(c.best.rules, id, rule), c.best.roles, c.best.hints}, pages)
		if rival.Score > lead.Score+max(lead.Score, -lead.Score)/clearGain {
			c.lose(id, askRule(rule, winner), lead.Balance, rival.Balance)
			winner, lead, better = rule, rival, true
		} else {
			c.lose(id, askRule(winner, rule), rival.Balance, lead.Balance)
		}
	}
	for _, geometry := range table.Geometries()[1:] {
		if geometry != winner.Geometry {
			try(table.Rule{Geometry: geometry, Rows: winner.Rows})
		}
	}
	for _, rows := range table.RowRules()[1:] {
		if rows != winner.Rows {
			try(table.Rule{Geometry: winner.Geometry, Rows: rows})
		}
	}
	return winner, better
}

// sample picks pages of a form, those with trouble first, each with the page before it in case that has its header.
func (c *chooser) sample(id string) logicalPages {
	var troubled, all []int
	for _, f := range c.best.Reading.Forms {
		if f.ID != id {
			continue
		}
		all = append(all, f.Pages()...)
		for _, sum := range f.Sums {
			troubled = append(troubled, sum.FailsOn...)
		}
		for _, region := range f.Regions {
			if len(region.Unread) > 0 {
				troubled = append(troubled, region.Page)
			}
		}
	}
	wanted := map[int]bool{}
	for _, number := range slices.Concat(troubled, all) {
		if len(wanted) < samplePages {
			wanted[number] = true
			wanted[number-1] = wanted[number-1] || slices.Contains(all, number-1)
			maps.DeleteFunc(wanted, func(_ int, is bool) bool { return !is })
		}
	}
	return slices.DeleteFunc(slices.Clone(c.pages), func(l *ledger.LogicalPage) bool { return !wanted[l.Origins[0].Page.Number] && !wanted[lastPageOf(l)] })
}

// chooseUnits tries other roles for the headings' fields, as long as tables clash or a field is idle.
func (c *chooser) chooseUnits() {
	tried := map[string]bool{}
	for c.passes < mostPasses {
		proposals := heading.Propose(c.best.headed, c.best.roles, false)
		at := slices.IndexFunc(proposals, func(p heading.Proposal) bool { return !tried[p.Roles.String()] })
		if at < 0 {
			return
		}
		p := proposals[at]
		tried[p.Roles.String()] = true
		c.compete("", question{askUnit, p.Roles.String(), "the usual fields"}, answers{c.best.rules, c.best.roles.With(p.Roles), c.best.hints}, p.Simpler)
	}
}

// tryOthers finds the runners-up of the forms that needed no trial. They cannot win, so that showing them changes no value.
func (c *chooser) tryOthers() {
	for _, f := range c.best.Reading.Forms {
		if f.Statement != budget.Other && len(c.rivals[f.ID]) == 0 {
			c.trial(f.ID)
		}
	}
	for _, p := range heading.Propose(c.best.headed, c.best.roles, true) {
		if answer := p.Roles.String(); !slices.ContainsFunc(c.rivals[""], func(r budget.Rival) bool { return r.Answer == answer }) {
			rival := readWith(c.options, answers{c.best.rules, c.best.roles.With(p.Roles), c.best.hints}, c.pages)
			c.lose("", question{askUnit, answer, ""}, rival.Balance, c.best.Balance)
		}
	}
}

// question is what a rival answers otherwise than the holder.
type question struct{ key, rival, holder string }

func askRule(holder, rival table.Rule) question {
	if holder.Geometry != rival.Geometry {
		return question{askGeometry, string(cmp.Or(rival.Geometry, table.ByEdges)), string(cmp.Or(holder.Geometry, table.ByEdges))}
	}
	return question{askRows, string(cmp.Or(rival.Rows, table.ByWording)), string(cmp.Or(holder.Rows, table.ByWording))}
}

// compete reads the whole document with a rival's answers, and keeps the better reading.
func (c *chooser) compete(id string, q question, a answers, winsTie bool) {
	c.passes++
	if len(c.pages) > 2*openingPages {
		holder, rival := readWith(c.options, c.best.answers, c.pages[:openingPages]), readWith(c.options, a, c.pages[:openingPages])
		if rival.Score < holder.Score {
			c.lose(id, q, rival.Balance, holder.Balance)
			return
		}
	}
	rival := readWith(c.options, a, c.pages)
	// Leaving out the amounts that cast a doubt does not remove it.
	if rival.Score < c.best.Score || rival.Score == c.best.Score && !winsTie || rival.Unread > c.best.Unread {
		c.lose(id, q, rival.Balance, c.best.Balance)
		return
	}
	c.lose(id, question{q.key, q.holder, q.rival}, c.best.Balance, rival.Balance)
	c.rivals[id] = slices.DeleteFunc(c.rivals[id], func(r budget.Rival) bool { return r.Question == q.key && r.Answer == q.rival })
	c.best = rival
}

func (c *chooser) lose(id string, q question, loser, winner account.Balance) {
	others := slices.DeleteFunc(c.rivals[id], func(r budget.Rival) bool { return r.Question == q.key && r.Answer == q.rival })
	c.rivals[id] = append(others, budget.Rival{Question: q.key, Answer: q.rival, Behind: winner.Score - loser.Score, Reason: loser.Against(winner)})
}

func withRule(rules map[string]table.Rule, id string, rule table.Rule) map[string]table.Rule {
	all := map[string]table.Rule{}
	maps.Copy(all, rules)
	all[id] = rule
	return all
}
