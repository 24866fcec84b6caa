package table

import (
	"slices"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/paper/page"
)

// wrapScores scores, for each line, how surely it belongs to the same row as the line above.
type wrapScores struct {
	pieces []piece
	score  []int
	keyed  []bool
	// pitch is the least distance between two lines of amounts. Wrapped lines often stand closer.
	pitch page.Coord
	// ruled says that the table has a rule between its rows, and tight that some lines stand closer than rows do.
	ruled, tight bool
	// margin is as far right as labels reach.
	margin page.Coord
}

// Weights of the evidence for and against a wrap.
const (
	certain = 12
	strong  = 5
	fair    = 3
	slight  = 1
)

func (s *scanner) newWrapScores(pieces []piece, t *Table) *wrapScores {
	columns := t.Columns
	m := &wrapScores{pieces: pieces, score: make([]int, len(pieces)), keyed: make([]bool, len(pieces))}
	for i := range pieces {
		p := &pieces[i]
		if n := len(p.Tokens); n > 0 && !p.wide {
			m.margin = max(m.margin, p.Tokens[n-1].X1)
		}
		if i > 0 && len(p.cells) > 0 && len(pieces[i-1].cells) > 0 && (m.pitch == 0 || m.distance(i) < m.pitch) {
			m.pitch = m.distance(i)
		}
		m.keyed[i] = !p.wide && m.hasKey(i) && (i == 0 || !s.endsInCode(&pieces[i-1], p) && !continuesKey(pieces[i-1].Tokens, p.Tokens))
	}
	if len(columns) > 0 && !slices.ContainsFunc(pieces, func(p piece) bool { return len(p.Tokens) > 0 && endsMidPhrase(p.Tokens[len(p.Tokens)-1].Text) }) {
		m.margin = max(m.margin, columns[0].Left-6*s.BodySize)
	}
	ruled, unruled, since := 0, 0, -1
	for i := range pieces {
		m.tight = m.tight || (i > 0 && m.isTight(i))
		if len(pieces[i].cells) == 0 {
			continue
		}
		if since >= 0 && s.Rules.Between(&pieces[since].Line, &pieces[i].Line, pieces[i].cells[0].X0) {
			ruled++
		} else if since >= 0 {
			unruled++
		}
		since = i
	}
	m.ruled = ruled > 0 && ruled >= 3*unruled
	for i := 1; i < len(pieces); i++ {
		m.score[i] = s.wrapScore(m, i)
	}
	m.followAmountPosition(&s.last.centred, t.Rule.Rows == MiddleLine)
	m.follow(t.Rule.Rows, s.Vocabulary.Heading)
	return m
}

// followAmountPosition settles doubtful line breaks by where the sure ones put the amounts: on a label's first line,
// on its last, or at half height. Centred is remembered from page to page.
func (m *wrapScores) followAmountPosition(centred *bool, told bool) {
	lean, halves := 0, 0
	for i := 1; i < len(m.pieces); i++ {
		above, below := len(m.pieces[i-1].cells) > 0, len(m.pieces[i].cells) > 0
		switch {
		case m.score[i] < fair || above == below:
		case m.distance(i) < m.pieces[i].Size*4/5:
			halves++
		case above:
			lean++
		default:
			lean--
		}
	}
	*centred = told || halves > 1 || (*centred && lean >= -2 && lean <= 2)
	step := 2 * min(max(lean, -1), 1)
	for i := 1; i < len(m.pieces); i++ {
		switch {
		case *centred && len(m.pieces[i].cells) > 0 && i+1 < len(m.pieces):
			// As many lines stand above the amounts as below.
			if (m.distance(i)-m.distance(i+1)).Abs() < m.pieces[i].Size/8 && min(m.score[i], m.score[i+1]) > -certain && m.score[i]+m.score[i+1] > -fair {
				m.score[i], m.score[i+1] = max(m.score[i], slight), max(m.score[i+1], slight)
			}
		case *centred, m.score[i] <= -certain:
		case len(m.pieces[i].cells) > 0:
			m.score[i] -= step
		case len(m.pieces[i-1].cells) > 0:
			m.score[i] += step
		}
	}
}

func (m *wrapScores) distance(i int) page.Coord { return m.pieces[i].Base - m.pieces[i-1].Base }

func (m *wrapScores) isTight(i int) bool {
	distance, size := m.distance(i), m.pieces[i].Size
	return distance < m.pitch-size/12 && distance >= size*4/5
}

