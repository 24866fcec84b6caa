package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"beleg/internal/ext/llm"
	"beleg/internal/ext/store"
)

const caseName = "case"

// caseSeats is how many agents may work on cases at once, on all nodes together.
const caseSeats = 4

// ladder has who gets a case, in turn. After the last it is a person's.
var ladder = []struct {
	name string
	tier llm.Tier
}{{"sonnet", llm.Sonnet}, {"sonnet", llm.Sonnet}, {"opus", llm.Opus}}

// caseStage is one agent's attempt at a STOP. It is queued in place of the document's way, as long as it has that trouble.
var caseStage = &stage{
	name: caseName, pool: poolCase, priority: priorityMiddle, seats: caseSeats, needsPassword: true,
	version: func() string { return "case 1" },
	perform: performCase,
}

func agentAttempts(attempts []store.Attempt) int {
	return len(slices.DeleteFunc(slices.Clone(attempts), func(a store.Attempt) bool { return !a.Agent }))
}

// caseTasks lists what is to be done for a document with troubles: an agent's next attempt, or nothing.
func caseTasks(ctx context.Context, tx store.Tx, p *plan, troubles []store.Trouble) ([]task, error) {
	i := slices.IndexFunc(troubles, isCase)
	if i < 0 || !p.wish.Readers.Agents {
		return nil, nil
	}
	attempts, err := tx.Attempts(ctx, troubles[i])
	if n := agentAttempts(attempts); err == nil && n < len(ladder) {
		settings := map[string]string{"stop": troubles[i].Message, "attempt": strconv.Itoa(n)}
		return []task{{Stage: caseName, Version: "case 1", Subject: p.document.SHA256, Settings: settings}}, nil
	}
	return nil, err
}

func performCase(ctx context.Context, d *Driver, t task) (outcome, error) {
	step := ladder[min(factsOf[uint](t.Settings["attempt"]), uint(len(ladder)-1))]
	c := store.Trouble{Subject: t.Subject, Message: t.Settings["stop"]}
	earlier, err := view(ctx, d.data, func(tx store.Tx) (_ []store.Attempt, err error) {
		if c.Name, _, _, err = describeSubject(ctx, tx, t.Subject); err != nil {
			return nil, err
		}
		return tx.Attempts(ctx, c)
	})
	if err != nil {
		return outcome{}, err
	}
	clerk := &clerk{Driver: d, document: t.Subject}
	talk, err := llm.New(d.options.Models, store.Ledger{Store: d.data.db}).Converse(ctx, llm.Request{
		Document: t.Subject, Purpose: caseName, Tier: step.tier, System: caseInstructions,
		Content: []llm.Part{llm.Text("The case, as JSON:\n" + toJSON(briefingOf(c, earlier)))},
	}, llm.Loop{Tools: clerk.tools(), MaxTurns: d.options.Repair.CaseTurns, Budget: d.options.Repair.CaseDollars.Dollars})
	if clerk.account.Said = talk.Text; llm.Exhausted(err) {
		clerk.account.Said = err.Error()
	} else if err != nil {
		return outcome{}, modelFault(err)
	}
	return outcome{effect: func(tx store.Tx) error {
		err := d.settle(ctx, tx, c, store.Attempt{Actor: step.name, Agent: true, Account: clerk.account}, clerk.verdict)
		return errors.Join(err, d.data.advance(ctx, tx, t.Subject, queueing{keeper: d.keeper()}))
	}}, nil
}

// briefing holds no time, so that an attempt that is run again is replayed.
type briefing struct {
	File    string          `json:"file"`
	Stop    string          `json:"stop"`
	Earlier []store.Account `json:"earlier_attempts"`
}

func briefingOf(c store.Trouble, earlier []store.Attempt) briefing {
	b := briefing{File: c.Name, Stop: c.Message}
	for _, a := range earlier {
		b.Earlier = append(b.Earlier, a.Account)
	}
	return b
}

// abandonCase counts an attempt that could not be made, and leaves the STOP as it is.
func (d *Driver) abandonCase(ctx context.Context, tx store.Tx, t task, why string) error {
	attempt := store.Attempt{Actor: actorGuard, Agent: true, Account: store.Account{Said: fmt.Sprint("no agent could work: ", why)}}
	err := d.settle(ctx, tx, store.Trouble{Subject: t.Subject, Message: t.Settings["stop"]}, attempt, assessment{})
	return errors.Join(err, d.data.advance(ctx, tx, t.Subject, queueing{}))
}
