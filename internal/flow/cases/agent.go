package cases

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/ext/llm"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/fault"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// seats is how many agents may work on cases at once, on all nodes together.
const seats = 4

// agents has who gets a case, in turn. After the last it is a person's.
var agents = [ingest.MostAgentAttempts]struct {
	name string
	tier llm.Tier
}{{"sonnet", llm.Sonnet}, {"sonnet", llm.Sonnet}, {"opus", llm.Opus}}

// Handler works [ingest.CaseStage].
func (d *Driver) Handler() runner.Handler {
	return runner.Handler{Stage: ingest.CaseStage, Seats: seats, Work: d.askAgent, GiveUp: d.abandonCase}
}

func (d *Driver) askAgent(ctx context.Context, t task.Task) (runner.Commit, error) {
	step := agents[min(task.Parse[uint](t.Settings["attempt"]), uint(len(agents)-1))]
	c := store.Trouble{Subject: t.Subject, Message: t.Settings["stop"]}
	earlier, err := store.Get(ctx, d.data.db, func(tx Tx) (_ []store.Attempt, err error) {
		if c.Name, _, _, err = ingest.DescribeSubject(ctx, tx, t.Subject); err != nil {
			return nil, err
		}
		return tx.Attempts(ctx, c)
	})
	if err != nil {
		return nil, err
	}
	tools := &toolbox{Driver: d, document: t.Subject}
	talk, err := llm.New(d.Options.Models, d.data.db.Ledger()).Converse(ctx, llm.Request{
		Document: t.Subject, Purpose: ingest.CaseStage.Name, Tier: step.tier, System: caseInstructions,
		Content: []llm.Part{llm.Text("The case, as JSON:\n" + task.JSON(briefingOf(c, earlier)))},
	}, llm.Loop{Tools: tools.tools(), MaxTurns: d.Options.Repair.CaseTurns, Budget: d.Options.Repair.CaseDollars.Dollars})
	if tools.account.Said = talk.Text; llm.Exhausted(err) {
		tools.account.Said = err.Error()
	} else if err != nil {
		return nil, fault.OfModel(err)
	}
	return func(tx store.Tx, _ *runner.Attempt) error {
		err := d.settle(ctx, tx, c, store.Attempt{Actor: step.name, Agent: true, Account: tools.account}, tools.verdict)
		return errors.Join(err, d.data.ingest.Advance(ctx, tx, t.Subject, task.Queueing{Keeper: d.Keeper()}))
	}, nil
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
func (d *Driver) abandonCase(ctx context.Context, tx store.Tx, t task.Task, trouble store.Trouble) error {
	attempt := store.Attempt{Actor: store.ActorGuard, Agent: true, Account: store.Account{Said: fmt.Sprint("no agent could work: ", trouble.Message)}}
	err := d.settle(ctx, tx, store.Trouble{Subject: t.Subject, Message: t.Settings["stop"]}, attempt, assessment{})
	return errors.Join(err, d.data.ingest.Advance(ctx, tx, t.Subject, task.Queueing{}))
}
