package config

import (
	"errors"
	"time"
)

// Repair says how cases and red packages are repaired. docs/guard.md explains each setting.
type Repair struct {
	// Repo is a checkout of this project.
	Repo string `toml:"repo"`
	// Auto starts a repair after each red package.
	Auto bool `toml:"auto"`
	// Command is the agent, if not the built-in one. Readable has the paths that it needs.
	Command  []string `toml:"command"`
	Readable []string `toml:"readable"`
	Sandbox  bool     `toml:"sandbox"`
	// GateCache and AgentCache are Go's build caches. By default they lie in the user's cache folder.
	GateCache  string `toml:"gate_cache"`
	AgentCache string `toml:"agent_cache"`

	// Turns, Time and Dollars bound the agent's work in one repair, and GateTime one run of the gate.
	Turns    int      `toml:"turns"`
	Time     Duration `toml:"time"`
	Dollars  Price    `toml:"dollars"`
	GateTime Duration `toml:"gate_time"`
	// CaseTurns and CaseDollars bound one attempt at a case.
	CaseTurns   int   `toml:"case_turns"`
	CaseDollars Price `toml:"case_dollars"`
}

func defaultRepair() Repair {
	return Repair{
		Sandbox: true, Turns: 80, Time: Duration{time.Hour}, Dollars: Price{10 * Dollar}, GateTime: Duration{2 * time.Hour},
		CaseTurns: 20, CaseDollars: Price{Dollar},
	}
}

func (r Repair) validate() error {
	switch {
	case r.Turns < 1 || r.CaseTurns < 1:
		return errors.New("repair.turns and repair.case_turns must be at least 1")
	case r.Auto && r.Repo == "":
		return errors.New("repair.auto needs repair.repo")
	}
	return nil
}
