package budgetgen

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// schemeFiles hold each Land's lines, separated by ";" or a line break:
//
//	grant sopo|Label   a line that gathers these kinds of account
//	in=*|Label         the sum of the lines since the last sum
//	ord=in out         a sum of named lines; spending is subtracted from income
//	#Caption           a heading without amounts
//
// "G:" or "T:" before a line keeps it to the Gesamtplan or the Teilpläne. A
// line without a label takes the one in common.txt.
//
// NW, BW, NI and the Ergebnisplan of BY, HE, RP, SH and SL follow the Länder's
// Gemeindehaushaltsverordnungen, their Muster and printed budgets, shortened in
// places. The rest is a model's recollection: realistic, but no statement of the law.
//
//go:embed schemes/*.txt
var schemeFiles embed.FS

// land is what differs between the Länder besides their lines.
type land struct {
	name string
	// noun completes "Ergebnis" and "Finanz".
	noun  string
	frame frame
	// finanzOf names the Land whose Finanzplan stands in for this one's.
	finanzOf string
	// ordinary says that the Satzung states ordinary and extraordinary totals apart.
	ordinary bool
}

var (
	lands = map[string]land{
		"BB": {"Brandenburg", "haushalt", frame45, "NW", true},
		"BW": {"Baden-Württemberg", "haushalt", frame34, "", true},
		"BY": {"Bayern", "haushalt", frame45, "", false},
		"HE": {"Hessen", "haushalt", frameHessen, "", true},
		"MV": {"Mecklenburg-Vorpommern", "haushalt", frame45, "", false},
		"NI": {"Niedersachsen", "haushalt", frame34, "", true},
		"NW": {"Nordrhein-Westfalen", "plan", frame45, "", false},
		"RP": {"Rheinland-Pfalz", "haushalt", frame45, "", false},
		"SH": {"Schleswig-Holstein", "plan", frame45, "", false},
		"SL": {"Saarland", "haushalt", frame45, "NW", false},
		"SN": {"Sachsen", "haushalt", frame34, "", true},
		"ST": {"Sachsen-Anhalt", "plan", frame45, "", false},
		"TH": {"Thüringen", "plan", frame45, "RP", false},
	}
	landCodes = slices.Sorted(maps.Keys(lands))
)

// Laender lists the codes that [Spec.Land] may have.
func Laender() []string { return slices.Clone(landCodes) }

// line is one line of a scheme.
type line struct {
	key, label string
	// number is without leading zeros or a dot, and empty for a caption.
	number    string
	direction direction
	// kinds are the accounts it gathers, and terms the indexes of the lines it adds.
	kinds []kind
	terms []int
	// collapsed marks a sum that is printed without its parts.
	collapsed bool
}

func (l line) isCaption() bool { return l.key == "" }

// scheme is the lines of one table.
type scheme []line

func (s scheme) index(key string) int {
	return slices.IndexFunc(s, func(l line) bool { return l.key == key })
}

func (s scheme) gathers(k kind) bool {
	return slices.ContainsFunc(s, func(l line) bool { return !l.collapsed && slices.Contains(l.kinds, k) })
}

// schemeEntries maps a file and section, "NW/finanz", to its entries.
var schemeEntries = sync.OnceValues(func() (map[string][]string, error) {
	sections := map[string][]string{}
	for _, name := range append([]string{"common"}, landCodes...) {
		data, err := schemeFiles.ReadFile("schemes/" + name + ".txt")
		if err != nil {
			return nil, err
		}
		section := ""
		for _, entry := range strings.FieldsFunc(string(data), func(r rune) bool { return r == ';' || r == '\n' }) {
			if entry = strings.TrimSpace(entry); strings.HasPrefix(entry, "[") {
				section = name + "/" + strings.Trim(entry, "[]")
			} else if entry != "" {
				sections[section] = append(sections[section], entry)
			}
		}
	}
	return sections, nil
})

