package registry

import (
	"strings"
	"testing"

	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/register"
)

// A name that is cut short may be another municipality's, as Neuhausen is of Neuhausen auf den Fildern.
func TestEveryMunicipalityIsFoundByWhatIsReadOfItsName(t *testing.T) {
	t.Parallel()
	index := register.New(register.Builtin())
	for _, b := range index.Bodies() {
		name, _, _ := strings.Cut(b.Name, ",")
		if b.Level != register.Gemeinde || !strings.Contains(name, " ") {
			continue
		}
		printed := map[bool]string{true: "Stadt ", false: "Gemeinde "}[b.Type == "Stadt"] + name
		read, _ := lexicon.ReadBody(strings.Fields("Haushaltsplan der " + printed + " auf Grund der Gemeindeordnung"))
		if read == printed {
			continue
		}
		whole, unresolved := index.Resolve(register.Query{Text: printed, Land: b.Land})
		if found, err := index.Resolve(register.Query{Text: read, Land: b.Land}); unresolved == nil && (err != nil || found.Key != whole.Key) {
			t.Errorf("%s is read as %s, which is %v, %v", printed, read, found, err)
		}
	}
}
