package ingest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/flow/examine"
)

// Batch is what one command has queued.
type Batch struct {
	Items []Item
	// LastRun is the last import run before the batch. It tells what is imported from what is unchanged.
	LastRun int64
}

// Item is one file, source or document of a batch.
type Item struct {
	Name, Subject string
	// Local marks a file that the user named.
	Local bool
	// Alone leaves its attachments out of the report.
	Alone   bool
	refusal error
}

// State is what became of a file or source.
type State string

// The states.
const (
	Imported   State = "imported"
	Unchanged  State = "unchanged"   // the same values were current already
	PartlyRead State = "partly_read" // its values are current, but a good part of its plans is missing or unproven
	Unpacked   State = "unpacked"    // it is only the cover of its attachments, each of which has its own outcome
	Withdrawn  State = "withdrawn"   // a person has taken it back
	Held       State = "held"        // the guard holds its import
	Stopped    State = "stopped"     // it is a case
	Failed     State = "failed"      // a named file cannot be read, or the attempts ran out
	Gap        State = "gap"         // a source, a link or a fetched file yields nothing
	Waiting    State = "waiting"     // it has failed for now, and its next attempt is too far off to wait for
	Queued     State = "queued"      // nobody waited for it
)

// Outcome is the report on one file, or on a source or link that yielded none.
type Outcome struct {
	Name  string
	State State
	// Reason is a code and Message a sentence. They say why nothing was imported.
	Reason, Message string
	Document        string
	Run             store.Run
	Summary         Summary
	// Overlaps says which other files of its edition count in its place, or it in theirs.
	Overlaps []string
	// Preview and Package are set once the guard has seen the reading.
	Preview *guard.Preview
	Package *store.Package
	// Case is the number of a partly read document's case, unless that has been dismissed.
	Case int64
}

// Submit queues files and URLs for whichever node comes first.
func (d *Data) Submit(ctx context.Context, files []File, request Request, progress examine.Progress) (Batch, error) {
	return d.submitAll(ctx, files, request, "", progress)
}

// Submit is [Data.Submit], with the driver's password applied to the files.
func (d *Driver) Submit(ctx context.Context, files []File, request Request, progress examine.Progress) (Batch, error) {
	d.Submitting.Add(1)
	defer d.ReviewSoon()
	defer d.Submitting.Add(-1)
	return d.data.submitAll(ctx, files, request, d.Keeper(), progress)
}

func (d *Data) submitAll(ctx context.Context, files []File, request Request, keeper string, progress examine.Progress) (batch Batch, err error) {
	if batch.LastRun, err = store.Get(ctx, d.db, func(tx Tx) (int64, error) { return tx.LastRun(ctx) }); err != nil {
		return batch, err
	}
	for i, file := range files {
		it := Item{Name: Redacted(file.Path), Local: true}
		it.Subject, err = d.enter(ctx, file, request, keeper)
		if refused, ok := errors.AsType[refusal](err); ok {
			it.refusal = refused.error
		} else if err != nil {
			return batch, fmt.Errorf("queue %s: %w", it.Name, err)
		}
		batch.Items = append(batch.Items, it)
		progress(i+1, len(files))
	}
	return batch, nil
}

func (it Item) unwaited() Outcome {
	if it.refusal != nil && it.Local {
		return Outcome{Name: it.Name, State: Failed, Message: it.refusal.Error()}
	} else if it.refusal != nil {
		return Outcome{Name: it.Name, State: Gap, Message: it.refusal.Error()}
	}
	return Outcome{Name: it.Name, State: Queued}
}

// Outcomes reports on a batch that nobody waits for.
func (b Batch) Outcomes() []Outcome {
	outcomes := make([]Outcome, len(b.Items))
	for i, it := range b.Items {
		outcomes[i] = it.unwaited()
	}
	return outcomes
}

