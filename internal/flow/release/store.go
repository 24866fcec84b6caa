package release

import (
	"context"

	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/runner"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	ingest.Tx
	runner.NodeLister
	AddBuild(ctx context.Context, b store.Build) error
	AddCore(ctx context.Context, c store.Core) error
	AddExecutable(ctx context.Context, build, platform, digest string) error
	AddHalt(ctx context.Context, h store.Halt) (bool, error)
	AddPackage(ctx context.Context, p *store.Package) (err error)
	AllDocuments(ctx context.Context) ([]string, error)
	Builds(ctx context.Context) ([]store.Build, error)
	CoresBefore(ctx context.Context, build string) ([]string, error)
	DropGold(ctx context.Context, document string) error
	DropHalt(ctx context.Context, kind store.HaltKind, name string) (bool, error)
	Families(ctx context.Context) ([]store.Family, error)
	FamilyDocuments(ctx context.Context, family string) ([]store.FamilyDocument, error)
	Gather(ctx context.Context, p store.Package, most int) error
	Gatherings(ctx context.Context) ([]store.Gathering, error)
	Gold(ctx context.Context) ([]store.Gold, error)
	Halts(ctx context.Context) (store.Halts, error)
	HeldMembers(ctx context.Context) ([]store.Member, error)
	LastLogged(ctx context.Context, action store.Action) (store.Time, error)
	LastVerdict(ctx context.Context) (store.Time, error)
	Loads(ctx context.Context) ([]store.Load, error)
	LockGuard(ctx context.Context) error
	Logbook(ctx context.Context, family string) ([]store.Log, error)
	OpenJobs(ctx context.Context) (count int, since store.Time, err error)
	PackageSizes(ctx context.Context) (map[int64]store.Size, error)
	Packages(ctx context.Context, family string) ([]store.Package, error)
	ParkedJobs(ctx context.Context) ([]store.Job, error)
	PointAtRun(ctx context.Context, document string, run int64) error
	ReadDocuments(ctx context.Context) ([]string, error)
	RipePackages(ctx context.Context) ([]int64, error)
	SetFamily(ctx context.Context, f store.Family) error
	SetGold(ctx context.Context, g store.Gold) error
	SetTerm(ctx context.Context, x store.Term) error
	SetWithdrawn(ctx context.Context, sha256, reason string) error
	SpendSince(ctx context.Context, since store.Time) (store.Spend, error)
	Terms(ctx context.Context, family string) ([]store.Term, error)
	UnderWay(ctx context.Context, family string, by store.Time) (bool, error)
}

var _ Tx = store.Tx{}
