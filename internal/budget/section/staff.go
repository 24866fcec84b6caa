package section

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	// A label may have a remark in brackets before or after it, and say what it is for.
	fieldAlone  = pattern(`^(?:\([^)]*\) ?)?` + field + `(?: ?\([^)]*\)| für \pL+(?: \pL+)?)?\s*:?$`)
	fieldInline = pattern(`(?:^|[\s(])(?:\([^)]*\) ?)?(?:` + field + `\s*:|gez\.)\s*\S.*$`)
)

// removeStaff takes the names of staff out of a page's text, and counts their characters.
func (p *people) removeStaff(lines []line) (removed int) {
	p.omitNames(lines)
	for i := range lines {
		if lines[i].role == prose {
			p.removeFields(lines, i)
		}
	}
	for i := range lines {
		l := &lines[i]
		if l.role != prose {
			continue
		}
		for n := range l.phrases {
			if text := &l.phrases[n].text; strings.Contains(*text, ":") || strings.Contains(*text, "gez.") {
				*text = fieldInline().ReplaceAllString(*text, "")
			}
		}
		l.phrases = slices.DeleteFunc(l.phrases, func(p phrase) bool { return p.text == "" || strings.Trim(p.text, "()") == omitted })
		texts := make([]string, len(l.phrases))
		for n := range l.phrases {
			texts[n] = l.phrases[n].text
		}
		removed += characters(l.text)
		l.text = strings.Join(texts, " ")
		removed -= characters(l.text)
	}
	return removed
}

// longestField separates, in bytes, a label from a sentence.
const longestField = 50

// removeFields blanks a label such as "Verantwortlich" with its value, which stands beside or below it, and the further names below that.
func (p *people) removeFields(lines []line, at int) {
	l := &lines[at]
	for n := range l.phrases {
		label := &l.phrases[n]
		if len(label.text) > longestField || !fieldAlone().MatchString(label.text) {
			continue
		}
		row, value := at+1, aligned(lines, at, at+1, label)
		if n+1 < len(l.phrases) && !isField(l.phrases[n+1].text) && (n > 0 && !p.headsNames(value) || strings.HasSuffix(label.text, ":") || n == 0 && !labelsOnly(lines, at)) {
			row, value = at, &l.phrases[n+1]
		} else if value == nil || isField(value.text) || strings.Count(value.text, " ") >= labelWords/2 {
			continue
		}
		// Justified text falls into phrases of single words.
		isProse := startsLower(label.text) && !p.wordOf(label.text).isLabel || startsLower(value.text) && !p.isName(value.text)
		if isProse && !strings.HasSuffix(label.text, ":") || strings.HasSuffix(value.text, ":") {
			continue
		}
		// An office is a label only before a name: a Stellenplan counts Sachbearbeiter.
		if office().MatchString(label.text) && !p.isName(value.text) && !strings.Contains(value.text, omitted) {
			continue
		}
		for label.text = ""; value != nil; row++ {
			next := aligned(lines, row, row+1, value)
			if value.text, value = "", nil; next != nil && p.isName(next.text) {
				value = next
			}
		}
	}
}

// headsNames reports whether the phrase below a label is a name, so that the label heads a column.
func (p *people) headsNames(below *phrase) bool { return below != nil && p.isName(below.text) }

func isField(text string) bool { return labelOf(text) != "" || fieldAlone().MatchString(text) }

// labelsOnly reports whether a line is a row of labels with their values in the next, as only the labels' type tells.
func labelsOnly(lines []line, at int) bool {
	l := &lines[at]
	return l.prominent && at+1 < len(lines) && !lines[at+1].prominent && len(lines[at+1].phrases) == len(l.phrases) &&
		aligned(lines, at, at+1, &l.phrases[0]) != nil && !isField(lines[at+1].phrases[0].text) && !strings.Contains(l.phrases[1].text, omitted)
}

// aligned finds the phrase of a neighbouring line that stands right above or below p, flush left or centred.
func aligned(lines []line, at, other int, p *phrase) *phrase {
	if other < 0 || other >= len(lines) || lines[other].role != prose {
		return nil
	}
	size, distance := lines[at].size, lines[other].base-lines[at].base
	for n := range lines[other].phrases {
		if q := &lines[other].phrases[n]; max(distance, -distance) < 3*size && (max(q.left-p.left, p.left-q.left) < 3*size || (q.box.X0+q.box.X1-p.box.X0-p.box.X1).Abs() < size && q.box.Width() > q.box.Height()) {
			return q
		}
	}
	return nil
}
