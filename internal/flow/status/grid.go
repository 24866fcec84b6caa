package status

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
)

// Coverage is one municipality by budget year.
type Coverage struct {
	// Name is empty for what nobody has named an owner of.
	Name string `json:"name"`
	Key  string `json:"key"`
	AGS  string `json:"ags,omitempty"`
	// Years has "imported", "partly_read", "held" and the classes of troubles, each at most once. The year 0 is unknown.
	Years map[int][]string `json:"years"`
}

// grid lists the municipalities that have a document or a trouble, by name.
func (inv inventory) grid() []Coverage {
	g := coverageGrid{make(map[string]Coverage, len(inv.covered)), map[string][]store.Body{}, inv}
	for _, c := range inv.covered {
		if c.Body.ARS == "" {
			g.know(c.Body)
		}
		state := ingest.Imported
		if c.PartlyRead {
			state = ingest.PartlyRead
		}
		for year := c.Years.First; year <= max(c.Years.First, c.Years.Last); year++ {
			g.mark(c.Body, year, string(state))
		}
	}
	for _, h := range inv.held {
		g.mark(h.body, h.year, string(ingest.Held))
	}
	for _, t := range inv.troubles {
		if !ingest.IsPartlyRead(t) { // Its run or its held import has marked the cell.
			g.mark(g.find(t.Body), t.Year, string(t.Class))
		}
	}
	rows := slices.AppendSeq(make([]Coverage, 0, len(g.rows)), maps.Values(g.rows))
	slices.SortFunc(rows, func(a, b Coverage) int {
		if a.Name != b.Name {
			return strings.Compare(a.Name, b.Name)
		}
		return cmp.Or(strings.Compare(a.AGS, b.AGS), strings.Compare(a.Key, b.Key))
	})
	return rows
}

// coverageGrid puts imports and troubles into one row for each municipality, although a trouble
// has only the name or key that someone gave.
type coverageGrid struct {
	// rows are by the body's key, and known has those outside the register by each folded name and key.
	rows  map[string]Coverage
	known map[string][]store.Body
	inventory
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
	meant := g.meanings(text)
	if len(meant) == 1 {
		return registry.StoredBody(meant[0])
	}
	bodies := slices.Clone(g.known[registry.NameOrKey(text)])
	for _, b := range meant { // Only the namesakes that are listed compete.
		if body := registry.StoredBody(b); g.rows[body.Key].Key != "" {
			bodies = append(bodies, body)
		}
	}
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
