package satzung

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// Word is a token of a Satzung with its place.
type Word struct {
	ledger.Token
	Page, Line int
	// Displayed is its box on the page, where the token's own is in the direction of reading.
	Displayed page.Box

	folded string
	// first says that it starts its line, and apart that a wide gap stands before it.
	first, apart bool
}

type words []Word

// prepare joins the words that a line's end splits, and drops leader dots.
func prepare(all []Word) (out words) {
	for i, w := range all {
		w.first = i == 0 || all[i-1].Line != w.Line || all[i-1].Page != w.Page
		w.apart = !w.first && ledger.Apart(&all[i-1].Token, &w.Token)
		if w.Text = strings.Trim(w.Text, "…_"); strings.Contains(w.Text, "...") {
			w.Text = strings.Trim(w.Text, ".")
		}
		if w.Text == "" || w.Text == "." && (len(out) == 0 || all[i-1].Text == "." || i+1 < len(all) && all[i+1].Text == ".") {
			continue
		}
		w.folded = lexicon.Fold(w.Text)
		if n := len(out) - 1; w.first && n >= 0 && splits(out[n].Text, w.Text) {
			out[n].Text, out[n].folded = strings.TrimRight(out[n].Text, "-\u00ad")+w.Text, out[n].folded+w.folded
			continue
		}
		out = append(out, w)
	}
	return out
}

func splits(before, after string) bool {
	first, _ := utf8.DecodeRuneInString(after)
	return len(before) > 2 && strings.TrimRight(before, "-\u00ad") != before && unicode.IsLower(first) && after != "und" && after != "oder" &&
		!strings.ContainsFunc(before, unicode.IsDigit)
}

// at gives an empty word beyond either end.
func (ws words) at(i int) *Word {
	if i < 0 || i >= len(ws) {
		return &Word{}
	}
	return &ws[i]
}

func (ws words) folded() string {
	var b strings.Builder
	for i := range ws {
		b.WriteString(ws[i].folded)
	}
	return b.String()
}

func (ws words) text() string {
	texts := make([]string, len(ws))
	for i := range ws {
		texts[i] = ws[i].Text
	}
	return strings.Join(texts, " ")
}

func (ws words) left() page.Coord {
	return slices.MinFunc(ws, func(a, b Word) int { return int(a.X0 - b.X0) }).X0
}

func (ws words) has(folded ...string) bool {
	return slices.ContainsFunc(ws, func(w Word) bool { return slices.Contains(folded, w.folded) })
}

// split cuts before each word that starts a piece.
func (ws words) split(starts func(i int) bool) (pieces []words) {
	from := 0
	for i := 1; i <= len(ws); i++ {
		if i == len(ws) || starts(i) {
			pieces, from = append(pieces, ws[from:i]), i
		}
	}
	return pieces
}

