package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/lexicon"
)

// unit is a node in the tree of units.
type unit struct {
	level      lexicon.Level
	code, name string
	key        string // the code without separators
	parent     *unit
	part       *part
	page       int
	// prefixes says that a child's code has been seen to start with this one's.
	prefixes bool
	// repeated says that its last child's heading named it again, so that one that names only a higher unit is not its child.
	repeated bool
	// by is the latest heading that named it.
	by mention
	// uncoded says that its heading has no code, so that its name stands for one.
	uncoded bool
	// summary says that its table was headed as a total, so that the same code may head a part of it.
	summary bool
	// printed lists the statements that the unit has a table of.
	printed []budget.Statement
}

func (u *unit) within(ancestor *unit) bool {
	for ; u != nil; u = u.parent {
		if u == ancestor {
			return true
		}
	}
	return false
}

// path gives the headings of the unit and those above it, from the top down.
func (u *unit) path() []heading.Entry {
	depth := 0
	for above := u; above != nil; above = above.parent {
		depth++
	}
	path := make([]heading.Entry, depth)
	for ; u != nil; u = u.parent {
		depth--
		path[depth] = heading.Entry{Field: u.by.field, Level: u.level, Code: u.code}
	}
	return path
}

// tree follows the headings through the document.
type tree struct {
	byKey map[string][]*unit
	// current is the unit in force. Named is the deepest that the latest headings name: a running head
	// may repeat only the upper levels.
	current, named *unit
	// page is where a unit was last named.
	page int
	// prominent lists the levels whose headings have been set off from the text.
	prominent map[string]bool
}

func newTree() tree { return tree{byKey: map[string][]*unit{}, prominent: map[string]bool{}} }

// rankOf places a code with no level among the products by its length.
func rankOf(level lexicon.Level, key string) int {
	if level.Name != "" {
		return level.Rank
	}
	return lexicon.ProductRank + min(len(key), 16)
}

// above reports whether a unit of this level and key can lie below u.
func (u *unit) above(level lexicon.Level, key string) bool {
	extends := len(key) > len(u.key) && strings.HasPrefix(key, u.key) && !isRoman(key)
	if extends && (level.Name == "" || u.level.Name == "" || level == u.level || len(u.key) > 1) {
		return true
	}
	if level.Name == "" && u.level.Rank >= lexicon.ProductRank && len(key) <= len(u.key) {
		return false
	}
	return rankOf(u.level, u.key) < rankOf(level, key)
}

func isRoman(key string) bool { return strings.Trim(key, "ivx") == "" }

func (u *unit) is(h *mention, key string) bool {
	if u.key != key {
		return false
	}
	if u.level.Name == "" || h.level.Name == "" {
		return len(key) > 2 || u.name == "" || h.name == "" || strings.HasPrefix(u.name, h.name) || strings.HasPrefix(h.name, u.name)
	}
	return u.level == h.level
}

// enter follows a block of headings, from the top of the tree down.
func (t *tree) enter(block []mention, p *part) {
	var stated *unit // the parent that the block itself names
	for i := range block {
		stated = t.enterOne(&block[i], stated, p)
	}
	t.named, t.page = stated, block[0].page
}

func (t *tree) namedOn(page int) bool { return t.page == page }

func (t *tree) enterOne(h *mention, stated *unit, p *part) *unit {
	key := lexicon.Fold(h.code)
	for u := t.current; u != nil; u = u.parent {
		if u.is(h, key) && u.part == p && u != stated && (stated == nil || u.within(stated)) {
			u.complete(h)
			return u
		}
	}
	parent := t.parentFor(h.level, key, stated, p)
	found := t.known(h, key, parent, stated, p)
	if found == nil {
		found = &unit{level: h.level, code: h.code, key: key, part: p, page: h.page, parent: parent}
		t.byKey[key] = append(t.byKey[key], found)
		if parent != nil {
			parent.repeated = parent == stated && len(parent.printed) > 0
		}
	}
	found.complete(h)
	if found.parent != nil && strings.HasPrefix(key, found.parent.key) {
		found.parent.prefixes = true
	}
	t.current = found
	return found
}

func (u *unit) complete(h *mention) {
	u.by = *h
	if u.name == "" || (len(h.name) > len(u.name) && strings.HasPrefix(h.name, u.name) && !strings.Contains(h.name[len(u.name):], "ortsetzung")) {
		u.name = h.name
	}
	if u.level.Name == "" {
		u.level = h.level
	}
}

// parentFor climbs from the unit in force to the first that can be the parent. Where codes give the parent,
// they outrank the order of the pages: groups with one product are left out, and some plans print all groups first.
func (t *tree) parentFor(level lexicon.Level, key string, stated *unit, p *part) *unit {
	parent := t.current
	for parent != nil && parent != stated {
		byCode := parent.prefixes || parent.level.Rank >= lexicon.KameralRank || parent.repeated && stated != nil
		if parent.part == p && parent.above(level, key) && (!byCode || strings.HasPrefix(key, parent.key)) {
			break
		}
		parent = parent.parent
	}
	if parent != nil && (parent == stated || strings.HasPrefix(key, parent.key)) && len(key)-len(parent.key) <= 2 {
		return parent
	}
	for n := len(key) - 1; n > 0 && !isRoman(key); n-- {
		for _, u := range slices.Backward(t.byKey[key[:n]]) {
			coded := u.level.Rank >= lexicon.ProductRank || u.level.Name == ""
			if u.part == p && coded && (len(u.printed) > 0 || u.prefixes) && (stated == nil || u.within(stated)) &&
				(parent == nil || u.within(parent) || rankOf(parent.level, parent.key) >= rankOf(u.level, u.key) && !strings.HasPrefix(key, parent.key)) {
				return u
			}
		}
	}
	return parent
}

// known finds a unit that an earlier heading made. One Produktbereich under two Teilhaushalte is two units.
func (t *tree) known(h *mention, key string, parent, stated *unit, p *part) *unit {
	var elsewhere *unit
	for _, u := range t.byKey[key] {
		switch {
		case !u.is(h, key) || u.part != p || parent.within(u):
		case u.parent == parent || (stated != nil && u.within(stated)):
			return u
		case stated != nil && (u.parent == nil || stated.within(u.parent)):
			u.parent = parent
			return u
		case stated == nil && len(u.printed) == 0 && !u.prefixes:
			u.parent = parent
			return u
		case stated == nil && (parent == nil || parent.level.Rank >= lexicon.ProductRank || len(key) > 3 || len(parent.printed) == 0):
			elsewhere = u
		}
	}
	return elsewhere
}

// has reports whether a unit with this code has a table.
func (t *tree) has(code string) bool {
	return slices.ContainsFunc(t.byKey[lexicon.Fold(code)], func(u *unit) bool { return len(u.printed) > 0 })
}

// inForce reports whether a heading only repeats the current unit or one above it.
func (t *tree) inForce(h *mention) bool {
	for u := t.current; u != nil; u = u.parent {
		if u.is(h, h.key()) {
			return true
		}
	}
	return false
}

// repeats counts the headings that only repeat units in force.
func (t *tree) repeats(headings []mention) int {
	n := 0
	for i := range headings {
		if t.inForce(&headings[i]) {
			n++
		}
	}
	return n
}

func (t *tree) leave() { t.current, t.named = nil, nil }
