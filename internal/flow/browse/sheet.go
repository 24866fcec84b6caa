package browse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

// reading is a document's current one.
type reading struct {
	budget.Checked
	document, proof string
	twins           []int
	// disputes is set only by [Library.disputedReading].
	disputes disputes
}

func (l *Library) reading(ctx context.Context, prefix string) (*reading, store.Document, error) {
	document, err := view(ctx, l, func(tx Tx) (store.Document, error) {
		sha256, err := tx.FindDocument(ctx, prefix)
		if err != nil {
			return store.Document{}, err
		}
		return tx.Document(ctx, sha256)
	})
	run := document.Current
	if err != nil || run.ID == 0 {
		return nil, document, cmp.Or(err, notFound("a current reading of %s", document.Name))
	}
	r, err := l.readings(ctx, document.SHA256+run.Reading+run.Proof, func(ctx context.Context) (*reading, error) {
		c, err := l.ingest.CheckedOf(ctx, run)
		if err != nil {
			return nil, err
		}
		return &reading{Checked: c, document: document.SHA256, proof: run.Proof, twins: edition.Twins(c.Reading.Cells)}, nil
	})
	return r, document, err
}

func (r *reading) id(cell int) edition.ID {
	return edition.NewID(r.document, r.Reading.Cells[cell].Page, r.Reading.Cells[cell].Box, r.twins[cell])
}

// Cell is a printed amount.
type Cell struct {
	ID      string        `json:"id"`
	Page    int           `json:"page"`
	Box     page.Box      `json:"box"`
	Printed string        `json:"printed"`
	Amount  amount.Cents  `json:"amount"`
	Status  budget.Status `json:"status"`
	// Disputes are the messages of the findings that point at it.
	Disputes []string `json:"disputes,omitempty"`
}

// Shown is the status, or [Disputed].
func (c Cell) Shown() string { return shown(c.Status, c.Disputes != nil) }

func (r *reading) cell(index int) Cell {
	c, id := &r.Reading.Cells[index], r.id(index).String()
	return Cell{id, c.Page, c.Box, c.Printed, c.Amount, r.Proof.Statuses[index], r.disputes[id]}
}

// Sheet is one page of a document as it was read.
type Sheet struct {
	Document string          `json:"document"`
	Name     string          `json:"name"`
	Page     int             `json:"page"`
	Pages    int             `json:"pages"`
	Size     ingest.PageSize `json:"size"`
	Tables   []Table         `json:"tables"`
}

// Table has those of a table's rows that stand on one page.
type Table struct {
	Statement budget.Statement `json:"statement"`
	Unit      string           `json:"unit"`
	UnitName  string           `json:"unit_name"`
	Columns   []budget.Column  `json:"columns"`
	Rows      []Row            `json:"rows"`
}

// Row has the amounts of each column: none, one, or an increase and a decrease.
type Row struct {
	Key   string      `json:"key"`
	Label string      `json:"label"`
	Role  budget.Role `json:"role"`
	Cells [][]Cell    `json:"cells"`
}

// Sheet gives a page. With the number 0 it is the first that holds a plan.
func (l *Library) Sheet(ctx context.Context, prefix string, number int) (Sheet, error) {
	r, document, err := l.disputedReading(ctx, prefix)
	if err != nil {
		return Sheet{}, err
	}
	if i := slices.IndexFunc(r.Reading.Tables, func(t budget.Table) bool { return t.Statement != budget.Other }); number == 0 && i >= 0 {
		number = r.Reading.Tables[i].Rows[0].Page
	}
	s := Sheet{Document: document.SHA256, Name: document.Name, Page: number, Pages: r.Reading.Pages, Tables: []Table{}}
	if number < 1 || number > s.Pages {
		return s, notFound("page %d of %s", number, document.Name)
	}
	for i := range r.Reading.Tables {
		if t := r.table(&r.Reading.Tables[i], number); len(t.Rows) > 0 {
			s.Tables = append(s.Tables, t)
		}
	}
	part, at := (number-1)/pdf.RangeSize, (number-1)%pdf.RangeSize
	sizes, err := l.sizes(ctx, pageKey{s.Document, part}, func(ctx context.Context) ([]ingest.PageSize, error) {
		return l.ingest.PageSizes(ctx, s.Document, part)
	})
	if at < len(sizes) {
		s.Size = sizes[at]
	}
	return s, err
}

