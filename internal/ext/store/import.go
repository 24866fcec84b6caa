package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"beleg/internal/budget"
	"beleg/internal/budget/volume"
)

// Overrides are what a person has said of a document. They stay with it.
type Overrides struct {
	Municipality, Edition string
	// Profile is TOML.
	Profile string
}

// Run is one import of a document.
type Run struct {
	ID int64 `json:"id"`
	// Reading and Proof are the sha256 of the artifacts that the values came from.
	Reading string `json:"reading"`
	Proof   string `json:"proof"`
	// Core names the code and the profile that made them.
	Core   string `json:"core"`
	Family string `json:"family"`
	// Digest covers all that the run wrote.
	Digest string `json:"-"`
	// ImportedAt is in the form of RFC 3339, in UTC.
	ImportedAt string `json:"imported_at"`
}

// Document is a raw file.
type Document struct {
	SHA256 string
	// Name is the one under which the file first came.
	Name string
	// Overrides are those of the last import.
	Overrides Overrides
	// Request is what was last asked for, in a form that only its writer knows.
	Request string
	// Family is empty until the document has been read.
	Family string
	// Withdrawn is the reason for which a person has taken it back. It has no current run then.
	Withdrawn string
	// Current is the zero Run before the first import.
	Current Run
}

// Document finds a raw file by its sha256, or returns [ErrNotFound].
func (t Tx) Document(ctx context.Context, sha256 string) (Document, error) {
	d := Document{SHA256: sha256}
	o, r := &d.Overrides, &d.Current
	err := t.tx.QueryRowContext(ctx, t.query("document"), sha256).Scan(&d.Name, &o.Municipality, &o.Edition, &o.Profile, &d.Request, &d.Family, &d.Withdrawn,
		&r.ID, &r.Reading, &r.Proof, &r.Core, &r.Family, &r.Digest, &r.ImportedAt)
	if errors.Is(err, sql.ErrNoRows) {
		return d, fmt.Errorf("document %s is %w", sha256, ErrNotFound)
	}
	return d, failure("document", err)
}

// AddDocument makes a raw file known, and locks it like [Tx.LockDocument]. A known file keeps its name.
func (t Tx) AddDocument(ctx context.Context, sha256, name string) error {
	_, err := one[int64](ctx, t, "addDocument", sha256, name)
	return err
}

// LockDocument makes other transactions that lock the document wait for the end of this one.
// On SQLite they do so anyway.
func (t Tx) LockDocument(ctx context.Context, sha256 string) error {
	if !t.store.postgres {
		return nil
	}
	return t.exec(ctx, "lockDocument", sha256)
}

// SetRequest replaces a document's Request.
func (t Tx) SetRequest(ctx context.Context, sha256, request string) error {
	return t.exec(ctx, "setRequest", sha256, request)
}

// SetWithdrawn replaces a document's Withdrawn.
func (t Tx) SetWithdrawn(ctx context.Context, sha256, reason string) error {
	return t.exec(ctx, "setWithdrawn", sha256, reason)
}

// FindDocument completes the first digits of a document's sha256.
func (t Tx) FindDocument(ctx context.Context, prefix string) (string, error) {
	found, err := column[string](ctx, t, "documentsByPrefix", prefix, prefix+afterDigits)
	switch {
	case err != nil:
		return "", err
	case len(found) == 0:
		return "", fmt.Errorf("document %s is %w", prefix, ErrNotFound)
	case len(found) > 1:
		return "", fmt.Errorf("several documents begin with %s; give more digits", prefix)
	}
	return found[0], nil
}

// LastRun is the highest ID of any import run, or 0.
func (t Tx) LastRun(ctx context.Context) (int64, error) { return one[int64](ctx, t, "lastRun") }

// Import is all that one run writes.
type Import struct {
	SHA256, Name string
	Overrides    Overrides
	// Run needs no ID and no time.
	Run     Run
	Time    time.Time
	Checked budget.Checked
	// Bodies has the owner of each of the reading's Parts.
	Bodies []Body
}

// Import writes a run and makes it its document's current one. Earlier runs stay, as patches.
// If the current run has the same Digest, that one is returned, and fresh is false.
func (t Tx) Import(ctx context.Context, in Import) (run Run, fresh bool, err error) {
	document, err := one[int64](ctx, t, "addDocument", in.SHA256, in.Name)
	if err != nil {
		return Run{}, false, err
	}
	before, err := t.Document(ctx, in.SHA256)
	if o := in.Overrides; err == nil && o != before.Overrides {
		err = t.exec(ctx, "setOverrides", document, o.Municipality, o.Edition, o.Profile)
	}
	if err != nil || before.Current.Digest == in.Run.Digest {
		return before.Current, false, err
	}
	run = in.Run
	run.ImportedAt = rfc3339(in.Time)
	leaves := 0
	for _, leaf := range in.Checked.Proof.Leaves {
		if leaf {
			leaves++
		}
	}
	run.ID, err = one[int64](ctx, t, "addRun", document, run.Reading, run.Proof, run.Core, run.Family, run.Digest, run.ImportedAt,
		in.Checked.Reading.Binding.ID, volume.Missing(in.Checked), leaves, in.Checked.Reading.Binding.Leaves)
	if err != nil {
		return Run{}, false, err
	}
	if err := t.addParts(ctx, run.ID, in.Checked.Reading, in.Bodies); err != nil {
		return Run{}, false, err
	}
	if err := t.exec(ctx, "inheritDictionary", before.Current.ID, run.ID); err != nil {
		return Run{}, false, err
	}
	t = t.keepingValues()
	if err := t.expand(ctx, in.SHA256, run.ID, valuesOf(in.Checked)); err != nil {
		return Run{}, false, err
	}
	return run, true, t.PointAtRun(ctx, in.SHA256, run.ID)
}

func rfc3339(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (t Tx) addParts(ctx context.Context, run int64, r *budget.Reading, bodies []Body) error {
	years, e := r.Identity.Years, r.Identity.Edition
	for i, part := range r.Parts {
		b := bodies[i]
		body, err := one[int64](ctx, t, "addBody", b.Key, b.Name, b.AGS, b.ARS)
		if err != nil {
			return err
		}
		edition, err := one[int64](ctx, t, "addEdition", body, years.First, years.Last, e.Kind, e.Number, e.State)
		if err != nil {
			return err
		}
		if err := t.exec(ctx, "addPart", run, i, edition, part.Scope, part.Name, part.FirstPage, part.LastPage); err != nil {
			return err
		}
	}
	return nil
}
