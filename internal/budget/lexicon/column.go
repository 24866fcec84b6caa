package lexicon

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/paper/lazy"
)

// Column is what the words of a column's title say, before the document's years and edition are known.
type Column struct {
	// Phase is Budget for any plan figure, and empty if the title does not say.
	Phase budget.Phase
	// Year is zero if the title names none. Offset may then count from the budget year, if Relative.
	Year     int
	Offset   int
	Relative bool
	// Scale is 1, 1000 or a million, and zero if the title does not say.
	Scale int64
	// Forecast says that the title calls the figure a Planung, not an Ansatz.
	Forecast bool
	// Less marks the column of decreases where increases have one of their own.
	Less bool
	// Foreign marks percentages, figures per resident, codes and the like.
	Foreign bool
	// Mixed says that the title has the words of two columns, so that their border was not found.
	Mixed bool
	// Extra marks amounts that have no phase, such as the überplanmäßige Mittel in a Jahresabschluss.
	Extra bool
	// Amendment says that the title speaks of a Nachtrag.
	Amendment bool
	// Bare says that the title has no words but a year and a unit.
	Bare bool
	// Range marks a column for several years together.
	Range bool
	// Count marks people, posts, areas and rates, and Money the words of amounts.
	Count, Money bool
}

var columnWords = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`ansatz ansaetze haushaltsansatz haushaltsansaetze planansatz hhansatz plan planung planungen
		planjahr planjahre planwert planwerte planzahl finanzplan finanzplanung finplan finanzpl fplan fpl fp haushaltsplan ergebnis ergebnisse jahresergebnis rechnungsergebnis rechnerg erg
		istergebnis ist soll rechnung jahresrechnung jahresrechn rechn jahresabschl jahresabschluss jahresabschlusses abschluss abschlusses planungsdaten vorschau re ve verpflichtungs verpflichtungsermaechtigung verpflichtungsermaechtigungen
		verpflerm verpfl verpflichtung ermaechtigung ermaechtigungen ermaechtig eur euro teur teuro tsd mio vorjahr vorjahres vorvorjahr vorvorjahres
		haushaltsjahr haushaltsjahres folgejahr folgejahres mittelfristige mittelfristig bisher bisheriger bisherige neu neuer neue mehr weniger mehrweniger
		vergleich abweichung differenz veraenderung fortgeschriebener fortgeschr uebertragene uebertragung gesamtbedarf gesamtkosten gesamtangaben bereitgestellt finanziert
		erhoeht vermindert prognose entwurf betrag vorlaeufiges vorl stand gesamt
		stellen planstellen vzae vze besetzt beginn zugang abgang voraussichtlicher vorauss`) {
		words[word] = true
	}
	return words
}()

var columnPrefixes = prefixesOf(maps.Keys(columnWords))

// IsColumnWord reports whether a word is typical of the title of a column of amounts.
func IsColumnWord(word string) bool {
	if strings.Contains(word, "€") || (len(word) == len("31.12.2020") && (strings.HasPrefix(word, "31.12.") || strings.HasPrefix(word, "01.01."))) {
		return true
	}
	if columnPrefixes.excludes(word) {
		return false
	}
	var buffer [64]byte
	folded := appendFolded(buffer[:0], word)
	if n := len(folded); n > 4 && folded[n-4] == '2' && folded[n-3] == '0' && !isDigit(folded[n-5]) {
		folded = folded[:n-4]
	}
	// In lower case these are the words of a sentence.
	return columnWords[string(folded)] && word != "ist" && word != "soll" && word != "stand" && word != "stellen"
}

var phaseRules = []struct {
	when pattern
	then budget.Phase
}{
	{"bereitg|bishfinanz|bisherfinanz|bishereingez|bisherausgez|bisherverausg|bishergeleist|bisherbereit|bereitsfinanz|bereitsgeleist|biseinschl", budget.Provided},
	{"gesamtbedarf|gesamtausg|gesamtausz|gesamtein|gesamtkost|gesamtang|gesamtinvest|gesamtzahl|gesamtvolumen|investitionsvolumen|ausgabebedarf|ausgabenbedarf|^gesamt$|^gesamteur|^insgesamt|^gesamtsumme|^gesamtbetrag", budget.Total},
	{"vergleich|abw|differenz|^diff|planist|istplan|ansatzist|istansatz|sollist|verschlechterung|unterdeckung", budget.Variance},
	{"mehr|weniger|aenderung|erhoeh|vermind|minderung", budget.Change},
	{"fortgeschr|fortg|fortschreib|gesamtermaecht|gesamtansatz|gesamtsoll|planfort", budget.Adjusted},
	{"uebertr|haushaltsrest|hhrest|ausgaberest|ermaechtigungenaus|ermaechtigungaus|ermaechtaus|ermaus|resteaus", budget.Carryover},
	{"bisher|^alt|ansatzalt|planalt|vealt|urspruengl", budget.Previous},
	{"ergebnis|^ist|rechnung|^erg|^re2|^vorlerg|^vorlre|^vorlist|^vorlaeufigesist|^jahresabschl|^abschluss", budget.Actual},
	{"ansatz|ansaetze|plan|haushalt|^soll|entwurf|prognose|neu|budget|^fp|nachtrag|mittelfr|^ermaechtigungendes", budget.Budget},
}

