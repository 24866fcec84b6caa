package fetch

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"beleg/internal/ext/fetch/links"
)

func onTown(paths ...string) []string {
	for i, path := range paths {
		paths[i] = townHost + path
	}
	return paths
}

func numbered(format string, count int) (list []string) {
	for i := range count {
		list = append(list, fmt.Sprintf(format, i+1))
	}
	return list
}

// towns have the ways through real municipalities' menus. Their markup and all other pages are made up.
var towns = []town{
	{
		name: "sitemap, and parts beside the plan", address: speakingURL(".html"), sitemap: true,
		menu: []string{"Leben", "Wirtschaft", "Tourismus", "Rathaus"}, way: []string{"Rathaus", "Zahlen/Daten/Statistik", "Finanzen & Steuern", "Haushaltspläne"},
		content: `<h2>2026</h2><ul class="ce-uploads"><li><a href="/fileadmin/a/Gesamt.pdf">Haushaltsplan 2026</a> <span>8 MB</span>
			<li><a href="/fileadmin/a/A3.pdf">Anlage 3: Stellenübersicht</a><li><a href="/fileadmin/a/05.pdf">Teilplan 05</a>
			<li><a href="/fileadmin/a/IP.pdf">Investitionsprogramm</a><li><a href="/fileadmin/a/bm.pdf">Haushaltsrede des Bürgermeisters</a></ul>
			<h2>2025</h2><ul><li><a href="/fileadmin/b/Gesamt.pdf">Haushaltsplan 2025</a></ul>`,
		budgets: onTown("/fileadmin/a/Gesamt.pdf", "/fileadmin/a/A3.pdf", "/fileadmin/a/05.pdf", "/fileadmin/a/IP.pdf", "/fileadmin/b/Gesamt.pdf"),
	},
	{
		name: "a city's list of offices", address: speakingURL(""),
		menu: []string{"Service.Bieten", "Wirtschaft.Entwickeln", "Bildung.Stärken", "Kultur.Erleben", "Stadt.Gestalten"},
		way:  []string{"Stadt.Gestalten", "Verwaltung", "Ämter, Fachbereiche & Eigenbetriebe", "Stadtkämmerei"}, below: map[string][]string{"Ämter, Fachbereiche & Eigenbetriebe": numbered("Fachbereich %d", 40)},
		content: `<h2>Doppelhaushalt 2025/2026</h2><div class="file"><a href="/sites/default/files/b1.pdf">Band 1</a></div>
			<div class="file"><a href="/sites/default/files/b2.pdf">Band 2 – Teilhaushalte</a></div>
			<h2>Beteiligungen</h2><div class="file"><a href="/sites/default/files/bb.pdf">Bericht 2024</a></div>`,
		budgets: onTown("/sites/default/files/b1.pdf", "/sites/default/files/b2.pdf"),
	},
	{
		name: "numbers for addresses, a session, and icons", address: numberedURL, session: true, sitemap: true,
		menu: []string{"Unsere Stadt", "Bürgerservice", "Freizeit", "Bauen & Wohnen"}, way: []string{"Bürgerservice", "Verwaltung", "Was erledige ich wo?", "Haushaltsplan"},
		content: `<h2>Dokumente</h2><div><a href="/loadDocument/1.phtml?FID=2580.160&Ext=PDF"><img src="/i.gif" title="Haushaltsplan 2026"></a></div>
			<div><a href="/loadDocument/2.phtml?FID=2580.161" title="Haushaltsplan 2025 herunterladen"><i class="icon-file"></i></a></div>`,
		budgets: onTown("/loadDocument/1.phtml", "/loadDocument/2.phtml"),
	},
	{
		name: "among the local laws, on the provider's host", address: speakingURL("/"),
		menu: []string{"Rathaus", "Leben & Wohnen", "Tourismus", "Wirtschaft"}, way: []string{"Rathaus", "Politik", "Bekanntmachungen & Ortsrecht", "Ortsrecht"},
		more: map[string]string{"": `<p><a href="/files/bek.pdf">Bekanntmachung der Haushaltssatzung 2026</a>`},
		content: `<table><tr><td>Hauptsatzung<td><a href="http://daten.portal.test/1.pdf">Download</a>
			<tr><td>Haushaltssatzung und -plan 2026<td><a href="http://daten.portal.test/2.pdf">Download</a>
			<tr><td>Hundesteuersatzung<td><a href="http://daten.portal.test/3.pdf">Download</a></table>`,
		budgets: []string{townHost + "/files/bek.pdf", "daten.portal.test/2.pdf"},
	},
	{
		name: "a Verband with a page for each member, and a viewer", address: labelURL,
		menu: []string{"Bürger & Verwaltung", "Gemeinden", "Urlaub", "Bauen"}, way: []string{"Bürger & Verwaltung", "Finanzen", "Haushaltspläne"},
		content: `<p>Die aktuellen Pläne finden Sie hier:`, below: map[string][]string{"Haushaltspläne": {"Altdorf", "Neudorf"}},
		more: map[string]string{
			"Altdorf": `<iframe src="/pdfjs/web/viewer.html?file=%2Fmedia%2Faltdorf_26_27.pdf"></iframe>`,
			"Neudorf": `<a href="/media/neudorf.pdf">Doppelhaushalt 2026/2027</a>`,
		},
		budgets: onTown("/media/altdorf_26_27.pdf", "/media/neudorf.pdf"),
	},
	{
		name: "Satzungen and budgets on one page", address: speakingURL("/"),
		menu: []string{"Leben in Musterhausen", "Kultur & Tourismus", "Wirtschaft & Bauen", "Rathaus & Politik"}, way: []string{"Rathaus & Politik", "Service & Satzungen", "Satzungen & Haushalt"},
		content: `<details><summary>Satzungen</summary><ul><li><a href="/s/1.pdf">Hauptsatzung</a><li><a href="/s/2.pdf">Anlage zur Gebührensatzung</a></ul></details>
			<details><summary>Haushaltspläne</summary><ul><li><a href="/s/3.pdf">2026</a><li><a href="/s/4.pdf">2025</a></ul></details>`,
		budgets: onTown("/s/3.pdf", "/s/4.pdf"),
	},
	{
		name: "a menu of two levels on every page", wholeMenu: true,
		address: func(p *townPage) string { return "/,Lde/startseite" + p.path(slug) + ".html" },
		menu:    []string{"Stadtthemen", "Freizeit", "Wirtschaft", "Bürgerservice"}, way: []string{"Bürgerservice", "Stadtinfo", "Städtische Finanzen / Haushalt"},
		content: `<ul><li><a href="/site/get/params_E1/101/Entwurf.pdf">Haushaltsplan-Entwurf 2025 (6 MB)</a><li><a href="/site/get/params_E2/102/Plan.pdf">Haushaltsplan 2024 (6,5 MB)</a>
			<li><a href="/site/get/params_E3/103/JA.pdf">Jahresabschluss 2014 (13,8 MB)</a></ul>`,
		budgets: onTown("/site/get/params_E1/101/Entwurf.pdf", "/site/get/params_E2/102/Plan.pdf", "/site/get/params_E3/103/JA.pdf"),
	},
	{
		name: "a page for each year", address: func(p *townPage) string { return "/startseite" + p.path(slug) + ".html" },
		menu: []string{"Leben & Umwelt", "Kultur", "Tourist", "Wirtschaft", "Politik"}, way: []string{"Politik", "Verwaltung & Finanzen", "Finanzen", "Haushalt 2026"},
		below: map[string][]string{"Finanzen": {"Haushalt 2025"}}, more: map[string]string{"Haushalt 2025": `<p>Den Plan gibt es <a href="/fileadmin/20/2025.pdf">hier (PDF, 12 MB)</a>.`},
		content: `<h2>Die einzelnen Teile</h2><p><a href="/fileadmin/20/001.pdf">Vorbericht</a> (PDF, 2 MB)<p><a href="/fileadmin/20/002.pdf">Gesamtergebnishaushalt</a>
			<p><a href="/fileadmin/20/003.pdf">THH 04 Finanzmanagement und Recht</a><p><a href="/fileadmin/20/004.pdf">Stellenplan</a>`,
		budgets: onTown("/fileadmin/20/2025.pdf", "/fileadmin/20/001.pdf", "/fileadmin/20/002.pdf", "/fileadmin/20/003.pdf", "/fileadmin/20/004.pdf"),
	},
	{
		name: "an Amt's announcements by year", address: speakingURL(""),
		menu: []string{"Gemeinden", "Leben im Amt", "Verwaltung", "Tourismus"}, way: []string{"Verwaltung", "Amtliche Bekanntmachungen", "2026", "Haushaltssatzung 2026 Musterhausen"},
		below:   map[string][]string{"Amtliche Bekanntmachungen": {"2025", "2024", "2023"}},
		content: `<a href="/files/amt/0815.pdf" title="Die Datei 0815.pdf herunterladen">0815.pdf (1,2 MiB)</a>`,
		budgets: onTown("/files/amt/0815.pdf"),
	},
	{
		name: "numbers for addresses, and no known word before the third click", address: numberedURL,
		menu: []string{"Gäste", "Unternehmen", "Familien", "Unsere Gemeinde"}, way: []string{"Unsere Gemeinde", "Gemeinderat & Gremien", "Haushalt"},
		content: `<table><tr><th>Jahr<th>Plan<th>Rechnung<tr><td>2026<td><a href="/dl/7.php"><img src="/pdf.png" alt="PDF"></a><td>
			<tr><td>2025<td><a href="/dl/8.php"><img src="/pdf.png" alt="PDF"></a><td><a href="/dl/9.php"><img src="/pdf.png" alt="PDF"></a></table>`,
		budgets: onTown("/dl/7.php", "/dl/8.php", "/dl/9.php"),
	},
	{
		name: "four volumes in a folding section", address: speakingURL(""), around: otherFillers, wholeMenu: true,
		menu: []string{"Jugend, Familie und Soziales", "Umwelt und Verkehr", "Wirtschaft und Wissenschaft", "Bürgerservice und Verwaltung"},
		way:  []string{"Bürgerservice und Verwaltung", "Stadtverwaltung", "Haushalt und Finanzen"},
		content: `<div class="accordion"><h3><button>Haushaltsplan 2025/2026</button></h3><div><a href="/fileadmin/m/B1.pdf"><span>Band 1 - Gesamthaushalt</span> <span>PDF 9 MB</span></a>
			<a href="/fileadmin/m/B2.pdf"><span>Band 2 - Produkte</span></a></div><h3><button>Zuwendungen</button></h3><div><a href="/fileadmin/m/Z.pdf">Richtlinie</a></div></div>`,
		budgets: onTown("/fileadmin/m/B1.pdf", "/fileadmin/m/B2.pdf"),
	},
	{
		name: "a menu by audience", address: speakingURL("/index.php"), around: otherFillers,
		menu: []string{"Unternehmen", "Gäste", "Bürger*innen"}, way: []string{"Bürger*innen", "Rathaus & Politik", "Haushalt und Finanzen", "Pläne und Berichte"},
		content: `<ul><li><a href="/medien/bindata/HPL_2026.pdf">Plan 2026</a><li><a href="/medien/bindata/HPL_2025.pdf">Plan 2025</a></ul>`,
		budgets: onTown("/medien/bindata/HPL_2026.pdf", "/medien/bindata/HPL_2025.pdf"),
	},
	{
		name: "files in their page's folder", address: speakingURL("/"), around: otherFillers,
		menu: []string{"Leben & Wohnen", "Freizeit & Kultur", "Rathaus & Politik"}, way: []string{"Rathaus & Politik", "Politik", "Haushalt und Finanzen"},
		content: `<ul><li><a href="hh-plan-2025-2026-nach-anderung.pdf?cid=3ie">HH-Plan 2025 2026 nach Änderung</a><li><a href="ja-2022.pdf?cid=2aa">JA 2022</a></ul>`,
		budgets: onTown("/rathaus-politik/politik/haushalt-und-finanzen/hh-plan-2025-2026-nach-anderung.pdf", "/rathaus-politik/politik/haushalt-und-finanzen/ja-2022.pdf"),
	},
	{
		name: "tiles with a title and a button", address: numberedURL, around: otherFillers,
		menu: []string{"Leben & Wohnen", "Kultur & Freizeit", "Wirtschaft", "Rathaus"}, way: []string{"Rathaus", "Finanzen", "Haushalt der Stadt Musterhausen"},
		content: `<div class="tile"><span class="title">Haushaltsplan 2026</span><a class="button" href="/securedl/81">Herunterladen</a></div>
			<div class="tile"><span class="title">Haushaltsplan 2025</span><a class="button" href="/securedl/82">Herunterladen</a></div>`,
		budgets: onTown("/securedl/81", "/securedl/82"),
	},
	{
		name: "by way of the departments", address: numberedURL, around: otherFillers,
		menu: []string{"Erleben", "Lernen", "Arbeiten", "Mitgestalten"}, way: []string{"Mitgestalten", "Referate", "Referat für Finanzen", "Haushaltspläne"},
		content: `<article><h3>Doppelhaushalt 2026/2027</h3><a href="/assets/a.pdf">Einzelplan 03</a> <a href="/assets/b.pdf">Einzelplan 05</a></article>`,
		budgets: onTown("/assets/a.pdf", "/assets/b.pdf"),
	},
}

