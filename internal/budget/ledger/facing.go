package ledger

import (
	"slices"
	"strings"

	"beleg/internal/paper/page"
)

const (
	// labelWords is how many words left of all its amounts show at a glance that a page has labels.
	labelWords = 8
	// fewestFacing is the fewest rows whose meeting those of the page before is no accident.
	fewestFacing = 2
	// strayShare, in percent of the rows, may meet no line: an amount wraps, or stands between the lines of its label.
	strayShare = 20
	// marginZone, in percent of a page's height, is where a running head or a page number stands.
	marginZone = 6
)

// mayLackLabels is the quick test that ordinary pages fail.
func mayLackLabels(p *page.Page) bool {
	left, top, bottom := p.Width, p.Height, page.Coord(0)
	var label *page.Word
	labelledRows := 0
	for i := range p.Words {
		w := &p.Words[i]
		n := len(w.Text)
		isAmount := looksLikeAmount(w.Text)
		if isAmount || isGroup(w.Text) {
			left, top, bottom = min(left, w.X1), min(top, w.Y0), max(bottom, w.Y1)
		}
		// Most pages draw a row's label just before its amounts.
		if n >= shortestLabel && w.Text[0] > '9' {
			label = w
		} else if isAmount && label != nil && label.X1 < w.X0 && onOneLine(label.Box, w.Box) {
			if label, labelledRows = nil, labelledRows+1; labelledRows >= labelWords {
				return false
			}
		}
	}
	words := 0
	for i := 0; i < len(p.Words) && words < labelWords; i++ {
		if w := &p.Words[i]; w.X1 < left-4*w.Size && w.Y1 > top && w.Y0 < bottom && len(w.Text) > len("EUR") && w.Text[0] > '9' {
			words++
		}
	}
	return words < labelWords && bottom > 0 && !hasLabelledRows(p.Words)
}

func looksLikeAmount(text string) bool {
	n := len(text)
	return text == "0" || n >= len("0,00") && text[0] <= '9' && (text[n-3] == ',' || text[n-4] == '.' || text[n-4] == '\'')
}

func isGroup(text string) bool {
	return len(text) == len("000") && text[0] <= '9' && Only(text, "0123456789")
}

// hasLabelledRows looks for labels before amounts on a page that is drawn in another order, such as column by column.
func hasLabelledRows(words []page.Word) bool {
	lastAmount := map[page.Coord]page.Coord{} // by the lower edge of its row
	for i := range words {
		if w := &words[i]; looksLikeAmount(w.Text) || i > 0 && isGroup(w.Text) && continuesNumber(&words[i-1], w) {
			lastAmount[w.Y1] = max(lastAmount[w.Y1], w.X0)
		}
	}
	rows := 0
	for i := 0; i < len(words) && rows < labelWords; i++ {
		if w := &words[i]; len(w.Text) >= shortestLabel && w.Text[0] > '9' && w.X1 < lastAmount[w.Y1] {
			delete(lastAmount, w.Y1)
			rows++
		}
	}
	return rows >= labelWords
}

// continuesNumber reports whether a group of digits stands a space after others, as in "39 500".
func continuesNumber(before, group *page.Word) bool {
	gap := group.X0 - before.X1
	return gap >= 0 && gap < group.Size/2 && before.Y1 == group.Y1 && len(before.Text) <= len("-000") && Only(before.Text, "-0123456789")
}

