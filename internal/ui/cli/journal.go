package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/ui/export"
)

func (a *app) journalCommand() *cobra.Command {
	var (
		format export.Format
		last   int
	)
	cmd := &cobra.Command{
		Use:   "journal",
		Short: "List the last attempts at stages, each with node, duration and outcome",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if last < 1 {
				return usageError{errors.New("--last must be at least 1")}
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				entries, err := data.Status.Journal(cmd.Context(), last)
				if err != nil {
					return err
				}
				return printListing(a, format, "Time,Node,Subject,Stage,Outcome,ms,Message", entries, func(e store.Entry) []string {
					return cells(e.At, e.Node, fmt.Sprintf("%.16s", e.Subject), e.Stage, e.Outcome, e.Millis, e.Message)
				})
			})
		},
	}
	listFormatFlag(cmd, &format)
	cmd.Flags().IntVar(&last, "last", 50, "list this `number` of entries")
	return cmd
}
