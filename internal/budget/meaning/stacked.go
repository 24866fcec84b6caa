package meaning

import (
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget/ledger"
	"beleg/internal/budget/table"
	"beleg/internal/paper/lazy"
)

var twoYears = lazy.Regexp(`^(\D*)(20\d\d) (20\d\d)(\D*)$`)

// unstack makes two columns of one whose cells hold two years, one below the other, as its title does.
func unstack(t *table.Table) {
	var stacked []int
	var titles [][2]string
	for i := range t.Columns {
		if both, ok := stackedTitles(t.Columns[i].Title); ok {
			stacked, titles = append(stacked, i), append(titles, both)
		}
	}
	if len(stacked) == 0 {
		return
	}
	isLower := func(r *table.Row) bool {
		return len(r.Cells) > 0 && (len(r.Lines) == 0 || keyCount(r.Lines[0].Tokens) == 0) &&
			!slices.ContainsFunc(r.Cells, func(c table.Cell) bool { return !slices.Contains(stacked, c.Column) })
	}
	var rows []table.Row
	uppers, lowers := 0, 0
	for i, row := range t.Rows {
		if !isLower(&row) {
			rows, uppers = append(rows, row), uppers+min(len(row.Cells), 1)
			continue
		}
		if i == 0 || isLower(&t.Rows[i-1]) || len(t.Rows[i-1].Cells) == 0 {
			return // whose second year it is cannot be told
		}
		upper := &rows[len(rows)-1]
		upper.Lines, upper.Cells = slices.Concat(upper.Lines, row.Lines), slices.Clone(upper.Cells)
		for _, c := range row.Cells {
			c.Column = len(t.Columns) + slices.Index(stacked, c.Column)
			upper.Cells = append(upper.Cells, c)
		}
		lowers++
	}
	if lowers == 0 || lowers*2 < uppers {
		return
	}
	t.Rows, t.Columns = rows, slices.Clone(t.Columns)
	for i, at := range stacked {
		second := t.Columns[at]
		t.Columns[at].Title, second.Title = titles[i][0], titles[i][1]
		t.Columns = append(t.Columns, second)
	}
}

// stackedTitles parts "Finanzplan 2026 2027" into the titles of its two years.
func stackedTitles(title string) (both [2]string, ok bool) {
	if strings.Count(title, "20") < 2 || !strings.HasPrefix(title[min(ledger.IndexDigit(title)+len("2026"), len(title)):], " 20") {
		return both, false
	}
	m := twoYears().FindStringSubmatch(title)
	if m == nil {
		return both, false
	}
	first, err := strconv.Atoi(m[2])
	return [2]string{m[1] + m[2] + m[4], m[1] + m[3] + m[4]}, err == nil && strconv.Itoa(first+1) == m[3]
}
