package ingest

import (
	"context"
	"slices"
	"strconv"

	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

// IsCase reports whether a trouble waits for an agent or a person.
func IsCase(t store.Trouble) bool { return t.Class == store.Case }

// CaseStage is one agent's attempt at a STOP. It is queued in place of the document's own stages, as long as it has that trouble.
var CaseStage = task.Stage{Name: "case", Version: "case 1", Pool: task.PoolCase, Priority: task.PriorityMiddle, NeedsPassword: true}

// MostAgentAttempts is how often agents get a case before it is a person's.
const MostAgentAttempts = 3

// AgentAttempts counts those that no person made.
func AgentAttempts(attempts []store.Attempt) int {
	return len(slices.DeleteFunc(slices.Clone(attempts), func(a store.Attempt) bool { return !a.Agent }))
}

// caseTasks lists what is to be done for a document with troubles: an agent's next attempt, or nothing.
func caseTasks(ctx context.Context, tx Tx, p *Plan, troubles []store.Trouble) ([]task.Task, error) {
	i := slices.IndexFunc(troubles, IsCase)
	if i < 0 || !p.Settings.Readers.Agents {
		return nil, nil
	}
	attempts, err := tx.Attempts(ctx, troubles[i])
	if n := AgentAttempts(attempts); err == nil && n < MostAgentAttempts {
		settings := map[string]string{"stop": troubles[i].Message, "attempt": strconv.Itoa(n)}
		return []task.Task{CaseStage.Task(p.Document.SHA256, nil, settings)}, nil
	}
	return nil, err
}
