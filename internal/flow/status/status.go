// Package status says what is stored, what is missing, and who works on it.
package status

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
	"beleg/internal/flow/release"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// Data sums up one database.
type Data struct {
	storage  *storage.Storage
	db       store.DB[Tx]
	registry *registry.Data
	release  *release.Data
	// stages names those whose throughput is shown, in order.
	stages []string
	names  nameMemo
}

// New works on a storage.
func New(s *storage.Storage, registry *registry.Data, release *release.Data, stages []string) *Data {
	return &Data{storage: s, db: store.Narrow[Tx](s.Store()), registry: registry, release: release, stages: stages}
}

// StatusWindow is the time over which the throughput is taken.
const StatusWindow = time.Hour

// Status is what is there, what is missing, and who works on it. No list is nil.
type Status struct {
	// Totals are the lengths of the lists that [Status.Page] cuts.
	Totals         Totals             `json:"totals"`
	Coverage       Regional           `json:"coverage"`
	Municipalities []Coverage         `json:"municipalities"`
	Troubles       []store.Trouble    `json:"troubles"`
	Held           []HeldImport       `json:"held"`
	Incomplete     []store.Incomplete `json:"missing_volumes"`
	Halts          store.Halts        `json:"halts"`
	// AwaitingUpgrade names the families that an older beleg still reads.
	AwaitingUpgrade []string           `json:"awaiting_upgrade"`
	Sections        store.TextTotals   `json:"sections"`
	Retrying        []store.Retrying   `json:"retrying"`
	Pools           []Pool             `json:"pools"`
	Nodes           []Node             `json:"nodes"`
	Throughput      []store.Throughput `json:"throughput"`
}

// Totals counts the entries of a status's long lists.
type Totals struct {
	Municipalities int `json:"municipalities"`
	Troubles       int `json:"troubles"`
	Held           int `json:"held"`
	Incomplete     int `json:"missing_volumes"`
	Retrying       int `json:"retrying"`
	PartlyRead     int `json:"partly_read"`
}

// Page keeps at most limit entries of each long list, from offset on.
func (s Status) Page(limit, offset int) Status {
	s.Municipalities, s.Troubles, s.Held = page(s.Municipalities, limit, offset), page(s.Troubles, limit, offset), page(s.Held, limit, offset)
	s.Incomplete, s.Retrying, s.Coverage = page(s.Incomplete, limit, offset), page(s.Retrying, limit, offset), s.Coverage.Page(limit, offset)
	return s
}

func page[T any](list []T, limit, offset int) []T {
	list = list[min(offset, len(list)):]
	return list[:min(limit, len(list))]
}

// HeldImport is a document that the guard holds.
type HeldImport struct {
	Document string `json:"document"`
	Name     string `json:"name"`
	Package  int64  `json:"package"`
	Why      string `json:"why"`
	body     store.Body
	year     int
}

// Pool is a pool's jobs, and its slots on all live nodes.
type Pool struct {
	store.Load
	Slots int `json:"slots"`
}

// Node is a driver that has not left.
type Node struct {
	store.Node
	Alive   bool `json:"alive"`
	Running int  `json:"running"`
}

// filler sets some fields of a status.
type filler func(context.Context, Tx, *Status) error

// Get asks for the municipalities, the documents and the work at once. Each of the three is of one state of the database.
func (d *Data) Get(ctx context.Context) (Status, error) {
	s := Status{Nodes: []Node{}, Throughput: []store.Throughput{}}
	var parts errgroup.Group
	for _, fillers := range [][]filler{{d.fillCoverage}, {d.fillUpgrade, fillLists}, {d.fillNodes, fillPools, d.fillThroughput}} {
		parts.Go(func() error {
			return d.db.View(ctx, func(tx Tx) (err error) {
				for i := 0; err == nil && i < len(fillers); i++ {
					err = fillers[i](ctx, tx, &s)
				}
				return err
			})
		})
	}
	err := parts.Wait()
	s.Totals = Totals{len(s.Municipalities), len(s.Troubles), len(s.Held), len(s.Incomplete), len(s.Retrying), len(s.Coverage.PartlyRead)}
	return s, err
}

// Journal lists the last entries, oldest first.
func (d *Data) Journal(ctx context.Context, last int) ([]store.Entry, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]store.Entry, error) { return tx.Journal(ctx, last) })
}

func (d *Data) fillCoverage(ctx context.Context, tx Tx, s *Status) error {
	inv, err := d.takeInventory(ctx, tx)
	if err != nil {
		return err
	}
	s.Troubles, s.Held, s.Municipalities = append([]store.Trouble{}, inv.troubles...), inv.held, inv.grid()
	s.Coverage = inv.regional(register.Germany, 0, false)
	return nil
}

func fillLists(ctx context.Context, tx Tx, s *Status) (err error) {
	halts, errHalts := tx.Halts(ctx)
	incomplete, errIncomplete := tx.Incompletes(ctx)
	retrying, errRetrying := tx.RetryingSubjects(ctx)
	s.Halts, s.Incomplete, s.Retrying = append(store.Halts{}, halts...), append([]store.Incomplete{}, incomplete...), append([]store.Retrying{}, retrying...)
	s.Sections, err = tx.TextTotals(ctx)
	return errors.Join(errHalts, errIncomplete, errRetrying, err)
}

func (d *Data) fillUpgrade(ctx context.Context, tx Tx, s *Status) (err error) {
	s.AwaitingUpgrade, err = d.release.AwaitingUpgradeIn(ctx, tx)
	return err
}

func (d *Data) fillNodes(ctx context.Context, tx Tx, s *Status) error {
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	held, err := tx.HeldJobs(ctx)
	if err != nil {
		return err
	}
	running := map[string]int{}
	for _, job := range held {
		running[job.Holder]++
	}
	nodes, err := tx.Nodes(ctx)
	for _, n := range nodes {
		s.Nodes = append(s.Nodes, Node{n, runner.Alive(d.storage, n, now, true), running[n.ID]})
	}
	return err
}

func fillPools(ctx context.Context, tx Tx, s *Status) error {
	loads, err := tx.Loads(ctx)
	for _, name := range task.Pools {
		pool := Pool{Load: store.Load{Pool: name}}
		if i := slices.IndexFunc(loads, func(l store.Load) bool { return l.Pool == name }); i >= 0 {
			pool.Load = loads[i]
		}
		for _, n := range s.Nodes {
			if n.Alive {
				pool.Slots += n.Slots[name]
			}
		}
		s.Pools = append(s.Pools, pool)
	}
	return err
}

func (d *Data) fillThroughput(ctx context.Context, tx Tx, s *Status) error {
	all, err := tx.Throughputs(ctx, store.At(d.storage.Now()).Add(-StatusWindow))
	for _, stage := range d.stages {
		if i := slices.IndexFunc(all, func(t store.Throughput) bool { return t.Stage == stage }); i >= 0 {
			s.Throughput = append(s.Throughput, all[i])
		}
	}
	return err
}
