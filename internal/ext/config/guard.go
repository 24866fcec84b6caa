package config

import (
	"errors"
	"net/url"
	"time"

	"beleg/internal/budget/guard"
)

// WebhookSecretVariable holds the key that signs the guard's webhook.
const WebhookSecretVariable = "BELEG_WEBHOOK_SECRET"

// Guard says how packages are formed and judged. docs/guard.md explains each setting.
type Guard struct {
	PackageSize int `toml:"package_size"`
	// PackageWait is the longest that a document waits for others of its family.
	PackageWait Duration `toml:"package_wait"`
	CanarySize  int      `toml:"canary_size"`
	// Webhook is told of each red verdict.
	Webhook string `toml:"webhook"`
	guard.Thresholds
}

func defaultGuard() Guard {
	return Guard{PackageSize: 50, PackageWait: Duration{10 * time.Minute}, CanarySize: 10, Thresholds: guard.Defaults()}
}

func (g Guard) validate() error {
	if g.PackageSize < 1 || g.CanarySize < 1 {
		return errors.New("guard.package_size and guard.canary_size must be at least 1")
	}
	if u, err := url.Parse(g.Webhook); g.Webhook != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return errors.New("guard.webhook must be an http or https URL")
	}
	return g.Validate()
}
