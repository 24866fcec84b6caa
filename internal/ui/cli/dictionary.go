package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/mapping"
	"beleg/internal/ext/llm"
	"beleg/internal/flow/dictionary"
	"beleg/internal/flow/driver"
	"beleg/internal/paper/amount"
	"beleg/internal/ui/export"
)

func (a *app) dictionaryCommand() *cobra.Command {
	return noun("dictionary", "See and correct how a municipality's units are placed in the Produktrahmen",
		a.unitsCommand(), a.defineCommand(), a.undefineCommand(), a.dictionaryExportCommand(), a.dictionaryImportCommand(), a.askCommand(), a.frameCommand())
}

func (a *app) unitsCommand() *cobra.Command {
	var (
		format export.Format
		open   bool
	)
	cmd := &cobra.Command{
		Use:   "list MUNICIPALITY",
		Short: "List a municipality's units with Bereich, Gruppe and method",
		Args:  takes("a name or AGS", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				units, err := data.Dictionary.Units(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				if open {
					units = slices.DeleteFunc(units, func(u dictionary.MappedUnit) bool { return u.Placed() })
				}
				return a.printAs(format, units, func() []string { return unitLines(units) }, func() [][]string {
					rows := [][]string{strings.Fields(entryTitles + " parent year spending")}
					for _, u := range units {
						rows = append(rows, cells(args[0], u.Code, u.Name, u.Bereich, u.Gruppe, u.Method, u.Parent, yearOf(u.Year), u.Spending))
					}
					return rows
				}, "spending")
			})
		},
	}
	listFormatFlag(cmd, &format)
	cmd.Flags().BoolVar(&open, "unmapped", false, "only the units that are unmapped or mixed")
	return cmd
}

const entryTitles = "municipality code name bereich gruppe method"

func unitLines(units []dictionary.MappedUnit) []string {
	rows := [][]string{{"Code", "Bereich", "Gruppe", "Method", "Year", "Own spending", "Name"}}
	latest, unmapped, mixed := 0, amount.Cents(0), amount.Cents(0)
	for _, u := range units {
		rows = append(rows, cells(u.Code, cmp.Or(u.Bereich, "-"), cmp.Or(u.Gruppe, "-"), u.Method, cmp.Or(yearOf(u.Year), "-"), u.Spending.German(), u.Name))
		// The latest year comes first.
		if latest = max(latest, u.Year); u.Year == latest && u.Bereich == "" {
			unmapped += u.Spending
		} else if u.Year == latest && u.Bereich == mapping.Mixed {
			mixed += u.Spending
		}
	}
	lines := columns(rightAligned(rows, 5))
	if unmapped != 0 || mixed != 0 {
		lines = append(lines, "", fmt.Sprintf("Of the spending in %d, %s € is unmapped and %s € mixed.", latest, unmapped.German(), mixed.German()))
	}
	return lines
}

func unitFlags(cmd *cobra.Command, e *mapping.Entry) {
	cmd.Flags().StringVar(&e.Code, "code", "", "the unit's `code`")
	cmd.Flags().StringVar(&e.Name, "name", "", "the unit's `name`")
}

func requireUnit(e mapping.Entry) error {
	if e.Key() == (mapping.Entry{}).Key() {
		return usageError{errors.New("say which unit is meant with --code, --name or both")}
	}
	return nil
}

func (a *app) defineCommand() *cobra.Command {
	e := mapping.ListedEntry{Entry: mapping.Entry{Method: mapping.ByPerson}}
	cmd := &cobra.Command{
		Use:   "set MUNICIPALITY BEREICH|GRUPPE|mixed",
		Short: "Place a unit, in all its years and with the units below it",
		Args:  takes("a name or AGS, and a Bereich or Gruppe", 2, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			e.Municipality = args[0]
			if e.Class, err = mapping.NewClass(args[1], ""); err != nil {
				return usageError{err}
			}
			if err := requireUnit(e.Entry); err != nil {
				return err
			}
			return a.define(cmd.Context(), []mapping.ListedEntry{e}, 0)
		},
	}
	unitFlags(cmd, &e.Entry)
	return cmd
}