// startsParagraph tells the mark "§ 2" from a citation that a line happens to begin with.
func (ws words) startsParagraph(i int) bool {
	if !ws[i].first || !strings.HasPrefix(ws[i].Text, "§") || strings.HasPrefix(ws[i].Text, "§§") {
		return false
	}
	if ws[i].Text == "§" {
		i++
	}
	next := ws.at(i + 1)
	return len(ws.at(i).folded) <= 2 && (next.first || next.Text == "" || !startsLower(next.Text) && !slices.Contains([]string{"abs", "absatz", "satz", "nr"}, next.folded))
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// startsSentence reports whether a full stop stands before a word, and is not that of an abbreviation or an ordinal.
func (ws words) startsSentence(i int) bool {
	before, w := &ws[i-1], &ws[i]
	if w.first && len(w.Text) == len("(1)") && w.Text[0] == '(' && unicode.IsDigit(rune(w.Text[1])) {
		return true
	}
	if !strings.HasSuffix(before.Text, ".") || before.first && len(before.folded) <= 2 && before.folded != "h" || startsLower(w.Text) && !strings.HasSuffix(w.Text, ")") {
		return false
	}
	const longestAbbreviation = len("einschl")
	return slices.Contains([]string{"die", "der", "das", "es", "fuer"}, w.folded) || len(before.folded) > longestAbbreviation || before.folded == "euro" || before.folded == "eur" ||
		strings.HasSuffix(before.Text, "€.")
}

// unit is what a number counts.
type unit uint8

const (
	bare unit = iota
	euros
	percent
	posts
)

// number is a figure in a clause.
type number struct {
	*Word
	// from and end bound its words, with its unit.
	from, end int
	value     amount.Cents
	unit      unit
	// marked says that it has thousands or decimals, and rounded that it lost digits or is given in millions.
	marked, rounded bool
}

// numbers lists the figures that are no years, enumerators or citations.
func (ws words) numbers() (found []number) {
	for i := 0; i < len(ws); i++ {
		n, ok := ws.numberAt(i)
		if ok {
			found, i = append(found, n), n.end-1
		}
	}
	return found
}

func (ws words) numberAt(i int) (number, bool) {
	n := number{Word: &ws[i], from: i, end: i + 1}
	digits := strings.TrimLeft(n.Text, "(+€")
	cut := strings.LastIndexFunc(digits, unicode.IsDigit) + 1
	digits, suffix := digits[:cut], digits[cut:]
	if before := ws.at(i - 1); strings.HasPrefix(before.Text, "§") && before.folded == "" || !n.first && slices.Contains([]string{"abs", "absatz", "nr", "art", "satz", "seite"}, before.folded) {
		return n, false
	}
	// Prose parts thousands by spaces that no column shows to be none.
	for next := ws.at(n.end); suffix == "" && len(digits) > 0 && !strings.ContainsAny(digits, ".,") && n.Kind != ledger.Year && !next.first && !next.apart && isGroup(next.Text) && isGroup(ws[n.end-1].Text+"00"); next = ws.at(n.end) {
		end := strings.LastIndexFunc(next.Text, unicode.IsDigit) + 1
		digits, suffix, n.end = digits+" "+next.Text[:end], next.Text[end:], n.end+1
	}
	parsed, ok := amount.Parse(digits)
	if cut == 0 && (n.Kind == ledger.Dash && (n.apart || ws.at(i-1).folded == "auf") || n.folded == "null") {
		parsed, ok, suffix = amount.Number{}, true, ""
	}
	if !ok {
		return n, false
	}
	scale := ws.takeUnit(&n, suffix)
	if n.unit == bare && (cut == 0 && !n.apart || n.Kind == ledger.Year || len(lexicon.YearsIn(digits)) > 0 || n.first && !parsed.Grouped || lexicon.Fold(suffix) != "" || suffix == ")") {
		return n, false
	}
	n.marked, n.rounded = parsed.Grouped || parsed.Decimals > 0, scale > 1
	if n.value, ok = parsed.Cents(scale); !ok && scale == 1 {
		n.value, n.rounded, ok = amount.Cents((parsed.Thousandths+5)/10), true, parsed.Decimals == 3
	}
	return n, ok
}

// isGroup reports whether a word starts with three digits, as a number's thousands do.
func isGroup(text string) bool {
	return len(text)-len(strings.TrimLeft(text, "0123456789")) >= 3 && len(lexicon.YearsIn(text)) == 0
}

// takeUnit reads the scale and unit that follow a number, in its own word or the next.
func (ws words) takeUnit(n *number, suffix string) (scale int64) {
	scale = 1
	if before := ws.at(n.from - 1); strings.Contains(n.Text, "€") || amount.IsCurrency(before.Text) && !strings.ContainsFunc(ws.at(n.from-2).Text, unicode.IsDigit) && !n.first && !n.apart {
		n.unit = euros
	}
	text, end := strings.TrimLeft(suffix, ",.-–— "), n.end
	for range 3 {
		folded := lexicon.Fold(text)
		switch {
		case strings.Contains(text, "%") || slices.Contains([]string{"vh", "vomhundert", "prozent", "prozentpunkte", "vhundert", "punkte"}, folded):
			n.unit, n.end = percent, end
			return 1
		case lexicon.Scale(text) > 0 && (strings.Contains(text, "€") || strings.Contains(folded, "eur")):
			n.unit, n.end = euros, end
			return lexicon.Scale(text)
		case slices.Contains([]string{"stellen", "vzae", "vze", "vollzeitaequivalente", "planstellen", "vollzeitstellen"}, folded):
			n.unit, n.end = posts, end
			return 1
		case !slices.Contains([]string{"", "v", "vom", "mio", "mill", "millionen", "tsd", "t"}, folded) || ws.at(end).Numeric():
			return scale
		}
		text, end = text+" "+ws.at(end).Text, end+1
	}
	return scale
}
