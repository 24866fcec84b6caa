package status

import (
	"fmt"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
)

func TestEachMunicipalityHasOneState(t *testing.T) {
	bodies, err := register.Parse([]byte("ars,name,einwohner\n039990001,Aueland,\n039990001001,Ahof,10\n039990001002,Behof,20\n039990003003,Cehof,30\n"+
		"039990004004,Dehof,40\n039990005005,Ehof,50\n039990006006,Efhof,60\n039990007007,Gehof,70\n"), register.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inv := inventory{index: register.New(bodies), names: &nameMemo{}}
	body := func(name string) store.Body { return registry.StoredBody(inv.meanings(name)[0]) }
	inv.covered = []store.Covered{
		{Body: body("Ahof"), Years: budget.Years{First: 2025, Last: 2026}, IsPlan: true},
		{Body: body("Cehof"), Years: budget.Years{First: 2026}, IsPlan: true},
		{Body: body("Cehof"), Years: budget.Years{First: 2026}, IsPlan: true, PartlyRead: true},
		{Body: body("Dehof"), Years: budget.Years{First: 2026}},
	}
	inv.held = []HeldImport{{body: body("Ehof"), year: 2026}}
	inv.sources = []store.SourceOwner{{Body: "039990001"}, {Body: "Ehof"}, {Body: "Efhof", Pending: true}, {Body: "Gehof", Year: 2025}}
	for year, want := range map[int]string{
		0:    "2026 [imported gap partly_read no_source case pending no_source] {2 110}",
		2025: "2025 [imported gap no_source no_source gap pending gap] {2 70}",
	} {
		r := inv.regional(register.Germany, year, true)
		var states []State
		for _, m := range r.Municipalities {
			states = append(states, m.State)
		}
		if got := fmt.Sprint(r.Year, " ", states, " ", r.Regions[0].States[NoSource]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	for _, d := range [][2]string{{"small", "Ahof"}, {"small", "Ahof"}, {"large", "Gehof"}, {"many", "Behof"}, {"many", "Cehof"}} {
		b := body(d[1])
		inv.partlyRead = append(inv.partlyRead, store.PartlyReadDocument{SHA256: fmt.Sprint(len(inv.partlyRead)), Family: d[0], BodyKey: b.Key, ARS: b.ARS})
	}
	got := ""
	for _, f := range inv.families(register.Germany) {
		got += fmt.Sprintln(f.ID, f.Count, f.Total)
	}
	if got != "many {2 50} 2\nlarge {1 70} 1\nsmall {1 10} 2\n" {
		t.Errorf("the families are\n%s", got)
	}
}
