package meaning

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// keyed is a row's text, parted into its keys and its label.
type keyed struct {
	line     string
	code     string // an account, a Haushaltsstelle or a measure's code
	operator byte   // + - = or none
	text     string
	indent   page.Coord
	bold     bool
	// nextLine is the number of the next line below an account.
	nextLine string
}

// readTableKeys reads the keys of a table's rows. Where lines have no numbers, the Kontengruppen
// that they list are neither numbers nor accounts.
func (r *Reader) readTableKeys(t *table.Table) []keyed {
	numbers := findLineColumn(t)
	if l := r.flow.layout; !l.numbered && (numbers.isAccountGroups(r.flow.stub) || r.areMeasures(t, numbers)) && !r.countsOn(numbers.lowest) {
		numbers = lineColumn{x0: 1}
	} else if numbers.lowest > 0 && numbers.lowest < lowestAccountGroup {
		l.numbered = true
	}
	keys := slices.Grow(r.keys[:0], len(t.Rows))[:len(t.Rows)]
	r.keys = keys
	nextLine, behind := "", lineTitleBehindLabels(t)
	for i := range slices.Backward(t.Rows) {
		trailing := cutLineNumber(&t.Rows[i], behind)
		k := readKeys(&t.Rows[i], numbers)
		if k.line = cmp.Or(k.line, trailing); k.line+k.code == "" && len(t.Rows[i].Account) >= shortestAccount-1 && lexicon.IsCode(t.Rows[i].Account) && !isRange(t.Rows[i].Account) {
			k.code = t.Rows[i].Account
		}
		k.nextLine, nextLine = nextLine, cmp.Or(k.line, nextLine)
		keys[i] = k
	}
	if r.title.Statement != budget.Investition && numbers.x0 > numbers.x1 {
		r.dropAccountGroups(keys)
	}
	return keys
}

// dropAccountGroups takes from lines the Kontengruppen that they list. Where the known lines have them, the unknown ones have too.
func (r *Reader) dropAccountGroups(keys []keyed) {
	lists := func(k keyed) bool {
		return k.code != "" && (len(k.code) <= 3 || strings.Contains(k.code, ",") || isRange(k.code))
	}
	known, all := 0, 0
	for _, k := range keys {
		if lists(k) {
			if all++; r.labels.of(k.text).statutory() {
				known++
			}
		}
	}
	for i, k := range keys {
		if lists(k) && (known*3 >= all || len(k.code) > 3 || r.labels.of(k.text).statutory()) {
			keys[i].code = ""
		}
	}
}

// areMeasures reports whether the numbers of a table of investments are too high for lines, and stand before names.
func (r *Reader) areMeasures(t *table.Table, numbers lineColumn) bool {
	if r.title.Statement != budget.Investition || numbers.lowest < 100 || numbers.lowest == math.MaxInt {
		return false
	}
	lines, names := 0, 0
	for i := range t.Rows {
		switch k := readKeys(&t.Rows[i], numbers); {
		case k.line == "":
		case r.labels.of(k.text).words().Sum:
			return false
		case r.labels.of(k.text).statutory() && r.labels.of(k.text).words().Direction != "":
			lines++
		default:
			names++
		}
	}
	return names > lines
}

// countsOn reports whether a number is the next line of the table that the page before left open.
func (r *Reader) countsOn(n int) bool {
	if r.flow.open == nil || !r.flow.open.layout.resembles(r.flow.layout) {
		return false
	}
	last, ok := r.flow.open.lastLine("1")
	return ok && n > last && n <= last+10
}

// lineTitleBehindLabels finds the title of a column of line numbers that stands between the labels and the amounts.
func lineTitleBehindLabels(t *table.Table) *ledger.Token {
	for _, line := range t.Stub {
		if phrases := line.Phrases(); len(phrases) > 1 && len(phrases[len(phrases)-1]) <= 2 && !isLineTitle(line.Tokens[0].Text) {
			if last := &line.Tokens[len(line.Tokens)-1]; isLineTitle(last.Text) && last.X0 > t.Left+12*last.Size {
				return last
			}
		}
	}
	return nil
}

