package links

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/paper/textfile"
)

// Words are matched in folded text without separators, so that "Haushalts-plan"
// and "haushaltsplan_2026.pdf" both hold "haushaltsplan".
const (
	// planWords name the whole plan, and not only the Satzung that is announced apart from it.
	planWords     = `haushaltsplan haushaltsplaen haushaltsbuch doppelhaushalt produkthaushalt haushalt20 hhplan`
	documentWords = planWords + ` haushaltssatzung haushaltsentw nachtragshaushalt nachtragssatzung nachtragsplan produktbuch haushalt19
		jahresabschl jahresrechnung ergebnisplan finanzplan ergebnishaushalt finanzhaushalt verwaltungshaushalt vermoegenshaushalt hhsatzung`
	shortWords = `hh hhp hpl hhpl nhh dhh etat budget`
	// partWords name a budget's parts, but only beside one.
	partWords = `anlage anhang band teilplan teilplaen einzelplan produktbereich produktplan gesamtplan vorbericht investition stellenplan
		wirtschaftsplan wirtschaftsplaen bilanz lagebericht rechenschaftsbericht`
	topicWords = `finanzen kaemmerei finanzverwaltung finanzwesen finanzmanagement finanzwirtschaft finanzabteilung`
	// wayWords name the menu entries that budgets are kept under. They count only whole or after one of wayPrefixes,
	// since a Friedhofsverwaltung is on no way.
	wayWords = `rathaus verwaltung politik rat gremien service aemter fachbereiche dezernate organisation dienstleistungen erledige
		ortsrecht recht satzungen zahlen daten fakten info veroeffentlichungen publikationen bekanntmachungen downloads sitemap inhaltsverzeichnis`
	// wayPrefixes are on the way themselves, as in "Unsere Stadt".
	wayPrefixes = `stadt samtgemeinde verbandsgemeinde gemeinde markt kommunal kreis amts buerger`
	// asideWords name what else a municipality's site is about.
	asideWords = `touris urlaub gaeste gastro unterk wander freizeit kultur museum buecherei bibliothek sport verein kirche geschichte
		leben wohnen bauen bebauung umwelt klima verkehr abfall friedhof feuerwehr famili kinder jugend senior schule bildung sozial gesundheit
		wirtschaft gewerbe unternehmen stellenang karriere ausschreib wahl standesamt formular kontakt ansprechp oeffnungszeit
		impressum datenschutz barrierefrei suche anmeld login`
	// newsWords mark the URLs of articles, of which a site may have hundreds about its budget.
	newsWords = `aktuell news presse meldung nachricht neuigkeit veranstaltung termin`
	// otherWords name papers about a budget, and households.
	otherWords = `haushaltsrede etatrede redezum rededes rededer aenderungsliste pressemitteilung haushaltshilfe haushaltsnah
		haushaltsaufloes haushaltsabf haushaltsgeraet haushaltsbefrag haushaltsbescheinig haushaltsuebl privathaushalt privatehaushalt`
	motionWords = `antrag antraege anfrage einwendung einwohnerfrage`
	// plainWords say nothing on their own, so the text around the link decides.
	plainWords = `download downloads herunterladen oeffnen ansehen anzeigen hier mehr weiter link pdf zip datei dateien dokument dokumente
		kb mb kib mib byte band teil anlage anlagen i ii iii iv entwurf nachtrag plan gesamt gesamtplan vorbericht vorlage satzung archiv
		und als zum barrierefrei icon symbol oeffnet in im neuem neuen fenster tab`
	downloadWords = `pdf download herunterladen`
	// actionWords are on buttons that do more than send a file.
	actionWords = `bestell abonn senden warenkorb abstimm anmeld loesch merken bewert`
	mediaTypes  = `.jpg .jpeg .png .gif .svg .webp .mp3 .mp4 .doc .docx .xls .xlsx .ppt .pptx .odt .ods .csv .ics .css .js`
)

// folded is a text as the word lists are matched against it.
type folded string

func fold(text string) folded { return folded(textfile.Compact(text)) }

func (f folded) holds(words string) bool {
	for w := range strings.FieldsSeq(words) {
		if strings.Contains(string(f), w) {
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
func NamesBudget(title string) bool { return fold(title).holds(documentWords) && !NamesOther(title) }

// NamesOther reports whether a title names something that only accompanies a budget.
func NamesOther(title string) bool {
	f := fold(title)
	return f.holds(otherWords) || f.holds(motionWords)
}

// IsNews reports whether a URL is that of news or events.
func IsNews(url string) bool { return fold(url[strings.LastIndex(url, "/")+1:]).holds(newsWords) }

var year = regexp.MustCompile(`20\d\d`)

// PlanYear gives the first year in a title that names a whole plan, or "".
func PlanYear(title string) string {
	if !fold(title).holds(planWords) {
		return ""
	}
	return year.FindString(title)
}

func mentionsBudget(text string) bool {
	f := fold(text)
	return !f.holds(otherWords) && (f.holds("haushalt") || f.holds(documentWords) ||
		slices.ContainsFunc(letterRuns(text), func(w string) bool { return among(w, shortWords) }))
}

func isPlain(text string) bool {
	return !slices.ContainsFunc(letterRuns(text), func(w string) bool { return !among(w, plainWords) })
}

// namesPart looks at the start of each word, since an Abwasseranlage is no Anlage.
func namesPart(text string) bool {
	return slices.ContainsFunc(letterRuns(text), func(w string) bool {
		return slices.ContainsFunc(strings.Fields(partWords), func(part string) bool { return strings.HasPrefix(w, part) })
	})
}

func namesWay(text string) bool {
	return slices.ContainsFunc(letterRuns(text), func(w string) bool {
		for prefix := range strings.FieldsSeq(wayPrefixes) {
			if rest, ok := strings.CutPrefix(w, prefix); ok && (rest == "" || among(rest, wayWords)) {
				return true
			}
		}
		return among(w, wayWords)
	})
}

// IsFileURL reports whether u ends like the name of a PDF or ZIP file.
func IsFileURL(u *url.URL) bool { return among(strings.ToLower(path.Ext(u.Path)), ".pdf .zip") }
