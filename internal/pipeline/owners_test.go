package pipeline

import (
	"errors"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/register"
)

func TestMunicipalitySettlesTheAmbiguousPart(t *testing.T) {
	list := "ars,name\n059980004004,Altdorf\n059980008008,Neudorf\n059990008008,Neudorf\n"
	o := owners{index: register.New(must(register.Parse([]byte(list), register.Options{}))), identity: &budget.Identity{Body: "Altdorf"}}
	parts := []budget.Part{{Body: "Altdorf"}, {Body: "Neudorf"}}
	_, err := o.resolve(parts, "")
	if _, ok := errors.AsType[*StopError](err); !ok {
		t.Errorf("got %v, want a STOP", err)
	}
	if bodies := must(o.resolve(parts, "05999008")); bodies[0].AGS != "05998004" || bodies[1].AGS != "05999008" {
		t.Errorf("got %v", bodies)
	}
}

func TestNoBudgetMentionsScans(t *testing.T) {
	err := RequirePlan(&budget.Reading{Pages: 2, Unread: []budget.Unread{{Page: 1, Kind: budget.Scanned}}})
	if err == nil || !strings.Contains(err.Error(), "scanned pages: 1 of 2") {
		t.Errorf("got %v", err)
	}
}
