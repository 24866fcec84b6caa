package links

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/paper/textfile"
)

// Words are matched in folded text without separators, so that "Haushalts-plan"
// and "haushaltsplan_2026.pdf" both hold "haushaltsplan".
const (
	documentWords = `haushaltsplan haushaltsplaen haushaltssatzung haushaltsbuch haushaltsentw doppelhaushalt nachtragshaushalt
		nachtragssatzung nachtragsplan produkthaushalt produktbuch haushalt20 haushalt19 jahresabschl jahresrechnung
		ergebnisplan finanzplan ergebnishaushalt finanzhaushalt verwaltungshaushalt vermoegenshaushalt hhplan hhsatzung`
	shortWords = `hh hhp hpl hhpl nhh dhh etat budget`
	topicWords = `finanzen kaemmerei finanzverwaltung finanzwesen`
	// otherWords name papers about a budget, and households.
	otherWords = `haushaltsrede etatrede redezum rededes rededer aenderungsliste pressemitteilung haushaltshilfe haushaltsnah
		haushaltsaufloes haushaltsabf haushaltsgeraet haushaltsbefrag haushaltsbescheinig haushaltsuebl privathaushalt privatehaushalt`
	motionWords = `antrag antraege anfrage einwendung einwohnerfrage`
	// plainWords say nothing on their own, so the text around the link decides.
	plainWords = `download herunterladen oeffnen ansehen anzeigen hier mehr weiter link pdf zip datei dokument kb mb kib mib byte
		band teil anlage anlagen i ii iii iv entwurf nachtrag plan gesamt gesamtplan vorbericht satzung archiv und als zum barrierefrei`
	mediaTypes = `.jpg .jpeg .png .gif .svg .webp .mp3 .mp4 .doc .docx .xls .xlsx .ppt .pptx .odt .ods .csv .ics .css .js`
)

func holds(text, words string) bool {
	text = textfile.Compact(text)
	for w := range strings.FieldsSeq(words) {
		if strings.Contains(text, w) {
			return true
		}
	}
	return false
}

func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }

func letterRuns(text string) []string {
	runs := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	for i, run := range runs {
		runs[i] = textfile.Compact(run)
	}
	return runs
}

// NamesBudget reports whether the title of a council paper or of its file names
// a budget document itself, and not a motion or speech about one.
func NamesBudget(title string) bool { return holds(title, documentWords) && !NamesOther(title) }

// NamesOther reports whether a title names something that only accompanies a budget.
func NamesOther(title string) bool { return holds(title, otherWords) || holds(title, motionWords) }

func mentionsBudget(text string) bool {
	return !holds(text, otherWords) && (holds(text, "haushalt "+documentWords) ||
		slices.ContainsFunc(letterRuns(text), func(w string) bool { return among(w, shortWords) }))
}

func isPlain(text string) bool {
	return !slices.ContainsFunc(letterRuns(text), func(w string) bool { return !among(w, plainWords) })
}

// IsFileURL reports whether u ends like the name of a PDF or ZIP file.
func IsFileURL(u *url.URL) bool { return among(strings.ToLower(path.Ext(u.Path)), ".pdf .zip") }

// judge decides on a link from its text, its URL and the text around it.
func judge(u *url.URL, text, around string) (Link, bool) {
	query, err := url.QueryUnescape(u.RawQuery)
	if err != nil {
		query = u.RawQuery
	}
	name := path.Base(u.Path) + " " + query
	link := Link{URL: u.String(), Text: text, File: IsFileURL(u) || holds(text+name, "pdf")}
	switch {
	case among(strings.ToLower(path.Ext(u.Path)), mediaTypes), NamesOther(text), holds(name, otherWords):
		return Link{}, false
	case mentionsBudget(text), mentionsBudget(name):
		return link, true
	case isPlain(text) && (text != "" || link.File):
		return link, mentionsBudget(around) || mentionsBudget(u.Path)
	case link.File:
		return link, holds(path.Dir(u.Path), "haushalt") && !holds(u.Path, otherWords)
	}
	return link, holds(text+name, topicWords)
}
