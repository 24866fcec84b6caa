// Package status says what is stored, what is missing, and who works on it.
package status

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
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
}

// New works on a storage.
func New(s *storage.Storage, registry *registry.Data, release *release.Data, stages []string) *Data {
	return &Data{s, store.Narrow[Tx](s.Store()), registry, release, stages}
}

// TextStatus sums up the sections of the current documents.
type TextStatus struct {
	Documents int `json:"documents"`
	// Missing counts the imported documents whose sections are not stored.
	Missing     int `json:"missing"`
	Sections    int `json:"sections"`
	Characters  int `json:"characters_of_text"`
	InSections  int `json:"characters_in_sections"`
	Units       int `json:"units"`
	Undescribed int `json:"units_without_description"`
}

func fillSections(ctx context.Context, tx Tx, s *Status) error {
	texts, err := tx.Texts(ctx)
	if err != nil {
		return err
	}
	sum := &s.Sections
	for _, t := range texts {
		if b := t.Balance; t.Part == 0 {
			sum.Documents, sum.Sections = sum.Documents+1, sum.Sections+t.Sections
			sum.Characters, sum.InSections = sum.Characters+b.Text, sum.InSections+b.InSections
			sum.Units, sum.Undescribed = sum.Units+b.Units, sum.Undescribed+b.Undescribed
		}
	}
	sum.Missing, err = tx.WithoutText(ctx)
	return err
}

// StatusWindow is the time over which the throughput is taken.
const StatusWindow = time.Hour

// Status is what is there, what is missing, and who works on it. No list is nil.
type Status struct {
	Municipalities []Coverage         `json:"municipalities"`
	Troubles       []store.Trouble    `json:"troubles"`
	Held           []HeldImport       `json:"held"`
	Incomplete     []store.Incomplete `json:"missing_volumes"`
	Halts          store.Halts        `json:"halts"`
	// AwaitingUpgrade names the families that an older beleg still reads.
	AwaitingUpgrade []string           `json:"awaiting_upgrade"`
	Sections        TextStatus         `json:"sections"`
	Retrying        []Retrying         `json:"retrying"`
	Pools           []Pool             `json:"pools"`
	Nodes           []Node             `json:"nodes"`
	Throughput      []store.Throughput `json:"throughput"`
}

// Coverage is one municipality by budget year.
type Coverage struct {
	// Name is empty for what nobody has named an owner of.
	Name string `json:"name"`
	Key  string `json:"key"`
	AGS  string `json:"ags,omitempty"`
	// Years has "imported", "partly_read", "held" and the classes of troubles, each at most once. The year 0 is unknown.
	Years map[int][]string `json:"years"`
}

// HeldImport is a document that the guard holds.
type HeldImport struct {
	Document string `json:"document"`
	Name     string `json:"name"`
	Package  int64  `json:"package"`
	Why      string `json:"why"`
}

// Retrying is a job that has failed and has attempts left.
type Retrying struct {
	Name     string     `json:"name"`
	Stage    string     `json:"stage"`
	Failures int        `json:"failures"`
	Error    string     `json:"error"`
	Due      store.Time `json:"due"`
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

// Get looks at one state of the database.
func (d *Data) Get(ctx context.Context) (Status, error) {
	s := Status{Troubles: []store.Trouble{}, Retrying: []Retrying{}, Nodes: []Node{}, Throughput: []store.Throughput{}}
	err := d.db.View(ctx, func(tx Tx) error {
		for _, fill := range []func(context.Context, Tx, *Status) error{d.fillCoverage, d.fillUpgrade, fillSections, fillRetrying, d.fillNodes, fillPools, d.fillThroughput} {
			if err := fill(ctx, tx, &s); err != nil {
				return err
			}
		}
		return nil
	})
	return s, err
}

// Journal lists the last entries, oldest first.
func (d *Data) Journal(ctx context.Context, last int) ([]store.Entry, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]store.Entry, error) { return tx.Journal(ctx, last) })
}

func (d *Data) fillCoverage(ctx context.Context, tx Tx, s *Status) error {
	covered, err := tx.Coverage(ctx)
	if err != nil {
		return err
	}
	troubles, err := tx.Troubles(ctx)
	if err != nil {
		return err
	}
	s.Troubles = append(s.Troubles, troubles...)
	grid := coverageGrid{rows: map[string]Coverage{}, known: map[string][]store.Body{}}
	if len(troubles) > 0 {
		if grid.index, err = d.registry.Register(ctx, tx); err != nil {
			return err
		}
	}
	for _, c := range covered {
		grid.know(c.Body)
		state := ingest.Imported
		if c.PartlyRead {
			state = ingest.PartlyRead
		}
		for year := c.Years.First; year <= max(c.Years.First, c.Years.Last); year++ {
			grid.mark(c.Body, year, string(state))
		}
	}
	err = fillHeld(ctx, tx, s, grid)
	for _, t := range troubles {
		if !ingest.IsPartlyRead(t) { // Its run or its held import has marked the cell.
			grid.mark(grid.find(t.Body), t.Year, string(t.Class))
		}
	}
	s.Municipalities = slices.AppendSeq([]Coverage{}, maps.Values(grid.rows))
	slices.SortFunc(s.Municipalities, func(a, b Coverage) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.AGS, b.AGS)) })
	return err
}

func fillHeld(ctx context.Context, tx Tx, s *Status, grid coverageGrid) error {
	halts, err := tx.Halts(ctx)
	if s.Halts, s.Held = append(store.Halts{}, halts...), []HeldImport{}; err != nil {
		return err
	}
	incomplete, err := tx.Incompletes(ctx)
	if s.Incomplete = append([]store.Incomplete{}, incomplete...); err != nil {
		return err
	}
	held, err := tx.HeldMembers(ctx)
	for _, m := range held {
		var summary ingest.Summary
		document, err := tx.Document(ctx, m.Document)
		if err = errors.Join(err, json.Unmarshal([]byte(m.Summary), &summary)); err != nil {
			return err
		}
		s.Held = append(s.Held, HeldImport{m.Document, document.Name, m.Package, m.Why})
		grid.mark(summary.Body, summary.Year, string(ingest.Held))
	}
	return err
}

func (d *Data) fillUpgrade(ctx context.Context, tx Tx, s *Status) (err error) {
	s.AwaitingUpgrade, err = d.release.AwaitingUpgradeIn(ctx, tx)
	return err
}

func fillRetrying(ctx context.Context, tx Tx, s *Status) error {
	jobs, err := tx.RetryingJobs(ctx)
	if err != nil {
		return err
	}
	for _, job := range jobs {
		name, _, _, err := ingest.DescribeSubject(ctx, tx, job.Subject)
		if err != nil {
			return err
		}
		s.Retrying = append(s.Retrying, Retrying{name, job.Stage, job.Failures, job.Error, job.Due})
	}
	return nil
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
