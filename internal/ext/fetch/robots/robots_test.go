package robots

import (
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestAllows(t *testing.T) {
	const all = "User-agent: *\n"
	filler := strings.Repeat("#\n", 250<<10)
	for _, c := range []struct {
		name, file, path string
		want             bool
	}{
		{"no match", all + "Disallow: /a", "/b", true},
		{"empty rule", all + "Disallow:", "/b", true},
		{"rule before any group", "Disallow: /\n" + all, "/b", true},
		{"longest wins", all + "Allow: /a\nDisallow: /a/b", "/a/b/c", false},
		{"allow wins a tie", all + "Disallow: /a\nAllow: /a", "/a", true},
		{"paths keep their case", all + "Disallow: /A", "/a", true},
		{"own group displaces *", all + "Disallow: /\nUSER-AGENT: Beleg/2\nDisallow: /x", "/a", true},
		{"own group may be empty", all + "Disallow: /\nUser-agent: beleg", "/a", true},
		{"longer token is another agent", "User-agent: belegbot\nDisallow: /", "/a", true},
		{"groups merge", "User-agent: beleg\nDisallow: /a\nUser-agent: x\nAllow: /b\nUser-agent: beleg\nDisallow: /b", "/b", false},
		{"other records end no group", "User-agent: beleg\nSitemap: x\n\nUser-agent: x\nDisallow: /", "/a", false},
		{"BOM, CR, comment", "\ufeffUser-agent: * # all\rDisallow: /a # why\r", "/a", false},
		{"anchor", all + "Disallow: /*.pdf$", "/a.pdf.pdf", false},
		{"anchor sees the query", all + "Disallow: /*.pdf$", "/a.pdf?x", true},
		{"many stars", all + "Disallow: /" + strings.Repeat("*a", 50) + "b", "/" + strings.Repeat("a", 500), true},
		{"raw umlaut", all + "Disallow: /plä", "/pl%c3%a4ne", false},
		{"encoded letter", all + "Disallow: /%62", "/b", false},
		{"encoded slash", all + "Disallow: /a/b", "/a%2Fb", true},
		{"literal star and dollar", all + "Disallow: /a%2A%24", "/a*$", false},
		{"robots.txt itself", all + "Disallow: /", "/robots.txt", true},
		{"rule after 500 KiB", all + filler + "Disallow: /a", "/a", false},
		{"rule cut by the limit", all + strings.Repeat("\n", MaxSize-len(all)-11) + "Disallow: /abc", "/x", true},
	} {
		u, err := url.Parse(c.path)
		if err != nil {
			t.Fatal(err)
		}
		if got := Parse([]byte(c.file), "beleg").Allows(u); got != c.want {
			t.Errorf("%s: allowed = %v", c.name, got)
		}
	}
}

func TestCrawlDelay(t *testing.T) {
	for value, want := range map[string]time.Duration{"2.5": 2500 * time.Millisecond, "1e99": maxDelay, "-1": 0, "NaN": 0} {
		if got := Parse([]byte("User-agent: *\nCrawl-delay: "+value), "beleg").Delay; got != want {
			t.Errorf("%s: got %v", value, got)
		}
	}
}
