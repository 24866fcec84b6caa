package pipeline

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/gofrs/flock"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
)

// node is a driver's standing among the others.
type node struct {
	store.Node
	// lock is held for as long as the process lives. The system frees it however that ends.
	lock *flock.Flock
	// steady counts the heartbeats since the last one that failed.
	steady atomic.Int64
	// strays has the tickets that the last sweep found in this node's name with nobody at work on them.
	strays map[int64]bool
}

// nodeFolder holds a node's lock and its downloads in progress.
func (d *Data) nodeFolder(id string) string {
	return filepath.Join(d.folder, "nodes", filepath.Base(id))
}

func (d *Data) nodeLock(id string, options ...flock.Option) *flock.Flock {
	return flock.New(filepath.Join(d.nodeFolder(id), "lock"), options...)
}

func hostname() string {
	host, _ := os.Hostname() // Without a name, nodes are still told apart by their ids.
	return host
}

// nodeName is the part of an id that stays from one start to the next.
func nodeName(id string) string {
	if i := strings.LastIndex(id, "-"); i > 0 {
		return id[:i]
	}
	return id
}

// newNodeID is new for each start, and fit to be part of a queue's or a folder's name.
func (d *Data) newNodeID(name string) string {
	if name == "" {
		folder, _ := filepath.Abs(d.folder) // Without it, the host's name is still there.
		name = fmt.Sprintf("%.24s %.4s", hostname(), blob.Sum([]byte(folder)))
	}
	words := strings.FieldsFunc(strings.ToLower(fmt.Sprintf("%s %.8s", name, rand.Text())), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(words, "-")
}

// join takes the lock before it writes the row, so that nobody finds a new node dead.
func (d *Data) join(ctx context.Context, options Options) (*node, error) {
	n := &node{Node: store.Node{
		ID: d.newNodeID(options.Node.Name), Host: hostname(), PID: os.Getpid(), Version: options.Version,
		Slots: slotsOf(options.Pools), DeadAfter: options.Node.DeadAfter.Duration,
	}}
	if err := os.MkdirAll(d.nodeFolder(n.ID), 0o700); err != nil {
		return nil, fmt.Errorf("make the node's folder: %w", err)
	}
	n.lock = d.nodeLock(n.ID)
	err := n.lock.Lock()
	if err == nil {
		err = d.db.Update(ctx, func(tx store.Tx) error { return tx.Beat(ctx, n.Node) })
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("join the nodes: %w", err), n.lock.Close(), os.RemoveAll(d.nodeFolder(n.ID)))
	}
	return n, nil
}

func (d *Driver) beatOnce(ctx context.Context) error {
	err := d.data.db.Update(ctx, func(tx store.Tx) error { return tx.Beat(ctx, d.node.Node) })
	if d.node.steady.Add(1); err != nil {
		d.node.steady.Store(0)
	}
	return err
}

