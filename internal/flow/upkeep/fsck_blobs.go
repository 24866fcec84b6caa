package upkeep

import (
	"context"
	"errors"
	"os"
	"slices"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/build"
)

// inventory lists the blobs that a database needs, by blob, and then the others that are stored.
func inventory(ctx context.Context, tx store.Tx, blobs blob.Store) (all []store.Need, needed int, err error) {
	if all, err = tx.Needs(ctx); err != nil {
		return nil, 0, err
	}
	needed = len(all)
	known := map[store.Need]bool{}
	for _, n := range all {
		known[store.Need{Category: n.Category, Digest: n.Digest}] = true
	}
	for _, category := range blob.Categories() {
		items, err := blobs.List(ctx, category)
		if err != nil {
			return nil, 0, err
		}
		for _, item := range items {
			if n := (store.Need{Category: string(category), Digest: string(item.Digest)}); !known[n] {
				all = append(all, n)
			}
		}
	}
	return all, needed, nil
}

// eachBlob calls use once for each blob of an inventory, and lists the needs of those that it finds lost.
func eachBlob(all []store.Need, needed int, use func(blob.Category, blob.Digest) error) (count int, lost []Damage, err error) {
	for i, n := range all {
		if i == 0 || n.Category != all[i-1].Category || n.Digest != all[i-1].Digest {
			count++
			err = use(blob.Category(n.Category), blob.Digest(n.Digest))
		}
		damage := Damage{Kind: n.Category, Digest: n.Digest, Document: n.Document, Name: n.Name, State: Damaged}
		switch {
		case errors.Is(err, blob.ErrDamaged):
			damage.Problem = blob.ErrDamaged.Error()
			lost = append(lost, damage)
		case errors.Is(err, blob.ErrNotFound) && i < needed: // Any other has just been collected.
			damage.Problem = blob.ErrNotFound.Error()
			lost = append(lost, damage)
		case err != nil && !blob.IsLost(err):
			return count, lost, err
		}
	}
	return count, lost, nil
}

func (c *checker) blobs(ctx context.Context) error {
	var (
		all    []store.Need
		needed int
	)
	err := c.data.Store().View(ctx, func(tx store.Tx) (err error) {
		all, needed, err = inventory(ctx, tx, c.data.Blobs())
		return err
	})
	if err != nil {
		return err
	}
	var lost []Damage
	if c.Blobs, lost, err = eachBlob(all, needed, func(s blob.Category, d blob.Digest) error { return c.data.Blobs().Check(ctx, s, d) }); err != nil {
		return err
	}
	// With a wrong --blobs all would seem lost, and must not be forgotten for that.
	if isRaw := func(n store.Need) bool { return n.Category == string(blob.Raw) }; len(all) == needed && len(lost) == needed && slices.ContainsFunc(all, isRaw) {
		return errors.New("none of the blobs is in " + c.data.Blobs().String() + "; name their place with --blobs, or " + restoreIt)
	}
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
		needs, err := tx.Needs(ctx)
		for _, n := range needs {
			needed[n.Digest] = true
		}
		return err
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
