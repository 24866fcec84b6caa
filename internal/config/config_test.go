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

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\ndatabse = 'postgres://a:geheim@b'": `line 2: unknown setting "databse"`,
		"database = postgres://a:geheim@b":    "line 1",
		"limits.time = '10'":                  `like "90s"`,
		"limits.time = 10":                    `like "90s"`,
		"pools.cpu = -1":                      "between 0 and",
		"retry.attempts = 0":                  "at least 1",
		"node.dead_after = '15s'":             "3 times node.heartbeat",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "geheim") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
