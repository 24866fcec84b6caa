package register

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"beleg/internal/paper/textfile"
)

// Query asks for one body.
type Query struct {
	// Text is an AGS, a Regionalschlüssel, or a name as a budget prints it:
	// "Stadt Musterhausen a.d.Aue", "Samtgemeinde Musterhausen".
	Text string
	// Land, as code ("NI") or name, rules out the namesakes of every other Land.
	Land string
	// Postcodes and Kreise (names) found in the document choose between
	// namesakes. Those that fit none of them are ignored.
	Postcodes, Kreise []string
}

// NotFoundError reports that no body fits the query.
type NotFoundError struct{ Text string }

func (e *NotFoundError) Error() string { return fmt.Sprintf("%q is not in the register", e.Text) }

// AmbiguousError reports that several bodies fit the query equally well.
type AmbiguousError struct {
	Text       string
	Candidates []Body
}

func (e *AmbiguousError) Error() string {
	names := make([]string, len(e.Candidates))
	for i, b := range e.Candidates {
		names[i] = b.String()
	}
	return fmt.Sprintf("%q is ambiguous, name one by its key: %s", e.Text, strings.Join(names, "; "))
}

// Register is an index of bodies, safe for concurrent use.
type Register struct {
	bodies []Body
	// byFirstWord is made on the first query for a name. A name's first word is never abbreviated.
	byFirstWord func() map[string][]int
	// spellings are split when a body is first met.
	spellings []atomic.Pointer[[]spelling]
}

// spelling is one way to write a body's name.
type spelling struct {
	words []word
	// titles are the body's own suffixes, compacted: a "Musterhausen, Orgelstadt" prints "Orgelstadt Musterhausen".
	titles []string
}

// New indexes bodies as [Parse] returns them.
func New(bodies []Body) *Register {
	return &Register{bodies, sync.OnceValue(func() map[string][]int {
		index := make(map[string][]int, len(bodies))
		for i, b := range bodies {
			for _, w := range firstWords(b) {
				index[w.text] = append(index[w.text], i)
			}
		}
		return index
	}), make([]atomic.Pointer[[]spelling], len(bodies))}
}

// firstWords lists what a body's spellings may begin with. It splits no more than it must, which would slow each start.
func firstWords(b Body) []word {
	_, first, _ := cutWord(b.Name)
	if words := split(first); len(words) > 0 && b.Level == Gemeinde {
		return words
	}
	words := split(b.Name)
	return words[:min(2, len(words))]
}

// Bodies lists all, by Regionalschlüssel. The list is shared.
func (r *Register) Bodies() []Body { return r.bodies }

// Search lists the one body that a name or key means, or those that fit it equally well. With no text it lists all.
func (r *Register) Search(text string) ([]Body, error) {
	if text == "" {
		return slices.Clone(r.bodies), nil
	}
	body, err := r.Resolve(Query{Text: text})
	if ambiguous, ok := errors.AsType[*AmbiguousError](err); ok {
		return ambiguous.Candidates, nil
	} else if err != nil {
		return nil, err
	}
	return []Body{body}, nil
}

// Find looks a Regionalschlüssel up.
func (r *Register) Find(ars string) (Body, bool) { return find(r.bodies, ars) }

func find(sorted []Body, ars string) (Body, bool) {
	i, ok := position(sorted, ars)
	if !ok {
		return Body{}, false
	}
	return sorted[i], true
}

func position(sorted []Body, ars string) (int, bool) {
	return sort.Find(len(sorted), func(i int) int { return strings.Compare(ars, sorted[i].ARS) })
}

func (r *Register) byKey(key string) (found []int) {
	if len(key) < kreisDigits {
		return nil
	}
	kreis := key[:kreisDigits]
	for i, _ := position(r.bodies, kreis); i < len(r.bodies) && strings.HasPrefix(r.bodies[i].ARS, kreis); i++ {
		// A kreisfreie Stadt also answers to its Kreis key.
		if b := &r.bodies[i]; b.ARS == key || b.Level == Gemeinde && (b.AGS == key || key == kreis && b.isKreisfrei()) {
			found = append(found, i)
		}
	}
	return found
}

func (r *Register) spellingsAt(i int) []spelling {
	if r.spellings[i].Load() == nil {
		r.spellings[i].Store(new(spellingsOf(r.bodies[i])))
	}
	return *r.spellings[i].Load()
}

func spellingsOf(b Body) []spelling {
	parts := strings.Split(strings.TrimSuffix(b.Name, " (VGem)"), ",")
	var own []string
	for _, suffix := range parts[1:] {
		own = append(own, joined(split(suffix)))
	}
	words := split(parts[0])
	// Some official names include their title: "Amt Aueland", "GVV Aueland". But "VVG der Stadt Lahr" is not "Stadt Lahr".
	if len(words) > 1 && b.Level != Gemeinde && titles[words[0].text] != anyKind && titles[words[1].text] == anyKind {
		return []spelling{{words, own}, {words[1:], own}}
	}
	return []spelling{{words, own}}
}

