package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/mail"
)

// inbox has a check for each target and each mail folder.
func inbox(ctx context.Context, settings config.Inbox) (checks []Check) {
	for _, c := range settings.AllChannels() {
		if mail.IsLocation(c.From) {
			checks = append(checks, mailFolder(ctx, c))
		}
	}
	for _, t := range settings.Targets {
		checks = append(checks, target(ctx, t))
	}
	return checks
}

func target(ctx context.Context, t config.Target) Check {
	const name = "target"
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var tried string
	adapter, err := deliver.New(t)
	if err == nil {
		tried, err = adapter.Check(ctx)
	}
	switch {
	case errors.Is(err, deliver.ErrUnconfigured):
		return Check{name, Note, fmt.Sprintf("%s is skipped: %v", t.Name, err), ""}
	case err != nil:
		return Check{name, Failed, t.Name + ": " + strings.ReplaceAll(err.Error(), "\n", "; "), "mend that or the target in inbox.targets, and then run 'beleg inbox retry'"}
	}
	return Check{name, OK, t.Name + ": " + tried, ""}
}

func mailFolder(ctx context.Context, c config.Channel) Check {
	const name, next = "mail", "check the folder's URL and its password"
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	folder, err := mail.Open(c, dropbox.Registry{})
	if err != nil {
		return Check{name, Failed, err.Error(), next}
	}
	defer folder.Close()
	mails, err := folder.List(ctx)
	if err != nil {
		return Check{name, Failed, fmt.Sprintf("%s: %v", folder.Location(), err), next}
	}
	return Check{name, OK, fmt.Sprintf("%s can be read; mails waiting: %d", folder.Location(), len(mails)), ""}
}
