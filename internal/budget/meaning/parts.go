package meaning

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
)

// part is a range of pages with one owner.
type part struct {
	budget.Part
	index int
	// whole lists the statements whose Gesamtplan has been passed.
	whole []budget.Statement
	// hasUnits and hasPartial say that a unit's table has been passed, and one titled as a Teilplan.
	hasUnits, hasPartial bool
	// head is the running head of the part's last page with a plan.
	head string
}

func (p *part) hasPlans() bool { return p.hasUnits || len(p.whole) > 0 }

// claim is a heading that may start another owner's pages. The next table confirms or refutes it.
type claim struct {
	budget.Part
	// announced says that it stood on a cover, or named a Wirtschaftsplan.
	announced, cover bool
	lastPage         int
}

// parts follows whose pages are being read.
type parts struct {
	all     []*part
	current *part
	given   []profile.Part
	claim   *claim
	// lastPage is the page of the PDF that was turned to last.
	lastPage int
	// body is the municipality that this page names, and head its first line.
	body, head string
	ownerIn    memo[ownership]
}

func newParts(given []profile.Part, ownerIn memo[ownership]) parts {
	first := &part{Part: budget.Part{FirstPage: 1}}
	return parts{all: []*part{first}, current: first, given: given, ownerIn: ownerIn}
}

func (p *parts) start(owner budget.Part) {
	if p.current.FirstPage == owner.FirstPage && !p.current.hasPlans() {
		p.current.Part = owner
		return
	}
	p.current = &part{Part: owner, index: len(p.all)}
	p.all = append(p.all, p.current)
}

func (p *parts) nextPage(logical *ledger.LogicalPage) {
	// A profile counts the pages of the PDF.
	number, before := logical.Number, p.lastPage
	p.lastPage = logical.Origins[len(logical.Origins)-1].Page.Number
	turnsTo := func(page int) bool {
		return page == p.lastPage && page != before || page == logical.Origins[0].Page.Number && page > before
	}
	p.body, p.head = "", ""
	for _, given := range p.given {
		if turnsTo(given.LastPage + 1) {
			p.start(budget.Part{FirstPage: number})
		}
	}
	for _, given := range p.given {
		if turnsTo(given.FirstPage) {
			p.start(budget.Part{FirstPage: number, Scope: budget.Scope(given.Scope), Body: given.Body, Name: given.Name})
		}
	}
}

// seeLine looks in a heading or running head for another owner.
func (p *parts) seeLine(line ledger.Line, at *pageState, mayBeUnit bool) {
	if len(p.given) > 0 {
		return
	}
	if at.line == 1 {
		p.head = strings.TrimFunc(lexicon.Fold(line.Text()), unicode.IsDigit)
	}
	for _, phrase := range line.Phrases() {
		if heading.IsSentence(phrase) {
			continue
		}
		text := ledger.Join(phrase)
		owner := p.ownerIn(text)
		if owner.scope != "" && (owner.announced || !mayBeUnit) {
			p.claimFor(budget.Part{Scope: owner.scope, Name: text}, owner.announced, at)
		}
		if body := owner.body; body != "" && p.body == "" && !mayBeUnit && (at.sparse || at.line <= 3) {
			p.body = body
			if p.current.Body == "" || !p.current.hasPlans() && at.sparse {
				p.current.Body = body
			} else if !sameBody(body, p.current.Body) && (p.claim == nil || p.claim.Scope == "") {
				p.claimFor(budget.Part{Body: body}, false, at)
			}
		}
	}
}

// ownership is what a phrase says of an owner.
type ownership struct {
	body      string
	scope     budget.Scope
	announced bool
}

func readOwnership(text string) (m ownership) {
	m.scope, m.announced = lexicon.ReadEnterprise(text)
	m.body, _ = lexicon.ReadBody(strings.Fields(text))
	return m
}

