package fetch

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"beleg/internal/paper/textfile"
)

const (
	townHost  = "www.musterhausen.test"
	townPages = 300
)

// town is a municipality's web site: a tree of pages, each with the main menu, its own entries and a footer.
type town struct {
	name string
	// menu has the main entries, and way the labels from one of them to the page with content.
	menu, way []string
	content   string
	// more adds content to the pages with these labels, and "" is the home page. below gives pages further entries.
	more  map[string]string
	below map[string][]string
	// address makes a page's URL.
	address func(p *townPage) string
	// around replaces the usual fillers.
	around  []string
	sitemap bool
	// wholeMenu puts the second level into the main menu too.
	wholeMenu bool
	// session sends a visitor without a cookie round in circles.
	session bool
	// budgets are the files to be found, by host and path. All other PDFs are to be left.
	budgets []string
}

type townPage struct {
	label    string
	number   int
	parent   *townPage
	children []*townPage
}

func (p *townPage) path(segment func(label string) string) string {
	if p.parent == nil {
		return ""
	}
	return p.parent.path(segment) + "/" + segment(p.label)
}

func slug(label string) string {
	words := strings.Fields(strings.NewReplacer("&", " ", "/", " ").Replace(label))
	for i, w := range words {
		words[i] = textfile.Compact(w)
	}
	return strings.Join(words, "-")
}

func speakingURL(suffix string) func(*townPage) string {
	return func(p *townPage) string { return p.path(slug) + suffix }
}

func labelURL(p *townPage) string { return p.path(url.PathEscape) + "/" }

func numberedURL(p *townPage) string { return fmt.Sprintf("/seite/%d/index.php", 2580+p.number) }

// fillers are the entries around the way. Many have words that are on ways to budgets too.
var fillers = strings.Split("Bürgermeister;Öffnungszeiten;Ansprechpartner;Stellenangebote;Ausschreibungen;Wahlen;Formulare;Standesamt;"+
	"Friedhofsverwaltung;Gebührensatzungen;Abfallkalender;Haushaltshilfe;Feuerwehr;Kindertagesstätten;Schulen;Senioren;Vereine;Bücherei;"+
	"Bebauungspläne;Öffentliche Bekanntmachungen;Sportanlagen;Klimaschutz;Finanzamt;Partnerstädte;Geschichte;Ortsteile;Jugendpolitik;"+
	"Fachbereich Bauen;Fachbereich Ordnung;Rathausgalerie;Wandern;Unterkünfte;Gewerbegebiete;Breitband;Mängelmelder;Amtsblatt;Downloads", ";")

var otherFillers = strings.Split("Oberbürgermeisterin;Stadtrat;Ausschüsse;Beiräte;Bürgerbeteiligung;Online-Dienste;Lebenslagen;Notdienste;Fundbüro;"+
	"Stadtarchiv;Stadtwerke;Statistik;Gleichstellung;Integration;Ehrenamt;Parken;Radfahren;Märkte;Bäder;Theater;Service;Infomaterial;Satzungen;"+
	"Steuern & Gebühren;Beteiligungen;Vergabe;Ausbildung;Europa;Digitale Stadt;Stadtporträt;Ehrenbürger;Hochwasser;Energie;Schiedsamt;Rente;Tiere;Ämter A-Z", ";")

var headlines = []string{
	"Rat berät den Haushalt %d in öffentlicher Sitzung", "Sperrung der Hauptstraße ab Mai %d", "Ferienprogramm %d: jetzt anmelden",
	"Kämmerer stellt Eckdaten für %d vor", "Haushalt %d verabschiedet", "Rathaus bleibt am Brückentag %d geschlossen",
}

// grow makes the tree. The way is always among the last entries of its menu.
func (t town) grow() (pages []*townPage, goal *townPage) {
	add := func(parent *townPage, label string) *townPage {
		if i := slices.IndexFunc(parent.children, func(p *townPage) bool { return p.label == label }); i >= 0 {
			return parent.children[i]
		}
		p := &townPage{label: label, number: len(pages), parent: parent}
		pages, parent.children = append(pages, p), append(parent.children, p)
		return p
	}
	home := &townPage{}
	pages, goal = []*townPage{home}, home
	for i := range 60 {
		add(add(home, "Aktuelles"), fmt.Sprintf(headlines[i%len(headlines)], 2026-i/len(headlines)))
	}
	fillers := fillers
	if t.around != nil {
		fillers = t.around
	}
	fill := func(p *townPage, count int) {
		for i := 0; i < count && len(pages) < townPages; i++ {
			add(p, fillers[(p.number*7+i*3)%len(fillers)])
		}
	}
	for _, label := range t.menu {
		fill(add(home, label), 9)
	}
	for i, label := range t.way {
		if goal = add(goal, label); i > 0 && i < len(t.way)-1 {
			fill(goal, 12)
		}
		for _, entry := range t.below[label] {
			add(goal, entry)
		}
	}
	for i := 62; len(pages) < townPages; i++ {
		if pages[i] != goal && pages[i].parent != goal {
			fill(pages[i], 4)
		}
	}
	return pages, goal
}

func (t town) build(w *world) {
	pages, goal := t.grow()
	list := func(entries []*townPage) (text string) {
		for _, p := range entries {
			text += fmt.Sprintf(`<li><a href="%s">%s</a>`, html.EscapeString(t.address(p)), html.EscapeString(p.label))
		}
		return "<ul>" + text + "</ul>"
	}
	menu := list(pages[0].children)
	for _, section := range pages[0].children[1:] {
		if t.wholeMenu {
			menu += list(section.children)
		}
	}
	sitemap := `<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for _, p := range pages {
		address, entries, content := "/", pages[1].children[:6], t.more[p.label]
		if p.parent != nil {
			address, entries = t.address(p), p.children
		}
		if p == goal {
			content = t.content
		} else if p.label == "Amtsblatt" || p.label == "Formulare" {
			content = fmt.Sprintf(`<a href="/files/%d.pdf">%s %d (PDF)</a>`, p.number, p.label, p.number)
		}
		text := fmt.Sprintf(`<!doctype html><meta charset=utf-8><title>%[1]s | Musterhausen</title><header><nav>%s</nav></header><main><h1>%[1]s</h1>%[3]s%s</main>
			<footer><a href="/impressum">Impressum</a> <a href="/files/stadtplan.pdf">Stadtplan</a></footer>`,
			html.EscapeString(cmp.Or(p.label, "Willkommen")), menu, content, list(entries))
		path, _ := url.PathUnescape(address)
		w.handle(townHost+path, func(rw http.ResponseWriter, req *http.Request) {
			if _, err := req.Cookie("session"); err != nil && t.session {
				http.SetCookie(rw, &http.Cookie{Name: "session", Value: "1", Path: "/"})
				http.Redirect(rw, req, address, http.StatusFound)
				return
			}
			_, _ = io.WriteString(rw, text)
		})
		sitemap += "<url><loc>http://" + townHost + html.EscapeString(address) + "</loc></url>"
	}
	if t.sitemap {
		w.serve(townHost+"/robots.txt", "Sitemap: http://"+townHost+"/index.xml\nUser-agent: *\nDisallow: /typo3conf/")
		w.serve(townHost+"/index.xml", "<sitemapindex><sitemap><loc>/news.xml</loc></sitemap><sitemap><loc>/pages.xml</loc></sitemap></sitemapindex>")
		w.serve(townHost+"/pages.xml", sitemap+"</urlset>")
	}
	for _, file := range t.budgets {
		w.serve(file, pdf+file)
	}
}