// join sets the next logical page to the right of this one if it has the further columns of its rows, and no labels.
func (l *LogicalPage) join(next *LogicalPage) bool {
	if (next.Kind == "") != (l.Kind == "") || !mayLackLabels(&next.Page) {
		return false
	}
	upright := frame{direction: page.Rightward}
	right := roughLines(next.Words, upright)
	if c := countLabels(right); c.rows < fewestFacing || c.before*10 > c.rows || c.mostly(c.after) {
		return false
	}
	left := roughLines(l.Words, upright)
	dy, ok := offsetOfRows(left, right)
	if !ok {
		return false
	}
	repeats := slices.Concat(repeatedKeys(left, right, dy, firstToken), repeatedKeys(left, right, dy, lastToken))
	for i := range right {
		if isRepeatedHead(&right[i], lineAt(left, right[i].Base+dy), next.Height) {
			repeats = append(repeats, right[i].Box())
		}
	}
	isNew := func(b page.Box) bool { return !slices.ContainsFunc(repeats, b.Meets) }
	var end page.Coord
	start := next.Width
	for i := range left {
		end = max(end, left[i].Box().X1+2*left[i].Size)
	}
	for _, w := range next.Words {
		if isNew(w.Box) {
			start = min(start, w.X0)
		}
	}
	o := next.Origins[0]
	dx := end - start
	o.From, o.DX, o.DY = end-page.Point, o.DX+dx, o.DY+dy
	l.Origins, l.Width = append(l.Origins, o), next.Width+dx
	l.Words, l.Struck = slices.Concat(l.Words, movedWords(next.Words, dx, dy, isNew)), slices.Concat(l.Struck, movedWords(next.Struck, dx, dy, isNew))
	l.Rules = slices.Clip(l.Rules)
	for _, r := range next.Rules {
		if r = moved(r, dx, dy); r.X1 > o.From {
			r.X0 = max(r.X0, o.From)
			l.Rules = append(l.Rules, r)
		}
	}
	return true
}

// lineAt finds the line on a baseline, or nil.
func lineAt(lines []Line, base page.Coord) *Line {
	if at := slices.IndexFunc(lines, func(l Line) bool { return (l.Base-base).Abs()*10 <= 3*l.Size }); at >= 0 {
		return &lines[at]
	}
	return nil
}

func rowsOf(lines []Line) []Line {
	return slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return !isRow(&l) })
}

// shareBaselines reports whether rows, moved down by dy, stand on the baselines of some lines.
func shareBaselines(lines, rows []Line, dy page.Coord) bool {
	missed := 0
	for i := range rows {
		if lineAt(lines, rows[i].Base+dy) == nil {
			missed++
		}
	}
	return missed*100 <= len(rows)*strayShare
}

// offsetOfRows is by how much the right page must be moved for its rows to meet a line of the left one.
func offsetOfRows(left, right []Line) (dy page.Coord, ok bool) {
	if labels := countLabels(left); !labels.mostly(labels.before + labels.after) {
		return 0, false
	}
	leftRows, rightRows := rowsOf(left), rowsOf(right)
	// A page that starts higher for lack of a heading would meet the wrong rows, so equally many rows are paired first.
	if len(leftRows) == len(rightRows) {
		if dy = leftRows[0].Base - rightRows[0].Base; shareBaselines(leftRows, rightRows, dy) {
			return dy, true
		}
	}
	return 0, shareBaselines(left, rightRows, 0)
}

func firstToken(l *Line) *Token { return &l.Tokens[0] }
func lastToken(l *Line) *Token  { return &l.Tokens[len(l.Tokens)-1] }

// repeatedKeys lists a column at one end of the right page that numbers its rows as the left page does, with its title.
func repeatedKeys(left, right []Line, dy page.Coord, end func(*Line) *Token) (boxes []page.Box) {
	rows := 0
	for i := range right {
		if !isRow(&right[i]) {
			continue
		}
		rows++
		if t, twin := end(&right[i]), lineAt(left, right[i].Base+dy); twin != nil && t.Text == firstToken(twin).Text && t.Kind != Dash && !t.Marked() && !t.Zero() {
			boxes = append(boxes, t.Box)
		}
	}
	if len(boxes)*100 < rows*labelledShare {
		return nil
	}
	column := boxes[0]
	for i := range right {
		if t := end(&right[i]); t.X0 < column.X1 && t.X1 > column.X0 && t.Width() < 3*t.Size && !t.Marked() && t.Kind != Dash {
			boxes = append(boxes, t.Box)
		}
	}
	return boxes
}

// isRepeatedHead reports whether a line of the right page is its number, or the title or running head of the left one again.
func isRepeatedHead(right, left *Line, height page.Coord) bool {
	if isRow(right) {
		return false
	}
	wording := func(l *Line) string { return strings.Trim(l.Text(), "0123456789-– ") }
	inMargin := min(right.Base, height-right.Base) < height/100*marginZone && len(right.Phrases()) <= 2
	if inMargin && (wording(right) == "" && len(firstToken(right).Text) < len("2000") || wording(right) == "Seite") {
		return true
	}
	return left != nil && isLabel(right.Tokens) && wording(right) == wording(left) && (inMargin || len(right.Phrases()) == 1 && len(right.Text()) > 2*shortestLabel)
}
