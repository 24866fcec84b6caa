package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
	"beleg/internal/flow/sources"
	"beleg/internal/ui/export"
)

func (a *app) sourceListCommand() *cobra.Command {
	var (
		format  export.Format
		skipped bool
	)
	cmd := &cobra.Command{
		Use:   "list [ID|URL...]",
		Short: "List the sources with what their last sync gave, or the links to files that it left",
	}
	limit := allFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
			if skipped {
				links, err := data.Sources.Skipped(cmd.Context(), args...)
				if err != nil {
					return err
				}
				return printLongListing(a, format, limit(), "Source,Reason,Text,URL,Page", links, func(s sources.Skipped) []string {
					return cells(s.Source, s.Reason, s.Text, s.URL, s.Page)
				})
			}
			list, err := data.Sources.List(cmd.Context(), args...)
			if err != nil {
				return err
			}
			return printLongListing(a, format, limit(), "ID,State,Files,Troubles,Last sync,Municipality,URL", list, func(s sources.State) []string {
				return cells(s.ID, s.State, s.Files, len(s.Troubles), s.SyncedAt, cmp.Or(s.Municipality, s.FoundName, s.FoundFor), s.URL)
			})
		})
	}
	listFormatFlag(cmd, &format)
	cmd.Flags().BoolVar(&skipped, "skipped", false, "list the links to files that were not followed, and why")
	return cmd
}