// loadScheme returns the lines of the Gesamtplan or of a Teilplan.
func loadScheme(spec Spec, b book, teil bool) (scheme, error) {
	sections, err := schemeEntries()
	if err != nil {
		return nil, fmt.Errorf("load schemes: %w", err)
	}
	code, statement := spec.Land, doppikStatements[b]
	if b == capital {
		code = cmp.Or(lands[code].finanzOf, code)
	}
	labels := map[string]string{}
	for _, entry := range sections["common/"+statement] {
		key, label, _ := strings.Cut(entry, "|")
		labels[key] = label
	}
	var s scheme
	for _, entry := range sections[code+"/"+statement] {
		if entry[1] == ':' {
			if teil != (entry[0] == 'T') {
				continue
			}
			entry = entry[2:]
		}
		l, err := s.parse(entry)
		if l.label = cmp.Or(l.label, labels[l.key]); err != nil || l.label == "" {
			return nil, fmt.Errorf("scheme %s/%s: entry %q lacks a label or cites an unknown line", code, statement, entry)
		}
		if spec.Edition == Abschluss {
			l.label = inHindsight.Replace(l.label)
		}
		s = append(s, l)
	}
	if teil && b == capital {
		s = s.shortened(spec.TeilFinanz)
	}
	s.number(spec, b)
	return s, nil
}

// inHindsight words a plan's label for an Abschluss.
var inHindsight = strings.NewReplacer(
	"Veranschlagtes o", "O", "Veranschlagtes ", "", "Veranschlagter ", "", "Veranschlagte ", "",
	"veranschlagtes ", "", "veranschlagter ", "", "Voraussichtlicher ", "", "voraussichtlicher ", "",
)

// parse reads the entry that follows the lines in s.
func (s scheme) parse(entry string) (line, error) {
	if caption, ok := strings.CutPrefix(entry, "#"); ok {
		return line{label: caption}, nil
	}
	entry, label, _ := strings.Cut(entry, "|")
	key, terms, isSum := strings.Cut(entry, "=")
	l := line{key: strings.Fields(key)[0], label: label}
	var directions []direction
	switch {
	case !isSum:
		for name := range strings.FieldsSeq(key) {
			l.kinds = append(l.kinds, kind(name))
			directions = append(directions, kind(name).direction())
		}
	case terms == "*":
		for i := len(s) - 1; i >= 0 && s[i].kinds != nil; i-- {
			l.terms = slices.Insert(l.terms, 0, i)
		}
	default:
		for name := range strings.FieldsSeq(terms) {
			l.terms = append(l.terms, s.index(name))
		}
	}
	for _, i := range l.terms {
		if i < 0 {
			return line{}, fmt.Errorf("unknown term in %q", terms)
		}
		directions = append(directions, s[i].direction)
	}
	if l.direction = net; len(slices.Compact(directions)) == 1 {
		l.direction = directions[0]
	}
	return l, nil
}

// shortened cuts a Finanzplan down to what a unit prints of it.
func (s scheme) shortened(extent TeilFinanz) scheme {
	switch extent {
	case TeilFinanzInvest:
		return s.only(func(i int) bool { return i > s.index("run") && i <= s.index("invest") })
	case TeilFinanzSummary:
		hidden := map[int]bool{}
		for _, i := range []int{s.index("in"), s.index("out")} {
			for _, term := range s[i].terms {
				s[i].kinds, hidden[term] = append(s[i].kinds, s[term].kinds...), true
			}
			s[i].terms, s[i].collapsed = nil, true
		}
		return s.only(func(i int) bool { return !hidden[i] && !s[i].isCaption() && i <= s.index("funds") })
	}
	return s
}

// only returns a copy with the lines that keep accepts, which must include their terms.
func (s scheme) only(keep func(int) bool) scheme {
	var kept scheme
	for i, l := range s {
		if keep(i) {
			l.terms = slices.Clone(l.terms)
			for j, term := range l.terms {
				l.terms[j] = kept.index(s[term].key)
			}
			kept = append(kept, l)
		}
	}
	return kept
}

func (s scheme) number(spec Spec, b book) {
	lines, sums := 0, 0
	for i := range s {
		l := &s[i]
		switch {
		case l.isCaption() || spec.Numbering == NumberingNone:
			continue
		case spec.Land == "BY" && (l.terms != nil || l.collapsed):
			sums++
			l.number = "S" + strconv.Itoa(sums)
			continue
		}
		lines++
		l.number = strconv.Itoa(lines)
		if spec.Land == "RP" {
			l.number = "EF"[b:b+1] + l.number
		} else if spec.Numbering == NumberingTens && spec.Land != "BY" {
			l.number += "0"
		}
	}
}
