package web

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/pelletier/go-toml/v2"
	tags "golang.org/x/text/language"

	"beleg/internal/budget"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/budget/lexicon"
	"beleg/internal/ext/store"
	"beleg/internal/paper/amount"
)

type language string

const (
	english language = "en"
	german  language = "de"
)

var matcher = tags.NewMatcher([]tags.Tag{tags.English, tags.German})

func languageOf(r *http.Request) language {
	_, i := tags.MatchStrings(matcher, r.Header.Get("Accept-Language"))
	return []language{english, german}[i]
}

// catalog has the German of each English text, and both for the words that the program uses as codes.
type catalog struct {
	Texts map[string]string    `toml:"texts"`
	Codes map[string][2]string `toml:"codes"`
}

var loadCatalog = sync.OnceValues(func() (c catalog, err error) {
	text, err := files.ReadFile("german.toml")
	if err == nil {
		err = toml.Unmarshal(text, &c)
	}
	return c, err
})

func (l language) text(text string, args ...any) string {
	c, _ := loadCatalog() // The server has not started without it.
	if translated := c.Texts[text]; l == german && translated != "" {
		text = translated
	}
	if len(args) == 0 {
		return text
	}
	return fmt.Sprintf(text, args...)
}

// word names a code such as a status or a phase. One that the catalog lacks stays as it is.
func (l language) word(code any) string {
	c, _ := loadCatalog() // The server has not started without it.
	words, known := c.Codes[fmt.Sprint(code)]
	switch stage, target, qualified := strings.Cut(fmt.Sprint(code), ":"); {
	case qualified && !known:
		return l.word(stage) + ":" + target
	case !known:
		return fmt.Sprint(code)
	case l == german:
		return words[1]
	}
	return words[0]
}

func (l language) concept(concept budget.Concept) string {
	name := lexicon.NameOf(concept)
	if l == german {
		return cmp.Or(name.German, string(concept))
	}
	return cmp.Or(name.English, string(concept))
}

// figure writes a key figure's value with its unit.
func (l language) figure(value amount.Cents, unit keyfigure.Unit) string {
	return l.money(value) + map[keyfigure.Unit]string{keyfigure.Euros: "\u00a0€", keyfigure.Percent: "\u00a0%"}[unit]
}

var editionCode = regexp.MustCompile(` (plan|nachtrag|jahresabschluss)(?:-(\d+))?(?::(\w+))?(?:, (\w+))?$`)

// edition spells out the code that a title ends in, such as "nachtrag-2:adopted".
func (l language) edition(title string) string {
	at := editionCode.FindStringSubmatch(title)
	if at == nil {
		return title
	}
	words := []string{strings.TrimSpace(l.word(at[1]) + " " + at[2])}
	for _, code := range given(at[3], at[4]) {
		words = append(words, l.word(code))
	}
	return strings.TrimSuffix(title, at[0]) + " " + strings.Join(words, ", ")
}

var anglicize = strings.NewReplacer(".", ",", ",", ".")

func (l language) money(c amount.Cents) string {
	text := strings.Replace(c.German(), "-", "−", 1)
	if l == german {
		return text
	}
	return anglicize.Replace(text)
}

func (l language) count(n int) string { return l.money(amount.Cents(n) * amount.Euro) }

func (l language) time(t store.Time) string {
	if t == 0 {
		return ""
	}
	return time.UnixMilli(int64(t)).UTC().Format(map[language]string{english: "2006-01-02 15:04:05 UTC", german: "02.01.2006 15:04:05 UTC"}[l])
}

// day writes a date that is given as in ISO 8601.
func (l language) day(date string) string {
	if day, err := time.Parse(time.DateOnly, date); err == nil && l == german {
		return day.Format("02.01.2006")
	}
	return date
}