// cutLineNumber takes the number that stands below a title off the end of a row's label.
func cutLineNumber(row *table.Row, title *ledger.Token) string {
	for i := 0; title != nil && i < len(row.Lines); i++ {
		tokens := row.Lines[i].Tokens
		last := &tokens[len(tokens)-1]
		if number, ok := lexicon.LineNumber(last.Text); ok && len(tokens) > 1 && last.X1 >= title.X0 && last.X0 <= title.X1+title.Size {
			row.Lines[i].Tokens = tokens[:len(tokens)-1]
			return number
		}
	}
	return ""
}

func isRange(code string) bool {
	from, to, ok := strings.Cut(code, "-")
	return ok && len(from) <= 4 && len(to) <= 4
}

// lowestAccountGroup is where the Kontengruppen of income and spending start.
const lowestAccountGroup = 30

func (c *lineColumn) isAccountGroups(stub string) bool {
	if c.others == 0 && c.tens > 3 {
		return false
	}
	// No plan counts its lines into the hundreds, unless in tens.
	return (c.lowest >= lowestAccountGroup && isAccountTitle(stub) || c.lowest >= 10*lowestAccountGroup && c.lowest%5 != 0 && c.lowest < math.MaxInt) && !slices.ContainsFunc(strings.Fields(stub), isLineTitle)
}

func isAccountTitle(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), lexicon.IsAccountWord)
}

func isLineTitle(word string) bool {
	return slices.Contains([]string{"nr", "pos", "zeile", "lfd"}, lexicon.Fold(word))
}

func isOperator(text string) bool {
	if text == "" || len(text) > len("+/–") || text[0] >= '0' && text[0] <= 'z' && text[0] != '=' {
		return false
	}
	return text == "+" || text == "-" || text == "=" || text == "./." || strings.Trim(text, "+-=/–−*") == ""
}

// isKey reports whether a token before the label may be a number, a list of accounts or an operator.
func isKey(t *ledger.Token) bool {
	text := t.Text
	if len(text) > 2 && text[0] >= 'A' && text[1] >= 'a' && text != "ff." {
		return false // a word, the common case
	}
	if last := text[len(text)-1]; last == ',' || last == ':' || last == ';' {
		text = text[:len(text)-1]
	}
	if text == "" || isOperator(text) {
		return true
	}
	if _, ok := lexicon.LineNumber(text); ok {
		return true
	}
	return lexicon.IsCode(strings.ReplaceAll(strings.TrimPrefix(text, "."), ",", "-")) || text == "ff."
}

func keyCount(tokens []ledger.Token) int {
	n := 0
	for n < len(tokens) && (isKey(&tokens[n]) || (n == 0 && len(tokens) > 1 && len(tokens[0].Text) == 1 && len(tokens[1].Text) > 3 && tokens[0].Text[0] < 'a' && isKey(&tokens[1]))) {
		n++
	}
	return n
}

// lineColumn is where a table prints its line numbers. A column of Kontengruppen may stand on either side of it.
type lineColumn struct {
	x0, x1       page.Coord
	score        int
	last, lowest int
	// tens counts its numbers that end in a zero, and others the rest.
	tens, others int
}

func (c *lineColumn) holds(t *ledger.Token) bool { return t.X0 <= c.x1 && t.X1 >= c.x0 }

