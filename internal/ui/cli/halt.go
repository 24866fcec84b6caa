package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/release"
)

const haltTitles = "Halted,Name,Since,Why"

func haltRow(h store.Halt) []string { return cells(h.Kind, h.Name, h.At, h.Reason) }

func (a *app) haltCommand() *cobra.Command {
	list := lists(a, &cobra.Command{Use: "list", Short: "List quarantined nodes, locked stages and paused pools"},
		func(ctx context.Context, data *driver.Data) ([]store.Halt, error) { return data.Release.Halts(ctx) }, haltTitles, haltRow)
	lift := a.records(&cobra.Command{Use: "lift node|stage|pool NAME --reason TEXT", Short: "Let one of them work again", Args: takes("a kind and a name", 2, 2)}, "", "lifted",
		func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) error {
			return data.Release.LiftHalt(ctx, store.HaltKind(args[0]), args[1], decision)
		})
	lift.Args = cobra.MatchAll(lift.Args, func(_ *cobra.Command, args []string) error {
		if !slices.Contains([]store.HaltKind{store.NodeHalt, store.StageHalt, store.PoolHalt}, store.HaltKind(args[0])) {
			return fmt.Errorf("%q is not node, stage or pool", args[0])
		}
		return nil
	})
	return noun("halt", "See and lift what the guard has halted", list, lift)
}