func (s *scanner) wrapScore(m *wrapScores, i int) int {
	upper, lower := &m.pieces[i-1], &m.pieces[i]
	size := max(upper.Size, lower.Size)
	distance := m.distance(i)
	if upper.wide || lower.wide || distance > size*2 || (len(upper.cells) > 0 && len(lower.cells) > 0) {
		return -certain
	}
	if len(lower.cells) == 0 && len(lower.Tokens) > 1 && !endsOpen(upper.Tokens) && (IsPageNumber(lower.Tokens) || slices.ContainsFunc(lower.Tokens, isDate) && len(upper.cells) > 0 && distance > size*3/2 ||
		len(lower.Tokens) > 2 && distance > size*3/2 && s.Vocabulary.Level(lower.Tokens[0].Text) && s.Vocabulary.Heading(lower.Text())) {
		return -certain // the foot of the page
	}
	text := upper
	if len(text.Tokens) == 0 {
		text = lower
	}
	if len(text.Tokens) == 0 || s.Rules.Between(&upper.Line, &lower.Line, text.Tokens[len(text.Tokens)-1].X1+size/2) {
		return -certain
	}
	if distance < size*4/5 || s.endsInCode(upper, lower) || continuesKey(upper.Tokens, lower.Tokens) {
		return certain
	}
	score := 0
	switch {
	case m.isTight(i):
		score += strong
	case m.tight, distance > size*8/5:
		score -= strong
	}
	if m.ruled {
		score += strong
	}
	if i > 1 && m.score[i-1] >= fair && len(lower.cells) == 0 && (distance-m.distance(i-1)).Abs() < size/20 {
		score += fair // it keeps the pace of the label's other lines
	}
	if len(upper.Tokens) == 0 || len(lower.Tokens) == 0 {
		return score + strong + slight
	}
	if last := upper.Tokens[len(upper.Tokens)-1].Text; len(lower.Tokens) == 1 && last != lower.Tokens[0].Text && s.Vocabulary.Side(lower.Tokens[0].Text) && s.Vocabulary.Side(last) {
		return -certain // "Aufwendungen" below "Summe Erträge"
	}
	if len(upper.cells) > 0 && len(lower.Tokens) > 2 && s.Vocabulary.Level(lower.Tokens[0].Text) && s.Vocabulary.Heading(lower.Text()) && !m.isTight(i) && (!endsOpen(upper.Tokens) || lower.Bold() != upper.Bold()) {
		return -certain
	}
	if len(lower.cells) > 0 && len(lower.Tokens) == 1 && s.Vocabulary.Opener(lower.Tokens[0].Text) && !endsOpen(upper.Tokens) {
		return -certain
	}
	if upper.Bold() != lower.Bold() || (upper.Size-lower.Size).Abs() > size/12 {
		score -= strong
	}
	if m.keyed[i] && m.keyed[i-1] && isOperator(&upper.Tokens[0]) == isOperator(&lower.Tokens[0]) {
		return -certain
	}
	opened := m.keyed[i-1] && len(upper.cells) == 0
	switch {
	case opened && isOperator(&upper.Tokens[0]) && !isOperator(&lower.Tokens[0]) && (!m.keyed[i] || len(lower.Tokens[0].Text) <= len("12.1")):
		score += strong + fair // the number stands at half height
	case m.keyed[i]:
		score -= strong
	case opened:
		score += fair
	}
	score += wording(upper.Tokens, lower.Tokens, m.keyed[i], m.margin)
	if !m.keyed[i] && isFormula(lower.Tokens) {
		score += strong
	}
	opensRow := func(text string) bool { return s.Vocabulary.Heading(text) || s.Vocabulary.Opener(text) }
	if (len(lower.cells) == 0 || !m.isTight(i) && (len(lower.Tokens) > 2 || len(upper.cells) > 0)) && !endsOpen(upper.Tokens) && opensRow(lower.Text()) || (len(upper.cells) == 0 && s.Vocabulary.Heading(upper.Text())) {
		score -= strong + fair
	}
	return score
}

// endsInCode recognises "Summe Abschnitt" above a lone "21".
func (s *scanner) endsInCode(upper, lower *piece) bool {
	return len(lower.Tokens) == 1 && len(upper.Tokens) > 1 && startsWithKey(lower.Tokens) && !isOperator(&lower.Tokens[0]) &&
		s.Vocabulary.Level(upper.Tokens[len(upper.Tokens)-1].Text)
}

// hasKey tells a row's key from a wrapped line that happens to start with a number: that one is indented like the text above.
func (m *wrapScores) hasKey(i int) bool {
	tokens := m.pieces[i].Tokens
	if !startsWithKey(tokens) {
		return false
	}
	if i > 0 && len(tokens) > 1 && !ledger.Apart(&tokens[0], &tokens[1]) && parenthesesOf(m.pieces[i-1].Tokens).open > 0 && parenthesesOf(tokens).closed > 0 {
		return false // the end of a formula
	}
	if !hasLetters(firstWord(tokens).Text) && len(m.pieces[i].cells) == 0 && strings.ContainsAny(tokens[0].Text, ",-") {
		return false // a wrapped list of account ranges
	}
	for j := i - 1; j >= 0 && j >= i-6; j-- {
		above := m.pieces[j].Tokens
		if len(above) == 0 || m.pieces[j].wide || !m.keyed[j] {
			continue
		}
		indented := tokens[0].X0 >= firstWord(above).X0-tokens[0].Size/3
		open := endsOpen(m.pieces[i-1].Tokens)
		if len(m.pieces[i].cells) > 0 {
			return !indented || !open || len(m.pieces[i-1].cells) > 0
		}
		return len(tokens[0].Text) > 3 && tokens[0].Kind != ledger.Year && len(tokens) > 1 && !open || !indented && (!open || len(tokens) > 1 && ledger.Apart(&tokens[0], &tokens[1]))
	}
	return true
}

// cutBetween makes sure that no row gets two lines of one kind, by cutting the weakest line break between them.
func (m *wrapScores) cutBetween(is func(i int) bool) {
	weakest := 0
	open := false
	for i := range m.pieces {
		if m.score[i] <= 0 {
			open = false
		} else if weakest == 0 || m.score[i] <= m.score[weakest] {
			weakest = i
		}
		if is(i) {
			if open {
				m.score[weakest] = 0
			}
			open, weakest = true, 0
		}
	}
}