// extraColumns are in the Länder's Muster for the Abschluss, and have words that would mislead.
const extraColumns = "verfuegbar|^ergaenzend|nichtbewilligt|^ueberplanm|^ausserplanm|^ueberundausserplan|^ueberausserplan|^uepl|^apl|" +
	"^inanspruchn|^zweckgebund|^deckungsfaeh|^umbuchung|^sollveraend|^solluebertr|kassenrest|^anordnung|hochrechn|^davonzahlungs|^davonnicht"

// shortYear matches "Plan 24" and "Ist '22 EUR".
var shortYear = lazy.Regexp(`(?:^|[\pL€)]\.? )['’]?([1-4]\d)(?:$| [^\d.]| 1\.000)`)

// startsAnew matches a title that is complete with year and currency, and then goes on with the first word of another.
var startsAnew = lazy.Regexp(`\d\d (in )?(T?EUR|T?€|Euro) (Ergebnis|Ansatz|Vergleich|VE|Plan|Ist|mehr|Verpfl)|^/|weniger neu|\pL [1-4]\d \pL\S* (\S+ )?[1-4]\d\b`)

// twoYears matches years with no word or dash between them.
var twoYears = lazy.Regexp(`20\d\d 20\d\d`)

// ReadColumn analyses a column's title.
func ReadColumn(title string) Column {
	title = strings.TrimSpace(keyTitles.Replace(" " + title + " "))
	folded := Fold(title)
	c := Column{Scale: Scale(title), Forecast: hasStem(folded, "planung|finanzpl|mittelfr|^fp")}
	if years := YearsIn(title); len(years) > 0 {
		c.Year = years[0]
		c.Range = years[0] != years[len(years)-1]
	} else if m := shortYear().FindStringSubmatch(title); m != nil && (len(folded) == 2 || slices.ContainsFunc(strings.Fields(title), IsColumnWord)) && !hasStem(folded, "spalte|zeile|nr|sp1|sp2|abs1|abs2") && !strings.Contains(title, "§") {
		c.Year = YearsIn("20" + m[1])[0]
	}
	c.Offset, c.Relative = offsetOf(title, folded)
	c.Count, c.Money = namesCount(title, folded), NamesMoney(folded) || hasStem(folded, "ansatz")
	c.Foreign = strings.Contains(title, "%") || strings.Contains(title, "v. H.") || strings.Contains(title, "v.H.") ||
		hasStem(folded, "prozent|jeeinw|proeinw|einwohner|jeew|eurje|euroje|eurew|^ew$|^einw|^anteil$|kassenwirks|^erl|^bew|^deckung|vermerk|^anzahl|^seite")

	// Words that only say which plan or year the column belongs to would mislead.
	words := withoutQualifier(folded)
	for _, noise := range []string{"mehrals", "planmaessige", "ineuro", "ineur", "euro", "ordentlichesergebnis", "veraenderungbestand", "ergebnisundfinanz", "ergebnisufinanz", "ergebnisund", "haushaltsjahres", "haushaltsjahr", "ergebnishaushalt"} {
		words = strings.ReplaceAll(words, noise, "")
	}
	words = strings.TrimLeft(plainer.Replace(words), "0123456789")
	for _, r := range phaseRules {
		if r.when.matches(words) {
			c.Phase = r.then
			break
		}
	}
	c.Amendment = hasStem(words, "nachtrag")
	switch {
	case hasStem(words, extraColumns) || hasStem(folded, "^ueberplanm|^ausserplanm|^ueberundausserplan|^ueberausserplan"):
		return Column{Extra: true, Year: c.Year, Scale: c.Scale, Foreign: c.Foreign}
	case strings.Contains(title, "./.") && c.Phase == budget.Actual && hasStem(words, "ansatz|plan"):
		c.Phase = budget.Variance
	case strings.Contains(title, "+/-") && (c.Phase == "" || c.Phase == budget.Budget):
		c.Phase = budget.Change
	case c.Phase != "":
	case hasWord(title, "RE", "Ist", "IST"):
		c.Phase = budget.Actual
	default:
		c.Bare = len(fillers.Replace(words)) <= 1
	}
	c.Foreign = c.Foreign || c.Phase == "" && c.Year == 0 && hasStem(words, "erlaeuter|bemerkung")
	c.Less = c.Phase == budget.Change && pattern("weniger|vermind|minderung !mehr|erhoeh").matches(words)
	c.Range = (c.Range && c.Phase != budget.Variance) || c.Phase != budget.Carryover && hasStem(words, "spaetere|weiterejahre|weiteren|folgejahre$|folgejahreeur") ||
		(c.Phase == budget.Budget && strings.Contains(title, " ff"))
	if hasStem(words, "verpfl") || hasWord(title, "VE", "VEs") {
		c.Phase = AsCommitment(c.Phase)
	}
	c.Mixed = startsAnew().MatchString(title) || c.Phase != budget.Variance && c.Phase != budget.Carryover && c.Phase != budget.Provided && c.Phase != budget.Adjusted && namesTwoYears(title, folded) ||
		c.Phase.IsCommitment() && (hasStem(words, "ergebnis") || c.Offset < 0 && hasStem(words, "ansatz")) || c.Phase == budget.Adjusted && hasWord(title, "Rechnung", "Ergebnis") ||
		c.Phase != budget.Variance && c.Year != 0 && strings.Count(title, strconv.Itoa(c.Year)) > 1 && hasWord(title, "VE") || c.Phase != budget.Variance && twoYears().MatchString(title) ||
		c.Phase == budget.Variance && (hasStem(words, "uebertr") && !hasStem(words, "einschl|inkl") || twoYears().MatchString(title) && !hasStem(words, "vergleich|abw|diff")) ||
		(c.Phase == budget.Budget || c.Phase == budget.Adjusted) && hasWord(title, "RE", "Ist") || c.Phase == budget.Change && hasStem(words, "ansatzneu|planneu|neueransatz") ||
		c.Less && hasWord(title, "neu") || c.Phase != budget.Provided && hasWord(title, "bisher") && hasStem(words, "bereit") ||
		c.Phase == budget.Provided && strings.HasPrefix(title, "Ergebnis") || strings.Contains(title+" ", "Verpflich- ") && strings.Count(folded, "verpflich") > strings.Count(folded, "verpflicht") || strings.Count(title, "EUR") > 1 || strings.Count(title, "Euro") > 1 || strings.Count(title, "€") > 1 ||
		hasWord(title, "EUR", "Euro") && strings.Contains(title, "T€") ||
		c.Phase == budget.Actual && hasStem(words, "ansatz|planung") || c.Phase == budget.Provided && hasStem(words, "bedarf|gesamtinvest|gesamtkosten|gesamtang") ||
		strings.Count(title+" ", "VE ") > 1 ||
		c.Phase != "" && hasStem(words, "deckungs") ||
		c.Phase == budget.Change && c.Year != 0 && strings.Count(title, strconv.Itoa(c.Year)) > 1 && hasStem(words, "wenigermehr|mehrweniger") && !strings.Contains(title, "/") ||
		c.Phase == budget.Provided && hasStem(words, "finanzplan") || (c.Phase == budget.Provided || c.Phase.IsCommitment()) && hasStem(words, "planung") || c.Phase.IsCommitment() && hasStem(words, "bereit")
	return c
}

