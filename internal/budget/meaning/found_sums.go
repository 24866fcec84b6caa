package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/sums"
)

// sumRole is a row's place in its table's arithmetic.
type sumRole struct {
	role budget.Role
	orientation
}

func (r *row) sumRole() sumRole { return sumRole{r.role, orientation{r.sign, r.direction}} }

// formRow is a row of a form, whichever table prints it.
type formRow struct {
	part      *part
	statement budget.Statement
	form      string
	label     *label
}

func (d *draft) formRow(r *row) formRow {
	return formRow{d.part, d.statement, d.rows[0].region.form, r.label}
}

// proposal is the sum role that found sums give a row, and their evidence.
type proposal struct {
	sumRole
	evidence int
}

// followFoundSums lets the amounts overrule the labels in the tables that do not add up as their labels say.
// A row takes the sum role that its own table convinces of, or else that of the same row in the form's other tables.
func followFoundSums(plans []*draft) {
	proposals := map[*draft]map[*row]proposal{}
	var unsettled []*draft
	for _, d := range plans {
		if !d.kameral && d.loss() > 0 {
			proposals[d], unsettled = d.proposeSumRoles(), append(unsettled, d)
		}
	}
	if len(unsettled) == 0 {
		return
	}
	votes := map[formRow]map[sumRole]int{}
	vote := func(d *draft, r *row, p proposal) {
		key := d.formRow(r)
		if votes[key] == nil {
			votes[key] = map[sumRole]int{}
		}
		votes[key][p.sumRole] += p.evidence
	}
	for _, d := range plans {
		for _, r := range d.rows {
			if own, isUnsettled := proposals[d]; isUnsettled {
				vote(d, r, own[r])
			} else if r.parent == nil && !d.kameral {
				vote(d, r, proposal{r.sumRole(), r.nonZero()})
			}
		}
	}
	for _, d := range unsettled {
		d.trySumRoles(func(r *row) (sumRole, bool) {
			if own := proposals[d][r]; own.evidence >= sums.Convincing {
				return own.sumRole, true
			}
			return winner(votes[d.formRow(r)])
		})
	}
}

// winner gives the sum role that has convincing evidence, and more than twice that of all others.
func winner(votes map[sumRole]int) (sumRole, bool) {
	all := 0
	for _, n := range votes {
		all += n
	}
	for s, n := range votes {
		if n >= sums.Convincing && n > 2*(all-n) {
			return s, true
		}
	}
	return sumRole{}, false
}

// loss counts the columns in which a sum fails, and the amounts of the rows that are in no sum though the table has sums.
func (d *draft) loss() int {
	loss, summed := 0, make([]bool, len(d.rows))
	for i, r := range d.rows {
		if len(r.terms) == 0 || d.hasDetails(r) {
			continue
		}
		summed[i] = true
		loss += 2 * d.test(r, r.terms, effectOf).fails
		for _, term := range r.terms {
			summed[term] = true
		}
	}
	for i, r := range d.rows {
		if !summed[i] && r.parent == nil && !r.aside && r.concept.Additive() {
			loss += r.nonZero()
		}
	}
	return loss
}

// proposeSumRoles says what the sums that the amounts alone show make of each row in them.
func (d *draft) proposeSumRoles() map[*row]proposal {
	var rows []*row
	var printed []sums.Row
	for _, r := range d.rows {
		if r.parent != nil || r.heads {
			continue
		}
		amounts := make(sums.Row, len(r.values))
		for i, v := range r.values {
			amounts[i] = sums.Amount{Cents: v.cents, Step: v.step}
		}
		rows, printed = append(rows, r), append(printed, amounts)
	}
	proposed := map[*row]proposal{}
	now := func(r *row) sumRole {
		if p, ok := proposed[r]; ok {
			return p.sumRole
		}
		return r.sumRole()
	}
	for _, sum := range sums.Find(printed) {
		total := rows[sum.Row]
		own := total.sumRole()
		if own.role != budget.Subtotal || total.concept.Concept == "" && total.label.words().Direction == "" {
			// A repeated amount makes no sum of a row that the label calls an item.
			if total.concept.Concept != "" && (len(sum.Terms) == 1 || total.nonZero() < 2) {
				continue
			}
			terms := make([]sumRole, len(sum.Terms))
			for i, term := range sum.Terms {
				terms[i] = now(rows[term.Row])
			}
			own = d.sumRoleOfTotal(total, sum, terms)
		}
		// Where a result is passed on in full, the rows add up in a second way that the words rule out.
		if slices.ContainsFunc(sum.Terms, func(t sums.Term) bool {
			r := rows[t.Row]
			return now(r).effect() != own.effect()*t.Sign && !r.mayChangeSides()
		}) {
			continue
		}
		proposed[total] = proposal{own, sum.Evidence}
		for _, term := range sum.Terms {
			r := rows[term.Row]
			s := now(r)
			if _, isSum := proposed[r]; !isSum && s.role == budget.Subtotal && d.isFailingSum(r) {
				s.role = budget.Item
			}
			if want := own.effect() * term.Sign; (s.effect() != want || s.direction == "") && r.mayChangeSides() {
				s.orientation = d.orientationFor(want, own.direction, s.orientation)
			}
			proposed[r] = proposal{s, max(sum.Evidence, proposed[r].evidence)}
		}
	}
	return proposed
}

