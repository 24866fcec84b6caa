package config

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestFileIsLaidOverTheDefaults(t *testing.T) {
	want := Default()
	want.Pools.CPU, want.Limits.Time.Duration = 0, 90*time.Second
	if got, err := Parse([]byte("\ufeff[pools]\r\ncpu = 0\r\n[limits]\r\ntime = '90s'\r\n")); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEveryFormGivesTheSameSettings(t *testing.T) {
	want := Default()
	want.OCR.Enabled, want.Fetch.Contact = false, "Kö = True;"
	want.Inbox.Classifiers = []Classifier{{Name: "a", Engine: EngineLocal}}
	const text = "ocr.enabled = false\nfetch.contact = 'Kö = True;'\n[[inbox.classifiers]]\nname = 'a'\nengine = 'local'\n"
	var wide []byte
	for _, r := range "\ufeff" + text {
		wide = append(wide, byte(r), byte(r>>8))
	}
	for _, form := range []string{
		text, string(wide), strings.ReplaceAll(text, "ö", "\xf6"), "# Titel\n\n" + strings.ReplaceAll(text, "\n", "\r\n"),
		strings.NewReplacer("ocr.enabled", "OCR.Enabled", " = false", "\u00a0= false", "local", "Local").Replace(text),
	} {
		if got, err := Parse([]byte(form)); !reflect.DeepEqual(got, want) || err != nil {
			t.Errorf("%q: got %+v, %v", form, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\ndatabse = 'postgres://a:geheim@b'":           `line 2: unknown setting "databse"`,
		"database = postgres://a:geheim@b":              "line 1",
		"limits.time = '10'":                            `like "90s"`,
		"limits.time = 10":                              `like "90s"`,
		"[pools]\nllm = 1\ncpu = -1\ndb = 1":            "line 3: each of pools must have between 0 and",
		"Einstellungen\n[pools]":                        "line 1: toml: ",
		"\nocr.enabled = True":                          "line 2: toml: ",
		`repair.repo = "C:\Users\amt"`:                  "line 1: toml: ",
		"repair.command = [\n'a',\n]\nrepair.turns = 0": "line 4: repair.turns",
		"[node]\nheartbeat = '5s'\ndead_after = '9s'":   "line 3: node.dead_after",
		"[[inbox.targets]]\nname = 'a'\ntype = 'ftp'":   "line 3: the inbox's target a: type must be",
		"guard.canary_size = 0\nrepair.turns = 0":       "at least 1\nline 2: repair.turns",
		"a = " + strings.Repeat("[", 100_000):           "line 1",
		"retry.attempts = 0":                            "at least 1",
		"node.dead_after = '15s'":                       "3 times node.heartbeat",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "geheim") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
