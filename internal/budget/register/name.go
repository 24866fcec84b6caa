package register

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beleg/internal/paper/textfile"
)

// word is one folded word of a name.
type word struct {
	text string
	// short marks an abbreviation: "i.", "OPf.", "OB".
	short bool
	// qualifies marks the word that opens what tells namesakes apart: "am Main", "(Saale)", "/Mark".
	qualifies bool
}

var connectors = strings.Fields("a am an auf b bei d dem den der i im in o ob unter v vor vorm")

// cutWord gives the first run of letters and digits, which is empty if there is none, with the text around it.
func cutWord(text string) (before, letters, after string) {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return !inWord(r) })
	after = strings.TrimLeftFunc(rest, inWord)
	return text[:len(text)-len(rest)], rest[:len(rest)-len(after)], after
}

// split folds a name into words. It drops connectors, so that "Frankfurt/Main"
// and "Frankfurt a.M." compare word by word with "Frankfurt am Main".
func split(name string) []word {
	var words []word
	connected := false
	for before, letters, after := cutWord(norm.NFC.String(name)); letters != ""; before, letters, after = cutWord(after) {
		w := word{text: textfile.Compact(letters), short: strings.HasPrefix(after, ".") || len(letters) <= 2 && letters == strings.ToUpper(letters)}
		// "a.D." ends in the initial of a river, not in an article.
		initial := len(letters) == 1 && unicode.IsUpper(rune(letters[0])) && name != strings.ToUpper(name)
		if !initial && slices.Contains(connectors, w.text) {
			connected = true
			continue
		}
		if w.text == "sankt" || w.text == "st" {
			w = word{text: "sankt"}
		}
		w.qualifies = len(words) > 0 && (connected || strings.ContainsAny(before, "(/"))
		words, connected = append(words, w), false
	}
	return words
}

// closeness ranks how well a printed name fits an official one.
type closeness int

const (
	unrelated   closeness = iota
	extended              // the print adds a qualifier: "Münster (Westf.)"
	unqualified           // the print omits the qualifier: "Frankfurt"
	abbreviated           // "Frankfurt a.M."
	same
)

func compare(printed, official []word) closeness {
	n := min(len(printed), len(official))
	if n == 0 {
		return unrelated
	}
	result := same
	for i := range n {
		p, o := printed[i], official[i]
		switch {
		case p.text == o.text:
		case i > 0 && (p.short && abbreviates(p.text, o.text) || o.short && abbreviates(o.text, p.text)):
			result = abbreviated
		default:
			return unrelated
		}
	}
	switch {
	case len(printed) == len(official):
		return result
	case len(official) > n && official[n].qualifies:
		return unqualified
	case len(printed) > n && printed[n].qualifies:
		return extended
	}
	return unrelated
}

// abbreviates reports whether short is long with letters after the first left out.
func abbreviates(short, long string) bool {
	if short == "" || long == "" || short[0] != long[0] {
		return false
	}
	for _, r := range short {
		_, rest, found := strings.Cut(long, string(r))
		if !found {
			return false
		}
		long = rest
	}
	return true
}

// kind is what a title before a name says about the body.
type kind int

const (
	anyKind kind = iota
	municipality
	village
	market
	town
	district
	amt
	samtgemeinde
	verbandsgemeinde
	association
)

// titles are the words that budgets print before a name, compacted.
var titles = func() map[string]kind {
	m := map[string]kind{}
	for k, list := range map[kind]string{
		municipality: "einheitsgemeinde landgemeinde ortsgemeinde ostseebad nordseebad seebad ostseeheilbad kurort",
		village:      "gemeinde",
		market:       "markt marktgemeinde flecken marktflecken",
		town: "stadt stadtgemeinde kreisstadt grossekreisstadt kreisfreiestadt stadtkreis landeshauptstadt bundesstadt " +
			"hansestadt freiehansestadt freieundhansestadt universitaetsstadt hochschulstadt kurstadt mittelstadt seestadt",
		district:         "kreis landkreis lk lkr",
		amt:              "amt amtkirchspielslandgemeinde amtkirchspielslandgemeinden",
		samtgemeinde:     "samtgemeinde sg",
		verbandsgemeinde: "verbandsgemeinde",
		association:      "vg vgem vvg gvv verwaltungsgemeinschaft verwaltungsverband gemeindeverwaltungsverband vereinbarteverwaltungsgemeinschaft",
	} {
		for title := range strings.FieldsSeq(list) {
			m[title] = k
		}
	}
	return m
}()

// admits reports whether b may call itself by a title of kind k.
func (k kind) admits(b Body) bool {
	typ := strings.ToLower(b.Type)
	isTown, unknown := strings.Contains(typ, "stadt"), typ == ""
	switch k {
	case municipality:
		return b.Level == Gemeinde
	case village, market:
		return b.Level == Gemeinde && !isTown
	case town:
		return b.Level == Gemeinde && (isTown || unknown)
	case district:
		return b.Level == Kreis
	case amt:
		return b.Level == Verband && (typ == "amt" || typ == "kirchspielslandgemeinde" || unknown)
	case samtgemeinde:
		return b.Level == Verband && (typ == "samtgemeinde" || unknown)
	case verbandsgemeinde:
		return b.Level == Verband && (typ == "verbandsgemeinde" || unknown)
	case association:
		return b.Level == Verband
	}
	return true
}

// Place gives what is left of a name without titles and qualifiers, folded: "musterhausen" of "Stadt Musterhausen a.d.Aue".
func Place(name string) string {
	name, _, _ = strings.Cut(name, ",")
	words := split(name)
	for len(words) > 1 && (titles[words[0].text] != anyKind || strings.HasSuffix(words[0].text, "stadt") && !words[1].qualifies) {
		words = words[1:]
	}
	if i := slices.IndexFunc(words, func(w word) bool { return w.qualifies }); i > 0 {
		words = words[:i]
	}
	return joined(words)
}

func joined(words []word) string {
	var s strings.Builder
	for _, w := range words {
		s.WriteString(w.text)
	}
	return s.String()
}
