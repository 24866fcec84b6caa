package mapping

import (
	"strings"

	"beleg/internal/budget/lexicon"
)

// Entry is what a person or a model has said of one of a municipality's units.
type Entry struct {
	// Code and Name say which unit is meant. One of them may be empty.
	Code string `json:"code"`
	Name string `json:"name"`
	Class
	// Method is [ByPerson] or [ByModel].
	Method Method `json:"method"`
}

// Key is the same for two entries that mean the same unit, however its code and name are spelt.
func (e Entry) Key() string { return lexicon.Fold(e.Code) + "|" + lexicon.Fold(e.Name) }

// Means reports whether o has the code and the name that e gives. Leading zeros make no difference.
func (e Entry) Means(o Entry) bool {
	code := func(e Entry) string { return strings.TrimLeft(lexicon.Fold(e.Code), "0") }
	return (e.Code == "" || code(e) == code(o)) && (e.Name == "" || lexicon.Fold(e.Name) == lexicon.Fold(o.Name))
}

// dictionary finds the entries of one author.
type dictionary struct{ byKey, byName map[string]Class }

func newDictionary(entries []Entry, author Method) dictionary {
	d := dictionary{map[string]Class{}, map[string]Class{}}
	for _, e := range entries {
		if e.Method != author {
			continue
		}
		d.byKey[e.Key()] = e.Class
		name := lexicon.Fold(e.Name)
		if earlier, ok := d.byName[name]; ok && earlier != e.Class {
			d.byName[name] = Class{}
		} else if name != "" {
			d.byName[name] = e.Class
		}
	}
	return d
}

// find looks for code and name, then for an entry that gives only one of them. An entry with both also follows
// its name to a new code, if the name is unique. It does not follow its code to a new name, since codes are used again.
func (d dictionary) find(u *Unit, uniqueName bool) Class {
	if len(d.byKey) == 0 {
		return Class{}
	}
	for _, e := range []Entry{{Code: u.Code, Name: u.Name}, {Code: u.Code}, {Name: u.Name}} {
		if c, ok := d.byKey[e.Key()]; ok {
			return c
		}
	}
	if uniqueName {
		return d.byName[lexicon.Fold(u.Name)]
	}
	return Class{}
}
