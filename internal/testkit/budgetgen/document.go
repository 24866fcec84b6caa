package budgetgen

import (
	"fmt"
	"slices"
)

// document is a budget while it is being printed.
type document struct {
	Spec
	flow
	town *unit
	// gesamt and teil are the doppik schemes of the two books.
	gesamt, teil [2]scheme
	residents    int64
	// largest is an amount that no cell exceeds by much.
	largest int64
	// scope is whose tables are being printed.
	scope    string
	truth    []Row
	fault    misprint
	chapters []chapter
	// tables counts those printed so far.
	tables int
}

// chapter is an entry in the table of contents.
type chapter struct {
	title string
	page  int
}

func newDocument(s Spec, fault misprint) (*document, error) {
	d := &document{Spec: s, fault: fault, scope: "core"}
	d.owner = s.body()
	for _, b := range []book{operating, capital} {
		var err error
		if d.gesamt[b], err = loadScheme(s, b, false); err != nil {
			return nil, err
		}
		if d.teil[b], err = loadScheme(s, b, true); err != nil {
			return nil, err
		}
	}
	l := d.ledger(2)
	d.town = drawTree(l.dice, s)
	l.fill(d.town)
	d.largest = d.town.sum(operating, in, ordinaryIn...)[thisYear]
	d.residents = d.largest/(2600*euro) + 137
	return d, nil
}

func (d *document) ledger(stream uint64) *ledger {
	return &ledger{dice: newDice(d.Seed, stream), Spec: d.Spec, has: func(b book, k kind) bool {
		if d.Kameral {
			return chart[accountOf(k)].kameral != "" && slices.Contains(capitalKinds, k) == (b == capital)
		}
		return d.gesamt[b].gathers(k) || d.teil[b].gathers(k)
	}}
}

func (d *document) print() {
	d.printCover()
	var contents flow
	if d.Contents {
		d.startPage(Portrait)
		contents = d.flow
	}
	if d.Satzung && d.Edition != Abschluss {
		d.printSatzung()
	}
	if d.Vorbericht {
		d.printVorbericht()
	}
	parts := []func(){d.printGesamtplan, d.printUnits}
	if d.Kameral {
		parts = []func(){d.printKameralGesamtplan, d.printKameralBooks}
	}
	if d.OverviewsAtBack {
		slices.Reverse(parts)
	}
	for _, part := range parts {
		part()
	}
	if d.Stocks {
		d.printStocks()
	}
	if d.Annex != AnnexNone {
		d.printAnnex()
	}
	if d.Contents {
		contents.pages = d.pages
		d.flow = contents
		d.printContents()
	}
}

func (d *document) startChapter(title string, paper Paper) {
	d.startPage(paper)
	d.chapters = append(d.chapters, chapter{title, len(d.pages)})
}

// planPaper turns the page where upright paper would make the tables too small to read.
func (d *document) planPaper() Paper {
	most := 10
	if d.Font == FontMono || d.Suffix || d.Decimals == DecimalsAll {
		most = 7
	}
	if d.Paper == Portrait && len(d.columns(ofMeasures)) > most {
		return Landscape
	}
	return d.Paper
}

// truthOf returns the pattern for the rows of a unit's table.
func (d *document) truthOf(statement string, u *unit) Row {
	t := Row{Statement: statement, Scope: d.scope, Unit: u.code, UnitName: u.name, Covered: true}
	if u.parent != nil {
		t.Parent = u.parent.code
	}
	return t
}

// shows reports whether a row with these figures has anything to print in the columns.
func shows(columns []column, f *figures) bool {
	return f != nil && slices.ContainsFunc(columns, func(c column) bool { return c.text == nil && f[c.slot] != 0 })
}

func (s Spec) body() string { return s.Title + " " + s.Town }

// ofBody returns "der Stadt Musterhausen".
func (s Spec) ofBody() string {
	if s.Title == "Markt" {
		return "des Marktes " + s.Town
	}
	return "der " + s.body()
}

func (s Spec) years() string {
	if s.Edition == Doppelhaushalt {
		return fmt.Sprintf("%d/%d", s.Year, s.Year+1)
	}
	return fmt.Sprint(s.Year)
}

// date is the day of the council's decision, or of the draft.
func (s Spec) date() string {
	switch s.Edition {
	case Nachtrag:
		return fmt.Sprintf("24.06.%d", s.Year)
	case Abschluss:
		return fmt.Sprintf("30.09.%d", s.Year+1)
	}
	return fmt.Sprintf("11.12.%d", s.Year-1)
}

func (s Spec) documentName() string {
	switch {
	case s.Edition == Nachtrag:
		return "1. Nachtragshaushaltsplan"
	case s.Edition == Abschluss:
		return "Jahresabschluss"
	case s.Edition == Doppelhaushalt && s.Wording%2 == 0:
		return "Doppelhaushalt"
	}
	return "Haushaltsplan"
}

func (s Spec) documentTitle() string {
	if s.Draft {
		return s.documentName() + " " + s.years() + " (Entwurf)"
	}
	return s.documentName() + " " + s.years()
}
