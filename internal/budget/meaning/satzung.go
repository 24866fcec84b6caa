package meaning

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// satzung gathers the totals that the Haushaltssatzung states in its clauses.
type satzung struct {
	first, last int // its pages
	// lead is the text since the last amount, which a wrapped clause starts in.
	lead    string
	kameral budget.Statement
	clauses []clause
}

type clause struct {
	*row
	part      *part
	statement budget.Statement
}

// satzungPages is the most pages on which a Satzung states totals.
const satzungPages = 2

func (s *satzung) open(page int) bool { return s.first != 0 && page <= s.last }

func (s *satzung) seeTitle(t lexicon.Title, page int) {
	if t.Satzung {
		s.first, s.last, s.lead = page, page+satzungPages-1, ""
	} else if page > s.first {
		s.last = 0
	}
}

func (s *satzung) seeLine(line ledger.Line, r *Reader) {
	if !s.open(r.page.number) {
		return
	}
	var cells []cell
	var words []ledger.Token
	for _, t := range line.Tokens {
		isZero := t.Kind == ledger.Figure && t.Number.Thousandths == 0
		if t.Kind == ledger.Figure && t.Number.Grouped || isZero && len(words) > 0 {
			cells = append(cells, r.page.cellAt(&t))
		} else if len(cells) == 0 {
			words = append(words, t)
		}
	}
	s.take(ledger.Join(words), cells, r)
}

// readsAsClauses takes a table of the Satzung line by line. It reports false for a plan that follows the Satzung.
func (s *satzung) readsAsClauses(t *table.Table, r *Reader) bool {
	if !s.open(r.page.number) {
		return false
	}
	if len(t.Columns) > 4 || slices.ContainsFunc(t.Stub, func(l ledger.Line) bool { return lexicon.StubStatement(l.Text()) != "" }) {
		s.last = 0
		return false
	}
	for _, line := range slices.Concat(t.Stub, t.Lines) {
		r.readText(line, freeText)
	}
	return true
}

func (s *satzung) take(text string, cells []cell, r *Reader) {
	if statement := lexicon.KameralStatement(text); statement != "" {
		s.kameral = statement
	}
	if len(cells) == 0 {
		s.lead = text
		return
	}
	statement, concept := lexicon.ReadSatzung(text)
	if concept.Concept == "" && table.EndsOpen(s.lead) {
		text = joinWrapped([]string{s.lead, text})
		statement, concept = lexicon.ReadSatzung(text)
	}
	if s.lead = ""; statement == budget.Verwaltung {
		statement = s.kameral
	}
	if concept.Concept == "" || statement == "" {
		return
	}
	stated := &row{page: r.page.number, label: r.labels.of(text), cells: cells, concept: concept}
	s.clauses = append(s.clauses, clause{stated, r.parts.current, statement})
}

// drafts makes a table of the clauses for each statement. A clause has an amount for each budget year,
// and in a Nachtrag it ends with the new total.
func (s *satzung) drafts(identity budget.Identity) []*draft {
	years := identity.Years
	header := &layout{}
	newColumn := func(title string, year int, phase budget.Phase) *column {
		c := &column{title: title, year: year, phase: phase, scale: 1, scaled: true, marked: true, layout: header, ordinal: len(header.columns)}
		header.columns = append(header.columns, c)
		return c
	}
	planned := []*column{newColumn("Satzung", years.First, budget.Budget), newColumn("Satzung", years.Last, budget.Budget)}
	var drafts []*draft
	for _, c := range s.clauses {
		at := slices.IndexFunc(drafts, func(d *draft) bool { return d.part == c.part && d.satzung == c.statement && d.rows[0].page >= c.page-1 })
		if at < 0 {
			at, drafts = len(drafts), append(drafts, &draft{part: c.part, layout: header, statement: budget.Other, satzung: c.statement})
		}
		d := drafts[at]
		again := slices.ContainsFunc(d.rows, func(r *row) bool { return r.concept == c.concept })
		for i := range c.cells {
			cell := &c.cells[i]
			switch n := len(c.cells); {
			case cell.source != page.FromText:
				cell.column = newColumn("Satzung, scanned", 0, "")
			case n == 2 && years.First != years.Last && identity.Edition.Kind != budget.Nachtrag:
				cell.column = planned[i]
			case i == n-1 && !again && (n == 1 || identity.Edition.Kind == budget.Nachtrag):
				cell.column = planned[0]
			case n == 1 && years.First != years.Last:
				cell.column = planned[1]
			default:
				cell.column = newColumn("Satzung", 0, "")
			}
		}
		d.rows = append(d.rows, c.row)
	}
	return drafts
}
