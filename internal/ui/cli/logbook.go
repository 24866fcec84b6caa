package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
)

func (a *app) logbookCommand() *cobra.Command {
	var family string
	cmd := lists(a, &cobra.Command{Use: "logbook", Short: "Show what the guard and people have decided, and why"},
		func(ctx context.Context, data *driver.Data) ([]store.Log, error) {
			return data.Release.Logbook(ctx, family)
		},
		"Time,By,Action,Family,Package,Message", func(l store.Log) []string {
			id := "-"
			if l.Package != 0 {
				id = fmt.Sprint(l.Package)
			}
			return cells(l.At, l.Actor, l.Action, cmp.Or(l.Family, "-"), id, l.Message)
		})
	cmd.Flags().StringVar(&family, "family", "", "only the entries on the family with this `id`")
	return cmd
}
