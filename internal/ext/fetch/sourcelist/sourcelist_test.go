package sourcelist

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const u = "https://stadt.test/a"
	full := Entry{URL: u, Municipality: "Mölln", AGS: "01053090", Edition: "2026"}
	for text, want := range map[string]Entry{
		"url,municipality,ags,edition\n" + u + ",Mölln,01053090,2026":                                   full,
		"Quellen, Stand Mai\r\n;;\r\nJahr;GEMEINDE;Schl\xfcssel;Link\r\n\r\n2026;M\xf6lln;1053090;" + u: full,
		"Mölln\t" + u + "\t2026\t01053090\n":                                                            full,
		"\ufeff" + u + "\n\n" + u + "\n":                                                                {URL: u},
		"URL\n" + u + "?id=1,2;x=3":                                                                     {URL: u + "?id=1,2;x=3"},
		u + "/plan,1,2.pdf":                                                                             {URL: u + "/plan,1,2.pdf"},
		"url;municipality\nwww.stadt.test;1053090":                                                      {URL: "https://www.stadt.test/", AGS: "01053090"},
	} {
		got, err := Parse([]byte(text))
		if err != nil || len(got) != 1 {
			t.Errorf("%q: got %v, %v", text, got, err)
			continue
		}
		if want.Line = got[0].Line; got[0] != want {
			t.Errorf("%q: got %+v", text, got[0])
		}
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "no column named url",
		"url\n":                               "no source",
		"PK\x03\x04":                          "save the list as CSV",
		"url;ags\n\n;01053090":                "line 3: the URL is missing",
		"url\nhttp://a.test\nftp://a.test":    "line 3: ftp://a.test: not an http",
		"url;ags\nhttp://a.test;1,05E+06":     `line 2: "1,05E+06" is no AGS`,
		"url,ort\nhttp://a.test,Mölln, Stadt": "line 2: the row has more cells",
		"url\n\"http://a.test\nhttp://b.test": "line 2: the URL runs over several lines",
		"http://a.test;Mölln;Kreis Lauenburg;Norden": "line 1: the columns are unclear",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
