package glyph

import (
	"math/bits"
	"strings"
	"sync"
	"unicode"
)

// Likenesses, of which identical is the greatest.
const (
	// clearly separates a shape that is a character from one that is merely nearest to it, such as a pictogram.
	clearly = 860
	// surely is a likeness to the claimed character that no other beats by its lead.
	surely = 900
	// plainly is a likeness that proves a character without a rival to compare with.
	plainly = 935
	// unmistakably is one that no digit has to another.
	unmistakably = 955
	// A rival must lead the claimed character by this much: a digit over a digit, a digit over a letter, and a
	// letter over either. Letters vary more from font to font than digits do.
	digitLead, figureLead, letterLead = 30, 80, 130
)

// italicSlant is in percent.
const italicSlant = 22

// lookalikes are characters that some font draws alike.
var lookalikes = [...]string{"0OoDQ", "1Iil|!jJtf", "2Zz", "5Ss", "6bG", "8B", "9gq"}

// Contradicts reports whether the outline is plainly not the character. A shape that it does not know contradicts nothing
// but a space.
func (o *Outline) Contradicts(char rune) bool {
	o.move(point{})
	if len(o.edges) >= maxEdges {
		return false
	}
	low, high := o.bounds(0)
	if high.x <= low.x || high.y <= low.y {
		return isDigit(char) || isMinus(char)
	}
	if unicode.IsSpace(char) || char == '\u200B' || char == '\uFEFF' {
		return true
	}
	width, height := high.x-low.x, high.y-low.y
	switch small := height < em*2/5; {
	case height < em/5 && width > height*3/2 && low.y > em/10 && high.y < em/2: // a dash, or two
		if char > unicode.MaxASCII {
			return char == '•' || unicode.Is(unicode.Latin, char) || unicode.Is(unicode.Cf, char) && char != '\u00AD'
		}
		return !strings.ContainsRune("-~_", char) && (char != '=' || o.rasterize(0).euler() == 1)
	case small && width < em/3 && high.y < em/4 && low.y < -height/3: // a comma
		return isAlphanumeric(char) || isMinus(char) || char == '.'
	case small && width < em/3 && high.y < em/4 && low.y > -height/5 && low.y < height/4: // a full stop
		return isAlphanumeric(char) || isMinus(char) || char == ','
	case height < em/4, small && !isAlphanumeric(char):
		return false
	case !o.NoFigure && high.y > em*3/5: // as tall as a figure
	case fitsHeight(char, low.y, high.y):
		// A font whose letters are mixed up has enough others that give it away.
		return false
	}
	return o.resemblesAnother(char)
}

// fitsHeight reports whether ink reaches as far up and down as a letter does.
func fitsHeight(char rune, bottom, top int) bool {
	tall, descends := top > em*3/5, bottom < -em/10
	switch {
	case strings.ContainsRune("acemnorsuvwxzäöü", char):
		return !descends && (!tall || char > 'z')
	case strings.ContainsRune("gpqy", char):
		return descends && !tall
	}
	return unicode.Is(unicode.Latin, char) && !descends && (tall || char == 't')
}

func isDigit(char rune) bool { return char >= '0' && char <= '9' }

func isMinus(char rune) bool { return char == '-' || char == '−' || char == '–' }

func isAlphanumeric(char rune) bool {
	return isDigit(char) || char >= 'A' && char <= 'Z' || char >= 'a' && char <= 'z'
}

// views are a shape's features as it stands, and as it would if it were an italic set upright.
type views []features

// best is the greatest likeness to any character that passes.
func (v views) best(passes func(rune) bool) (likeness int) {
	for _, m := range models {
		if passes(m.char) {
			forms := m.forms()
			for i := range forms {
				for j := range v {
					likeness = max(likeness, v[j].likeness(&forms[i]))
				}
			}
		}
	}
	return likeness
}

// verdicts spares a file that embeds one font hundreds of times from judging it as often.
var verdicts = struct {
	sync.Mutex
	known map[uint64]bool
}{known: map[uint64]bool{}}

const maxVerdicts = 1 << 16

func (o *Outline) resemblesAnother(char rune) bool {
	const prime = 0x9E3779B97F4A7C15
	key := uint64(char) << 1
	if o.EvenOdd {
		key++
	}
	for _, e := range o.edges {
		key = bits.RotateLeft64(key*prime, 29) ^ uint64(e.to.x)<<32 ^ uint64(uint32(e.to.y))
	}
	verdicts.Lock()
	verdict, known := verdicts.known[key]
	verdicts.Unlock()
	if known {
		return verdict
	}
	if isAlphanumeric(char) {
		verdict = o.losesToRival(char)
	} else {
		verdict = o.isNoSign(char)
	}
	verdicts.Lock()
	defer verdicts.Unlock()
	if len(verdicts.known) >= maxVerdicts {
		clear(verdicts.known)
	}
	verdicts.known[key] = verdict
	return verdict
}

// losesToRival judges a character that has a model.
func (o *Outline) losesToRival(char rune) bool {
	// Small capitals are mapped to either case.
	claimed := func(c rune) bool { return c|0x20 == char|0x20 }
	otherDigit := func(c rune) bool { return isDigit(c) && !alike(c, char) }
	v := append(make(views, 0, 2), featuresOf(o.rasterize(0)))
	// An italic 1 looks like a 7.
	if own := v.best(claimed); own >= plainly && !isDigit(char) || own >= unmistakably || own >= surely && char != '7' && own >= v.best(otherDigit) {
		return false
	}
	v = append(v, featuresOf(o.rasterize(italicSlant)))
	own, digit := v.best(claimed), v.best(otherDigit)
	return isDigit(char) && digit >= max(clearly, own+digitLead) || digit >= max(surely, own+figureLead) ||
		own < clearly && v.best(func(c rune) bool { return !alike(c, char) }) >= max(surely, own+letterLead)
}

// isNoSign judges a character that has none.
func (o *Outline) isNoSign(char rune) bool {
	both := func() views { return views{featuresOf(o.rasterize(0)), featuresOf(o.rasterize(italicSlant))} }
	switch {
	case isMinus(char) || char == '.' || char == ',':
		return both().best(isAlphanumeric) >= clearly
	case char <= unicode.MaxASCII:
		return strings.ContainsRune(`"#%'*+:;=`, char) && both().best(isDigit) >= surely // the other signs may look like digits
	case unicode.IsNumber(char) || unicode.In(char, unicode.Cyrillic, unicode.Greek):
		return false
	}
	// Other scripts and symbols have shapes like the remaining digits.
	v := both()
	digit := v.best(func(c rune) bool { return strings.ContainsRune("2459", c) })
	return digit >= plainly && digit > v.best(unicode.IsLetter)
}

func alike(a, b rune) bool {
	for _, group := range lookalikes {
		if strings.ContainsRune(group, a) && strings.ContainsRune(group, b) {
			return true
		}
	}
	return a == b
}
