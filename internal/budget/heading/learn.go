package heading

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"beleg/internal/budget/lexicon"
)

// Roles says of some fields whether they name units. The others are judged heading by heading.
type Roles map[Field]bool

// With gives the roles with some changed.
func (r Roles) With(change Roles) Roles {
	all := Roles{}
	maps.Copy(all, r)
	maps.Copy(all, change)
	return all
}

func (r Roles) String() string {
	var parts []string
	for field, isUnit := range r {
		if isUnit {
			parts = append(parts, field.String())
		} else {
			parts = append(parts, "not "+field.String())
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

// Entry is one field's code.
type Entry struct {
	Field Field
	Level lexicon.Level
	Code  string
}

// Table is what one reading made of the headings before a plan's table.
type Table struct {
	Form string
	// Kind is the same for tables of which a unit has only one.
	Kind string
	// Path leads from the top of the tree to the table's unit. It is empty for the whole municipality.
	Path []Entry
	// Passed are all headings since the table before, taken or not.
	Passed []Entry
	// Clashes says that the table cannot be its unit's: that has such a table already, or it has none and needs one.
	Clashes bool
}

// Proposal is a change of roles that the sums should judge.
type Proposal struct {
	Roles Roles
	// Simpler says that it tells the same tables apart with fewer fields, so that it wins a tie.
	Simpler bool
}

// Propose offers other answers to the question which field is the unit, the likeliest first.
// With all set it offers every field, also where the reading shows no fault.
func Propose(tables []Table, known Roles, all bool) []Proposal {
	var proposals []Proposal
	if telling := tellingFields(tables, known); len(telling) > 0 {
		proposals = append(proposals, Proposal{Roles: telling})
	}
	for _, field := range decidingFields(tables) {
		if _, settled := known[field]; settled {
			continue
		}
		suspect := slices.ContainsFunc(tables, func(t Table) bool { return t.Clashes && t.own().Field == field && t.passes(field) })
		if idle := isIdle(tables, field) || isConstant(tables, field); idle || suspect || all {
			proposals = append(proposals, Proposal{Roles: Roles{field: false}, Simpler: idle})
		}
	}
	return proposals
}

func (t *Table) own() Entry {
	if len(t.Path) == 0 {
		return Entry{}
	}
	return t.Path[len(t.Path)-1]
}

func (t *Table) passes(field Field) bool {
	return slices.ContainsFunc(t.Passed, func(e Entry) bool { return e.Field == field })
}

// isConstant reports whether a code without a level stands unchanged above the tables of several units, as a client's number does.
func isConstant(tables []Table, field Field) bool {
	const fewestUnits = 3
	codes, units := map[string]bool{}, map[string]bool{}
	for i := range tables {
		for _, e := range tables[i].Passed {
			if e.Field == field && e.Level.Name == "" {
				codes[e.Code], units[tables[i].own().Code] = true, true
			}
		}
	}
	return len(codes) == 1 && len(units) >= fewestUnits
}

// decidingFields lists the fields that some table has its unit from.
func decidingFields(tables []Table) []Field {
	var fields []Field
	for i := range tables {
		if f := tables[i].own().Field; f.Name != "" && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	return fields
}

// tellingFields picks the fewest fields that give each clashing table a code of its own. Of two that do so
// equally well, a level that units have goes before one that their owners have, and a known word before an unknown one.
func tellingFields(tables []Table, known Roles) Roles {
	told := map[Field][]int{}
	var order []Entry
	type use struct {
		kind  string
		entry Entry
	}
	used := map[use]bool{}
	for i := range tables {
		t := &tables[i]
		for j, e := range slices.Backward(t.Passed) {
			isLast := !slices.ContainsFunc(t.Passed[j+1:], func(o Entry) bool { return o.Field == e.Field })
			if _, settled := known[e.Field]; settled || !isLast || used[use{t.Kind, e}] {
				continue
			}
			if used[use{t.Kind, e}] = true; t.Clashes && e.Code != t.own().Code {
				if told[e.Field] = append(told[e.Field], i); len(told[e.Field]) == 1 {
					order = append(order, e)
				}
			}
		}
	}
	slices.SortStableFunc(order, func(a, b Entry) int { return cmp.Compare(a.doubt(), b.doubt()) })
	roles, done := Roles{}, map[int]bool{}
	for len(order) > 0 {
		gain := func(e Entry) int {
			return len(slices.DeleteFunc(slices.Clone(told[e.Field]), func(i int) bool { return done[i] }))
		}
		best := slices.MaxFunc(order, func(a, b Entry) int { return gain(a) - gain(b) })
		if gain(best) == 0 {
			break
		}
		roles[best.Field] = true
		for _, i := range told[best.Field] {
			done[i] = true
		}
	}
	// A foot that names the units of one level names those of the others too.
	for _, e := range order {
		if _, settled := known[e.Field]; !settled && e.Field.Place == InFoot && e.Level.Name != "" && slices.ContainsFunc(order, func(o Entry) bool { return roles[o.Field] && o.Field.Place == InFoot }) &&
			!slices.ContainsFunc(tables, func(t Table) bool { return t.passes(e.Field) && t.footFields() > 1 }) {
			roles[e.Field] = true
		}
	}
	return roles
}

// footFields counts the fields that stand in the feet before a table.
func (t *Table) footFields() int {
	fields := map[Field]bool{}
	for _, e := range t.Passed {
		if e.Field.Place == InFoot {
			fields[e.Field] = true
		}
	}
	return len(fields)
}

// doubt orders fields by how unlikely they are to be a unit's own.
func (e Entry) doubt() int {
	n := 0
	switch {
	case e.Level.Name == "":
		n = 2
	case e.Level.MayOwn():
		n = 1
	}
	if e.Field.Place == InText {
		n += 3
	}
	return n
}

// isIdle reports whether a field that may name an owner or number a chapter tells no tables apart
// that the field above it does not.
func isIdle(tables []Table, field Field) bool {
	type position struct{ kind, above string }
	codes := map[position]string{}
	for i := range tables {
		t := &tables[i]
		path, own := t.Path, ""
		if e := t.own(); e.Field == field {
			if path, own = path[:len(path)-1], e.Code; len(path) == 0 || !e.mayOnlyAccompany(path[len(path)-1]) {
				return false
			}
		}
		at := position{kind: t.Kind}
		for _, e := range path {
			at.above += "/" + e.Code
		}
		if code, taken := codes[at]; taken && code != own {
			return false
		}
		codes[at] = own
	}
	return true
}

// mayOnlyAccompany reports whether a code may be no unit below another, but only stand with it.
func (e Entry) mayOnlyAccompany(above Entry) bool {
	if e.Level.Name == "" {
		return above.Level.Name != "" && isChapter(strings.SplitN(e.Code, ".", 2)[0]+".1") && len(e.Code) <= len("12.1.1") && !strings.HasPrefix(e.Code, above.Code)
	}
	return e.Level.MayOwn()
}
