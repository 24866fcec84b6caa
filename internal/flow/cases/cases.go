// Package cases gives a document that has stopped to agents and then to a person, and checks what they propose.
package cases

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
	"beleg/internal/job/build"
	"beleg/internal/job/fault"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/job/task"
)

// Data is the cases of one database.
type Data struct {
	db       store.DB[Tx]
	now      func() time.Time
	ingest   *ingest.Data
	registry *registry.Data
}

// New works on a storage.
func New(s *storage.Storage, ingest *ingest.Data, registry *registry.Data) *Data {
	return &Data{store.Narrow[Tx](s.Store()), s.Now, ingest, registry}
}

// Driver tries proposals on one node.
type Driver struct {
	*runner.Runner
	data     *Data
	ingest   *ingest.Driver
	children *build.Children
}

// On gives the flow a node to work on.
func (d *Data) On(ingest *ingest.Driver, children *build.Children) *Driver {
	return &Driver{ingest.Runner, d, ingest, children}
}

const actionCase store.Action = "case"

// Case is a STOP or a partly read document, with what has been tried. Its number is that of its trouble.
type Case struct {
	store.Trouble
	// With is "sonnet" or "opus" while an agent has it, and otherwise "person".
	With     string          `json:"with"`
	Attempts []store.Attempt `json:"attempts"`
	// Account has the forms and sums that the reader failed on. A list of cases leaves it out.
	Account *summary.Account `json:"account,omitempty"`
}

// Page is the one to look at first.
func (c Case) Page() int {
	if c.Account != nil && len(c.Account.FailedForms) > 0 {
		return c.Account.FailedForms[0].Pages[0]
	}
	return 1
}

// List lists the open ones, oldest first.
func (d *Data) List(ctx context.Context) ([]Case, error) {
	return store.Get(ctx, d.db, func(tx Tx) (cases []Case, err error) {
		troubles, err := tx.Troubles(ctx)
		for _, t := range troubles {
			if err == nil && ingest.IsCase(t) {
				var c Case
				c, err = caseOf(ctx, tx, t)
				cases = append(cases, c)
			}
		}
		return cases, err
	})
}

func caseOf(ctx context.Context, tx Tx, t store.Trouble) (Case, error) {
	attempts, err := tx.Attempts(ctx, t)
	if err != nil {
		return Case{}, err
	}
	c := Case{Trouble: t, With: "person", Attempts: append([]store.Attempt{}, attempts...)}
	jobs, err := tx.Jobs(ctx, t.Subject)
	if n := ingest.AgentAttempts(attempts); n < len(agents) && slices.ContainsFunc(jobs, func(j store.Job) bool { return j.Stage == ingest.CaseStage.Name }) {
		c.With = agents[n].name
	}
	return c, err
}

// Get finds one by its number.
func (d *Data) Get(ctx context.Context, id int64) (Case, error) {
	cases, err := d.List(ctx)
	if i := slices.IndexFunc(cases, func(c Case) bool { return c.ID == id }); err != nil {
		return Case{}, err
	} else if i >= 0 {
		cases[i].Account, err = d.ingest.AccountOf(ctx, cases[i].Subject)
		return cases[i], err
	}
	return Case{}, fmt.Errorf("an open case %d is %w; see 'beleg case list'", id, store.ErrNotFound)
}

// Resolve tries a person's proposal under the check that an agent's gets. If it does not count, it returns
// a [*StopError]. If it does, and apply is set, the document is queued again.
func (d *Driver) Resolve(ctx context.Context, id int64, proposal Proposal, by string, apply bool) (batch ingest.Batch, err error) {
	c, err := d.data.Get(ctx, id)
	if err != nil {
		return batch, err
	}
	verdict, err := d.assess(ctx, c.Subject, proposal)
	if err != nil {
		return batch, err
	}
	if apply {
		attempt := store.Attempt{Actor: by, Account: store.Account{Proposals: []store.Proposed{{What: proposal.String(), Refusal: verdict.refusal}}}}
		err = d.data.db.Update(ctx, func(tx Tx) (err error) {
			if batch.LastRun, err = tx.LastRun(ctx); err != nil {
				return err
			}
			if err := tx.LockDocument(ctx, c.Subject); err != nil {
				return err
			}
			return errors.Join(d.settle(ctx, tx, c.Trouble, attempt, verdict), d.data.ingest.Advance(ctx, tx, c.Subject, task.Queueing{Keeper: d.Keeper()}))
		})
		batch.Items = []ingest.Item{{Name: c.Name, Subject: c.Subject}}
	}
	if err == nil && verdict.refusal != "" {
		err = &fault.StopError{Reason: "the proposal does not count: " + verdict.refusal}
	}
	return batch, err
}

// settle records an attempt at a locked document's case, and carries out the proposal that has passed, if any.
func (d *Driver) settle(ctx context.Context, tx Tx, c store.Trouble, attempt store.Attempt, v assessment) error {
	attempt.Document, attempt.Stop, attempt.At = c.Subject, c.Message, store.At(d.data.now())
	if err := tx.AddAttempt(ctx, attempt); err != nil || !v.passed() {
		return err
	}
	document, err := tx.Document(ctx, c.Subject)
	if err != nil {
		return err
	}
	w, err := ingest.SettingsOf(document)
	if err != nil {
		return err
	}
	w.Overrides = v.proposal.over(w.Overrides)
	if len(v.proposal.Register) > 0 {
		err = tx.AddRegister(ctx, v.proposal.Register)
	}
	if err == nil && len(v.proposal.Mapping) > 0 {
		err = tx.PutEntries(ctx, v.body, v.proposal.Mapping)
	}
	if err != nil {
		return err
	}
	message := fmt.Sprintf("%s (%.12s) is resolved by %s", c.Name, c.Subject, v.proposal)
	return errors.Join(tx.SetRequest(ctx, c.Subject, task.JSON(w)), tx.ClearTroubles(ctx, c.Subject),
		tx.AddLog(ctx, store.Log{At: attempt.At, Actor: attempt.Actor, Action: actionCase, Family: document.Family, Message: message}))
}
