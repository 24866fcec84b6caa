package store

import (
	"context"

	"beleg/internal/budget/guard"
)

// LockGuard makes the transactions that judge or steer take turns. It comes before any document's lock.
func (t Tx) LockGuard(ctx context.Context) error {
	if !t.store.postgres {
		return nil
	}
	return t.exec(ctx, "lockGuard")
}

// PackageKind says what a package decides.
type PackageKind string

// The kinds.
const (
	Regular PackageKind = "regular" // whether its documents are imported
	Shadow  PackageKind = "shadow"  // whether a new core gets a canary
	Canary  PackageKind = "canary"  // whether a new core serves the family
)

// Package is documents of one family that are judged together.
type Package struct {
	ID       int64       `json:"id"`
	Family   string      `json:"family"`
	Core     string      `json:"core"`
	Kind     PackageKind `json:"kind"`
	ClosedAt Time        `json:"closed_at"`
	// JudgedAt is zero while the package waits for a reading. With no color then, it was called off.
	JudgedAt Time `json:"judged_at"`
	guard.Verdict
	Second guard.SecondReading `json:"-"`
	// Released says that a person has overruled the verdict.
	Released bool `json:"released"`
}

// Passed reports whether the package was let through.
func (p Package) Passed() bool {
	return p.Color == guard.Green || p.Color == guard.Yellow || p.Released
}

func packageFields(p *Package) []any {
	return []any{&p.ID, &p.Family, &p.Core, &p.Kind, &p.ClosedAt, &p.JudgedAt, &p.Color, asJSON(&p.Rules), asJSON(&p.Second), &p.Released}
}

// AddPackage records a package that has just closed, and sets its ID.
func (t Tx) AddPackage(ctx context.Context, p *Package) (err error) {
	p.Rules = []guard.Rule{}
	p.ID, err = one[int64](ctx, t, "addPackage", p.Family, p.Core, string(p.Kind), int64(p.ClosedAt))
	return err
}

// SetPackage writes a package's verdict, second reading and release.
func (t Tx) SetPackage(ctx context.Context, p Package) error {
	return t.exec(ctx, "setPackage", p.ID, int64(p.JudgedAt), string(p.Color), asJSON(&p.Rules), asJSON(&p.Second), p.Released)
}

// Package finds a package, or returns [ErrNotFound].
func (t Tx) Package(ctx context.Context, id int64) (Package, error) {
	return only(ctx, t, "package", packageFields, id)
}

// LockPackage is [Tx.Package] for a transaction that changes a package without the guard's lock.
func (t Tx) LockPackage(ctx context.Context, id int64) (Package, error) {
	if err := t.exec(ctx, "lockPackage", id); err != nil {
		return Package{}, err
	}
	return t.Package(ctx, id)
}

// Packages lists those of one family or, given none, of all. The oldest is first.
func (t Tx) Packages(ctx context.Context, family string) ([]Package, error) {
	return all(ctx, t, "packages", packageFields, family)
}

// RipePackages lists those that have all they need for a verdict, and have none.
func (t Tx) RipePackages(ctx context.Context) ([]int64, error) {
	return column[int64](ctx, t, "ripePackages")
}

// LastVerdict is the time of the latest one.
func (t Tx) LastVerdict(ctx context.Context) (Time, error) { return one[Time](ctx, t, "lastVerdict") }

// Size counts a package's documents.
type Size struct {
	Documents int `json:"documents"`
	Held      int `json:"held"`
}

// PackageSizes gives each package's by its ID.
func (t Tx) PackageSizes(ctx context.Context) (map[int64]Size, error) {
	var (
		id   int64
		size Size
	)
	sizes := map[int64]Size{}
	return sizes, t.each(ctx, "packageSizes", nil, []any{&id, &size.Documents, &size.Held}, func() error {
		sizes[id] = size
		return nil
	})
}

// Gathering is the readings of one family and core that no package has taken yet.
type Gathering struct {
	Family, Core string
	Count        int
	Since        Time
}

// Gatherings lists them.
func (t Tx) Gatherings(ctx context.Context) ([]Gathering, error) {
	return all(ctx, t, "gatherings", func(g *Gathering) []any { return []any{&g.Family, &g.Core, &g.Count, &g.Since} })
}

// Gather puts the oldest readings of its family and core into a package.
func (t Tx) Gather(ctx context.Context, p Package, most int) error {
	return t.exec(ctx, "gather", p.ID, p.Family, p.Core, most)
}

// UnderWay reports whether a job that is due by then may yet bring the family a document.
func (t Tx) UnderWay(ctx context.Context, family string, by Time) (bool, error) {
	return one[bool](ctx, t, "underWay", family, int64(by))
}

// Baseline gives the facts of the latest documents that a family let through before a package, each once.
func (t Tx) Baseline(ctx context.Context, p Package, most int) ([]guard.Document, error) {
	var (
		documents []guard.Document
		d         guard.Document
	)
	seen := map[string]bool{}
	err := t.each(ctx, "baseline", []any{p.Family, p.ID, most}, []any{asJSON(&d)}, func() error {
		if !seen[d.SHA256] {
			seen[d.SHA256], documents = true, append(documents, d)
		}
		return nil
	})
	return documents, err
}
