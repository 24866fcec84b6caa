package fact

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// rank orders the places that print a key figure. Only the best that a document has for a year is given.
type rank uint8

const (
	ownPlace rank = iota
	otherAnnex
	report
)

// witness is one print of a key figure.
type witness struct {
	Figure
	kind  Kind
	part  int
	rank  rank
	quote string
	// step is the value of its last printed digit.
	step amount.Cents
	// doubted says that its year, scale or owner lacks evidence, so that it neither gains a proof nor gives one.
	doubted bool
}

// KeyFigures gives one fact for each key figure and part, with a figure for each year.
func KeyFigures(c budget.Checked) []Fact {
	witnesses := slices.Concat(statedWitnesses(c), annexWitnesses(c))
	r := c.Reading
	isBudget := r.HasPlan() || r.Identity.Body != "" && r.Identity.Years.First != 0
	var facts []Fact
	factOf := func(kind Kind, part int, quote string) *Fact {
		at := slices.IndexFunc(facts, func(f Fact) bool { return f.Kind == kind && f.Part == part })
		if at < 0 {
			at, facts = len(facts), append(facts, Fact{Kind: kind, Part: part, Quote: quote})
		}
		return &facts[at]
	}
	for i := range witnesses {
		w := &witnesses[i]
		f := factOf(w.kind, w.part, w.quote)
		if !slices.Contains(f.Places, w.At) {
			f.Places = append(f.Places, w.At)
		}
		if figure, best := w.judge(witnesses); best {
			if !isBudget && figure.Status == budget.Verified {
				figure.Status = budget.Unchecked
			}
			f.Figures = append(f.Figures, figure)
		}
	}
	for _, s := range r.Stated {
		if f := factOf(Kind(s.Key), s.Part, s.Quote); len(f.Places) == 0 {
			f.Places = []Place{{s.Page, s.Box}}
		}
	}
	for i := range facts {
		slices.SortStableFunc(facts[i].Figures, func(a, b Figure) int { return a.Year - b.Year })
	}
	slices.SortStableFunc(facts, func(a, b Fact) int {
		return cmp.Or(a.Part-b.Part, slices.Index(Kinds(), a.Kind)-slices.Index(Kinds(), b.Kind))
	})
	return facts
}

// judge sets a print against the others of its figure. Best is false where another one stands for it.
func (w *witness) judge(all []witness) (figure Figure, best bool) {
	figure, best = w.Figure, true
	confirmed, contradicted, earlier := false, budget.Verified, true
	for i := range all {
		o := &all[i]
		if o == w {
			earlier = false
		}
		if o == w || o.kind != w.kind || o.part != w.part || o.Year != w.Year || (o.Phase == budget.Previous) != (w.Phase == budget.Previous) {
			continue
		}
		order := cmp.Or(cmp.Compare(o.standing(), w.standing()), cmp.Compare(o.rank, w.rank))
		switch agrees := w.agreesWith(o); {
		case agrees:
			// A zero is too common to confirm another, and of two that agree the more exact one is given.
			confirmed = confirmed || !o.doubted && o.Status != budget.Mismatch && w.Value != 0 && o.step <= max(w.step, amount.Euro) && o.At != w.At
			best = best && cmp.Or(order, cmp.Compare(o.step, w.step)) >= 0 && (order != 0 || o.step != w.step || !earlier)
		case order < 0:
			best = false
		case order == 0 && !w.doubted:
			contradicted = budget.Mismatch
		case !o.doubted:
			contradicted = budget.Worse(contradicted, budget.Unchecked)
		}
	}
	if confirmed && !w.doubted && figure.Status == budget.Unchecked {
		figure.Status = budget.Verified
	}
	figure.Status = budget.Worse(figure.Status, contradicted)
	return figure, best
}

// standing puts the prints in doubt after all others.
func (w *witness) standing() int {
	if w.doubted {
		return 1
	}
	return 0
}

