package driver_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/mapping"
	"beleg/internal/ext/store"
	"beleg/internal/flow/dictionary"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/llmtest"
)

func personal(code, bereich string) mapping.ListedEntry {
	return mapping.ListedEntry{Municipality: "Musterhausen", Entry: mapping.Entry{Code: code, Class: mapping.Class{Bereich: bereich}, Method: mapping.ByPerson}}
}

func TestAMappingThatCountsTwiceStopsTheImport(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		data, next := create(t, at), budgetgen.Plain()
		next.Kameral = true
		run(t, data, brisk(), writeBudget(t, next), ingest.Request{})
		// No stored budget has these units yet, so nothing speaks against the entries.
		must(data.Dictionary.Define(t.Context(), []mapping.ListedEntry{personal("06.01", "03"), personal("06.01.01", "08")}))
		next = budgetgen.Sample()
		next.Year, next.Tree = 2027, budgetgen.TreeGroups
		got := run(t, data, brisk(), writeBudget(t, next), ingest.Request{})
		if got.State != ingest.Stopped || !strings.Contains(got.Message, "06.01.01 Kindertagesstätten") || tally(t, data)["import done"] != 1 {
			t.Fatalf("got %s: %s", got.State, got.Message)
		}
		must(data.Dictionary.Define(t.Context(), []mapping.ListedEntry{personal("06.01", mapping.Mixed)}))
		if got := finish(t, data, brisk(), must(data.Ingest.Retry(t.Context(), []int64{troubles(t, data)[0].ID}))); got[0].State != ingest.Imported || tally(t, data)["read done"] != 2 {
			t.Errorf("after the correction: %+v with %v", got, tally(t, data))
		}
	})
}

func TestUnknownNamesGoToAModelInOneCall(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		for _, town := range []string{"Musterhausen", "Anderswo"} {
			storeWithUnits(t, data, town, "Villa Kunterbunt", "Alter Turm", "Haus "+town)
		}
		server := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
			var questions []struct {
				ID   int
				Name string
			}
			ok(t, json.Unmarshal([]byte(r.Text()), &questions))
			answers := []object{{"id": 99, "bereich": "01", "gruppe": ""}}
			for _, q := range questions {
				if bereich := map[string]string{"Villa Kunterbunt": "06", "Alter Turm": "03"}[q.Name]; bereich != "" {
					answers = append(answers, object{"id": q.ID, "bereich": bereich, "gruppe": "365"})
				}
			}
			return llmtest.JSON(map[string]any{"placements": answers})
		})
		if got, want := must(data.Dictionary.AskModel(t.Context(), server.Settings())), (dictionary.Asked{Names: 4, Placed: 1, Rejected: 2}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if again := must(data.Dictionary.AskModel(t.Context(), server.Settings())); again.Names != 0 || len(server.Requests()) != 1 {
			t.Errorf("asked again: %+v", again)
		}
		var got []string
		for _, u := range must(data.Dictionary.Units(t.Context(), "Anderswo")) {
			got = append(got, u.Class.Code()+" "+string(u.Method))
		}
		if want := []string{"365 model", " unmapped", " unmapped"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestFactsFromProseNeedTheirQuotation(t *testing.T) {
	data := create(t, storage.Location{Folder: t.TempDir()})
	run(t, data, brisk(), writeBudget(t, budgetgen.Sample()), ingest.Request{})
	var quote string
	server := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
		var sections []struct{ Text string }
		ok(t, json.Unmarshal([]byte(r.Text()), &sections))
		last := len(sections) - 1
		quote = strings.Join(strings.Fields(sections[last].Text)[1:], " ")
		return llmtest.JSON(map[string]any{"facts": []map[string]any{
			{"section": last, "statement": "Es gibt Wartungsverträge.", "quote": quote},
			{"section": last, "statement": "Das Freibad schließt.", "quote": "Das Freibad wird bald geschlossen."},
			{"section": 999, "statement": "Es gibt Wartungsverträge.", "quote": quote},
		}})
	})
	for range 2 {
		drawn := must(data.Query.DrawFacts(t.Context(), server.Settings(), query.Selection{}))
		facts := must(data.Query.Facts(t.Context(), query.Selection{}, []fact.Kind{fact.Prose}))
		if drawn != (query.Drawn{Documents: 1, Kept: 1, Dropped: 2}) || len(facts) != 1 || facts[0].Quote != quote || facts[0].Unit == "" || len(server.Requests()) != 1 {
			t.Errorf("drew %+v: %+v", drawn, facts)
		}
	}
}

func TestTheGuardIsToldOfTheSections(t *testing.T) {
	data := create(t, storage.Location{Folder: t.TempDir()})
	got := run(t, data, brisk(), writeBudget(t, budgetgen.Sample()), ingest.Request{})
	members := must(store.Get(t.Context(), data.Store(), func(tx store.Tx) ([]store.Member, error) { return tx.MembersOf(t.Context(), got.Document) }))
	if s := store.LiveMember(members).Facts.Sections; s == nil || s.Text == 0 || s.InSections != s.Text || s.Units != 9 || s.Undescribed != 1 {
		t.Errorf("got %+v", s)
	}
}

// storeWithUnits imports a budget that has nothing but units with these names.
func storeWithUnits(t *testing.T, data *Data, town string, names ...string) {
	r := &budget.Reading{Identity: budget.Identity{Years: budget.Years{First: 2026, Last: 2026}}, Parts: []budget.Part{{Scope: budget.Core}}}
	for _, name := range names {
		r.Units = append(r.Units, budget.Unit{Name: name, Parent: budget.None})
	}
	ok(t, data.Store().Update(t.Context(), func(tx store.Tx) error {
		_, _, err := tx.Import(t.Context(), store.Import{
			SHA256: town, Run: store.Run{Digest: town}, Checked: budget.Checked{Reading: r, Proof: &budget.Proof{}}, Bodies: []store.Body{{Key: town, Name: town}},
		})
		return err
	}))
}
