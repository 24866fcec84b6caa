package ledger

import (
	"slices"
	"strings"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Some prints have no minus. They put Soll and Haben after every amount, or mark only the negative ones.

// markedShare, in percent of a page's amounts, separates Soll and Haben from a note on some, such as S for a Sperrvermerk.
const markedShare = 80

// signOf says what a mark means where only some amounts have one.
func signOf(mark string) (negative, ok bool) {
	switch mark {
	case "S", "CR", "Cr":
		return true, true
	case "H", "DR", "Dr":
		return false, true
	}
	return false, false
}

// withMarksApart cuts "1.200S" in two.
func withMarksApart(tokens []Token) []Token {
	for i := len(tokens) - 1; i >= 0; i-- {
		t := &tokens[i]
		if t.Kind != Word || t.Text[0] > '9' || t.Text[len(t.Text)-1] < 'H' {
			continue
		}
		at := len(strings.TrimRight(t.Text, "SHCDRr"))
		if _, ok := signOf(t.Text[at:]); ok {
			number, mark := t.cut(at)
			if number.class(); number.Kind == Figure {
				tokens = slices.Insert(slices.Clip(tokens), i+1, mark)
				tokens[i] = number
			}
		}
	}
	return tokens
}

func hasMark(tokens []Token, i int) bool {
	if i+1 >= len(tokens) || len(tokens[i+1].Text) > len("CR") || !tokens[i].Numeric() || tokens[i].Number.Minus != amount.NoMinus {
		return false
	}
	_, ok := signOf(tokens[i+1].Text)
	return ok && tokens[i+1].X0-tokens[i].X1 < 2*tokens[i].Size && (i+2 == len(tokens) || tokens[i+2].Kind != Word || Apart(&tokens[i+1], &tokens[i+2]))
}

// applySigns makes negative what a page marks as such. Red ink and marks on a few amounts may mean
// something else, so they count only if [Conventions.TakeHints] says so.
func (h *Conventions) applySigns(lines []Line) {
	var amounts, marked, red, minus int
	for i := range lines {
		lines[i].Tokens = withMarksApart(lines[i].Tokens)
		for j := range lines[i].Tokens {
			t := &lines[i].Tokens[j]
			if !t.Marked() || t.Number.Thousandths == 0 {
				continue
			}
			switch amounts++; {
			case t.Number.Minus != amount.NoMinus:
				minus++
			case hasMark(lines[i].Tokens, j):
				marked++
			case t.red:
				red++
			}
		}
	}
	throughout := marked > 1 && marked*100 >= amounts*markedShare
	hinted := minus == 0 && !throughout && marked+red > 0
	if h.SawHints = h.SawHints || hinted; !throughout && (!hinted || !h.TakeHints) {
		return
	}
	edges := bareEdges(lines)
	for i := range lines {
		tokens := lines[i].Tokens
		for j := 0; j < len(tokens); j++ {
			t := &tokens[j]
			if hasMark(tokens, j) {
				mark := &tokens[j+1]
				if negative, _ := signOf(mark.Text); negative {
					t.Number = t.Number.Negated(amount.Marked)
				}
				// The column ends with the marks only if the amounts without one do.
				if slices.ContainsFunc(edges, func(x page.Coord) bool { return (x - mark.X1).Abs() < t.Size/4 }) {
					t.X1 = mark.X1
				}
				t.Kind, t.Text, t.Fenced = Figure, t.Text+" "+mark.Text, mark.Fenced
				tokens = slices.Delete(tokens, j+1, j+2)
			} else if t.red && !throughout && t.Kind == Figure && t.Number.Minus == amount.NoMinus && (t.Marked() || j >= len(tokens)-TrailingCells(&Line{Tokens: tokens})) {
				t.Number = t.Number.Negated(amount.Marked)
			}
		}
		lines[i].Tokens = tokens
	}
}

// bareEdges lists where the amounts without a mark end.
func bareEdges(lines []Line) (edges []page.Coord) {
	for i := range lines {
		for j := range lines[i].Tokens {
			if t := &lines[i].Tokens[j]; (t.Marked() || t.Zero()) && !hasMark(lines[i].Tokens, j) && !slices.Contains(edges, t.X1) {
				edges = append(edges, t.X1)
			}
		}
	}
	return edges
}
