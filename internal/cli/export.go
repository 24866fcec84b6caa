package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget"
	"beleg/internal/export"
	"beleg/internal/pipeline"
	"beleg/internal/store"
)

func (a *app) exportCommand() *cobra.Command {
	var (
		format       export.Format
		municipality string
		filter       store.Filter
		all          bool
	)
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print stored values",
		Long: "Print stored values: by default the verified ones of core budgets, each from its preferred edition.\n\n" +
			"--status and --scope replace their default, and --all lifts every default. Lists take commas.",
		Example: "  beleg export --municipality Musterhausen --year 2026 > values.csv\n  beleg export --all --status mismatch",
		Args:    takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			filter.OnlyPreferred = !all
			if !all && filter.Statuses == nil {
				filter.Statuses = []budget.Status{budget.Verified}
			}
			if !all && filter.Scopes == nil {
				filter.Scopes = []budget.Scope{budget.Core}
			}
			return a.withData(cmd.Context(), pipeline.Open, func(data *pipeline.Data) error {
				w := export.NewWriter(a.stdout, format, export.StoredColumns)
				if err := data.Export(cmd.Context(), strings.TrimSpace(municipality), filter, w.Write); err != nil {
					return err
				}
				if err := w.Close(); err != nil || w.Rows() > 0 || all {
					return err
				}
				a.warn("no value passes the filters; --all adds other statuses, scopes and editions")
				return nil
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", export.CSV, export.JSON)
	flags := cmd.Flags()
	flags.StringVar(&municipality, "municipality", "", "only this one, by `name` or AGS")
	flags.IntSliceVar(&filter.Years, "year", nil, "only figures for these `years`")
	flags.Var(choices[budget.Status]{&filter.Statuses, []budget.Status{budget.Verified, budget.Unchecked, budget.Mismatch}},
		"status", "only these statuses (default verified)")
	flags.Var(choices[budget.Scope]{&filter.Scopes, budget.Scopes()}, "scope", "only these scopes (default core)")
	flags.BoolVar(&all, "all", false, "every status, scope and edition")
	return cmd
}
