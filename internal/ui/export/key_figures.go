package export

import (
	"io"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/fact"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// KeyFigures writes a document's key figures as CSV, one row for each figure and year.
func KeyFigures(out io.Writer, c budget.Checked) error {
	rows := [][]string{strings.Fields("key year phase scope value status page x0 y0 x1 y1 body name")}
	for _, f := range fact.KeyFigures(c) {
		part := c.Reading.Parts[f.Part]
		for _, figure := range f.Figures {
			year, value, box := "", figure.Value.String(), figure.At.Box
			if figure.Year != 0 {
				year = strconv.Itoa(figure.Year)
			}
			if strings.HasPrefix(string(f.Kind), "hebesatz") {
				value = strings.TrimSuffix(value, ".00")
			}
			rows = append(rows, []string{
				string(f.Kind), year, string(figure.Phase), string(part.Scope), value, string(figure.Status), strconv.Itoa(figure.At.Page),
				points(box.X0), points(box.Y0), points(box.X1), points(box.Y1), part.Body, part.Name,
			})
		}
	}
	return Table(out, rows, "value", "x0", "y0", "x1", "y1")
}

// points prints hundredths as an amount's cents are.
func points(c page.Coord) string { return amount.Cents(c).String() }
