package cli

import (
	"github.com/spf13/cobra"

	"beleg/internal/budget/mapping"
	"beleg/internal/ui/export"
)

func (a *app) mapCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "map FILE.csv",
		Short: "Place a list of product names in the statutory Produktrahmen",
		Long: "Place a list of product names in the statutory Produktrahmen. It needs no data folder and no model.\n\n" +
			"The list has the columns land and name, and may have code, parent and municipality.\n" +
			"Its rows are printed with bereich, gruppe and method added.",
		Args: takes("one CSV file", 1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			data, err := readFile(args[0])
			if err != nil {
				return about(args[0], err)
			}
			rows, err := mapping.MapList(data)
			if err != nil {
				return about(args[0], err)
			}
			return export.Table(a.stdout, rows)
		},
	}
}
