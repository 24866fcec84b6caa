package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/ext/config"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/ui/export"
)

// webhookSecret is the variable whose key signs what --webhook sends.
const webhookSecret = "BELEG_INBOX_WEBHOOK_SECRET"

// inboxFlags set up an inbox without a file of settings.
type inboxFlags struct{ from, to, webhook string }

func (f *inboxFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "take the inbox's files from this `folder`, azblob:// container or imaps:// mail folder")
	flags.StringVar(&f.to, "to", "", "write the inbox's documents to this `folder` or container")
	flags.StringVar(&f.webhook, "webhook", "", "post each document to this `URL` as a required target, signed with "+webhookSecret+" if that is set")
}

// over lays the flags over the file's settings.
func (f inboxFlags) over(settings config.Inbox) config.Inbox {
	settings.From, settings.To = cmp.Or(f.from, settings.From), cmp.Or(f.to, settings.To)
	if f.webhook != "" {
		hook := config.Target{Name: "webhook", Type: config.TargetREST, Required: true, URL: f.webhook}
		if strings.TrimSpace(os.Getenv(webhookSecret)) != "" {
			hook.SecretEnv = webhookSecret
		}
		settings.Targets = append(slices.DeleteFunc(slices.Clone(settings.Targets), func(t config.Target) bool { return t.Name == hook.Name }), hook)
	}
	return settings
}

// open gives nil if neither the flags nor the settings ask for an inbox.
func (f inboxFlags) open(ctx context.Context, driver *driver.Driver, log *slog.Logger) (*inbox.Inbox, error) {
	settings := f.over(driver.Options.Inbox)
	if !settings.Configured() && settings.From == "" && len(settings.Channels) == 0 && f.webhook == "" {
		return nil, nil
	}
	in, err := inbox.Open(ctx, driver, settings, log)
	return in, refusedUsage(err)
}

func refusedUsage(err error) error {
	if _, refused := errors.AsType[inbox.Refusal](err); refused {
		return usageError{err}
	}
	return err
}

func (a *app) inboxCommand() *cobra.Command {
	return noun("inbox", "Take dropped files and mails to the target systems: split, read, deliver",
		a.inboxRunCommand(), a.inboxRetryCommand(), a.inboxListCommand(), a.inboxJournalCommand(),
		a.inboxSplitCommand(), a.inboxRelabelCommand(), a.inboxCorrectCommand(), a.inboxReleaseCommand(), a.inboxDismissCommand(),
		a.inboxExportCommand(), a.inboxTrainCommand(), a.inboxPurgeCommand())
}

// withInbox makes this process a node with an inbox for the time of use.
func (a *app) withInbox(ctx context.Context, open opener, flags inboxFlags, log *slog.Logger, use func(*inbox.Inbox) error) error {
	settings, _, err := a.settings()
	if err != nil {
		return err
	}
	if !flags.over(settings.Inbox).Configured() {
		return usageError{errors.New("the inbox has no place to write to; give --to, or inbox.to in the settings")}
	}
	return a.withOptions(ctx, open, func(data *driver.Data, options driver.Options) error {
		options.Log = log
		return drive(ctx, data, options, func(driver *driver.Driver) error {
			in, err := flags.open(ctx, driver, log)
			if err != nil {
				return err
			}
			return refusedUsage(use(in))
		})
	})
}

func (a *app) inboxRunCommand() *cobra.Command {
	var (
		flags  inboxFlags
		format export.Format
		watch  bool
	)
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Work off the files in the inbox",
		Long: "Split each PDF, picture, XRechnung or mail into its documents, read them, deliver them, and move them to final/ under --to.\n" +
			"A file leaves --from once all its pages are accounted for, and one that cannot be read moves to failed/.\n" +
			"Files of other types, and those that are not complete, stay and are listed.",
		Args: takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if watch {
				return a.withInbox(ctx, driver.Create, flags, slog.New(slog.NewTextHandler(a.stderr, nil)), func(in *inbox.Inbox) error {
					if err := in.Ready(ctx); err != nil {
						return err
					}
					return in.Watch(ctx)
				})
			}
			return a.withInbox(ctx, driver.Create, flags, nil, func(in *inbox.Inbox) error {
				done, err := in.Run(ctx)
				return a.printInboxReport(format, done, err)
			})
		},
	}
	flags.add(cmd)
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().BoolVar(&watch, "watch", false, "keep going until interrupted")
	return cmd
}

func (a *app) inboxRetryCommand() *cobra.Command {
	var (
		flags  inboxFlags
		format export.Format
	)
	cmd := &cobra.Command{
		Use:   "retry [DOCUMENT...]",
		Short: "Repeat the failed deliveries, with no new analysis",
		Long:  "Repeat the deliveries and stages that have failed, for some documents or all. It takes no new files.",
		Args:  takes("ids or names of files", 0, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withInbox(ctx, driver.Open, flags, nil, func(in *inbox.Inbox) error {
				ids, err := inboxIDs(ctx, in.Records, args)
				if err == nil {
					_, err = in.Retry(ctx, ids...)
				}
				if err != nil {
					return err
				}
				done, err := in.Drain(ctx)
				return a.printInboxReport(format, done, err)
			})
		},
	}
	flags.add(cmd)
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}

// printInboxReport prints what has been done even if a channel has failed.
func (a *app) printInboxReport(format export.Format, r inbox.Report, failure error) error {
	if failure != nil && len(r.Documents) == 0 {
		return failure
	}
	err := a.printAs(format, r, func() (lines []string) {
		counts := map[inbox.State]int{}
		for _, d := range r.Documents {
			counts[d.State]++
		}
		summary := describe.Count(len(r.Documents), "document")
		for _, state := range inbox.States {
			if counts[state] > 0 {
				summary += fmt.Sprintf(", %d %s", counts[state], state)
			}
		}
		if len(r.Documents) > 0 {
			lines = columns(documentRows(r.Documents))
		}
		for _, left := range r.Left {
			lines = append(lines, fmt.Sprintf("%s stays in %s: %s.", left.Name, left.Channel, left.Reason))
		}
		if r.Known > 0 {
			lines = append(lines, fmt.Sprintf("Files that had been dropped before, and were only removed: %d.", r.Known))
		}
		return append(lines, summary+".")
	}, nil)
	if err = errors.Join(failure, err); err == nil && r.NeedsPerson() {
		return exitStatus(exitPerson)
	}
	return err
}
