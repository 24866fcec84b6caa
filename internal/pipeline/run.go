package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"beleg/internal/blob"
	"beleg/internal/budget"
	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/pdf"
	"beleg/internal/store"
)

// Request asks for one file to be taken through every stage.
type Request struct {
	Name    string
	Content []byte
	PDF     pdf.Options
	// Overrides are added to those that the document has from earlier runs, unless Forget is set.
	Overrides store.Overrides
	Forget    bool
}

// Outcome is what became of a document.
type Outcome struct {
	Document blob.Digest
	Run      store.Run
	// Fresh is false if the same values were current already.
	Fresh   bool
	Checked budget.Checked
	// Bodies has the owner of each of the reading's Parts.
	Bodies []store.Body
	Notes  []string
}

// Run keeps a file and takes it through every stage. A file that holds no budget, or whose
// body is ambiguous, ends in a [*StopError] with nothing imported.
func (d *Data) Run(ctx context.Context, request Request, progress Progress) (_ Outcome, err error) {
	doc, err := pdf.Open(request.Content, request.PDF)
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, doc.Close()) }()
	job := ImportJob{Name: strings.ToValidUTF8(request.Name, "\ufffd")}
	if job.Document, err = d.blobs.Put(ctx, blob.Raw, request.Content); err != nil {
		return Outcome{}, err
	}
	if job.Overrides, err = d.overrides(ctx, job.Document, request); err != nil {
		return Outcome{}, err
	}
	options := read.Options{Edition: job.Overrides.Edition}
	if options.Profile, err = profile.Parse([]byte(job.Overrides.Profile)); err != nil {
		return Outcome{}, fmt.Errorf("read the document's profile: %w", err)
	}
	job.Family = options.Profile.Family
	if job.Reading, err = Read(allPages(ctx, doc, progress), options); err != nil {
		return Outcome{}, err
	}
	if job.Proof, err = Check(job.Reading); err != nil {
		return Outcome{}, err
	}
	return d.Import(ctx, job)
}

func (d *Data) overrides(ctx context.Context, document blob.Digest, request Request) (store.Overrides, error) {
	o := request.Overrides
	if request.Forget {
		return o, nil
	}
	err := d.db.View(ctx, func(tx store.Tx) error {
		known, err := tx.Document(ctx, string(document))
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		o.Municipality = cmp.Or(o.Municipality, known.Overrides.Municipality)
		o.Edition = cmp.Or(o.Edition, known.Overrides.Edition)
		o.Profile = cmp.Or(o.Profile, known.Overrides.Profile)
		return err
	})
	return o, err
}

// ImportJob is the input of the import stage.
type ImportJob struct {
	Document  blob.Digest
	Name      string
	Overrides store.Overrides
	// Family is the one that a person's profile names, if any.
	Family  string
	Reading ReadingArtifact
	Proof   ProofArtifact
}

// Import is the stage that makes a document's values current, all or none. It may run twice.
func (d *Data) Import(ctx context.Context, job ImportJob) (Outcome, error) {
	in, notes, err := d.plan(ctx, job)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Document: job.Document, Checked: in.Checked, Bodies: in.Bodies, Notes: notes}
	err = d.db.Update(ctx, func(tx store.Tx) (err error) {
		out.Run, out.Fresh, err = tx.Import(ctx, in)
		return err
	})
	return out, err
}

// plan does all of an import that comes before its transaction, and so writes the blobs before any row.
func (d *Data) plan(ctx context.Context, job ImportJob) (in store.Import, notes []string, err error) {
	in = store.Import{SHA256: string(job.Document), Name: job.Name, Overrides: job.Overrides, Time: d.now()}
	if in.Checked, err = decode(job.Reading, job.Proof); err != nil {
		return in, nil, err
	}
	r := in.Checked.Reading
	if err := RequirePlan(r); err != nil {
		return in, nil, err
	}
	o := owners{identity: &r.Identity, document: in.SHA256}
	if o.index, err = d.register(ctx); err != nil {
		return in, nil, err
	}
	if in.Bodies, err = o.resolve(r.Parts, job.Overrides.Municipality); err != nil {
		return in, nil, err
	}
	reading, err := d.blobs.Put(ctx, blob.Artifacts, job.Reading)
	if err != nil {
		return in, nil, err
	}
	proof, err := d.blobs.Put(ctx, blob.Artifacts, job.Proof)
	if err != nil {
		return in, nil, err
	}
	in.Run = store.Run{Reading: string(reading), Proof: string(proof), Core: core(job.Overrides.Profile), Family: job.Family}
	in.Run.Digest = string(blob.Sum(fmt.Appendf(nil, "%s %s %s %q", reading, proof, in.Run.Core, in.Bodies)))
	return in, o.notes, nil
}
