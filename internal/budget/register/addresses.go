package register

import (
	_ "embed"
	"strings"
	"sync"
)

// addressTable has a line for each body that has an address, with tabs between Regionalschlüssel, host of the web site and OParl endpoint.
//
//go:embed addresses.tsv
var addressTable string

// Addresses are the URLs at which a body published some years ago. Either may be empty, dead, or by now another's.
type Addresses struct{ Site, OParl string }

var addresses = sync.OnceValue(func() map[string]Addresses {
	byKey := map[string]Addresses{}
	for line := range strings.Lines(addressTable) {
		ars, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		body, ok := FindBuiltin(ars)
		if !ok { // a comment; a test holds the table to the register
			continue
		}
		var a Addresses
		if a.Site, a.OParl, _ = strings.Cut(rest, "\t"); a.Site != "" {
			a.Site = "https://" + a.Site + "/"
		}
		byKey[body.ShortKey()] = a
	}
	return byKey
})

// AddressesOf looks a body up in the built-in table.
func AddressesOf(b Body) Addresses { return addresses()[b.ShortKey()] }