func (r *reading) table(t *budget.Table, number int) Table {
	unit := r.Reading.UnitOf(t)
	table := Table{Statement: t.Statement, Unit: unit.Code, UnitName: cmp.Or(t.MeasureName, unit.Name), Columns: t.Columns}
	for i := range t.Rows {
		row := &t.Rows[i]
		if row.Page != number {
			continue
		}
		cells := make([][]Cell, len(t.Columns))
		for index := row.First; index < row.End; index++ {
			column := r.Reading.Cells[index].Column
			cells[column] = append(cells[column], r.cell(index))
		}
		table.Rows = append(table.Rows, Row{cmp.Or(row.Account, row.Line), row.Label, row.Role, cells})
	}
	return table
}

// Picture draws a page as PNG.
func (l *Library) Picture(ctx context.Context, prefix string, number int, large bool) ([]byte, error) {
	sha256, err := view(ctx, l, func(tx Tx) (string, error) { return tx.FindDocument(ctx, prefix) })
	if err != nil {
		return nil, err
	}
	return l.pictures(ctx, pageKey{fmt.Sprint(sha256, large), number}, func(ctx context.Context) ([]byte, error) {
		return l.driver.Picture(ctx, sha256, ingest.Spot{Page: number, Large: large})
	})
}

// File gives a document as it came.
func (l *Library) File(ctx context.Context, prefix string) ([]byte, error) {
	sha256, err := view(ctx, l, func(tx Tx) (string, error) { return tx.FindDocument(ctx, prefix) })
	if err != nil {
		return nil, err
	}
	return l.query.RawFile(ctx, store.Document{SHA256: sha256})
}

// Proof is a value with the sums that it takes part in.
type Proof struct {
	Cell
	Document  string           `json:"document"`
	Statement budget.Statement `json:"statement"`
	Unit      string           `json:"unit"`
	UnitName  string           `json:"unit_name"`
	Label     string           `json:"label"`
	Year      int              `json:"year"`
	Phase     budget.Phase     `json:"phase"`
	ReadBy    string           `json:"read_by"`
	Run       store.Run        `json:"run"`
	Sums      []Sum            `json:"sums"`
}

// Sum is one of a document's sums. Total is nil where that cell is blank.
type Sum struct {
	Kind       budget.SumKind `json:"kind"`
	Holds      bool           `json:"holds"`
	Difference amount.Cents   `json:"difference"`
	Terms      []Term         `json:"terms"`
	Total      *Term          `json:"total,omitempty"`
}

// Term is an amount in a sum.
type Term struct {
	ID string `json:"id"`
	summary.Term
}

// Proof finds a current value by its id.
func (l *Library) Proof(ctx context.Context, text string) (Proof, error) {
	id, err := edition.ParseID(text)
	if err != nil {
		return Proof{}, notFound("the value %q", text)
	}
	r, document, err := l.disputedReading(ctx, id.Document)
	if err != nil {
		return Proof{}, err
	}
	for i := range r.Reading.Cells {
		if r.Reading.Cells[i].Page != id.Page || r.id(i) != id {
			continue
		}
		v := r.Value(i)
		p := Proof{r.cell(i), document.SHA256, v.Statement, v.Unit, v.UnitName, v.Label, v.Year, v.Phase, v.ReadBy.String(), document.Current, []Sum{}}
		for _, s := range summary.SumsOf(r.Checked, i) {
			sum := Sum{Kind: s.Kind, Holds: s.Holds, Difference: s.Difference, Terms: []Term{}}
			for _, t := range s.Terms {
				sum.Terms = append(sum.Terms, Term{r.id(t.Cell).String(), t})
			}
			if s.Total != nil {
				sum.Total = &Term{r.id(s.Total.Cell).String(), *s.Total}
			}
			p.Sums = append(p.Sums, sum)
		}
		return p, nil
	}
	return Proof{}, notFound("the value %s", id)
}

