package cli

import (
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
	"beleg/internal/job/child"
)

func (a *app) workCommand() *cobra.Command {
	var (
		untilIdle bool
		syncEvery time.Duration
	)
	cmd := &cobra.Command{
		Use:   "work",
		Short: "Work the queue as one node, until interrupted",
		Long: "Work the queue as one node, until interrupted. Each job's end is logged on stderr.\n\n" +
			"Several machines can work together if they have the same --database and --blobs.",
		Args: takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if syncEvery < 0 {
				return usageError{errors.New("--sync-every cannot be negative")}
			}
			return a.withOptions(ctx, driver.Create, func(data *driver.Data, options driver.Options) error {
				options.SyncEvery, options.Log = syncEvery, slog.New(slog.NewTextHandler(a.stderr, nil))
				return drive(ctx, data, options, func(driver *driver.Driver) error {
					if untilIdle {
						return driver.WaitIdle(ctx)
					}
					<-ctx.Done()
					return nil
				})
			})
		},
	}
	cmd.Flags().BoolVar(&untilIdle, "until-idle", false, "stop when nothing is left to do")
	cmd.Flags().DurationVar(&syncEvery, "sync-every", 0, "fetch each source whose last sync is older than this `time`, such as 24h")
	return cmd
}

func (a *app) coreCommand() *cobra.Command {
	return &cobra.Command{
		Use: child.Command, Short: "Compute stages as a driver's child process", Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			// A terminal sends Ctrl-C to the whole group. The driver must not see that as a crash.
			signal.Ignore(os.Interrupt, syscall.SIGTERM)
			return driver.ServeChild(os.Stdin, a.stdout)
		},
	}
}
