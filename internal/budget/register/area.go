package register

import (
	"fmt"
	"slices"
	"strings"

	"beleg/internal/paper/textfile"
)

// Area is all of Germany, a Land, or a Kreis or kreisfreie Stadt.
type Area struct {
	// Key is what the Regionalschlüssel in it begin with: nothing, two digits or five.
	Key  string `json:"key"`
	Name string `json:"name"`
}

// Germany is the area that has all bodies.
var Germany = Area{Name: "Germany"}

const landDigits = 2

// Has reports whether the body with a key lies in the area.
func (a Area) Has(key string) bool { return strings.HasPrefix(key, a.Key) }

// IsKreis reports whether the area has no smaller ones.
func (a Area) IsKreis() bool { return len(a.Key) == kreisDigits }

// Within gives the next smaller area that b lies in: its Land within Germany, and else its Kreis.
func (r *Register) Within(a Area, b Body) Area {
	if a.Key == "" {
		return Area{b.ARS[:landDigits], LandName(b.ARS)}
	}
	return r.kreis(b.KreisKey())
}

// kreis names an area by its key alone where an imported list has Gemeinden without their Kreis.
func (r *Register) kreis(key string) Area {
	if found := r.byKey(key); len(found) > 0 {
		return Area{key, r.bodies[found[0]].Name}
	}
	return Area{key, key}
}

// Area finds a Land, a Kreis, or a Kreis within a Land, each by name or key. With neither it is [Germany].
func (r *Register) Area(land, kreis string) (Area, error) {
	area := Germany
	if land != "" {
		code, ok := ParseLand(land)
		if !ok {
			return Area{}, fmt.Errorf("%q is no Land; give its name, or its letters as in NW", land)
		}
		for number, l := range laender {
			if l.code == code {
				area = Area{number, l.name}
			}
		}
	}
	if kreis == "" {
		return area, nil
	}
	found := slices.DeleteFunc(r.Meanings(Query{Text: kreis}), func(b Body) bool {
		return !area.Has(b.ARS) || b.Level != Kreis && !b.isKreisfrei()
	})
	// "Kassel" is a Kreis and a kreisfreie Stadt. The latter has its title or key to be asked for by.
	found = narrow(found, func(b Body) bool { return b.Level == Kreis })
	key := textfile.Compact(kreis)
	switch {
	case len(found) == 1:
		return r.kreis(found[0].KreisKey()), nil
	case len(found) > 1:
		return Area{}, &AmbiguousError{kreis, found}
	case len(key) == kreisDigits && area.Has(key) && slices.ContainsFunc(r.bodies, func(b Body) bool { return b.KreisKey() == key }):
		return r.kreis(key), nil
	}
	return Area{}, fmt.Errorf("%q is no Kreis in %s; give its name or the five digits of its key", kreis, area.Name)
}

func (b Body) isKreisfrei() bool { return b.Level == Gemeinde && strings.HasSuffix(b.ARS, "0000000") }

// Members lists the bodies within a Verband or Kreis. The list is shared.
func (r *Register) Members(of Body) []Body {
	first, _ := position(r.bodies, of.ARS+"0")
	end, _ := position(r.bodies, of.ARS+":") // The colon sorts after all digits.
	return r.bodies[first:end]
}

// Municipality finds the one body in an area that a person's name or key means. Between a Gemeinde and
// the Kreis or Verband that is named after it, a name without a title means the Gemeinde.
func (r *Register) Municipality(text string, area Area) (Body, error) {
	fits := r.namesakes(text)
	fit := func(b Body) closeness { i, _ := position(r.bodies, b.ARS); return fits[i] }
	found := slices.DeleteFunc(r.Meanings(Query{Text: text}), func(b Body) bool { return !area.Has(b.ARS) || fit(b) == extended && area == Germany })
	found = narrow(found, func(b Body) bool { return fit(b) >= abbreviated })
	switch found = narrow(found, func(b Body) bool { return b.Level == Gemeinde }); {
	case len(found) > 1:
		return Body{}, &AmbiguousError{text, found}
	case len(found) == 1:
		return found[0], nil
	case area == Germany:
		return Body{}, &NotFoundError{text}
	}
	return Body{}, fmt.Errorf("%w of %s", &NotFoundError{text}, area.Name)
}
