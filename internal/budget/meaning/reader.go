// Package meaning infers what the tables of a municipal budget mean: whose they are, which unit, year and
// phase each amount belongs to, and which rows add up to which. It alters no number and judges none.
package meaning

import (
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/heading"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/table"
	"beleg/internal/paper/page"
)

// Options are the answers that the reader is given. The zero value infers everything.
type Options struct {
	// Profile overrides the inference wherever it has an entry.
	Profile profile.Profile
	// Edition overrides the kind or state that was read, in the form of budget.Edition.Override.
	Edition string
	// Roles says which fields of the headings name units.
	Roles heading.Roles
	// Cache may be that of an earlier reading of the same document.
	Cache *Cache
}

var vocabulary = table.Vocabulary{
	ColumnWord: lexicon.IsColumnWord, KeyWord: lexicon.IsKeyWord, AccountWord: lexicon.IsAccountWord, Heading: lexicon.IsHeading, Opener: lexicon.IsOpener, Caption: lexicon.IsCaption,
	Level: lexicon.IsLevel, RunningHead: lexicon.IsRunningHead, Side: lexicon.IsSide, Announces: announcesAnnex,
}

// Reader takes a document's pages in order and keeps only their tables.
type Reader struct {
	options    Options
	cache      *Cache
	vocabulary table.Vocabulary
	page       pageState
	pages      int
	unread     []budget.Unread
	scans      []budget.Scan

	labels        labels
	layouts       layouts
	levels        heading.Levels
	units         tree
	parts         parts
	identity      witnesses
	satzung       satzung
	satzungPrints []*satzungPrint
	annexes       annexes

	title title
	// passed are the headings since the last row of a plan, and pending those of them that may name its unit.
	passed, pending []mention
	// uncoded is the last heading that had a level and a name, but no code.
	uncoded mention
	// trailing is the last code that stood after a name with no level.
	trailing mention
	foot     foot
	// footHeading is where a foot last named a unit.
	footHeading page.Coord
	regions     []*region
	flow        flow
	drafts      []*draft
	// keys is room for those of one table's rows, and mentions for the headings of one page.
	keys     []keyed
	mentions []mention
}

// pageState is what is known of the page being read.
type pageState struct {
	number int
	sheet  *table.Sheet
	// line counts the lines passed, so that headings know their neighbours.
	line   int
	source *page.Page
	// captions are the levels without a code that stood in the line captionLine.
	captions    []heading.Heading
	captionLine int
	// region is that of the table being read.
	region *region
	// layered is set where the words are the hidden text that came with a scan.
	layered bool
	// sparse pages have as little on them as a cover. Wordy ones have prose.
	sparse, wordy bool
}

// topLines is how many lines at the top of a page may be running heads and headings.
const topLines = 6

func (p *pageState) atTop() bool { return p.line <= topLines }

// displayed finds a box of the sheet on its logical page.
func (p *pageState) displayed(b page.Box) page.Box { return p.sheet.Displayed(b) }

// prominent reports whether a line is set off from the page's text.
func (p *pageState) prominent(line ledger.Line) bool {
	return line.Size*100 > p.sheet.BodySize*108 || line.Tokens[0].Bold || line.Bold()
}

// New starts a reading. The options must be valid.
func New(options Options) *Reader {
	if options.Cache == nil {
		options.Cache = NewCache(options.Profile)
	}
	r := &Reader{options: options, cache: options.Cache, units: newTree(), labels: options.Cache.labels, layouts: layouts{cache: options.Cache}}
	r.vocabulary = r.layouts.learn(options.Profile.Columns, vocabulary)
	r.levels = heading.NewLevels(options.Profile.Levels)
	r.parts = newParts(options.Profile.Parts, options.Cache.ownerships)
	return r
}

// Vocabulary gives the words by which tables are found, the profile's among them.
func (r *Reader) Vocabulary() table.Vocabulary { return r.vocabulary }

// Add reads the next logical page, whose tables have been cut. It releases the sheet. The reading has the numbers and boxes of logical pages.
func (r *Reader) Add(logical *ledger.LogicalPage, sheet *table.Sheet) {
	p := &logical.Page
	defer sheet.Release()
	r.pages++
	r.page = pageState{number: p.Number, sheet: sheet, source: p, layered: hasOCRLayer(p), captions: r.page.captions[:0]}
	if p.Kind != "" {
		r.scans = append(r.scans, budget.Scan{Page: p.Number, Kind: p.Kind})
	}
	r.page.sparse, r.page.wordy = density(sheet)
	r.identity.seePage(p)
	r.parts.nextPage(logical)
	body := r.readFoot(sheet)
	for _, block := range sheet.Blocks[:body] {
		if block.Table != nil {
			r.readTable(block.Table)
		} else if !r.closesLabel(block.Line) {
			r.readText(block.Line, freeText)
			r.annexes.seeLine(block.Line, r, freeText)
			r.enterLoose(&block.Line)
		}
	}
	r.seeSatzungText(sheet)
	if unread, ok := unreadOf(p, sheet); ok {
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
		} else if len(block.Line.Tokens) >= proseWords && ledger.JoinedLength(block.Line.Tokens) > 3*len(block.Line.Tokens) {
			prose++
		}
	}
	return tables == 0 && len(sheet.Blocks) <= coverLines && prose <= 2, prose >= 2
}

// Result is a reading, and what its headings leave to be learned.
type Result struct {
	Reading *budget.Reading
	Headed  []heading.Table
}

// Finish settles what only the whole document can tell, and returns the reading.
func (r *Reader) Finish() Result {
	drafts := slices.DeleteFunc(r.drafts, func(d *draft) bool { return !d.hasCells() })
	for _, d := range drafts {
		r.joinSplitRows(d)
	}
	classify(drafts)
	identity := r.identity.identify(drafts, r.options)
	noteLostPlans(drafts, identity.Scope)
	if identity.Edition.Kind == budget.Aenderungsliste {
		for _, d := range drafts {
			d.statement, d.seems = budget.Other, ""
		}
	}
	r.layouts.resolve(identity, r.options.Profile.Columns)
	drafts, posts := r.annexes.adopt(drafts, identity)
	drafts = append(drafts, r.satzung.drafts(identity)...)
	slices.SortStableFunc(drafts, func(a, b *draft) int { return a.rows[0].page - b.rows[0].page })
	doubtSwappedColumns(drafts)
	witnessScales(drafts)
	parenthesesAreMinus := usesOnlyParentheses(drafts)
	for _, d := range drafts {
		d.fill(parenthesesAreMinus)
	}
	drafts = slices.DeleteFunc(drafts, func(d *draft) bool { return !d.hasCells() })
	doubtBorrowedHeaders(drafts)
	doubtOutlierColumns(drafts)
	doubtOutlierPhases(drafts)
	doubtScales(drafts)
	doubtOutlierScales(drafts)
	doubtOversizedStocks(drafts)
	signs := structure(drafts, r.options.Profile.Signs)
	correctParents(drafts)
	reassignMeasures(drafts)
	headed := witnessUnits(drafts)

	reading := &budget.Reading{Pages: r.pages, Identity: identity, Parts: r.parts.finish(identity, r.pages), Unread: r.unread, Scans: r.scans}
	reading.Forms = r.formsOf(drafts)
	assemble(reading, drafts)
	reading.Stated = r.statedInSatzung(reading)
	for _, d := range posts {
		reading.Stated = append(reading.Stated, d.statedPosts(identity)...)
	}
	reading.Profile = r.describe(reading, drafts, signs)
	return Result{reading, headed}
}
