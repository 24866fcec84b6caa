package runner

import (
	"context"
	"errors"
	"fmt"
	"os"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/job/child"
)

// sweepOnce takes over the jobs of dead nodes and counts them. How long a job has run plays no part.
func (r *Runner) sweepOnce(ctx context.Context) (int, error) {
	var (
		now   store.Time
		nodes []store.Node
		held  []store.Job
		halts store.Halts
	)
	err := r.db.View(ctx, func(tx store.Tx) (err error) {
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
	believeSilence := r.node.steady.Load() >= config.MissedBeats
	live := map[string]bool{r.node.ID: true}
	var dead []string
	for _, n := range nodes {
		if n.ID == r.node.ID || Alive(r.storage, n, now, believeSilence) {
			_, quarantined := halts.Find(store.NodeHalt, NodeName(n.ID))
			live[n.ID] = !quarantined
		} else {
			dead = append(dead, n.ID)
		}
	}
	return r.release(ctx, dead, r.orphans(held, live), live)
}

// orphans picks the jobs that nobody will finish.
func (r *Runner) orphans(held []store.Job, live map[string]bool) []store.Job {
	var orphans []store.Job
	strays := map[int64]bool{}
	for _, job := range held {
		// A claim can commit while its answer is lost with the connection.
		if _, working := r.working.Load(job.Ticket); job.Holder == r.node.ID && !working {
			strays[job.Ticket] = true
		}
		if !live[responsible(job)] || strays[job.Ticket] && r.node.strays[job.Ticket] {
			orphans = append(orphans, job)
		}
	}
	r.node.strays = strays
	return orphans
}

func responsible(job store.Job) string {
	if job.Holder != "" {
		return job.Holder
	}
	return job.Keeper
}

// release puts jobs back under new tickets, which fences out their holders, and forgets nodes.
func (r *Runner) release(ctx context.Context, nodes []string, jobs []store.Job, live map[string]bool) (count int, err error) {
	for _, job := range jobs {
		err := r.db.Update(ctx, func(tx store.Tx) error {
			if err := tx.LockAndEndJob(ctx, job); err != nil {
				return err
			}
			err := tx.AddEntry(ctx, store.Entry{
				At: store.At(r.storage.Now()), Node: responsible(job), Subject: job.Subject, Stage: job.Stage, Key: job.Key,
				Outcome: store.TakenOver, Message: store.PutBackBy + r.node.ID,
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
			r.Options.Log.Warn("took over", "stage", job.Stage, "subject", job.Subject, "from", responsible(job))
		} else if !errors.Is(err, store.ErrFenced) {
			return count, err
		}
	}
	for _, id := range nodes {
		if err := r.db.Update(ctx, func(tx store.Tx) error { return tx.DropNode(ctx, id) }); err != nil {
			return count, err
		}
		if free, _ := probe(r.storage, id); free {
			_ = os.RemoveAll(r.storage.NodeFolder(id)) // What stays behind only takes up space.
		}
	}
	return count, nil
}

// mostDeaths separates a job that was at work during unrelated crashes from one that causes them.
const mostDeaths = 50

// deadly returns a lasting error for a job that is not to be begun again, because its nodes keep dying.
func deadly(job store.Job) error {
	if job.Deaths < mostDeaths {
		return nil
	}
	return &child.Fault{
		Class: string(store.Failed), Reason: "kills_nodes",
		Message: fmt.Sprintf("%d nodes have died at work on this job, which may be the cause; check their logs and memory, then retry it", job.Deaths),
	}
}
