package meaning

import (
	"cmp"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/table"
)

// structure gives every row its concept, direction, sign and terms. It returns the sign conventions it found.
func structure(drafts []*draft, given map[string]profile.Signs) map[string]profile.Signs {
	var plans []*draft
	directLoneMeasures(drafts)
	for _, d := range drafts {
		for _, r := range d.rows {
			r.sign, r.role = 1, budget.Item
		}
		switch {
		case d.satzung != "":
			for _, r := range d.rows {
				r.direction = r.concept.Direction
			}
		case d.annex.kind != "":
			d.structureAnnex()
		case d.statement == budget.Other:
			d.nameOtherRows()
			d.solveOther()
		default:
			d.nameRows()
			plans = append(plans, d)
		}
	}
	attachDetails(plans)
	for _, d := range plans {
		d.directRows()
	}
	signs := normaliseSigns(plans, given)
	nameKameralSums(plans)
	solveAll(plans)
	followFoundSums(plans)
	shareDirections(plans)
	nameResults(plans)
	doubtOutlierMinus(plans)
	doubtRareDashes(plans)
	doubtOutlierCents(plans)
	doubtPlannedCents(plans)
	for _, d := range plans {
		d.finishRows()
		d.doubtCommittedIncome()
		d.doubtFlippedColumns()
		d.doubtLostColumn()
	}
	return signs
}

// nameRows looks the labels up, and tells sums from items as far as their words do.
func (d *draft) nameRows() {
	for _, r := range d.rows {
		switch {
		case r.heads:
			r.concept, r.role = lexicon.SaldoInvestitionen, budget.Subtotal
		case d.kameral:
			r.concept = r.kameralConcept()
		case r.side != "":
			r.direction = r.side
			continue
		case r.account == "":
			r.concept = r.label.in(d.statement)
		}
		if d.statement == budget.Investition && (r.concept == lexicon.Finanzmittelsaldo || r.concept == lexicon.SaldoLaufend) {
			r.concept = lexicon.SaldoInvestitionen
		}
		r.direction = r.concept.Direction
		if r.account != "" || r.heads {
			continue
		}
		words := r.label.words()
		computed := r.operator == '=' || words.Sum || len(words.Formula) > 1
		if r.concept.Sum || (computed && r.concept.Additive()) {
			r.role = budget.Subtotal
		}
		if r.direction = cmp.Or(r.direction, words.Direction); r.direction == "" && words.Result {
			r.direction = budget.Net
		}
	}
}

// nameOtherRows gives concepts to a table that repeats the lines of a plan, so that it can be set against it.
func (d *draft) nameOtherRows() {
	statement := d.vocabulary()
	if e := d.weigh(statement); e.statutory < 3 || e.statutory*10 < e.lines*7 {
		return
	}
	for _, r := range d.rows {
		if r.account == "" && !r.isPartial() {
			r.concept = r.label.in(statement)
		}
	}
}

func kameralTotal(direction budget.Direction) lexicon.Definition {
	switch direction {
	case budget.In:
		return lexicon.Einnahmen
	case budget.Out:
		return lexicon.Ausgaben
	default:
		return lexicon.Definition{}
	}
}

