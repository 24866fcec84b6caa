// Package config holds the settings of a node, and reads them from TOML.
package config

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"time"

	"beleg/internal/paper/pdf"
	"beleg/internal/paper/textfile"
)

// Config is all that a configuration file can say. docs/reference.md explains each setting.
type Config struct {
	Database string `toml:"database"`
	Blobs    string `toml:"blobs"`
	Pools    Pools  `toml:"pools"`
	Limits   Limits `toml:"limits"`
	Retry    Retry  `toml:"retry"`
	Node     Node   `toml:"node"`
	Fetch    Fetch  `toml:"fetch"`
	OCR      OCR    `toml:"ocr"`
	Models   Models `toml:"models"`
	Guard    Guard  `toml:"guard"`
	Repair   Repair `toml:"repair"`
	Serve    Serve  `toml:"serve"`
	Inbox    Inbox  `toml:"inbox"`
}

// Pools are the numbers of jobs that a node works at once. With 0 it leaves a pool to other nodes.
type Pools struct {
	Fetch int `toml:"fetch"`
	CPU   int `toml:"cpu"`
	LLM   int `toml:"llm"`
	DB    int `toml:"db"`
	Case  int `toml:"case"`
}

// Limits bound one job in a child process.
type Limits struct {
	Time      Duration `toml:"time"`
	MemoryMiB int64    `toml:"memory_mib"`
}

// Retry says how infrastructure errors are retried.
type Retry struct {
	Attempts int `toml:"attempts"`
	// Backoff is the first pause. Each further one is four times as long, up to an hour.
	Backoff Duration `toml:"backoff"`
	// Patience is the longest pause that a command sits out before it leaves the job to a later one.
	Patience Duration `toml:"patience"`
}

// Node says how nodes notice each other's work and death.
type Node struct {
	// Name outlives restarts, so that a quarantine does too. By default it comes from the host and the data folder.
	Name      string   `toml:"name"`
	Poll      Duration `toml:"poll"`
	Heartbeat Duration `toml:"heartbeat"`
	DeadAfter Duration `toml:"dead_after"`
}

// Fetch says how the web is asked.
type Fetch struct {
	Contact  string   `toml:"contact"`
	Interval Duration `toml:"interval"`
	MaxMiB   int64    `toml:"max_mib"`
}

// Duration is written with its unit: "90s", "10m".
type Duration struct{ time.Duration }

// UnmarshalText accepts only a time above zero.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil || d.Duration < time.Millisecond {
		return fmt.Errorf(`%q is no time of 1ms or more; write it like "90s" or "10m"`, text)
	}
	return nil
}

// Default is what holds without a file.
func Default() Config {
	return Config{
		Pools:  Pools{Fetch: 8, CPU: runtime.GOMAXPROCS(0), LLM: 4, DB: 2, Case: 4},
		Limits: Limits{Time: Duration{10 * time.Minute}, MemoryMiB: 4096},
		Retry:  Retry{Attempts: 8, Backoff: Duration{time.Second}, Patience: Duration{10 * time.Second}},
		Node:   Node{Poll: Duration{500 * time.Millisecond}, Heartbeat: Duration{10 * time.Second}, DeadAfter: Duration{time.Minute}},
		Fetch:  Fetch{Interval: Duration{time.Second}, MaxMiB: 512},
		OCR:    OCR{Enabled: true, Language: "deu"},
		Models: defaultModels(),
		Guard:  defaultGuard(),
		Repair: defaultRepair(),
		Serve:  defaultServe(),
		Inbox:  defaultInbox(),
	}
}

// Parse lays a file's settings over the defaults.
func Parse(data []byte) (Config, error) {
	return textfile.ReadTOML(data, Default, func(c *Config) error {
		c.lower()
		return c.validate()
	})
}

// MissedBeats is how many heartbeats in a row a node must be able to miss without being taken for dead.
const MissedBeats = 3

// nodeName is fit to be part of a queue's and a folder's name.
var nodeName = regexp.MustCompile(`^([a-z0-9](-?[a-z0-9])*)?$`)

func (c Config) validate() error {
	const maxSlots, maxMiB = 1000, 1 << 20
	p := c.Pools
	switch {
	case min(p.Fetch, p.CPU, p.LLM, p.DB, p.Case) < 0 || max(p.Fetch, p.CPU, p.LLM, p.DB, p.Case) > maxSlots:
		return fmt.Errorf("each of pools must have between 0 and %d slots", maxSlots)
	case c.Limits.MemoryMiB < 1 || c.Limits.MemoryMiB > maxMiB:
		return fmt.Errorf("limits.memory_mib must be between 1 and %d", maxMiB)
	case c.Fetch.MaxMiB < 1 || c.Fetch.MaxMiB > pdf.MaxMiB:
		return fmt.Errorf("fetch.max_mib must be between 1 and %d", pdf.MaxMiB)
	case c.Retry.Attempts < 1:
		return errors.New("retry.attempts must be at least 1")
	case c.Node.DeadAfter.Duration < MissedBeats*c.Node.Heartbeat.Duration:
		return fmt.Errorf("node.dead_after must be at least %d times node.heartbeat, or live nodes would be taken for dead", MissedBeats)
	case !nodeName.MatchString(c.Node.Name) || len(c.Node.Name) > 32:
		return errors.New("node.name takes up to 32 small letters and digits, with single hyphens between them")
	}
	return errors.Join(c.Models.validate(), c.Guard.validate(), c.Repair.validate(), c.Serve.validate(), c.Inbox.Validate())
}