func (p *parts) claimFor(owner budget.Part, announced bool, at *pageState) {
	c := p.claim
	if c == nil || c.lastPage < at.number-1 && (announced || !c.announced) || (c.Scope == "") != (owner.Scope == "") {
		owner.FirstPage = at.number
		c = &claim{Part: owner}
		p.claim = c
	}
	if owner.Scope == budget.Beteiligung || !announced && c.lastPage == at.number && len(owner.Name) > 0 && !c.namesEnterprise() {
		c.Scope, c.Name = owner.Scope, owner.Name
	}
	c.Body = cmp.Or(owner.Body, c.Body)
	c.announced, c.cover, c.lastPage = c.announced || announced, c.cover || at.sparse, at.number
}

func (c *claim) namesEnterprise() bool {
	return strings.Contains(c.Name, "betrieb") || c.Scope == budget.Beteiligung
}

// sameBody compares names up to what one of them abbreviates or leaves out.
func sameBody(a, b string) bool {
	x, y := strings.Fields(a), strings.Fields(b)
	if len(x) < 2 || len(y) < 2 {
		return a == b
	}
	kindA, kindB := lexicon.Fold(x[0]), lexicon.Fold(y[0])
	if kindA != kindB && (!strings.HasSuffix(kindA, "stadt") || !strings.HasSuffix(kindB, "stadt")) {
		return false
	}
	for i := 1; i < min(len(x), len(y)) && !heading.StartsLower(x[i]) && !heading.StartsLower(y[i]); i++ {
		if lexicon.Fold(x[i]) != lexicon.Fold(y[i]) && !strings.HasSuffix(x[i], ".") && !strings.HasSuffix(y[i], ".") {
			return false
		}
	}
	return true
}

// settle decides, as a table starts, whether the owner has changed. It reports whether it has.
// A claim holds if a Gesamtplan follows it, since a product may be named after an Eigenbetrieb too.
func (p *parts) settle(at *pageState, isPlan, hasUnit bool) bool {
	c, was := p.claim, p.current
	switch {
	case c == nil:
		return isPlan && hasUnit && p.resume(at)
	case !isPlan && (!c.announced || c.lastPage != at.number):
		return false
	}
	p.claim = nil
	here := c.lastPage == at.number
	switch {
	case c.Scope != "" && was.Scope != "" && was.Scope != budget.Core && (c.Name == was.Name || !c.cover && (hasUnit || !isPlan || len(was.whole) < 2)):
		return false // the same enterprise's running head
	case !was.hasPlans():
		return false
	case hasUnit && (!c.announced || !was.hasUnits || !c.cover && !here):
		return false
	case !was.hasUnits && !c.announced && !c.cover && len(was.whole) < 2:
		return false
	}
	c.Body = cmp.Or(c.Body, was.Body)
	p.start(c.Part)
	return true
}

// onCover reports whether another owner has been announced on a page of its own.
func (p *parts) onCover() bool { return p.claim != nil && p.claim.cover }

// resume returns to the municipality's own plan where its running head comes back after an enterprise's pages.
func (p *parts) resume(at *pageState) bool {
	was := p.current
	if was.Scope == "" || len(p.given) > 0 || was.hasUnits || p.head == "" || p.head == was.head {
		return false
	}
	for _, own := range slices.Backward(p.all) {
		if own.Scope == "" && own.head == p.head {
			p.all = append(p.all, &part{Part: budget.Part{FirstPage: at.number, Body: own.Body}, index: own.index})
			p.current = own
			return true
		}
	}
	return false
}

// finish closes the ranges. A part that names no scope has the document's.
func (p *parts) finish(identity budget.Identity, pages int) []budget.Part {
	list := make([]budget.Part, len(p.all))
	for i, own := range p.all {
		list[i] = own.Part
		list[i].LastPage = pages
		if i+1 < len(p.all) {
			list[i].LastPage = max(own.FirstPage, p.all[i+1].FirstPage-1)
		}
		list[i].Scope = cmp.Or(own.Scope, identity.Scope)
		if own.Body == "" || sameBody(own.Body, identity.Body) || (len(p.all) == 1 && len(p.given) == 0) {
			list[i].Body = identity.Body
		}
	}
	return list
}
