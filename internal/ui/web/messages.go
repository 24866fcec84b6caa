package web

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// A translation is the German of one format that the program makes messages from.
type translation struct {
	english *regexp.Regexp
	german  string
	// nested marks the arguments that are messages themselves.
	nested []bool
}

var verb = regexp.MustCompile(`%[.\d]*[sdqvw]`)

var loadTranslations = sync.OnceValues(func() (list []translation, err error) {
	var formats map[string]string
	text, err := files.ReadFile("messages.toml")
	if err == nil {
		err = toml.Unmarshal(text, &formats)
	}
	// The longer of two formats that fit says more.
	for _, format := range slices.SortedFunc(maps.Keys(formats), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		t, fixed := translation{german: formats[format]}, verb.Split(format, -1)
		pattern := "(?s)^" + regexp.QuoteMeta(fixed[0])
		for i, v := range verb.FindAllString(format, -1) {
			t.nested = append(t.nested, v == "%w" || v == "%v")
			pattern += cmp.Or(map[string]string{"%d": `(-?\d+)`, "%q": `(".*?")`}[v], "(.*?)") + regexp.QuoteMeta(fixed[i+1])
		}
		t.english = regexp.MustCompile(strings.ReplaceAll(pattern, "%%", "%") + "$")
		list = append(list, t)
	}
	return list, err
})

// message is a text of the program's in the language that it could be given in.
type message struct {
	Text     string
	Language language
}

// message translates an error or a note. Those are stored in English, so they are known again by their format.
func (l language) message(text string) message {
	if l == german {
		if translated, ok := inGerman(text); ok {
			return message{translated, german}
		}
	}
	return message{text, english}
}

func inGerman(text string) (string, bool) {
	list, _ := loadTranslations() // The server has not started without them.
	for _, t := range list {
		match := t.english.FindStringSubmatch(text)
		args, ok := make([]any, len(t.nested)), match != nil
		for i := 0; ok && i < len(args); i++ {
			if args[i] = match[i+1]; t.nested[i] {
				args[i], ok = inGerman(match[i+1])
			}
		}
		if ok {
			return fmt.Sprintf(t.german, args...), true
		}
	}
	// Errors are chained with a colon. A link that has no translation, such as a file's name, stays.
	if head, tail, chained := strings.Cut(text, ": "); chained {
		first, known := inGerman(head)
		rest, alsoKnown := inGerman(tail)
		return first + ": " + rest, known || alsoKnown
	}
	return text, false
}