// directRows gives a direction to the rows whose words name none: that of the total they stand above,
// of the heading they stand under, of their account's class, or of their operator.
func (d *draft) directRows() {
	var below budget.Direction
	headed := d.headedByTotals()
	for _, r := range slices.Backward(d.rows) {
		if total := headed[r]; total != nil && r.parent == nil {
			if below = total.direction; r == total {
				below = ""
				continue
			}
		}
		switch {
		case r.parent != nil:
			continue
		case r.role == budget.Subtotal:
			if below = ""; r.direction != budget.Net && r.concept.Block != lexicon.Running || r.concept == lexicon.Einzahlungen || r.concept == lexicon.Auszahlungen || r.concept == lexicon.Ertraege || r.concept == lexicon.Aufwendungen {
				below = r.direction
			}
			continue
		case d.kameral:
			r.direction = cmp.Or(r.direction, r.section)
			continue
		case r.account != "" && d.statement != budget.Ergebnis:
			r.direction = lexicon.AccountDirection(r.account)
		}
		named := cmp.Or(r.label.words().Direction, r.direction)
		if named != "" && (r.label.words().Direction != "" || r.account != "" || named == budget.Net) {
			if named != below {
				below = ""
			}
			r.direction = cmp.Or(r.direction, named)
			continue
		}
		placed := cmp.Or(below, r.section)
		if opposite := r.concept.Opposite(); placed != "" && r.direction != placed && opposite.Concept != "" {
			r.concept, r.direction = opposite, placed
		}
		// The lost end of a label may make a stock or a balance of it.
		if r.direction = cmp.Or(r.direction, placed); r.direction == "" && !table.EndsOpen(r.label.text) {
			r.direction = map[byte]budget.Direction{'+': budget.In, '-': budget.Out}[r.operator]
		}
		if r.direction != below {
			below = ""
		}
	}

}

// headedByTotals finds the totals that stand above their items, and gives the total for each of these rows.
func (d *draft) headedByTotals() map[*row]*row {
	var headed map[*row]*row
	var before *row
	for i, total := range d.rows {
		if total.parent != nil {
			continue
		}
		isFree := before == nil || before.role == budget.Subtotal || headed[before] != nil
		if before = total; !isFree || d.kameral || total.role != budget.Subtotal || total.direction != budget.In && total.direction != budget.Out {
			continue
		}
		var items []int
		for j := i + 1; j < len(d.rows) && d.rows[j].role != budget.Subtotal; j++ {
			if side := d.rows[j].label.words().Direction; d.rows[j].parent == nil && (side == "" || side == total.direction) {
				items = append(items, j)
			}
		}
		if f := d.test(total, items, asPrinted); f.holds <= f.fails {
			continue
		}
		if headed == nil {
			headed = map[*row]*row{}
		}
		for _, j := range append(items, i) {
			headed[d.rows[j]] = total
		}
	}
	return headed
}

// nameResults settles the concepts that a label alone leaves open. "Ordentliches Ergebnis" is the result
// before interest in one Land and after it in the next, and "Summe Erträge" may be all or only the ordinary ones.
func nameResults(plans []*draft) {
	type name struct {
		part    *part
		concept budget.Concept
	}
	beforeInterest := map[name]bool{}
	for _, d := range plans {
		interestBelow := false
		for _, r := range slices.Backward(d.rows) {
			interestBelow = interestBelow || (r.concept.Block == lexicon.Interest && r.parent == nil)
			if interestBelow && d.statement == budget.Ergebnis && r.role == budget.Subtotal {
				beforeInterest[name{d.part, r.concept.Concept}] = true
			}
		}
	}
	var seen []lexicon.Definition
	for _, d := range plans {
		seen = seen[:0]
		for _, r := range d.rows {
			if r.role != budget.Subtotal {
				continue
			}
			switch r.concept {
			case lexicon.Verwaltungsergebnis, lexicon.OrdentlichesErgebnis:
				before := beforeInterest[name{d.part, r.concept.Concept}]
				if r.concept = lexicon.OrdentlichesErgebnis; before {
					r.concept = lexicon.Verwaltungsergebnis
				}
			case lexicon.Jahresergebnis:
				if slices.Contains(seen, r.concept) && d.blocksOf(r)&(lexicon.Saving|lexicon.Appropriation) == 0 {
					r.concept = lexicon.ErgebnisNachInternen
				}
			case lexicon.Finanzmittelsaldo:
				if blocks := d.blocksOf(r); slices.Contains(seen, r.concept) && blocks&lexicon.Loans != 0 {
					r.concept = lexicon.Bestandsaenderung
				} else if blocks == lexicon.Investment && !slices.Contains(seen, lexicon.SaldoInvestitionen) {
					r.concept = lexicon.SaldoInvestitionen
				}
			default:
				r.concept = d.narrowed(r, seen)
			}
			seen = append(seen, r.concept)
		}
	}
}