// Await reports on each file of a batch in order, as soon as it is through, and returns when the driver
// is idle. What pauses between two attempts is reported last, since it may still get through meanwhile.
func (d *Driver) Await(ctx context.Context, batch Batch, report func(Outcome) error, progress examine.Progress) error {
	w := waiter{Driver: d, lastRun: batch.LastRun, report: report, seen: map[string]bool{}, progress: newBatchProgress(batch, progress)}
	for _, it := range batch.Items {
		if err := w.await(ctx, it); err != nil {
			return err
		}
	}
	if err := d.WaitIdle(ctx); err != nil {
		return err
	}
	w.last = true
	for _, it := range w.paused {
		if err := w.await(ctx, it); err != nil {
			return err
		}
	}
	return nil
}

type waiter struct {
	*Driver
	lastRun  int64
	report   func(Outcome) error
	progress *batchProgress
	// seen has the documents reported so far. The same file under a second name is unchanged.
	seen   map[string]bool
	paused []Item
	last   bool
}

func (w *waiter) await(ctx context.Context, it Item) error {
	if it.refusal != nil {
		return w.report(it.unwaited())
	}
	var (
		jobs     []store.Job
		outcomes []Outcome
		offered  []Item
	)
	err := w.WaitFor(ctx, func(tx store.Tx) (_ bool, err error) {
		if err := w.progress.update(ctx, tx, w.Horizon()); err != nil {
			return false, err
		}
		jobs, err = tx.Jobs(ctx, it.Subject)
		if err != nil || slices.ContainsFunc(jobs, func(j store.Job) bool { return j.Due <= w.Horizon() }) {
			return false, err
		}
		if settled, err := w.settled(ctx, tx, it); !settled || err != nil {
			return false, err
		}
		if outcomes, err = w.outcomes(ctx, tx, it, jobs); err == nil {
			offered, err = offers(ctx, tx, it)
		}
		return true, err
	})
	if err != nil {
		return err
	}
	if len(jobs) > 0 && !w.last {
		w.paused = append(w.paused, it)
		return nil
	}
	for _, file := range offered {
		if err := w.await(ctx, file); err != nil {
			return err
		}
	}
	for _, o := range outcomes {
		w.seen[o.Document] = true
		if err := w.report(o); err != nil {
			return err
		}
	}
	return nil
}

// settled reports whether the guard has said all that it will of a document for now.
func (w *waiter) settled(ctx context.Context, tx store.Tx, it Item) (bool, error) {
	members, err := tx.MembersOf(ctx, it.Subject)
	if err != nil || len(members) == 0 {
		return true, err
	}
	family, err := tx.Family(ctx, members[len(members)-1].Family)
	if err != nil || family.Candidate == "" && store.LiveMember(members).State != store.Waiting {
		return true, err
	}
	return w.IdleBut(ctx, tx, "")
}

func offers(ctx context.Context, tx Tx, it Item) ([]Item, error) {
	id, ok := store.SourceOf(it.Subject)
	if it.Alone {
		return nil, nil
	} else if !ok {
		return attachedItems(ctx, tx, it)
	}
	origins, err := tx.Offers(ctx, id)
	items := make([]Item, len(origins))
	for i, o := range origins {
		if items[i] = (Item{Name: o.URL, Subject: o.Document}); o.Member != "" {
			items[i].Name += " (" + o.Member + ")"
		}
	}
	return items, err
}

func attachedItems(ctx context.Context, tx Tx, it Item) (items []Item, err error) {
	list, err := AttachmentsOf(ctx, tx, it.Subject)
	for _, a := range list {
		own := Item{Name: fmt.Sprintf("%s (%s)", it.Name, a.Name), Subject: a.Document}
		if a.Fault != "" {
			own.refusal = errors.New("not read: " + a.Fault)
		}
		items = append(items, own)
	}
	return items, err
}

