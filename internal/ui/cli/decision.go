package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/user"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/ui/export"
)

// decisionFlags are shared by the commands that write into the logbook.
type decisionFlags struct {
	by, reason string
}

// add asks for a reason, unless the command has one of its own to fall back on.
func (d *decisionFlags) add(cmd *cobra.Command, fallback string) {
	cmd.Flags().StringVar(&d.by, "by", "", "the `name` to sign the logbook with (default your user name)")
	cmd.Flags().StringVar(&d.reason, "reason", fallback, "`text` for the logbook")
}

func userName() string {
	if u, err := user.Current(); err == nil {
		return u.Username
	}
	return os.Getenv("USER")
}

// decide opens the data for a decision.
func (a *app) decide(ctx context.Context, d decisionFlags, use func(*driver.Data, driver.Options, release.Decision) error) error {
	if strings.TrimSpace(d.reason) == "" {
		return usageError{errors.New("give --reason, for the logbook")}
	}
	return a.withOptions(ctx, driver.Open, func(data *driver.Data, options driver.Options) error {
		return use(data, options, release.Decision{By: cmp.Or(strings.TrimSpace(d.by), userName()), Reason: d.reason, Settings: options.Guard})
	})
}

// seeThrough reports on a batch: at once with --no-wait, else as this process works it off.
func (a *app) seeThrough(ctx context.Context, data *driver.Data, options driver.Options, batch ingest.Batch, flags batchFlags) error {
	out := a.outcomes(flags.format)
	if flags.noWait {
		return out.unwaited(batch)
	}
	options.Password = flags.pdf.Password
	return drive(ctx, data, options, func(driver *driver.Driver) error { return out.await(ctx, driver, batch) })
}

// steers makes a command of a decision that sets documents on their way.
func (a *app) steers(cmd *cobra.Command, fallback string, steer func(context.Context, *driver.Data, []string, release.Decision) (ingest.Batch, error)) *cobra.Command {
	var (
		decision decisionFlags
		flags    batchFlags
	)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		return a.decide(ctx, decision, func(data *driver.Data, options driver.Options, decision release.Decision) error {
			batch, err := steer(ctx, data, args, decision)
			if err != nil {
				return err
			}
			return a.seeThrough(ctx, data, options, batch, flags)
		})
	}
	decision.add(cmd, fallback)
	flags.add(cmd)
	passwordFlag(cmd, &flags.pdf)
	return cmd
}

type recording func(context.Context, *driver.Data, []string, release.Decision) error

// records makes a command of a decision that only changes a record, and says so when it has.
func (a *app) records(cmd *cobra.Command, fallback, done string, change recording) *cobra.Command {
	var decision decisionFlags
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.decide(cmd.Context(), decision, func(data *driver.Data, _ driver.Options, decision release.Decision) error {
			if err := change(cmd.Context(), data, args, decision); err != nil {
				return err
			}
			return a.printLines(strings.Join(args, " ") + ": " + done)
		})
	}
	decision.add(cmd, fallback)
	return cmd
}

// shows makes a command that looks something up and prints it as text or JSON.
func shows[T any](a *app, cmd *cobra.Command, look func(context.Context, *driver.Data, []string) (T, error), lines func(T) []string) *cobra.Command {
	var format export.Format
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
			found, err := look(cmd.Context(), data, args)
			if err != nil {
				return err
			}
			return a.printTextOrJSON(format, found, lines(found))
		})
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}

// lists is [shows] for a table, which can also be CSV. Titles are separated by commas.
func lists[T any](a *app, cmd *cobra.Command, look func(context.Context, *driver.Data) ([]T, error), titles string, row func(T) []string) *cobra.Command {
	var format export.Format
	cmd.Args = takes("only flags", 0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
			list, err := look(cmd.Context(), data)
			if err != nil {
				return err
			}
			return printListing(a, format, titles, list, row)
		})
	}
	listFormatFlag(cmd, &format)
	return cmd
}

func tabulate[T any](titles string, list []T, row func(T) []string) []string {
	return columns(rowsOf(titles, list, row))
}

func rowsOf[T any](titles string, list []T, row func(T) []string) [][]string {
	rows := [][]string{strings.Split(titles, ",")}
	for _, item := range list {
		rows = append(rows, row(item))
	}
	return rows
}

// paragraphs joins blocks of lines with an empty one between them, and leaves out tables that have only their titles.
func paragraphs(head []string, tables ...[]string) []string {
	for _, table := range tables {
		if len(table) > 1 {
			head = append(append(head, ""), table...)
		}
	}
	return head
}
