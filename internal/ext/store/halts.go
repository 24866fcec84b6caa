package store

import "context"

// HaltKind is what a halt stops.
type HaltKind string

// The kinds.
const (
	NodeHalt  HaltKind = "node"
	StageHalt HaltKind = "stage"
	PoolHalt  HaltKind = "pool"
)

// Halt is a quarantined node, a locked stage or a paused pool.
type Halt struct {
	Kind   HaltKind `json:"kind"`
	Name   string   `json:"name"`
	Reason string   `json:"reason"`
	At     Time     `json:"at"`
}

// AddHalt records a halt, and reports whether it is new.
func (t Tx) AddHalt(ctx context.Context, h Halt) (bool, error) {
	count, err := t.affected(ctx, "addHalt", string(h.Kind), h.Name, h.Reason, int64(h.At))
	return count > 0, err
}

// DropHalt ends a halt, and reports whether there was one.
func (t Tx) DropHalt(ctx context.Context, kind HaltKind, name string) (bool, error) {
	count, err := t.affected(ctx, "dropHalt", string(kind), name)
	return count > 0, err
}

// Halts are all that are in force.
type Halts []Halt

// Halts lists them.
func (t Tx) Halts(ctx context.Context) (Halts, error) {
	return all(ctx, t, "halts", func(h *Halt) []any { return []any{&h.Kind, &h.Name, &h.Reason, &h.At} })
}

// Find gives the halt of a node, stage or pool, if it has one.
func (halts Halts) Find(kind HaltKind, name string) (Halt, bool) {
	for _, h := range halts {
		if h.Kind == kind && h.Name == name {
			return h, true
		}
	}
	return Halt{}, false
}
