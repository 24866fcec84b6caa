package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
)

// neighbourLines is the farthest that two headings of one block, or two entries of one list, stand apart.
const neighbourLines = 2

func (h *mention) adjoins(earlier *mention) bool {
	return h.page == earlier.page && h.line-earlier.line <= neighbourLines
}

func (h *mention) key() string { return lexicon.Fold(h.code) }

// sibling reports whether two headings name different units of one level.
func (h *mention) sibling(o *mention) bool {
	return h.level == o.level && h.code != o.code && (h.level.Name != "" && !h.above(o) && !o.above(h) || len(h.code) == len(o.code))
}

func (h *mention) above(o *mention) bool {
	return (&unit{level: h.level, key: h.key()}).above(o.level, o.key())
}

// followHeadings moves through the tree by the headings passed since the last row of a plan.
// Codes that stand alone count only where allowBare says that a unit's table may start here.
// It reports whether a heading on the current page was among them.
func (r *Reader) followHeadings(allowBare bool) (onThisPage bool) {
	for rest := r.pending; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].page == rest[0].page {
			n++
		}
		r.mentions = r.mentions[:0]
		for _, block := range r.blocks(r.withoutOwners(r.withoutLists(rest[:n])), allowBare) {
			r.units.enter(block, r.parts.current)
			onThisPage = block[0].page == r.page.number
			if last := block[len(block)-1]; onThisPage && last.prominent {
				r.units.prominent[last.level.Name] = true
			}
		}
		rest = rest[n:]
	}
	return onThisPage
}

// withoutLists drops measures, and runs of siblings: a Produktbereich lists its products before its own table.
func (r *Reader) withoutLists(page []mention) []mention {
	listed := make([]bool, len(page))
	for i := range page {
		for j := i - 1; j >= 0 && page[j+1].adjoins(&page[j]); j-- {
			if page[i].sibling(&page[j]) && page[i].field.Place == page[j].field.Place && page[i].place != amongRows && (!page[j].top && page[j].name != "" || !r.units.inForce(&page[j])) {
				for k := j; k <= i; k++ {
					listed[k] = true
				}
				break
			}
		}
	}
	kept := ledger.Take(&r.mentions, len(page))
	for i := range page {
		if !listed[i] && page[i].level.Rank != lexicon.MeasureRank {
			kept = append(kept, page[i])
		}
	}
	return kept
}

// withoutOwners drops the office, budget or cost centre that stands with a unit's heading as its owner.
// Where one of them is the unit after all, tables clash, and its field is given that role.
func (r *Reader) withoutOwners(page []mention) []mention {
	kept := ledger.Take(&r.mentions, len(page))
	for i := range page {
		h := &page[i]
		owns := h.level.MayOwn() && !r.options.Roles[h.field] && h.place != amongRows && slices.ContainsFunc(page, func(o mention) bool {
			if o.level == lexicon.Unterabschnitt {
				return true
			}
			isProduct := o.level.Rank >= lexicon.ProductRank+8 && !o.level.IsCostObject()
			return o.field != h.field && (h.level.IsCostObject() && isProduct || h.field.Place == heading.Beside && o.field.Place == heading.Opening && o.level.Rank <= h.level.Rank && !o.bare() ||
				h.field.Place == heading.Beside && o.line == h.line && o.bare() || h.field.Place == heading.Beside && o.level.Name == "teilhaushalt" && o.field.Place == heading.Opening)
		})
		if !owns {
			kept = append(kept, *h)
		}
	}
	return kept
}

