package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/task"
)

// The actions of the logbook.
const (
	actionRelease    store.Action = "release"
	actionRerun      store.Action = "rerun"
	actionLock       store.Action = "lock"
	actionUnlock     store.Action = "unlock"
	actionPropose    store.Action = "propose"
	actionReject     store.Action = "reject"
	actionPromote    store.Action = "promote"
	actionRollback   store.Action = "rollback"
	actionGold       store.Action = "gold"
	ActionHalt       store.Action = "halt"
	ActionResume     store.Action = "resume"
	actionStandstill store.Action = "standstill"
	ActionQuota      store.Action = "quota"
	actionWebhook    store.Action = "webhook"
	actionWithdraw   store.Action = "withdraw"
	actionReinstate  store.Action = "reinstate"
)

// guardTx is a transaction that holds the guard's lock.
type guardTx struct {
	data     *Data
	tx       Tx
	settings config.Guard
	actor    string
	now      store.Time
	// touched collects the documents whose way may have changed.
	touched *[]string
}

func (d *Data) guardTx(tx Tx, settings config.Guard, actor string) guardTx {
	return guardTx{d, tx, settings, actor, store.At(d.now()), new([]string)}
}

func (d *Data) updateGuarded(ctx context.Context, settings config.Guard, actor string, change func(guardTx) error) error {
	return d.db.Update(ctx, func(tx Tx) error {
		if err := tx.LockGuard(ctx); err != nil {
			return err
		}
		return change(d.guardTx(tx, settings, actor))
	})
}

func (d *Driver) updateGuarded(ctx context.Context, change func(guardTx) error) error {
	return d.Persist(ctx, func() error { return d.data.updateGuarded(ctx, d.Options.Guard, store.ActorGuard, change) })
}

func (s guardTx) log(ctx context.Context, action store.Action, family string, id int64, format string, args ...any) error {
	return s.tx.AddLog(ctx, store.Log{At: s.now, Actor: s.actor, Action: action, Family: family, Package: id, Message: fmt.Sprintf(format, args...)})
}

// withDocument locks a document, lets change see its members, and queues what it then lacks.
func (s guardTx) withDocument(ctx context.Context, document string, change func([]store.Member) error) error {
	if err := s.tx.LockDocument(ctx, document); err != nil {
		return err
	}
	members, err := s.tx.MembersOf(ctx, document)
	if err == nil {
		err = change(members)
	}
	if err != nil {
		return err
	}
	*s.touched = append(*s.touched, document)
	return s.data.ingest.Advance(ctx, s.tx, document, task.Queueing{})
}

// Decision is a person's, as the logbook keeps it.
type Decision struct {
	By, Reason string
	// Settings are needed where the decision forms a package.
	Settings config.Guard
}

// ErrNoReason is a decision that would leave the logbook with no word on why.
var ErrNoReason = errors.New("give a reason for the logbook")

// decide carries a decision out, and returns the documents that it has set on their way.
func (d *Data) decide(ctx context.Context, decision Decision, change func(guardTx) error) (batch ingest.Batch, err error) {
	if strings.TrimSpace(decision.Reason) == "" {
		return batch, ErrNoReason
	}
	err = d.updateGuarded(ctx, decision.Settings, decision.By, func(s guardTx) (err error) {
		batch = ingest.Batch{}
		if batch.LastRun, err = s.tx.LastRun(ctx); err != nil {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		for _, sha256 := range slices.Compact(slices.Sorted(slices.Values(*s.touched))) {
			document, err := s.tx.Document(ctx, sha256)
			if err != nil {
				return err
			}
			batch.Items = append(batch.Items, ingest.Item{Name: document.Name, Subject: sha256, Alone: true})
		}
		slices.SortStableFunc(batch.Items, func(a, b ingest.Item) int { return strings.Compare(a.Name, b.Name) })
		return nil
	})
	return batch, err
}
