package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver"
	"beleg/internal/ext/store"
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
var notifyStage = &stage{
	name: "notify", pool: poolFetch, priority: priorityLate,
	version: func() string { return "notify 1" },
	perform: func(ctx context.Context, d *Driver, t task) (outcome, error) {
		hook := deliver.Webhook{URL: d.options.Guard.Webhook, Secret: os.Getenv(config.WebhookSecretVariable)}
		if hook.URL == "" {
			return outcome{}, errors.New("this node has no guard.webhook")
		}
		return outcome{}, hook.Post(ctx, "msg_"+string(t.key())[:32], d.data.now(), []byte(t.Settings["body"]))
	},
	abandon: func(ctx context.Context, s steering, subject, why string) error {
		id, _ := packageOf(subject)
		return s.log(ctx, actionWebhook, "", id, "not delivered: %s", why)
	},
}

func (s steering) notify(ctx context.Context, id int64, a alert) error {
	if s.settings.Webhook == "" {
		return nil
	}
	a.Timestamp = s.now
	body, err := json.Marshal(a)
	if err != nil {
		return err
	}
	t := task{Stage: notifyStage.name, Version: notifyStage.version(), Subject: packageSubject(id), Settings: map[string]string{"body": string(body)}}
	return s.data.addJob(ctx, s.tx, t, queueing{})
}
