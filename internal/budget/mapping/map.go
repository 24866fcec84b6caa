package mapping

import (
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
)

// Unit is what the mapping is told of a Teilhaushalt, product or Unterabschnitt.
type Unit struct {
	// Land is a code such as "NW", and may be empty. Owner tells the municipalities in one list apart.
	Land, Owner       string
	Code, Name, Level string
	Kameral           bool
	// Parent indexes the units, or is [budget.None]. ParentName stands in where the parent is not among them.
	Parent     int
	ParentName string
	// Partial is set where the units below this one do not make up all of it.
	Partial bool
	// Spending is the unit's own in the budget year, without that of the units below it.
	Spending amount.Cents
}

// Method says what a mapping rests on.
type Method string

// The methods.
const (
	ByPerson   Method = "person"
	ByCode     Method = "code"
	ByName     Method = "name"
	ByParent   Method = "parent"
	ByChildren Method = "children"
	ByModel    Method = "model"
	Unmapped   Method = "unmapped"
)

// Mapping is a unit's place in the frame.
type Mapping struct {
	Class
	Method Method `json:"method"`
}

// Map places each unit. entries is the dictionary of the municipality that they belong to.
func Map(units []Unit, entries []Entry) []Mapping { return builtIn().mapUnits(units, entries) }

type mapper struct {
	vocabulary
	units         []Unit
	tree          Tree
	names         []guess
	codes         []Class
	person, model dictionary
	bearers       map[string]int
	mappings      []Mapping
}

func (v vocabulary) mapUnits(units []Unit, entries []Entry) []Mapping {
	m := mapper{
		vocabulary: v, units: units, tree: NewTree(units), names: make([]guess, len(units)), bearers: map[string]int{},
		person: newDictionary(entries, ByPerson), model: newDictionary(entries, ByModel), mappings: make([]Mapping, len(units)),
	}
	for i := range units {
		m.names[i] = v.guess(units[i].Land, units[i].Name)
		if len(entries) > 0 {
			m.bearers[lexicon.Fold(units[i].Name)]++
		}
	}
	m.codes = byCodes(units, m.names)
	for _, root := range m.tree.Roots {
		m.place(root, above{})
	}
	return m.mappings
}

// above is what the units above say.
type above struct {
	guess
	// binding is set where a person has placed one of them.
	binding bool
	// coded is set where the place comes from a code.
	coded bool
}

// place maps a unit and those below it.
func (m *mapper) place(i int, up above) {
	u := &m.units[i]
	if u.ParentName != "" {
		up.guess = m.guess(u.Land, u.ParentName)
	}
	own := m.own(i, up)
	next := up
	switch {
	case own.Method == ByPerson:
		next = above{guess: guess{Class: own.Class, strength: decisive}, binding: own.Placed()}
	case up.binding:
		next.Class = own.Class
	case own.Method == ByCode:
		next = above{guess: guess{Class: m.codes[i], strength: decisive}, coded: true}
	case own.Method == ByName:
		next = above{guess: guess{Class: own.Class, strength: m.names[i].strength}}
	}
	for _, child := range m.tree.Children[i] {
		m.place(child, next)
	}
	if own.Method == ByName && own.Placed() && m.reconcile(i, own).Bereich == Mixed {
		// Some units below contradict this unit's name, so the others must not inherit a place from it.
		for _, child := range m.tree.Children[i] {
			m.place(child, above{})
		}
	}
	if own.Method != ByPerson {
		own = m.reconcile(i, own)
	}
	if own.Placed() && own.Gruppe == "" {
		own.Gruppe = frame().sole[own.Bereich]
	}
	m.mappings[i] = own
}

// own maps a unit without regard to those below it.
func (m *mapper) own(i int, up above) Mapping {
	u, name, code := &m.units[i], m.names[i], m.codes[i]
	unique := len(m.bearers) > 0 && m.bearers[lexicon.Fold(u.Name)] == 1
	if c := m.person.find(u, unique); c != (Class{}) {
		return Mapping{c, ByPerson}
	}
	// refine takes the Gruppe from the name, or else from the parent, where they lie in the Bereich.
	refine := func(c Class) Class {
		switch {
		case c.Gruppe != "":
		case c.Holds(name.Class) && name.Gruppe != "" && name.strength > weak:
			return name.Class
		case c.Holds(up.Class) && up.strength > weak:
			return up.Class
		}
		return c
	}
	switch {
	case up.binding && !up.Holds(code):
		return Mapping{refine(up.Class), ByParent}
	case code.Placed():
		return Mapping{refine(code), ByCode}
	case up.Placed() && up.Bereich != name.Bereich && (up.coded || up.strength > disputed && name.strength <= disputed):
		return Mapping{up.Class, ByParent}
	case name.doubtful && up.Bereich != name.Bereich:
	// A department gathers many tasks, so all of its name must speak for one.
	case name.strength > weak && (!name.partial || !name.Placed()), name.strength > 0 && !organisational(u.Level):
		return Mapping{refine(name.Class), ByName}
	}
	if c := m.model.find(u, unique); c != (Class{}) {
		return Mapping{c, ByModel}
	}
	return Mapping{Method: Unmapped}
}

// reconcile widens a unit's place until it holds the units below it, and narrows it to theirs if they make up all of it.
func (m *mapper) reconcile(i int, own Mapping) Mapping {
	var below Class
	complete := !m.units[i].Partial
	for _, child := range m.tree.Children[i] {
		switch c := m.mappings[child].Class; {
		case c == Class{}:
			complete = false
		case below == Class{}:
			below = c
		default:
			below = join(below, c)
		}
	}
	switch {
	case below == Class{}, below == own.Class:
		return own
	case own.Placed() && own.Bereich == below.Bereich:
		if !complete {
			below = join(own.Class, below)
		}
		return Mapping{below, own.Method}
	case complete, below.Bereich == Mixed:
		return Mapping{below, ByChildren}
	case own.Placed():
		return Mapping{Class{Bereich: Mixed}, ByChildren}
	}
	return own
}
