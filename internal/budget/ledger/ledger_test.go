package ledger_test

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
	"beleg/internal/testkit/pagetest"
)

func typeset(text string) *page.Page { return &pagetest.Typeset(text)[0] }

func enter(p *page.Page) *ledger.Page { return new(ledger.Conventions).Enter(p) }

// tokens writes a page as "a|b / c|d".
func tokens(p *ledger.Page) string {
	var lines []string
	for _, line := range p.Lines {
		var texts []string
		for _, token := range line.Tokens {
			texts = append(texts, token.Text)
		}
		lines = append(lines, strings.Join(texts, "|"))
	}
	return strings.Join(lines, " / ")
}

func TestTokensAreClassed(t *testing.T) {
	for text, want := range map[string]ledger.Kind{
		"Steuern": ledger.Word, "1.1.01": ledger.Word, "31.12.2025": ledger.Word,
		"1.200": ledger.Figure, "17": ledger.Figure, "0,50-": ledger.Figure, "2026": ledger.Year, "-": ledger.Dash, "–": ledger.Dash,
	} {
		if got := enter(typeset(text)).Lines[0].Tokens[0]; got.Kind != want {
			t.Errorf("%s is of kind %d, want %d", text, got.Kind, want)
		}
	}
}

func TestANumberInSeveralWordsIsOneToken(t *testing.T) {
	for text, want := range map[string]int64{
		"1.200 - €": -1200, "1.200-": -1200, "1.200 €": 1200, "1.200 EUR": 1200, "1 234 567": 1234567, "-1 234,00": -1234,
	} {
		p := enter(typeset("Steuern        " + text))
		if line := p.Lines[0].Tokens; len(line) != 2 || line[1].Kind != ledger.Figure || line[1].Number.Thousandths != 1000*want {
			t.Errorf("%q gives %s with the value %d, want %d", text, tokens(p), line[len(line)-1].Number.Thousandths/1000, want)
		}
	}
}

func TestNeighboursStayApart(t *testing.T) {
	for text, want := range map[string]string{
		"Steuern     120     450":        "Steuern|120|450",
		"Steuern     1.200 4.500":        "Steuern|1.200|4.500",
		"Steuern       -        1.200":   "Steuern|-|1.200",
		"Steuern ..............   1.200": "Steuern|1.200",
	} {
		if got := tokens(enter(typeset(text))); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

const twoRows = "Steuern und Abgaben     1.200     3.400\nGebühren                  560       780"

func TestLinesFollowThePageAndNotTheFile(t *testing.T) {
	p := typeset(twoRows)
	slices.Reverse(p.Words)
	p.Words[0].Y0, p.Words[0].Y1 = p.Words[0].Y0+page.Point, p.Words[0].Y1+page.Point // a little off its line
	if got, want := tokens(enter(p)), "Steuern|und|Abgaben|1.200|3.400 / Gebühren|560|780"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestASidewaysPageIsReadUprightAndKeepsItsBoxes(t *testing.T) {
	p := typeset(twoRows)
	want := tokens(enter(p))
	for i := range p.Words {
		w := &p.Words[i]
		w.Box, w.Direction = page.Box{X0: w.Y0, Y0: p.Width - w.X1, X1: w.Y1, Y1: p.Width - w.X0}, page.Upward
	}
	p.Width, p.Height = p.Height, p.Width
	got := enter(p)
	if tokens(got) != want {
		t.Fatalf("%s, want %s", tokens(got), want)
	}
	if box := got.Displayed(got.Lines[0].Tokens[3].Box); box != p.Words[3].Box {
		t.Errorf("1.200 is displayed at %v, and stands at %v", box, p.Words[3].Box)
	}
}

func TestAFootnoteMarkIsNoDigit(t *testing.T) {
	p := typeset("Steuern     1.200")
	host := p.Words[1]
	size := host.Size * 6 / 10
	p.Words = append(p.Words, page.Word{Text: "1", Size: size, Box: page.Box{X0: host.X1, Y0: host.Y0, X1: host.X1 + size/2, Y1: host.Y0 + size}})
	if got := tokens(enter(p)); got != "Steuern|1.200" {
		t.Error(got)
	}
}

func TestAVerticalRulePartsWhatASpaceWouldJoin(t *testing.T) {
	p := typeset("Steuern      120 450")
	x := (p.Words[1].X1 + p.Words[2].X0) / 2
	p.Rules = []page.Box{{X0: x, Y0: 0, X1: x + page.Point/4, Y1: p.Height}}
	got := enter(p)
	if tokens(got) != "Steuern|120|450" || len(got.Lines[0].Phrases()) != 3 {
		t.Errorf("%s in %d phrases", tokens(got), len(got.Lines[0].Phrases()))
	}
}

func TestAPageAfterAReleasedOneHasOnlyItsOwnWords(t *testing.T) {
	var habits ledger.Conventions
	first := habits.Enter(typeset(twoRows))
	kept := first.Lines[0].Text()
	first.Release()
	if got := tokens(habits.Enter(typeset("Umlagen   90"))); got != "Umlagen|90" || kept != "Steuern und Abgaben 1.200 3.400" {
		t.Errorf("the second page is %q, and the first began with %q", got, kept)
	}
	if got := habits.Enter(&page.Page{}); len(got.Lines) > 0 {
		t.Errorf("an empty page has %s", tokens(got))
	}
}
