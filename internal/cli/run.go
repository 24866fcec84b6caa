package cli

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/export"
	"beleg/internal/pipeline"
	"beleg/internal/report"
	"beleg/internal/store"
	"beleg/internal/summary"
)

func (a *app) runCommand() *cobra.Command {
	var (
		request   pipeline.Request
		overrides overrideFlags
		format    export.Format
	)
	cmd := &cobra.Command{
		Use:   "run FILE|FOLDER...",
		Short: "Read and check PDFs, and store their values",
		Long: "Read and check PDFs, and store their values. Running a file again changes nothing.\n\n" +
			"--municipality, --edition and --profile apply to every file given, and stay with it in later runs.",
		Args: takes("files or folders", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := overrides.options()
			if err != nil {
				return err
			}
			request.Overrides = store.Overrides{Municipality: overrides.municipality, Edition: overrides.edition}
			if overrides.profile != "" {
				text, err := options.Profile.TOML()
				if err != nil {
					return about(overrides.profile, err)
				}
				request.Overrides.Profile = string(text)
			}
			return a.withData(cmd.Context(), pipeline.Create, func(data *pipeline.Data) error {
				return a.run(cmd.Context(), data, pipeline.Files(args, a.data), request, format)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	pdfFlags(cmd, &request.PDF)
	overrides.add(cmd)
	cmd.Flags().BoolVar(&request.Forget, "forget-overrides", false, "drop the overrides that earlier runs gave these files")
	return cmd
}

// result is what became of one file.
type result struct {
	File     string          `json:"file"`
	Outcome  string          `json:"outcome"`
	Error    string          `json:"error,omitempty"`
	Document string          `json:"document,omitempty"`
	Run      *store.Run      `json:"run,omitempty"`
	Counts   *summary.Totals `json:"counts,omitempty"`
	Findings int             `json:"findings"`
	Notes    []string        `json:"notes,omitempty"`
}

// The outcomes of a file.
const (
	imported  = "imported"
	unchanged = "unchanged"
	stopped   = "stopped"
	failed    = "failed"
)

// run goes on after a bad file. A failure outweighs a STOP in the exit status.
func (a *app) run(ctx context.Context, data *pipeline.Data, files []pipeline.File, request pipeline.Request, format export.Format) error {
	var results []result
	count := map[string]int{}
	for i, file := range files {
		bar := a.progress(fmt.Sprintf("(%d of %d) %s", i+1, len(files), file.Path))
		outcome, err := data.RunFile(ctx, file, request, bar.pages)
		bar.clear()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		r := resultOf(file.Path, outcome, err)
		results = append(results, r)
		count[r.Outcome]++
		if err != nil {
			a.warn("%v", about(file.Path, err))
		} else if format == formatText {
			if err := a.printLines(describe(r, outcome)...); err != nil {
				return err
			}
		}
	}
	var err error
	if format == export.JSON {
		err = export.Indented(a.stdout, results)
	} else if len(files) > 1 {
		err = a.printLines(fmt.Sprintf("%s: %d imported, %d unchanged, %d stopped, %d failed",
			report.Count(len(files), "file"), count[imported], count[unchanged], count[stopped], count[failed]))
	}
	switch {
	case err != nil:
		return err
	case count[failed] > 0:
		return exitStatus(exitFailed)
	case count[stopped] > 0:
		return exitStatus(exitPerson)
	}
	return nil
}

func resultOf(file string, o pipeline.Outcome, err error) result {
	if err != nil {
		r := result{File: file, Outcome: failed, Error: err.Error()}
		if statusOf(err) == exitPerson {
			r.Outcome = stopped
		}
		return r
	}
	const shownRanges = 8
	r := result{
		File: file, Outcome: unchanged, Document: string(o.Document), Run: new(o.Run),
		Counts: new(summary.Count(o.Checked)), Findings: len(o.Checked.Proof.Findings), Notes: o.Notes,
	}
	if o.Fresh {
		r.Outcome = imported
	}
	for _, unread := range report.Unread(o.Checked.Reading, shownRanges) {
		r.Notes = append(r.Notes, "Not read: "+unread)
	}
	return r
}

func describe(r result, o pipeline.Outcome) []string {
	lines := []string{r.File + ": " + r.Outcome}
	if !o.Fresh {
		return lines
	}
	seen := map[store.Body]bool{}
	for _, body := range o.Bodies {
		if !seen[body] {
			seen[body] = true
			name := body.Name
			if body.AGS != "" {
				name += " (" + body.AGS + ")"
			}
			lines = append(lines, "  "+report.Title(name, o.Checked.Reading.Identity))
		}
	}
	lines = append(lines, fmt.Sprintf("  Plan values: %s; %s", report.Statuses(r.Counts.Plans), report.Count(r.Findings, "finding")))
	for _, note := range r.Notes {
		lines = append(lines, "  "+note)
	}
	return lines
}

// printLines prints results that hold a document's or a user's text.
func (a *app) printLines(lines ...string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(report.Plain(line) + "\n")
	}
	_, err := fmt.Fprint(a.stdout, text.String())
	return err
}
