// Package mapping places a municipality's units in the statutory Produktrahmen, so that municipalities can be compared.
//
// [Map] asks the municipality's dictionary first, then its codes, then names and parents. [Balance] checks
// that the result counts every unit once.
package mapping

import (
	"embed"
	"fmt"
	"iter"
	"strings"
	"sync"

	"beleg/internal/budget/lexicon"
)

//go:embed tables/*.txt
var tables embed.FS

// rows yields the words of each line of a table that is no comment.
func rows(name string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		text, _ := tables.ReadFile("tables/" + name) // embedded, and read by the tests
		for line := range strings.Lines(string(text)) {
			if words := strings.Fields(line); len(words) > 0 && words[0] != "#" && !yield(words) {
				return
			}
		}
	}
}

// Mixed stands in place of the Bereich of a unit that spans several.
const Mixed = "mixed"

// Class is a place in the frame. The zero Class is "unmapped".
type Class struct {
	// Bereich is "01" to "17", or [Mixed].
	Bereich string `json:"bereich"`
	// Gruppe has three digits. It is empty where the evidence does not carry that far.
	Gruppe string `json:"gruppe"`
}

// Placed reports whether the class lies in one Bereich.
func (c Class) Placed() bool { return c.Bereich != "" && c.Bereich != Mixed }

// Code is the Gruppe, or else the Bereich.
func (c Class) Code() string {
	if c.Gruppe != "" {
		return c.Gruppe
	}
	return c.Bereich
}

// Name is the statutory name of the Gruppe, or else of the Bereich.
func (c Class) Name() string { return frame().names[c.Code()] }

// Holds reports whether all of o lies in c.
func (c Class) Holds(o Class) bool {
	return c.Placed() && c.Bereich == o.Bereich && (c.Gruppe == "" || c.Gruppe == o.Gruppe)
}

// MayOverlap reports whether some of c may lie in o.
func (c Class) MayOverlap(o Class) bool { return !c.Placed() || c.Holds(o) || o.Holds(c) }

// join is the narrowest class that holds both.
func join(a, b Class) Class {
	switch {
	case a == b:
		return a
	case a.Bereich == b.Bereich:
		return Class{Bereich: a.Bereich}
	}
	return Class{Bereich: Mixed}
}

type frameTable struct {
	list    []Class
	classes map[string]Class
	names   map[string]string
	// sole is the Gruppe of a Bereich that has only one.
	sole map[string]string
}

var frame = sync.OnceValue(func() frameTable {
	f := frameTable{classes: map[string]Class{}, names: map[string]string{}, sole: map[string]string{}}
	var c Class
	for words := range rows("frame.txt") {
		if code := words[0]; len(code) == 2 {
			c = Class{Bereich: code}
		} else {
			f.sole[c.Bereich] = ""
			if c.Gruppe == "" {
				f.sole[c.Bereich] = code
			}
			c.Gruppe = code
		}
		f.list, f.classes[c.Code()], f.names[c.Code()] = append(f.list, c), c, strings.Join(words[1:], " ")
	}
	return f
})

// Classes lists each Bereich, followed by its Gruppen.
func Classes() []Class { return frame().list }

// ParseClass reads a Bereich or Gruppe by its number or its statutory name.
func ParseClass(text string) (Class, error) {
	text = strings.TrimSpace(text)
	for _, code := range []string{text, "0" + text} { // Spreadsheets drop the leading zero.
		if c, ok := frame().classes[code]; ok {
			return c, nil
		}
	}
	for _, c := range Classes() {
		if lexicon.Fold(c.Name()) == lexicon.Fold(text) {
			return c, nil
		}
	}
	return Class{}, fmt.Errorf("%q is no Bereich (01 to 17) and no Gruppe; 'beleg dictionary frame' lists them", text)
}

// NewClass checks a Bereich and a Gruppe against the frame and each other. Either may be empty.
func NewClass(bereich, gruppe string) (Class, error) {
	bereich, gruppe = strings.TrimSpace(bereich), strings.TrimSpace(gruppe)
	if gruppe == "" && strings.EqualFold(bereich, Mixed) {
		return Class{Bereich: Mixed}, nil
	}
	if gruppe == "" {
		return ParseClass(bereich)
	}
	c, err := ParseClass(gruppe)
	if err != nil || bereich == "" {
		return c, err
	}
	if b, err := ParseClass(bereich); err != nil || !b.Holds(c) {
		return Class{}, fmt.Errorf("the Gruppe %s lies in the Bereich %s, not in %q", c.Code(), c.Bereich, bereich)
	}
	return c, nil
}
