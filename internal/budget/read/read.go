// Package read turns a document's pages into a reading. It puts the reader's steps in order, and lets the
// document's own sums choose between their proposals.
package read

import (
	"iter"
	"sync"

	"beleg/internal/budget"
	"beleg/internal/budget/account"
	"beleg/internal/budget/check"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/meaning"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// Reader takes a document's pages in order. It reads them at once with the usual proposals, and keeps them for the rivals.
type Reader struct {
	options      Options
	paginator    ledger.Paginator
	logicalPages logicalPages
	first        *pass
}

// New starts a reading.
func New(options Options) (*Reader, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	options.cache = meaning.NewCache(options.Profile)
	return &Reader{options: options, first: newPass(options, answers{})}, nil
}

// Add reads the next page, and keeps a copy of it.
func (r *Reader) Add(p *page.Page) { r.read(r.paginator.Add(p)) }

func (r *Reader) read(complete logicalPages) {
	for _, l := range complete {
		r.logicalPages = append(r.logicalPages, l)
		r.first.meaning.Add(l, r.first.scanner.Scan(&l.Page))
	}
}

// lookAhead is how many pages' geometry may wait for their meaning.
const lookAhead = 4

// AddAll reads pages as Add does, finding the geometry of some while it gives meaning to those before.
func (r *Reader) AddAll(pages iter.Seq[*page.Page]) {
	type scanned struct {
		byNumber *ledger.LogicalPage
		sheet    *table.Sheet
	}
	queue := make(chan scanned, lookAhead)
	var fault any
	var taker sync.WaitGroup
	taker.Go(func() {
		// A panic belongs to the caller, who may turn it into an error.
		defer func() {
			fault = recover()
			for range queue { // so that the sender ends
			}
		}()
		for s := range queue {
			r.first.meaning.Add(s.byNumber, s.sheet)
		}
	})
	func() {
		defer close(queue)
		for p := range pages {
			for _, l := range r.paginator.Add(p) {
				r.logicalPages = append(r.logicalPages, l)
				queue <- scanned{l, r.first.scanner.Scan(&l.Page)}
			}
		}
	}()
	if taker.Wait(); fault != nil {
		panic(fault)
	}
}

// Finish tries the rival proposals where the first reading leaves something to gain, and returns the best reading.
func (r *Reader) Finish() *budget.Reading { return r.Checked().Reading }

// Checked is Finish with the proof that the reading was chosen by.
func (r *Reader) Checked() budget.Checked {
	r.read(r.paginator.Finish())
	c := chooser{options: r.options, pages: r.logicalPages, best: r.first.finish(r.logicalPages), hinted: r.first.scanner.Conventions.SawHints}
	r.first, r.logicalPages = nil, nil
	return c.choose()
}

// answers are the proposals that a pass takes in place of the usual ones.
type answers struct {
	rules map[string]table.Rule
	roles heading.Roles
	// hints takes red ink and marks for a minus.
	hints bool
}

// pass is one way through some pages.
type pass struct {
	answers
	scanner table.Scanner
	meaning *meaning.Reader
}

func newPass(options Options, a answers) *pass {
	p := &pass{answers: a, meaning: meaning.New(meaning.Options{Profile: options.Profile, Edition: options.Edition, Roles: a.roles, Cache: options.cache})}
	p.scanner = table.Scanner{Vocabulary: p.meaning.Vocabulary(), Forms: a.rules, Conventions: ledger.Conventions{TakeHints: a.hints}}
	return p
}

// outcome is what a pass made of its pages, and how well that adds up.
type outcome struct {
	answers
	budget.Checked
	headed []heading.Table
	account.Balance
}

func (p *pass) finish(read logicalPages) outcome {
	result := p.meaning.Finish()
	read.locate(result.Reading)
	checked := budget.Checked{Reading: result.Reading, Proof: check.Check(result.Reading)}
	return outcome{p.answers, checked, result.Headed, account.Settle(checked)}
}

func readWith(options Options, a answers, pages logicalPages) outcome {
	p := newPass(options, a)
	for _, source := range pages {
		p.meaning.Add(source, p.scanner.Scan(&source.Page))
	}
	return p.finish(pages)
}