// keyTitles removes the titles of the keys, which stand close to a column left of the labels.
var keyTitles = strings.NewReplacer(" Nr. ", " ", " Lfd. ", " ", " Pos. ", " ")

// plainer rewords what holds the stem of another phase.
var plainer = strings.NewReplacer("gesamtbetragam", "stand", "gesamtbetragzum", "stand", "ergebnisplan", "plan", "fristplan", "frplan", "nunmehr", "neu", "ansatzergebnisrechnung", "ansatz", "ansatzfinanzrechnung", "ansatz", "vorschau", "planung")

// withoutQualifier drops what an Ansatz is said to include or leave out, as in "Ansatz 2023 einschl. Änderungen".
func withoutQualifier(folded string) string {
	for _, word := range []string{"einschl", "inkl", "ohne"} {
		if before, after, ok := strings.Cut(folded, word); ok && hasStem(before, "ansatz") && !hasStem(before, "vergleich|abw") && (word == "ohne" || !hasStem(after, "uebertr|rest")) {
			return before
		} else if ok && hasStem(before, "ansatz") && !hasStem(before, "vergleich|abw") {
			return before + "fortgeschrieben"
		}
	}
	return folded
}

// fillers removes from a folded title the words that say nothing of its phase.
var fillers = strings.NewReplacer("vorvorjahres", "", "vorjahres", "", "vorvorjahr", "", "vorjahr", "", "folgejahr", "", "planjahr", "", "jahr", "",
	"euro", "", "eur", "", "tsd", "", "in", "", "0", "", "1", "", "2", "", "3", "", "4", "", "5", "", "6", "", "7", "", "8", "", "9", "")