func TestAPortalsFormNeedsItsSession(t *testing.T) {
	w := newWorld(t)
	w.handle("ris.test/bi/vo020.asp", func(rw http.ResponseWriter, _ *http.Request) {
		http.SetCookie(rw, &http.Cookie{Name: "ASPSESSIONID", Value: "7"})
		_, _ = io.WriteString(rw, `<h1>Vorlage - Haushaltssatzung 2026</h1><form method=post action=do027.asp><input type=hidden name=DOLFDNR value=12>
			<input type=hidden name=csrf_token value=x><input type=submit value=Vorlage title="Vorlage (Öffnet PDF-Datei in neuem Fenster)"></form>`)
	})
	inSession := func(handle http.HandlerFunc) http.HandlerFunc {
		return func(rw http.ResponseWriter, req *http.Request) {
			if _, err := req.Cookie("ASPSESSIONID"); err == nil {
				handle(rw, req)
			}
		}
	}
	w.handle("ris.test/bi/do027.asp", inSession(func(rw http.ResponseWriter, req *http.Request) {
		if req.PostFormValue("DOLFDNR") == "12" && req.PostFormValue("csrf_token") == "x" && req.URL.RawQuery == "" {
			http.Redirect(rw, req, "tmp/1.pdf", http.StatusFound)
		}
	}))
	w.handle("ris.test/bi/tmp/1.pdf", inSession(func(rw http.ResponseWriter, req *http.Request) {
		if req.Method == http.MethodGet {
			_, _ = io.WriteString(rw, pdf)
		}
	}))
	c := New(w.opts)
	if o := w.expect(w.fetchWith(c, Source{URL: "http://ris.test/bi/vo020.asp"}), "1/0 ok").files[0].Origin; o.URL != "http://ris.test/bi/do027.asp?DOLFDNR=12" {
		t.Errorf("origin %+v", o)
	}
	w.expect(w.fetchWith(c, Source{URL: "http://ris.test/bi/tmp/1.pdf"}), "0/0 gap:not_pdf") // The cookie ended with its crawl.
}

