package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/upkeep"
	"beleg/internal/ui/export"
)

func (a *app) fsckCommand() *cobra.Command {
	var (
		format export.Format
		dry    bool
	)
	cmd := &cobra.Command{
		Use:   "fsck",
		Short: "Check every blob and current value, and compute again what is damaged",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withOptions(cmd.Context(), driver.Open, func(data *driver.Data, options driver.Options) error {
				r, err := upkeep.Check(cmd.Context(), data, options, !dry)
				if err != nil {
					return err
				}
				verdict := map[bool]string{true: "all is whole", false: "damage is left"}[r.Whole()]
				sum := fmt.Sprintf("%s and %s checked: %s", describe.Count(r.Blobs, "blob"), describe.Count(r.Values, "value"), verdict)
				return printDamage(a, format, r, r.Damage, sum)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().BoolVar(&dry, "dry-run", false, "name the damage, and change nothing")
	return cmd
}

// printDamage prints a result, and asks for a person if any damage is left.
func printDamage[T any](a *app, format export.Format, result T, damage []upkeep.Damage, sum string) (err error) {
	var lines []string
	for _, d := range damage {
		what := strings.TrimSpace(fmt.Sprintf("%s %.16s", d.Kind, d.Digest))
		if d.Name != "" {
			what += " of " + d.Name
		}
		if lines = append(lines, fmt.Sprintf("%s: %s: %s", d.State, what, d.Problem)); d.Next != "" {
			lines = append(lines, "  Next: "+d.Next)
		}
	}
	if format == export.JSON {
		err = export.Indented(a.stdout, result)
	} else {
		err = a.printLines(append(lines, sum)...)
	}
	if err == nil && !(upkeep.Report{Damage: damage}).Whole() {
		return exitStatus(exitPerson)
	}
	return err
}

func (a *app) gcCommand() *cobra.Command {
	var (
		format export.Format
		age    = 7 * day
		dry    bool
	)
	cmd := &cobra.Command{
		Use:   "gc",
		Short: "Remove old artifacts, journal entries, and imports that no rollback can reach",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				c, err := upkeep.Collect(cmd.Context(), data, time.Now().Add(-age), dry)
				if err != nil {
					return err
				}
				verb := map[bool]string{true: "would be removed", false: "removed"}[dry]
				return printDamage(a, format, c, nil, fmt.Sprintf("%s with %s %s, and %s and %s of the journal", describe.Count(c.Files, "file"),
					humanize.Bytes(uint64(c.Bytes)), verb, describe.Count(c.Runs, "import run"), describe.Count(int(c.Entries), "line")))
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().Var((*ageFlag)(&age), "older-than", "keep what is younger than this number of `days`, or than a time such as 12h")
	cmd.Flags().BoolVar(&dry, "dry-run", false, "count, and change nothing")
	return cmd
}
