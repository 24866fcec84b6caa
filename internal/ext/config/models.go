package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
)

// KeyVariable holds the key for the models. It is no setting, so that it never stands in a file.
const KeyVariable = "ANTHROPIC_API_KEY"

// Models says whether, where and at what price models are asked. docs/reference.md explains each setting.
type Models struct {
	// Enabled is the user's consent that pages leave the machine. A key alone is none.
	Enabled bool     `toml:"enabled"`
	BaseURL string   `toml:"base_url"`
	Timeout Duration `toml:"timeout"`
	// DailyLimit counts all nodes' calls since midnight UTC, and DocumentLimit all that were ever made for one document.
	DailyLimit    Price `toml:"daily_limit"`
	DocumentLimit Price `toml:"document_limit"`
	Sonnet        Model `toml:"sonnet"`
	Opus          Model `toml:"opus"`
	// Key comes from [KeyVariable].
	Key string `toml:"-"`
}

// On reports whether models may and can be asked.
func (m Models) On() bool { return m.Enabled && m.Key != "" }

// Model is a model's name with its prices for a million tokens.
type Model struct {
	Name       string `toml:"name"`
	Input      Price  `toml:"input"`
	Output     Price  `toml:"output"`
	CacheRead  Price  `toml:"cache_read"`
	CacheWrite Price  `toml:"cache_write"`
}

// OCR says how scanned pages are read. docs/reference.md explains each setting.
type OCR struct {
	Enabled  bool   `toml:"enabled"`
	Language string `toml:"language"`
}

// Dollars is money in millionths of a dollar.
type Dollars int64

// Dollar is one dollar.
const Dollar Dollars = 1_000_000

// Price is written in dollars: 20, 0.25.
type Price struct{ Dollars }

// UnmarshalText reads a decimal number exactly.
func (p *Price) UnmarshalText(text []byte) error {
	const places, mostDigits = 6, 6
	whole, fraction, _ := strings.Cut(string(text), ".")
	n, err := strconv.ParseUint(whole+(fraction + "000000")[:places], 10, 63)
	if err != nil || whole == "" || len(whole) > mostDigits || len(fraction) > places {
		return fmt.Errorf("%q is no amount of dollars below a million; write it like 20 or 0.25", text)
	}
	p.Dollars = Dollars(n)
	return nil
}

// String rounds up to the cent, so that nothing spent shows as nothing.
func (d Dollars) String() string {
	const cent = Dollar / 100
	cents := int64((d + cent - 1) / cent)
	return fmt.Sprintf("$%d.%02d", cents/100, cents%100)
}

func defaultModels() Models {
	return Models{
		BaseURL: "https://api.anthropic.com", Timeout: Duration{5 * time.Minute}, DailyLimit: Price{20 * Dollar}, DocumentLimit: Price{5 * Dollar},
		Sonnet: Model{"claude-sonnet-5-5", Price{2 * Dollar}, Price{10 * Dollar}, Price{Dollar / 5}, Price{5 * Dollar / 2}},
		Opus:   Model{"claude-opus-5-5", Price{4 * Dollar}, Price{20 * Dollar}, Price{Dollar / 5}, Price{5 * Dollar}},
		Key:    os.Getenv(KeyVariable),
	}
}

func (m Models) validate() error {
	base, err := url.Parse(m.BaseURL)
	if err != nil || base.Host == "" || base.User != nil || base.Scheme != "https" && base.Scheme != "http" {
		return errors.New("models.base_url must be an http or https URL without a password")
	}
	if host := base.Hostname(); base.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return errors.New("models.base_url must use https unless it is on this machine, because the key is sent to it")
	}
	if m.Sonnet.Name == "" || m.Opus.Name == "" {
		return errors.New("models.sonnet.name and models.opus.name must not be empty")
	}
	return nil
}
