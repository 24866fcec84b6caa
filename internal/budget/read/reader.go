// Package read infers what the tables of a municipal budget mean: whose they are, which unit, year and
// phase each amount belongs to, and which rows add up to which. It alters no number and judges none.
package read

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
	"beleg/internal/page"
	"beleg/internal/table"
)

// Version changes whenever the same pages may give another Reading.
const Version = 9

// Options are what a person says of a document. The zero value infers everything.
type Options struct {
	// Profile overrides the inference wherever it has an entry.
	Profile profile.Profile
	// Edition overrides the kind or state that was read, in the form of budget.Edition.Override.
	Edition string
	// AllRivals tries every proposal on every form, also where the first left nothing to gain. It changes no value.
	AllRivals bool
}

// Validate reports the first name in the options that is unknown.
func (o Options) Validate() error {
	if o.Edition != "" {
		if _, err := (budget.Edition{}).Override(o.Edition); err != nil {
			return err
		}
	}
	for _, c := range o.Profile.Columns {
		if c.Phase != profile.Ignore && c.Phase != "" && !slices.Contains(budget.Phases(), budget.Phase(c.Phase)) {
			return fmt.Errorf("column %q has the unknown phase %q: give %s or one of %v", c.Title, c.Phase, profile.Ignore, budget.Phases())
		}
	}
	for _, label := range slices.Sorted(maps.Keys(o.Profile.Labels)) {
		if _, ok := lexicon.Define(budget.Concept(o.Profile.Labels[label])); !ok && o.Profile.Labels[label] != "" {
			return fmt.Errorf("label %q has the unknown concept %q", label, o.Profile.Labels[label])
		}
	}
	for _, statement := range slices.Sorted(maps.Keys(o.Profile.Signs)) {
		if !slices.Contains(planStatements, budget.Statement(statement)) {
			return fmt.Errorf("signs has the unknown statement %q: give one of %v", statement, planStatements)
		}
	}
	for _, p := range o.Profile.Parts {
		if !slices.Contains(budget.Scopes(), budget.Scope(p.Scope)) {
			return fmt.Errorf("the part from page %d has the unknown scope %q: give one of %v", p.FirstPage, p.Scope, budget.Scopes())
		}
	}
	return nil
}

var planStatements = []budget.Statement{budget.Ergebnis, budget.Finanz, budget.Investition, budget.Verwaltung, budget.Vermoegen}

var vocabulary = table.Vocabulary{
	ColumnWord: lexicon.IsColumnWord, KeyWord: lexicon.IsKeyWord, Heading: lexicon.IsHeading, Opener: lexicon.IsOpener, Caption: lexicon.IsCaption,
	Level: lexicon.IsLevel, Side: lexicon.IsSide,
}

// Reader takes a document's pages in order and keeps only their tables.
type Reader struct {
	options Options
	scanner table.Scanner
	page    pageState
	pages   int
	unread  []budget.Unread
	scans   []budget.Scan

	labels   labels
	layouts  layouts
	units    tree
	parts    parts
	identity witnesses
	satzung  satzung

	title   title
	pending []heading // since the last row of a plan
	flow    flow
	drafts  []*draft
}

// pageState is what is known of the page being read.
type pageState struct {
	number int
	sheet  *table.Sheet
	// line counts the lines passed, so that headings know their neighbours.
	line   int
	source *page.Page
	// layered is set where the words are the hidden text that came with a scan.
	layered bool
	// sparse pages have as little on them as a cover. Wordy ones have prose.
	sparse, wordy bool
}

// topLines is how many lines at the top of a page may be running heads and headings.
const topLines = 6

func (p *pageState) atTop() bool { return p.line <= topLines }

// prominent reports whether a line is set off from the page's text.
func (p *pageState) prominent(line table.Line) bool {
	return line.Size*100 > p.sheet.BodySize*108 || line.Tokens[0].Bold || line.Bold()
}

// New starts a reading.
func New(options Options) (*Reader, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	r := &Reader{options: options}
	r.scanner.Vocabulary = r.layouts.learn(options.Profile.Columns, vocabulary)
	r.labels = newLabels(options.Profile.Labels)
	r.units = newTree(options.Profile.Levels)
	r.parts = newParts(options.Profile.Parts)
	return r, nil
}

// Add reads the next page.
func (r *Reader) Add(p *page.Page) { r.take(p, r.scanner.Scan(p)) }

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
			r.take(s.page, s.sheet)
		}
	})
	func() {
		defer close(queue)
		for p := range pages {
			queue <- scanned{p, r.scanner.Scan(p)}
		}
	}()
	if taker.Wait(); fault != nil {
		panic(fault)
	}
}

func (r *Reader) take(p *page.Page, sheet *table.Sheet) {
	defer sheet.Release()
	r.pages++
	r.page = pageState{number: p.Number, sheet: sheet, source: p, layered: hasOCRLayer(p)}
	if p.Kind != "" {
		r.scans = append(r.scans, budget.Scan{Page: p.Number, Kind: p.Kind})
	}
	r.page.sparse, r.page.wordy = density(sheet)
	r.identity.seePage(p)
	r.parts.turnPage(p.Number)
	for _, block := range sheet.Blocks {
		if block.Table != nil {
			r.readTable(block.Table)
		} else if !r.closesLabel(block.Line) {
			r.readText(block.Line, freeText)
		}
	}
	hasTable := slices.ContainsFunc(sheet.Blocks, func(b table.Block) bool { return b.Table != nil })
	if unread, ok := unreadOf(p, sheet.Loose-r.satzung.takeUsed(), hasTable); ok {
		r.unread = append(r.unread, unread)
	}
}

const (
	// coverLines is the most lines that a cover or a divider has.
	coverLines = 14
	// proseWords separates a line of prose from a heading.
	proseWords = 12
)

func density(sheet *table.Sheet) (sparse, wordy bool) {
	prose, tables := 0, 0
	for _, block := range sheet.Blocks {
		if block.Table != nil {
			tables++
		} else if len(block.Line.Tokens) >= proseWords && len(block.Line.Text()) > 3*len(block.Line.Tokens) {
			prose++
		}
	}
	return tables == 0 && len(sheet.Blocks) <= coverLines && prose <= 2, prose >= 2
}

// Finish settles what only the whole document can tell, and returns the reading.
func (r *Reader) Finish() *budget.Reading {
	drafts := slices.DeleteFunc(r.drafts, func(d *draft) bool { return !d.hasCells() })
	classify(drafts)
	identity := r.identity.identify(drafts, r.options)
	if identity.Edition.Kind == budget.Aenderungsliste {
		for _, d := range drafts {
			d.statement = budget.Other
		}
	}
	r.layouts.resolve(identity, r.options.Profile.Columns)
	drafts = append(drafts, r.satzung.drafts(identity)...)
	slices.SortStableFunc(drafts, func(a, b *draft) int { return a.rows[0].page - b.rows[0].page })
	parenthesesAreMinus := usesOnlyParentheses(drafts)
	for _, d := range drafts {
		d.fill(parenthesesAreMinus)
	}
	drafts = slices.DeleteFunc(drafts, func(d *draft) bool { return !d.hasCells() })
	doubtOddColumns(drafts)
	doubtOddPhases(drafts)
	doubtScales(drafts)
	signs := structure(drafts, r.options.Profile.Signs)
	mendParents(drafts)
	disinherit(drafts)

	reading := &budget.Reading{Pages: r.pages, Identity: identity, Parts: r.parts.finish(identity, r.pages), Unread: r.unread, Scans: r.scans}
	assemble(reading, drafts)
	reading.Profile = r.describe(reading, drafts, signs)
	return reading
}