func findLineColumn(t *table.Table) lineColumn {
	var columns []lineColumn
	for r := range t.Rows {
		row := &t.Rows[r]
		for _, line := range row.Lines {
			for i := range keyCount(line.Tokens) {
				token := &line.Tokens[i]
				number, ok := lexicon.LineNumber(token.Text)
				if !ok || row.Wide || i > 1 && isOperator(line.Tokens[i-1].Text) && !isOperator(line.Tokens[0].Text) {
					continue
				}
				at := slices.IndexFunc(columns, func(c lineColumn) bool { return c.holds(token) })
				if at < 0 {
					at, columns = len(columns), append(columns, lineColumn{x0: token.X0, x1: token.X1, lowest: math.MaxInt})
				}
				c := &columns[at]
				c.x0, c.x1 = min(c.x0, token.X0), max(c.x1, token.X1)
				_, n := splitLine(number)
				if c.score += 2; n == c.last+1 || n == c.last+10 {
					c.score++
				}
				// A footnote has a number too, but no amounts.
				if c.last = n; len(row.Cells) == 0 {
					continue
				}
				if c.score, c.lowest = c.score+2, min(c.lowest, n); n%10 == 0 {
					c.tens++
				} else {
					c.others++
				}
			}
		}
	}
	for _, line := range t.Stub {
		for i := range line.Tokens {
			token := &line.Tokens[i]
			if at := slices.IndexFunc(columns, func(c lineColumn) bool { return c.holds(token) }); at >= 0 && len(columns) > 1 {
				if isLineTitle(token.Text) {
					columns[at].score += 1000
				} else if isAccountTitle(token.Text) && columns[at].lowest >= lowestAccountGroup {
					columns[at].score -= 500
				}
			}
		}
	}
	if len(columns) == 0 {
		return lineColumn{x0: 1}
	}
	return slices.MaxFunc(columns, func(a, b lineColumn) int {
		if a.score == b.score {
			return int(b.x0 - a.x0)
		}
		return a.score - b.score
	})
}

// splitLine parts a line number such as "E12a" into its letter and its first number.
func splitLine(line string) (prefix string, n int) {
	at := ledger.IndexDigit(line)
	for _, c := range line[max(at, 0):] {
		if c < '0' || c > '9' {
			break
		}
		n = n*10 + int(c-'0')
	}
	return line[:max(at, 0)], n
}

// shortestAccount separates an account from the Kontengruppen that a line lists.
const shortestAccount = 5

func readKeys(row *table.Row, numbers lineColumn) keyed {
	var k keyed
	if len(row.Lines) == 0 {
		return k
	}
	// In "davon 40120000 Entgelte" the word only opens a list of accounts.
	if tokens := row.Lines[0].Tokens; len(tokens) > 2 && len(tokens[1].Text) >= shortestAccount-1 && tokens[1].Kind != ledger.Year && lexicon.IsCode(tokens[1].Text) && !tokens[1].Marked() && lexicon.IsOpener(tokens[0].Text) && tokens[0].Text[0]|0x20 == 'd' {
		row.Lines[0].Tokens = tokens[1:]
	}
	// Keys stand left of the label; a wrapped line that starts with a number does not.
	for _, line := range row.Lines {
		if n := keyCount(line.Tokens); n < len(line.Tokens) && k.indent == 0 {
			k.indent, k.bold = line.Tokens[n].X0, line.Tokens[n].Bold
		}
	}
	parts, codes := make([]string, 0, 4), make([]string, 0, 4)
	for _, line := range row.Lines {
		n := keyCount(line.Tokens)
		if n > 0 && len(parts) > 0 && (line.Tokens[0].X1 > k.indent || (k.line != "" || len(codes) > 0) && n < len(line.Tokens) && line.Tokens[n].X0 > k.indent+line.Size) {
			n = 0
		}
		for i := range n {
			t := &line.Tokens[i]
			if len(parts) > 0 && t.X1 > k.indent {
				n = i
				break
			}
			number, isNumber := lexicon.LineNumber(t.Text)
			switch closed := k.operator != 0 || len(codes) > 0 && len(codes[len(codes)-1]) >= shortestAccount; {
			case isOperator(t.Text):
				k.takeOperator(t.Text, len(codes) > 0)
			case isNumber && k.line == "" && numbers.holds(t):
				if k.line = number; i > 1 && len(codes) == 0 {
					k.operator = 0 // the dashes before it are zeros
				}
			case closed && len(strings.Trim(t.Text, ".")) < 4 && k.indent-t.X1 < t.Size && k.indent > 0:
				n = min(n, i) // the label starts with a number
			case i > 0 && len(codes) > 0 && t.X0-line.Tokens[i-1].X1 < t.Size/6 && strings.HasSuffix(codes[len(codes)-1], line.Tokens[i-1].Text):
				codes[len(codes)-1] += t.Text // one code, drawn in pieces
			default:
				codes = append(codes, strings.TrimSuffix(t.Text, ":"))
			}
			if n == i {
				break
			}
		}
		if n < len(line.Tokens) {
			parts = append(parts, ledger.Join(line.Tokens[n:]))
		}
	}
	k.text = joinWrapped(parts)
	if len(k.text) > 1 && k.operator == 0 && strings.IndexByte("+-=", k.text[0]) >= 0 {
		k.operator, k.text = k.text[0], strings.TrimLeft(k.text, "+-=/ ")
	}
	k.code = strings.Join(codes, " ")
	if k.line != "" {
		if len(codes) == 1 && len(k.code) > shortestAccount && !strings.ContainsAny(k.code, ",-/") && k.operator != '=' {
			k.line = "" // an account that repeats its line's number
		} else {
			k.code = ""
		}
	}
	return k
}