// probe looks at a node's lock. If it is neither free nor missing, it is held or cannot be told.
func (d *Data) probe(id string) (free, missing bool) {
	lock := d.nodeLock(id, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return free, errors.Is(err, fs.ErrNotExist)
}

// alive judges a node by its lock where that can be seen, which is certain and at once. Otherwise,
// and only on Postgres, it goes by the heartbeat, if silence is to be believed.
func (d *Data) alive(n store.Node, now store.Time, believeSilence bool) bool {
	free, missing := d.probe(n.ID)
	switch {
	case d.db.Embedded():
		return !free && !missing
	case free && n.Host == hostname(): // A folder on the network may not show another machine's locks.
		return false
	}
	return !believeSilence || now.Sub(n.LastBeat) <= n.DeadAfter
}

// sweepOnce takes over the jobs of dead nodes and counts them. How long a job has run plays no part.
func (d *Driver) sweepOnce(ctx context.Context) (int, error) {
	var (
		now   store.Time
		nodes []store.Node
		held  []store.Job
		halts store.Halts
	)
	err := d.data.db.View(ctx, func(tx store.Tx) (err error) {
		if now, err = tx.Now(ctx); err != nil {
			return err
		}
		if nodes, err = tx.Nodes(ctx); err != nil {
			return err
		}
		if halts, err = tx.Halts(ctx); err != nil {
			return err
		}
		held, err = tx.HeldJobs(ctx)
		return err
	})
	if err != nil {
		return 0, err
	}
	// After an outage of the database everyone has been silent. The others get time to speak again.
	believeSilence := d.node.steady.Load() >= config.MissedBeats
	live := map[string]bool{d.node.ID: true}
	var dead []string
	for _, n := range nodes {
		if n.ID == d.node.ID || d.data.alive(n, now, believeSilence) {
			_, quarantined := halts.Find(store.NodeHalt, nodeName(n.ID))
			live[n.ID] = !quarantined
		} else {
			dead = append(dead, n.ID)
		}
	}
	return d.release(ctx, dead, d.orphans(held, live), live)
}

// orphans picks the jobs that nobody will finish.
func (d *Driver) orphans(held []store.Job, live map[string]bool) []store.Job {
	var orphans []store.Job
	strays := map[int64]bool{}
	for _, job := range held {
		// A claim can commit while its answer is lost with the connection.
		if _, working := d.working.Load(job.Ticket); job.Holder == d.node.ID && !working {
			strays[job.Ticket] = true
		}
		if !live[responsible(job)] || strays[job.Ticket] && d.node.strays[job.Ticket] {
			orphans = append(orphans, job)
		}
	}
	d.node.strays = strays
	return orphans
}

func responsible(job store.Job) string {
	if job.Holder != "" {
		return job.Holder
	}
	return job.Keeper
}

// release puts jobs back under new tickets, which fences out their holders, and forgets nodes.
func (d *Driver) release(ctx context.Context, nodes []string, jobs []store.Job, live map[string]bool) (count int, err error) {
	for _, job := range jobs {
		err := d.data.db.Update(ctx, func(tx store.Tx) error {
			if err := endJob(ctx, tx, job); err != nil {
				return err
			}
			err := tx.AddEntry(ctx, store.Entry{
				At: store.At(d.data.now()), Node: responsible(job), Subject: job.Subject, Stage: job.Stage, Key: job.Key,
				Outcome: store.TakenOver, Message: store.PutBackBy + d.node.ID,
			})
			if err != nil {
				return err
			}
			again := job
			if again.Deaths, err = tx.Deaths(ctx, job); err != nil {
				return err
			}
			if !live[again.Keeper] {
				again.Keeper = ""
			}
			return tx.AddJob(ctx, again)
		})
		if err == nil {
			count++
			d.options.Log.Warn("took over", "stage", job.Stage, "subject", job.Subject, "from", responsible(job))
		} else if !errors.Is(err, store.ErrFenced) {
			return count, err
		}
	}
	for _, id := range nodes {
		if err := d.data.db.Update(ctx, func(tx store.Tx) error { return tx.DropNode(ctx, id) }); err != nil {
			return count, err
		}
		if free, _ := d.data.probe(id); free {
			_ = os.RemoveAll(d.data.nodeFolder(id)) // What stays behind only takes up space.
		}
	}
	return count, nil
}

// mostDeaths separates a job that was at work during unrelated crashes from one that causes them.
const mostDeaths = 50

// Deadly returns a lasting error for a job that is not to be begun again, because its nodes keep dying.
func Deadly(job store.Job) error {
	if job.Deaths < mostDeaths {
		return nil
	}
	return &core.Fault{
		Class: string(store.Failed), Reason: "kills_nodes",
		Message: fmt.Sprintf("%d nodes have died at work on this job, which may be the cause; check their logs and memory, then retry it", job.Deaths),
	}
}

// leave hands back what is still in this node's name.
func (d *Driver) leave() error {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	held, err := view(ctx, d.data, func(tx store.Tx) ([]store.Job, error) { return tx.HeldJobs(ctx) })
	var own []store.Job
	for _, job := range held {
		if responsible(job) == d.node.ID {
			own = append(own, job)
		}
	}
	if err = errors.Join(err, d.node.lock.Close()); err != nil {
		return err
	}
	_, err = d.release(ctx, []string{d.node.ID}, own, nil)
	return err
}
