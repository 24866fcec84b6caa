package ingest

import (
	"context"

	"beleg/internal/budget/edition"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/flow/registry"
	"beleg/internal/job/task"
)

// Tx is what this package needs of a [store.Tx].
type Tx interface {
	task.Tx
	registry.Tx
	AddDocument(ctx context.Context, sha256, name string) error
	AddEntry(ctx context.Context, e store.Entry) error
	AddFamily(ctx context.Context, id string, core store.Core, now store.Time) error
	AddLog(ctx context.Context, l store.Log) error
	AddMember(ctx context.Context, m store.Member) error
	AddOrigin(ctx context.Context, source int64, o store.Origin) error
	AddResult(ctx context.Context, document string, r store.Result) error
	AddSource(ctx context.Context, s store.Source) (store.Source, error)
	AddTrouble(ctx context.Context, x store.Trouble) error
	AllFiled(ctx context.Context) ([]store.Filed, error)
	Attempts(ctx context.Context, c store.Trouble) ([]store.Attempt, error)
	Baseline(ctx context.Context, p store.Package, most int) ([]guard.Document, error)
	ClearTroubles(ctx context.Context, subject string) error
	Core(ctx context.Context, id string) (store.Core, error)
	Dictionary(ctx context.Context, body store.Body) ([]mapping.Entry, error)
	Document(ctx context.Context, sha256 string) (store.Document, error)
	DropResult(ctx context.Context, document, key string) error
	DropResults(ctx context.Context, document, stage, digest string) error
	DropTrouble(ctx context.Context, id int64) error
	Family(ctx context.Context, id string) (store.Family, error)
	FamilyOfFingerprint(ctx context.Context, fingerprint, proposed string) (string, error)
	Figures(ctx context.Context, run int64) ([]guard.Figure, error)
	FindDocument(ctx context.Context, prefix string) (string, error)
	GoldOf(ctx context.Context, document string) (store.Gold, error)
	Import(ctx context.Context, in store.Import) (run store.Run, fresh bool, err error)
	JoinFamily(ctx context.Context, document, family string) error
	LastRun(ctx context.Context) (int64, error)
	LockDocument(ctx context.Context, sha256 string) error
	LockPackage(ctx context.Context, id int64) (store.Package, error)
	LockSubject(ctx context.Context, subject string) error
	MarkLost(ctx context.Context, stage, digest string) ([]string, error)
	MarkStale(ctx context.Context, document, stage, digest string, why store.Staleness) error
	MarkSynced(ctx context.Context, id int64, at store.Time) error
	MembersIn(ctx context.Context, id int64) ([]store.Member, error)
	MembersOf(ctx context.Context, document string) ([]store.Member, error)
	Offers(ctx context.Context, source int64) ([]store.Origin, error)
	Origins(ctx context.Context, document string) ([]store.Origin, error)
	Package(ctx context.Context, id int64) (store.Package, error)
	PutText(ctx context.Context, document, reading, key string, text *section.Document, facts []fact.Fact) error
	RegisterApplied(ctx context.Context) (string, error)
	Results(ctx context.Context, document string) ([]store.Result, error)
	Retire(ctx context.Context, m store.Member) error
	RetryingJobs(ctx context.Context) ([]store.Job, error)
	SetCounted(ctx context.Context, document string, spent guard.Spend) error
	SetMember(ctx context.Context, m store.Member) error
	SetPackage(ctx context.Context, p store.Package) error
	SetRegisterApplied(ctx context.Context, state string) error
	SetRequest(ctx context.Context, sha256, request string) error
	SetTriage(ctx context.Context, document string, r store.Triage) error
	SetVolume(ctx context.Context, v store.Volume) error
	Source(ctx context.Context, id int64) (store.Source, error)
	SpendOf(ctx context.Context, document string) (store.Spend, error)
	Supersessions(ctx context.Context, document string) (list []edition.Supersession, err error)
	Term(ctx context.Context, family, core string) (store.Term, error)
	TextKeys(ctx context.Context, document string) ([]string, error)
	TriageOf(ctx context.Context, document string) (r store.Triage, err error)
	Troubles(ctx context.Context) ([]store.Trouble, error)
	TroublesOf(ctx context.Context, subject string) ([]store.Trouble, error)
	Uncounted(ctx context.Context, document string) ([]store.Entry, guard.Spend, error)
	Values(ctx context.Context, body store.Body, filter store.Filter, visit func(*store.Value) error) error
	Volume(ctx context.Context, document string) (store.Volume, error)
	VolumesNear(ctx context.Context, v store.Volume) ([]store.Volume, error)
	Withdraw(ctx context.Context, url string) error
	YearLinks(ctx context.Context, document string) ([]store.YearLink, error)
}

var _ Tx = store.Tx{}
