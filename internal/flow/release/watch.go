package release

import (
	"context"
	"errors"
	"time"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

// WatchPoll is the time between two runs of the rules that need no package.
const WatchPoll = time.Minute

// modelPools are those that spend the day's budget.
var modelPools = []string{task.PoolLLM, task.PoolCase}

// budget is the day's, as far as this node's settings know one.
func (d *Driver) budget(ctx context.Context, tx Tx) (guard.Budget, error) {
	if !d.Options.Models.On() {
		return guard.Budget{}, nil
	}
	spent, err := tx.SpendSince(ctx, store.At(d.data.now()).DayStart())
	return guard.Budget{Spent: int64(spent.Cost), Limit: int64(d.Options.Models.DailyLimit.Dollars)}, err
}

// WatchOnce applies W12 and W14.
func (d *Driver) WatchOnce(ctx context.Context) error {
	return d.updateGuarded(ctx, func(s guardTx) error {
		budget, err := d.budget(ctx, s.tx)
		if err != nil {
			return err
		}
		return errors.Join(s.watchStandstill(ctx), s.watchQuota(ctx, guard.JudgeQuota(budget, s.settings.Thresholds)))
	})
}

// watchStandstill reports each standstill once.
func (s guardTx) watchStandstill(ctx context.Context) error {
	count, since, err := s.tx.OpenJobs(ctx)
	if err != nil {
		return err
	}
	judged, err := s.tx.LastVerdict(ctx)
	if err != nil {
		return err
	}
	since = max(since, judged)
	rule := guard.JudgeStandstill(count, s.now.Sub(since), s.settings.Thresholds)
	if reported, err := s.tx.LastLogged(ctx, actionStandstill); err != nil || rule.Verdict != guard.Red || reported >= since {
		return err
	}
	loads, err := s.tx.Loads(ctx)
	if err != nil {
		return err
	}
	for _, l := range loads {
		rule.Measure += "; " + l.String()
	}
	return errors.Join(s.log(ctx, actionStandstill, "", 0, "%s", rule), s.notify(ctx, 0, alert{Type: "rule.red", Rule: &rule}))
}

// watchQuota warns once a day, pauses the pools when the budget is spent, and resumes them the next day.
func (s guardTx) watchQuota(ctx context.Context, rule guard.Rule) error {
	halts, err := s.tx.Halts(ctx)
	if err != nil {
		return err
	}
	paused := false
	for _, h := range halts {
		if h.Kind == store.PoolHalt && h.At < s.now.DayStart() {
			err = errors.Join(err, s.lift(ctx, h.Kind, h.Name, "a new day has begun"))
		} else if h.Kind == store.PoolHalt {
			paused = true
		}
	}
	if err != nil || paused || !rule.Verdict.Fired() {
		return err
	}
	if rule.Verdict == guard.Red {
		return s.pauseModels(ctx, rule)
	}
	if warned, err := s.tx.LastLogged(ctx, ActionQuota); err != nil || warned >= s.now.DayStart() {
		return err
	}
	return s.log(ctx, ActionQuota, "", 0, "%s: %s", rule.Verdict, rule)
}

func (s guardTx) pauseModels(ctx context.Context, rule guard.Rule) error {
	halts, err := s.tx.Halts(ctx)
	if _, paused := halts.Find(store.PoolHalt, task.PoolLLM); paused || err != nil {
		return err
	}
	for _, pool := range modelPools {
		err = errors.Join(err, s.halt(ctx, store.PoolHalt, pool, rule.String()))
	}
	return errors.Join(err, s.notify(ctx, 0, alert{Type: "rule.red", Rule: &rule}))
}

// BudgetSpent is W14 when a call has been refused. The limit is tested before each call, so the sum never quite reaches it.
func (d *Driver) BudgetSpent(ctx context.Context, tx Tx) error {
	budget, err := d.budget(ctx, tx)
	if err != nil {
		return err
	}
	rule := guard.JudgeQuota(budget, d.Options.Guard.Thresholds)
	rule.Verdict, rule.Measure = guard.Red, rule.Measure+", and the rest is too little for the next call"
	return d.data.guardTx(tx, d.Options.Guard, store.ActorGuard).pauseModels(ctx, rule)
}
