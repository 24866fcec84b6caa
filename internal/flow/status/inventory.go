package status

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// inventory is what the database says of municipalities. It has a few rows for each, and nothing for each value.
type inventory struct {
	index      *register.Register
	names      *nameMemo
	thisYear   int
	covered    []store.Covered
	partlyRead []store.PartlyReadDocument
	held       []HeldImport
	troubles   []store.Trouble
	sources    []store.SourceOwner
}

func (d *Data) takeInventory(ctx context.Context, tx Tx) (inventory, error) {
	inv := inventory{names: &d.names, thisYear: d.storage.Now().Year()}
	var errs [6]error
	inv.sources, errs[0] = tx.SourceOwners(ctx)
	if inv.index, errs[1] = d.registry.Register(ctx, tx); errs[1] != nil {
		return inv, errs[1]
	}
	// Looking up thousands of names takes as long as the other queries, so it goes on beside them.
	var lookups sync.WaitGroup
	defer lookups.Wait()
	lookups.Go(inv.lookUpSources)
	inv.covered, errs[2] = tx.Coverage(ctx)
	inv.partlyRead, errs[3] = tx.PartlyReadDocuments(ctx)
	inv.held, errs[4] = heldImports(ctx, tx)
	inv.troubles, errs[5] = tx.Troubles(ctx)
	return inv, errors.Join(errs[:]...)
}

func (inv inventory) lookUpSources() {
	for _, source := range inv.sources {
		inv.meanings(source.Body)
	}
}

func heldImports(ctx context.Context, tx Tx) ([]HeldImport, error) {
	members, err := tx.HeldMembers(ctx)
	held := make([]HeldImport, len(members))
	for i, m := range members {
		var summary ingest.Summary
		document, err := tx.Document(ctx, m.Document)
		if err = errors.Join(err, json.Unmarshal([]byte(m.Summary), &summary)); err != nil {
			return nil, err
		}
		held[i] = HeldImport{m.Document, document.Name, m.Package, m.Why, summary.Body, summary.Year}
	}
	return held, err
}

// nameMemo keeps what the names of sources and troubles mean in one state of the register, since the status is polled.
type nameMemo struct {
	sync.Mutex
	index *register.Register
	meant map[string][]register.Body
}

// meanings lists the bodies that fit a name or key best.
func (inv inventory) meanings(text string) []register.Body {
	if text == "" {
		return nil
	}
	m := inv.names
	m.Lock()
	defer m.Unlock()
	if m.index != inv.index {
		m.index, m.meant = inv.index, map[string][]register.Body{}
	}
	meant, known := m.meant[text]
	if !known {
		meant, _ = inv.index.Search(text) // A name that is not in the register means none.
		m.meant[text] = meant
	}
	return meant
}
