package inbox

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/deliver"
	"beleg/internal/ext/store"
	"beleg/internal/flow/survey"
	"beleg/internal/office/classify"
	"beleg/internal/office/invoice"
)

// State says where a document is on its way.
type State string

// The states.
const (
	Claimed     State = "claimed"     // a whole file that has not been split yet
	Review      State = "review"      // the classifier is not sure, the file is in doubt, or a finding holds it back
	Parked      State = "parked"      // no model is configured for it
	Analysing   State = "analysing"   // it is queued for its model
	Importing   State = "importing"   // it is a budget, and waits for its import
	Delivering  State = "delivering"  // it is queued for its targets, or for final/
	Undelivered State = "undelivered" // a required target has failed
	Stuck       State = "stuck"       // another stage has failed
	Final       State = "final"
	Dismissed   State = "dismissed" // a person has said that no target is to get it
	Failed      State = "failed"    // a whole file that is in failed/
	Purging     State = "purging"   // its purge has begun
)

// States lists them all.
var States = []State{Claimed, Review, Parked, Analysing, Importing, Delivering, Undelivered, Stuck, Final, Dismissed, Failed, Purging}

func (s State) done() bool { return s == Final || s == Dismissed }

// NeedsPerson reports whether a document in this state may never go on by itself.
func (s State) NeedsPerson() bool {
	return slices.Contains([]State{Review, Parked, Importing, Undelivered, Stuck, Failed}, s)
}

// Document is some pages of a dropped file. Before the split, and if that fails, it is the whole file and has no pages.
type Document struct {
	ID    string `json:"id"`
	State State  `json:"state"`
	// Area is the place of its files, and Source the sha256 of the dropped file.
	Area       string `json:"area"`
	Source     string `json:"source"`
	Classifier string `json:"classifier"`
	Progress
	CreatedAt store.Time `json:"created_at"`
	UpdatedAt store.Time `json:"updated_at"`
}

// Progress is what the stages have found and done.
type Progress struct {
	// Name is the dropped file's. It is only ever shown.
	Name string `json:"name"`
	classify.Part
	// Reason says why the document does not go on, and Stage where it stands if it is stuck.
	Reason     string     `json:"reason,omitempty"`
	Stage      string     `json:"stage,omitempty"`
	Deliveries []Delivery `json:"deliveries,omitempty"`
	// Format is that of a dropped file that is no PDF, and Mail the sha256 of the mail that it came with.
	Format survey.Format `json:"format,omitempty"`
	Mail   string        `json:"mail,omitempty"`
	// Doubt says why a person must see it, whatever its fields are. All the documents of a file in doubt go to review.
	Doubt string `json:"doubt,omitempty"`
	// Depth counts the PDFs and mails that a claimed file lay within.
	Depth int `json:"depth,omitempty"`
	// Waived is the reason that it had when a person released it. Only what that does not say sends it to review again.
	Waived string `json:"waived,omitempty"`
	// Corrections are a person's values, by the names of the record's fields.
	Corrections map[string]string `json:"corrections,omitempty"`
	// Bill is set once an invoice or credit note has gone to its targets.
	Bill *invoice.Bill `json:"bill,omitempty"`
	// Failures counts the attempts at a claimed file, and NextAttempt is the earliest time for another.
	Failures    int       `json:"failures,omitempty"`
	NextAttempt time.Time `json:"next_attempt,omitzero"`
	// Budget is the sha256 under which the ingest flow has it.
	Budget string `json:"budget,omitempty"`
}

// Status is how a delivery stands.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Delivered Status = "delivered"
	Skipped   Status = "skipped"
	Refused   Status = "failed"
)

// Delivery is a document's way to one target.
type Delivery struct {
	Target   string `json:"target"`
	Required bool   `json:"required"`
	Status   Status `json:"status"`
	Message  string `json:"message,omitempty"`
	// NextAttempt is set on a failed delivery that will be tried again by itself.
	NextAttempt time.Time `json:"next_attempt,omitzero"`
	deliver.Receipt
}

// idOf gives the same pages of the same file the same id in every run, so that targets can drop repeats.
// The whole file has the pages 0 to 0.
func (d Document) idOf(first, last int) string {
	return fmt.Sprintf("%.20s", blob.Sum(fmt.Appendf(nil, "%q %s %s %d %d", d.Area, d.Classifier, d.Source, first, last)))
}

func (d Document) fileID() string { return d.idOf(0, 0) }

// part makes a document of some pages of the same file.
func (d Document) part(p classify.Part) Document {
	return Document{
		ID: d.idOf(p.First, p.Last), Area: d.Area, Source: d.Source, Classifier: d.Classifier,
		Progress: Progress{Name: d.Name, Part: p, Format: d.Format, Mail: d.Mail}, CreatedAt: d.CreatedAt,
	}
}