// agreesWith allows for a print in thousands that rounds or cuts off a more exact one.
func (w *witness) agreesWith(o *witness) bool {
	return w.Value == o.Value || w.step != o.step && (w.Value-o.Value).Abs() < max(w.step, o.step)
}

func statedWitnesses(c budget.Checked) (witnesses []witness) {
	for _, s := range c.Reading.Stated {
		if s.Unclear {
			continue
		}
		w := witness{
			Figure: Figure{Year: s.Year, Phase: s.Phase, Value: s.Value, Status: budget.Unchecked, At: Place{s.Page, s.Box}},
			kind:   Kind(s.Key), part: s.Part, quote: s.Quote, doubted: s.Doubt != "",
		}
		var sum amount.Cents
		for _, term := range s.Terms {
			sum += term
		}
		switch {
		case w.doubted:
		case len(s.Terms) > 0 && sum != s.Value:
			w.Status = budget.Mismatch
		case len(s.Terms) > 0 && s.Value != 0, isInPlan(c, s):
			w.Status = budget.Verified
		}
		witnesses = append(witnesses, w)
	}
	return witnesses
}

// isInPlan reports whether the Gesamtplan has a verified amount that equals a ceiling. One that differs says nothing,
// since the plan's loans may include an Umschuldung.
func isInPlan(c budget.Checked, s budget.Stated) bool {
	phase, lines := s.Phase, []lexicon.Definition{lexicon.Kreditaufnahme, lexicon.FinanzierungEinzahlungen}
	switch {
	case s.Value == 0:
		return false
	case s.Key == lexicon.Verpflichtungsermaechtigungen:
		phase, lines = lexicon.AsCommitment(phase), []lexicon.Definition{lexicon.InvestiveAuszahlungen, lexicon.Auszahlungen, lexicon.Ausgaben}
	case s.Key != lexicon.Kreditermaechtigung:
		return false
	}
	for i := range c.Reading.Cells {
		if c.Reading.Cells[i].Amount != s.Value {
			continue
		}
		v := c.Value(i)
		isLine := slices.ContainsFunc(lines, func(d lexicon.Definition) bool { return d.Concept == v.Concept })
		if isLine && v.Status == budget.Verified && v.Statement != budget.Other && v.Part == s.Part && v.Unit == "" && v.Year == s.Year && v.Phase == phase {
			return true
		}
	}
	return false
}

// ownAnnex has the annex whose figure a kind is, where the balance sheet prints it too.
var ownAnnex = map[Kind]budget.Annex{
	Schulden: budget.Debts, Investitionskredite: budget.Debts, Kassenkredite: budget.Debts,
	Ruecklagen: budget.Reserves, Eigenkapital: budget.Bilanz, Bilanzsumme: budget.Bilanz,
}

func annexWitnesses(c budget.Checked) (witnesses []witness) {
	r := c.Reading
	for i := range r.Cells {
		cell := &r.Cells[i]
		t := &r.Tables[cell.Table]
		row, column := &t.Rows[cell.Row], &t.Columns[cell.Column]
		if t.Annex == "" || column.Year == 0 || ownAnnex[Kind(row.Concept)] == "" {
			continue
		}
		w := witness{
			Figure: Figure{Year: column.Year, Phase: column.Phase, Value: cell.Amount, Status: c.Proof.Statuses[i], At: Place{cell.Page, cell.Box}},
			kind:   Kind(row.Concept), part: t.Part, quote: row.Label, step: cell.Step, doubted: t.Doubt+column.Doubt+row.Doubt != "",
		}
		if t.Annex != ownAnnex[w.kind] {
			w.rank = otherAnnex
		}
		if t.InReport {
			// A report's table may count otherwise, however well it adds up.
			w.rank, w.Status = report, budget.Worse(w.Status, budget.Unchecked)
		}
		witnesses = append(witnesses, w)
	}
	return witnesses
}