// Meanings lists all bodies that a text may name, however closely. Only the query's Land rules any out.
func (r *Register) Meanings(q Query) (bodies []Body) {
	found := slices.Sorted(maps.Keys(r.namesakes(q.Text)))
	if key := textfile.Compact(q.Text); isDigits(key) {
		found = slices.Concat(r.byKey(key), r.byKey("0"+key))
	}
	for _, i := range found {
		if q.Land == "" || inLand(r.bodies[i], q.Land) {
			bodies = append(bodies, r.bodies[i])
		}
	}
	return bodies
}

// Resolve returns the one body that q names, or a [*NotFoundError], or an
// [*AmbiguousError]. Size never decides between namesakes.
func (r *Register) Resolve(q Query) (Body, error) {
	var found []int
	if key := textfile.Compact(q.Text); isDigits(key) {
		if found = r.byKey(key); len(found) == 0 {
			found = r.byKey("0" + key)
		}
	} else {
		found = r.byName(q)
	}
	switch len(found) {
	case 0:
		return Body{}, &NotFoundError{q.Text}
	case 1:
		return r.bodies[found[0]], nil
	}
	err := &AmbiguousError{Text: q.Text}
	for _, i := range found {
		err.Candidates = append(err.Candidates, r.bodies[i])
	}
	return Body{}, err
}

func (r *Register) byName(q Query) []int {
	fits := r.namesakes(q.Text)
	found := slices.DeleteFunc(slices.Sorted(maps.Keys(fits)), func(i int) bool {
		b := r.bodies[i]
		if q.Land != "" && !inLand(b, q.Land) {
			return true
		}
		// An unknown qualifier may well mean another place, unless a hint says it does not.
		return fits[i] == extended && q.Land == "" && !r.hasPostcode(b, q.Postcodes)
	})
	inKreis := map[string]bool{}
	for _, name := range q.Kreise {
		for i := range r.namesakes(name) {
			if b := r.bodies[i]; b.Level == Kreis {
				inKreis[b.ARS] = true
			}
		}
	}
	found = narrow(found, func(i int) bool { return r.hasPostcode(r.bodies[i], q.Postcodes) })
	found = narrow(found, func(i int) bool { return inKreis[r.bodies[i].KreisKey()] })
	best := unrelated
	for _, i := range found {
		best = max(best, fits[i])
	}
	return narrow(found, func(i int) bool { return fits[i] == best })
}

// narrow keeps those that fit, or all if none does.
func narrow[T any](found []T, fits func(T) bool) []T {
	if !slices.ContainsFunc(found, fits) {
		return found
	}
	return slices.DeleteFunc(found, func(one T) bool { return !fits(one) })
}

// namesakes tries every cut between title and name, because a name may itself
// begin like a title ("Markt Schwaben").
func (r *Register) namesakes(text string) map[int]closeness {
	name, suffix, _ := strings.Cut(text, ",")
	words := split(strings.TrimSuffix(name, " (VGem)"))
	stated := officialSuffixes[textfile.Compact(suffix)]
	if strings.HasSuffix(name, " (VGem)") {
		stated = association
	}
	stated = cmp.Or(stated, titles[textfile.Compact(suffix)])
	fits := map[int]closeness{}
	for cut, first := range words {
		for _, i := range r.byFirstWord()[first.text] {
			for _, s := range r.spellingsAt(i) {
				if c := compare(words[cut:], s.words); c != unrelated && stated.admits(r.bodies[i]) && s.allowsTitles(words[:cut], r.bodies[i]) {
					fits[i] = max(fits[i], c)
				}
			}
		}
	}
	return fits
}

// officialSuffixes are the abbreviations in Bavaria's part of the list.
var officialSuffixes = map[string]kind{"st": town, "gkst": town, "m": market}

// allowsTitles reports whether words are a run of titles that all suit b.
func (s spelling) allowsTitles(words []word, b Body) bool {
	for n := 1; n <= len(words); n++ {
		title := joined(words[:n])
		k, known := titles[title]
		if n > 2 && words[n-2].text == "und" && titles[words[n-1].text] == town {
			k, known = town, true // "Dichter- und Universitätsstadt"
		}
		if (known && k.admits(b) || slices.Contains(s.titles, title)) && s.allowsTitles(words[n:], b) {
			return true
		}
	}
	return len(words) == 0
}

// hasPostcode looks at the members too: a Verband or Kreis has no postcode in the list.
func (r *Register) hasPostcode(b Body, postcodes []string) bool {
	return len(postcodes) > 0 && slices.ContainsFunc(r.bodies, func(member Body) bool {
		return member.Postcode != "" && strings.HasPrefix(member.ARS, b.ARS) && slices.Contains(postcodes, member.Postcode)
	})
}

func inLand(b Body, land string) bool {
	for _, l := range laender {
		if l.code == b.Land && textfile.Compact(l.name) == textfile.Compact(land) {
			return true
		}
	}
	return strings.EqualFold(b.Land, land) || b.Land == "NW" && strings.EqualFold(land, "NRW")
}
