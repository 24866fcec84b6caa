package report

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/describe"
	"beleg/internal/budget/picture"
	"beleg/internal/budget/summary"
)

//go:embed report.html
var pageTemplate string

const (
	// maxPictures keeps the report on a misread document, which may have thousands of findings, at about 10 MB.
	maxPictures = 400
	// openRows is the most units whose matrix is unfolded from the start.
	openRows = 60
)

type shownFinding struct {
	budget.Finding
	Picture template.URL
	// Missing says why there is no picture.
	Missing string
}

// matrixGroup is one statement of one part.
type matrixGroup struct {
	Title string
	Open  bool
	Rows  []summary.MatrixRow
	summary.Counts
}

// HTML writes one page that needs no other file and runs no script. progress is told of each finding.
func HTML(ctx context.Context, out io.Writer, d Document, pages picture.Renderer, progress func(done, total int)) error {
	layout, err := template.New("report").Funcs(template.FuncMap{
		"statuses": Statuses, "mark": mark, "words": describe.Words, "key": key,
	}).Parse(pageTemplate)
	if err != nil {
		return fmt.Errorf("parse the report's template: %w", err)
	}
	findings, err := d.pictures(ctx, pages, progress)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	err = layout.Execute(buffered, struct {
		Title          string
		PartlyRead     bool
		Account, Facts []describe.Fact
		Parts          []string
		Headlines      []summary.Headline
		Findings       []shownFinding
		Notes          []budget.Note
		Matrix         []matrixGroup
	}{
		describe.Title(d.Reading.Identity.Body, d.Reading.Identity), d.Reading.PartlyRead(), describe.AccountFacts(d.Reading, math.MaxInt), d.facts(), d.parts(),
		summary.Headlines(d.Checked), findings, d.Proof.Notes, d.matrix(),
	})
	if err != nil {
		return err
	}
	return buffered.Flush()
}

func (d Document) pictures(ctx context.Context, pages picture.Renderer, progress func(done, total int)) ([]shownFinding, error) {
	camera := picture.Camera{Pages: pages}
	shown := make([]shownFinding, len(d.Proof.Findings))
	for i, f := range d.Proof.Findings {
		shown[i].Finding = f
		if i >= maxPictures {
			shown[i].Missing = fmt.Sprintf("only the first %d findings get one", maxPictures)
			continue
		}
		if f.Cell == budget.None {
			shown[i].Missing = "the cell is blank"
			continue
		}
		cell := &d.Reading.Cells[f.Cell]
		picture, err := camera.Picture(ctx, cell.Page, cell.Box)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			shown[i].Missing = err.Error()
		default:
			shown[i].Picture = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(picture))
		}
		progress(i+1, min(len(shown), maxPictures))
	}
	return shown, nil
}

func (d Document) matrix() []matrixGroup {
	var groups []matrixGroup
	for _, row := range summary.Matrix(d.Checked) {
		title := statementName(row.Statement)
		if len(d.Reading.Parts) > 1 {
			title += ", " + partName(d.Reading.Parts[row.Part])
		}
		at := slices.IndexFunc(groups, func(g matrixGroup) bool { return g.Title == title })
		if at < 0 {
			at, groups = len(groups), append(groups, matrixGroup{Title: title})
		}
		g := &groups[at]
		g.Rows, g.Open = append(g.Rows, row), len(g.Rows) < openRows
		g.Verified, g.Unchecked, g.Mismatch = g.Verified+row.Verified, g.Unchecked+row.Unchecked, g.Mismatch+row.Mismatch
	}
	return groups
}

func statementName(s budget.Statement) string {
	return cmp.Or(map[budget.Statement]string{
		budget.Ergebnis: "Ergebnis", budget.Finanz: "Finanz", budget.Investition: "Investitionen",
		budget.Verwaltung: "Verwaltungshaushalt", budget.Vermoegen: "Vermögenshaushalt",
	}[s], string(s))
}

// mark tells a status without colour.
func mark(s budget.Status) string {
	switch s {
	case budget.Verified:
		return "✓"
	case budget.Mismatch:
		return "✗"
	default:
		return "?"
	}
}

// key is the shortest name of a row.
func key(c summary.MatrixCell) string {
	const labelStart = 12
	return cmp.Or(c.Account, c.Line, describe.Clip(c.Label, labelStart))
}
