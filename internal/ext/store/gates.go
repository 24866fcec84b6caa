package store

import "context"

// GateState is how far a branch has come.
type GateState string

// The states. A release passes through the last four, and resumes at any of them.
const (
	GateRunning   GateState = "running"
	GateRejected  GateState = "rejected"
	GatePassed    GateState = "passed"
	GateMerging   GateState = "merging"
	GateOnTrial   GateState = "on_trial"
	GateReleased  GateState = "released"
	GateWithdrawn GateState = "rolled_back"
)

// Gate is one run of the gate.
type Gate struct {
	ID     int64
	At     Time
	Branch string
	// Code is a hash of the branch's files without the expectation. Expectation is that file's, once a shadow has begun.
	Code, Expectation string
	State             GateState
	// Report is in a form that only its writer knows.
	Report string
}

// AddGate records a run and returns its ID.
func (t Tx) AddGate(ctx context.Context, g Gate) (int64, error) {
	return one[int64](ctx, t, "addGate", int64(g.At), g.Branch, g.Code, g.Expectation, string(g.State), g.Report)
}

// SetGate writes a run's expectation, state and report.
func (t Tx) SetGate(ctx context.Context, g Gate) error {
	return t.exec(ctx, "setGate", g.ID, g.Expectation, string(g.State), g.Report)
}

// Gates lists all runs, oldest first.
func (t Tx) Gates(ctx context.Context) ([]Gate, error) {
	return all(ctx, t, "gates", func(g *Gate) []any {
		return []any{&g.ID, &g.At, &g.Branch, &g.Code, &g.Expectation, &g.State, &g.Report}
	})
}

// ReadDocuments lists all that have been read, whatever came of it.
func (t Tx) ReadDocuments(ctx context.Context) ([]string, error) {
	return column[string](ctx, t, "readDocuments")
}