func (a *app) define(ctx context.Context, entries []mapping.ListedEntry, blank int) error {
	return a.withData(ctx, driver.Open, func(data *driver.Data) error {
		result, err := data.Dictionary.Define(ctx, entries)
		if err != nil {
			return err
		}
		for _, e := range result.Unmet {
			a.warn("no stored budget of %s has the unit %s; its entry is kept for later ones", e.Municipality, strings.TrimSpace(e.Code+" "+e.Name))
		}
		return a.printLines(fmt.Sprintf("%d stored, %d unchanged, %d left blank", result.Stored, result.Unchanged, blank))
	})
}

func (a *app) undefineCommand() *cobra.Command {
	var e mapping.Entry
	cmd := &cobra.Command{
		Use:   "unset MUNICIPALITY",
		Short: "Remove a unit's entry",
		Args:  takes("a name or AGS", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := requireUnit(e); err != nil {
				return err
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error { return data.Dictionary.Undefine(cmd.Context(), args[0], e) })
		},
	}
	unitFlags(cmd, &e)
	return cmd
}

func (a *app) dictionaryExportCommand() *cobra.Command {
	var format export.Format
	cmd := &cobra.Command{
		Use:   "export [MUNICIPALITY]",
		Short: "Print the entries of people and models",
		Args:  takes("at most one name or AGS", 0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				entries, err := data.Dictionary.Entries(cmd.Context(), strings.Join(args, ""))
				if err != nil {
					return err
				}
				rows := [][]string{strings.Fields(entryTitles)}
				for _, e := range entries {
					rows = append(rows, cells(e.Municipality, e.Code, e.Name, e.Bereich, e.Gruppe, e.Method))
				}
				return a.printTable(format, rows)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", export.CSV, export.JSON)
	return cmd
}

func (a *app) dictionaryImportCommand() *cobra.Command {
	var municipality string
	cmd := &cobra.Command{
		Use:   "import FILE.csv",
		Short: "Store the entries of a file, all or none",
		Long:  "Store the entries of a file, all or none. It has the columns that export prints, or is an edited CSV of list.",
		Args:  takes("one CSV file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			content, err := readFile(args[0])
			if err != nil {
				return about(args[0], err)
			}
			entries, blank, err := mapping.ParseDictionary(content)
			for i := 0; err == nil && i < len(entries); i++ {
				e := &entries[i]
				if e.Municipality = cmp.Or(e.Municipality, municipality); e.Municipality == "" {
					err = fmt.Errorf("line %d names no municipality: add that column, or give --municipality", e.Line)
				}
			}
			if err != nil {
				return about(args[0], err)
			}
			return a.define(cmd.Context(), entries, blank)
		},
	}
	cmd.Flags().StringVar(&municipality, "municipality", "", "whose entries they are where the file does not say, by `name` or AGS")
	return cmd
}

func (a *app) askCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "ask",
		Short: "Send the unmapped names of all stored budgets to a model",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withOptions(cmd.Context(), driver.Open, func(data *driver.Data, options driver.Options) error {
				asked, err := data.Dictionary.AskModel(cmd.Context(), options.Models)
				if err != nil {
					return err
				}
				return a.printLines(askedLine(asked))
			})
		},
	}
}

func askedLine(asked dictionary.Asked) string {
	return fmt.Sprintf("%s went to a model: %d placed, %s rejected", describe.Count(asked.Names, "unmapped name"), asked.Placed, describe.Count(asked.Rejected, "answer"))
}

// askAfterwards gives a model the names that a batch has left unknown, if models are on. The batch stands whatever comes of it.
func (a *app) askAfterwards(ctx context.Context, data *driver.Data, options driver.Options) {
	switch asked, err := data.Dictionary.AskModel(ctx, options.Models); {
	case errors.Is(err, llm.ErrOff), ctx.Err() != nil:
	case err != nil:
		a.warn("the unmapped names stay unmapped: %v; 'beleg dictionary ask' tries again", err)
	case asked.Names > 0:
		a.warn("%s", askedLine(asked))
	}
}

func (a *app) frameCommand() *cobra.Command {
	var format export.Format
	cmd := &cobra.Command{
		Use:   "frame",
		Short: "List the Bereiche and Gruppen",
		Args:  takes("only flags", 0, 0),
		RunE: func(*cobra.Command, []string) error {
			return a.printTable(format, rowsOf("bereich,gruppe,name", mapping.Classes(), func(c mapping.Class) []string {
				return cells(c.Bereich, c.Gruppe, c.Name())
			}))
		},
	}
	listFormatFlag(cmd, &format)
	return cmd
}
