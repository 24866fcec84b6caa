package budgetgen

import (
	"strings"
	"unicode/utf8"

	"beleg/internal/testkit/budgetgen/sheet"
)

var abbreviations = [...]*strings.Replacer{
	strings.NewReplacer("laufender", "lfd.", "laufenden", "lfd.", "Verwaltungstätigkeit", "Verw.tätigkeit", " und ", " u. ", "Öffentlich-rechtliche", "Öffentl.-rechtl.",
		"Sonstige ", "Sonst. ", "sonstige ", "sonst. ", "ähnliche ", "ähnl. ", "einschließlich", "einschl.", "allgemeine ", "allg. ", "Aufwendungen für", "Aufw. f."),
	strings.NewReplacer("Einzahlungen aus der", "Einz. a. d.", "Auszahlungen für den", "Ausz. f. d.", "Einzahlungen ", "Einz. ", "Auszahlungen ", "Ausz. ", " von ", " v. ",
		"laufender", "lfd.", "Investitionstätigkeit", "Invest.-tätigkeit", "beweglichem", "bewegl.", "Dienstleistungen", "Dienstl.", "internen", "int.", "ordentliche ", "ordentl. "),
	strings.NewReplacer("Aufwendungen ", "Aufwend. ", "Einzahlungen ", "Einzahl. ", "Auszahlungen ", "Auszahl. ", " und ", " u.", " für ", " f.", "laufender ", "lfd.",
		"Privatrechtliche", "Privatrechtl.", "Berücksichtigung", "Berücks.", "Veräußerung", "Veräuß.", "Leistungsbeziehungen", "Leistungsbez.", "Außerordentliche ", "Außerord. "),
}

// hyphenation marks the joints of the compounds that budgets are full of.
var hyphenation = strings.NewReplacer(
	"stätigkeit", "s~tätigkeit", "Verwaltung", "Verwal~tung", "aufwendungen", "~aufwen~dungen", "Aufwendungen", "Aufwen~dungen",
	"sentgelte", "s~entgelte", "zahlungen", "zah~lungen", "Investitions", "Investi~tions~", "leistungen", "~leistungen",
	"beziehungen", "~beziehungen", "überschuss", "~überschuss", "umlagen", "~umlagen", "evermögen", "e~vermögen", "gegenstände", "~gegen~stände",
	"maßnahmen", "~maßnahmen", "verpflichtungen", "~verpflich~tungen", "Finanzierungs", "Finanzierungs~",
)

// worded gives a line's or an account's label as it is printed.
func (s Spec) worded(label string) string {
	if s.isUnknown(label) {
		return strings.Map(otherLetter, label)
	}
	if !s.Abbreviate {
		return label
	}
	return abbreviations[s.Wording%len(abbreviations)].Replace(label)
}

// spaced puts a space between all letters, and three between words.
func (s Spec) spaced(text string) string {
	if !s.LetterSpaced {
		return text
	}
	return strings.Join(strings.Split(text, ""), " ")
}

// wrap breaks text into lines of at most width: at spaces, at a "~" with a
// hyphen, after a slash, and anywhere if a word is still too long.
func wrap(face sheet.Face, text string, width int) []string {
	if plain := unmarked(text); face.Width(plain) <= width {
		return []string{plain}
	}
	var lines []string
	for text != "" {
		line, rest := firstLine(face, text, width)
		lines, text = append(lines, line), strings.TrimLeft(rest, " ~")
	}
	return lines
}

func firstLine(face sheet.Face, text string, width int) (line, rest string) {
	fits, used, hyphen := 0, 0, face.Width("-")
	for i, r := range text {
		switch {
		case i == 0:
		case r == ' ', text[i-1] == '/' && r != '~' && !strings.HasSuffix(text[:i], "./"):
			line, rest = text[:i], text[i:]
		case r == '~' && text[i-1] == '-':
			line, rest = text[:i], text[i:]
		case r == '~' && used+hyphen <= width && !strings.ContainsAny(text[i-1:i], " ~("):
			line, rest = text[:i]+"-", text[i:]
		}
		if r == '~' {
			continue
		}
		if used += face.Width(string(r)); used > width && i > 0 {
			if line == "" {
				line, rest = text[:fits], text[fits:]
			}
			return strings.TrimRight(unmarked(line), " "), rest
		}
		fits = i + utf8.RuneLen(r)
	}
	return unmarked(text), ""
}

func unmarked(text string) string { return strings.ReplaceAll(text, "~", "") }

// cut shortens text to width.
func cut(face sheet.Face, text string, width int) string {
	for face.Width(text) > width && text != "" {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return strings.TrimRight(text, " ")
}