// effect turns a printed amount into what it adds to a result.
func (o orientation) effect() int8 { return o.sign * o.direction.Sign() }

// sumRoleOfTotal gives a sum whose label says nothing the direction that its terms share, and makes it their balance if they share none.
func (d *draft) sumRoleOfTotal(total *row, sum sums.Sum, terms []sumRole) sumRole {
	known := max(0, slices.IndexFunc(terms, func(s sumRole) bool { return s.direction != "" }))
	first := terms[known]
	direction := first.direction
	for i, s := range terms {
		if s.direction != "" && s.direction != direction || sum.Terms[i].Sign != sum.Terms[0].Sign {
			direction = budget.Net
		}
	}
	if words := total.label.words(); words.Result || strings.Contains(words.Folded, "saldo") {
		direction = budget.Net
	} else if words.Direction != "" && direction != budget.Net {
		direction = words.Direction
	}
	if direction != budget.Net {
		return sumRole{budget.Subtotal, orientation{signOf(&row{direction: direction}, d.signs), direction}}
	}
	return sumRole{budget.Subtotal, orientation{first.effect() * sum.Terms[known].Sign, budget.Net}}
}

// orientationFor gives a term the side that has the wanted effect. Where one side is printed negative both have, and then its total's counts.
func (d *draft) orientationFor(effect int8, total budget.Direction, was orientation) orientation {
	sides := []budget.Direction{budget.In, budget.Out}
	if total != budget.Net && total != "" {
		sides = []budget.Direction{total}
	}
	var fitting []orientation
	for _, side := range sides {
		if o := (orientation{signOf(&row{direction: side}, d.signs), side}); o.effect() == effect {
			fitting = append(fitting, o)
		}
	}
	if len(fitting) != 1 {
		return was
	}
	return fitting[0]
}

// mayChangeSides reports whether no word of a row settles whether it is income or spending.
func (r *row) mayChangeSides() bool {
	return r.account == "" && r.direction != budget.Net && r.label.words().Direction == "" && (r.concept.Concept == "" || r.concept.Opposite().Concept != "")
}

// isFailingSum reports whether a row that is called a result fails in most columns to be the sum that it should be.
func (d *draft) isFailingSum(r *row) bool {
	f := d.test(r, r.terms, effectOf)
	return len(r.terms) > 0 && !d.hasDetails(r) && f.fails > f.holds
}

// trySumRoles solves the table again with other sum roles, and keeps them if less is lost.
func (d *draft) trySumRoles(sumRoleOf func(*row) (sumRole, bool)) {
	before, saved, changed := d.loss(), make([]row, len(d.rows)), false
	for i, r := range d.rows {
		saved[i] = *r
	}
	for _, r := range d.rows {
		if r.parent != nil || r.heads {
			continue
		}
		if s, ok := sumRoleOf(r); ok && s != r.sumRole() && (r.concept.Concept == "" || r.concept.Sum || r.label.words().Direction == "" || s.direction == r.direction) {
			r.take(s)
			changed = true
		}
	}
	if !changed {
		return
	}
	for _, r := range d.rows {
		if !d.hasDetails(r) {
			r.terms = nil
		}
	}
	if (&solver{draft: d}).solve(); d.loss() >= before {
		for i, r := range d.rows {
			*r = saved[i]
		}
	}
}

// take gives a row another sum role, and drops the concept that contradicts it.
func (r *row) take(s sumRole) {
	switch {
	case s.role == budget.Item && r.concept.Sum:
		r.concept = lexicon.Definition{}
	case s.direction != r.direction:
		r.concept = r.concept.Opposite()
	}
	r.role, r.sign, r.direction = s.role, s.sign, s.direction
}
