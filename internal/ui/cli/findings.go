package cli

import (
	"context"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/query"
)

func (a *app) findingsCommand() *cobra.Command {
	return shows(a, &cobra.Command{
		Use: "findings FILE|SHA256", Short: "List where a stored document contradicts itself, or the year before or after",
		Args: takes("a stored file, or the first digits of its sha256", 1, 1),
	}, func(ctx context.Context, data *driver.Data, args []string) (query.Findings, error) {
		f, err := data.Query.Findings(ctx, args[0])
		return f, about(args[0], err)
	}, func(f query.Findings) []string {
		lines := []string{f.Name + ": " + describe.Count(len(f.Sums)+len(f.PriorYear), "finding")}
		for _, finding := range f.Sums {
			lines = append(lines, "  "+finding.Message)
		}
		for _, finding := range f.PriorYear {
			lines = append(lines, "  "+finding.Message)
		}
		return lines
	})
}
