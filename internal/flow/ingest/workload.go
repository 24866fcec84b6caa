package ingest

import (
	"context"
	"slices"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/job/runner"
)

// countWork fills in the work and the spending on a document that no package has seen yet.
// It returns all that was ever spent on it.
func countWork(ctx context.Context, tx Tx, facts *guard.Document) (guard.Spend, error) {
	entries, before, err := tx.Uncounted(ctx, facts.SHA256)
	if err != nil {
		return guard.Spend{}, err
	}
	facts.Work, facts.Drifted, facts.Recomputed = nil, nil, 0
	for _, e := range entries {
		switch e.Outcome {
		case store.Differed:
			facts.Drifted = append(facts.Drifted, e.Stage)
		case store.Redone:
			facts.Recomputed++
		case store.Outcome(store.Failed):
			// That try was given up and shown as a trouble. A disk that was full then says nothing about this reading.
			facts.Work = nil
		case store.Retried:
			workOf(facts, e).Errors++
			fallthrough
		case store.Done:
			// What followed the last import would water down the shares of this reading's jobs.
			if e.Outcome != store.Done || e.Stage != cutStage.Name && e.Stage != sectionsStage.Name {
				workOf(facts, e).Jobs++
			}
		}
	}
	slices.Sort(facts.Drifted)
	facts.Drifted = slices.Compact(facts.Drifted)
	now, err := spentOn(ctx, tx, facts.SHA256)
	facts.Spend = guard.Spend{}
	if now.Tokens > before.Tokens {
		facts.Spend = now
		s := &facts.Spend
		s.Tokens, s.Prompt, s.Cached, s.Microdollars = s.Tokens-before.Tokens, s.Prompt-before.Prompt, s.Cached-before.Cached, s.Microdollars-before.Microdollars
	}
	return now, err
}

func workOf(facts *guard.Document, e store.Entry) *guard.Work {
	node := runner.NodeName(e.Node)
	i := slices.IndexFunc(facts.Work, func(w guard.Work) bool { return w.Node == node && w.Stage == e.Stage })
	if i < 0 {
		i, facts.Work = len(facts.Work), append(facts.Work, guard.Work{Node: node, Stage: e.Stage})
	}
	return &facts.Work[i]
}

func spentOn(ctx context.Context, tx Tx, document string) (guard.Spend, error) {
	s, err := tx.SpendOf(ctx, document)
	if err != nil {
		return guard.Spend{}, err
	}
	triage, err := tx.TriageOf(ctx, document)
	prompt := s.Input + s.CacheRead + s.CacheWrite
	return guard.Spend{
		Scanned: triage.Scanned, WithFigures: triage.Figures,
		Tokens: prompt + s.Output, Prompt: prompt, Cached: s.CacheRead, Microdollars: int64(s.Cost),
	}, err
}
