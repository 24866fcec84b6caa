package mapping

import (
	"strings"
	"sync"
)

// guess is what a name says.
type guess struct {
	Class
	strength strength
	// partial is set where a member of the name's list says nothing, or weakly something else.
	partial bool
	// doubtful is set where the name may bear out a code or a parent, but is too often wrong to stand alone: its task
	// is disputed, or it has only weak keywords and not every member of it speaks of administration.
	doubtful bool
}

// bereiche finds a Bereich by its folded name. Outside NRW, Stiftungen are seldom one.
var bereiche = sync.OnceValue(func() map[string]Class {
	byName := map[string]Class{}
	for _, c := range Classes() {
		if c.Gruppe == "" && c.Bereich != "17" {
			byName[fold(c.Name()).text] = c
		}
	}
	return byName
})

// guess reads a name.
func (v vocabulary) guess(land, name string) guess {
	f := fold(name)
	g := v.read(land, f)
	if v.fallback != nil && g.strength <= weak {
		if second := v.fallback.read(land, f); second.strength > weak && second.Placed() {
			return second
		}
	}
	return g
}

// read joins what the members of a name's list say.
func (v vocabulary) read(land string, f folded) guess {
	// "Sportförderung" may be the whole Bereich, and "Übrige Aufgaben Sportförderung" any of it.
	if c, ok := bereiche()[strings.TrimPrefix(strings.TrimPrefix(f.text, "_uebrige_aufgaben"), "_sonstige_aufgaben")]; ok {
		return guess{Class: c, strength: decisive}
	}
	if land == "BW" {
		if c, ok := statutoryName(f.text); ok {
			return guess{Class: c, strength: decisive}
		}
	}
	members := v.members(land, f)
	var g guess
	for _, m := range members {
		switch {
		case m.strength == 0, m.strength < min(g.strength, plain):
		case g.strength < min(m.strength, plain):
			g = m
		default:
			g = guess{Class: join(g.Class, m.Class), strength: max(g.strength, m.strength)}
		}
	}
	for i, m := range members[1:] {
		g.partial = g.partial || m.Bereich != g.Bereich && m.Bereich != administration && f.namesTask(i+1)
	}
	if land == "BW" && g.strength < decisive {
		if c, ok := nearestName(f.text); ok && c.Bereich != g.Bereich {
			return guess{Class: c, strength: plain}
		}
	}
	if g.strength > weak || g.Bereich == administration && !g.partial {
		g.doubtful = g.strength == disputed && g.Placed()
		return g
	}
	// One word that fits any task, such as "Marketing", is a product of some one Gruppe only by chance.
	if c, ok := statutoryName(f.text); ok && (len(f.words) > 1 || !g.Placed() || g.Bereich == c.Bereich) {
		return guess{Class: c, strength: weak}
	}
	if !g.Placed() {
		return guess{}
	}
	g.doubtful = true
	return g
}

// members reads each member of a name's list. The strongest keyword counts, and of equals the first, since names begin
// with their subject. But an adjective yields to a noun ("Soziale Wohnraumförderung"), and a compound is what its last
// part says ("Jugendgesundheit").
func (v vocabulary) members(land string, f folded) []guess {
	members := make([]guess, len(f.breaks)+1)
	deciding := make([]span, len(members))
	for _, h := range v.hits(land, f) {
		// A phrase such as "Festsetzung und Erhebung" speaks for both its members.
		for at := f.memberAt(h.start); at <= f.memberAt(h.end-1); at++ {
			m, before := &members[at], deciding[at]
			switch equal := m.strength == h.strength; {
			case equal && m.Bereich == h.class.Bereich:
				m.Class = narrower(m.Class, h.class)
			case h.strength > m.strength, equal && (f.inAdjective(before) || f.wordAt(before.start) == f.wordAt(h.start)):
				*m, deciding[at] = guess{Class: h.class, strength: h.strength}, h.span
			}
		}
	}
	return members
}

// administration is the Bereich whose words, such as "Verwaltung", go with any task.
const administration = "01"

// narrower combines two keywords of one phrase and one Bereich: "Schule" and "Grundschule" give the Gruppe.
func narrower(a, b Class) Class {
	switch {
	case a.Holds(b):
		return b
	case b.Holds(a):
		return a
	}
	return join(a, b)
}
