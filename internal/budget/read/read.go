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
	"beleg/internal/budget/meaning"
	"beleg/internal/budget/table"
	"beleg/internal/page"
)

// Reader takes a document's pages in order. It reads them at once with the usual proposals, and keeps them for the rivals.
type Reader struct {
	options Options
	pages   []*page.Page
	first   *pass
}

// New starts a reading.
func New(options Options) (*Reader, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	return &Reader{options: options, first: newPass(options, answers{})}, nil
}

// Add reads the next page, and keeps a copy of it.
func (r *Reader) Add(p *page.Page) {
	p = r.keep(p)
	r.first.meaning.Add(p, r.first.scanner.Scan(p))
}

func (r *Reader) keep(p *page.Page) *page.Page {
	own := *p
	r.pages = append(r.pages, &own)
	return &own
}

// lookAhead is how many pages' geometry may wait for their meaning.
const lookAhead = 16

// AddAll reads pages as Add does, finding the geometry of some while it gives meaning to those before.
func (r *Reader) AddAll(pages iter.Seq[*page.Page]) {
	type scanned struct {
		page  *page.Page
		sheet *table.Sheet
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
			r.first.meaning.Add(s.page, s.sheet)
		}
	})
	func() {
		defer close(queue)
		for p := range pages {
			p = r.keep(p)
			queue <- scanned{p, r.first.scanner.Scan(p)}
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
	c := chooser{options: r.options, pages: r.pages, best: r.first.finish()}
	r.first, r.pages = nil, nil
	return c.choose()
}

// answers are the proposals that a pass takes in place of the usual ones.
type answers struct {
	rules map[string]table.Rule
	roles heading.Roles
}

// pass is one way through some pages.
type pass struct {
	answers
	scanner table.Scanner
	meaning *meaning.Reader
}

func newPass(options Options, a answers) *pass {
	p := &pass{answers: a, meaning: meaning.New(meaning.Options{Profile: options.Profile, Edition: options.Edition, Roles: a.roles})}
	p.scanner = table.Scanner{Vocabulary: p.meaning.Vocabulary(), Forms: a.rules}
	return p
}

// outcome is what a pass made of its pages, and how well that adds up.
type outcome struct {
	answers
	budget.Checked
	headed []heading.Table
	account.Balance
}

func (p *pass) finish() outcome {
	result := p.meaning.Finish()
	checked := budget.Checked{Reading: result.Reading, Proof: check.Check(result.Reading)}
	return outcome{p.answers, checked, result.Headed, account.Settle(checked)}
}

func readWith(options Options, a answers, pages []*page.Page) outcome {
	p := newPass(options, a)
	for _, source := range pages {
		p.meaning.Add(source, p.scanner.Scan(source))
	}
	return p.finish()
}
