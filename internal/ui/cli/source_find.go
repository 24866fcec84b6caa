package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"beleg/internal/budget/register"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/sources"
)

func (a *app) sourceFindCommand() *cobra.Command {
	var (
		wanted  sources.Wanted
		germany bool
	)
	cmd := &cobra.Command{
		Use:   "find [NAME|AGS...]",
		Short: "Add the web sites and OParl endpoints of municipalities, of a Kreis or of a Land, from the built-in table",
		RunE: func(cmd *cobra.Command, args []string) error {
			wanted.Names = args
			if named := len(args) > 0 || wanted.Land != "" || wanted.Kreis != ""; named == germany {
				return usageError{errors.New("name municipalities, or give --kreis or --land; --germany takes all, and stands alone")}
			}
			return a.withData(cmd.Context(), driver.Create, func(data *driver.Data) error {
				found, err := data.Sources.Find(cmd.Context(), wanted)
				if err == nil && len(found.Sources) > 0 {
					err = a.storeSources(cmd.Context(), data, found.Sources)
				}
				if err != nil || len(found.Unlisted) == 0 {
					return err
				}
				if err := a.printLines(unlistedLines(found)...); err != nil {
					return err
				}
				return exitStatus(exitPerson)
			})
		},
	}
	areaFlags(cmd, &wanted.Land, &wanted.Kreis)
	cmd.Flags().BoolVar(&germany, "germany", false, "add those of all municipalities")
	return cmd
}

func unlistedLines(found sources.Found) []string {
	lines := []string{fmt.Sprintf("No address is known for %d of %d; give one with 'beleg source add URL --municipality KEY':", len(found.Unlisted), found.Municipalities)}
	lines = append(lines, tabulate("Key,Name", found.Unlisted[:min(listedRows, len(found.Unlisted))], func(b register.Body) []string { return cells(b.ShortKey(), b.Name) })...)
	if more := len(found.Unlisted) - listedRows; more > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more; 'beleg status --format csv' lists them as no_source", more))
	}
	return lines
}
