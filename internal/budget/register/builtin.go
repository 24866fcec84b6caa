package register

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// builtinTable has a line for each body, with tabs between Regionalschlüssel, Textkennzeichen, postcode, population and name.
//
//go:embed bodies.tsv
var builtinTable string

// BuiltinVersion is the Gebietsstand of the built-in list.
const BuiltinVersion = "2025-11-30"

// populationDate is the day of the built-in populations.
var populationDate = time.Date(2024, time.December, 31, 0, 0, 0, 0, time.UTC)

// Builtin lists Germany's bodies by Regionalschlüssel. The list is shared, and read on first use.
var Builtin = sync.OnceValue(func() []Body {
	bodies := make([]Body, 0, strings.Count(builtinTable, "\n"))
	for line := range strings.Lines(builtinTable) {
		if line[0] == '#' {
			continue
		}
		var fields [5]string
		for i := range fields {
			fields[i], line, _ = strings.Cut(line, "\t")
		}
		b := Body{Key: Key{ARS: fields[0]}, Type: typeNames[fields[1]], Postcode: fields[2], Name: strings.TrimSpace(fields[4]), Date: populationDate}
		b.Population, _ = strconv.Atoi(fields[3]) // A test holds the table to its form.
		for _, level := range []Level{Gemeinde, Verband, Kreis} {
			if keyDigits[level] == len(b.ARS) {
				b.Level = level
			}
		}
		b.deriveFromKey()
		bodies = append(bodies, b)
	}
	return bodies
})

// FindBuiltin looks a Regionalschlüssel up in [Builtin].
func FindBuiltin(ars string) (Body, bool) { return find(Builtin(), ars) }

// WithBuiltin lays imported bodies over the built-in ones, which fill in what an import leaves unsaid.
func WithBuiltin(imported []Body) []Body {
	if len(imported) == 0 {
		return Builtin()
	}
	// A Gemeinde that joins another Verband keeps its AGS and gets a new Regionalschlüssel.
	bodies, taken := slices.Clone(imported), map[string]bool{}
	for i := range bodies {
		b := &bodies[i]
		taken[b.ARS], taken[b.AGS] = true, b.AGS != ""
		builtin, _ := FindBuiltin(b.ARS)
		if b.Type, b.Postcode = cmp.Or(b.Type, builtin.Type), cmp.Or(b.Postcode, builtin.Postcode); b.Population == 0 && builtin.Population > 0 {
			b.Population, b.Date = builtin.Population, builtin.Date
		}
	}
	for _, b := range Builtin() {
		if !taken[b.ARS] && !taken[b.AGS] {
			bodies = append(bodies, b)
		}
	}
	slices.SortFunc(bodies, func(a, b Body) int { return strings.Compare(a.ARS, b.ARS) })
	return bodies
}
