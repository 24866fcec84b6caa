package driver_test

import (
	"maps"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
	"beleg/internal/testkit/budgetgen"
)

func TestAChangeToTheRegisterKeepsReleasesAndDictionaries(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data, spec := t.Context(), create(t, at), budgetgen.Plain()
		family := run(t, data, brisk(), writeBudget(t, spec), ingest.Request{}).Run.Family
		entry := mapping.Entry{Code: "99", Name: "Turm", Class: mapping.Class{Bereich: "04"}, Method: mapping.ByPerson}
		must(data.Dictionary.Define(ctx, []mapping.ListedEntry{{Municipality: spec.Town, Entry: entry}}))
		ok(t, data.Release.LockFamily(ctx, family, decided("a test")))
		spec.Year++
		held := run(t, data, brisk(), writeBudget(t, spec), ingest.Request{})
		released := must(data.Release.Release(ctx, held.Package.ID, nil, decided("a test")))
		ok(t, data.Registry.Import(ctx, must(register.Parse([]byte("ars,name\n059980004004,"+spec.Town+"\n"), register.Options{}))))
		// The first document is named to no command, and the second is planned anew while its import waits.
		ok(t, data.Store().Update(ctx, func(tx store.Tx) error { return data.Ingest.Advance(ctx, tx, held.Document, task.Queueing{}) }))
		wantStates(t, "after the release", finish(t, data, brisk(), released), map[ingest.State]int{ingest.Imported: 1})
		owners := map[string]bool{}
		must(data.Query.Export(ctx, nil, store.Filter{}, func(r *edition.Row) error {
			owners[r.AGS+" "+r.DocumentYears] = true
			return nil
		}))
		if want := map[string]bool{"05998004 2026": true, "05998004 2027": true}; !maps.Equal(owners, want) {
			t.Errorf("got %v", owners)
		}
		if entries := must(data.Dictionary.Entries(ctx, "05998004")); len(entries) != 1 || entries[0].Entry != entry {
			t.Errorf("the dictionary has %v", entries)
		}
	})
}

func TestNoBudgetMentionsScans(t *testing.T) {
	err := examine.RequirePlan(&budget.Reading{Pages: 2, Unread: []budget.Unread{{Page: 1, Kind: budget.Scanned}}})
	if err == nil || !strings.Contains(err.Error(), "scanned pages: 1 of 2") {
		t.Errorf("got %v", err)
	}
}
