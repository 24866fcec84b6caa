package repair

import (
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/paper/page"
)

func TestVagueExpectationsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "either some",
		"[[change]]\nkind = 'added'\nyear = 2026":      "family or documents",
		"[[change]]\nkind = 'added'\nfamily = 'f'":     "cover any value",
		"[[change]]\nkind = 'all'\nfamily = 'f'":       "kind is",
		"[[change]]\nkind = 'added'\ndocuments = ['']": "digits",
		"[[change]]\nkinds = 'added'":                  "line 2",
	} {
		if _, err := parseExpectation([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestVerifiedFigureChangesOnlyByDocumentAndCount(t *testing.T) {
	d := store.Document{SHA256: "abcdef0123", Family: "f"}
	c := guard.Change{Before: &guard.Figure{Status: budget.Verified}, After: &guard.Figure{Page: 3, Status: budget.Verified, Claim: guard.Claim{Amount: 1}}}
	for text, want := range map[string]bool{
		"family = 'f'\npages = [3]\ncount = 1": false, "documents = ['abcdef']\npages = [3]": false,
		"documents = ['abcdef']\ncount = 1": true, "documents = ['abcdef']\ncount = 1\npages = [4]": false,
	} {
		if got := must(parseExpectation([]byte("[[change]]\nkind = 'figure'\n" + text))).Changes[0].covers(d, c); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestPageLayerConfirmsTextAndAmount(t *testing.T) {
	box := func(x0, x1 page.Coord) page.Box { return page.Box{X0: x0, X1: x1, Y1: 10} }
	pages := []*page.Page{{Words: []page.Word{{Box: box(20, 40), Text: "234,50-"}, {Box: box(10, 15), Text: "1"}, {Box: box(60, 80), Text: "7"}}}}
	for _, c := range []struct {
		f    guard.Figure
		want string
	}{
		{guard.Figure{Page: 1, Box: box(10, 40), Printed: "1 234,50-", Claim: guard.Claim{Amount: -1234_50}}, ""},
		{guard.Figure{Page: 1, Box: box(60, 80), Printed: "7", Claim: guard.Claim{Amount: 7000_00}}, ""},
		{guard.Figure{Page: 1, Box: box(60, 80), Printed: "7", Claim: guard.Claim{Amount: 8_00}}, "any scale"},
		{guard.Figure{Page: 1, Box: box(10, 40), Printed: "34,50", Claim: guard.Claim{Amount: 34_50}}, "its box holds"},
		{guard.Figure{Page: 1, Box: box(90, 99), Printed: "-"}, "its box holds"},
		{guard.Figure{Page: 2}, "no such page"},
	} {
		if got := confirm(pages, &c.f); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%+v: got %q, want %q", c.f, got, c.want)
		}
	}
}

func TestExpectationIsReadAsItWasSaved(t *testing.T) {
	e := must(parseExpectation([]byte("\r\n[[Change]]\r\nFamily = 'f'\r\nKind = 'Figure'\r\nphase = 'BUDGET'\r\nlabel = 'Bez\xfcge'\r\n")))
	if x := e.Changes[0]; x.Kind != figure || x.Phase != "budget" || x.Label != "Bezüge" {
		t.Errorf("got %+v", x)
	}
	const wrong = "[[change]]\nfamily = 'f'\nyear = 2026\nkind = 'gone'\n"
	if _, err := parseExpectation([]byte(wrong)); err == nil || !strings.HasPrefix(err.Error(), "line 4: change 1: kind") {
		t.Errorf("got %v", err)
	}
}
