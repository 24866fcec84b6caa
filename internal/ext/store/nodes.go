package store

import (
	"context"
	"encoding/json"
	"time"
)

// Node is one running driver.
type Node struct {
	ID      string         `json:"id"`
	Host    string         `json:"host"`
	PID     int            `json:"pid"`
	Version string         `json:"version"`
	Slots   map[string]int `json:"slots"`
	// DeadAfter is the silence after which the node wants its jobs taken over.
	DeadAfter time.Duration `json:"-"`
	LastBeat  Time          `json:"last_beat"`
}

// Beat records that a node is alive now. One that was taken for dead thereby comes back.
func (t Tx) Beat(ctx context.Context, n Node) error {
	now, err := t.Now(ctx)
	if err != nil {
		return err
	}
	slots, err := json.Marshal(n.Slots)
	if err != nil {
		return err
	}
	return t.exec(ctx, "beat", n.ID, n.Host, n.PID, n.Version, string(slots), n.DeadAfter.Milliseconds(), int64(now))
}

// Nodes lists the nodes that have neither left nor been taken for dead.
func (t Tx) Nodes(ctx context.Context) ([]Node, error) {
	var (
		nodes  []Node
		n      Node
		slots  string
		millis int64
	)
	err := t.each(ctx, "nodes", nil, []any{&n.ID, &n.Host, &n.PID, &n.Version, &slots, &millis, &n.LastBeat}, func() error {
		n.Slots, n.DeadAfter = nil, time.Duration(millis)*time.Millisecond
		err := json.Unmarshal([]byte(slots), &n.Slots)
		nodes = append(nodes, n)
		return err
	})
	return nodes, err
}

// DropNode forgets a node.
func (t Tx) DropNode(ctx context.Context, id string) error { return t.exec(ctx, "dropNode", id) }
