package web

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestMessagesAreGivenInGerman(t *testing.T) {
	for text, want := range map[string]string{
		"the page /x is not in the store":                                       "Die Seite /x ist nicht gespeichert",
		"plan.pdf: it is withdrawn already":                                     "plan.pdf: Es ist schon zurückgezogen",
		"the PDF is damaged: it is truncated after 12 bytes; download it again": "Das PDF ist beschädigt: Es bricht nach 12 Bytes ab; laden Sie es noch einmal herunter",
		"only 1 of 9 plan values are verified, and a profile must prove 80 %":   "Nur 1 von 9 Planwerten sind belegt; ein Profil muss 80 % belegen",
		"1.200 € is in mixed units":                                             "1.200 € liegen in gemischten Einheiten",
	} {
		if got := german.message(text); got != (message{want, german}) || english.message(text).Text != text {
			t.Errorf("%q gives %+v", text, got)
		}
	}
	if got := german.message("the moon is full"); got != (message{"the moon is full", english}) {
		t.Errorf("an unknown message gives %+v", got)
	}
}

// A format that has been reworded in the code would be shown in English again.
func TestEachTranslatedFormatIsInTheCode(t *testing.T) {
	var code strings.Builder
	must(0, filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			code.Write(must(os.ReadFile(path)))
		}
		return err
	}))
	var formats map[string]string
	must(0, toml.Unmarshal(must(files.ReadFile("messages.toml")), &formats))
	for format, translated := range formats {
		if !strings.Contains(code.String(), `"`+format) || len(verb.FindAllString(format, -1)) != strings.Count(translated, "%s") {
			t.Errorf("no code says %q, or its German has other arguments", format)
		}
	}
}
