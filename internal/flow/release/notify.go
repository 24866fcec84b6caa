package release

import (
	"context"
	"errors"
	"os"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver"
	"beleg/internal/ext/store"
	"beleg/internal/job/runner"
	"beleg/internal/job/task"
)

// alert is the body of the guard's webhook. It has a package, or a rule that runs on the timer.
type alert struct {
	Type      string         `json:"type"`
	Timestamp store.Time     `json:"timestamp"`
	Package   *store.Package `json:"package,omitempty"`
	Rule      *guard.Rule    `json:"rule,omitempty"`
	Message   string         `json:"message,omitempty"`
}

// notifyStage calls the webhook. The URL stays out of the task, because it may be a secret.
var notifyStage = task.Stage{Name: "notify", Version: "notify 1", Pool: task.PoolFetch, Priority: task.PriorityLate}

func (d *Driver) callWebhook(ctx context.Context, t task.Task) (runner.Commit, error) {
	hook := deliver.Webhook{URL: d.Options.Guard.Webhook, Secret: os.Getenv(config.WebhookSecretVariable)}
	if hook.URL == "" {
		return nil, errors.New("this node has no guard.webhook")
	}
	return runner.Done, hook.Post(ctx, "msg_"+string(t.Key())[:32], d.data.now(), []byte(t.Settings["body"]))
}

func (s guardTx) notify(ctx context.Context, id int64, a alert) error {
	if s.settings.Webhook == "" {
		return nil
	}
	a.Timestamp = s.now
	t := notifyStage.Task(store.PackageSubject(id), nil, map[string]string{"body": task.JSON(a)})
	return task.AddJob(ctx, s.tx, s.data.now(), t, task.Queueing{})
}
