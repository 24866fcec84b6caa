package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
)

func (a *app) explainCommand() *cobra.Command {
	var (
		format    export.Format
		recompute bool
		opening   pdf.Options
	)
	cmd := &cobra.Command{
		Use:   "explain FILE|SHA256",
		Short: "Show where a stored document came from, and what went into the key of each of its stages",
		Args:  takes("one file, or the first digits of its sha256", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withOptions(cmd.Context(), driver.Open, func(data *driver.Data, options driver.Options) error {
				options.Password = opening.Password
				e, err := data.Ingest.Explain(cmd.Context(), args[0])
				if err == nil && recompute {
					err = data.Ingest.Recompute(cmd.Context(), e, options.Options)
				}
				if err != nil {
					return about(args[0], err)
				}
				if format == export.JSON {
					err = export.Indented(a.stdout, e)
				} else {
					err = a.printLines(explanationLines(e)...)
				}
				if err == nil && slices.ContainsFunc(e.Steps, ingest.Step.Differs) {
					a.warn("the same key gave other bytes: a stage has changed without a new version, or is not deterministic")
					return exitStatus(exitPerson)
				}
				return err
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	passwordFlag(cmd, &opening)
	cmd.Flags().BoolVar(&recompute, "recompute", false, "compute each artifact again and compare it with the stored one")
	return cmd
}

func explanationLines(e ingest.Explanation) []string {
	lines := []string{e.Name + "  " + e.Document}
	for _, o := range e.Origins {
		lines = append(lines, originLine(o), "    by way of "+strings.Join(o.Way, " > "))
	}
	for _, step := range e.Steps {
		lines = append(lines, "", "key "+string(step.Key))
		for line := range strings.Lines(step.Recipe) {
			lines = append(lines, "  "+strings.TrimSpace(line))
		}
		switch {
		case !step.Done:
			lines = append(lines, "  => no result")
		case step.Digest == "":
			lines = append(lines, fmt.Sprintf("  => done by %s at %s", step.Node, step.MadeAt))
		default:
			lines = append(lines, fmt.Sprintf("  => %s by %s at %s", step.Digest, step.Node, step.MadeAt))
		}
		if step.Differs() {
			lines = append(lines, "  => recomputed: DIFFERENT, "+string(step.Recomputed))
		} else if step.Recomputed != "" {
			lines = append(lines, "  => recomputed: the same")
		}
	}
	return lines
}

func originLine(o store.Origin) string {
	line := fmt.Sprintf("  version %d of %s, seen from %s to %s", o.Version, strings.TrimSpace(o.URL+" "+o.Member), o.FirstSeen, o.LastSeen)
	if !o.Latest {
		line += ", since replaced"
	}
	if o.Withdrawn {
		line += ", withdrawn"
	}
	return line
}
