package sources

import (
	"context"
	"errors"
	"slices"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
)

// State is a source with what became of its last sync.
type State struct {
	store.Source
	// FoundName is the name of the body that it was found for.
	FoundName string `json:"found_for_name,omitempty"`
	// State is "new", "queued", "synced", or the class of the trouble that left it with nothing.
	State    string          `json:"state"`
	Troubles []store.Trouble `json:"troubles,omitempty"`
}

// List lists the sources with these ids or URLs, or all if none is named.
func (d *Data) List(ctx context.Context, names ...string) ([]State, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]State, error) {
		sources, errSources := namedSources(ctx, tx, names)
		queued, errQueued := tx.QueuedSources(ctx)
		troubles, errTroubles := tx.Troubles(ctx)
		index, err := d.registry.Register(ctx, tx)
		if err = errors.Join(errSources, errQueued, errTroubles, err); err != nil {
			return nil, err
		}
		bySource := map[int64][]store.Trouble{}
		for _, t := range troubles {
			if id, ok := store.SourceOf(t.Subject); ok {
				bySource[id] = append(bySource[id], t)
			}
		}
		states := make([]State, len(sources))
		for i, source := range sources {
			states[i] = stateOf(source, queued[source.ID], bySource[source.ID])
			if source.FoundFor != "" {
				body, _ := index.Resolve(register.Query{Text: source.FoundFor}) // One that has left the register has no name.
				states[i].FoundName = body.Name
			}
		}
		return states, nil
	})
}

func stateOf(source store.Source, queued bool, troubles []store.Trouble) State {
	s := State{Source: source, State: "synced", Troubles: troubles}
	switch own := slices.IndexFunc(troubles, func(t store.Trouble) bool { return t.Name == source.URL }); {
	case queued:
		s.State = "queued"
	case own >= 0:
		s.State = string(troubles[own].Class)
	case source.SyncedAt == 0:
		s.State = "new"
	}
	return s
}

// Skipped is a link to a file that a source's last sync did not follow.
type Skipped struct {
	Source int64 `json:"source"`
	store.SkippedLink
}

// Skipped lists those of the sources with these ids or URLs, or of all if none is named.
func (d *Data) Skipped(ctx context.Context, names ...string) ([]Skipped, error) {
	return store.Get(ctx, d.db, func(tx Tx) (skipped []Skipped, _ error) {
		sources, err := namedSources(ctx, tx, names)
		for i := 0; err == nil && i < len(sources); i++ {
			var links []store.SkippedLink
			links, err = tx.Skipped(ctx, sources[i].ID)
			for _, link := range links {
				skipped = append(skipped, Skipped{sources[i].ID, link})
			}
		}
		return skipped, err
	})
}
