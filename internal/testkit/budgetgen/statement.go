package budgetgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// evaluate returns the figures of each of the scheme's lines for a unit.
func (d *document) evaluate(s scheme, u *unit, b book) []*figures {
	values := make([]*figures, len(s))
	for i, l := range s {
		switch {
		case l.isCaption():
		case l.key == "open":
			values[i] = openingCash(d.Spec, values[s.index("result")])
		case l.terms == nil:
			values[i] = u.sum(b, l.direction, l.kinds...)
		default:
			values[i] = &figures{}
			for _, term := range l.terms {
				values[i].add(values[term], s[term].direction.towards(l.direction))
			}
		}
	}
	return values
}

var headOfPayments = strings.NewReplacer("Ertrags- und Aufwands", "Ein- und Auszahlungs", "Erträge und Aufwendungen", "Einzahlungen und Auszahlungen")

// planTable returns a table with the layout's header and no rows yet.
func (d *document) planTable(title string, kind tableKind) *table {
	w := d.words()
	t := &table{
		title: title, numberHead: w.number, keyHead: w.account, labelHead: w.label,
		columns: d.columns(kind), keyColumn: d.AccountColumn || d.AccountRanges, plan: true,
	}
	if kind != withoutCommitments {
		t.labelHead = headOfPayments.Replace(w.label)
	}
	if d.ExtraColumn && kind != ofMeasures {
		t.columns = append(t.columns, d.extraColumn())
	}
	return t
}

// statementTable returns a unit's Ergebnis- or Finanzplan, or nil if it has nothing to print.
func (d *document) statementTable(title string, s scheme, u *unit, b book) *table {
	t := d.planTable(title, [...]tableKind{withoutCommitments, withCommitments}[b])
	values := d.evaluate(s, u, b)
	filled := false
	t.keyAtRight = d.AccountsAtRight
	for _, i := range d.lineOrder(s) {
		l := s[i]
		if l.isCaption() {
			t.addCaption(l.label)
			continue
		}
		if d.FilledOnly && !shows(t.columns, values[i]) {
			continue
		}
		filled = true
		r := d.lineRow(s, i, b, values[i], d.truthOf(doppikStatements[b], u))
		r.truth.Leaf = d.isLeaf(l, u, b)
		accounts := d.accountRows(t, l, r, u, b)
		if accounts != nil {
			r.truth.Leaf = false
		}
		if d.Accounts == AccountsAbove {
			t.rows = append(append(t.rows, accounts...), r)
		} else {
			t.rows = append(append(t.rows, r), accounts...)
		}
		if d.Davon && accounts == nil {
			t.rows = append(t.rows, d.davonRows(t, l, r, u, b)...)
		}
		if d.Notes && (l.key == "staff" || l.key == "fee") && values[i][thisYear] != 0 {
			t.rows = append(t.rows, d.noteOn(values[i]))
		}
		if d.Subtotal && l.key == "pension" && u.parent == nil {
			t.rows = append(t.rows, d.extraRow(r, b, "Zwischensumme Personal und Versorgung", u.sum(b, out, "staff", "pension"), true))
		}
	}
	if !filled {
		return nil
	}
	t.dropLastCaption()
	if d.AfterResult && b == operating && u.parent != nil {
		t.rows = append(t.rows, d.rowsAfterResult(t, s, values, u)...)
	}
	if noncash := u.sum(b, out, "depr"); d.Davon && shows(t.columns, noncash) {
		t.rows = append(t.rows, d.extraRow(t.rows[len(t.rows)-1], b, "nachrichtlich: nicht zahlungswirksame Aufwendungen", noncash, false))
	}
	return t
}

// lineOrder lists a scheme's lines as they are printed.
func (d *document) lineOrder(s scheme) []int {
	var order []int
	for i, l := range s {
		at := len(order)
		isTotal := len(l.terms) > 1 && l.direction != net && !slices.ContainsFunc(l.terms, func(term int) bool { return s[term].terms != nil })
		if d.SumsAbove && isTotal {
			at = slices.Index(order, slices.Min(l.terms))
		}
		order = slices.Insert(order, at, i)
	}
	return order
}

func (d *document) noteOn(values *figures) *row {
	part := d.euros(roundTo(values[thisYear]/8, 100*euro))
	return &row{style: noteRow, label: []string{
		"Darin " + part + " aus der Anpassung zum 01.03." + strconv.Itoa(d.Year),
		"Hinweis: Der Betrag steigt nach dem Beschluss des Rates um " + part + ", siehe Vorbericht Nr. 3.2",
	}[d.Wording%2]}
}

