package register

import (
	"errors"
	"strings"
	"testing"
)

const namesakeList = `ars;textkennzeichen;name;plz
010900000000;61;Fördeort, Landeshauptstadt;24001
01090;41;Fördeort, Landeshauptstadt;
010915101;51;Amt Birkau;
010915101001;64;Erlholz;24901
03390;44;Aueland;
033900005005;63;Erlholz in der Südheide, Stadt;21901
033905401;52;Mühlstedt;
033905401001;64;Mühlstedt;21902
033905401002;64;Erlholz (Aue);21903
05590;43;Steinland;
055900001001;64;Wetterfeld;48901
055900002002;63;Lindheim, Orgelstadt;48902
095900001001;64;Wetterfeld;91901
095900002002;60;Markt Tannen, M;91902
095900003003;63;Weiler i.d.OPf., St;91903
095900004004;64;Am Tannenberg;91904
095905001;54;St. Aue (VGem);
`

func TestResolve(t *testing.T) {
	r := New(must(Parse([]byte(namesakeList), Options{})))
	for _, c := range []struct {
		query Query
		want  string // the keys found: none, one, or the candidates
	}{
		{Query{Text: "03390005"}, "033900005005"},
		{Query{Text: "3390005"}, "033900005005"},
		{Query{Text: "03 390 5401"}, "033905401"},
		{Query{Text: "01090"}, "010900000000"},
		{Query{Text: "03390999"}, ""},
		{Query{Text: "Fördeort"}, "010900000000"},
		{Query{Text: "LANDESHAUPTSTADT FOERDEORT"}, "010900000000"},
		{Query{Text: "Stadt Erlholz i.d.S."}, "033900005005"},
		{Query{Text: "Erlholz/Südheide"}, "033900005005"},
		{Query{Text: "Stadt Erlholz"}, "033900005005"},
		{Query{Text: "Gemeinde Erlholz"}, "010915101001"},
		{Query{Text: "Gemeinde Erlholz", Postcodes: []string{"21903"}}, "033905401002"},
		{Query{Text: "Stadt Erlholz am See"}, ""},
		{Query{Text: "Samtgemeinde Mühlstedt"}, "033905401"},
		{Query{Text: "Gemeinde Mühlstedt"}, "033905401001"},
		{Query{Text: "Mühlstedt"}, "033905401 033905401001"},
		{Query{Text: "Mühlstedt", Postcodes: []string{"21902"}}, "033905401 033905401001"},
		{Query{Text: "Amt Mühlstedt"}, ""},
		{Query{Text: "Amt Birkau"}, "010915101"},
		{Query{Text: "Landkreis Aueland"}, "03390"},
		{Query{Text: "Stadt Aueland"}, ""},
		{Query{Text: "Gemeinde Wetterfeld"}, "055900001001 095900001001"},
		{Query{Text: "Wetterfeld", Land: "Bayern"}, "095900001001"},
		{Query{Text: "Wetterfeld", Land: "HE"}, ""},
		{Query{Text: "Wetterfeld", Kreise: []string{"Kreis Steinland"}}, "055900001001"},
		{Query{Text: "Wetterfeld", Postcodes: []string{"10115"}}, "055900001001 095900001001"},
		{Query{Text: "Orgelstadt Lindheim"}, "055900002002"},
		{Query{Text: "Stadt Lindheim (Westf.)"}, ""},
		{Query{Text: "Stadt Lindheim (Westf.)", Land: "NW"}, "055900002002"},
		{Query{Text: "Dichter- und Universitätsstadt Lindheim"}, "055900002002"},
		{Query{Text: "Gemeinde Am Tannenberg"}, "095900004004"},
		{Query{Text: "Markt Tannen"}, "095900002002"},
		{Query{Text: "Markt Markt Tannen"}, "095900002002"},
		{Query{Text: "Stadt Weiler in der Oberpfalz"}, "095900003003"},
		{Query{Text: "Verwaltungsgemeinschaft Sankt Aue"}, "095905001"},
		{Query{Text: "Förderverein Lindheim"}, ""},
		{Query{}, ""},
	} {
		b, err := r.Resolve(c.query)
		keys := []string{b.ARS}
		if ambiguous, ok := errors.AsType[*AmbiguousError](err); ok {
			keys = nil
			for _, candidate := range ambiguous.Candidates {
				keys = append(keys, candidate.ARS)
				if !strings.Contains(err.Error(), candidate.String()) {
					t.Errorf("%q does not list %v", err, candidate)
				}
			}
		}
		_, notFound := errors.AsType[*NotFoundError](err)
		if got := strings.Join(keys, " "); got != c.want || notFound != (c.want == "") {
			t.Errorf("%+v: got %q (%v), want %q", c.query, got, err, c.want)
		}
	}
}
