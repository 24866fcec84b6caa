package form

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Example is a document with the values of its fields, as a person has typed them.
type Example struct {
	Name   string
	Text   Text
	Values map[string]string
}

// Locator is a rule that says where a field stands.
type Locator struct {
	// Type is "date", "amount" or "text".
	Type string `json:"type"`
	// Label is the last words before the value, or with Above those over it.
	Label string `json:"label"`
	Above bool   `json:"above,omitempty"`
	// Words bounds a text that does not fill the rest of its cell.
	Words int `json:"words,omitempty"`
}

// Model has the rules of each field, the best first.
type Model map[string][]Locator

// labelWords is how many words before a value may make its label.
const labelWords = 3

// candidate is something on a page that may be a value.
type candidate struct {
	Span
	value string
}

// candidates lists the values of a type. Texts begin at any word and have so many words, or with 0 the rest of their cell.
func (t Text) candidates(kind string, words int) (found []candidate) {
	for _, c := range t.Cells() {
		switch kind {
		case "date":
			for _, d := range c.Dates() {
				found = append(found, candidate{d.Span, d.ISO})
			}
		case "amount":
			for _, m := range c.Amounts() {
				found = append(found, candidate{m.Span, m.Cents.String()})
			}
		default:
			spans := c.Words()
			for i, s := range spans {
				if s.To = len(c.Text); words > 0 && i+words <= len(spans) {
					s.To = spans[i+words-1].To
				}
				if Fold(c.Text[s.From:spans[i].To]) != "" {
					found = append(found, candidate{s, strings.TrimRight(s.String(), ",;")})
				}
			}
		}
	}
	return found
}

// typed gives a value its type and its canonical form.
func typed(value string) (kind, canonical string) {
	c := &Cell{Text: strings.Join(strings.Fields(value), " ")}
	if dates := c.Dates(); len(dates) == 1 && dates[0].String() == c.Text {
		return "date", dates[0].ISO
	}
	if amounts := c.Amounts(); len(amounts) == 1 && !amounts[0].Round {
		if rest := strings.TrimSpace(c.Text[:amounts[0].From] + c.Text[amounts[0].To:]); rest == "" || Currency(rest) != "" {
			return "amount", amounts[0].Cents.String()
		}
	}
	return "text", c.Text
}

// Canonical gives a date in ISO 8601, an amount with a decimal point, and any other value as it is.
func Canonical(value string) string {
	_, canonical := typed(value)
	return canonical
}

func (t Text) matches(value string) (kind string, found []candidate) {
	kind, canonical := typed(value)
	return kind, slices.DeleteFunc(t.candidates(kind, len(strings.Fields(canonical))), func(c candidate) bool { return !same(kind, c.value, canonical) })
}

func same(kind, a, b string) bool { return a == b || kind == "text" && Fold(a) == Fold(b) }

// Find looks for a value on the pages, in any spelling of a date or an amount.
func (t Text) Find(value string) (Span, bool) {
	if _, found := t.matches(value); len(found) > 0 {
		return found[0].Span, true
	}
	return Span{}, false
}

func (r Locator) labelOf(s Span) string {
	if r.Above {
		return s.Heading()
	}
	return s.Label()
}

func (r Locator) apply(t Text) (candidate, bool) {
	for _, c := range t.candidates(r.Type, r.Words) {
		if strings.HasSuffix(" "+r.labelOf(c.Span), " "+r.Label) {
			return c, true
		}
	}
	return candidate{}, false
}

// proposals lists the rules that might find a value in an example.
func proposals(t Text, value string) (rules []Locator) {
	kind, found := t.matches(value)
	for _, c := range found {
		for _, above := range []bool{false, true} {
			r := Locator{Type: kind, Above: above}
			if kind == "text" && c.To < len(c.Cell.Text) {
				r.Words = len(strings.Fields(c.value))
			}
			words := strings.Fields(r.labelOf(c.Span))
			for n := min(labelWords, len(words)); n > 0; n-- {
				if r.Label = strings.Join(words[len(words)-n:], " "); HasLetters(r.Label) {
					rules = append(rules, r)
				}
			}
		}
	}
	return rules
}

// Learn keeps the rules that are right in some examples and wrong in none. It names the values that no rule finds.
func Learn(examples []Example) (model Model, missed []string) {
	model = Model{}
	proposed := map[string][]Locator{}
	for _, e := range examples {
		for name, value := range e.Values {
			for _, r := range proposals(e.Text, value) {
				if !slices.Contains(proposed[name], r) {
					proposed[name] = append(proposed[name], r)
				}
			}
		}
	}
	for name, rules := range proposed {
		hits := map[Locator]int{}
		for _, r := range rules {
			if hits[r] = r.hits(name, examples); hits[r] > 0 {
				model[name] = append(model[name], r)
			}
		}
		slices.SortStableFunc(model[name], func(a, b Locator) int { return cmp.Compare(hits[b], hits[a]) })
		// Beside a rule that always holds, those that hold now and then are chance.
		if kept := model[name]; len(kept) > 0 && hits[kept[0]] == len(examples) {
			model[name] = slices.DeleteFunc(kept, func(r Locator) bool { return hits[r] < len(examples) })
		}
	}
	for _, e := range examples {
		read := model.Read(e.Text)
		for _, name := range slices.Sorted(maps.Keys(e.Values)) {
			if kind, want := typed(e.Values[name]); !same(kind, read.Fields[name].Value, want) {
				missed = append(missed, fmt.Sprintf("%s: %s = %q is not on its pages beside a label that marks it", e.Name, name, e.Values[name]))
			}
		}
	}
	return model, missed
}

// hits counts the examples in which a rule is right. It is 0 if it is wrong in any.
func (r Locator) hits(name string, examples []Example) (count int) {
	for _, e := range examples {
		value, labelled := e.Values[name]
		if got, found := r.apply(e.Text); found && labelled {
			if kind, want := typed(value); !same(kind, got.value, want) {
				return 0
			}
			count++
		}
	}
	return count
}

// Read applies each field's first rule that finds something. Nothing proves such a value, so it stays unchecked.
func (m Model) Read(t Text) Result {
	result := NewResult()
	for _, name := range slices.Sorted(maps.Keys(m)) {
		for _, r := range m[name] {
			if c, found := r.apply(t); found {
				result.Fields[name] = c.Field(c.value)
				break
			}
		}
		if _, found := result.Fields[name]; !found {
			result.Findings = append(result.Findings, Finding{Field: name, Message: "it was not found"})
		}
	}
	return result
}
