package sources

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// Wanted names bodies. Without Names it means all in the Land or Kreis, which otherwise only choose among namesakes.
type Wanted struct {
	Names       []string
	Land, Kreis string
}

// Found is what the built-in table has for some bodies.
type Found struct {
	// Municipalities counts the named bodies, or an area's Gemeinden. Unlisted are those for which no address is known, nor for their Verband.
	Municipalities int
	Unlisted       []register.Body
	Sources        []store.Source
}

// Find looks up the web sites and OParl endpoints of bodies and of their Verbände. It adds and fetches nothing.
func (d *Data) Find(ctx context.Context, w Wanted) (found Found, _ error) {
	index, err := store.Get(ctx, d.db, func(tx Tx) (*register.Register, error) { return d.registry.Register(ctx, tx) })
	if err != nil {
		return found, err
	}
	bodies, err := w.bodies(index)
	if err != nil {
		return found, err
	}
	listed := map[string]bool{}
	for _, b := range bodies {
		verband, inVerband := index.Find(b.VerbandKey())
		if err := found.list(b, listed); err != nil {
			return found, err
		}
		if inVerband {
			if err := found.list(verband, listed); err != nil {
				return found, err
			}
		}
		if b.Level == register.Gemeinde || len(w.Names) > 0 {
			if found.Municipalities++; !listed[b.ARS] && !listed[verband.ARS] {
				found.Unlisted = append(found.Unlisted, b)
			}
		}
	}
	return found, nil
}

// list adds a body's addresses once, and notes in listed that it has some.
func (f *Found) list(b register.Body, listed map[string]bool) error {
	if listed[b.ARS] {
		return nil
	}
	a := register.AddressesOf(b)
	for _, url := range slices.DeleteFunc([]string{a.Site, a.OParl}, func(url string) bool { return url == "" }) {
		source, err := ingest.NewSource(url)
		if err != nil {
			return fmt.Errorf("the built-in address of %s: %w", b, err)
		}
		source.FoundFor, listed[b.ARS] = b.ShortKey(), true
		f.Sources = append(f.Sources, source)
	}
	return nil
}

func (w Wanted) bodies(index *register.Register) (bodies []register.Body, _ error) {
	area, err := index.Area(w.Land, w.Kreis)
	if err != nil {
		return nil, err
	}
	if len(w.Names) == 0 {
		return slices.DeleteFunc(slices.Clone(index.Bodies()), func(b register.Body) bool { return !area.Has(b.ARS) }), nil
	}
	for _, name := range w.Names {
		b, err := index.Municipality(name, area)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(bodies, b) {
			bodies = append(bodies, b)
		}
	}
	return bodies, nil
}
