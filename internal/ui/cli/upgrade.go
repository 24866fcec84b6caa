package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/guard"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
)

func (a *app) upgradeCommand() *cobra.Command {
	var (
		decision      decisionFlags
		format        export.Format
		opening       pdf.Options
		dry, rollback bool
	)
	cmd := &cobra.Command{
		Use:   "upgrade",
		Short: "Read all that an older beleg has stored again, accept the corrections, and list them",
		Long: "Read all that an older beleg has stored again, accept the corrections, and list them.\n" +
			"It approves of changes to verified values, which the guard would otherwise hold. Its other rules and the\n" +
			"confirmed gold set still apply. The old values are kept for --rollback. Run again, it lists the same changes.",
		Args: takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if dry && rollback {
				return usageError{errors.New("give either --dry-run or --rollback")}
			}
			ctx := cmd.Context()
			return a.decide(ctx, decision, func(data *driver.Data, options driver.Options, decision release.Decision) error {
				if options.Password = opening.Password; rollback {
					return a.rollBackUpgrade(ctx, data, decision, format)
				}
				return a.upgrade(ctx, data, options, decision, format, dry)
			})
		},
	}
	decision.add(cmd, "asked for by 'beleg upgrade'")
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	passwordFlag(cmd, &opening)
	cmd.Flags().BoolVar(&dry, "dry-run", false, "only list what would change")
	cmd.Flags().BoolVar(&rollback, "rollback", false, "return to the older beleg's cores and values, computing nothing")
	return cmd
}

func (a *app) upgrade(ctx context.Context, data *driver.Data, options driver.Options, decision release.Decision, format export.Format, dry bool) (err error) {
	bar := a.progress("")
	progress := func(done, total int) { bar.show("document", done+1, total) }
	var r release.UpgradeReport
	if dry {
		r, err = data.Release.PreviewUpgrade(ctx, options.Options, progress)
	} else {
		r, err = data.Upgrade(ctx, options, decision, progress)
	}
	if bar.clear(); err != nil {
		return err
	}
	if err := a.printTextOrJSON(format, r, upgradeLines(r, dry)); err != nil || dry {
		return err
	}
	count := map[ingest.State]int{}
	for _, d := range r.Documents {
		count[d.State]++
	}
	return exitOf(count)
}

func upgradeLines(r release.UpgradeReport, dry bool) (lines []string) {
	if len(r.Families)+len(r.Documents) == 0 {
		return []string{"Nothing here was read by an older beleg."}
	}
	moves := map[bool]string{true: "would go", false: "went"}[dry]
	for _, f := range r.Families {
		if f.Refusal != "" {
			lines = append(lines, fmt.Sprintf("%s keeps the core %s: %s", f.Family, f.From, f.Refusal))
		} else {
			lines = append(lines, fmt.Sprintf("%s %s from the core %s to %s", f.Family, moves, f.From, f.To))
		}
	}
	var total guard.Preview
	for _, d := range r.Documents {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, upgradedLines(d, dry)...)
		if p := d.Preview; d.Applied || dry {
			total = guard.Preview{Added: total.Added + p.Added, Changed: total.Changed + p.Changed, Lost: total.Lost + p.Lost, Unchanged: total.Unchanged + p.Unchanged}
		}
	}
	last := "'beleg upgrade --rollback' brings the old values back."
	if dry {
		last = "Nothing was changed."
	}
	return append(lines, "", fmt.Sprintf("Values of %s: %s", describe.Count(len(r.Documents), "document"), total), last)
}

func upgradedLines(d release.UpgradedDocument, dry bool) []string {
	state := stateText(d.State)
	if dry && !d.Applied {
		state = "would be " + state
	}
	lines := []string{fmt.Sprintf("%s (%.12s): %s", d.Name, d.Document, state)}
	if d.Message != "" {
		lines = append(lines, "  "+d.Message)
	} else if d.Account != nil {
		lines = append(lines, "  Read: "+describe.Share(*d.Account))
	}
	if d.Preview == (guard.Preview{}) {
		return lines
	}
	if d.Applied || dry {
		lines = append(lines, "  Values: "+d.Preview.String())
	} else {
		lines = append(lines, "  The old values stay. Otherwise: "+d.Preview.String())
	}
	for _, difference := range d.Differences {
		lines = append(lines, differenceLines(difference)...)
	}
	return lines
}

func differenceLines(d guard.Difference) []string {
	head := "  " + d.Kind + ": " + describe.Count(d.Values, "value")
	if d.Verified > 0 {
		head += fmt.Sprintf(", %d of them verified before", d.Verified)
	}
	lines := []string{head}
	for _, e := range d.Examples {
		lines = append(lines, fmt.Sprintf("    page %d, %.60q, %s €: %s → %s", e.Page, e.Label, e.Amount.German(), cmp.Or(e.Before, "none"), cmp.Or(e.After, "none")))
	}
	return lines
}

func (a *app) rollBackUpgrade(ctx context.Context, data *driver.Data, decision release.Decision, format export.Format) error {
	all, err := data.Release.RollbackUpgrade(ctx, decision)
	if err != nil {
		return err
	}
	var lines []string
	for _, r := range all {
		lines = append(lines, rollbackLines(r)...)
	}
	if len(all) == 0 {
		lines = []string{"No values are this beleg's, so nothing was rolled back."}
	}
	return a.printTextOrJSON(format, all, lines)
}

func upgradeHint(families []string) string {
	return fmt.Sprintf("An older beleg still reads %d of the families; 'beleg upgrade --dry-run' lists what this one would correct.", len(families))
}

// hintAtUpgrade explains why a newer beleg has changed nothing. A failure to find that out changes no result.
func (a *app) hintAtUpgrade(ctx context.Context, data *driver.Data) {
	if families, err := data.Release.AwaitingUpgrade(ctx); err == nil && len(families) > 0 {
		a.warn("%s", upgradeHint(families))
	}
}