// Pages gives them as "3" or "3-5", and nothing for a whole file.
func (d Document) Pages() string {
	switch d.First {
	case 0:
		return ""
	case d.Last:
		return fmt.Sprint(d.First)
	}
	return fmt.Sprint(d.First, "-", d.Last)
}

// Troubled reports whether something has failed that [Inbox.Retry] repeats.
func (d Document) Troubled() bool {
	return d.State == Stuck || d.State == Failed && d.Stage != "" ||
		d.State != Purging && slices.ContainsFunc(d.Deliveries, func(v Delivery) bool { return v.Status == Refused })
}

func (d *Document) delivery(target string) *Delivery {
	if i := slices.IndexFunc(d.Deliveries, func(v Delivery) bool { return v.Target == target }); i >= 0 {
		return &d.Deliveries[i]
	}
	return nil
}

// The folders of the output area, beside those of the classifiers.
const (
	analysisFolder = "analysis"
	finalFolder    = "final"
	failedFolder   = "failed"
)

// sortedPath and pathIn are made of checked names and a hash only.
func (d Document) sortedPath() string { return path.Join(d.Classifier, d.Kind, d.ID+".pdf") }

func (d Document) pathIn(folder, extension string) string { return path.Join(folder, d.ID+extension) }

// pathsIn lists the files that a document may have in a folder, its JSON first.
func (d Document) pathsIn(folder string) []string {
	paths := []string{d.pathIn(folder, ".json"), d.pathIn(folder, ".pdf")}
	if d.Format != "" {
		paths = append(paths, d.pathIn(folder, "."+string(d.Format)))
	}
	if d.Mail != "" {
		paths = append(paths, d.pathIn(folder, "."+string(survey.Mail)))
	}
	return paths
}

func subjectOf(source string) string { return store.InboxPool + ":" + source }

func documentOf(row store.InboxRow) (Document, error) {
	d := Document{ID: row.ID, State: State(row.State), Area: row.Area, Source: row.Source, Classifier: row.Classifier, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt}
	if err := json.Unmarshal([]byte(row.Details), &d.Progress); err != nil {
		return d, fmt.Errorf("read the inbox's document %s: %w", row.ID, err)
	}
	return d, nil
}

func documentsOf(rows []store.InboxRow, err error) ([]Document, error) {
	documents := make([]Document, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		documents[i], err = documentOf(rows[i])
	}
	return documents, err
}

func load(ctx context.Context, tx Tx, id string) (Document, error) {
	row, err := tx.InboxRow(ctx, id)
	if err != nil {
		return Document{}, err
	}
	return documentOf(row)
}

// lock loads a document that is about to change.
func lock(ctx context.Context, tx Tx, id string) (Document, error) {
	if err := tx.LockInboxRow(ctx, id); err != nil {
		return Document{}, err
	}
	return load(ctx, tx, id)
}

func save(ctx context.Context, tx Tx, d Document) error {
	return saveAt(ctx, tx, d, store.At(time.Now()))
}

func saveAt(ctx context.Context, tx Tx, d Document, at store.Time) error {
	details, err := json.Marshal(d.Progress)
	if err != nil {
		return err
	}
	return tx.PutInboxRow(ctx, store.InboxRow{
		ID: d.ID, Area: d.Area, Source: d.Source, Classifier: d.Classifier, Kind: d.Kind, FirstPage: d.First,
		State: string(d.State), Troubled: d.Troubled(), Details: string(details), CreatedAt: d.CreatedAt, UpdatedAt: at, Bill: d.billKey(),
	})
}

// note adds to a document's journal.
func (op Operator) note(ctx context.Context, tx Tx, d Document, e store.Entry) error {
	e.At, e.Node, e.Subject, e.Key = store.At(time.Now()), op.runner.Node(), subjectOf(d.Source), d.ID
	return tx.AddEntry(ctx, e)
}

// change commits what alter does to a document, with the entry that it returns. Without an entry nothing is saved.
func (op Operator) change(ctx context.Context, id string, alter func(Tx, *Document) (store.Entry, error)) (changed bool, err error) {
	err = op.runner.Update(ctx, func(tx store.Tx) error {
		d, err := lock(ctx, tx, id)
		if err != nil {
			return err
		}
		entry, err := alter(tx, &d)
		if changed = entry.Stage != ""; err != nil || !changed {
			return err
		}
		if err := save(ctx, tx, d); err != nil {
			return err
		}
		return op.note(ctx, tx, d, entry)
	})
	return changed && err == nil, err
}
