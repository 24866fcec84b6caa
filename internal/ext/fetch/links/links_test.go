package links

import (
	"net/url"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	base := &url.URL{Scheme: "https", Host: "stadt.test", Path: "/a/"}
	for page, want := range map[string]string{
		`<a href="x.pdf#page=2">Haushalts&shy;plan</a><a href=x.pdf>Haushalt</a>`:                                                                                 "/a/x.pdf",
		`<a href="get?id=1&amp;f=HH_2026">Ansicht</a>`:                                                                                                            "/a/get?id=1&f=HH_2026",
		`<base href="/b/"><a href=" 100% plan.pdf ">Doppelhaushalt</a>`:                                                                                           "/b/100%25%20plan.pdf",
		"<meta charset=iso-8859-1><a href=k>K\xe4mmerei</a>":                                                                                                      "/a/k",
		`<h2>Haushalt</h2><h3>2026</h3><a href=1.pdf>Band 1</a><a href=2.pdf>Anfahrt</a>`:                                                                         "/a/1.pdf",
		`<table><tr><td>Jahresabschluss<td><a href=d?1>PDF</a><tr><td>Abfall<td><a href=d?2>PDF</a>`:                                                              "/a/d?1",
		`<title>Haushalt</title><iframe src=v.pdf></iframe>`:                                                                                                      "/a/v.pdf",
		`<meta http-equiv=refresh content="0; URL='/neu'">`:                                                                                                       "/neu",
		`<a href=1.pdf><img alt=Symbol title="Haushaltsplan"></a><a href=2.pdf><i class=material-icons>description</i></a>`:                                       "/a/1.pdf",
		`<h1>Vorlage 7</h1><a href=1.pdf>Haushaltsplan</a><a href=2.pdf>Anlage 3: Schulden</a><a href=3.pdf>Kläranlage</a>`:                                       "/a/1.pdf /a/2.pdf",
		`<h2>Haushalt 2026</h2><ul><li><a href=1.pdf>Vorbericht</a><li><a href=2.pdf>05 Soziales</a></ul>`:                                                        "/a/1.pdf /a/2.pdf",
		`<h2>Satzungen & Haushalt</h2><ul><li><a href=1.pdf>Haushaltssatzung</a><li><a href=2.pdf>Hundesteuer</a></ul>`:                                           "/a/1.pdf",
		`<h2>Bebauungsplan</h2><a href=1.pdf>Anlage 3</a>`:                                                                                                        "",
		`<a href="/pdfjs/viewer.html?file=%2Fd%3Fid%3D1">Haushalt</a><a href="get.php?file=x.pdf">Haushalt</a>`:                                                   "/d?id=1 /a/get.php?file=x.pdf",
		`<h1>Haushalt</h1><form action=get><input type=hidden name=id value=7><button>PDF</button></form>`:                                                        "/a/get?id=7",
		`<form method=post action=shop><input type=submit value="Haushaltsplan bestellen"></form><h1>Haushalt</h1><form action=ok><button>Weiter</button></form>`: "",
		`<form action=download><input name=mail><input type=submit value="Haushaltsplan"></form>`:                                                                 "",
		`<a href=r.pdf>Haushaltsrede</a><a href=h>Haushaltshilfe</a><a href=haushalt.jpg>Bild</a>`:                                                                "",
		`<a href="mailto:k@stadt.test">Kämmerei</a><a href="file:///haushalt.pdf">Haushalt</a>`:                                                                   "",
	} {
		found, err := Find([]byte(page), "text/html", base)
		var got []string
		for _, l := range found {
			if l.Rank >= Topic {
				got = append(got, strings.TrimPrefix(l.URL, "https://stadt.test"))
			}
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v", page, got, err)
		}
	}
}

func TestNamesBudget(t *testing.T) {
	for title, want := range map[string]bool{
		"Erlass der Haushaltssatzung": true, "Haushalt 2026/2027": true, "1. Nachtragshaushalt": true,
		"Antrag zum Haushaltsplan": false, "Änderungsliste zum Haushalt 2026": false, "Bebauungsplan 12": false,
	} {
		if NamesBudget(title) != want {
			t.Errorf("%s: want %v", title, want)
		}
	}
}
