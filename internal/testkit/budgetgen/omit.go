package budgetgen

import (
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
)

// Omission is evidence that is left out of a print, though a reader needs it.
type Omission string

// The omissions.
const (
	OmitNothing  Omission = ""
	OmitHeaders  Omission = "headers"  // of the plans' tables
	OmitHeadings Omission = "headings" // of the units
	OmitScales   Omission = "scales"   // the TEUR above a column
)

var omissions = []Omission{OmitNothing, OmitHeaders, OmitHeadings, OmitScales}

// omits reports whether the n-th table or unit lacks a part.
func (s Spec) omits(part Omission, n int) bool {
	return s.Omit == part && (n+int(s.Seed%100))%max(s.OmitEvery, 1) == 0
}

func (s Spec) omitsHeading(u *unit) bool {
	return s.Omit == OmitHeadings && s.omits(OmitHeadings, slices.Index(u.path()[0].parent.all(), u))
}

// all lists a unit and those below it in the order of printing.
func (u *unit) all() []*unit {
	units := []*unit{u}
	for _, c := range u.children {
		units = append(units, c.all()...)
	}
	return units
}

// muteIf leaves the text out until the function that it returns is called. The room for it stays.
func (d *document) muteIf(mute bool) (restore func()) {
	p, was := d.page, d.page.Mute
	p.Mute = was || mute
	return func() { p.Mute = was }
}

// isUnknown picks labels by their text, so that one is unknown in every table or in none.
func (s Spec) isUnknown(label string) bool {
	return s.UnknownLabels > 0 && int((uint64(crc32.ChecksumIEEE([]byte(label)))+s.Seed*37)%100) < s.UnknownLabels
}

// otherLetter swaps vowels for vowels and consonants for consonants, so that a word keeps its shape and loses its meaning.
func otherLetter(r rune) rune {
	for _, ring := range []string{"aeioua", "bdgkpb", "flrstf", "hmnwzh"} {
		if i := strings.IndexRune(ring, unicode.ToLower(r)); i >= 0 && unicode.IsUpper(r) {
			return unicode.ToUpper(rune(ring[i+1]))
		} else if i >= 0 {
			return rune(ring[i+1])
		}
	}
	return r
}
