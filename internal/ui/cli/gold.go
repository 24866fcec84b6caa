package cli

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/release"
)

func (a *app) goldCommand() *cobra.Command {
	verb := func(name, short, reason, done string, change func(*release.Data, context.Context, []string, release.Decision) error) *cobra.Command {
		cmd := &cobra.Command{Use: name + " FILE|SHA256...", Short: short, Args: takes("stored files, or the first digits of their sha256", 1, math.MaxInt)}
		return a.records(cmd, reason, done, func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) error {
			return change(data.Release, ctx, args, decision)
		})
	}
	return noun("gold", "Keep documents whose values no new core may change",
		verb("add", "Freeze the current values of documents", "added", "frozen", (*release.Data).AddGold),
		verb("confirm", "Record that you have compared the frozen values with the pages", "confirmed", "confirmed", (*release.Data).ConfirmGold),
		verb("remove", "Take documents out of the gold set", "", "removed", (*release.Data).RemoveGold),
		lists(a, &cobra.Command{Use: "list", Short: "List the gold set"},
			func(ctx context.Context, data *driver.Data) ([]store.Gold, error) { return data.Release.Gold(ctx) }, goldTitles, goldRow))
}

const goldTitles = "Gold,File,Family,Run,Added,Confirmed"

func goldRow(g store.Gold) []string {
	confirmed := "unconfirmed"
	if g.ConfirmedBy != "" {
		confirmed = "by " + g.ConfirmedBy + " at " + g.ConfirmedAt.String()
	}
	return cells(g.Document[:shortDigest], g.Name, g.Family, g.Run, g.AddedAt, confirmed)
}
