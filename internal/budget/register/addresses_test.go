package register

import (
	"net/url"
	"strings"
	"testing"
)

func TestMostMunicipalitiesHaveASiteOfTheirOwn(t *testing.T) {
	owners, sites := map[string]Body{}, 0
	for _, b := range Builtin() {
		a := AddressesOf(b)
		for _, address := range strings.Fields(a.Site + " " + a.OParl) {
			if u, err := url.Parse(address); err != nil || !strings.Contains(u.Host, ".") || owners[address].ARS != "" {
				t.Errorf("%s of %s is no URL, or also that of %v", address, b, owners[address])
			}
			owners[address] = b
		}
		if a.Site != "" && b.Level == Gemeinde {
			sites++
		}
	}
	if lines := strings.Count(addressTable, "\n") - strings.Count(addressTable, "#"); sites < 8000 || lines != len(addresses()) {
		t.Errorf("%d Gemeinden have a site, and %d of %d lines are of a body in the register", sites, len(addresses()), lines)
	}
}

func TestNamesakesKeepTheirSitesApart(t *testing.T) {
	index := New(Builtin())
	for _, c := range []struct{ name, land, site string }{
		{"Münster", "NW", "muenster.de"}, {"Münster", "BY", "gemeinde-muenster.de"}, {"Münster", "HE", "muenster-hessen.de"},
		{"Frankfurt (Oder)", "", "frankfurt-oder.de"}, {"Frankfurt am Main", "", "frankfurt.de"},
		{"Neustadt an der Aisch", "", "neustadt-aisch.de"}, {"Neustadt an der Donau", "", "neustadt-donau.de"},
		{"Stadt Lahr/Schwarzwald", "", "lahr.de"},
		// The list gives Bavaria's two Adelshofen a site each, and does not say which is whose.
		{"09179111", "", ""}, {"09571111", "", ""},
	} {
		b, err := index.Resolve(Query{Text: c.name, Land: c.land})
		if got := strings.TrimSuffix(strings.TrimPrefix(AddressesOf(b).Site, "https://www."), "/"); err != nil || got != c.site {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestArea(t *testing.T) {
	index := New(Builtin())
	for _, c := range []struct{ land, kreis, want string }{
		{"", "", ""}, {"NRW", "", "05"}, {"", "Harburg", "03353"}, {"", "Landkreis Harburg", "03353"}, {"NI", "3353", "03353"},
		{"", "Kassel", "06633"}, {"", "Stadt Kassel", "06611"}, {"", "Köln", "05315"},
		{"BY", "Harburg", "error"}, {"", "Tostedt", "error"}, {"Tirol", "", "error"}, {"", "03353005", "error"},
	} {
		area, err := index.Area(c.land, c.kreis)
		if err != nil {
			area.Key = "error"
		}
		if area.Key != c.want {
			t.Errorf("%+v: got %v, %v", c, area, err)
		}
	}
}
