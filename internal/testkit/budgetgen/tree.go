package budgetgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// unit is the town or one of its parts.
type unit struct {
	word, code, name string
	parent           *unit
	children         []*unit
	// books holds the figures of each account in the chart, or nil.
	books [2][]*figures
	// measures are a product's investments, kept like units of their own.
	measures []*unit
	// ideas are the names that a product's measures may have.
	ideas []string
	// changed says that a Nachtrag prints it.
	changed bool
}

func newUnit(word, code, name string) *unit {
	return &unit{word: word, code: code, name: name, books: [2][]*figures{make([]*figures, len(chart)), make([]*figures, len(chart))}}
}

// child returns the child with the code, and adds it if it is new.
func (u *unit) child(word, code, name string) *unit {
	for _, c := range u.children {
		if c.code == code {
			return c
		}
	}
	c := newUnit(word, code, name)
	c.parent, u.children = u, append(u.children, c)
	return c
}

// products lists the finest units below u.
func (u *unit) products() []*unit {
	if len(u.children) == 0 {
		return []*unit{u}
	}
	var all []*unit
	for _, c := range u.children {
		all = append(all, c.products()...)
	}
	return all
}

// path lists the units from the top level down to u.
func (u *unit) path() []*unit {
	if u.parent == nil {
		return nil
	}
	return append(u.parent.path(), u)
}

// sum adds the accounts of the kinds as terms of a sum of direction d.
func (u *unit) sum(b book, d direction, kinds ...kind) *figures {
	var f figures
	for i, values := range u.books[b] {
		if values != nil && slices.Contains(kinds, chart[i].kind) {
			f.add(values, chart[i].kind.direction().towards(d))
		}
	}
	return &f
}

// place is a product's position in the catalogue; serial counts within its group.
type place struct{ area, group, serial int }

// drawPlaces takes products area by area, so that even a small budget has units with siblings.
func drawPlaces(d dice, products int) []place {
	places := []place{{area: len(areas) - 1}}
	order := d.Perm(len(areas) - 1)
	used := map[place]int{}
	for round := 0; len(places) < products; round++ {
		a := order[round%len(order)]
		for range min(2, products-len(places)) {
			g := d.IntN(len(areas[a].groups))
			if used[place{a, g, 0}] >= len(areas[a].groups[g].products) {
				g = (g + 1) % len(areas[a].groups)
			}
			places = append(places, place{a, g, used[place{a, g, 0}]})
			used[place{a, g, 0}]++
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(a.area-b.area, a.group-b.group, a.serial-b.serial) })
	return places
}

// codes returns those of the product's area, of its group, and its own.
func (p place) codes(form Codes) [3]string {
	a, g, n := areas[p.area].serial, areas[p.area].groups[p.group].code, p.serial+1
	var parts [3]string
	switch form {
	case CodesPacked:
		parts = [3]string{fmt.Sprintf("%02d", a), fmt.Sprintf("%02d", p.group+1), fmt.Sprintf("%02d", n)}
	case CodesStatutory:
		parts = [3]string{g[:2], g[2:], fmt.Sprintf("%02d", n)}
	case CodesPairs:
		parts = [3]string{g[:2], "." + g[2:] + "0", fmt.Sprintf(".%02d", n)}
	case CodesDigits:
		parts = [3]string{g[:1] + "." + g[1:2], "." + g[2:], fmt.Sprintf(".%02d", n)}
	case CodesSpaced:
		parts = [3]string{g[:2], " " + g[2:] + "0", fmt.Sprintf(" %02d", n)}
	case CodesLetters:
		parts = [3]string{"P" + g[:2], "." + g[2:] + "0", fmt.Sprintf(".%02d", n)}
	case CodesLong:
		parts = [3]string{fmt.Sprintf("%03d", a), fmt.Sprintf(".%03d", p.group+1), fmt.Sprintf(".%03d", n)}
	default:
		parts = [3]string{fmt.Sprintf("%02d", a), fmt.Sprintf(".%02d", p.group+1), fmt.Sprintf(".%02d", n)}
	}
	return [3]string{parts[0], parts[0] + parts[1], strings.Join(parts[:], "")}
}

// drawTree returns the town with its units, still without figures. Its last product is the Finanzwirtschaft.
func drawTree(d dice, s Spec) *unit {
	town := newUnit("", "", "")
	places := drawPlaces(d, s.Products)
	rank := -1
	for i, p := range places {
		if i == 0 || p.area != places[i-1].area {
			rank++
		}
		a := areas[p.area]
		g, codes := a.groups[p.group], p.codes(s.Codes)
		name := g.products[p.serial%len(g.products)]
		if district := p.serial / len(g.products); district > 0 {
			name += fmt.Sprintf(" Bezirk %d", district+1)
		}
		parent, word, code := town, "Produkt", codes[2]
		switch {
		case s.Kameral:
			parent = town.child("Einzelplan", g.section[:1], sectionNames[g.section[:1]]).child("Abschnitt", g.section[:2], sectionNames[g.section[:2]])
			word, code = "Unterabschnitt", fmt.Sprintf("%s%0*d", g.section, sectionDigits(s), p.serial)
		case s.Tree == TreeAreas:
			parent = town.child("Produktbereich", codes[0], a.name)
		case s.Tree == TreeGroups:
			parent = town.child("Produktbereich", codes[0], a.name).child("Produktgruppe", codes[1], g.name)
		case s.Tree == TreeTeil:
			parent = town.child("Teilhaushalt", fmt.Sprint(rank+1), a.department)
		case s.Tree == TreeTHH:
			parent, word = town.child("THH", fmt.Sprintf("%02d", rank+1), a.department), "Produktgruppe"
		case s.Tree == TreeDepartments:
			parent = town.child("Dezernat", []string{"I", "II", "III", "IV", "V"}[rank/2], areas[places[firstOfRank(places, rank/2*2)].area].department).
				child("Budget", fmt.Sprint(10*(rank+2)), a.name)
		}
		parent.child(word, code, name).ideas = g.measures
	}
	for _, top := range town.children {
		if s.Kameral {
			slices.SortFunc(top.children, func(a, b *unit) int { return strings.Compare(a.code, b.code) })
			continue
		}
		for i, middle := range top.children {
			if s.SkipSingles && len(middle.children) == 1 {
				top.children[i], middle.children[0].parent = middle.children[0], top
			}
		}
	}
	if s.Kameral {
		slices.SortFunc(town.children, func(a, b *unit) int { return strings.Compare(a.code, b.code) })
	}
	return town
}

// firstOfRank returns the index of the first place in the rank-th area that has any.
func firstOfRank(places []place, rank int) int {
	i := 0
	for ; rank > 0; i++ {
		if places[i+1].area != places[i].area {
			rank--
		}
	}
	return i
}

// sectionDigits returns how many digits follow an Unterabschnitt's statutory three.
func sectionDigits(s Spec) int {
	if s.AccountDigits > 4 || s.Products > 4*len(areas) {
		return 2
	}
	return 1
}
