package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/register"
	"beleg/internal/flow/driver"
	"beleg/internal/job/storage"
	"beleg/internal/ui/export"
)

func (a *app) registerCommand() *cobra.Command {
	return noun("register", "Search and update the official list of municipalities", a.registerImportCommand(), a.registerListCommand())
}

func (a *app) registerImportCommand() *cobra.Command {
	var date string
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Load Destatis's GV100AD file, or a CSV with the columns name and ars",
		Args:  takes("one file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var options register.Options
			if date != "" {
				if options.Date, err = time.Parse(time.DateOnly, date); err != nil {
					return usageError{fmt.Errorf("--date %q is no date of the form 2025-12-31", date)}
				}
			}
			content, err := readFile(args[0])
			if err != nil {
				return about(args[0], err)
			}
			bodies, err := register.Parse(content, options)
			if err != nil {
				return about(args[0], err)
			}
			return a.withData(cmd.Context(), driver.Create, func(data *driver.Data) error {
				if err := data.Registry.Import(cmd.Context(), bodies); err != nil {
					return err
				}
				count := map[register.Level]int{}
				for _, b := range bodies {
					count[b.Level]++
				}
				return a.printLines(fmt.Sprintf("Imported %d Gemeinden, %d Verbände and %d Kreise. Stored documents get their AGS with the next run.",
					count[register.Gemeinde], count[register.Verband], count[register.Kreis]))
			})
		},
	}
	cmd.Flags().StringVar(&date, "date", "", "the `day` of the populations, as 2025-12-31, if the list names none")
	return cmd
}

func (a *app) registerListCommand() *cobra.Command {
	var format export.Format
	cmd := &cobra.Command{
		Use:   "list [NAME|KEY]",
		Short: "List the register, or the bodies that a name or key may mean",
		Args:  takes("at most one name, in quotes if it has spaces", 0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var bodies []register.Body
			text := strings.Join(args, "")
			err := a.withData(cmd.Context(), driver.Open, func(data *driver.Data) (err error) {
				bodies, err = data.Registry.Registered(cmd.Context(), text)
				return err
			})
			if errors.Is(err, storage.ErrNoData) {
				bodies, err = register.New(register.Builtin()).Search(text)
			}
			if err != nil {
				return err
			}
			if format != formatText {
				return export.Register(a.stdout, format, bodies)
			}
			return a.printLines(registerLines(bodies)...)
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.CSV, export.JSON)
	return cmd
}

func registerLines(bodies []register.Body) []string {
	const columns = "%-8s  %-12s  %-4s  %-8s  %s"
	lines := []string{fmt.Sprintf(columns, "AGS", "ARS", "Land", "Level", "Name")}
	for _, b := range bodies {
		name := b.Name
		if b.Population > 0 {
			name += "; " + describe.Count(b.Population, "resident")
			if !b.Date.IsZero() {
				name += " on " + b.Date.Format(time.DateOnly)
			}
		}
		lines = append(lines, fmt.Sprintf(columns, b.AGS, b.ARS, b.Land, b.Level, name))
	}
	return lines
}
