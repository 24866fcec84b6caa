package cli

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
)

func (a *app) withdrawCommand() *cobra.Command {
	var undo bool
	cmd := &cobra.Command{
		Use:   "withdraw FILE|SHA256...",
		Short: "Take wrongly imported documents back",
		Long: "Take wrongly imported documents out of all exports, comparisons and searches.\n\n" +
			"They stay out if a source offers them again. Their files are kept, and --undo imports them anew.",
		Args: takes("stored files, or the first digits of their sha256", 1, math.MaxInt),
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "bring withdrawn documents back; it needs no --reason")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if undo && !cmd.Flags().Changed("reason") {
			return cmd.Flags().Set("reason", "the withdrawal was undone")
		}
		return nil
	}
	return a.steers(cmd, "", func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) (ingest.Batch, error) {
		if undo {
			return data.Release.Reinstate(ctx, args, decision)
		}
		return data.Release.Withdraw(ctx, args, decision)
	})
}
