// Package heading reads the lines that name units and measures, and learns which of a heading's fields is the unit.
package heading

import (
	"strings"
	"unicode"

	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/paper/page"
)

// Heading is a code with the words around it. It may name a unit or a measure, or only mention one.
type Heading struct {
	// Level has no name where no known word stands with the code. Caption is then the unknown one, if any.
	Level   lexicon.Level
	Caption string
	// Code is empty where a level is followed by a name alone, or by nothing.
	Code, Name string
	Place      Place
	// Titled says that a table's title stands before the code, which vouches for it as a level's name would.
	Titled bool
	// Closes says that the unit's own sums follow, as after "Abschluss Einzelplan 0".
	Closes bool
	// Trailing says that the code stands after the name.
	Trailing bool
	Box      page.Box
}

// Place is where a heading stands.
type Place string

// The places.
const (
	// Opening starts its line, or follows a title.
	Opening Place = ""
	// Beside follows another heading or caption in its line, as in the right half of a box.
	Beside Place = "beside"
	// InText follows other words, as in "gehört zu Teilhaushalt 1".
	InText Place = "in text"
	// InFoot stands in the running foot of its page.
	InFoot Place = "in foot"
)

// Field is what headings have in common that fill one slot of a form.
type Field struct {
	// Name is the level, else the caption, else the shape of the code: "99.999".
	Name  string
	Place Place
}

func (f Field) String() string { return strings.TrimSpace(f.Name + " " + string(f.Place)) }

// Field gives the slot that the heading fills.
func (h *Heading) Field() Field {
	switch {
	case h.Level.Name != "":
		return Field{h.Level.Name, h.Place}
	case h.Caption != "":
		return Field{h.Caption, h.Place}
	}
	return Field{strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '9'
		} else if unicode.IsLetter(r) {
			return 'A'
		}
		return r
	}, h.Code), h.Place}
}

// Levels knows the words that stand before a code: the lexicon's, and those of a profile.
type Levels struct {
	extra map[string]lexicon.Level
}

// NewLevels takes a profile's words, from the top of the tree down.
func NewLevels(words []string) Levels {
	l := Levels{extra: map[string]lexicon.Level{}}
	rank := 0
	for _, word := range words {
		known, ok := lexicon.ReadLevel(strings.ToUpper(word))
		if rank++; ok {
			rank = known.Rank
		} else {
			l.extra[lexicon.Fold(word)] = lexicon.Level{Name: lexicon.Fold(word), Rank: rank}
		}
	}
	return l
}

// Read reads a word as a level, and gives the code that is glued to it as in "THH3".
func (l Levels) Read(word string) (level lexicon.Level, code string) {
	if at := ledger.IndexDigit(word); at >= 0 {
		word, code = word[:at], strings.TrimRight(word[at:], ":,-)")
	}
	level, ok := lexicon.ReadLevel(word)
	if !ok && len(l.extra) > 0 {
		level = l.extra[lexicon.Fold(word)]
	}
	// "Produktbereich/Produktgruppe" is a field for either, and the code tells which.
	if first, second, both := strings.Cut(word, "/"); both && level.Name == "" {
		if level, ok = lexicon.ReadLevel(second); !ok {
			level, _ = lexicon.ReadLevel(first)
		}
	}
	// The letters of "FB-1" and "INV-12" are part of the code.
	if code != "" && (!lexicon.IsCode(code) || strings.ContainsAny(word, "-_") || level.Rank == lexicon.MeasureRank && len(word) <= len("INV.")) {
		return lexicon.Level{}, ""
	}
	return level, code
}

// Has reports whether a word names a level.
func (l Levels) Has(word string) bool {
	level, _ := l.Read(word)
	return level.Name != ""
}

// ParseField reads the form of [Field.String].
func ParseField(text string) Field {
	text = strings.ToLower(strings.TrimSpace(text))
	var f Field
	for _, place := range []Place{Beside, InText, InFoot} {
		if name, ok := strings.CutSuffix(text, " "+string(place)); ok {
			text, f.Place = name, place
		}
	}
	if level, ok := lexicon.ReadLevel(strings.ToUpper(text)); ok {
		f.Name = level.Name
	} else if f.Name = lexicon.Fold(text); strings.Trim(text, "9a./-_ ") == "" {
		f.Name = strings.ToUpper(text)
	}
	return f
}
