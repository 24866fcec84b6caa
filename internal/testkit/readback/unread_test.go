package readback

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
)

func TestOnlyPagesThatMayHoldATableAreListedAsNotRead(t *testing.T) {
	middle := strings.Repeat("\n", 30)
	prose := middle + strings.Repeat(" Die Stadt liegt am Ufer der Aue und ist seit vielen Jahren ein beliebtes Ziel für Gäste.\n", 4)
	pictured := func(p *page.Page) { p.ImageShare = 90 }
	large := func(p *page.Page) {
		pictured(p)
		for i := range p.Words {
			w := &p.Words[i]
			w.Size, w.X0, w.X1, w.Y0 = 3*w.Size, 3*w.X0, 3*w.X1, w.Y1-3*w.Size
		}
	}
	layered := func(p *page.Page) {
		pictured(p)
		for i := range p.Words {
			p.Words[i].Invisible = true
		}
	}
	seenAs := func(kind page.Kind) func(*page.Page) { return func(p *page.Page) { p.ImageShare, p.Kind = 100, kind } }
	asIs := func(*page.Page) {}
	for name, c := range map[string]struct {
		text   string
		change func(*page.Page)
		want   budget.UnreadKind
	}{
		"a divider":                     {middle + " Teilhaushalt 2", asIs, ""},
		"a divider on a photo":          {middle + " Teilhaushalt 2", large, ""},
		"a map":                         {" Übersichtskarte der Ortsteile", pictured, ""},
		"prose":                         {prose, asIs, ""},
		"prose beside a photo":          {prose, pictured, ""},
		"prose with a text layer":       {prose, layered, ""},
		"a list with symbol bullets":    {" Ziele\n \ufffd Kurze Wege\n \ufffd Gute Schulen", asIs, ""},
		"a scan that shows a picture":   {"", seenAs(page.Picture), ""},
		"a scan that shows prose":       {" Die St\ufffddt liegt am Ufer", seenAs(page.Prose), ""},
		"a scan":                        {"", pictured, budget.Scanned},
		"a scan with a running head":    {" Stadt Musterau     Haushaltsplan 2024", pictured, budget.Scanned},
		"a scan with a long head":       {strings.Repeat(" Stadt Musterau   Der Bürgermeister   Amt für Finanzen und Steuern   Am Markt\n", 3), pictured, budget.Scanned},
		"a scan below a large heading":  {" Teilhaushalt 2", large, budget.Scanned},
		"a scan with a stamp":           {middle + " ENTWURF", large, budget.Scanned},
		"a table pasted beside a chart": {" Schuldenübersicht\n Grafik 2", pictured, budget.Scanned},
		"a table pasted into prose":     {prose + " Die Tabelle zeigt die Schulden.", pictured, budget.Pictured},
		"a layer with amounts":          {prose + " Der Höchstbetrag ist 1.200.000 Euro.", layered, budget.ScannedWithText},
		"an illegible scan":             {"", seenAs(page.Illegible), budget.Illegible},
		"a scan with a lost digit":      {" Summe 1.\ufffd00", seenAs(page.Prose), budget.Illegible},
		"garbled text":                  {" \ufffd\ufffd\ufffd \ufffd\ufffd\ufffd\ufffd", asIs, budget.Garbled},
	} {
		pages := typeset("#Ergebnisplan 2024" + smallPlan + "~~~" + c.text)
		c.change(&pages[1])
		r := readPages(t, pages, read.Options{}).Reading
		var got budget.UnreadKind
		if len(r.Unread) > 0 {
			got = r.Unread[0].Kind
		}
		if got != c.want {
			t.Errorf("%s is listed as %q, want %q", name, got, c.want)
		}
		if lost := slices.Contains(r.LostPages(), 2); c.want == "" && lost || c.want == budget.Scanned && !lost {
			t.Errorf("%s: lost is %t", name, lost)
		}
	}
}

func TestACoverWithAPhotoIsNoScan(t *testing.T) {
	pages := typeset(" Haushaltsplan 2024\n~~~#Ergebnisplan" + smallPlan)
	pages[0].ImageShare = 80
	for i := range pages[0].Words {
		pages[0].Words[i].Size = 24 * page.Point
	}
	if r := readPages(t, pages, read.Options{}).Reading; len(r.Unread) > 0 || r.PartlyRead() {
		t.Errorf("unread: %v", r.Unread)
	}
}
