package pipeline

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/ui/export"
)

func TestMunicipalitySettlesTheAmbiguousPart(t *testing.T) {
	list := "ars,name\n059980004004,Altdorf\n059980008008,Neudorf\n059990008008,Neudorf\n"
	o := owners{index: register.New(must(register.Parse([]byte(list), register.Options{}))), identity: &budget.Identity{Body: "Altdorf"}}
	parts := []budget.Part{{Body: "Altdorf"}, {Body: "Neudorf"}}
	_, err := o.resolve(parts, "", "")
	if _, ok := errors.AsType[*StopError](err); !ok {
		t.Errorf("got %v, want a STOP", err)
	}
	if bodies := must(o.resolve(parts, "05999008", "")); bodies[0].AGS != "05998004" || bodies[1].AGS != "05999008" {
		t.Errorf("got %v", bodies)
	}
}

func TestASourceOnlyHintsAndAFlagSaysWhatItOverrode(t *testing.T) {
	index := register.New(register.Builtin())
	for _, c := range []struct{ printed, land, given, listed, want string }{
		{"Gemeinde Roetgen", "", "", "Monschau", "STOP"},
		{"Gemeinde Roetgen", "", "", "05334020", "STOP"},
		{"Gemeinde Roetgen", "", "", "Städteregion Aachen", "STOP"},
		{"Gemeinde Tostedt", "", "", "Samtgemeinde Tostedt", "STOP"},
		{"Stadt Musterhausen", "", "", "Roetgen", "STOP"},
		{"Stadt Musterhausen", "", "", "Stadt Anderswo", "STOP"},
		{"Gemeinde Wettringen", "NW", "", "09571222", "STOP"},
		{"Gemeinde Roetgen", "", "", "Roetgen", "05334024"},
		{"Gemeinde Wettringen", "", "", "09571222", "09571222"},
		{"Gemeinde Wettringen", "NW", "", "Wettringen", "05566096"},
		{"Rosenstadt Eltville", "", "", "Eltville am Rhein", "06439003"},
		{"", "", "", "Roetgen", "05334024"},
		{"Stadt Musterhausen", "", "", "05998004", "05998004"},
		{"Gemeinde Roetgen", "", "Monschau", "Roetgen", "05334020 overridden"},
		{"Gemeinde Roetgen", "", "05334024", "Monschau", "05334024"},
	} {
		o := owners{index: index, identity: &budget.Identity{Body: c.printed, Land: c.land}}
		got := "STOP"
		if bodies, err := o.resolve([]budget.Part{{}}, c.given, c.listed); err == nil {
			got = bodies[0].AGS
		} else if _, ok := errors.AsType[*StopError](err); !ok {
			t.Fatal(err)
		}
		if notes := strings.Join(o.notes, ""); strings.Contains(notes, "overridden") && strings.Contains(notes, c.printed) {
			got += " overridden"
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAChangeToTheRegisterKeepsReleasesAndDictionaries(t *testing.T) {
	onBoth(t, func(t *testing.T, at Location) {
		ctx, data, spec := t.Context(), create(t, at), budgetgen.Plain()
		family := run(t, data, brisk(), writeBudget(t, spec), Request{}).Run.Family
		entry := mapping.Entry{Code: "99", Name: "Turm", Class: mapping.Class{Bereich: "04"}, Method: mapping.ByPerson}
		must(data.Define(ctx, []mapping.ListedEntry{{Municipality: spec.Town, Entry: entry}}))
		ok(t, data.LockFamily(ctx, family, decided("a test")))
		spec.Year++
		held := run(t, data, brisk(), writeBudget(t, spec), Request{})
		released := must(data.Release(ctx, held.Package.ID, nil, decided("a test")))
		ok(t, data.ImportRegister(ctx, must(register.Parse([]byte("ars,name\n059980004004,"+spec.Town+"\n"), register.Options{}))))
		// The first document is named to no command, and the second is planned anew while its import waits.
		ok(t, data.db.Update(ctx, func(tx store.Tx) error { return data.advance(ctx, tx, held.Document, queueing{}) }))
		wantStates(t, "after the release", finish(t, data, brisk(), released), map[State]int{Imported: 1})
		owners := map[string]bool{}
		must(data.Export(ctx, nil, store.Filter{}, func(r *export.Row) error {
			owners[r.AGS+" "+r.DocumentYears] = true
			return nil
		}))
		if want := map[string]bool{"05998004 2026": true, "05998004 2027": true}; !maps.Equal(owners, want) {
			t.Errorf("got %v", owners)
		}
		if entries := must(data.Dictionary(ctx, "05998004")); len(entries) != 1 || entries[0].Entry != entry {
			t.Errorf("the dictionary has %v", entries)
		}
	})
}

func TestAShortNameFindsTheOneStoredBodyThatItMayMean(t *testing.T) {
	t.Parallel()
	data := create(t, Location{Folder: t.TempDir()})
	stored := []store.Body{registered(must(data.Registered(t.Context(), "03353005"))[0]), registered(must(data.Registered(t.Context(), "Roetgen"))[0])}
	for text, want := range map[string]store.Body{"Buchholz": stored[0], "Stadt Buchholz i.d.N.": stored[0], "Gemeinde Roetgen": stored[1]} {
		if got, err := data.choose(t.Context(), slices.Clone(stored), text); err != nil || got[0] != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestNoBudgetMentionsScans(t *testing.T) {
	err := RequirePlan(&budget.Reading{Pages: 2, Unread: []budget.Unread{{Page: 1, Kind: budget.Scanned}}})
	if err == nil || !strings.Contains(err.Error(), "scanned pages: 1 of 2") {
		t.Errorf("got %v", err)
	}
}
