package status

import (
	"slices"
	"strings"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
)

// coverageGrid puts imports and troubles into one row for each municipality, although a trouble
// has only the name or key that someone gave.
type coverageGrid struct {
	// rows are by the body's key, and known by each folded name and key.
	rows  map[string]Coverage
	known map[string][]store.Body
	index *register.Register
}

// know files a body under its keys, and under its name with and without the title before or after it.
func (g coverageGrid) know(body store.Body) {
	_, afterTitle, _ := strings.Cut(body.Name, " ")
	beforeTitle, _, hasComma := strings.Cut(body.Name, ",")
	if hasComma {
		afterTitle = ""
	}
	for _, text := range []string{body.AGS, body.ARS, body.Name, afterTitle, beforeTitle} {
		text = registry.NameOrKey(text)
		if text != "" && !slices.ContainsFunc(g.known[text], func(b store.Body) bool { return b.Key == body.Key }) {
			g.known[text] = append(g.known[text], body)
		}
	}
}

// find gives a name that is unknown or ambiguous a row of its own.
func (g coverageGrid) find(text string) store.Body {
	if body, err := g.index.Resolve(register.Query{Text: text}); err == nil {
		return registry.StoredBody(body)
	}
	bodies := g.known[registry.NameOrKey(text)]
	if title, name, _ := strings.Cut(text, " "); len(bodies) == 0 { // The register writes "Musterhausen, Stadt".
		bodies = g.known[registry.NameOrKey(name+" "+title)]
	}
	if len(bodies) == 1 {
		return bodies[0]
	}
	return store.Body{Key: "given:" + registry.NameOrKey(text), Name: text}
}

func (g coverageGrid) mark(body store.Body, year int, state string) {
	row, ok := g.rows[body.Key]
	if !ok {
		row = Coverage{body.Name, body.Key, body.AGS, map[int][]string{}}
		g.rows[body.Key] = row
	}
	if !slices.Contains(row.Years[year], state) {
		row.Years[year] = append(row.Years[year], state)
	}
}