// blocksOf gives the blocks of the rows that a sum adds up.
func (d *draft) blocksOf(r *row) lexicon.Block {
	var blocks lexicon.Block
	for _, term := range r.terms {
		if t := d.rows[term]; t.concept.Block == lexicon.Running || t.concept.Block == 0 {
			blocks |= d.blocksOf(t)
		} else {
			blocks |= t.concept.Block
		}
	}
	return blocks
}

// narrowed gives a general total the concept of the one block that it adds up, and one with a line's name that of all.
func (d *draft) narrowed(r *row, seen []lexicon.Definition) lexicon.Definition {
	blocks := d.blocksOf(r)
	if d.statement == budget.Investition {
		blocks = lexicon.Investment
	}
	ordinary := blocks&^lexicon.Interest == lexicon.Ordinary || blocks == 0 && d.statement == budget.Ergebnis
	for _, n := range []struct {
		general, narrow lexicon.Definition
		fits            bool
	}{
		{lexicon.Ertraege, lexicon.OrdentlicheErtraege, ordinary},
		{lexicon.Aufwendungen, lexicon.OrdentlicheAufwendungen, ordinary},
		{lexicon.Einzahlungen, lexicon.LaufendeEinzahlungen, ordinary},
		{lexicon.Auszahlungen, lexicon.LaufendeAuszahlungen, ordinary},
		{lexicon.Einzahlungen, lexicon.InvestiveEinzahlungen, blocks == lexicon.Investment},
		{lexicon.Auszahlungen, lexicon.InvestiveAuszahlungen, blocks == lexicon.Investment},
	} {
		if r.concept == n.general && n.fits && !slices.Contains(seen, n.narrow) {
			return n.narrow
		}
		if r.concept == n.narrow && slices.Contains(seen, n.narrow) && r.role == budget.Subtotal && len(r.terms) > 1 {
			return n.general
		}
	}
	if r.concept.Concept == "" && slices.ContainsFunc(r.terms, func(t int) bool { return d.rows[t].concept == lexicon.Ueberschusszufuehrung }) {
		return lexicon.SummeAusserordentlicherAufwand
	}
	if r.concept == lexicon.Personal && slices.ContainsFunc(r.terms, func(t int) bool { return d.rows[t].concept == lexicon.Versorgung }) {
		return lexicon.PersonalUndVersorgung
	}
	return r.concept
}

// finishRows hands a line's meaning down to its accounts, and marks what no year's total includes.
func (d *draft) finishRows() {
	for i, r := range d.rows {
		if r.parent == nil && r.role == budget.Item && (!r.concept.Additive() || r.aside) {
			r.role = budget.Memo
		}
		if r.parent == nil && d.signIsGuessed(r) {
			r.doubt = "no word says whether it is income, spending or a result, so its sign is a guess"
		}
		if r.label.text == "" && r.line == "" && r.account == "" && !r.heads && len(r.terms) == 0 && d.statement != budget.Other {
			r.doubt = "it has no label"
		}
		for above := i - 1; above >= 0 && r.page == d.rows[above].page; above-- {
			if r.splitsAmounts(d.rows[above]) {
				r.doubt = "the dashes in one line may be the signs of the amounts in the next"
				d.rows[above].doubt = r.doubt
			}
			if d.rows[above].label.text != "" { // The row's other amounts may stand between, centred on its two lines.
				break
			}
		}
		r.doubt = cmp.Or(d.misfit(r), r.doubt)
	}
	for _, r := range d.rows {
		top := r
		for top.parent != nil {
			top = top.parent
		}
		if top != r {
			r.concept, r.doubt = top.concept, cmp.Or(r.doubt, top.doubt)
			if top.role != budget.Subtotal || top.direction != budget.Net || r.account == "" {
				r.direction, r.sign = top.direction, top.sign
			}
			if r.direction != budget.Net && r.isNegative() && cmp.Or(d.ownSide(r), r.direction) != r.direction {
				r.doubt = cmp.Or(r.doubt, "its words or its account put it on another side than the row that it makes up")
			}
		}
	}
}
