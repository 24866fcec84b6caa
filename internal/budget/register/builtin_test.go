package register

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var renew = flag.String("renew", "", "write bodies.tsv from this GV100AD `file`")

func TestRenewTheBuiltinTable(t *testing.T) {
	if *renew == "" {
		t.Skip("needs -renew")
	}
	content, err := os.ReadFile(*renew)
	if err != nil {
		t.Fatal(err)
	}
	bodies, err := Parse(content, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	fmt.Fprintf(&table, "# Made from the Gemeindeverzeichnis, © Statistisches Bundesamt (Destatis), %d.\n", bodies[0].Date.Year())
	codes := slices.Sorted(maps.Keys(typeNames))
	for _, b := range bodies {
		code := codes[slices.IndexFunc(codes, func(code string) bool { return typeNames[code] == b.Type })]
		fmt.Fprintf(&table, "%s\t%s\t%s\t%d\t%s\n", b.ARS, code, b.Postcode, b.Population, b.Name)
	}
	if err := os.WriteFile("bodies.tsv", []byte(table.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheBuiltinListIsAllOfGermany(t *testing.T) {
	gemeinden, residents := 0, 0
	for i, b := range Builtin() {
		if err := validate(b); err != nil || b.Type == "" || i > 0 && Builtin()[i-1].ARS >= b.ARS {
			t.Fatalf("%+v is out of form or order: %v", b, err)
		}
		if b.Level == Gemeinde {
			gemeinden, residents = gemeinden+1, residents+b.Population
		}
	}
	if gemeinden != 10_751 || residents < 83_500_000 || residents > 83_600_000 {
		t.Errorf("%d Gemeinden with %d residents", gemeinden, residents)
	}
	index := New(Builtin())
	for land, want := range map[string]string{"NW": "05566096", "BY": "09571222"} {
		if b, err := index.Resolve(Query{Text: "Gemeinde Wettringen", Land: land}); b.AGS != want {
			t.Errorf("in %s: got %v, %v", land, b, err)
		}
	}
}

func TestAnImportIsLaidOverTheBuiltinList(t *testing.T) {
	imported, err := Parse([]byte("ars,name\n055660096096,Neuwettringen\n095710001222,Wettringen\n059980004004,Musterhausen\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	bodies := WithBuiltin(imported)
	renamed, _ := New(bodies).Resolve(Query{Text: "05566096"})
	moved, _ := New(bodies).Resolve(Query{Text: "09571222"})
	if len(bodies) != len(Builtin())+1 || renamed.Name != "Neuwettringen" || renamed.Population == 0 || moved.ARS != "095710001222" {
		t.Errorf("%d bodies, with %+v and %+v", len(bodies), renamed, moved)
	}
}

func BenchmarkFirstLookUp(b *testing.B) {
	for b.Loop() {
		if _, err := New(Builtin()).Resolve(Query{Text: "Stadt Ulm"}); err != nil {
			b.Fatal(err)
		}
	}
}
