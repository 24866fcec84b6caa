package store

import "context"

// Action is the kind of a logbook entry, such as "verdict" or "unlock".
type Action string

// ActorGuard signs what the guard writes into the logbook.
const ActorGuard = "guard"

// ActionVerdict records a package that is not green.
const ActionVerdict Action = "verdict"

// Log is one entry of the logbook, which the database refuses to change or delete.
type Log struct {
	ID int64 `json:"id"`
	At Time  `json:"at"`
	// Actor is a person's name, or the part of the program that decided.
	Actor   string `json:"actor"`
	Action  Action `json:"action"`
	Family  string `json:"family,omitempty"`
	Package int64  `json:"package,omitempty"`
	Message string `json:"message"`
}

// AddLog appends to the logbook.
func (t Tx) AddLog(ctx context.Context, l Log) error {
	return t.exec(ctx, "addLog", int64(l.At), l.Actor, string(l.Action), l.Family, l.Package, l.Message)
}

// Logbook lists the entries on one family or, given none, all. The oldest is first.
func (t Tx) Logbook(ctx context.Context, family string) ([]Log, error) {
	return all(ctx, t, "logbook", func(l *Log) []any {
		return []any{&l.ID, &l.At, &l.Actor, &l.Action, &l.Family, &l.Package, &l.Message}
	}, family)
}

// LastLogged is the time of an action's latest entry.
func (t Tx) LastLogged(ctx context.Context, action Action) (Time, error) {
	return one[Time](ctx, t, "lastLogged", string(action))
}