// rowsAfterResult returns internal charges, their Saldo and the result after them. No sum of the Gesamtplan includes them.
func (d *document) rowsAfterResult(t *table, s scheme, values []*figures, u *unit) []*row {
	last := len(s) - 1
	if s[last].terms == nil || s[last].direction != net {
		return nil
	}
	income, cost := u.sum(operating, in, "fee"), u.sum(operating, out, "goods")
	var balance, result figures
	balance.add(income, 1)
	balance.add(cost, -1)
	result.add(values[last], 1)
	result.add(&balance, 1)
	var rows []*row
	for i, l := range []struct {
		label     string
		direction direction
		values    *figures
	}{
		{"Sekundärerlöse", in, income}, {"Sekundärkosten", out, cost},
		{"Ergebnis der Sekundärverrechnung", net, &balance}, {"Ergebnis nach Sekundärverrechnung", net, &result},
	} {
		r := &row{label: l.label, values: l.values, factor: d.factor(operating, l.direction), truth: d.truthOf(doppikStatements[operating], u)}
		if r.truth.Direction, r.truth.Local = string(l.direction), true; l.direction == net {
			r.style = sumRow
		}
		if number, err := strconv.Atoi(s[last].number); err == nil {
			r.truth.Line = strconv.Itoa(number + (i+1)*map[bool]int{false: 1, true: 10}[d.Numbering == NumberingTens])
			r.number = d.printedNumber(r.truth.Line)
		}
		if !d.FilledOnly || shows(t.columns, l.values) {
			rows = append(rows, r)
		}
	}
	return rows
}

func (t *table) addCaption(label string) {
	t.dropLastCaption()
	t.rows = append(t.rows, &row{style: captionRow, label: label})
}

// dropLastCaption removes a caption whose rows were all left out.
func (t *table) dropLastCaption() {
	if n := len(t.rows) - 1; n >= 0 && t.rows[n].style == captionRow {
		t.rows = t.rows[:n]
	}
}

// isLeaf reports whether no finer unit prints what the line gathers.
func (d *document) isLeaf(l line, u *unit, b book) bool {
	switch {
	case l.terms != nil || l.collapsed || l.key == "open" || !d.gesamt[b].gathers(l.kinds[0]):
		return false
	case u.parent == nil:
		return len(u.children) == 0 || !d.teil[b].gathers(l.kinds[0])
	}
	return len(u.children) == 0 || b == capital && d.TeilFinanz == TeilFinanzTop
}

func (d *document) lineFactor(l line, b book) int64 {
	if d.Sign == SignMixed && l.key == "debt" && b == operating && d.gesamt[b].index("fin") >= 0 {
		return -1
	}
	return d.factor(b, l.direction)
}

func (d *document) lineRow(s scheme, i int, b book, values *figures, truth Row) *row {
	l := s[i]
	r := &row{number: d.printedNumber(l.number), label: d.worded(l.label), values: values, factor: d.lineFactor(l, b), truth: truth}
	r.truth.Line, r.truth.Direction = l.number, string(l.direction)
	switch {
	case l.terms != nil || l.collapsed:
		r.style, r.operator = sumRow, "="
		if l.key == "result" && !strings.Contains(r.label, " ") && len(r.label) < 16 {
			r.label = d.spaced(r.label)
		}
		r.label += d.formula(s, i, b)
	case l.key == "stock" || l.direction == net && l.key != "cut" && l.key != "open":
		r.operator = "+/-"
	case l.direction == out || l.key == "cut":
		r.operator = "-"
	case i > 0:
		r.operator = "+"
	}
	if d.Operators == OperatorsNone {
		r.operator = ""
	}
	if d.AccountRanges && l.kinds != nil && !l.collapsed {
		r.key = d.accountRange(l, b)
	}
	return r
}

func (s Spec) printedNumber(number string) string {
	switch {
	case number == "" || number[0] > '9':
	case s.Numbering == NumberingPadded:
		return fmt.Sprintf("%02s", number)
	case s.Numbering == NumberingTens && s.Wording%2 == 0:
		return fmt.Sprintf("%03s", number)
	case s.Numbering == NumberingDotted:
		return number + "."
	}
	return number
}

// accountRange names the account groups that a line gathers: "40", "548-549", "649,65".
func (s Spec) accountRange(l line, b book) string {
	var groups []string
	for i, a := range chart {
		if slices.Contains(l.kinds, a.kind) {
			groups = append(groups, s.accountNumber(i, b)[:3])
		}
	}
	slices.Sort(groups)
	switch groups = slices.Compact(groups); {
	case len(groups) < 2:
		return strings.Join(groups, "")
	case len(groups) == 2:
		return groups[0] + "," + groups[1]
	}
	return groups[0] + "-" + groups[len(groups)-1]
}

