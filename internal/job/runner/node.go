package runner

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gofrs/flock"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// node is this process among those that work the queue.
type node struct {
	store.Node
	// lock is held for as long as the process lives. The system frees it however that ends.
	lock *flock.Flock
	// steady counts the heartbeats since the last one that failed.
	steady atomic.Int64
	// strays has the tickets that the last sweep found in this node's name with nobody at work on them.
	strays map[int64]bool
}

func nodeLock(s *storage.Storage, id string, options ...flock.Option) *flock.Flock {
	return flock.New(filepath.Join(s.NodeFolder(id), "lock"), options...)
}

// Hostname is empty if the system gives none.
func Hostname() string {
	host, _ := os.Hostname() // Without a name, nodes are still told apart by their ids.
	return host
}

// NodeName is the part of an id that stays from one start to the next.
func NodeName(id string) string {
	if i := strings.LastIndex(id, "-"); i > 0 {
		return id[:i]
	}
	return id
}

// newNodeID is new for each start, and fit to be part of a queue's or a folder's name.
func newNodeID(s *storage.Storage, name string) string {
	if name == "" {
		folder, _ := filepath.Abs(s.Folder()) // Without it, the host's name is still there.
		name = fmt.Sprintf("%.24s %.4s", Hostname(), blob.Sum([]byte(folder)))
	}
	words := strings.FieldsFunc(strings.ToLower(fmt.Sprintf("%s %.8s", name, rand.Text())), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(words, "-")
}

// join takes the lock before it writes the row, so that nobody finds a new node dead.
func join(ctx context.Context, s *storage.Storage, options Options) (*node, error) {
	p := options.Pools
	n := &node{Node: store.Node{
		ID: newNodeID(s, options.Node.Name), Host: Hostname(), PID: os.Getpid(), Version: options.Version,
		Slots:     map[string]int{task.PoolFetch: p.Fetch, task.PoolCPU: p.CPU, task.PoolLLM: p.LLM, task.PoolDB: p.DB, task.PoolCase: p.Case},
		DeadAfter: options.Node.DeadAfter.Duration,
	}}
	if err := os.MkdirAll(s.NodeFolder(n.ID), 0o700); err != nil {
		return nil, fmt.Errorf("make the node's folder: %w", err)
	}
	n.lock = nodeLock(s, n.ID)
	err := n.lock.Lock()
	if err == nil {
		err = s.Store().Update(ctx, func(tx store.Tx) error { return tx.Beat(ctx, n.Node) })
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("join the nodes: %w", err), n.lock.Close(), os.RemoveAll(s.NodeFolder(n.ID)))
	}
	return n, nil
}

func (r *Runner) beatOnce(ctx context.Context) error {
	err := r.db.Update(ctx, func(tx store.Tx) error { return tx.Beat(ctx, r.node.Node) })
	if r.node.steady.Add(1); err != nil {
		r.node.steady.Store(0)
	}
	return err
}

// probe looks at a node's lock. If it is neither free nor missing, it is held or cannot be told.
func probe(s *storage.Storage, id string) (free, missing bool) {
	lock := nodeLock(s, id, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return free, errors.Is(err, fs.ErrNotExist)
}

// Alive judges a node by its lock where that can be seen, which is certain and at once. Otherwise,
// and only on Postgres, it goes by the heartbeat, if silence is to be believed.
func Alive(s *storage.Storage, n store.Node, now store.Time, believeSilence bool) bool {
	free, missing := probe(s, n.ID)
	switch {
	case s.Store().Embedded():
		return !free && !missing
	case free && n.Host == Hostname(): // A folder on the network may not show another machine's locks.
		return false
	}
	return !believeSilence || now.Sub(n.LastBeat) <= n.DeadAfter
}

// leave hands back what is still in this node's name.
func (r *Runner) leave() error {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	held, err := store.Get(ctx, r.db, func(tx store.Tx) ([]store.Job, error) { return tx.HeldJobs(ctx) })
	var own []store.Job
	for _, job := range held {
		if responsible(job) == r.node.ID {
			own = append(own, job)
		}
	}
	if err = errors.Join(err, r.node.lock.Close()); err != nil {
		return err
	}
	_, err = r.release(ctx, []string{r.node.ID}, own, nil)
	return err
}

// LiveNodes lists the ids of the nodes that are at work.
func LiveNodes(ctx context.Context, s *storage.Storage) (ids []string, _ error) {
	nodes, err := store.Get(ctx, s.Store(), func(tx store.Tx) ([]store.Node, error) { return LiveNodesIn(ctx, s, tx) })
	for _, n := range nodes {
		ids = append(ids, n.ID)
	}
	return ids, err
}

// NodeLister is a part of a [store.Tx].
type NodeLister interface {
	Now(context.Context) (store.Time, error)
	Nodes(context.Context) ([]store.Node, error)
}

// LiveNodesIn lists those nodes within a transaction.
func LiveNodesIn(ctx context.Context, s *storage.Storage, tx NodeLister) ([]store.Node, error) {
	now, err := tx.Now(ctx)
	if err != nil {
		return nil, err
	}
	nodes, err := tx.Nodes(ctx)
	return slices.DeleteFunc(nodes, func(n store.Node) bool { return !Alive(s, n, now, true) }), err
}

// Dead reports whether a node has surely ended. One that is only silent has not.
func (r *Runner) Dead(ctx context.Context, tx store.Tx, node string) (bool, error) {
	if node == r.node.ID {
		return false, nil
	}
	nodes, err := tx.Nodes(ctx)
	return !slices.ContainsFunc(nodes, func(n store.Node) bool { return n.ID == node && Alive(r.storage, n, 0, false) }), err
}
