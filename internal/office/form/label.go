package form

import (
	"slices"
	"strings"
)

// Left lists the folded texts to the left of a span on its line, the nearest first.
func (s Span) Left() (keys []string) {
	if key := Fold(s.Cell.Text[:s.From]); key != "" {
		keys = append(keys, key)
	}
	for _, c := range slices.Backward(s.Cell.Line.Cells[:s.Cell.index]) {
		if c.Key != "" {
			keys = append(keys, c.Key)
		}
	}
	return keys
}

// Label is the nearest of [Span.Left], or empty.
func (s Span) Label() string {
	if left := s.Left(); len(left) > 0 {
		return left[0]
	}
	return ""
}

// TextBefore is what is printed before a span in its cell, or else in the cell to its left.
func (s Span) TextBefore() string {
	if before := s.Cell.Text[:s.From]; HasLetters(before) || s.Cell.index == 0 {
		return before
	}
	return s.Cell.Line.Cells[s.Cell.index-1].Text
}

// WrappedLabel is [Span.Label], with the line over it if the label goes on from there after a slash.
func (s Span) WrappedLabel() string {
	if s.From > 0 || s.Cell.index == 0 {
		return s.Label()
	}
	left := s.Cell.Line.Cells[s.Cell.index-1]
	if over := left.Above(); over != nil && (strings.HasPrefix(left.Text, "/") || strings.HasSuffix(over.Text, "/")) {
		return over.Key + " " + left.Key
	}
	return s.Label()
}

// Above is the cell that stands directly over this one, or nil.
func (c *Cell) Above() *Cell {
	const reach = 3 // in lines' heights
	for line := c.Line.above; line != nil; line = line.above {
		for _, over := range line.Cells {
			if c.Y0-over.Y1 > reach*c.Size {
				return nil
			}
			if over.X0 < c.X1 && c.X0 < over.X1 {
				return over
			}
		}
	}
	return nil
}

// Heading is the folded text over a span that begins its cell, or empty.
func (s Span) Heading() string {
	if over := s.Cell.Above(); over != nil && !HasLetters(s.Cell.Text[:s.From]) {
		return over.Key
	}
	return ""
}

// Headings lists the ways to read what stands over a span: the cell, the words of it that are right over the span, the cell with the
// line that it goes on from, or else the cell at the same place in a row of as many.
func (s Span) Headings() (keys []string) {
	c := s.Cell
	if row := c.Line.above; row != nil && len(row.Cells) == 1 && len(c.Line.Cells) > 2 && len(row.Cells[0].words) == len(c.Line.Cells) && !HasDigits(row.Cells[0].Text) {
		return []string{Fold(row.Cells[0].words[c.index].Text)} // a word for each value, with no more than a space between them
	}
	over := c.Above()
	if row := c.Line.above; row != nil && (over == nil || over.Line != row) && len(row.Cells) == len(c.Line.Cells) && len(row.Cells) > 1 &&
		c.Y0-row.Cells[c.index].Y1 < 2*c.Size && !slices.ContainsFunc(row.Cells, func(o *Cell) bool { return HasDigits(o.Text) }) {
		over = row.Cells[c.index]
	}
	if over == nil {
		return nil
	}
	if !HasLetters(c.Text[:s.From]) {
		keys = append(keys, over.Key)
		if first := over.Above(); first != nil && over.Y0-first.Y1 < over.Size && !HasDigits(first.Text+over.Text) {
			keys = append(keys, first.Key+" "+over.Key)
		}
	}
	box := s.Box()
	var words []string
	for _, w := range over.words {
		if w.X0 < box.X1 && box.X0 < w.X1 {
			words = append(words, w.Text)
		}
	}
	// Only headings that have run together reach over another value.
	if len(words) > 0 && len(words) < len(over.words) && !HasDigits(over.Text) && (len(c.words) > 1 && s.To-s.From < len(c.Text) ||
		slices.ContainsFunc(c.Line.Cells, func(o *Cell) bool { return o != c && o.X0 < over.X1 && over.X0 < o.X1 })) {
		keys = append(keys, Fold(strings.Join(words, " ")))
	}
	return keys
}

// Askew is the folded label to the left of a cell that is set half a line higher or lower, or empty.
func (c *Cell) Askew() string {
	var nearest *Cell
	if c.index > 0 {
		nearest = c.Line.Cells[c.index-1]
	}
	for _, line := range []*Line{c.Line.above, c.Line.below} {
		if line == nil {
			continue
		}
		for _, o := range line.Cells {
			if o.X1 <= c.X0 && min(o.Y1, c.Y1)-max(o.Y0, c.Y0) > min(o.Size, c.Size)/4 && HasLetters(o.Key) && (nearest == nil || o.X1 > nearest.X1) {
				nearest = o
			}
		}
	}
	if nearest == nil || nearest.Line == c.Line {
		return ""
	}
	return nearest.Key
}

// Follows reports whether a line is the next after another.
func (l *Line) Follows(other *Line) bool { return l.above == other }