// AsCommitment gives the phase that a column has when it speaks of Verpflichtungsermächtigungen.
func AsCommitment(p budget.Phase) budget.Phase {
	switch p {
	case budget.Previous, budget.CommitmentPrevious:
		return budget.CommitmentPrevious
	case budget.Change, budget.Variance, budget.CommitmentChange:
		return budget.CommitmentChange
	default:
		return budget.Commitment
	}
}

func hasWord(text string, words ...string) bool {
	for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'A' }) {
		if slices.Contains(words, w) {
			return true
		}
	}
	return false
}

// namesTwoYears reports whether a title counts from the budget year twice, as "Vorjahr Haushaltsjahr" does.
func namesTwoYears(title, folded string) bool {
	return strings.Count(folded, "vorjahr")+strings.Count(folded, "haushaltsjahr") > 1 && !hasStem(folded, "einschl|inkl|gegen|zum|aus$") || strings.Count(title, "+") > 1 && !strings.Contains(title, "(")
}

func offsetOf(title, folded string) (offset int, ok bool) {
	if _, after, found := strings.Cut(strings.ReplaceAll(title, " ", ""), "+"); found && after != "" && after[0] >= '1' && after[0] <= '4' {
		return int(after[0] - '0'), true
	}
	for _, r := range []struct {
		stems  string
		offset int
	}{
		{"3aufdas|dritteaufdas", 3}, {"2aufdas|zweiteaufdas", 2}, {"aufdashaushaltsjahrfolg", 1},
		{"vorvor", -2}, {"vorjahr", -1}, {"drittenhaushaltsfolge|drittenfolge|3folgejahr", 3},
		{"zweitenhaushaltsfolge|zweitenfolge|2folgejahr", 2}, {"folgejahr", 1}, {"haushaltsjahr|planjahr|rechnungsjahr|hhjahr", 0},
	} {
		if hasStem(folded, r.stems) {
			return r.offset, true
		}
	}
	return 0, false
}

// Scale reads the unit that a text names: 1 for euros, 1000 for TEUR, a million, or zero if it names none.
func Scale(text string) int64 {
	const thousandEuros pattern = "1000eur|in1000$ !ueber1000|bis1000|als1000|unter1000|ab1000|je1000"
	switch {
	case hasWord(text, "Mio", "Mill", "Millionen", "Mio€") && hasWord(text, "€", "EUR", "Euro", "Mio€"):
		return 1_000_000
	case hasWord(text, "TEUR", "TEuro", "TEURO", "TEur", "T€", "kEUR", "k€", "Tsd", "TSD", "Tsd€", "Tausend", "tausend"),
		hasWord(text, "T") && hasWord(text, "€", "EUR", "Euro"),
		thousandEuros.matches(Fold(strings.ReplaceAll(text, "€", "eur"))), strings.Contains(text, "in 1.000 "):
		return 1000
	case hasWord(text, "€", "EUR", "Euro", "EURO", "Eur"):
		return 1
	}
	return 0
}

// ReadOverviewColumn gives the total that a column of an overview by Teilhaushalt stands for.
// The text above the labels may complete it, as "Finanzhaushalt: Investitionen" does a plain "Einzahlungen".
func ReadOverviewColumn(title, stub string) Definition {
	folded := Fold(title)
	if !hasStem(folded, "ertraege|aufwendungen|einzahlungen|auszahlungen|ordentlichesergebnis") {
		return Definition{}
	}
	switch {
	case hasStem(folded, "ausserordentlichesergebnis"):
		return AusserordentlichesErgebnis
	case hasStem(folded, "ordentlichesergebnis"):
		return OrdentlichesErgebnis
	case hasStem(folded, "zahlungen") && !hasStem(folded, "taetigkeit"):
		title += " " + strings.Replace(stub, "Investitionen", "Investitionstätigkeit", 1)
	}
	_, d := ReadSatzung(title)
	return d
}
