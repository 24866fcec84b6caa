package query

import (
	"cmp"
	"context"
	"math"
	"slices"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
)

const (
	// shownPeers is as many as one screen compares.
	shownPeers = 7
	// fewBodies is as many as are looked at in one go. With more stored, the register says which to ask for.
	fewBodies = 128
	// noPeer is the gap to a body that is not to be set beside another.
	noPeer = math.MaxInt
)

// Nearest lists a municipality, and those with a budget for the year that are nearest to it in their number of residents.
func (d *Data) Nearest(ctx context.Context, municipality string, year int) ([]store.Body, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]store.Body, error) {
		own, err := d.body(ctx, tx, municipality)
		if err == nil && year == 0 {
			year, err = latestYear(ctx, tx, own)
		}
		if err != nil {
			return nil, err
		}
		return d.nearest(ctx, tx, own, year, false)
	})
}

// nearest takes, if only similar ones are wanted, those of the same level with half to twice the residents.
func (d *Data) nearest(ctx context.Context, tx Tx, own store.Body, year int, onlySimilar bool) ([]store.Body, error) {
	index, err := d.registry.Register(ctx, tx)
	if err != nil {
		return nil, err
	}
	mine, _ := index.Find(own.ARS)
	gapTo := func(theirs *register.Body) int {
		if theirs.ARS == "" || theirs.Level != cmp.Or(mine.Level, theirs.Level) ||
			onlySimilar && (theirs.Population > 2*mine.Population || mine.Population > 2*theirs.Population || mine.Population == 0) {
			return noPeer
		}
		return max(theirs.Population-mine.Population, mine.Population-theirs.Population)
	}
	peers, err := tx.BodiesOfYear(ctx, year, fewBodies)
	if err == nil && len(peers) == fewBodies {
		var closest []store.Body
		closest, err = closestStored(ctx, tx, index.Bodies(), year, gapTo)
		peers = append(peers, closest...)
	}
	gaps := map[string]int{}
	for _, b := range peers {
		theirs, _ := index.Find(b.ARS)
		gaps[b.Key] = gapTo(&theirs)
	}
	peers = slices.DeleteFunc(peers, func(b store.Body) bool { return b.Key == own.Key || onlySimilar && gaps[b.Key] == noPeer })
	slices.SortFunc(peers, func(a, b store.Body) int {
		return cmp.Or(cmp.Compare(gaps[a.Key], gaps[b.Key]), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key))
	})
	peers = slices.Compact(peers)
	return append([]store.Body{own}, peers[:min(shownPeers, len(peers))]...), err
}

// closestStored goes through the register from the smallest gap on, until it has enough bodies with a budget for the year.
func closestStored(ctx context.Context, tx Tx, registered []register.Body, year int, gapTo func(*register.Body) int) (found []store.Body, _ error) {
	// Each number is a gap above an index, since plain numbers sort fastest.
	const indexBits = 24
	var order []int64
	for i := range registered {
		if gap := gapTo(&registered[i]); gap != noPeer {
			order = append(order, int64(gap)<<indexBits|int64(i))
		}
	}
	slices.Sort(order)
	for next := range slices.Chunk(order, fewBodies) {
		keys := make([]string, len(next))
		for i, entry := range next {
			keys[i] = registry.StoredBody(registered[entry&(1<<indexBits-1)]).Key
		}
		stored, err := tx.BodiesOfYearAmong(ctx, year, keys)
		if found = append(found, stored...); err != nil || len(found) > shownPeers {
			return found, err
		}
	}
	return found, nil
}
