package meaning

import (
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/ledger"
	"beleg/internal/budget/lexicon"
	satzungtext "beleg/internal/budget/satzung"
	"beleg/internal/budget/table"
)

// satzungPrint is the text of one print of a Satzung.
type satzungPrint struct {
	// title is its lines before the first paragraph.
	title       string
	first, last int
	words       []satzungtext.Word
}

// longestSatzung is the most pages that a Satzung takes.
const longestSatzung = 6

// seeSatzungText keeps the words of a Satzung. It starts with "§ 1" on a page that speaks of one, and goes on while pages have paragraphs.
func (r *Reader) seeSatzungText(sheet *table.Sheet) {
	number := r.page.number
	var open *satzungPrint
	if n := len(r.satzungPrints) - 1; n >= 0 && r.satzungPrints[n].last == number-1 && number-r.satzungPrints[n].first < longestSatzung {
		open = r.satzungPrints[n]
	}
	marks := slices.ContainsFunc(sheet.Lines, func(l ledger.Line) bool { return paragraphNumber(l) != "" })
	if !marks && (open == nil || open.isSigned() || r.title.page == number && !r.title.Satzung) {
		return
	}
	for i, line := range sheet.Lines {
		if mark := paragraphNumber(line); mark == "1" || mark != "" && open == nil {
			if title, ok := r.satzungTitle(sheet.Lines[:i]); ok {
				open = &satzungPrint{title: title, first: number}
				r.satzungPrints = append(r.satzungPrints, open)
			} else if mark == "1" {
				open = nil // another statute
			}
		}
		if announcesAnnex(&line) && r.page.prominent(line) {
			open = nil
		}
		if open == nil || (i < headLines || i >= len(sheet.Lines)-headLines) && isFurniture(line) {
			continue
		}
		if marks {
			open.last = number
		}
		for _, t := range line.Tokens {
			t.Text = strings.Clone(t.Text)
			open.words = append(open.words, satzungtext.Word{Token: t, Page: number, Line: i, Displayed: sheet.Displayed(t.Box)})
		}
	}
}

// isSigned reports whether the words end as a Satzung does, with its coming into force or with who signs it.
func (p *satzungPrint) isSigned() bool {
	const closingWords = 40
	return slices.ContainsFunc(p.words[max(0, len(p.words)-closingWords):], func(w satzungtext.Word) bool {
		return strings.Contains(w.Text, "meister") || strings.HasPrefix(w.Text, "Landr") || strings.HasPrefix(w.Text, "Kraft")
	})
}

// isFurniture recognises a page's number and its running head, which may interrupt a sentence.
func isFurniture(line ledger.Line) bool {
	return table.IsPageNumber(line.Tokens) || len(line.Tokens) <= proseWords && slices.ContainsFunc(line.Phrases(), func(phrase []ledger.Token) bool {
		text := ledger.Join(phrase)
		return lexicon.IsRunningHead(text) && len(phrase) <= proseWords/2 && !strings.Contains(text, "wird") && !strings.Contains(text, "Haushaltsjahr")
	})
}

// paragraphNumber gives the number of the § that a line starts with.
func paragraphNumber(line ledger.Line) string {
	if len(line.Tokens) == 0 || !strings.HasPrefix(line.Tokens[0].Text, "§") {
		return ""
	}
	fields := strings.Fields(strings.TrimPrefix(line.Text(), "§"))
	if len(fields) == 0 || len(fields[0]) > 2 || len(fields) > 1 && (strings.HasPrefix(fields[1], "Abs") || fields[1][0] >= 'a' && fields[1][0] <= 'z') {
		return ""
	}
	return strings.TrimRight(fields[0], ".:")
}

// satzungTitle gives the lines from the last that starts as a Satzung's title does, or else from the first that names one.
func (r *Reader) satzungTitle(lines []ledger.Line) (string, bool) {
	var text []string
	for _, line := range lines {
		folded := lexicon.Fold(line.Text())
		if t, _ := lexicon.ReadTitle(line.Text()); t.Satzung && !strings.Contains(folded, "beschlossen") && !strings.Contains(folded, "erlassen") && !strings.HasSuffix(folded, "satzung") {
			text = text[:0]
		}
		if len(text) > 0 || strings.Contains(folded, "haushaltssatzun") || strings.Contains(folded, "ssatzun") && strings.Contains(folded, "nachtra") {
			text = append(text, line.Text())
		}
	}
	return strings.Join(text, "\n"), len(text) > 0 || r.satzung.open(r.page.number)
}

// statedInSatzung reads each print for the years that its title names. A Nachtrag may reprint the Satzung that it amends.
func (r *Reader) statedInSatzung(reading *budget.Reading) (stated []budget.Stated) {
	identity := reading.Identity
	for _, p := range r.satzungPrints {
		part := max(0, slices.IndexFunc(reading.Parts, func(o budget.Part) bool { return o.FirstPage <= p.first && p.first <= o.LastPage }))
		if own := r.parts.all[part]; own.index != part {
			part = own.index
		}
		d := satzungtext.Document{Years: identity.Years, Nachtrag: identity.Edition.Kind == budget.Nachtrag, Enterprise: reading.Parts[part].Scope != budget.Core}
		name, _, _ := strings.Cut(p.title, "\n")
		if years := titleYears(p.title); years.First != 0 {
			d.Years = years
		}
		if d.Years.First == 0 || !d.Enterprise && lexicon.NamesOtherOwner(lexicon.Fold(name)) {
			continue
		}
		amended := d.Nachtrag && p.title != "" && !strings.Contains(lexicon.Fold(p.title), "nachtra") && len(r.satzungPrints) > 1
		body, named := lexicon.ReadBody(strings.Fields(name))
		for _, s := range satzungtext.Read(p.words, d) {
			if s.Part = part; amended {
				s.Phase = budget.Previous
			}
			if owner := reading.Parts[part].Body; named && owner != "" && lastWord(body) != lastWord(owner) && !sameBody(body, owner) {
				s.Doubt = "its Satzung names another municipality"
			}
			stated = append(stated, s)
		}
	}
	return stated
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// titleYears reads the years after the first "Haushaltsjahr" of a title.
func titleYears(title string) budget.Years {
	_, after, _ := strings.Cut(title, "Haushaltsjahr")
	years := lexicon.YearsIn(after[:min(len(after), len("e 2026 und 2027"))])
	if len(years) == 0 || years[len(years)-1]-years[0] > 1 || years[len(years)-1] < years[0] {
		return budget.Years{}
	}
	return budget.Years{First: years[0], Last: years[len(years)-1]}
}
