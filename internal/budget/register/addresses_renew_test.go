package register

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"beleg/internal/paper/textfile"
)

var (
	siteList     = flag.String("sites", "", "write addresses.tsv from this CSV `file` with the columns name, land and domain")
	endpointList = flag.String("endpoints", "", "and from this CSV `file` with the columns name and url")
)

const addressCredit = `# Web sites: Wikidata, by way of robbi5/german-gov-domains, October 2020 (CC0).
# OParl endpoints: the OParl project's list, OParl/resources, December 2022.
`

// listed is a row of either list. Neither has keys, so each name must be matched.
type listed struct{ name, land, address string }

func TestRenewTheAddresses(t *testing.T) {
	if *siteList == "" || *endpointList == "" {
		t.Skip("needs -sites and -endpoints")
	}
	index := New(Builtin())
	sites := matchSites(t, index, readListed(t, *siteList, "domain"))
	endpoints := matchEndpoints(t, index, readListed(t, *endpointList, "url"), sites)
	var table strings.Builder
	table.WriteString(addressCredit)
	for _, b := range Builtin() {
		host := sites[b.ARS]
		if strings.Count(host, ".") == 1 { // The list leaves it out.
			host = "www." + host
		}
		if host+endpoints[b.ARS] != "" {
			fmt.Fprintln(&table, strings.TrimSpace(b.ARS+"\t"+host+"\t"+endpoints[b.ARS]))
		}
	}
	if err := os.WriteFile("addresses.tsv", []byte(table.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readListed(t *testing.T, path, column string) (rows []listed) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	table, err := textfile.ReadTable(content, textfile.Titles{"name": "name", "land": "land", column: column}, "name", column)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range table.Rows {
		rows = append(rows, listed{table.Cell(r, "name"), table.Cell(r, "land"), table.Cell(r, column)})
	}
	return rows
}

// matchSites gives a domain to a body only if no other in its Land can be meant. "Neukirchen" may be short for
// "Neukirchen b.Hl.Blut", so it goes to plain Neukirchen only if the other is listed under its own name.
func matchSites(t *testing.T, index *Register, rows []listed) map[string]string {
	meant, claims := map[listed][]Body{}, map[string][]listed{}
	for _, row := range rows {
		meant[row] = narrow(index.Meanings(Query{Text: row.name, Land: row.land}), func(b Body) bool { return b.Level == Gemeinde })
		fits := index.namesakes(row.name)
		fit := func(b Body) closeness { i, _ := position(index.bodies, b.ARS); return fits[i] }
		// "Hausen (Wied)" is not plain Hausen, even if that is the only one left.
		meant[row] = slices.DeleteFunc(meant[row], func(b Body) bool { return fit(b) == extended })
		best := slices.DeleteFunc(slices.Clone(meant[row]), func(b Body) bool {
			return slices.ContainsFunc(meant[row], func(o Body) bool { return fit(o) > fit(b) })
		})
		if len(best) == 1 {
			claims[best[0].ARS] = append(claims[best[0].ARS], row)
		} else {
			t.Logf("left out, with %d meanings: %v", len(best), row)
		}
	}
	sites := map[string]string{}
	for _, ars := range slices.Sorted(maps.Keys(claims)) {
		own := claims[ars]
		row := slices.MinFunc(own, func(a, b listed) int { return cmp.Compare(oddness(a), oddness(b)) })
		unlisted := slices.ContainsFunc(meant[row], func(b Body) bool { return len(claims[b.ARS]) == 0 })
		// Two spellings that come to one body may be two places, of which one has been dissolved.
		twoPlaces := slices.ContainsFunc(own, func(o listed) bool { return o.name != row.name || len(meant[row]) > 1 && o != row })
		if unlisted || twoPlaces {
			t.Logf("left out, since a namesake may be meant: %v", own)
			continue
		}
		if sites[ars] = row.address; len(own) > 1 {
			t.Logf("chose %s of %v", row.address, own)
		}
	}
	return sites
}

// oddness orders a body's domains: one with its name before a tourist board's, then .de, then the shorter.
func oddness(row listed) int {
	const otherName, otherCountry = 1000, 100
	odd := len(row.address)
	if !strings.Contains(textfile.Compact(row.address), Place(row.name)) {
		odd += otherName
	}
	if !strings.HasSuffix(row.address, ".de") {
		odd += otherCountry
	}
	return odd
}

// matchEndpoints has no Land to go by. Between namesakes it takes the one on whose domain the endpoint lies, or the one
// in the Land of all that share its host. A Verband comes before its member, whose papers it keeps too.
func matchEndpoints(t *testing.T, index *Register, rows []listed, sites map[string]string) map[string]string {
	meant, landsOfHost := map[listed][]Body{}, map[string][]string{}
	host := func(row listed) string { u, _ := url.Parse(row.address); return u.Hostname() }
	for _, row := range rows {
		for _, name := range withUmlauts(strings.Replace(row.name, "verwaltung ", " ", 1)) {
			if len(meant[row]) == 0 {
				meant[row] = index.Meanings(Query{Text: name})
			}
		}
		if len(meant[row]) == 1 {
			landsOfHost[host(row)] = append(landsOfHost[host(row)], meant[row][0].Land)
		}
	}
	owners := map[string]Body{}
	for _, row := range rows {
		const fewestWitnesses = 5
		lands := landsOfHost[host(row)]
		found := narrow(slices.Clone(meant[row]), func(b Body) bool { return strings.HasSuffix(host(row), "."+sites[b.ARS]) })
		found = narrow(found, func(b Body) bool {
			return len(lands) >= fewestWitnesses && !slices.ContainsFunc(lands, func(land string) bool { return land != b.Land })
		})
		if len(found) == 2 && found[0].ARS == found[1].VerbandKey() {
			found = found[:1]
		}
		if len(found) != 1 {
			t.Logf("left out, with %d meanings: %v", len(found), row)
		} else if owners[row.address].Level != Verband {
			owners[row.address] = found[0]
		}
	}
	endpoints := map[string]string{}
	for _, row := range rows { // The later entry of a body stands, unless it has no TLS.
		if b, ok := owners[row.address]; ok && (endpoints[b.ARS] == "" || strings.HasPrefix(row.address, "https:")) {
			endpoints[b.ARS] = row.address
		}
	}
	return endpoints
}

// withUmlauts lists a name, and then its spellings with one more umlaut: the list has "Dusseldorf".
func withUmlauts(name string) []string {
	names := []string{name}
	for i, letter := range name {
		if umlaut, ok := map[rune]string{'a': "ä", 'o': "ö", 'u': "ü"}[letter]; ok {
			names = append(names, name[:i]+umlaut+name[i+1:])
		}
	}
	return names
}
