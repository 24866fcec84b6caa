package cli

import (
	"math"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
)

func troubleIDs(args []string) ([]int64, error) { return numbers(args, "a trouble in 'beleg status'") }

func (a *app) retryCommand() *cobra.Command {
	var flags batchFlags
	cmd := &cobra.Command{
		Use:   "retry [TROUBLE...]",
		Short: "Try again what has failed or pauses between attempts, or the troubles with these numbers",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			ids, err := troubleIDs(args)
			if err != nil {
				return err
			}
			return a.withOptions(ctx, driver.Open, func(data *driver.Data, options driver.Options) error {
				batch, err := data.Ingest.Retry(ctx, ids)
				if err != nil {
					return err
				}
				return a.seeThrough(ctx, data, options, batch, flags)
			})
		},
	}
	flags.add(cmd)
	return cmd
}

func (a *app) dismissCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "dismiss TROUBLE...",
		Short: "Take gaps, cases or failures off the status",
		Args:  takes("the numbers of troubles", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			ids, err := troubleIDs(args)
			if err != nil {
				return err
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error { return data.Ingest.Dismiss(cmd.Context(), ids) })
		},
	}
}
