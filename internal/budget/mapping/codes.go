package mapping

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// scheme is one way in which codes can follow a frame.
type scheme struct {
	// read gives the place that digits stand for, or the zero Class.
	read func(digits string) Class
	// prescribedIn lists the Länder that prescribe the scheme, and alsoUsedIn those where some municipalities use it anyway.
	prescribedIn, alsoUsedIn string
	// groups lists the Länder whose codes also give the Gruppe.
	groups string
}

const federalLands = "BB BY NI SH SN ST"

var (
	federal = &scheme{read: readFederal, prescribedIn: federalLands + " MV RP SL TH", alsoUsedIn: "NW HE HB HH BE", groups: federalLands + " MV RP TH"}
	scaled  = &scheme{read: readScaled, prescribedIn: "NW HE", groups: "NW HE"}
	ofBW    = &scheme{read: readBW, prescribedIn: "BW", groups: "BW"}
	kameral = &scheme{read: readKameral, alsoUsedIn: "BY TH SH", groups: "BY TH SH"}
)

// federalBereiche leads from the federal frame's first two digits to the scale 01-17.
var federalBereiche = map[string]string{
	"11": "01", "12": "02", "20": "03", "21": "03", "22": "03", "23": "03", "24": "03",
	"25": "04", "26": "04", "27": "04", "28": "04", "29": "04", "31": "05", "32": "05", "33": "05", "34": "05", "35": "05",
	"36": "06", "37": "05", "41": "07", "42": "08", "51": "09", "52": "10", "53": "11", "54": "12", "55": "13", "56": "14",
	"57": "15", "61": "16", "71": "17",
}

func prefix(digits string, n int) string { return digits[:min(n, len(digits))] }

func readFederal(digits string) Class {
	if c := frame().classes[prefix(digits, 3)]; c.Gruppe != "" {
		return c
	}
	return Class{Bereich: federalBereiche[prefix(digits, 2)]}
}

// readScaled reads codes that begin with 01 to 17. Some go on with the Gruppe, as in 03 211 01.
func readScaled(digits string) Class {
	c := frame().classes[prefix(digits, 2)]
	if group := frame().classes[prefix(digits[len(c.Bereich):], 3)]; c.Holds(group) && group.Gruppe != "" {
		return group
	}
	return c
}

func readBW(digits string) Class {
	if c := longestPrefix(planOfBW().byCode, digits); c.Placed() {
		return c
	}
	return Class{Bereich: federalBereiche[prefix(digits, 2)]}
}

var gliederung = sync.OnceValue(func() map[string]Class {
	byPrefix := map[string]Class{}
	for words := range rows("kameral.txt") {
		for _, prefix := range words[1:] {
			byPrefix[prefix] = frame().classes[words[0]]
		}
	}
	return byPrefix
})

func readKameral(digits string) Class { return longestPrefix(gliederung(), digits) }

func longestPrefix(byPrefix map[string]Class, digits string) Class {
	for ; digits != ""; digits = digits[:len(digits)-1] {
		if c, ok := byPrefix[digits]; ok {
			return c
		}
	}
	return Class{}
}

// schemesOf lists the schemes that a unit's code may follow.
func schemesOf(u *Unit) []*scheme {
	if u.Kameral {
		return []*scheme{kameral}
	}
	return slices.DeleteFunc([]*scheme{federal, scaled, ofBW, kameral}, func(s *scheme) bool {
		return !strings.Contains(s.prescribedIn+" "+s.alsoUsedIn, u.Land)
	})
}

func digitsOf(code string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, code)
}

// shapeOf gives "99.99" for "03.01".
func shapeOf(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '9'
		}
		return r
	}, code)
}