func TestRefreshesAndViewersAreSeenThrough(t *testing.T) {
	w := newWorld(t)
	w.serve("old.test/", `<meta http-equiv=refresh content="0; url=http://new.test/start">`)
	w.serve("new.test/start", `<a href="/show?file=/1.pdf">Haushalt 2025</a><a href=/wait.pdf>Haushalt 2026</a>`)
	w.serve("new.test/show", `<html><script src=pdf.js></script>`)
	w.serve("new.test/wait.pdf", `<html><meta http-equiv=refresh content="3;/2.pdf">Ihr Download beginnt gleich`)
	w.serve("new.test/1.pdf", pdf)
	w.serve("new.test/2.pdf", pdf)
	if o := w.expect(w.fetch("http://old.test/"), "2/0 ok").files[0].Origin; o.Title != "Haushalt 2025" {
		t.Errorf("origin %+v", o)
	}
}

func TestEachFileThatIsLeftHasItsReason(t *testing.T) {
	w := newWorld(t)
	w.serve("s.test/p", `<a href=1.pdf>Haushalt 2026</a><a href=2.pdf>Haushalt 2025</a><a href=3.pdf>Haushaltsrede</a><a href=4.pdf>Abfallkalender</a>
		<a href=http://other.test/5.pdf>Haushalt 2024</a><h2>Bauen</h2><a href=6.pdf>Anlage 1</a><a href=/sport>Sport</a>`)
	w.serve("s.test/1.pdf", pdf)
	got := map[string]links.Skip{}
	for _, s := range w.expect(w.fetchWith(New(w.opts), Source{URL: "http://s.test/p", MaxFiles: 1}), "1/0 ok limit_reached").Skipped {
		got[path.Base(s.URL)] = s.Reason
	}
	want := map[string]links.Skip{"2.pdf": OverLimit, "3.pdf": links.Accompanying, "4.pdf": links.NoBudget, "5.pdf": OtherSite, "6.pdf": links.LonePart}
	if !maps.Equal(got, want) || len(w.asked) != 3 {
		t.Errorf("left %v, and asked for %v", got, w.asked)
	}
}

func TestBudgetsAreFoundFromTheHomePage(t *testing.T) {
	for _, town := range towns {
		t.Run(town.name, func(t *testing.T) {
			w := newWorld(t)
			town.build(w)
			r := w.fetchWith(New(w.opts), Source{URL: "http://" + townHost, FilesElsewhere: true})
			var found []string
			for _, f := range r.files {
				file, _, _ := strings.Cut(strings.TrimPrefix(f.Origin.URL, "http://"), "?")
				found = append(found, file)
			}
			last := slices.IndexFunc(w.asked, func(url string) bool { return len(found) > 0 && strings.HasPrefix(url, found[len(found)-1]) })
			t.Logf("%d of %d files after %d requests; %d in all", len(found), len(town.budgets), last+1, len(w.asked))
			if slices.Sort(found); !slices.Equal(found, slices.Sorted(slices.Values(town.budgets))) || r.err != nil || len(r.Gaps) > 0 {
				t.Errorf("found %v; %v, %v; asked for\n%s", found, r.err, r.Gaps, strings.Join(w.asked, "\n"))
			}
		})
	}
}