// blocks groups a page's headings into runs of neighbours, each ordered from the top of the tree down.
func (r *Reader) blocks(page []mention, allowBare bool) [][]mention {
	var blocks [][]mention
	accepted := ledger.Take(&r.mentions, len(page))
	for i := range page {
		h := &page[i]
		joins := len(accepted) > 0 && h.adjoins(&accepted[len(accepted)-1]) && (h.place == amongRows) == (accepted[len(accepted)-1].place == amongRows)
		if h.bare() && (!allowBare || !r.isBareUnit(h, page, joins)) || !h.bare() && !r.isNamedUnit(h, accepted, joins) {
			continue
		}
		if h.level.Name == "" && r.isKameral() {
			h.level = kameralLevel(h.code)
		}
		accepted = append(accepted, *h)
		if !joins || slices.ContainsFunc(blocks[len(blocks)-1], func(o mention) bool {
			return h.sibling(&o) || o.top && h.above(&o) && !o.above(h) && !strings.HasPrefix(o.key(), h.key()) && r.units.inForce(&o) && !r.units.inForce(h)
		}) {
			blocks = append(blocks, ledger.Take(&r.mentions, min(len(page)-i, usualBlock)))
		}
		block := &blocks[len(blocks)-1]
		if slices.ContainsFunc(*block, func(o mention) bool {
			return o.code == h.code && (o.level == h.level || o.level.Name == "" || h.level.Name == "") && (o.name == h.name || len(h.code) > 2 || o.name == "" || h.name == "")
		}) {
			continue
		}
		at := slices.IndexFunc(*block, func(o mention) bool {
			return h.above(&o) && !o.above(h)
		})
		if at < 0 {
			at = len(*block)
		}
		*block = slices.Insert(*block, at, *h)
	}
	return blocks
}

// isNamedUnit tells a unit's heading from a mention of a unit in the description of another.
func (r *Reader) isNamedUnit(h *mention, accepted []mention, joins bool) bool {
	if h.place == amongRows || h.titled {
		return true
	}
	aboveTitle := r.title.fresh && r.title.page == h.page && r.title.line > h.line && r.title.line-h.line <= 2*neighbourLines && h.field.Place == heading.Opening
	if len(accepted) == 0 {
		return h.prominent || h.top || aboveTitle || !r.units.prominent[h.level.Name]
	}
	last := &accepted[len(accepted)-1]
	if u := r.units.current; !joins && aboveTitle && last.top && r.units.inForce(last) && slices.Contains(u.printed, r.title.Statement) && !r.title.continued {
		return true // the running head still names the unit before
	}
	if h.level.Rank < lexicon.ProductRank && rankOf(last.level, last.key()) >= lexicon.ProductRank && !last.above(h) &&
		!slices.ContainsFunc(accepted, func(o mention) bool { return o.level == h.level }) {
		return joins && slices.ContainsFunc(r.units.byKey[h.key()], func(u *unit) bool { return len(u.printed) > 0 && u.is(h, u.key) }) // else it is the office in charge
	}
	if joins {
		return true
	}
	if last.above(h) {
		return h.prominent || !last.prominent || h.level.Rank >= lexicon.KameralRank
	}
	return slices.ContainsFunc(accepted, func(o mention) bool { return o.level == h.level && (h.prominent || !o.prominent) })
}

// isBareUnit decides whether a line that starts with a code names a unit, or numbers a paragraph.
func (r *Reader) isBareUnit(h *mention, page []mention, joins bool) bool {
	here := h.page == r.page.number
	if joins && (h.prominent || h.top) || h.place == amongRows && r.isKameral() {
		return true
	}
	if !h.prominent && (!here || h.place == amongRows || (!h.top && r.page.line-h.line > topLines)) {
		return false
	}
	for i := range page {
		if o := &page[i]; !o.bare() && !o.adjoins(h) && o.line > h.line {
			return false
		} else if !o.bare() && o.line < h.line && rankOf(o.level, o.key()) >= lexicon.ProductRank {
			return h.prominent && (strings.HasPrefix(h.key(), o.key()) || r.units.has(o.code))
		}
	}
	current := r.units.current
	if current == nil || current.level.Name == "" || current.level.Rank < lexicon.ProductRank || r.isKameral() || r.units.has(h.code) {
		return true
	}
	return h.prominent && (here || len(current.printed) > 0 || strings.HasPrefix(h.key(), current.key))
}

// usualBlock is room for the levels of most headings.
const usualBlock = 4
