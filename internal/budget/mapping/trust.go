package mapping

import (
	"slices"
	"strings"
)

// Whether codes follow a frame is told by the names beside them: Teilhaushalt 03 is "Schulträgeraufgaben" in one
// town and "Bauamt" in the next. Units whose codes look alike are judged together, as peers.

const (
	// productDigits is the length from which a code is unlikely to be a mere count of departments.
	productDigits = 3
	// leastAgreeing is how many names must bear out a scheme that the Land and the code's length do not suggest.
	leastAgreeing = 3
	// neighbours is how many peers on either side decide between two schemes that both fit a code.
	neighbours = 6
)

// tally counts the names for and against a reading of their codes.
type tally struct{ agree, differ int }

// confirms reports whether enough names agree with a scheme. An expected scheme needs two in three, and may have one that differs.
func (t tally) confirms(expected bool) bool {
	if expected {
		return t.agree >= 2*(t.differ-1)
	}
	return t.agree >= leastAgreeing && t.agree >= 3*t.differ
}

type peer struct {
	index  int
	digits string
	name   guess
	// options has the place under each scheme.
	options []Class
}

func (p *peer) agrees(s int) bool { return p.name.Placed() && p.options[s].Bereich == p.name.Bereich }

// byCodes places the units whose codes follow a frame.
func byCodes(units []Unit, names []guess) []Class {
	type kind struct {
		land, owner, level, shape string
		kameral                   bool
	}
	kinds := map[kind][]peer{}
	for i := range units {
		if u := &units[i]; digitsOf(u.Code) != "" {
			k := kind{u.Land, u.Owner, u.Level, shapeOf(u.Code), u.Kameral}
			kinds[k] = append(kinds[k], peer{index: i, digits: digitsOf(u.Code), name: names[i]})
		}
	}
	classes := make([]Class, len(units))
	for _, peers := range kinds {
		placePeers(&units[peers[0].index], peers, classes)
	}
	return classes
}

func placePeers(sample *Unit, peers []peer, classes []Class) {
	schemes := schemesOf(sample)
	peers, shifted := bestAligned(peers, schemes)
	trusted, groups := make([]bool, len(schemes)), make([]bool, len(schemes))
	for s, scheme := range schemes {
		bereich, gruppe, fitting := count(peers, s)
		native := sample.Land != "" && strings.Contains(scheme.prescribedIn+" "+scheme.alsoUsedIn, sample.Land) && scheme != kameral
		expected := !shifted && (sample.Kameral || native && len(peers[0].digits) >= productDigits && !organisational(sample.Level))
		trusted[s] = bereich.confirms(expected) || sample.Kameral && !shifted
		// In the scaled scheme a Gruppe may appear by chance, unless most codes have one.
		groups[s] = (sample.Kameral || strings.Contains(scheme.groups, sample.Land)) && gruppe.confirms(expected && scheme != scaled) &&
			(scheme != scaled || 2*fitting > len(peers))
	}
	for i := range peers {
		if s := choose(peers, i, trusted); s >= 0 {
			c := peers[i].options[s]
			// Where a Land numbers its groups in its own way, a name that says otherwise is believed.
			own := schemes[s] == federal && !strings.Contains(federalLands, sample.Land) || schemes[s] == kameral
			if name := peers[i].name; !groups[s] || own && name.Bereich == c.Bereich && name.Gruppe != "" && name.Gruppe != c.Gruppe {
				c.Gruppe = ""
			}
			classes[peers[i].index] = c
		}
	}
}

func organisational(level string) bool {
	return level != "" && !strings.Contains(level, "produkt") && level != "leistung"
}

// count weighs one scheme. A name that bears out another scheme is not held against it, since
// a list may hold several municipalities. fitting is the number of codes that give a Gruppe.
func count(peers []peer, s int) (bereich, gruppe tally, fitting int) {
	for i := range peers {
		p := &peers[i]
		c := p.options[s]
		if c.Gruppe != "" {
			fitting++
		}
		switch {
		case p.agrees(s):
			bereich.agree++
			if c.Gruppe != "" && c.Gruppe == p.name.Gruppe {
				gruppe.agree++
			} else if c.Gruppe != "" && p.name.Gruppe != "" {
				gruppe.differ++
			}
		case p.name.Placed() && p.name.strength > disputed && !slices.ContainsFunc(p.options, func(o Class) bool { return o.Bereich == p.name.Bereich }):
			bereich.differ++
		}
	}
	return bereich, gruppe, fitting
}

// bestAligned reads the codes under every scheme. It also tries them with a leading zero, which spreadsheets
// drop, and without the digits that all begin with, as in 1.100.03.01, and keeps what most names bear out.
func bestAligned(peers []peer, schemes []*scheme) (best []peer, shifted bool) {
	shared := peers[0].digits
	for _, p := range peers {
		for !strings.HasPrefix(p.digits, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	most := -1
	try := func(pad string, skip int) {
		read, agreeing := slices.Clone(peers), 0
		for i := range read {
			p := &read[i]
			for _, s := range schemes {
				p.options = append(p.options, s.read(pad+p.digits[skip:]))
			}
			if p.name.Placed() && slices.ContainsFunc(p.options, func(o Class) bool { return o.Bereich == p.name.Bereich }) {
				agreeing++
			}
		}
		if best == nil || agreeing > 2*most && agreeing >= leastAgreeing {
			best, most, shifted = read, agreeing, best != nil
		}
	}
	try("", 0)
	try("0", 0)
	for skip := 1; skip <= len(shared); skip++ {
		try("", skip)
	}
	return best, shifted
}

// choose picks the scheme for one code, or -1. Two may fit: 1201 is traffic on the scale 01-17 and public order
// in the federal frame. Then the codes nearby decide, and the unit's own name where they are divided.
func choose(peers []peer, at int, trusted []bool) int {
	var fitting []int
	for s, c := range peers[at].options {
		if trusted[s] && c.Placed() {
			fitting = append(fitting, s)
		}
	}
	best, most, tied := -1, -1, false
	for _, s := range fitting {
		votes := 0
		for i := max(0, at-neighbours); i < min(len(peers), at+neighbours+1); i++ {
			if peers[i].agrees(s) {
				votes++
			}
		}
		if peers[at].agrees(s) {
			votes += 2 * neighbours
		}
		if votes > most {
			best, most, tied = s, votes, false
		} else if votes == most && peers[at].options[s].Bereich != peers[at].options[best].Bereich {
			tied = true
		}
	}
	if tied {
		return -1
	}
	return best
}