func (k *keyed) takeOperator(text string, afterCode bool) {
	switch {
	case text == "=" || text == "*" || text == "**":
		k.operator = '='
	case afterCode && k.line == "":
	case text == "+":
		k.operator = '+'
	case strings.Contains(text, "+"):
		k.operator = '~'
	default:
		k.operator = '-'
	}
}

// joinWrapped joins the lines of a label, and mends words that were hyphenated at a line's end.
func joinWrapped(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	text := parts[0]
	for _, part := range parts[1:] {
		first, _, _ := strings.Cut(part, " ")
		stem, hyphenated := strings.CutSuffix(strings.ReplaceAll(text, "\u00ad", "-"), "-")
		switch {
		case !hyphenated || strings.HasSuffix(stem, " ") || strings.HasPrefix(part, "u.") || slices.Contains([]string{"und", "u.", "oder", "bzw.", "sowie"}, first):
			text += " " + part
		case heading.StartsLower(part) && !strings.HasSuffix(stem, "/"):
			text = stem + part
		default:
			text += part
		}
	}
	return text
}

func segments(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r == '.' || r == '/' || r == ' ' || r == '-' || r == '_' })
}

// splitAccount takes the product's prefix off an account key, and with it the measure in "1.1.10/0100.7832000".
func splitAccount(code string, own *unit) (account, measure string) {
	parts := segments(code)
	if len(parts) == 0 {
		return "", ""
	}
	last := parts[len(parts)-1]
	if _, key, slashed := strings.Cut(code, "/"); slashed && len(segments(key)) == 2 && len(last) >= 4 {
		return last, parts[len(parts)-2]
	}
	prefix := ""
	for i, part := range parts {
		if prefix += part; own != nil && prefix == own.key && i+1 < len(parts) {
			if rest := parts[i+1:]; len(rest) > 1 && len(last) >= 4 {
				return last, strings.Join(rest[:len(rest)-1], ".")
			} else if len(rest) == 2 && lexicon.IsInvestmentAccount(rest[0]) {
				return rest[0], last
			}
			return strings.Join(parts[i+1:], "."), ""
		}
	}
	switch {
	case len(parts) == 1 && own != nil && len(last) >= max(10, len(own.key)+4):
		return strings.TrimPrefix(last, own.key), ""
	case len(last) >= 4 && (len(parts) != 2 || !strings.Contains(code, "-") || len(parts[0]) != len(last)):
		return last, ""
	}
	return code, ""
}
