package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"beleg/internal/budget/describe"
)

// printLines prints results that hold a document's or a user's text.
func (a *app) printLines(lines ...string) error { return writeLines(a.stdout, lines) }

func writeLines(out io.Writer, lines []string) error {
	buffer := bufio.NewWriter(out)
	for _, line := range lines {
		_, _ = buffer.WriteString(describe.Plain(line) + "\n") // It keeps its first error for Flush.
	}
	return buffer.Flush()
}

// columns lays out rows of cells, the first of which are the titles.
func columns(rows [][]string) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		var line strings.Builder
		line.Grow(len(lines[max(0, n-1)]) + len(row))
		for i, cell := range row {
			line.WriteString(cell)
			line.WriteString(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)+2))
		}
		lines[n] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

func cells(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = fmt.Sprint(value)
	}
	return row
}
