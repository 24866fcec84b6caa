package table

import "beleg/internal/budget/ledger"

// Geometry is an answer to the question where a table's columns are.
type Geometry string

// The geometries.
const (
	// ByEdges makes a column of amounts that end, start or centre at one place.
	ByEdges Geometry = "edges"
	// ByRules makes a column of each cell between vertical rules.
	ByRules Geometry = "rules"
	// ByTitles gives each amount to the nearest title.
	ByTitles Geometry = "titles"
	// WithCents is ByEdges, with every two digits that follow an amount as its cents.
	WithCents Geometry = "cents"
)

// proposers lists the geometries, the usual one first. One whose function is nil or finds no columns falls back on the amounts' edges.
var proposers = []struct {
	name    Geometry
	columns func(s *scanner, h *header, body []ledger.Line) []Column
}{
	{ByEdges, nil},
	{ByRules, (*scanner).ruledColumns},
	{ByTitles, func(s *scanner, h *header, body []ledger.Line) []Column {
		return titledColumns(s.titlesOf(h, body), h, body)
	}},
	{WithCents, nil},
}

// Geometries names the proposals for the columns.
func Geometries() (names []Geometry) {
	for _, p := range proposers {
		names = append(names, p.name)
	}
	return names
}

// RowRule is an answer to the question which lines make one row.
type RowRule string

// The row rules.
const (
	// ByWording weighs spacing, type and words at each line break.
	ByWording RowRule = "wording"
	// FirstLine, MiddleLine and LastLine say on which line of a wrapped label the amounts stand.
	FirstLine  RowRule = "first"
	MiddleLine RowRule = "middle"
	LastLine   RowRule = "last"
	// BetweenRules makes a row of all between two horizontal rules.
	BetweenRules RowRule = "rules"
	// ByNumbers starts a row at each line number or account.
	ByNumbers RowRule = "numbers"
)

// RowRules lists the proposals for the rows, the usual one first.
func RowRules() []RowRule {
	return []RowRule{ByWording, FirstLine, MiddleLine, LastLine, BetweenRules, ByNumbers}
}

// Rule says how the tables of one form are cut. The zero value takes the usual proposals.
type Rule struct {
	Geometry Geometry
	Rows     RowRule
}

// follow makes the line breaks obey a row rule. What cannot be one row stays apart.
func (m *wrapScores) follow(rule RowRule, isHeading func(string) bool) {
	for i := 1; i < len(m.pieces); i++ {
		var joins bool
		switch above, below := len(m.pieces[i-1].cells) > 0, len(m.pieces[i].cells) > 0; rule {
		case FirstLine:
			joins = !below && !m.keyed[i]
		case LastLine:
			joins = !above && !m.keyed[i]
		case ByNumbers:
			joins = !m.keyed[i]
		case BetweenRules:
			joins = true
		default:
			return
		}
		if m.score[i] <= -certain || m.distance(i) < m.pieces[i].Size*4/5 {
			continue
		}
		if p := &m.pieces[i]; joins && m.score[i] < 0 && len(p.cells) == 0 && (isHeading(p.Text()) || p.Size*100 > m.pieces[i-1].Size*108) {
			continue
		}
		if joins {
			m.score[i] = max(m.score[i], slight)
		} else {
			m.score[i] = 0
		}
	}
}