// formula returns what a sum's label says about its terms, with a leading space.
func (d *document) formula(s scheme, i int, b book) string {
	l := s[i]
	if d.Formulas == FormulasNone || len(l.terms) < 2 {
		return ""
	}
	numbers, signs := make([]string, len(l.terms)), make([]string, len(l.terms))
	subtracts := false
	for j, term := range l.terms {
		numbers[j], signs[j] = s[term].number, " + "
		if s[term].direction.towards(l.direction)*d.lineFactor(s[term], b)*d.lineFactor(l, b) < 0 {
			signs[j], subtracts = " - ", true
		}
	}
	last := len(numbers) - 1
	if d.WrongFormula && l.key == "iout" {
		numbers[last] = l.number
	}
	list := strings.Join(numbers[:last], ", ") + " und " + numbers[last]
	isRun := last > 1 && l.direction != net
	if isRun {
		list = numbers[0] + " bis " + numbers[last]
	}
	switch {
	case d.Formulas == FormulasZeilen:
		return " (= Zeilen " + list + ")"
	case d.Formulas == FormulasNummern && (subtracts || l.direction == net && s[l.terms[last]].direction == out):
		return " (Saldo aus Nummern " + list + ")"
	case d.Formulas == FormulasNummern:
		return " (Summe aus Nummern " + list + ")"
	case isRun && d.Formulas == FormulasNr:
		return " (Nr. " + list + ")"
	case isRun:
		return " (" + list + ")"
	}
	text := ""
	for j, number := range numbers {
		if d.Formulas == FormulasNr {
			number, signs[j] = "Nr. "+number, strings.Replace(signs[j], "-", "./.", 1)
		}
		text += signs[j] + number
	}
	return " (" + strings.TrimPrefix(strings.TrimPrefix(text, " +"), " ") + ")"
}

// accountRows returns the accounts of a product's line r.
func (d *document) accountRows(t *table, l line, r *row, u *unit, b book) []*row {
	if d.Accounts == AccountsNone || len(u.children) > 0 && d.Wording%3 != 2 || l.collapsed {
		return nil
	}
	var rows []*row
	for i, a := range chart {
		if slices.Contains(l.kinds, a.kind) && shows(t.columns, u.books[b][i]) {
			account := d.accountRow(i, b, u.books[b][i], r.truth)
			if l.direction != net {
				account.factor = r.factor
			}
			if d.AccountPrefix && len(u.children) == 0 && u.code != "" {
				account.key = u.code + "." + account.key
			}
			rows = append(rows, account)
		}
	}
	return rows
}

func (d *document) accountRow(i int, b book, values *figures, truth Row) *row {
	direction := chart[i].kind.direction()
	truth.Line, truth.Account, truth.Direction = "", d.accountNumber(i, b), string(direction)
	return &row{
		style: detailRow, key: truth.Account, label: d.worded(d.accountLabel(i, b)),
		values: values, factor: d.factor(b, direction), truth: truth,
	}
}

// davonRows names some parts of a line, never all of them.
func (d *document) davonRows(t *table, l line, r *row, u *unit, b book) []*row {
	var rows []*row
	for i, a := range chart {
		if !l.collapsed && slices.Contains(l.kinds, a.kind) && slices.Contains([]string{"4012", "4013", "5372", "5211"}, a.number) && shows(t.columns, u.books[b][i]) {
			part := d.accountRow(i, b, u.books[b][i], r.truth)
			part.key, part.truth.Account, part.truth.Leaf, part.truth.Covered = "", "", false, false
			part.label = []string{"davon ", "darunter: ", "davon: "}[d.Wording%3] + part.label
			if d.Wording%2 == 1 && d.Numbering == NumberingPlain {
				part.number = fmt.Sprintf("%s.%d", l.number, len(rows)+1)
				part.truth.Line = part.number
			}
			rows = append(rows, part)
		}
	}
	return rows
}

// extraRow returns an unnumbered row of spending that no later sum includes.
func (d *document) extraRow(beside *row, b book, label string, values *figures, covered bool) *row {
	t := beside.truth
	t.Line, t.Account, t.Direction, t.Leaf, t.Covered = "", "", string(out), false, covered
	return &row{label: label, values: values, factor: d.factor(b, out), truth: t}
}
