package pipeline

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/mapping"
	"beleg/internal/ext/store"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/llmtest"
)

func personal(code, bereich string) mapping.ListedEntry {
	return mapping.ListedEntry{Municipality: "Musterhausen", Entry: mapping.Entry{Code: code, Class: mapping.Class{Bereich: bereich}, Method: mapping.ByPerson}}
}

func TestAMappingThatCountsTwiceStopsTheImport(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		data, next := create(t, at), budgetgen.Plain()
		next.Kameral = true
		run(t, data, brisk(), writeBudget(t, next), Request{})
		// No stored budget has these units yet, so nothing speaks against the entries.
		must(data.Define(t.Context(), []mapping.ListedEntry{personal("06.01", "03"), personal("06.01.01", "08")}))
		next = budgetgen.Sample()
		next.Year, next.Tree = 2027, budgetgen.TreeGroups
		got := run(t, data, brisk(), writeBudget(t, next), Request{})
		if got.State != Stopped || !strings.Contains(got.Message, "06.01.01 Kindertagesstätten") || tally(t, data)["import done"] != 1 {
			t.Fatalf("got %s: %s", got.State, got.Message)
		}
		must(data.Define(t.Context(), []mapping.ListedEntry{personal("06.01", mapping.Mixed)}))
		if got := finish(t, data, brisk(), must(data.Retry(t.Context(), []int64{troubles(t, data)[0].ID}))); got[0].State != Imported || tally(t, data)["read done"] != 2 {
			t.Errorf("after the correction: %+v with %v", got, tally(t, data))
		}
	})
}

func TestUnknownNamesGoToAModelInOneCall(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		data := create(t, at)
		for _, town := range []string{"Musterhausen", "Anderswo"} {
			storeWithUnits(t, data, town, "Villa Kunterbunt", "Alter Turm", "Haus "+town)
		}
		server := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
			var questions []question
			ok(t, json.Unmarshal([]byte(r.Text()), &questions))
			answers := []placement{{ID: 99, Bereich: "01"}}
			for _, q := range questions {
				if bereich := map[string]string{"Villa Kunterbunt": "06", "Alter Turm": "03"}[q.Name]; bereich != "" {
					answers = append(answers, placement{q.ID, bereich, "365"})
				}
			}
			return llmtest.JSON(map[string]any{"placements": answers})
		})
		if got, want := must(data.AskModel(t.Context(), server.Settings())), (Asked{Names: 4, Placed: 1, Rejected: 2}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if again := must(data.AskModel(t.Context(), server.Settings())); again.Names != 0 || len(server.Requests()) != 1 {
			t.Errorf("asked again: %+v", again)
		}
		var got []string
		for _, u := range must(data.Units(t.Context(), "Anderswo")) {
			got = append(got, u.Class.Code()+" "+string(u.Method))
		}
		if want := []string{"365 model", " unmapped", " unmapped"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestFactsFromProseNeedTheirQuotation(t *testing.T) {
	data := create(t, Location{Folder: t.TempDir()})
	run(t, data, brisk(), writeBudget(t, budgetgen.Sample()), Request{})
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
		drawn := must(data.DrawFacts(t.Context(), server.Settings(), Selection{}))
		facts := must(data.Facts(t.Context(), Selection{}, []fact.Kind{fact.Prose}))
		if drawn != (Drawn{1, 1, 2}) || len(facts) != 1 || facts[0].Quote != quote || facts[0].Unit == "" || len(server.Requests()) != 1 {
			t.Errorf("drew %+v: %+v", drawn, facts)
		}
	}
}

func TestTheGuardIsToldOfTheSections(t *testing.T) {
	data := create(t, Location{Folder: t.TempDir()})
	got := run(t, data, brisk(), writeBudget(t, budgetgen.Sample()), Request{})
	members := must(view(t.Context(), data, func(tx store.Tx) ([]store.Member, error) { return tx.MembersOf(t.Context(), got.Document) }))
	if s := liveOf(members).Facts.Sections; s == nil || s.Text == 0 || s.InSections != s.Text || s.Units != 9 || s.Undescribed != 1 {
		t.Errorf("got %+v", s)
	}
}

// storeWithUnits imports a budget that has nothing but units with these names.
func storeWithUnits(t *testing.T, data *Data, town string, names ...string) {
	r := &budget.Reading{Identity: budget.Identity{Years: budget.Years{First: 2026, Last: 2026}}, Parts: []budget.Part{{Scope: budget.Core}}}
	for _, name := range names {
		r.Units = append(r.Units, budget.Unit{Name: name, Parent: budget.None})
	}
	ok(t, data.db.Update(t.Context(), func(tx store.Tx) error {
		_, _, err := tx.Import(t.Context(), store.Import{
			SHA256: town, Run: store.Run{Digest: town}, Checked: budget.Checked{Reading: r, Proof: &budget.Proof{}}, Bodies: []store.Body{{Key: town, Name: town}},
		})
		return err
	}))
}
