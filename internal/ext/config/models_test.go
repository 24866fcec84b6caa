package config

import (
	"strings"
	"testing"
)

func TestModelsNeedConsentAndAKey(t *testing.T) {
	t.Setenv(KeyVariable, "key")
	if Default().Models.On() {
		t.Error("a key alone turns the models on")
	}
	c, err := Parse([]byte("[models]\nenabled = true\ndaily_limit = 3\nsonnet.cache_read = 0.25"))
	if m := c.Models; err != nil || !m.On() || m.DailyLimit.Dollars != 3*Dollar || m.Sonnet.CacheRead.Dollars != Dollar/4 || m.Sonnet.Name == "" {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestBadModelSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"daily_limit = -1":                   "no amount of dollars",
		"daily_limit = 1e3":                  "no amount of dollars",
		`base_url = "http://models.example"`: "must use https",
		`base_url = "models.example"`:        "must be an http or https URL",
		`opus.name = ""`:                     "must not be empty",
		`key = "secret"`:                     "unknown setting",
	} {
		if _, err := Parse([]byte("[models]\n" + text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
