// Package upkeep looks after an installation as a whole: it checks and mends it, collects what is unused, and copies it.
package upkeep

import (
	"context"
	"errors"
	"slices"
	"strings"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/job/artifact"
	"beleg/internal/job/build"
)

// State is what has become of a piece of damage.
type State string

// The states.
const (
	Mended    State = "mended"    // It is as it was.
	Forgotten State = "forgotten" // Nothing counts on it any more, and it is made again if need be.
	Damaged   State = "damaged"
)

// Damage is one thing that is not as it was written.
type Damage struct {
	// Kind is "database", "values" or a blob's category.
	Kind     string `json:"kind"`
	Digest   string `json:"digest,omitempty"`
	Document string `json:"document,omitempty"`
	Name     string `json:"name,omitempty"`
	Problem  string `json:"problem"`
	State    State  `json:"state"`
	// Next is the step that a person can take.
	Next string `json:"next,omitempty"`
}

// Report is what a check has looked at and found.
type Report struct {
	Blobs  int      `json:"blobs"`
	Values int      `json:"values"`
	Damage []Damage `json:"damage"`
}

// Whole reports whether no damage is left.
func (r Report) Whole() bool {
	return !slices.ContainsFunc(r.Damage, func(d Damage) bool { return d.State == Damaged })
}

const restoreIt = "restore a backup"

type checker struct {
	Report
	data    *driver.Data
	options driver.Options
	mend    bool
}

// Check sets each blob against its hash and each current value against its reading and proof. If mend is set,
// it computes again what it can. Nodes may be at work meanwhile.
func Check(ctx context.Context, data *driver.Data, options driver.Options, mend bool) (Report, error) {
	c := checker{Report{Damage: []Damage{}}, data, options, mend}
	var documents []string
	err := data.Store().View(ctx, func(tx store.Tx) error {
		flaws, err := tx.Flaws(ctx)
		for _, flaw := range flaws {
			c.Damage = append(c.Damage, Damage{Kind: "database", Problem: flaw, State: Damaged, Next: restoreIt})
		}
		if err != nil || len(flaws) > 0 {
			return err
		}
		// A copy writes all its rows at its very end.
		if used, err := tx.Used(ctx); err != nil {
			return err
		} else if !used {
			c.Damage = append(c.Damage, Damage{
				Kind: "database", Problem: "it is empty, as after a backup, restore or copy that broke off", State: Damaged, Next: "run that command again",
			})
		}
		documents, err = tx.AllDocuments(ctx)
		return err
	})
	if store.Corrupt(err) {
		c.Damage, err = append(c.Damage, Damage{Kind: "database", Problem: err.Error(), State: Damaged, Next: restoreIt}), nil
	}
	if err != nil || !c.Whole() { // What such a database says of the rest cannot be trusted.
		return c.Report, err
	}
	err = c.blobs(ctx)
	for i := 0; err == nil && i < len(documents); i++ {
		if err = c.values(ctx, documents[i]); err == nil {
			err = c.earlierRuns(ctx, documents[i])
		}
	}
	return c.Report, err
}

// earlierRuns comes after the current values, which they are patches against.
func (c *checker) earlierRuns(ctx context.Context, sha256 string) error {
	return c.data.Store().View(ctx, func(tx store.Tx) error {
		if whole, err := tx.PatchesApply(ctx, sha256); whole || err != nil {
			return err
		}
		document, err := tx.Document(ctx, sha256)
		c.Damage = append(c.Damage, Damage{"values", "", sha256, document.Name, "an earlier import cannot be restored, so a rollback would fail", Damaged, restoreIt})
		return err
	})
}

func (c *checker) values(ctx context.Context, sha256 string) error {
	var document store.Document
	err := c.data.Store().View(ctx, func(tx store.Tx) (err error) {
		document, err = tx.Document(ctx, sha256)
		return err
	})
	run := document.Current
	if err != nil || run.ID == 0 {
		return err
	}
	damage := Damage{Kind: "values", Document: sha256, Name: document.Name, State: Damaged}
	origin, err := c.data.Ingest.CheckedOf(ctx, run)
	if build.IsUnloadable(err) {
		if damage.Problem = "they cannot be set against their origin: " + err.Error(); !errors.Is(err, artifact.ErrNewer) {
			damage.Next = "give the file to 'beleg run' again"
		}
		c.Damage = append(c.Damage, damage)
		return nil
	} else if err != nil {
		return err
	}
	c.Values += len(origin.Reading.Cells)
	var (
		differences []string
		filed       bool
	)
	err = c.data.Store().View(ctx, func(tx store.Tx) (err error) {
		if differences, err = tx.AuditValues(ctx, run.ID, origin); err == nil {
			filed, err = tx.PartsAgree(ctx, run.ID, origin.Reading)
		}
		return err
	})
	if err == nil && !filed {
		c.Damage = append(c.Damage, Damage{damage.Kind, "", sha256, document.Name, "they are not filed under the edition and scope that were read", Damaged, restoreIt})
	}
	if err != nil || len(differences) == 0 {
		return err
	}
	if damage.Problem = "they differ from their origin (" + strings.Join(differences, "; ") + ")"; c.mend {
		if err = c.data.Store().Update(ctx, func(tx store.Tx) error { return tx.RewriteValues(ctx, run.ID, origin) }); err == nil {
			damage.State = Mended
		}
	}
	c.Damage = append(c.Damage, damage)
	return err
}