// Finding is a contradiction with the value that it points at.
type Finding struct {
	Value   string `json:"value"`
	Page    int    `json:"page"`
	Message string `json:"message"`
	// Kind is that of the sum, or "prior_year". Expected is what that calls for in place of Printed.
	Kind     string       `json:"kind"`
	Unit     string       `json:"unit"`
	Label    string       `json:"label"`
	Year     int          `json:"year"`
	Phase    budget.Phase `json:"phase"`
	Printed  amount.Cents `json:"printed"`
	Expected amount.Cents `json:"expected"`
}

// Findings lists a document's failed sums, and its differences from the year before or after.
func (l *Library) Findings(ctx context.Context, prefix string) ([]Finding, error) {
	r, document, err := l.reading(ctx, prefix)
	if err != nil {
		return nil, err
	}
	findings := []Finding{}
	for _, f := range r.Proof.Findings {
		v := r.Value(f.Cell)
		findings = append(findings, Finding{r.id(f.Cell).String(), f.Page, f.Message, string(f.Kind), f.Unit, f.Row, v.Year, v.Phase, f.Printed, f.Computed})
	}
	years, err := l.query.YearFindings(ctx, document.SHA256)
	for _, f := range years {
		findings = append(findings, Finding{f.Value, f.Page, f.Message, "prior_year", f.Unit, f.Label, f.Year, budget.Budget, f.Printed, f.Printed - f.Difference})
	}
	return findings, err
}

// MatrixRow is the statuses of one statement of one unit, by line or account.
type MatrixRow struct {
	Statement budget.Statement `json:"statement"`
	Unit      string           `json:"unit"`
	UnitName  string           `json:"unit_name"`
	Page      int              `json:"page"`
	summary.Counts
	Cells []MatrixCell `json:"cells"`
}

// MatrixCell has the worst status of a row, and a value that has it.
type MatrixCell struct {
	Label  string        `json:"label"`
	Status budget.Status `json:"status"`
	Value  string        `json:"value"`
	// Disputed says that a finding points at that value.
	Disputed bool `json:"disputed,omitempty"`
}

// Shown is the status, or [Disputed].
func (c MatrixCell) Shown() string { return shown(c.Status, c.Disputed) }

// Matrix gives some rows of a document's status matrix, and counts all.
func (l *Library) Matrix(ctx context.Context, prefix string, limit, offset int) ([]MatrixRow, int, error) {
	r, _, err := l.disputedReading(ctx, prefix)
	if err != nil {
		return nil, 0, err
	}
	all, rows := summary.Matrix(r.Checked), []MatrixRow{}
	worst := Window(summary.Matrix(r.withDisputesFailing()), limit, offset)
	for i, m := range Window(all, limit, offset) {
		row := MatrixRow{Statement: m.Statement, Unit: m.Unit, UnitName: m.UnitName, Page: m.Page, Counts: m.Counts}
		for _, c := range worst[i].Cells {
			value := r.cell(c.Cell)
			row.Cells = append(row.Cells, MatrixCell{c.Label, value.Status, value.ID, value.Disputes != nil})
		}
		rows = append(rows, row)
	}
	return rows, len(all), nil
}

// Window is one page of a list. It is never nil.
func Window[T any](list []T, limit, offset int) []T {
	offset = min(max(offset, 0), len(list))
	return append([]T{}, list[offset:min(offset+limit, len(list))]...)
}
