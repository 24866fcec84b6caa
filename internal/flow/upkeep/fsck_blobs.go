package upkeep

import (
	"context"
	"errors"
	"hash/maphash"
	"os"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
)

// inventory is what [eachBlob] has found.
type inventory struct {
	// count is that of all blobs, and intact that of those which are neither missing nor damaged.
	count, intact int
	needsPDFs     bool
	lost          []Damage
}

// eachBlob calls use once for each blob that a database needs, and then for the others that are stored. Of each it keeps only a hash.
func eachBlob(ctx context.Context, tx store.Tx, blobs blob.Store, use func(blob.Category, blob.Digest) error) (found inventory, _ error) {
	seen, seed := map[uint64]bool{}, maphash.MakeSeed()
	hash := func(n store.NeededBlob) uint64 { return maphash.Comparable(seed, [2]string{n.Category, n.Digest}) }
	var (
		last    store.NeededBlob
		lastErr error
	)
	try := func(n store.NeededBlob, needed bool) error {
		if n.Category != last.Category || n.Digest != last.Digest {
			last, found.count = n, found.count+1
			if lastErr = use(blob.Category(n.Category), blob.Digest(n.Digest)); lastErr == nil {
				found.intact++
			}
		}
		damage := Damage{Kind: n.Category, Digest: n.Digest, Document: n.Document, Name: n.Name, State: Damaged}
		switch {
		case !blob.IsLost(lastErr):
			return lastErr
		case errors.Is(lastErr, blob.ErrDamaged):
			damage.Problem = blob.ErrDamaged.Error()
		case needed:
			damage.Problem = blob.ErrNotFound.Error()
		default: // It has just been collected.
			return nil
		}
		found.lost = append(found.lost, damage)
		return nil
	}
	err := tx.EachNeededBlob(ctx, func(n store.NeededBlob) error {
		seen[hash(n)], found.needsPDFs = true, found.needsPDFs || n.Category == string(blob.Raw)
		return try(n, true)
	})
	for _, category := range blob.Categories() {
		if err != nil {
			break
		}
		unlisted := blobs.Each(ctx, category, func(item blob.Item) {
			if n := (store.NeededBlob{Category: string(category), Digest: string(item.Digest)}); err == nil && !seen[hash(n)] {
				err = try(n, false)
			}
		})
		err = errors.Join(err, unlisted)
	}
	return found, err
}

func (c *checker) blobs(ctx context.Context) error {
	blobs := c.data.Blobs()
	found, err := store.Get(ctx, c.data.Store(), func(tx store.Tx) (inventory, error) {
		return eachBlob(ctx, tx, blobs, func(s blob.Category, d blob.Digest) error { return blobs.Check(ctx, s, d) })
	})
	if c.Blobs = found.count; err != nil || len(found.lost) == 0 {
		return err
	}
	// With a wrong --blobs all would seem lost, and must not be forgotten for that.
	if found.intact == 0 && found.needsPDFs {
		return errors.New("none of the blobs is in " + blobs.String() + "; name their place with --blobs, or " + restoreIt)
	}
	lost := found.lost
	if lost, err = c.stillNeeded(ctx, lost); err == nil && c.mend {
		err = c.mendBlobs(ctx, lost)
	}
	for _, d := range lost {
		if d.Kind == string(blob.Raw) {
			d.Next = "give the file to 'beleg run' or the inbox again, fetch it with 'beleg source sync --refresh', or " + restoreIt
		}
		c.Damage = append(c.Damage, d)
	}
	return err
}

// stillNeeded drops the blobs that were purged or collected while the check ran.
func (c *checker) stillNeeded(ctx context.Context, lost []Damage) ([]Damage, error) {
	needed := map[string]bool{}
	err := c.data.Store().View(ctx, func(tx store.Tx) error {
		return tx.EachNeededBlob(ctx, func(n store.NeededBlob) error {
			needed[n.Digest] = true
			return nil
		})
	})
	return slices.DeleteFunc(lost, func(d Damage) bool { return d.Problem == blob.ErrNotFound.Error() && !needed[d.Digest] }), err
}

func (c *checker) mendBlobs(ctx context.Context, damage []Damage) error {
	lost, err := c.remake(ctx, damage)
	for i := 0; err == nil && i < len(damage); i++ {
		d := &damage[i]
		why, still := lost[blob.Digest(d.Digest)]
		switch {
		case !still:
			d.State = Mended
		case why != nil && !errors.Is(why, build.ErrNoExecutable):
			d.Problem, d.Next = d.Problem+", and it cannot be made again: "+why.Error(), "mend that, or "+restoreIt
		case d.Kind != string(blob.Raw):
			if d.State, err = Forgotten, c.forget(ctx, *d); d.Kind == string(blob.Executables) {
				d.Next = "start that version of beleg once, so that its core can run again"
			}
		}
	}
	return err
}

// remake returns the blobs that stay lost, each with the reason if there was a way to try.
func (c *checker) remake(ctx context.Context, damage []Damage) (map[blob.Digest]error, error) {
	lost := map[blob.Digest]error{}
	var documents []string
	for _, d := range damage {
		if lost[blob.Digest(d.Digest)] = nil; d.Kind == string(blob.Artifacts) && d.Document != "" {
			documents = append(documents, d.Document)
		}
	}
	if own, err := os.ReadFile(c.options.Executable); err == nil && len(lost) > 0 {
		if _, wanted := lost[blob.Sum(own)]; wanted {
			if _, err := c.data.Blobs().Put(ctx, blob.Executables, own); err != nil {
				return nil, err
			}
			delete(lost, blob.Sum(own))
		}
	}
	// A volume's reading needs the pages of the other volumes, which may have their turn later.
	for before := 0; before != len(lost); {
		before = len(lost)
		for _, document := range slices.Compact(slices.Sorted(slices.Values(documents))) {
			if err := c.data.Ingest.Remake(ctx, document, lost, c.options.Options); err != nil {
				return nil, err
			}
		}
	}
	return lost, nil
}

func (c *checker) forget(ctx context.Context, d Damage) error {
	err := c.data.Store().Update(ctx, func(tx store.Tx) error {
		if err := tx.ForgetBlob(ctx, d.Digest); err != nil || d.Document == "" {
			return err
		}
		return c.data.Ingest.Requeue(ctx, tx, d.Document)
	})
	if err != nil {
		return err
	}
	return c.data.Blobs().Remove(ctx, blob.Category(d.Kind), blob.Digest(d.Digest))
}