func (w *waiter) outcomes(ctx context.Context, tx Tx, it Item, paused []store.Job) ([]Outcome, error) {
	if len(paused) > 0 {
		message := fmt.Sprintf("%s; it stays queued, for another attempt from %s on", paused[0].Error, paused[0].Due)
		if paused[0].Due == store.Parked {
			message = paused[0].Error
		}
		return []Outcome{{Name: it.Name, State: Waiting, Message: message}}, nil
	}
	troubles, err := tx.TroublesOf(ctx, it.Subject)
	if err != nil {
		return nil, err
	}
	_, isSource := store.SourceOf(it.Subject)
	var outcomes []Outcome
	var partlyReadCase int64
	for _, t := range troubles {
		if IsPartlyRead(t) {
			partlyReadCase = t.ID
			continue
		}
		o := Outcome{Name: it.Name, State: Failed, Reason: t.Reason, Message: t.Message}
		if isSource {
			o.Name = t.Name
		}
		if t.Class == store.Case {
			o.State = Stopped
		} else if t.Class == store.Gap && (isSource || !it.Local) {
			o.State = Gap
		}
		outcomes = append(outcomes, o)
	}
	if isSource || len(outcomes) > 0 {
		return outcomes, nil
	}
	o, err := w.imported(ctx, tx, it)
	o.Case = partlyReadCase
	return []Outcome{o}, err
}

func (w *waiter) imported(ctx context.Context, tx Tx, it Item) (Outcome, error) {
	document, err := tx.Document(ctx, it.Subject)
	if err != nil {
		return Outcome{}, err
	}
	if document.Withdrawn != "" {
		o := Outcome{Name: it.Name, State: Withdrawn}
		if it.Local {
			o.Reason, o.Message = string(Withdrawn), fmt.Sprintf("not imported, since it was withdrawn: %s; see 'beleg withdraw --undo'", document.Withdrawn)
		}
		return o, nil
	}
	members, err := tx.MembersOf(ctx, it.Subject)
	m := store.LiveMember(members)
	if attached, err := AttachmentsOf(ctx, tx, it.Subject); err != nil || m.ID == 0 && len(attached) > 0 {
		return Outcome{Name: it.Name, State: Unpacked}, err
	}
	if err != nil || !slices.Contains([]store.MemberState{store.Waiting, store.Held, store.Imported}, m.State) {
		return Outcome{Name: it.Name, State: Gap, Message: "it was not imported, and its trouble has been dismissed"}, err
	}
	o := Outcome{Name: it.Name, State: Unchanged, Document: it.Subject, Run: document.Current, Preview: &m.Facts.Preview}
	if m.Package != 0 {
		p, err := tx.Package(ctx, m.Package)
		if o.Package = &p; err != nil {
			return o, err
		}
	}
	fresh := o.Run.ID > w.lastRun && !w.seen[it.Subject]
	switch {
	case m.State == store.Held:
		o.State, o.Message = Held, heldMessage(m, *o.Package)
	case m.State == store.Waiting:
		o.State, o.Message = Waiting, "its package waits for a job that is paused; see 'beleg status'"
	case m.Facts.Faults.PartlyRead != "":
		o.State, o.Reason, o.Message = PartlyRead, reasonPartlyRead, m.Facts.Faults.PartlyRead
	case fresh:
		o.State = Imported
	}
	if o.State == PartlyRead && !fresh {
		o.Preview = &guard.Preview{Unchanged: m.Facts.Preview.Added + m.Facts.Preview.Changed + m.Facts.Preview.Unchanged}
	}
	if err := json.Unmarshal([]byte(m.Summary), &o.Summary); err != nil || o.State == Held || o.State == Waiting {
		return o, err
	}
	if o.Overlaps, err = OverlapNotes(ctx, tx, it.Subject); err != nil || o.State == Unchanged {
		return o, err
	}
	differing, err := YearFindings(ctx, tx, it.Subject)
	if n := len(differing); n > 0 {
		o.Summary.Findings += n
		o.Summary.Notes = append(o.Summary.Notes, fmt.Sprintf("Figures of a prior-year column that differ from that year's Ansatz: %d; see 'beleg findings %.12s'.", n, it.Subject))
	}
	return o, err
}
