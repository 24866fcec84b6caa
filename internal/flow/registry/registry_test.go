package registry

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/job/fault"
	"beleg/internal/job/storage"
)

func TestMunicipalitySettlesTheAmbiguousPart(t *testing.T) {
	list := "ars,name\n059980004004,Altdorf\n059980008008,Neudorf\n059990008008,Neudorf\n"
	o := Owners{Index: register.New(must(register.Parse([]byte(list), register.Options{}))), Identity: &budget.Identity{Body: "Altdorf"}}
	parts := []budget.Part{{Body: "Altdorf"}, {Body: "Neudorf"}}
	_, err := o.Resolve(parts, "", "")
	if _, ok := errors.AsType[*fault.StopError](err); !ok {
		t.Errorf("got %v, want a STOP", err)
	}
	if bodies := must(o.Resolve(parts, "05999008", "")); bodies[0].AGS != "05998004" || bodies[1].AGS != "05999008" {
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
		o := Owners{Index: index, Identity: &budget.Identity{Body: c.printed, Land: c.land}}
		got := "STOP"
		if bodies, err := o.Resolve([]budget.Part{{}}, c.given, c.listed); err == nil {
			got = bodies[0].AGS
		} else if _, ok := errors.AsType[*fault.StopError](err); !ok {
			t.Fatal(err)
		}
		if notes := strings.Join(o.Notes, ""); strings.Contains(notes, "overridden") && strings.Contains(notes, c.printed) {
			got += " overridden"
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAShortNameFindsTheOneStoredBodyThatItMayMean(t *testing.T) {
	t.Parallel()
	s := must(storage.Create(t.Context(), storage.Location{Folder: t.TempDir()}))
	defer s.Close()
	data := New(s)
	stored := []store.Body{StoredBody(must(data.Registered(t.Context(), "03353005"))[0]), StoredBody(must(data.Registered(t.Context(), "Roetgen"))[0])}
	for text, want := range map[string]store.Body{"Buchholz": stored[0], "Stadt Buchholz i.d.N.": stored[0], "Gemeinde Roetgen": stored[1]} {
		if got, err := data.Choose(t.Context(), slices.Clone(stored), text); err != nil || got[0] != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
